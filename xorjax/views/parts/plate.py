"""What lies behind text, so that it can be read over a picture."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen

PLATE_OPACITY = 0.85


def draw_plate(pen: Pen, box: Box) -> None:
    """With `pen`, all but hide what lies in `box`."""
    pen.faded(PLATE_OPACITY).fill(box.corners, pen.theme.background)
