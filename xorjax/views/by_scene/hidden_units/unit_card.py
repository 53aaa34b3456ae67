"""What one hidden unit computes: its formula, over the graph of its activation."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Share
from xorjax.stage.mixer import Mixer
from xorjax.views.by_scene.hidden_units.probe import draw_probe, walk_across
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.words.text import Math, decimal, short

SAMPLES = 121  # along the graph
LEAST_SPAN = 0.5  # of the level axis, from zero
BOUNDED_SPAN = 4  # the same for a sigmoid or tanh, which shows where it levels off
LEAST_IN_TWO_PLACES = 0.1  # of a weight
GRAPH_SHAPE = 0.8  # its greatest height, for a width of 1
WAITING = 0.35  # the opacity of the formula's parts whose turn has yet to come
LINE_PITCH = 1.7  # in multiples of the type's size

# In design pixels.
LARGEST = 60  # type
UNDER_FORMULA = 90
UNDER_GRAPH = 50
GRAPH_MARGIN = 24
WIDEST_GRAPH = 720
CURVE_WIDTH = 6
VALUE_SIZE = 36
LABEL_GAP = 30


class UnitCard(LiveView):
    """A unit of the last hidden layer as a formula, and its activation as a graph with a point on it.

    Args:
        clock: Holds the training step to show.
        unit: Which unit, from 0.
        colour: The unit's own.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    activated = Share(1, "how much of the graph has been drawn")
    probe = Share(0, "how strongly the point that walks across the unit's line shows")
    walked = Share(0, "how far it has come")

    def __init__(self, clock: Mixer, unit: int, colour: Colour, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.unit = unit
        self.colour = colour
        self.name_of_unit = symbol("h", unit + 1)
        self.outer: list[Writing] = [
            self.name_of_unit,
            Math("med = med", "="),
            self.words.name_of(self.model.activation),
        ]
        self.outer.append(Math("(s)"))
        widest = max(self.pen.measure(line, LARGEST) for line in (self.outer, self._weighted_sum()))
        self.size = int(max(SMALLEST, min(LARGEST, LARGEST * self.box.width / widest)))

        formula_height = 2 * LINE_PITCH * self.size + UNDER_FORMULA
        width = min(WIDEST_GRAPH, self.box.width - 2 * GRAPH_MARGIN)
        height = min(GRAPH_SHAPE * width, self.box.height - formula_height - UNDER_GRAPH)
        self.top = self.box.y - (formula_height + height + UNDER_GRAPH) / 2
        self.plot = Box(self.box.x - width / 2, self.top + formula_height, width, height)

    def _weighted_sum(self) -> list[Writing]:
        """With its numbers, if it is a sum of just the two inputs on screen."""
        if len(self.model.hidden) > 1:
            return _in_letters("a")
        if not self.model.plain_inputs:
            return _in_letters("f")
        if self.data.inputs > 2:
            return _in_letters("x")
        weights, biases = self.clock.snapshot().weights[0]
        first, second = weights[:, self.unit]
        return [
            Math("s = med", "s ="),
            _coefficient(first),
            symbol("x", 1),
            _coefficient(second, joined=True),
            symbol("x", 2),
            _coefficient(biases[self.unit], joined=True),
        ]

    def draw(self, pen: Pen) -> None:
        pitch = LINE_PITCH * self.size
        y = self.top + pitch / 2
        pen.text(self._weighted_sum(), self.box.x, y, self.size, self.colour, align=0.5)
        self._waiting(pen).text(self.outer, self.box.x, y + pitch, self.size, self.colour, align=0.5)
        self._draw_graph(pen)

    def _waiting(self, pen: Pen) -> Pen:
        """For what is dim until the activation's turn comes."""
        return pen.faded(WAITING + (1 - WAITING) * self.activated)

    def _draw_graph(self, pen: Pen) -> None:
        activation = self.model.activation_function
        walk = walk_across(self.clock.snapshot(), self.unit)
        span = max(abs(walk.sums).max(), BOUNDED_SPAN if activation.bounds else LEAST_SPAN)
        sums = np.linspace(-span, span, SAMPLES)
        outputs = activation(sums)
        low, high = activation.bounds or (min(outputs.min(), 0), outputs.max())
        axes = Axes(self.plot, ((-span, span), (low, high)))
        self._draw_axes(self._waiting(pen), axes(np.zeros(2)))
        pen.line(first_part(axes(np.column_stack([sums, outputs])), self.activated), self.colour, CURVE_WIDTH)

        _, present = walk.at(self.walked)
        output = float(activation(np.array(present)))
        ink = pen.faded(self.probe)
        draw_probe(ink, axes(np.array([present, output])))
        value: list[Writing] = [self.name_of_unit, Math("med = med", "="), *decimal(output)]
        ink.text(value, self.plot.left, self.plot.top + LABEL_GAP, min(VALUE_SIZE, self.size), self.theme.accent)

    def _draw_axes(self, pen: Pen, origin: np.ndarray) -> None:
        x, y = origin
        plot = self.plot
        muted = self.theme.muted
        pen.lines([[(plot.left, y), (plot.right, y)], [(x, plot.top), (x, plot.bottom)]], muted)
        pen.text(Math("s"), plot.right, y + LABEL_GAP, VALUE_SIZE, muted, align=1)
        pen.text(self.name_of_unit, x, plot.top - LABEL_GAP, VALUE_SIZE, muted, align=0.5)
        pen.text("0", x, plot.bottom + LABEL_GAP, LABEL, muted, align=0.5)


def _in_letters(letter: str) -> list[Writing]:
    return [Math(f"s = w_1 {letter}_1 + w_2 {letter}_2 + dots.c + b", f"s = w₁{letter}₁ + w₂{letter}₂ + … + b")]


def _coefficient(value: float, *, joined: bool = False) -> Math:
    """To two places, or four digits where those would say too little. If `joined`, its sign is that of a sum."""
    size = abs(value)
    digits = short(size) if 0 < size < LEAST_IN_TWO_PLACES else decimal(size)
    if joined:
        sign = "−" if value < 0 else "+"
        return Math(f'med {sign} med "{digits}" thin', f" {sign} {digits}")
    sign = "−" if value < 0 else ""
    return Math(f'"{sign}{digits}" thin', sign + digits)
