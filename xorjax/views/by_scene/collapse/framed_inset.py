"""The input plane as a small picture that lies over a large one."""

from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.views.text.corners import Inset

# In design pixels.
FRAME = 10
NAME_ROOM = 40


class FramedInset(Inset):
    """An `Inset` with a margin of the background's colour around it, and its name in that."""

    def draw_still(self, pen: Pen) -> None:
        pen.fill(self.box.grown(FRAME).inset(top=FRAME - NAME_ROOM).corners, self.theme.background)
        pen.text(self.words.label("inputs"), 0, -NAME_ROOM / 2, SMALLEST, self.theme.muted, fit=self.box.width)
