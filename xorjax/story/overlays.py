"""What is drawn over the panels: copies in flight, lit parts, pointers, and mattes behind the words."""

import math
from collections.abc import Hashable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Share
from xorjax.stage.part import Part
from xorjax.stage.tween import ease, window
from xorjax.stage.view import OVER_PANELS, View

# Manim's z_index of the layers above OVER_PANELS.
MATTE = 2
WORDS = 3

ARC = 0.16  # how far a flight bows from the straight way, as a share of its length
CHANGING = (0.45, 0.85)  # the stretch of a flight in which the copy turns into what it lands as
SQUARISH = 1.25  # up to this ratio of its sides, a small part gets a ring and not a frame
LARGEST_RINGED = 90  # design pixels, as are these
STRAIGHT_WITHIN = 60  # of the frame's centre, a flight hardly bows
POINTER_GAP = 10
POINTER_WIDTH = 4
POINTER_CORNER = 14
CORNER_POINTS = 13


class Overlay(View):
    """Draws over the whole frame, in design pixels from its centre, and follows some parts of other views.

    Args:
        frame: The scene's.
        *parts: Those that it follows.
    """

    def __init__(self, frame: Box, *parts: Part) -> None:
        super().__init__(frame, opacity=0)
        self.parts = parts
        self.z_index = OVER_PANELS

    def watched(self) -> Hashable:
        return tuple((part.view.appearance, part.view.watched()) for part in self.parts)

    def draw(self, pen: Pen) -> None:
        self.draw_centred(pen.zoomed(1, (0, 0), (self.box.x, self.box.y)))

    def draw_centred(self, pen: Pen) -> None:
        """Draw with `pen`, whose origin is the frame's centre."""
        raise NotImplementedError


class Flight(Overlay):
    """A copy of its first part on the way to its second, which it turns into."""

    flown = Share(0, "how far it has come")

    def draw_centred(self, pen: Pen) -> None:
        source, target = self.parts
        start = source.in_frame()
        end = target.in_frame()
        box = start.towards(end, self.flown)
        x, y = (box.x, box.y) + math.sin(math.pi * self.flown) * _bow(start, end)
        changed = window(*CHANGING, self.flown)
        # One is at full strength throughout, so that a part which lands as itself does not dip.
        source.draw_copy(pen.faded(ease(2 - 2 * changed)), x, y, box.height)
        target.draw_copy(pen.faded(ease(2 * changed)), x, y, box.height)


def _bow(start: Box, end: Box) -> np.ndarray:
    """How far a flight is from the straight way at its middle. It bows inwards, and so keeps clear of the words."""
    sideways = np.array([end.y - start.y, start.x - end.x])
    halfway = start.towards(end, 0.5)
    from_centre = sideways @ (halfway.x, halfway.y) / max(np.hypot(*sideways), 1)
    return -ARC * math.tanh(from_centre / STRAIGHT_WITHIN) * sideways


class Spotlight(Overlay):
    """Its parts at full strength, over their dimmed views."""

    def draw_centred(self, pen: Pen) -> None:
        for part in self.parts:
            box = part.in_frame()
            part.draw_copy(pen, box.x, box.y, box.height)


class Pointer(Overlay):
    """A line in the accent's colour around each of its parts."""

    drawn = Share(0, "how much of the way round it has gone")

    def draw_centred(self, pen: Pen) -> None:
        for part in self.parts:
            outline = _outline(part.in_frame())
            along = np.append(0, np.cumsum(np.hypot(*np.diff(outline, axis=0).T)))
            reached = np.minimum(along, self.drawn * along[-1])
            points = np.column_stack([np.interp(reached, along, axis) for axis in outline.T])
            pen.line(points, self.theme.accent, POINTER_WIDTH)


def _outline(part: Box) -> np.ndarray:
    """A ring or a rounded frame around `part`, clockwise from the top."""
    longer = max(part.width, part.height)
    if longer < min(LARGEST_RINGED, SQUARISH * min(part.width, part.height)):
        radius = longer / 2 + POINTER_GAP
        centres = Box(part.x, part.y, 0, 0)
    else:
        radius = POINTER_CORNER
        centres = part.grown(POINTER_GAP - radius)
    points = []
    for quarter, centre in enumerate(np.roll(centres.corners, -1, axis=0)):
        angles = np.pi / 2 * np.linspace(quarter, quarter + 1, CORNER_POINTS)
        points += list(centre + radius * np.column_stack([np.sin(angles), -np.cos(angles)]))
    return np.array([*points, points[0]])


class Matte(View):
    """The background behind the title and the caption, so that a close-up does not run under them.

    Args:
        frame: The scene's.
        bands: What to cover, in design pixels from the frame's centre.
    """

    def __init__(self, frame: Box, bands: Sequence[Box]) -> None:
        super().__init__(frame, opacity=0)
        self.bands = bands
        self.z_index = MATTE

    def draw(self, pen: Pen) -> None:
        for band in self.bands:
            pen.fill(np.add(band.corners, (self.box.x, self.box.y)), self.theme.background)
