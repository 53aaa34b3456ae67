"""Where the panels of small multiples stand. All sizes are in design pixels."""

import math
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import best_grid
from xorjax.views.parts.live import FEW_RUNS

LEAST_LABELLED = 96  # a smaller panel has no room for a label

GAP_UP_TO = {FEW_RUNS: 36, 16: 40, 36: 20, math.inf: 8}  # between columns, by the count. Rows get half.
WIDEST_PITCH = 1.3  # few panels spread out, until each has this many times its side and a gap

LARGE_LABEL_ROOM = 52
SMALL_LABEL_ROOM = 32
SECOND_LINE = 24
LABEL_MARGIN = 12  # a label wraps once it leaves less than this of its column
LARGE_LABEL_GROWTH = 1.34  # a large label's width against the same in the smallest type


class PanelLayout:
    """Equal squares in a grid, as large as they can be with a label above each and some room below.

    Args:
        room: What the grid may fill.
        count: How many panels there are.
        label_widths: Each label's width in the smallest type, or none.
        below: The room to keep under each panel.

    Attributes:
        plots: Each panel's square, in reading order.
        side: The side of each.
        pitch: From one column to the next, which is also the room for a label.
        top: Where the first row's labels begin.
        above: The room for a label, or 0 if there are none or the panels are too small for them.
        few: Whether there are at most FEW_RUNS.
        wraps: Whether labels take two lines.
    """

    def __init__(self, room: Box, count: int, label_widths: list[float], below: float) -> None:
        self.room = room
        self.count = count
        self.below = below
        self.few = count <= FEW_RUNS
        self.gap = next(gap for most, gap in GAP_UP_TO.items() if count <= most)
        self.row_gap = self.gap / 2

        widest_label = max(label_widths, default=0)
        label_room = LARGE_LABEL_ROOM if self.few else SMALL_LABEL_ROOM
        self._fit(above=label_room if label_widths else 0)
        self.wraps = self.few and widest_label > self.pitch - LABEL_MARGIN
        if self.wraps:
            self._fit(above=self.above + SECOND_LINE)
        if self.side < LEAST_LABELLED:
            self._fit(above=0)
        self._place()
        self.largest_zoom = self._largest_zoom(widest_label)

    def _fit(self, above: float) -> None:
        self.above = above
        self.side, self.columns = best_grid(self.room, self.count, above + self.below, self.gap, self.row_gap)
        self.rows = math.ceil(self.count / self.columns)
        if self.few:
            self.pitch = min(self.room.width / self.columns, WIDEST_PITCH * self.side + self.gap)
        else:
            self.pitch = self.side + self.gap

    def _place(self) -> None:
        row_pitch = self.side + self.above + self.below + self.row_gap
        grid = Box.centred(self.room.x, self.room.y, self.columns * self.pitch, self.rows * row_pitch - self.row_gap)
        self.top = grid.top
        self.plots = [
            Box.centred(cell.x, cell.top + self.above + self.side / 2, self.side, self.side).square()
            for cell in grid.cells(self.count, self.columns, 0, self.row_gap)
        ]

    def _largest_zoom(self, widest_label: float) -> float:
        """How far a single row can grow before its panels, or their labels, fill the width."""
        if self.rows > 1:
            return 1
        taken = max(self.side, min(LARGE_LABEL_GROWTH * widest_label, self.pitch))
        available = self.room.width / self.columns - self.gap
        return max(available / taken, 1)

    def zoom(self, enlarged: float) -> float:
        """How many times as large the panels are, as `enlarged` goes from 0 to 1."""
        return 1 + enlarged * (self.largest_zoom - 1)

    def middle(self, index: int, enlarged: float) -> tuple[float, float]:
        """The middle of the panel at `index`. As `enlarged` goes from 0 to 1, a row that can grow spreads out."""
        plot = self.plots[index]
        if self.largest_zoom == 1:
            return plot.x, plot.y
        spread = self.room.left + self.room.width * (index + 0.5) / self.count
        return plot.x + enlarged * (spread - plot.x), plot.y

    def enlarge(self, index: int, enlarged: float, places: Any) -> np.ndarray:
        """Where `places` in the panel at `index` have gone, as `enlarged` goes from 0 to 1."""
        plot = self.plots[index]
        return self.middle(index, enlarged) + self.zoom(enlarged) * np.subtract(places, (plot.x, plot.y))
