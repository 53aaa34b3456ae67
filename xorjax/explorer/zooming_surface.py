"""The loss surface, with the zoom that the other 3D views have."""

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Number
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.loss_surface import NOTE_HEIGHT, NOTE_ROOM, LossSurface


class ZoomingSurface(LossSurface):
    """It is magnified about the middle of its world."""

    zoom = Number(1, "how many times as large the world is drawn, within the view's box", low=0)

    @property
    def lens(self) -> Lens:
        fitted = super().lens
        x, y, _ = fitted(np.zeros(3))
        breadth, _, upright = fitted.stretch
        return Lens(fitted.orbit, self.zoom * fitted.scale, (x, y), fitted.convergence, upright, breadth)

    def draw(self, pen: Pen) -> None:
        if self.zoom <= 1:
            super().draw(pen)
            return
        # The surface is cut off under the note on what it leaves out, which must stay legible.
        super().draw(pen.within(self.box.inset(top=NOTE_ROOM)))
        room = self._note_box
        pen.text(self.note, room.right, NOTE_HEIGHT, SMALLEST, self.theme.muted, align=1, fit=room.width)
