"""What a line of algebra is made of: symbols, arrows, live matrices and a small graph."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.activations import Activation
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.notation import digits
from xorjax.views.parts.rounding import weight_text

SUMS = np.linspace(-3, 3, 121)  # over which an activation is drawn
NAME_CLAIM = 0.6  # the share of its width that a name takes on the line: the rest hangs over its neighbours
GRAPH_MARGIN = 0.1  # above and below its curve

# Against the type's size.
ROW_PITCH = 1.2
COLUMN_GAP = 0.5
BRACKET_GAP = 0.3
SERIF = 0.18
LINE_WIDTH = 0.06
ARROW_LENGTH = 1.1
NAME_SIZE = 0.66
NAME_GAP = 0.22
GATE = (4.6, ROW_PITCH * 2)  # its width and height
GATE_PADDING = 0.25


def graph_extent(activation: Activation) -> list[tuple[float, float]]:
    """That of the graph of an `activation`."""
    outputs = activation(SUMS)
    return [(SUMS[0], SUMS[-1]), (min(outputs.min(), 0) - GRAPH_MARGIN, outputs[-1] + GRAPH_MARGIN)]


def _name_size(size: float) -> int:
    return max(round(NAME_SIZE * size), SMALLEST)


def _name_above(pen: Pen, name: Writing, x: float, top: float, size: float) -> None:
    name_size = _name_size(size)
    pen.text(name, x, top - NAME_GAP * size - name_size / 2, name_size, pen.theme.muted, align=0.5)


class Symbol(NamedTuple):
    """Some `writing` in a `colour`, which by default is the theme's for text, and any `name` above it."""

    writing: Writing
    colour: Colour | None = None
    name: Writing = ()

    def width(self, pen: Pen, size: float) -> float:
        own = pen.measure(self.writing, size)
        if not self.name:
            return own
        return max(own, NAME_CLAIM * pen.measure(self.name, _name_size(size)))

    def draw(self, pen: Pen, x: float, y: float, size: float) -> None:
        pen.text(self.writing, x, y, size, self.colour, align=0.5)
        if self.name:
            _name_above(pen, self.name, x, y - ROW_PITCH * size, size)


class Arrow:
    """From one step to the next."""

    def width(self, pen: Pen, size: float) -> float:
        return ARROW_LENGTH * size

    def draw(self, pen: Pen, x: float, y: float, size: float) -> None:
        half = self.width(pen, size) / 2
        pen.arrow((x - half, y), (x + half, y), pen.theme.muted, LINE_WIDTH * size * 1.2)


class Matrix(NamedTuple):
    """Numbers that may change, in brackets.

    Args:
        values: Gives them as they are now, (rows, columns).
        colours: That of each, by row and column.
        widest: The longest that one of them will be as written.
        name: What stands above it.
    """

    values: Callable[[], np.ndarray]
    colours: Sequence[Sequence[Colour]]
    widest: str
    name: Writing

    def width(self, pen: Pen, size: float) -> float:
        columns = len(self.colours[0])
        gaps = (columns - 1) * COLUMN_GAP + 2 * BRACKET_GAP
        return columns * pen.measure(digits(self.widest), size) + gaps * size

    def draw(self, pen: Pen, x: float, y: float, size: float) -> None:
        values = self.values()
        box = Box.centred(x, y, self.width(pen, size), len(values) * ROW_PITCH * size)
        cell = pen.measure(digits(self.widest), size)
        for (row, column), value in np.ndenumerate(values):
            right = box.left + BRACKET_GAP * size + cell + column * (cell + COLUMN_GAP * size)
            middle = box.top + (row + 0.5) * ROW_PITCH * size
            pen.text(digits(weight_text(value)), right, middle, size, self.colours[row][column], align=1)
        brackets = [
            [(edge + serif, box.top), (edge, box.top), (edge, box.bottom), (edge + serif, box.bottom)]
            for edge, serif in ((box.left, SERIF * size), (box.right, -SERIF * size))
        ]
        pen.lines(brackets, pen.theme.text, LINE_WIDTH * size)
        _name_above(pen, self.name, x, box.top, size)


class ActivationFrame(NamedTuple):
    """A frame for the graph of an `activation`, with its `name` above. `filled` gives how strongly the graph shows."""

    activation: Activation
    name: Writing
    filled: Callable[[], float]

    def width(self, pen: Pen, size: float) -> float:
        return GATE[0] * size

    def draw(self, pen: Pen, x: float, y: float, size: float) -> None:
        theme = pen.theme
        box = Box.centred(x, y, *np.multiply(GATE, size))
        pen.fill(box.corners, theme.panel)
        pen.line(box.corners, theme.rule, LINE_WIDTH * size, closed=True)
        axes = Axes(box.grown(-GATE_PADDING * size), graph_extent(self.activation))
        curve = axes(np.column_stack([SUMS, self.activation(SUMS)]))
        pen.faded(self.filled()).line(curve, theme.accent, 2 * LINE_WIDTH * size)
        _name_above(pen, self.name, x, box.top, size)
