"""A bar chart that builds up."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Pen, Writing, as_text
from xorjax.paint.typeset import SMALLEST, largest_size
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Attribute, Numbers
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.views.parts.font_weights import MEDIUM, REGULAR
from xorjax.views.parts.indices import checked_index
from xorjax.words.text import percent

BAR_SHARE = 0.7  # of its column's width

BAR_OPACITY = 0.85
WAITING_LABEL = 0.45  # the opacity of a label whose bar has yet to grow
VALUE_COMING = (0.8, 1)  # the stretch of a bar's growth in which its value comes

# In design pixels.
WIDEST_COLUMN = 520
WIDEST_BAR = 320
HEADING_SIZE = 32
HEADING_MIDDLE = 18
HEADING_HEIGHT = 112
LABELS_HEIGHT = 80
FOOTNOTE_HEIGHT = 40
TEXT_GAP = 10  # between the texts of neighbours
WHISKER = 14  # to each side
WHISKER_WIDTH = 3
LABEL_SIZE = 34
LABEL_DROP = 20
FOOTNOTE_RISE = 14
VALUE_SIZE = 54
VALUE_RISE = 16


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

    def bar(self, index: int) -> Anchor:
        """An invisible mobject that stays around the bar at `index` as it grows: `Circumscribe(bars.bar(1))`."""
        index = checked_index(self, "bar", index, len(self.labels))
        return self.anchor(lambda: self._bar_box(index, self._columns()[index]))

    def draw(self, pen: Pen) -> None:
        box = self.box
        muted = self.theme.muted
        plot = self._plot()
        pen.text(self.heading, box.x, HEADING_MIDDLE, HEADING_SIZE, muted, align=0.5, fit=box.width)
        pen.line([(plot.right, plot.bottom), (plot.left, plot.bottom)], self.theme.rule)
        if self.footnote:
            ink = pen.faded(window(*VALUE_COMING, self.grown.max())) if self.intervals else pen  # with the whiskers
            ink.text(self.footnote, box.x, box.bottom - FOOTNOTE_RISE, SMALLEST, muted, align=0.5, fit=box.width)
        labels = list(map(as_text, self.labels))
        room = plot.width / len(labels) - TEXT_GAP
        label_size = largest_size(labels, LABEL_SIZE, REGULAR, self.theme.font, room, LABEL_SIZE)
        for index, column in enumerate(self._columns()):
            self._draw_label(pen, index, column, label_size)
            if self.intervals:
                pen.fill(self._track(column).corners, self.theme.panel)
            self._draw_bar(pen, index, column)
            self._draw_value(pen.faded(window(*VALUE_COMING, self.grown[index])), index, column)

    def _plot(self) -> Box:
        margin = max(self.box.width - WIDEST_COLUMN * len(self.labels), 0) / 2
        below = LABELS_HEIGHT + FOOTNOTE_HEIGHT if self.footnote else LABELS_HEIGHT
        return self.box.inset(margin, HEADING_HEIGHT, margin, below)

    def _columns(self) -> list[Box]:
        return self._plot().cells(len(self.labels), columns=len(self.labels))

    def _track(self, column: Box) -> Box:
        """What a bar of height 1 would fill."""
        return Box.centred(column.x, column.y, min(BAR_SHARE * column.width, WIDEST_BAR), column.height)

    def _bar_box(self, index: int, column: Box) -> Box:
        return self._track(column).inset(top=column.height * (1 - self.heights[index] * float(self.grown[index])))

    def _draw_label(self, pen: Pen, index: int, column: Box, size: float) -> None:
        ink = pen.faded(WAITING_LABEL + (1 - WAITING_LABEL) * self._begun(index))
        room = column.width - TEXT_GAP
        ink.text(self.labels[index], column.x, column.bottom + LABEL_DROP, size, align=0.5, valign=0, wrap=room)

    def _begun(self, index: int) -> float:
        """How far the bar at `index` has become the subject."""
        return float(self.grown[index])

    def _draw_bar(self, pen: Pen, index: int, column: Box) -> None:
        pen.faded(BAR_OPACITY).fill(self._bar_box(index, column).corners, self.colour)

    def _draw_value(self, pen: Pen, index: int, column: Box) -> None:
        x = column.x
        top = self._bar_box(index, column).top
        if self.intervals:
            low, high = (column.bottom - column.height * end for end in self.intervals[index])
            whiskers = [[(x - WHISKER, y), (x + WHISKER, y)] for y in (low, high)]
            pen.lines([[(x, low), (x, high)], *whiskers], self.theme.text, WHISKER_WIDTH)
            top = min(top, high)
        room = column.width - TEXT_GAP
        pen.text(self.texts[index], x, top - VALUE_RISE, VALUE_SIZE, align=0.5, valign=1, weight=MEDIUM, fit=room)
