"""The count of a search: which points are right, and how the count has gone."""

from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.badge import draw_badge
from xorjax.views.text.count import Count, count_right

# In design pixels.
HEAD_SIZE = (400, 300)  # for the badges and the count
BADGE_RADIUS = 28
BADGE_PITCH = 82
BASELINE = 210  # of the count, under the top of the badges
GAP = 40  # between those and the chart
TALLEST_CHART = 360
TICKS_WIDTH = 34
CHART_MARGIN = 14
TRACE_WIDTH = 4
HEAD_RADIUS = 9
GOAL_WIDTH = 4
GOAL_DASH = (10, 12)


class Tally(Count):
    """A Count under a tick or a cross for each point, with a chart of the count so far.

    Args:
        clock: Holds the step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        first: The step at which the chart starts.
        **attributes: First values for its declared attributes.
    """

    goal = Share(0, "how far the line has been drawn that marks a count of all the points")

    def __init__(self, clock: Clock, box: Box, first: int, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.first = first
        self.head, chart = self._lay_out()
        plot = chart.inset(TICKS_WIDTH, CHART_MARGIN, CHART_MARGIN, CHART_MARGIN)
        self.axes = Axes(plot, [(first, clock.last), (0, len(self.data.y))])

    def _lay_out(self) -> tuple[Box, Box]:
        """The chart goes under the count, or beside it where the view is wide."""
        box = self.box
        width, height = HEAD_SIZE
        if box.width > box.height:
            return Box.centred(width / 2, box.y, width, height), box.inset(left=width + GAP)
        used = Box.centred(box.x, box.y, box.width, min(box.height, height + GAP + TALLEST_CHART))
        return used._replace(height=height), used.inset(top=height + GAP)

    def badge(self, row: int) -> Anchor:
        """An anchor around the tick or the cross of this `row` of the data."""
        return self.anchor(partial(self._badge_box, row), partial(self._draw_badge, row=row))

    def _badge_box(self, row: int) -> Box:
        x = self.head.x + BADGE_PITCH * (row - (len(self.data.y) - 1) / 2)
        return Box.around_point(x, self.head.top + BADGE_RADIUS, BADGE_RADIUS)

    def draw(self, pen: Pen) -> None:
        for row in range(len(self.data.y)):
            self._draw_badge(pen, row)
        self.draw_count(pen, Box.centred(self.head.x, self.head.top + BASELINE, self.head.width, 0))
        self._draw_axes(pen)
        self._draw_trace(pen)

    def _draw_badge(self, pen: Pen, row: int) -> None:
        box = self._badge_box(row)
        draw_badge(pen, box.x, box.y, BADGE_RADIUS, solved=self.clock.snapshot(self.run).credit[row] == 1)

    def _draw_axes(self, pen: Pen) -> None:
        first, last = self.axes.extent[0]
        counts = range(len(self.data.y) + 1)
        pen.lines([self.axes([(first, count), (last, count)]) for count in counts], self.theme.rule, 1)
        self.axes.draw_ticks(pen, [], [(count, str(count)) for count in counts])
        if self.goal:
            goal = [(first, counts[-1]), (first + self.goal * (last - first), counts[-1])]
            pen.line(self.axes(goal), self.theme.right, GOAL_WIDTH, GOAL_DASH)

    def _draw_trace(self, pen: Pen) -> None:
        now = max(self.clock.step, self.first)
        steps = [*range(self.first, int(now) + 1), now]
        counts = [*self.counts[self.first : int(now) + 1], count_right(self.clock.snapshot(self.run))]
        stairs = self.axes(np.column_stack([np.repeat(steps, 2)[1:], np.repeat(counts, 2)[:-1]]))
        pen.line(stairs, self.theme.accent, TRACE_WIDTH)
        pen.dot(stairs[-1], HEAD_RADIUS, self.theme.accent)
