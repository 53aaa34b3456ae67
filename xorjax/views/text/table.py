"""A small dataset as a table, which can gain columns."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from xorjax.errors import unknown
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.features import parse_features
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.rounding import rounded, rounded_inputs, written
from xorjax.views.text.formula import TERM_HEIGHT
from xorjax.words.text import Math, decimal

MOST_ROWS = 8
FOCUS_OPACITY = 0.16

# In rows. The first row's middle is at 0.
HEADING_ROW = -1.2
RULE_ROW = -0.6
TOP_ROW = -1.7
HEADING_ROOM = 1.3
FOCUS_HEIGHT = 0.9
LARGEST_TYPE = 0.46

# In design pixels.
USUAL_PITCH = 72
WIDEST_PITCH = 116
SLOT_PADDING = 20
USUAL_SIZE = 36  # of the type. The sizes below go with it, and grow with the rows.
SNUG_PITCH = 54
NARROWEST_COLUMN = 70
CELL_PADDING = 26
CLASS_COLUMN = 84

# In multiples of the type's size.
MARK_RADIUS = 0.32
MARK_OFFSET = 0.45  # from a cell's middle, where a name of one letter stands on the other side


class Column(NamedTuple):
    """A column of numbers. `shown` runs from 0 to 1 as it opens."""

    heading: Writing
    cells: Sequence[Writing | list[Writing]]
    shown: float = 1
    accented: bool = False


class _Spacing(NamedTuple):
    """The size of the type, and where each column of numbers stands, and last that of the classes."""

    size: int
    middles: np.ndarray
    widths: np.ndarray


class Table(LiveView):
    """The rows of a small dataset: its two inputs, any added features, the score z, and the class y.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        table = Table(clock, rows=0)
        self.play(table.to(2, rows=4))
    """

    SIZE = (310, 400)

    features = Share(1, "how far the column of each added feature is open")
    scores = Share(0, "how far the column of z is open")
    rows = Number(lambda view: len(view.data.y), "how many rows show", low=0)
    answers = Numbers(lambda view: np.ones(len(view.data.y)), "how much each row's class shows")
    focus = Number(-1, "the row to light up, or -1 for none", low=-1)

    @classmethod
    def slot(cls, clock: Clock, width: float = SIZE[0]) -> Slot | None:
        """Room for the table of the data on `clock`, `width` design pixels wide, or None if it has too many rows."""
        rows = len(clock.run.data.y)
        if rows > MOST_ROWS:
            return None
        return Slot("table", width, USUAL_PITCH * (rows + 1) + SLOT_PADDING, strip=True)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        height_in_rows = len(self.data.y) + HEADING_ROOM
        self.pitch = min(self.box.height / height_in_rows, WIDEST_PITCH)
        self.top = self.box.y - self.pitch * height_in_rows / 2

    @cached_property
    def _cells(self) -> list[list[str]]:
        """The two inputs, and then the added features, worked out from the inputs as they are written."""
        added = list(self.model.features)
        for plain_input in parse_features(None, 2):
            if plain_input in added:
                added.remove(plain_input)
        x = rounded_inputs(self.data.x, added)
        return [list(map(written, values)) for values in (*x.T[:2], *(rounded(feature(x)) for feature in added))]

    def columns(self) -> dict[str, Column]:
        """The columns of numbers as they are now, by name: "x1", "x2", "x3" and so on, and "z" unless it is shut."""
        columns = {}
        for number, cells in enumerate(self._cells, 1):
            column = Column(symbol("x", number), cells)
            columns[f"x{number}"] = column if number <= 2 else column._replace(shown=self.features, accented=True)
        if self.scores:
            scores = self.clock.snapshot(self.run).data_scores[0]
            digits: list[list[Writing]] = [list(decimal(score, 1, signed=True)) for score in scores]
            columns["z"] = Column(Math("z"), digits, self.scores)
        return columns

    def cell(self, row: int, column: int | str) -> Anchor:
        """An anchor around a cell, which stays with it as columns open and shut.

        Args:
            row: Which row of the data, from 0.
            column: Its name ("x1", "x2", "x3" and so on, "z" or "y"), or its index among those that show now.

        Example:
            self.play(Circumscribe(table.cell(3, "y")))
        """
        row = checked_index(self, "row", row, len(self.data.y))
        name = self._column_name(column)
        return self.anchor(lambda: self._cell_box(row, name))

    def number(self, row: int, column: str) -> Anchor:
        """As `cell` for this `row` and `column`, but as high as a Formula's term, for a copy to turn into one."""
        row = checked_index(self, "row", row, len(self.data.y))
        name = self._column_name(column)

        def locate() -> Box:
            cell = self._cell_box(row, name)
            size = self._spacing(list(self.columns().values())).size
            return Box.centred(cell.x, cell.y, cell.width, TERM_HEIGHT * size)

        return self.anchor(locate)

    def mark(self, row: int) -> Anchor:
        """An anchor around the marker of the class of this `row`."""
        row = checked_index(self, "row", row, len(self.data.y))

        def locate() -> Box:
            (x, y), mark = self._marker(row)
            return Box.around_point(x, y, mark.reach)

        return self.anchor(locate, partial(self._draw_marker, row=row))

    def _marker(self, row: int) -> tuple[tuple[float, float], Mark]:
        size, middles, _ = self._spacing(list(self.columns().values()))
        label = self.data.y[row]
        offset = MARK_OFFSET * size if len(self.data.classes[label]) == 1 else 0
        return (middles[-1] + offset, self._row_middle(row)), class_mark(self.theme, label, MARK_RADIUS * size)

    def _column_name(self, column: int | str) -> str:
        columns = self.columns()
        if not isinstance(column, str):
            showing = [*(name for name in columns if columns[name].shown), "y"]
            return showing[checked_index(self, "column", column, len(showing))]
        names = dict.fromkeys([*columns, "z", "y"])
        if column not in names:
            raise unknown("column", column, names)
        return column

    def _cell_box(self, row: int, name: str) -> Box:
        columns = self.columns()
        _, middles, widths = self._spacing(list(columns.values()))
        y = self._row_middle(row)
        names = [*columns, "y"]
        if name not in names:  # z, while it is shut: it opens at the left of the classes
            return Box.centred(middles[-1] - widths[-1] / 2, y, 0, self.pitch)
        place = names.index(name)
        return Box.centred(middles[place], y, widths[place], self.pitch)

    def _row_middle(self, row: float) -> float:
        return self.top + (row - TOP_ROW) * self.pitch

    def _spacing(self, columns: list[Column]) -> _Spacing:
        def need(column: Column) -> float:
            widest = max(self.pen.measure(cell, USUAL_SIZE) for cell in column.cells)
            return max(widest + CELL_PADDING, NARROWEST_COLUMN)

        needs = np.array([*map(need, columns), CLASS_COLUMN])
        shown = np.array([*(column.shown for column in columns), 1])
        stretch = min(self.box.width / (needs @ shown), max(self.pitch / SNUG_PITCH, 1))
        widths = needs * shown * stretch
        left = self.box.x - widths.sum() / 2
        largest = max(USUAL_SIZE, LARGEST_TYPE * self.pitch)
        fitting = USUAL_SIZE * min(self.box.width / needs.sum(), self.pitch / SNUG_PITCH)
        size = int(np.clip(fitting, SMALLEST, largest))
        return _Spacing(size, left + np.cumsum(widths) - widths / 2, widths)

    def draw(self, pen: Pen) -> None:
        columns = list(self.columns().values())
        size, middles, widths = self._spacing(columns)
        width = widths.sum()
        self._draw_focus(pen, width)
        left = self.box.x - width / 2
        y = self._row_middle(RULE_ROW)
        pen.line([(left, y), (left + width, y)], self.theme.rule)
        for column, x in zip(columns, middles):
            # Its text waits until it is half open, so as not to overlap its neighbours.
            self._draw_column(pen.faded(2 * column.shown - 1), column, x, size)
        self._draw_classes(pen, middles[-1], size)

    def _draw_focus(self, pen: Pen, width: float) -> None:
        """A band that slides from row to row, and fades in on the first."""
        band = Box.centred(self.box.x, self._row_middle(max(self.focus, 0)), width, FOCUS_HEIGHT * self.pitch)
        pen.faded(FOCUS_OPACITY * self.lit * min(self.focus + 1, 1)).fill(band.corners, self.theme.accent)

    def _draw_column(self, pen: Pen, column: Column, x: float, size: int) -> None:
        theme = self.theme
        heading_colour = theme.accent if column.accented else theme.muted
        cell_colour = theme.accent if column.accented else theme.text
        pen.text(column.heading, x, self._row_middle(HEADING_ROW), size, heading_colour, align=0.5)
        for row, cell in enumerate(column.cells):
            pen.faded(self.rows - row).text(cell, x, self._row_middle(row), size, cell_colour, align=0.5)

    def _draw_classes(self, pen: Pen, x: float, size: int) -> None:
        theme = self.theme
        pen.text(Math("y"), x, self._row_middle(HEADING_ROW), size, theme.muted, align=0.5)
        for row, label in enumerate(self.data.y):
            ink = pen.faded(self.rows - row).faded(self.answers[row])
            name = self.data.classes[label]
            if len(name) == 1:
                ink.text(name, x - MARK_OFFSET * size, self._row_middle(row), size, theme.classes[label], align=0.5)
            self._draw_marker(ink, row)

    def _draw_marker(self, pen: Pen, row: int) -> None:
        place, mark = self._marker(row)
        pen.marks([place], [mark])
