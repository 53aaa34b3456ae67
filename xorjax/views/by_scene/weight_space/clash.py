"""XOR's contradiction: one number that must lie on both sides of 0."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.look import current_look
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, decimal

SUM = Math("w_1 + w_2 + 2b", "w₁ + w₂ + 2b")
DEMANDS = (Math("< 0"), Math("0 <=", "0 ≤"))  # by class
PLACES = (2, 0)  # of those, among the terms
REACH = 4  # of the number line, to each side
BROKEN = 0.25  # the opacity of the demand that the number fails
CLEAR = 0.3  # it has dimmed once the number is this far from 0

# As shares of the height, from the middle.
FORMULA_RISE = 0.22
AXIS_DROP = 0.24

# In design pixels.
LARGEST = 130
RAY_WIDTH = 10
RAY_RISES = (44, 88)  # above the axis, by class
END_RADIUS = 13
END_EDGE = 6
AXIS_WIDTH = 3
NUMBER_RADIUS = 14
NUMBER_SIZE = 44
NUMBER_DROP = 52


class Clash(Formula):
    """The two sums as one chain, over a number line with what each allows.

    Args:
        clock: Holds a line, whose weights give the number.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    ruled = Share(0, "how much the number line shows")
    rays = Numbers(lambda view: np.zeros(2), "how far the numbers that each class allows have been traced")
    tried = Share(0, "how much the clock's own number shows, and dims the demand that it fails")

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        theme = current_look().theme
        chain = [Term(DEMANDS[1], theme.classes[1]), Term(SUM, theme.accent), Term(DEMANDS[0], theme.classes[0])]
        super().__init__([chain], box, size=LARGEST, **attributes)
        self.clock = clock

    @property
    def number(self) -> float:
        """The sum, for the clock's present weights."""
        first, second, bias = self.clock.snapshot().flat
        return float(first + second + 2 * bias)

    def sum(self) -> Anchor:
        """An anchor around the sum."""
        return self.term(1)

    def demand(self, label: int) -> Anchor:
        """An anchor around what the class with this `label` demands of the sum."""
        return self.term(PLACES[label])

    def watched(self) -> Hashable:
        return self.clock.moment

    def _boxes(self) -> list[Box]:
        return [box._replace(top=box.top - FORMULA_RISE * self.box.height) for box in super()._boxes()]

    def _strength(self, label: int) -> float:
        """That of a class's demand, which dims while the number fails it."""
        failing = np.clip((-self.number if label else self.number) / CLEAR, 0, 1)
        return float(1 - (1 - BROKEN) * failing * self.tried)

    def draw(self, pen: Pen) -> None:
        strengths = (self._strength(1), 1, self._strength(0))
        for term, box, strength in zip(self.terms, self._boxes(), self.shown * strengths):
            self._write(pen.faded(strength), term, box)
        self._draw_axis(pen.faded(self.ruled))
        for label in (0, 1):
            self._draw_ray(pen.faded(self._strength(label)), label)
        self._draw_number(pen.faded(self.tried))

    def _at(self, number: float, rise: float = 0) -> tuple[float, float]:
        return self.box.x + number / REACH * self.box.width / 2, self.box.y + AXIS_DROP * self.box.height - rise

    def _draw_axis(self, pen: Pen) -> None:
        upright = [self._at(0, -END_RADIUS), self._at(0, max(RAY_RISES))]
        pen.lines([[self._at(-REACH), self._at(REACH)], upright], self.theme.muted, AXIS_WIDTH)
        # The moving number passes over this label.
        clear = 1 - self.tried * (1 - min(abs(self.number), 1) ** 4)
        pen.faded(clear).text("0", *self._at(0, -NUMBER_DROP), NUMBER_SIZE, self.theme.muted, align=0.5)

    def _draw_ray(self, pen: Pen, label: int) -> None:
        """Class 1 allows 0 itself, so its end is filled."""
        traced = self.rays[label]
        if not traced:
            return
        colour = self.theme.classes[label]
        start = self._at(0, RAY_RISES[label])
        pen.arrow(start, self._at(traced * (REACH if label else -REACH), RAY_RISES[label]), colour, RAY_WIDTH)
        fill = colour if label else self.theme.background
        pen.marks([start], [Mark(CIRCLE, END_RADIUS, fill, colour, END_EDGE)])

    def _draw_number(self, pen: Pen) -> None:
        accent = self.theme.accent
        pen.dot(self._at(self.number), NUMBER_RADIUS, accent, self.theme.background)
        pen.text(list(decimal(self.number, 1)), *self._at(self.number, -NUMBER_DROP), NUMBER_SIZE, accent, align=0.5)
