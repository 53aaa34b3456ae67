"""What lies behind text, so that it can be read over a picture."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen

PLATE_OPACITY = 0.85
BACKING_INSET = 10  # from the ends of the text to the middles of its backing's round ends, in design pixels


def draw_plate(pen: Pen, box: Box) -> None:
    """With `pen`, all but hide what lies in `box`."""
    pen.faded(PLATE_OPACITY).fill(box.corners, pen.theme.background)


def draw_backing(pen: Pen, box: Box) -> None:
    """With `pen`, back the tag in `box` on a plane, where a boundary may run under it."""
    ends = [(box.left + BACKING_INSET, box.y), (box.right - BACKING_INSET, box.y)]
    pen.faded(PLATE_OPACITY).line(ends, pen.theme.panel, box.height)
