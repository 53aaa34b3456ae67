"""One network's fit to a curve, in a chart that can take any place and shape."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part, simplify
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween, window
from xorjax.views.by_scene.approximate.chart_frame import ChartFrame
from xorjax.views.charts.curve_fits import FEW_UNITS, left_to_right, pieces_of
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.live import LiveView
from xorjax.words.text import decimal

ERROR_PLACES = 3
TARGET_HEADROOM = 1.25
HEADROOM = 1.08
LONGEST_RUN = 60  # points of a curve that may be drawn as one straight line
LANDMARKS = 30  # moments of training at which the pieces are measured
# The margin around the target, beyond what the sum needs, against the target's height.
WIDEST_TUBE = 0.2
NARROWEST_TUBE = 0.05

IN_FRONT = 0.5  # Manim's z_index: over the other panels, and under a pointer
PIECES_COME = (0.75, 1)  # of the axes' widening
PROBE_GOES = (0.9, 1)  # of the target's tracing

# Stretches of one piece's turn in the sum.
LIGHTING = (0, 0.2)
LIFTING = (0.2, 0.6)  # it moves from the level of zero onto the sum so far
JOINING = (0.55, 0.9)  # the sum moves to its far edge
FADING = (0.8, 1)

# Opacities.
TARGET = 0.55
UNTRACED = 0.22
WAITING = 0.45  # a piece, while another is the subject
SPENT = 0.12
BAND = 0.3
GAP = 0.3
TUBE = 0.22

# In design pixels.
COLUMN_GAP = 40
ROW_GAP = 10
PROBE_RADIUS = 11
DOTTED = (3, 9)
TARGET_WIDTH = 12
SUM_WIDTH = 5.5
PIECE_WIDTH = 4
THIN_PIECE_WIDTH = 2


def cells_in(box: Box, count: int, columns: int) -> list[Box]:
    """A `room` for each of `count` charts that share `box`, in so many `columns`."""
    return box._replace(left=0, top=0).cells(count, columns, COLUMN_GAP, ROW_GAP)


class FitChart(LiveView):
    """The target, each unit's piece and their sum, on one pair of axes. It draws only in the `room` that it is given.

    A piece is what a unit adds to the output, less what it adds at the left. The axes widen to hold the pieces.

    Args:
        clock: The training step to show, of a network that fits a function of one input.
        label: The line above the chart.
        box: All that it may ever cover, in design pixels from the frame's centre.
        **attributes: First values of its declared attributes.
    """

    room = Numbers(lambda view: view.box, "the left, top, width and height of the chart with its labels")
    traced = Share(1, "how much of the target has been drawn")
    opened = Share(0, "how far the axes have widened from the target's height to the pieces', which then show")
    drawn = Numbers(lambda view: np.ones(len(view.order)), "how much of each piece has been drawn, from the left")
    lit_piece = Share(0, "how far the largest piece stands out")
    total = Share(1, "how strongly the sum shows")
    counted = Number(lambda view: len(view.order), "how many pieces the sum takes in, from the left", low=0)
    dimmed = Share(0, "how far the pieces fade that are not being added")
    gaps = Share(0, "how strongly the gap between the sum and the target shows")
    tube = Share(0, "how strongly a margin around the target shows")
    narrowed = Share(0, "how far that margin has closed in on the sum")

    def __init__(self, clock: Clock, label: Writing, box: Box, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.label = label
        self.x = self.data.x[:, 0]
        start, pieces = pieces_of(self.run.final)
        self.order = left_to_right(pieces, self.x)
        self.largest = int(np.ptp(pieces[self.order], axis=1).argmax())  # its place in that order

        self._target_reach = TARGET_HEADROOM * abs(self.data.y).max()
        sums = start + pieces[self.order].cumsum(0)
        moments = [pieces_of(moment)[1] for moment in self.run.landmarks(LANDMARKS)]
        self._pieces_reach = HEADROOM * max(np.abs(moments).max(), abs(sums).max())

    @property
    def pieces(self) -> float:
        """How strongly the pieces show: only once the axes can hold them."""
        return window(*PIECES_COME, self.opened)

    def cover(self, run_time: float) -> Tween:
        """An animation that fills the whole box in `run_time` seconds, in front of other charts."""
        return self.to(run_time, room=self.box, z_index=lambda _: IN_FRONT)

    def give_way(self, run_time: float) -> Tween:
        """An animation that fades it behind another chart, in `run_time` seconds."""
        return self.to(run_time, opacity=0, z_index=lambda _: 0)

    def error(self) -> Anchor:
        """An anchor around the error."""
        return self.anchor(lambda: self._frame().write_error(self.pen.aside(), self._written_error()))

    def curves(self) -> tuple[np.ndarray, np.ndarray]:
        """The pieces as they are drawn, from the left, and the sum before each is added and after the last."""
        start, pieces = pieces_of(self.clock.snapshot(self.run))
        pieces = pieces[self.order]
        sums = start + np.vstack([np.zeros_like(self.x), pieces.cumsum(0)])
        return pieces, sums

    def fitted(self) -> np.ndarray:
        """The sum as it is drawn."""
        _, sums = self.curves()
        done, under_way = divmod(self.counted, 1)
        before = sums[int(done)]
        return before + window(*JOINING, under_way) * (sums[int(done) + 1] - before) if under_way else before

    @property
    def axes(self) -> Axes:
        """As they stand."""
        return self._frame().axes

    def _frame(self) -> ChartFrame:
        reach = self._target_reach * max(self._pieces_reach / self._target_reach, 1) ** self.opened
        return ChartFrame(Box(*self.room), (self.x.min(), self.x.max()), reach, self.words)

    def _written_error(self) -> str:
        return decimal(np.sqrt(np.mean((self.fitted() - self.data.y) ** 2)), ERROR_PLACES)

    def draw_still(self, pen: Pen) -> None:
        frame = self._frame()
        frame.draw(pen, self.label)
        frame.draw_key(pen, self.pieces, self.total, self.tube)
        target = self._line(frame.axes, self.data.y)
        traced = first_part(target, self.traced)
        inside = pen.within(frame.plot)
        if self.traced < 1:
            inside.faded(UNTRACED).line(target, self.theme.muted, TARGET_WIDTH / 2)
        inside.faded(TARGET).line(traced, self.theme.muted, TARGET_WIDTH)
        if 0 < self.traced < 1:
            self._draw_probe(inside.faded(1 - window(*PROBE_GOES, self.traced)), frame.plot, *traced[-1])

    def _draw_probe(self, pen: Pen, plot: Box, x: float, y: float) -> None:
        """One input and its output, read off the axes."""
        pen.line([(x, plot.bottom), (x, y), (plot.left, y)], self.theme.text, dash=DOTTED)
        pen.dot((x, y), PROBE_RADIUS, self.theme.text)

    def draw(self, pen: Pen) -> None:
        frame = self._frame()
        axes = frame.axes
        theme = self.theme
        inside = pen.within(frame.plot)
        fitted = self.fitted()
        self._draw_tube(inside.faded(TUBE * self.tube), axes, fitted)
        self._fill_between(inside.faded(GAP * self.gaps), axes, fitted, self.data.y, theme.wrong)
        if self.pieces:
            self._draw_pieces(inside.faded(self.pieces), axes)
        inside.faded(self.total).line(self._line(axes, fitted), theme.accent, SUM_WIDTH)
        if self.clock.step == 0 < self.clock.last:  # its error would be compared with those of trained networks
            frame.write_untrained(pen.faded(self.total))
        else:
            frame.write_error(pen.faded(self.total), self._written_error())

    def _line(self, axes: Axes, values: np.ndarray) -> np.ndarray:
        return simplify(axes(np.column_stack([self.x, values])), LONGEST_RUN)

    def _fill_between(self, pen: Pen, axes: Axes, first: np.ndarray, second: np.ndarray, colour: Colour) -> None:
        if pen.visible:
            pen.fill(np.vstack([self._line(axes, first), self._line(axes, second)[::-1]]), colour)

    def _draw_tube(self, pen: Pen, axes: Axes, fitted: np.ndarray) -> None:
        """However far it closes in, the sum is inside it."""
        spare = WIDEST_TUBE + self.narrowed * (NARROWEST_TUBE - WIDEST_TUBE)
        margin = abs(fitted - self.data.y).max() + spare * abs(self.data.y).max()
        self._fill_between(pen, axes, self.data.y - margin, self.data.y + margin, self.theme.right)

    def _draw_pieces(self, pen: Pen, axes: Axes) -> None:
        pieces, sums = self.curves()
        width = PIECE_WIDTH if len(pieces) <= FEW_UNITS else THIN_PIECE_WIDTH
        for place, piece in enumerate(pieces):
            line = first_part(self._line(axes, piece), self.drawn[place])
            lit = self.lit_piece if place == self.largest else 0
            pen.faded(self._opacity(place)).line(line, self.theme.unit(place), width + lit * PIECE_WIDTH)
        done, turn = divmod(self.counted, 1)
        if turn:
            place = int(done)
            base = window(*LIFTING, turn) * sums[place]
            ink = pen.faded(window(*LIGHTING, turn) * (1 - window(*FADING, turn)))
            self._fill_between(ink.faded(BAND), axes, base, base + pieces[place], self.theme.unit(place))
            ink.line(self._line(axes, base + pieces[place]), self.theme.unit(place), width)

    def _opacity(self, place: int) -> float:
        """That of the piece at this `place` from the left, where it rests."""
        dimmest = WAITING + window(*LIFTING, self.counted - place) * (SPENT - WAITING)
        outshone = 0 if place == self.largest else self.lit_piece
        return (1 + self.dimmed * (dimmest - 1)) * (1 + outshone * (WAITING - 1))
