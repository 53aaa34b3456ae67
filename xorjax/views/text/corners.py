"""What stands in the corners of the frame while a feature space fills it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.look import current_look
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import visible_field
from xorjax.views.parts.key import Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import notation, symbol
from xorjax.views.parts.points import Points
from xorjax.views.text.equation import LANDMARKS, coefficient_formats
from xorjax.views.text.formula import SPACE, Formula, Pieces, Term
from xorjax.words.text import Math

# Among the terms of the plane's equation.
SECOND_LINE = 4  # where one starts, if it is needed
HEIGHT_TERM = 5

TWO_LINES = 3  # their height, in multiples of the type's size

# In design pixels.
LABEL_LINE = 36  # the room for the name over a formula
DEFINITION_SIZE = 56
EQUATION_SIZE = 48
LEAST_ON_ONE_LINE = 40


class Definition(LiveView):
    """The model's third feature as a formula, under the word "height".

    Args:
        clock: Holds the run.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.line = self.box.inset(top=LABEL_LINE)
        self.right_side = (Math("thick = thick", " = "), notation(self.model.features[2]))
        width = self.pen.measure([symbol("x", 3), self.right_side], DEFINITION_SIZE)
        self.size = int(np.clip(DEFINITION_SIZE * self.box.width / width - 1, SMALLEST, DEFINITION_SIZE))

    def watched(self) -> Hashable:
        return None

    @property
    def indent(self) -> float:
        """How far from its left the equals sign stands, in design pixels."""
        return self.pen.measure(symbol("x", 3), self.size) + SPACE * self.size

    def symbol(self) -> Anchor:
        """An anchor around the feature's symbol."""
        box = self.line._replace(width=self.pen.measure(symbol("x", 3), self.size))
        return self.anchor(lambda: box, self._write_symbol)

    def _write_symbol(self, pen: Pen) -> Box:
        return pen.text(symbol("x", 3), 0, self.line.y, self.size, self.theme.accent)

    def draw_still(self, pen: Pen) -> None:
        pen.text(self.words.label("height"), 0, 0, LABEL, self.theme.muted, valign=0, fit=self.box.width)
        left = self._write_symbol(pen).right
        pen.text(self.right_side, left, self.line.y, self.size, fit=self.box.width - left)


class PlaneEquation(Formula):
    """The live equation of a linear model's plane, in x1, x2 and x3, under the words "the plane".

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        run = clock.run
        largest = np.max([abs(np.vstack(moment.score_weights[0])[:, 0]) for moment in run.landmarks(LANDMARKS)], axis=0)
        formats = coefficient_formats(run.model, largest)

        def weight(index: int) -> list[Writing]:
            values = np.vstack(clock.snapshot(run).score_weights[0])[:, 0]
            return formats[index].pieces(values[index], first=index == 0)

        live = _plane_terms([partial(weight, index) for index in range(len(formats))])
        widest = _plane_terms([form.pieces(-largest[index], first=index == 0) for index, form in enumerate(formats)])
        # The type is sized for the weights at their longest, so that it fits all through training.
        size = Formula([widest], box, size=EQUATION_SIZE).size
        lines = [live]
        if size < LEAST_ON_ONE_LINE and box.height >= TWO_LINES * SMALLEST:
            size = Formula([widest[:SECOND_LINE], widest[SECOND_LINE:]], box, size=EQUATION_SIZE).size
            lines = [live[:SECOND_LINE], live[SECOND_LINE:]]
        super().__init__(lines, box, size=size, align=0, **attributes)

    def height_term(self) -> Anchor:
        """An anchor around the third feature's symbol."""
        return self.term(HEIGHT_TERM)

    def draw_still(self, pen: Pen) -> None:
        top = self._boxes()[0].top - LABEL_LINE / 2
        pen.text(self.words.label("the_plane"), 0, top, LABEL, self.theme.muted, fit=self.box.width)


def _plane_terms(weights: Sequence[Pieces | Callable[[], Pieces]]) -> list[Term]:
    """Three `weights`, each with its symbol, then the bias, and "= 0"."""
    *slopes, bias = weights
    colours = [None, None, current_look().theme.accent]
    terms = []
    for number, (slope, colour) in enumerate(zip(slopes, colours), 1):
        name = symbol("x", number)
        terms += [Term(slope, tight=True), Term(Math(f"thin {name.typst}", name.plain), colour, tight=True)]
    return [*terms, Term(bias, tight=True), Term(Math("= 0"))]


class ClassKey(LiveView):
    """The key to the data's points, at the bottom left of its box.

    Args:
        clock: Holds the run.
        box: Its size and its place from the frame's centre, in design pixels.
        in_space: The data as a space of three measured inputs frames it, if the key is to that.
        **attributes: First values for its declared attributes.
    """

    misses = Share(1, "how strongly the entries for the rings show")

    def __init__(self, clock: Clock, box: Box, in_space: Dataset | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.key = Key.of([self.run], self.pen, self.words, self.box.width, in_space=in_space)

    def watched(self) -> Hashable:
        return None

    def draw_still(self, pen: Pen) -> None:
        self.key.draw(pen, 0, self.box.bottom - self.key.height, self.misses)


class Inset(LiveView):
    """The flat picture, small and with no labels.

    Args:
        clock: Holds the training step to show.
        box: A square: its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.axes = Axes(self.box, self.data.extent)
        self.scatter = Points(self.data, self.theme, self.box.width)

    def draw(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot(self.run)
        field = visible_field(snapshot, pen, self.box)
        field.draw(pen, self.axes)
        field.draw_boundary(pen, self.axes)
        places = self.axes(self.scatter.x)
        self.scatter.draw_misses(pen, places, snapshot)
        self.scatter.draw(pen, places)
