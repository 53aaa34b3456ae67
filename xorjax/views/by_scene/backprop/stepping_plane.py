"""The plane, with the boundary from which training set out."""

from functools import cached_property

from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Share
from xorjax.views.parts.field import filling_field
from xorjax.views.planes.resizing_plane import ResizingPlane

TRAIL_OPACITY = 0.55
TRAIL_WIDTH = 2  # design pixels


class SteppingPlane(ResizingPlane):
    """A ResizingPlane that can leave a thin line where the boundary started."""

    trail = Share(0, "how strongly that line shows")

    @cached_property
    def _start(self) -> Snapshot:
        return self.run.at(0)

    def draw_under(self, pen: Pen) -> None:
        if self.trail:
            start = filling_field(self._start, pen, self.axes)
            start.draw_boundary(pen.faded(TRAIL_OPACITY * self.trail), self.axes, TRAIL_WIDTH)
