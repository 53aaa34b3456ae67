"""The weights that get one point right, as they are drawn in weight space."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.half_planes import intersection
from xorjax.model.snapshot import grid
from xorjax.paint.colours import ramp
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour, Theme
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.markers import class_mark
from xorjax.words.text import Text

FLIP_Y = (1, -1)  # weights go up, and design pixels down
PINNED_END = (0.3, 1)  # of an edge's ends, the furthest this way is clear of the other edges of a gate
CLEAR_BIAS = 0.25  # the origin's verdict fades out as the bias falls from this to 0
TINT = 0.8  # against the strongest colour of a model's field
GREY = 0.07  # the opacity of a settled half-plane. They all have one hue, so that they add up to no mud.
GLOW = 0.2  # that of each layer of the colour that stays along its edge

# In design pixels.
EDGE_WIDTH = 5
GLOW_DEPTHS = np.arange(8, 65, 8)  # of those layers
ARROW_WIDTH = 3.5
ARROW_PITCH = 110
ARROW_LENGTH = 38
PIN_RADIUS = 15
PIN_ALONG = 70  # from the edge's end
PIN_MARGIN = 34  # from the plot's sides
NAME_SIZE = 30
NAME_GAP = 36  # from the pin to its name's middle
NAME_WIDER = 62  # and this much more to its side, since a name is wider than it is tall
NAME_SLIDES = np.array(sorted(range(-240, 241, 2), key=abs))  # the nearest first
NAME_MARGIN = np.array([76, 26])  # from the plot's sides to a name's middle
NOTE_GAP = 28  # from the origin's pin to its note, and around them both


@lru_cache(maxsize=8)
def _tint(theme: Theme, label: int) -> Colour:
    ((red, green, blue),) = ramp(theme.panel, theme.classes[label], np.array([TINT * theme.tint])).tolist()
    return red, green, blue


@lru_cache(maxsize=64)  # each part of a half-plane's drawing asks
def _edge_ends(axes: Axes, across: float, up: float, offset: float) -> np.ndarray:
    edges = zero_lines(_corners(axes) @ (across, up) + offset, axes.extent)
    ends = [end for edge in edges for end in edge[[0, -1]]]
    if not ends or np.array_equal(*ends):  # it may just touch a corner
        return np.zeros((0, 2))
    return axes(sorted(ends, key=lambda end: end @ PINNED_END))


@lru_cache(maxsize=8)
def _corners(axes: Axes) -> np.ndarray:
    return grid(axes.extent, 2)


class HalfPlane(NamedTuple):
    """The weights that put a point on its own class's side. The point's marker is pinned to their edge.

    Args:
        axes: Those of the two weights.
        point: Its two inputs, as the model sees them.
        label: Its class, 0 or 1.
        bias: The model's.
        drawn: How far the edge has stretched out from the pin, from 0 to 1.
        spread: How far the allowed side has spread out from the edge, likewise.
        arrows: How much the arrows to that side show.
    """

    axes: Axes
    point: np.ndarray
    label: int
    bias: float
    drawn: float = 1
    spread: float = 1
    arrows: float = 1

    @property
    def normal(self) -> np.ndarray:
        """It holds the weights w for which `normal · w + offset > 0`."""
        return self.point if self.label else -self.point

    @property
    def offset(self) -> float:
        return self.bias if self.label else -self.bias

    @property
    def has_edge(self) -> bool:
        """A point at the origin has none: it allows all weights, or none."""
        return bool(self.point.any())

    @property
    def pin(self) -> np.ndarray:
        """Where the marker stands: on the edge or, if none is in view, in a corner."""
        plot = self.axes.box
        if not len(ends := self._ends()):
            return np.array([plot.left + PIN_MARGIN, plot.bottom - PIN_MARGIN])
        far, near = ends
        length = math.dist(near, far)
        return near + (far - near) * PIN_ALONG / max(length, 2 * PIN_ALONG)

    def _ends(self) -> np.ndarray:
        """Where the edge leaves the plot, if it is in view. The pin's end comes last."""
        return _edge_ends(self.axes, *self.normal.tolist(), self.offset)

    def fill(self, pen: Pen, tinted: float) -> None:
        """Fill it with `pen`: in grey, or in its class's colour as far as it is `tinted`, from 0 to 1."""
        if not self.spread:
            return
        if not self.has_edge:
            pen = pen.faded(abs(self.bias) / CLEAR_BIAS)
        corners = self._covered()
        pen.faded(GREY).fill(corners, pen.theme.muted)
        pen.faded(tinted).fill(corners, _tint(pen.theme, self.label))

    def _covered(self) -> np.ndarray:
        """The corners of as much as has spread."""
        extent = self.axes.extent
        if not self.has_edge:
            corners = self.axes(intersection(extent, self.normal[None], np.array([self.offset])))
            return self.pin + self.spread * (corners - self.pin)
        depth = self.spread * (_corners(self.axes) @ self.normal + self.offset).max()
        normals = np.array([self.normal, -self.normal])
        return self.axes(intersection(extent, normals, np.array([self.offset, depth - self.offset])))

    def draw_glow(self, pen: Pen) -> None:
        """Draw with `pen` a band of its colour that fades from the edge into the allowed side."""
        if not self.spread or not len(ends := self._ends()):
            return
        far, near = ends
        overshoot = max(GLOW_DEPTHS) * (near - far) / math.dist(near, far)  # so that its ends are outside the plot
        edge = np.array([far - overshoot, near + overshoot])
        for depth in self.spread * GLOW_DEPTHS:
            pen.faded(GLOW).fill([*edge, *(edge[::-1] + depth * self._inwards)], _tint(pen.theme, self.label))

    def draw_edge(self, pen: Pen) -> None:
        """Draw its edge with `pen`, with arrows to the allowed side."""
        if not self.drawn or not len(ends := self._ends()):
            return
        colour = pen.theme.classes[self.label]
        pin = self.pin
        far, near = pin + self.drawn * (ends - pin)
        pen.line([far, near], colour, EDGE_WIDTH)
        for distance in np.arange(ARROW_PITCH, math.dist(pin, far), ARROW_PITCH):
            start = pin + distance * (far - pin) / math.dist(pin, far)
            pen.faded(self.arrows).arrow(start, start + self.spread * ARROW_LENGTH * self._inwards, colour, ARROW_WIDTH)

    def draw_pin(self, pen: Pen) -> None:
        """Draw the point's marker with `pen`."""
        pen.marks([self.pin], [class_mark(pen.theme, self.label, PIN_RADIUS)])

    def draw_name(self, pen: Pen, name: Writing) -> None:
        """Write `name` with `pen` beside the pin, on the side that is not allowed."""
        inwards = self._inwards
        beside = self.pin - inwards * (NAME_GAP + NAME_WIDER * abs(inwards[0]))
        top_left, _, bottom_right, _ = self.axes.box.corners
        # Where the plot's edge is too near, it slides along the line, since sliding inwards would cross that.
        places = beside + np.outer(NAME_SLIDES, (inwards[1], -inwards[0]))
        inside = places.clip(top_left + NAME_MARGIN, bottom_right - NAME_MARGIN)
        x, y = inside[abs(inside - places).sum(1).argmin()]
        pen.faded(self.spread).text(name, x, y, NAME_SIZE, pen.theme.classes[self.label], align=0.5)

    def draw_all_or_nothing(self, pen: Pen, allows: Text, forbids: Text) -> None:
        """For a point at the origin: write with `pen` the note that it `allows` all weights, or `forbids` them."""
        x, y = self.pin
        is_met = self.offset > 0
        colour = pen.theme.text if is_met else pen.theme.wrong
        ink = pen.faded(self.spread).faded(abs(self.bias) / CLEAR_BIAS)
        room = self.axes.box.right - x - NOTE_GAP
        note = allows if is_met else forbids
        width = min(pen.measure(note, NAME_SIZE), room)
        ground = Box(x, y, NOTE_GAP + width, 0).grown(NOTE_GAP).inset(right=NOTE_GAP / 2)
        ink.fill(ground.corners, pen.theme.background)
        ink.text(note, x + NOTE_GAP, y, NAME_SIZE, colour, fit=room)

    @property
    def _inwards(self) -> np.ndarray:
        """One design pixel from the edge towards the allowed side."""
        return self.normal / math.hypot(*self.normal) * FLIP_Y
