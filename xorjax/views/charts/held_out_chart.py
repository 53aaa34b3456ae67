"""One run's training and held-out loss, with the gap between them and the best step to stop at."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model import needs
from xorjax.model.overfitting import held_out_loss, lowest_step
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.charts.curve import Curve
from xorjax.views.charts.label_room import LABEL_HEIGHT, LABEL_INSET
from xorjax.views.charts.loss_chart import HEAD_ROOM, THIN_LINE, LossChart

AHEAD_OPACITY = 0.3
GAP_OPACITY = 0.25
GAP_COLUMNS = 160

# In design pixels.
RING = 14
RING_EDGE = 3.5
STEM_WIDTH = 2
LABEL_GAP = 4  # from the dashed line
LABEL_RISE = 5  # from the level axis


class HeldOutChart(LossChart):
    """A LossChart of one run, in which the held-out curve is as bold as the training one.

    Args:
        clock: Holds the step to show, and a run with held-out points.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        clock = Clock(xorjax.train(data="moons", noise=0.35, hidden=32, test_fraction=0.5))
        chart = HeldOutChart(clock)
        self.play(clock.play(6))
        self.play(chart.to(gap=1, lowest=1))
    """

    SHOWS_MANY_RUNS = False

    ahead = Share(0, "how much the curves show, faintly, beyond the present step")
    lowest = Share(0, "how much the mark on the lowest held-out loss shows")
    gap = Share(0, "how far the gap between the two curves is shaded, from that lowest point to the present step")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        needs.require([needs.HELD_OUT, needs.FITTING_LOSS], self.model, "HeldOutChart")
        assert self.test_curve
        self._held_out = self.test_curve
        step = lowest_step(self.run)
        (self._lowest_place,) = self._place(np.array([step]), np.array([held_out_loss(self.run, step)]))
        self._label = self.words.label("lowest", step=step)
        x, y = self._lowest_place
        ring = Box.around_point(x, y, RING)
        stem = Box(x - STEM_WIDTH / 2, y, STEM_WIDTH, self.axes.box.bottom - y)
        self._place_labels(taken=[ring, stem])  # afresh, now that the mark is known
        places = self._label_places()
        self._label_box = self._room.claim(places) or places[0]

    def held_out_tip(self) -> Anchor:
        """An anchor around the end of the held-out curve, as in `Circumscribe(chart.held_out_tip())`."""
        return self._tip_of(self._held_out, lambda: self.theme.text)

    def _label_places(self) -> list[Box]:
        """Beside the dashed line and within the plot, from the level axis upwards. The roomier side comes first."""
        plot = self.axes.box
        x, _ = self._lowest_place
        width = self.pen.measure(self._label, SMALLEST) + 2 * LABEL_INSET
        lefts = [x - LABEL_GAP - width, x + LABEL_GAP]
        roomier, other = lefts if x > plot.x else reversed(lefts)
        fitting = [roomier, other] if plot.left <= other <= plot.right - width else [roomier]
        lowest_top = plot.bottom - LABEL_RISE - LABEL_HEIGHT
        tops = np.arange(lowest_top, plot.top, -LABEL_HEIGHT / 2)
        places = [Box(left, top, width, LABEL_HEIGHT) for top in tops.tolist() for left in fitting]
        return places or [Box(roomier, lowest_top, width, LABEL_HEIGHT)]

    def draw(self, pen: Pen) -> None:
        inside = pen.within(self.axes.box.grown(HEAD_ROOM))
        if self.ahead:
            faint = inside.faded(AHEAD_OPACITY * self.ahead)
            faint.line(self.curves[0].places, self.colours[0], THIN_LINE)
            faint.line(self._held_out.places, self.theme.text, THIN_LINE)
        if self.gap:
            self._draw_gap(inside)
        if self.lowest:
            self._mark_lowest(pen.faded(self.lowest))
        super().draw(pen)

    def _draw_held_out(self, pen: Pen, curve: Curve, head: np.ndarray) -> None:
        width, radius = self._line_width_and_head_radius()
        curve.draw(pen, self.clock.step, head, self.theme.text, width)
        pen.dot(head, radius, self.theme.text)

    def _draw_gap(self, pen: Pen) -> None:
        start, _ = self._lowest_place
        across = np.linspace(start, start + self.gap * max(self._present_x() - start, 0), GAP_COLUMNS)
        upper = np.column_stack([across, np.interp(across, *self._held_out.places.T)])
        lower = np.column_stack([across, np.interp(across, *self.curves[0].places.T)])
        pen.faded(GAP_OPACITY).fill(np.vstack([upper, lower[::-1]]), self.theme.wrong)

    def _mark_lowest(self, pen: Pen) -> None:
        """A ring, and a dashed line from the level axis that reaches both it and its label."""
        colour = self.theme.right
        x, y = self._lowest_place
        label = self._label_box
        pen.line([(x, self.axes.box.bottom), (x, min(y, label.top))], colour, width=STEM_WIDTH, dash=(6, 7))
        pen.marks([(x, y)], [Mark(CIRCLE, RING, None, colour, RING_EDGE)])
        pen.text(self._label, label.x, label.y, SMALLEST, colour, align=0.5)
