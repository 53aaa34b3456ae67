"""A formula on a plate, to lie over a picture."""

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.views.parts.plate import draw_plate
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.text.formula import Formula

PLACES = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)]  # across and down, the best first

# In design pixels.
PADDING = 14
CLEARANCE = 30  # from a plot's edges
WIDEST = 400
HEIGHT = 76


class PlatedFormula(Formula):
    """A Formula with the background's colour behind it. It takes the same arguments."""

    def draw_still(self, pen: Pen) -> None:
        written = Box.enclosing(self._boxes())
        draw_plate(pen, written.grown(PADDING))


def emptiest_place(plane: InputSpace) -> tuple[Box, float]:
    """The room for a tag at the edge of `plane` where it hides fewest points, and the `align` that keeps it there."""
    room = plane.axes.box.grown(-CLEARANCE)
    width = min(WIDEST, room.width)

    def box_at(across: float, down: float) -> Box:
        return Box(room.left + across * (room.width - width), room.top + down * (room.height - HEIGHT), width, HEIGHT)

    def hidden(place: tuple[float, float]) -> int:
        box = box_at(*place).grown(PADDING)
        return int((abs(plane.places - (box.x, box.y)) < (box.width / 2, box.height / 2)).all(1).sum())

    across, down = min(PLACES, key=hidden)
    return box_at(across, down).shifted(plane.place.left, plane.place.top), across
