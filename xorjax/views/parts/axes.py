"""A plotting area: from data to design pixels, with its ticks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.ticks import ticks
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST

Ticks = list[tuple[float, str]]
TICK_GAP, SYMBOL = 12, 30
BELOW = 34  # the room that a row of tick labels takes


def tick_width(pen: Pen, marks: Ticks) -> float:
    return max((pen.measure(label, SMALLEST) for _, label in marks), default=0) + TICK_GAP


def spaced_ticks(pen: Pen, span: Any, length: float, *, across: bool, least_spacing: float = 0) -> Ticks:
    """As many round values as sit comfortably along `length`."""
    marks = ticks(span[0], span[1], max(2, min(6, int(length / (120 if across else 85)))), least_spacing)
    if across and len(marks) > (most := max(1, int(length / (tick_width(pen, marks) + 36)))):
        marks = ticks(span[0], span[1], most, least_spacing)
    return marks


class Axes:
    def __init__(self, box: Box, extent: Any) -> None:
        self.box, self.extent = box, np.asarray(extent, float)
        self.scale = np.array([box.width, -box.height]) / np.ptp(self.extent, axis=1)

    def __call__(self, points: Any) -> np.ndarray:
        return (np.asarray(points)[..., :2] - self.extent[:, 0]) * self.scale + (self.box.left, self.box.bottom)

    def inverse(self, place: Any) -> np.ndarray:
        return (np.asarray(place) - (self.box.left, self.box.bottom)) / self.scale + self.extent[:, 0]

    def draw_ticks(self, pen: Pen, across: Ticks, up: Ticks, limit: float = np.inf) -> None:
        """Labels below and to the left. Those that would reach past x = `limit` are left out."""
        box, muted, (low_x, low_y) = self.box, pen.theme.muted, self.extent[:, 0].tolist()
        for value, label in across:
            x = box.left + (value - low_x) * self.scale[0]
            if x + pen.measure(label, SMALLEST) / 2 <= limit:
                pen.text(label, x, box.bottom + TICK_GAP + 2, SMALLEST, muted, align=0.5, valign=0)
        for value, label in up:
            y = min(box.bottom + (value - low_y) * self.scale[1], box.bottom - 4)
            pen.text(label, box.left - TICK_GAP, max(y, box.top + 4), SMALLEST, muted, align=1)

    def draw_symbols(self, pen: Pen, names: Sequence[Writing], across: Ticks, up: Ticks) -> None:
        """A short name at the far end of each axis, and the ticks that it leaves room for."""
        box, muted = self.box, pen.theme.muted
        limit = pen.text(names[0], box.right, box.bottom + 20, SYMBOL, muted, align=1).left - 14
        pen.text(names[1], box.left - TICK_GAP, box.top + 12, SYMBOL, muted, align=1)
        self.draw_ticks(pen, across, [tick for tick in up if self((0, tick[0]))[1] > box.top + 52], limit)
