"""A formula on a plate, to lie over a picture."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.views.parts.plate import draw_plate
from xorjax.views.parts.stack_numbers import gaps_between
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.text.formula import Formula

PLACES = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)]  # across and down, the best first
STEPS_ACROSS = np.linspace(0, 1, 81).tolist()

# In design pixels.
PADDING = 14
CLEARANCE = 30  # from a plot's edges
WIDEST = 400
NARROWER = (WIDEST, 320, 260, 220)
HEIGHT = 76


class PlatedFormula(Formula):
    """A Formula with the background's colour behind it. It takes the same arguments."""

    def draw_still(self, pen: Pen) -> None:
        written = Box.enclosing(self._boxes())
        draw_plate(pen, written.grown(PADDING))


def emptiest_place(plane: InputSpace) -> tuple[Box, float]:
    """The room for a tag on `plane` where it hides least, and the `align` that keeps it there.

    It is large and at the edge if it can be. Where the points leave no such room, it goes between them.
    """
    room = plane.axes.box.grown(-CLEARANCE)
    inked = plane.scatter.inked(plane.pen, plane.axes)

    def box_at(width: float, across: float, down: float) -> Box:
        width = min(width, room.width)
        return Box(room.left + across * (room.width - width), room.top + down * (room.height - HEIGHT), width, HEIGHT)

    def hidden(place: tuple[float, float, float]) -> int:
        box = box_at(*place).grown(PADDING)
        return int((gaps_between(np.array([box.x, box.y, box.width / 2, box.height / 2]), inked) < 0).sum())

    at_edge = [(WIDEST, *place) for place in PLACES]
    between = [(width, across, down) for width in NARROWER for down in (0, 1, 0.5) for across in STEPS_ACROSS]
    width, across, down = min(at_edge + [place for place in between if not hidden(place)], key=hidden)
    return box_at(width, across, down).shifted(plane.place.left, plane.place.top), across
