"""The flat picture, small, beside the space."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import visible_field
from xorjax.views.text.corners import Inset

# In design pixels.
OVER_INSET = 44
LEAST_NAMED_INSET = 220


class FramedInset(Inset):
    """An Inset that marks what lies beyond its frame, and keeps its boundary over dense points."""

    def draw(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot(self.run)
        super().draw(pen)
        self.scatter.draw_beyond(pen, self.axes, snapshot, misses=1)
        if self.scatter.is_dense:
            visible_field(snapshot, pen, self.box).draw_boundary(pen, self.axes, cased=True)


class LineInset(FramedInset):
    """The flat picture, small, under words that say what it is, if it has room for them.

    Args:
        clock: Holds the line's run.
        box: A square: its size and its place from the frame's centre, in design pixels.
    """

    def __init__(self, clock: Clock, box: Box) -> None:
        super().__init__(clock, box)
        self.is_named = box.width >= LEAST_NAMED_INSET
        if self.is_named:
            self.axes = Axes(self.box.inset(top=OVER_INSET, right=OVER_INSET), self.data.extent)

    def draw_still(self, pen: Pen) -> None:
        if self.is_named:
            pen.text(self.words.label("two_inputs"), 0, OVER_INSET / 2, LABEL, self.theme.muted, fit=self.box.width)
