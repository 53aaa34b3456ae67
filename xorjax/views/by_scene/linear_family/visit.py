"""A light on the point that a run is learning from, where it takes one point at a time."""

from collections.abc import Hashable

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.tween import window
from xorjax.story.overlays import Overlay
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.halo import draw_halo

ARRIVING = (0, 0.25)  # the stretch of a step in which the ring closes in

# In design pixels.
RING_GAP = 16  # around the marker
FIRST_GAP = 18  # more than that, as a step begins
RING_EDGE = 5


class Visit(Overlay):
    """From step k to step k + 1, it rings the point that makes that update.

    Args:
        frame: The scene's.
        panels: They show the run.
        index: Which of their panels.
        rows: The row of the data that each of the first updates uses. Later ones get no light.
    """

    def __init__(self, frame: Box, panels: Multiples, index: int, rows: np.ndarray) -> None:
        super().__init__(frame, panels.panel(index).part)
        self.clock = panels.clock
        self.marks = [panels.mark(row, index).part for row in rows.tolist()]
        self.is_in_view = panels.runs[index].data.in_view[rows]

    def watched(self) -> Hashable:
        return super().watched(), self.clock.moment

    def ring(self) -> Box | None:
        """The square around the ring now, in design pixels from the frame's centre, if there is one."""
        step, share = divmod(self.clock.step, 1)
        if step >= len(self.marks) or not self.is_in_view[int(step)]:
            return None
        ring = self.marks[int(step)].in_frame().grown(RING_GAP)
        closed = window(*ARRIVING, share) if share else 1  # a still of a whole step shows it at rest
        return ring.grown((1 - closed) * FIRST_GAP)

    def draw_centred(self, pen: Pen) -> None:
        if ring := self.ring():
            draw_halo(pen, (ring.x, ring.y), ring.width / 2, RING_EDGE)
