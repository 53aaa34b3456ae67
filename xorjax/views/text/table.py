"""A small dataset as a table, which can gain columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.points import class_mark
from xorjax.words.text import Math, decimal, short

MOST_ROWS = 8


class Column(NamedTuple):
    heading: Writing
    cells: Sequence[Writing | list[Writing]]
    shown: float = 1
    accented: bool = False


class Table(LiveView):
    """From 0 to 1, `features` opens a column for each added feature and `scores` one for z.

    `rows` counts how many rows are shown, and `focus` lights up one of them.
    """

    SIZE = (310, 400)

    features = Share(1, "how far their columns are open")
    scores = Share(0, "how far its column is open")
    focus = Number(-1, "the row to light up, or -1 for none", low=-1)
    rows = Number(lambda view: len(view.data.y), "how many rows show", low=0)

    @classmethod
    def slot(cls, clock: Clock, width: float = SIZE[0]) -> Slot | None:
        """Room for the table, if the data is small enough to have one."""
        rows = len(clock.run.data.y)
        return Slot("table", width, 72 * (rows + 1) + 20, strip=True) if rows <= MOST_ROWS else None

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.pitch = min(self.box.height / (len(self.data.y) + 1.3), 116)
        self.top = self.box.y - self.pitch * (len(self.data.y) + 1.3) / 2

    def columns(self) -> list[Column]:
        x = self.data.x
        added = [feature(x) for feature in self.model.features if feature.text not in ("x1", "x2")]
        columns = [Column(symbol("x", index + 1), list(map(short, x[:, index]))) for index in (0, 1)]
        for index, values in enumerate(added, 3):
            columns.append(Column(symbol("x", index), list(map(short, values)), self.features, accented=True))
        if self.scores:
            scores: list[list[Writing]] = [
                list(decimal(z, 1, signed=True)) for z in self.clock.snapshot().data_scores[0]
            ]
            columns.append(Column(Math("z"), scores, self.scores))
        return columns

    def row_middle(self, row: float) -> float:
        return self.top + (row + 1.7) * self.pitch

    def draw(self, pen: Pen) -> None:
        columns, theme = self.columns(), self.theme
        needs = np.array([max(70, *(pen.measure(cell, 36) + 26 for cell in column.cells)) for column in columns] + [84])
        shown = np.array([*(column.shown for column in columns), 1])
        widths = needs * shown * min(self.box.width / (needs @ shown), self.pitch / 54)
        size = int(np.clip(36 * self.box.width / needs.sum(), 24, max(36, 0.46 * self.pitch)))
        left = self.box.x - widths.sum() / 2
        middles = left + np.cumsum(widths) - widths / 2
        if self.focus > -1:
            band = Box.centred(self.box.x, self.row_middle(max(self.focus, 0)), widths.sum(), 0.9 * self.pitch)
            pen.faded(0.16 * self.lit * min(self.focus + 1, 1)).fill(band.corners, theme.accent)
        pen.line([(x, self.row_middle(-0.6)) for x in (left, left + widths.sum())], theme.rule)
        pen.text(Math("y"), middles[-1], self.row_middle(-1.2), size, theme.muted, align=0.5)
        for column, x in zip(columns, middles):
            ink = pen.faded(2 * column.shown - 1)
            ink.text(
                column.heading,
                x,
                self.row_middle(-1.2),
                size,
                theme.accent if column.accented else theme.muted,
                align=0.5,
            )
            for row, cell in enumerate(column.cells):
                colour = theme.accent if column.accented else theme.text
                ink.faded(self.rows - row).text(cell, x, self.row_middle(row), size, colour, align=0.5)
        for row, label in enumerate(self.data.y):
            ink, name, y = pen.faded(self.rows - row), self.data.classes[label], self.row_middle(row)
            if beside := 0.45 * size * (len(name) == 1):
                ink.text(name, middles[-1] - beside, y, size, theme.classes[label], align=0.5)
            ink.marks([(middles[-1] + beside, y)], [class_mark(theme, label, 0.32 * size)])
