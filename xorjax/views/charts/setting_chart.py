"""The training and the held-out loss against a setting, such as a penalty."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.model import needs
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.clock import Clock
from xorjax.stage.view import View
from xorjax.views.charts.loss_chart import AXIS_NAME_HEIGHT, HEAD_ROOM, HEADROOM, USUAL_TRIM
from xorjax.views.charts.loss_heading import HEADING_HEIGHT, draw_heading
from xorjax.views.parts.axes import TICK_DROP, TICKS_BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import checked_index
from xorjax.words.text import decimal

LEAST_TOP = 0.01
NUMBER_SHARE = 0.31  # the size of a number's type, against its column's width
LINE_PIECES = 16  # Cairo smooths a long, shallow line differently where a repainted patch cuts it
BAND_OPACITY = 0.4
TRAINING = 0  # the two losses, as they are indexed
HELD_OUT = 1

# In design pixels.
AXIS_NAME_DROP = 22
LINE_WIDTH = 4
DOT_RADIUS = 8
NUMBER_SIZE = 32
NUMBERS_HEIGHT = 66
NUMBER_DROP = 26


class SettingChart(View):
    """A column for each value of a setting, with the two losses of the run that was trained with it.

    The column that has been `reached` follows its clock. Those before it show how their runs ended.

    Args:
        clocks: One for each value, whose run has held-out points.
        labels: The values, as they are written under the columns.
        axis_name: The setting's name.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        clocks = [Clock(self.train(l2=penalty)) for penalty in (0, 0.01)]
        chart = SettingChart(clocks, ["0", "0.01"], "penalty", reached=0)
        self.play(clocks[0].play(3))
        self.play(chart.to(reached=1))
        self.play(clocks[1].play(3))
    """

    SIZE = (860, 520)

    reached = Number(lambda view: len(view.clocks), "the index of the column that the lines have come to", low=0)
    focus = Number(-1, "the index of a column to light up, or -1 for none", low=-1)

    def __init__(
        self,
        clocks: Sequence[Clock],
        labels: Sequence[Writing],
        axis_name: Writing,
        box: Box | None = None,
        **attributes: Any,
    ) -> None:
        if not clocks or len(labels) != len(clocks):
            raise InputError(f"SettingChart needs a label for each clock, but has {len(labels)} for {len(clocks)}")
        for clock in clocks:
            needs.require([needs.HELD_OUT], clock.run.model, "SettingChart")
        super().__init__(box, **attributes)
        self.clocks = clocks
        self.labels = labels
        self.axis_name = axis_name
        runs = [clock.run for clock in clocks]
        self._ends = np.array([(run.final.metrics.loss, run.final.metrics.test_loss) for run in runs])
        self._top = HEADROOM * max(self._ends.max(), *(run.loss[0] for run in runs), LEAST_TOP)
        self.up = spaced_ticks(self.pen, (0, self._top), self.box.height - USUAL_TRIM - NUMBERS_HEIGHT, across=False)
        above = HEADING_HEIGHT + NUMBERS_HEIGHT
        plot = self.box.inset(tick_width(self.pen, self.up), above, HEAD_ROOM, TICKS_BELOW + AXIS_NAME_HEIGHT)
        self.axes = Axes(plot, [(-0.5, len(clocks) - 0.5), (0, self._top)])

    def watched(self) -> Hashable:
        return tuple(clock.moment for clock in self.clocks)

    def number(self, index: int) -> Anchor:
        """An anchor around the held-out loss of the column at `index`, as in `Circumscribe(chart.number(1))`."""
        index = checked_index(self, "column", index, len(self.clocks))
        return self.anchor(
            lambda: self._write_number(self.pen.aside(), index), partial(self._write_number, index=index)
        )

    def dot(self, index: int, *, held_out: bool = False) -> Anchor:
        """An anchor around the training loss's dot in the column at `index`, or else the `held_out` loss's."""
        index = checked_index(self, "column", index, len(self.clocks))
        kind = HELD_OUT if held_out else TRAINING

        def locate() -> Box:
            x, y = self._places(index)[kind]
            return Box.around_point(x, y, DOT_RADIUS + HEAD_ROOM)

        return self.anchor(locate, lambda pen: pen.dot(self._places(index)[kind], DOT_RADIUS, self._colour(kind)))

    def _colour(self, kind: int) -> Colour:
        return self.theme.text if kind == HELD_OUT else self.theme.accent

    def _losses(self, index: int) -> np.ndarray:
        if index < self.reached:
            return self._ends[index]
        metrics = self.clocks[index].metrics()
        return np.array([metrics.loss, metrics.test_loss])

    def _places(self, index: int) -> np.ndarray:
        """Of the two dots of a column. Those that are yet to arrive are on their way from the column before."""
        places = self.axes([(index, min(loss, self._top)) for loss in self._losses(index)])
        to_go = index - self.reached
        return places + to_go * (self._places(index - 1) - places) if to_go > 0 else places

    def draw_still(self, pen: Pen) -> None:
        plot = self.axes.box
        theme = self.theme
        draw_heading(pen, self.words, self.words.label("loss"), plot.right, keyed=True)
        width = plot.width / len(self.clocks)
        x, _ = self.axes((max(self.focus, 0), 0))
        band = Box(x - width / 2, HEADING_HEIGHT, width, NUMBERS_HEIGHT + plot.height + TICKS_BELOW + HEAD_ROOM / 2)
        pen.faded(self.focus + 1).faded(BAND_OPACITY).fill(band.corners, theme.rule)
        top_left, _, bottom_right, bottom_left = plot.corners
        pen.line([top_left, bottom_left, bottom_right], theme.rule)
        self.axes.draw_ticks(pen, [], self.up)
        for index, label in enumerate(self.labels):
            x, _ = self.axes((index, 0))
            colour = theme.text if index == round(self.focus) else theme.muted
            pen.text(label, x, plot.bottom + TICK_DROP, SMALLEST, colour, align=0.5, valign=0, fit=width)
        y = plot.bottom + TICKS_BELOW + AXIS_NAME_DROP + HEAD_ROOM / 2
        pen.text(self.axis_name, plot.x, y, SMALLEST, theme.muted, align=0.5, fit=plot.width)

    def draw(self, pen: Pen) -> None:
        count = min(math.ceil(self.reached) + 1, len(self.clocks))
        places = np.array([self._places(index) for index in range(count)])
        for kind in (TRAINING, HELD_OUT):
            colour = self._colour(kind)
            pen.lines([np.linspace(*ends, LINE_PIECES) for ends in pairwise(places[:, kind])], colour, LINE_WIDTH)
            for place in places[:, kind]:
                pen.dot(place, DOT_RADIUS, colour)
        for index in range(count):
            self._write_number(pen.faded(1 - (index - self.reached)), index)

    def _write_number(self, pen: Pen, index: int) -> Box:
        """The held-out loss, at the head of its column, where no line crosses it."""
        x, _ = self.axes((index, 0))
        digits: list[Writing] = list(decimal(self._losses(index)[HELD_OUT]))
        column = self.axes.box.width / len(self.clocks)
        size = int(np.clip(NUMBER_SHARE * column, SMALLEST, NUMBER_SIZE))
        return pen.text(digits, x, HEADING_HEIGHT + NUMBER_DROP, size, align=0.5, weight=MEDIUM)
