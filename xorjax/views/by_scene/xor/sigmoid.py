"""The sigmoid, with a bead on it for each point."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.activations import ACTIVATIONS
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.look import current_look
from xorjax.stage.tween import ease
from xorjax.views.by_scene.xor.sweep import LINE_WIDTH, Swept
from xorjax.views.charts.graph import Graph
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.notation import digits
from xorjax.views.parts.shading import leads, paint, shades
from xorjax.views.text.formula import TERM_HEIGHT
from xorjax.words.text import Math, decimal, short

SIGMOID = ACTIVATIONS["sigmoid"]
REACH = 6.5  # the largest score on the axis
SCORE_TICKS = (-4, -2, 0, 2, 4)
PROBABILITY_TICKS = (0, 0.5, 1)
COLOUR_SAMPLES = 128

# In design pixels.
BEAD_RADIUS = 16
PROBE_RADIUS = 10
STEM_WIDTH = 2
DASH = (7, 8)
VALUE_SIZE = 34
VALUE_OFFSET = (56, 24)  # from a bead to its value's middle: right and down, or left and up below one half


class Sigmoid(Graph, Swept):
    """From each point's score to its probability. Its ground takes the colours that the plane has at each score.

    Args:
        clock: Holds a model of a handful of points.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    risen = Number(0, "how many of the beads have risen from the axis to the curve", low=0)
    values = Share(1, "how much the probabilities show beside the risen beads")
    half = Share(0, "how far the guide has run from the curve's middle to one half")

    def __init__(self, clock: Clock, box: Box, **attributes: Any) -> None:
        curve = (SIGMOID, current_look().theme.accent)
        super().__init__([curve], [(-REACH, REACH), (0, 1)], (Math("z"), Math("p")), box, **attributes)
        self.clock = clock
        self.across = [(score, short(score)) for score in SCORE_TICKS]
        self.up = [(probability, short(probability)) for probability in PROBABILITY_TICKS]
        scores = np.tile(np.linspace(-REACH, REACH, COLOUR_SAMPLES), (1, 2, 1))
        self._colours = paint(shades(leads(scores), clock.run.model.loss_function), self.theme)
        self._marks = [class_mark(self.theme, label, BEAD_RADIUS) for label in clock.run.data.y]

    def watched(self) -> Hashable:
        return self.clock.moment

    def bead(self, row: int) -> Anchor:
        """An anchor around the bead of this `row` of the data."""
        return self.anchor(partial(self._bead_box, row), partial(self._draw_bead, row=row))

    def value(self, row: int) -> Anchor:
        """An anchor around the probability that is written beside the bead of this `row`."""
        return self.anchor(partial(self._value_box, row), partial(self._write_value, row=row))

    def probability(self, row: int) -> list[Writing]:
        """That of this `row` of the data at present, as it is written."""
        return digits(decimal(SIGMOID(self._score(row))))

    def _score(self, row: int) -> Any:
        return self.clock.snapshot().data_scores[0, row]

    def _place(self, row: int) -> np.ndarray:
        score = self._score(row)
        return self.axes((score, ease(self.risen - row) * SIGMOID(score)))

    def _bead_box(self, row: int) -> Box:
        x, y = self._place(row)
        return Box.around_point(x, y, self._marks[row].reach)

    def _value_box(self, row: int) -> Box:
        side = 1 if self._score(row) >= 0 else -1
        x, y = self._place(row) + side * np.array(VALUE_OFFSET)
        width = self.pen.measure(self.probability(row), VALUE_SIZE)
        return Box.centred(min(x, self.box.right - width / 2), y, width, TERM_HEIGHT * VALUE_SIZE)

    def draw(self, pen: Pen) -> None:
        self._draw_ground(pen)
        super().draw(pen)
        self._draw_level(pen)
        for row in range(len(self._marks)):
            x, y = self._place(row)
            if self.risen > row:
                pen.line([(x, self.axes.box.bottom), (x, y)], self.theme.muted, STEM_WIDTH, DASH)
            self._draw_bead(pen, row)
            self._write_value(pen.faded(self.values).faded(2 * (self.risen - row) - 1), row)

    def _draw_ground(self, pen: Pen) -> None:
        plot = self.axes.box
        pen.fill(plot.corners, self.theme.panel)
        if self.coloured_to > -REACH:
            edge, _ = self.axes((min(self.coloured_to, REACH), 0))
            pen.within(plot.inset(right=plot.right - edge)).image(self._colours, plot, samples=True)

    def _draw_level(self, pen: Pen) -> None:
        if abs(self.level) > REACH:
            return
        ink = pen.faded(self.probing)
        text = self.theme.text
        on_curve = (self.level, SIGMOID(np.array(self.level)))
        ink.line(self.axes([(self.level, 0), (self.level, 1)]), text, LINE_WIDTH)
        if self.half:
            ink.line(self.axes([(0, 0.5), (-REACH * self.half, 0.5)]), text, STEM_WIDTH, DASH)
        ink.dot(self.axes(on_curve), PROBE_RADIUS, text)

    def _draw_bead(self, pen: Pen, row: int) -> None:
        pen.marks([self._place(row)], [self._marks[row]])

    def _write_value(self, pen: Pen, row: int) -> None:
        box = self._value_box(row)
        pen.text(self.probability(row), box.x, box.y, VALUE_SIZE, align=0.5)
