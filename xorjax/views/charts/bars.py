"""A bar chart that builds up."""

from collections.abc import Callable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen, Writing, as_text
from xorjax.paint.typeset import SMALLEST, largest_size
from xorjax.stage.view import View
from xorjax.words.text import percent


class Bars(View):
    """Shares from 0 to 1, or other `heights` with `texts` of their own. `grown` holds each bar's progress."""

    SIZE = (1200, 760)
    SLOT = Slot("bars", *SIZE)

    def __init__(
        self,
        labels: Sequence[Writing],
        heights: Sequence[float],
        heading: Writing,
        box: Box | None = None,
        *,
        texts: Sequence[Writing] | None = None,
        intervals: Sequence[tuple[float, float]] | None = None,
        footnote: Writing = "",
    ) -> None:
        super().__init__(box)
        self.labels, self.heights, self.heading, self.footnote = labels, heights, heading, footnote
        self.texts, self.intervals = texts or list(map(percent, heights)), intervals
        self.grown = np.ones(len(labels))
        self.colour = self.theme.right if intervals else self.theme.accent

    def growing(self, order: Sequence[int]) -> Callable[[float], np.ndarray]:
        """A target for `grown`, as in `bars.to(grown=bars.growing([2]))`: earlier bars stand, later ones wait."""
        places = np.arange(len(self.labels))
        return lambda share: np.clip(len(order) * share - (places - order[0]), 0, 1)

    def draw(self, pen: Pen) -> None:
        margin = max(self.box.width - 400 * len(self.labels), 0) / 2
        theme, plot = self.theme, self.box.inset(margin, 110, margin, 80 + 40 * bool(self.footnote))
        pen.text(self.heading, self.box.x, 18, 30, theme.muted, align=0.5, fit=self.box.width)
        pen.line(plot.corners[2:], theme.rule)
        if self.footnote:
            pen.text(
                self.footnote, self.box.x, self.box.bottom - 14, SMALLEST, theme.muted, align=0.5, fit=self.box.width
            )
        size = largest_size(
            list(map(as_text, self.labels)), LABEL + 4, 400, theme.font, plot.width / len(self.labels) - 10, 30
        )
        for index, cell in enumerate(plot.cells(len(self.labels), len(self.labels))):
            grown, width = float(self.grown[index]), min(0.62 * cell.width, 190)
            top = plot.bottom - plot.height * self.heights[index] * grown
            pen.faded(0.35 + 0.65 * grown).text(
                self.labels[index], cell.x, plot.bottom + 20, size, align=0.5, valign=0, wrap=cell.width - 10
            )
            if self.intervals:
                pen.fill(Box.centred(cell.x, plot.y, width, plot.height).corners, theme.panel)
            pen.faded(0.85).fill(Box(cell.x - width / 2, top, width, plot.bottom - top).corners, self.colour)
            ink = pen.faded(5 * grown - 4)
            if self.intervals:
                low, high = (plot.bottom - plot.height * end for end in self.intervals[index])
                whiskers = [[(cell.x - 14, y), (cell.x + 14, y)] for y in (low, high)]
                ink.lines([[(cell.x, low), (cell.x, high)], *whiskers], theme.text, 3)
                top = min(top, high)
            ink.text(self.texts[index], cell.x, top - 16, 44, align=0.5, valign=1, weight=500, fit=cell.width - 10)
