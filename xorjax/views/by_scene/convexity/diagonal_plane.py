"""The plane on which XOR's two diagonals both claim their crossing."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.tween import window
from xorjax.views.planes.ruled_plane import RuledPlane
from xorjax.views.planes.segment_plane import RIM, WIDTH, SegmentPlane

ARRIVING = (0.75, 1)  # of the way to the middle, in which a claim takes its half of the crossing
STRAY_DIMMING = 0.6  # of a segment, where the boundary leaves it on the other class's side
ARC_POINTS = 24

# In design pixels.
END_RADIUS = 14
CROSSING_RADIUS = 24
CLASH_RADIUS = 44
CLASH_EDGE = 5


class DiagonalPlane(RuledPlane, SegmentPlane):
    """A SegmentPlane with a segment for each of two classes, and its arguments. It fills its box."""

    picked = Share(0, "how far the ends of the first segment have grown")
    claims = Numbers(lambda view: np.zeros(2), "for each segment, how far copies of its ends have slid to its middle")
    clash = Share(0, "how much the ring around the crossing shows")

    def crossing(self) -> Anchor:
        """An anchor around the middle of the segments."""
        return self.anchor(lambda: Box.around(self._middle()[None]).grown(CLASH_RADIUS))

    def stray_part(self, index: int) -> np.ndarray:
        """The ends of what is drawn of the segment at `index` on the other class's side, or no points."""
        ends = self.drawn_part(index)
        scores = self.clock.snapshot(self.run).on_plane(ends)[-1][0]
        is_stray = (scores >= 0) != self.classes[index]
        if is_stray.sum() != 1:
            return ends[is_stray]
        on_boundary = ends[0] + scores[0] / (scores[0] - scores[1]) * (ends[1] - ends[0])
        return np.vstack([ends[is_stray], on_boundary])

    def _middle(self) -> np.ndarray:
        return self.axes(self.segments[-1].mean(0))

    def draw_segment(self, pen: Pen, index: int) -> None:
        super().draw_segment(pen, index)
        if self.drawn[index]:
            ink = pen.faded(STRAY_DIMMING * self.boundary)
            ink.line(self.axes(self.stray_part(index)), self.theme.background, WIDTH + RIM)

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        if self.picked:
            end = self.scatter.marks[self.classes[0]]._replace(radius=END_RADIUS).scaled(self.picked)
            pen.faded(self.picked).marks(self.axes(self.segments[0]), [end])

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen.faded(1 - window(0, 0.5, self.claims.max())))
        for index in np.flatnonzero(self.claims).tolist():
            self._draw_claim(pen, index)
        ring = Mark(CIRCLE, CLASH_RADIUS, None, self.theme.wrong, CLASH_EDGE)
        pen.faded(self.clash).marks([self._middle()], [ring.scaled(2 - self.clash)])

    def _draw_claim(self, pen: Pen, index: int) -> None:
        """The first class takes the left half of the crossing, and the second the right."""
        middle = self._middle()
        ends = self.axes(self.segments[index])
        mark = self.scatter.marks[self.classes[index]]
        arrived = window(*ARRIVING, self.claims[index])
        pen.faded(1 - arrived).marks(ends + self.claims[index] * (middle - ends), [mark])
        angles = np.pi * np.linspace(index - 1, index, ARC_POINTS)
        half = middle + CROSSING_RADIUS * np.column_stack([np.sin(angles), np.cos(angles)])
        pen.faded(arrived).fill(half, mark.fill or mark.edge)
        pen.faded(arrived).line(half, self.theme.background, RIM, closed=True)
