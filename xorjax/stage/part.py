"""A part of a view, such as a point, a term or a tile, which can be drawn by itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen

if TYPE_CHECKING:
    from xorjax.stage.view import View


@dataclass(frozen=True, eq=False)
class Part:
    """What an anchor stands for.

    Args:
        view: The one that it is part of.
        locate: Gives where it is now, in the view's design pixels.
        draw_alone: Draws just this part. Without it, the part is whatever the view draws within its box.
    """

    view: "View"
    locate: Callable[[], Box]
    draw_alone: Callable[[Pen], object] | None = None

    def in_frame(self) -> Box:
        """Where it is now, in design pixels from the frame's centre."""
        return self.view.in_frame(self.locate())

    def draw_copy(self, pen: Pen, x: float, y: float, height: float) -> None:
        """Draw it as it looks now with `pen`, centred on `x` and `y`, and scaled to this `height`."""
        if not pen.visible:
            return
        box = self.locate()
        ink = pen.zoomed(height / box.height, (box.x, box.y), (x, y))
        if self.draw_alone:
            self.draw_alone(ink)
            return
        whole = ink.aside(looking_at=box)
        self.view.draw_still(whole)
        self.view.draw(whole)
        pen.strokes += [stroke for stroke in whole.strokes if whole.holds(box, stroke)]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # a copy of an anchor points at the same view
