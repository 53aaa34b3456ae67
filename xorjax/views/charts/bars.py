"""A bar chart that builds up."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from manim import Mobject

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen, Writing, as_text
from xorjax.paint.typeset import SMALLEST, largest_size
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Attribute, Numbers
from xorjax.stage.view import View
from xorjax.views.parts.indices import checked_index
from xorjax.words.text import percent

BAR_SHARE = 0.62  # of its column's width

# In design pixels.
WIDEST_COLUMN = 400
WIDEST_BAR = 190
HEADING_HEIGHT = 110
LABELS_HEIGHT = 80
FOOTNOTE_HEIGHT = 40
TEXT_GAP = 10  # between the texts of neighbours
WHISKER = 14  # to each side


class Bars(View):
    """Labelled bars, each under its value.

    Args:
        labels: One below each bar.
        heights: From 0 to 1, which fills the chart.
        heading: The line above the chart.
        box: Its size and its place from the frame's centre, in design pixels.
        texts: One above each bar. Without them, its height is given in percent.
        intervals: The low and the high end of each bar's whiskers, on the scale of `heights`.
        footnote: The line below the chart.
        **attributes: First values of its declared attributes.

    Example:
        bars = Bars(["2 units", "4 units"], [0.3, 0.9], "Seeds that solve it", grown=0)
        self.play(bars.to(2, grown=1))
    """

    SIZE = (1200, 760)
    SLOT = Slot("bars", *SIZE)

    grown = Numbers(lambda view: np.ones(len(view.labels)), "how far each bar has grown, from 0 to 1")
    colour = Attribute[Colour](
        lambda view: view.theme.right if view.intervals else view.theme.accent, "that of the bars"
    )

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
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self.labels = labels
        self.heights = heights
        self.heading = heading
        self.texts = texts or list(map(percent, heights))
        self.intervals = intervals
        self.footnote = footnote

    def growing(self, order: Sequence[int]) -> Callable[[float], np.ndarray]:
        """A target for `grown` that raises the neighbouring bars in `order` in turn. Earlier stand, and later wait.

        Example:
            bars.to(grown=bars.growing([2, 3]))
        """
        after_first = np.arange(len(self.labels)) - order[0]
        return lambda share: np.clip(len(order) * share - after_first, 0, 1)

    def bar(self, index: int) -> Mobject:
        """An invisible mobject that stays around the bar at `index` as it grows: `Circumscribe(bars.bar(1))`."""
        index = checked_index(self, "bar", index, len(self.labels))
        return self.anchor(lambda: self._bar_box(index, self._columns()[index]))

    def draw(self, pen: Pen) -> None:
        box = self.box
        muted = self.theme.muted
        plot = self._plot()
        pen.text(self.heading, box.x, y=18, size=30, colour=muted, align=0.5, fit=box.width)
        pen.line([(plot.right, plot.bottom), (plot.left, plot.bottom)], self.theme.rule)
        if self.footnote:
            pen.text(self.footnote, box.x, box.bottom - 14, SMALLEST, muted, align=0.5, fit=box.width)
        labels = list(map(as_text, self.labels))
        room = plot.width / len(labels) - TEXT_GAP
        label_size = largest_size(labels, LABEL + 4, 400, self.theme.font, room, 30)
        for index, column in enumerate(self._columns()):
            self._draw_bar(pen, index, column, label_size)

    def _plot(self) -> Box:
        margin = max(self.box.width - WIDEST_COLUMN * len(self.labels), 0) / 2
        below = LABELS_HEIGHT + FOOTNOTE_HEIGHT if self.footnote else LABELS_HEIGHT
        return self.box.inset(margin, HEADING_HEIGHT, margin, below)

    def _columns(self) -> list[Box]:
        return self._plot().cells(len(self.labels), columns=len(self.labels))

    def _bar_box(self, index: int, column: Box) -> Box:
        width = min(BAR_SHARE * column.width, WIDEST_BAR)
        top = column.bottom - column.height * self.heights[index] * float(self.grown[index])
        return Box(column.x - width / 2, top, width, column.bottom - top)

    def _draw_bar(self, pen: Pen, index: int, column: Box, label_size: float) -> None:
        grown = float(self.grown[index])
        bar = self._bar_box(index, column)
        x = column.x
        room = column.width - TEXT_GAP
        label_pen = pen.faded(0.35 + 0.65 * grown)
        label_pen.text(self.labels[index], x, column.bottom + 20, label_size, align=0.5, valign=0, wrap=room)
        if self.intervals:
            pen.fill(Box.centred(x, column.y, bar.width, column.height).corners, self.theme.panel)
        pen.faded(0.85).fill(bar.corners, self.colour)

        ink = pen.faded(5 * grown - 4)  # in the last fifth of its growth
        top = bar.top
        if self.intervals:
            low, high = (column.bottom - column.height * end for end in self.intervals[index])
            whiskers = [[(x - WHISKER, y), (x + WHISKER, y)] for y in (low, high)]
            ink.lines([[(x, low), (x, high)], *whiskers], self.theme.text, width=3)
            top = min(top, high)
        ink.text(self.texts[index], x, top - 16, size=44, align=0.5, valign=1, weight=500, fit=room)
