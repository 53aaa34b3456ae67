"""A network's pieces, with the marks that explain its first cuts and compare its count."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.half_planes import Cell
from xorjax.geometry.pieces import Cut, Pieces
from xorjax.geometry.polyline import first_part
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Share
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import window
from xorjax.views.by_scene.depth.examples import bends
from xorjax.views.parts.axes import MOST_TICKS, Axes, spaced_ticks
from xorjax.views.parts.creases import crease_colour
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.font_weights import BOLD
from xorjax.views.planes.piece_plane import TINTING, TRACING, PiecePlane

RING_TIME = 0.3  # how long one ring takes to come, against the wait from the first to the last
FADED_POINTS = 0.35  # their opacity while the pieces are the subject
VEIL = 0.78  # its opacity, over what is not counted

# In design pixels.
OUTLINE_WIDTH = 2
NUMBER_SIZE = 44
NUMBER_ROOM = np.array([26, 34])
BOLD_CREASE = 6
RING_RADIUS = 13
RING_WIDTH = 3.5
BAR_HEIGHT = 10


class CountingPlane(PiecePlane):
    """A PiecePlane that counts within a box. It can number a few pieces, pick out one crease, and show a bar.

    The box is its `region` of the plane, so the count stays as it is when the plot changes shape.
    """

    COUNT_LABEL = "boxed_pieces"

    numbered = Share(0, "how strongly each piece shows its number")
    picked = Share(0, "how strongly that crease stands out")
    ringed = Share(0, "how many of its bends are ringed")
    faded = Share(0, "how far the points have stepped back")
    bar = Share(0, "how much of the plot's width a bar for the count takes")

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.region = self.axes.extent
        self._last_counted = LastResult[Pieces]()

    @property
    def counted_pieces(self) -> Pieces:
        if np.array_equal(self.region, self.axes.extent):
            return self.pieces
        return self._pieces_in(self.region, self._last_counted)

    def space_ticks_for(self, other: Axes) -> None:
        """Choose ticks across that also suit the `other` axes, which may be tighter or show more of the plane."""
        both = (self.whole_axes, other)
        ends = np.concatenate([axes.extent[0] for axes in both])
        scale = min(axes.box.width / np.ptp(axes.extent[0]) for axes in both)
        span = (ends.min(), ends.max())
        length = scale * np.ptp(ends)
        most = round(MOST_TICKS * max(length / other.box.height, 1))
        across = spaced_ticks(self.pen, span, length, across=True, least_spacing=self.data.tick_steps[0], most=most)
        self._whole_ticks = (across, self._whole_ticks[1])
        self._fit_to_axes()

    def draw_over(self, pen: Pen) -> None:
        self._draw_box(pen.faded(self.counted))
        if self.numbered:
            self._draw_numbers(pen.faded(self.numbered))
        if self.picked:
            self._draw_picked(pen.within(self.axes.box).faded(self.picked))
        if self.bar:
            plot = self.axes.box
            pen.fill(plot._replace(width=self.bar * plot.width, height=BAR_HEIGHT).corners, self.theme.accent)
        super().draw_over(pen)

    def _draw_points(self, pen: Pen) -> None:
        super()._draw_points(pen.faded(1 - self.faded * (1 - FADED_POINTS)))

    def _draw_box(self, pen: Pen) -> None:
        """An outline round the region, and a veil over the rest of the plot."""
        plot = self.axes.box
        box = Box.around(self.axes(self.region.T))
        # One shape with a hole, so that no seams show.
        veil = [*plot.corners, plot.corners[0], box.corners[0], *box.corners[::-1]]
        pen.faded(VEIL).fill(veil, self.theme.panel)
        pen.line(box.corners, self.theme.muted, OUTLINE_WIDTH, closed=True)

    def _draw_numbers(self, pen: Pen) -> None:
        """As a cut ends, the numbers slide to the middles of what is left of their pieces, and new ones come."""
        done = int(self.cuts)
        share = window(*TINTING, self.cuts % 1)
        before = self._cells(done)
        for index, cell in enumerate(self._cells(done + 1) if share else before):
            is_new = index >= len(before)
            start = cell.middle if is_new else before[index].middle
            x, y = start + share * (cell.middle - start)
            if cell.room_around(NUMBER_ROOM) > 0:
                pen.faded(share if is_new else 1).text(str(index + 1), x, y, NUMBER_SIZE, align=0.5, weight=BOLD)

    def _cells(self, cuts: int) -> list[Cell]:
        return [Cell(corners, within=0) for corners in self._placed(self.counted_pieces.after(cuts))]

    def _picked_cut(self) -> Cut:
        """The second layer's first. If there is only one layer, that which crosses the most pieces."""
        later = self.pieces.of_layer(1)
        return later[0] if later else max(self.pieces.cuts, key=lambda cut: len(cut.added))

    def _draw_picked(self, pen: Pen) -> None:
        cut = self._picked_cut()
        share = window(*TRACING, self.cuts - cut.turn)
        lines = [first_part(self.axes(line), share) for line in cut.creases]
        pen.lines(lines, crease_colour(self.theme, cut.layer), BOLD_CREASE)
        places = self.axes(bends(cut, self.axes.extent))
        ring = Mark(CIRCLE, RING_RADIUS, None, self.theme.accent, RING_WIDTH)
        pen.marks(places, [ring], alphas=in_turn(self.ringed, len(places), RING_TIME))
