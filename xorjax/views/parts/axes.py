"""A plotting area: from data to design pixels, with its ticks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.ticks import ticks
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST

Ticks = list[tuple[float, str]]  # each value with its label

FEWEST_TICKS = 2
MOST_TICKS = 6

# In design pixels.
TICKS_BELOW = 34  # the room that a row of tick labels takes
TICK_GAP = 12  # between the plot and a label to its left
TICK_DROP = 14  # between the plot and a label below it
TICK_INSET = 4  # the top and bottom labels stay this far inside the plot's height
PITCH_ACROSS = 120  # the least distance between ticks
PITCH_UP = 85
BETWEEN_LABELS = 36
SYMBOL_SIZE = 30
SYMBOL_DROP = 20  # from the plot's bottom to the middle of the level axis's symbol
SYMBOL_CLEARANCE = 14  # between that symbol and the last tick
UPRIGHT_SYMBOL_DROP = 12  # from the plot's top to the middle of the upright axis's symbol
UPRIGHT_SYMBOL_ROOM = 52  # no tick stands this near the top


def tick_width(pen: Pen, marks: Ticks) -> float:
    """The room that the labels of `marks` need beside a plot, as `pen` sets them."""
    return max((pen.measure(label, SMALLEST) for _, label in marks), default=0) + TICK_GAP


def spaced_ticks(
    pen: Pen, span: Any, length: float, *, across: bool, least_spacing: float = 0, most: int = MOST_TICKS
) -> Ticks:
    """As many round values as sit comfortably along an axis.

    Args:
        pen: Measures the labels.
        span: The axis's lowest and highest value.
        length: Its length in design pixels.
        across: Whether it is level, so that wide labels crowd each other.
        least_spacing: The smallest step between two values: 1 keeps to whole numbers.
        most: How many there may be, however long the axis.
    """
    low, high = span
    pitch = PITCH_ACROSS if across else PITCH_UP
    wanted = max(FEWEST_TICKS, min(most, int(length / pitch)))
    marks = ticks(low, high, wanted, least_spacing)
    if not across:
        return marks
    fitting = max(1, int(length / (tick_width(pen, marks) + BETWEEN_LABELS)))
    return marks if len(marks) <= fitting else ticks(low, high, fitting, least_spacing)


class Axes:
    """A rectangle of data drawn in a box. Call it with points, (..., 2), for their places in design pixels.

    Args:
        box: Where it is drawn.
        extent: The lowest and highest value across, and then the same upwards.
    """

    def __init__(self, box: Box, extent: Any) -> None:
        self.box = box
        self.extent = np.asarray(extent, float)
        self._low, high = self.extent.T
        self._origin = np.array([box.left, box.bottom])
        self.scale = np.array([box.width, -box.height]) / (high - self._low)

    def __call__(self, points: Any) -> np.ndarray:
        return (np.asarray(points)[..., :2] - self._low) * self.scale + self._origin

    def inverse(self, place: Any) -> np.ndarray:
        """The data's coordinates at `place`, which is in design pixels."""
        return (np.asarray(place) - self._origin) / self.scale + self._low

    def towards(self, other: "Axes", share: float) -> "Axes":
        """The axes that are `share` of the way to `other`. On the way, every point moves evenly in a straight line."""
        if share in (0, 1):
            return other if share else self
        box = self.box.towards(other.box, share)
        scale = self.scale + share * (other.scale - self.scale)
        start = self.extent.mean(1)
        place = self(start) + share * (other(start) - self(start))
        corners = np.array([(box.left, box.bottom), (box.right, box.top)])
        return Axes(box, (start + (corners - place) / scale).T)

    def rules(self, across: Ticks, up: Ticks) -> list[np.ndarray]:
        """A line from edge to edge at each of the ticks `across`, and then at each of those `up`."""
        (left, right), (bottom, top) = self.extent
        upright = [self([(x, bottom), (x, top)]) for x, _ in across]
        level = [self([(left, y), (right, y)]) for y, _ in up]
        return upright + level

    def draw_ticks(self, pen: Pen, across: Ticks, up: Ticks, limit: float = np.inf) -> None:
        """Label the axes.

        Args:
            pen: What to draw with.
            across: The ticks below the plot.
            up: The ticks to its left.
            limit: Labels that would reach past this x, in design pixels, are left out.
        """
        box = self.box
        muted = pen.theme.muted
        low_x, low_y = self.extent[:, 0].tolist()
        scale_x, scale_y = self.scale.tolist()
        for value, label in across:
            x = box.left + (value - low_x) * scale_x
            if x + pen.measure(label, SMALLEST) / 2 <= limit:
                pen.text(label, x, box.bottom + TICK_DROP, SMALLEST, muted, align=0.5, valign=0)
        for value, label in up:
            y = box.bottom + (value - low_y) * scale_y
            y = max(min(y, box.bottom - TICK_INSET), box.top + TICK_INSET)
            pen.text(label, box.left - TICK_GAP, y, SMALLEST, muted, align=1)

    def draw_symbols(self, pen: Pen, names: Sequence[Writing], across: Ticks, up: Ticks) -> None:
        """Write a short name at the far end of each axis, and the ticks that it leaves room for.

        Args:
            pen: What to draw with.
            names: The level axis's, and then the upright one's.
            across: The ticks below the plot.
            up: The ticks to its left.
        """
        box = self.box
        muted = pen.theme.muted
        level_name, upright_name = names
        written = pen.text(level_name, box.right, box.bottom + SYMBOL_DROP, SYMBOL_SIZE, muted, align=1)
        pen.text(upright_name, box.left - TICK_GAP, box.top + UPRIGHT_SYMBOL_DROP, SYMBOL_SIZE, muted, align=1)
        clear = [(value, label) for value, label in up if self((0, value))[1] > box.top + UPRIGHT_SYMBOL_ROOM]
        self.draw_ticks(pen, across, clear, written.left - SYMBOL_CLEARANCE)
