"""The weights that get one point right, as they are drawn in weight space."""

import math
from typing import NamedTuple

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.geometry.half_planes import intersection
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.parts.axes import Axes
from xorjax.words.text import Text

FLIP_Y = (1, -1)  # weights go up, and design pixels down
NAMED_END = (1, -0.6)  # of an edge's ends, the least far this way is the furthest from the other points' edges
CLEAR_BIAS = 0.25  # the origin's verdict fades out as the bias falls from this to 0

# Opacities.
FILL = 0.2
BAND_FILL = 0.22
FORBIDDEN_FILL = 0.14

# In design pixels.
EDGE_WIDTH = 3.5
FRAME_WIDTH = 8
BAND = 36  # along the allowed side of the edge
ARROW_PLACES = np.arange(-1000, 1001, 125)  # along the edge
ARROW_LENGTH = 30
HEAD_LENGTH = 10
HEAD_SPREAD = 8
TEXT_SIZE = 28
NOTE_INSET = 16
NOTE_DROP = 30
NAME_ALONG = 62  # from the edge's end
NAME_GAP = 24  # from the edge
NAME_WIDER = 22  # and this much more to its side, since a name is wider than it is tall
NAME_MARGIN = np.array([46, 26])  # from the plot's sides to a name's middle
SHORTEST_NAMED = 120  # a name fades in from an edge this long
NAME_FADE = 60  # and over this much more


class HalfPlane(NamedTuple):
    """The (w1, w2) for which `normal · w + offset > 0`, over `axes` and in `colour`."""

    axes: Axes
    normal: np.ndarray
    offset: float
    colour: Colour

    def fill(self, pen: Pen) -> None:
        """Tint it with `pen`."""
        corners = intersection(self.axes.extent, self.normal[None], np.array([self.offset]))
        pen.faded(FILL).fill(self.axes(corners), self.colour)

    def draw_edge(self, pen: Pen) -> None:
        """Draw its edge with `pen`, with a band and arrows on the allowed side."""
        inwards = self._inwards
        along = inwards[::-1] * FLIP_Y
        foot = self.axes(-self.offset * self.normal / math.hypot(*self.normal) ** 2)
        half = self.axes.box.width * along
        edge = np.array([foot - half, foot + half])
        pen.faded(BAND_FILL).fill([*edge, *(edge[::-1] + BAND * inwards)], self.colour)

        starts = foot + ARROW_PLACES[:, None] * along
        tips = starts + ARROW_LENGTH * inwards
        necks = tips - HEAD_LENGTH * inwards
        shafts = np.stack([starts, tips], 1)
        heads = np.stack([necks + HEAD_SPREAD * along, tips, necks - HEAD_SPREAD * along], 1)
        pen.lines([edge, *shafts, *heads], self.colour, EDGE_WIDTH)

    def draw_name(self, pen: Pen, name: str) -> None:
        """Write `name` with `pen`, just outside its edge and near one end."""
        plot = self.axes.box
        inwards = self._inwards
        at_corners = grid(self.axes.extent, 2) @ self.normal + self.offset
        for edge in zero_lines(at_corners, self.axes.extent):
            start, end = sorted(self.axes(edge[[0, -1]]), key=lambda place: place @ NAMED_END)
            length = math.dist(start, end)
            on_edge = start + (end - start) * NAME_ALONG / max(length, NAME_ALONG)
            beside = on_edge - inwards * (NAME_GAP + NAME_WIDER * abs(inwards[0]))
            top_left, _, bottom_right, _ = plot.corners
            x, y = beside.clip(top_left + NAME_MARGIN, bottom_right - NAME_MARGIN)
            pen.faded((length - SHORTEST_NAMED) / NAME_FADE).text(name, x, y, TEXT_SIZE, self.colour, align=0.5)

    def draw_all_or_nothing(self, pen: Pen, note: Text) -> None:
        """For a point at the origin, which has no edge: with `pen`, frame the plot, or tint it and write `note`."""
        plot = self.axes.box
        wrong = pen.theme.wrong
        verdict = float(self.offset / CLEAR_BIAS)
        pen.faded(max(verdict, 0)).line(plot.corners, self.colour, FRAME_WIDTH, closed=True)
        forbidding = pen.faded(max(-verdict, 0))
        forbidding.faded(FORBIDDEN_FILL).fill(plot.corners, wrong)
        room = plot.inset(left=NOTE_INSET, right=NOTE_INSET)
        forbidding.text(note, room.right, plot.top + NOTE_DROP, TEXT_SIZE, wrong, align=1, fit=room.width)

    @property
    def _inwards(self) -> np.ndarray:
        """One design pixel from the edge towards the allowed side."""
        return self.normal / math.hypot(*self.normal) * FLIP_Y
