"""Words and formulas beside a picture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.snapshot import Snapshot
from xorjax.stage.clock import Clock
from xorjax.stage.pen import Pen, Writing, as_text
from xorjax.stage.typeset import SMALLEST, typeset
from xorjax.stage.view import View
from xorjax.theme import Colour
from xorjax.views.live import LiveView
from xorjax.views.points import class_mark

LARGEST, REMARK = 48, 0.62


class Note(NamedTuple):
    line: Writing
    remark: Writing = ""  # in small type above it
    colour: Colour | None = None
    classes: Sequence[int] = ()  # whose marks stand before it
    height: float = 1  # in lines: a matrix takes two


class Notes(View):
    """Lines that appear in turn: `shown` counts them."""

    SIZE = (800, 700)
    SLOT = Slot("notes", *SIZE)

    def __init__(self, notes: Sequence[Note], box: Box | None = None, *, shown: float | None = None) -> None:
        super().__init__(box)
        self.notes, self.shown = notes, float(len(notes) if shown is None else shown)
        self.emphasis = np.ones(len(notes))
        self.marks = max(len(note.classes) for note in notes)
        self.lines = [1.9 * note.height + 0.95 * bool(note.remark) for note in notes]
        widest = max(self.pen.measure(note.line, LARGEST) for note in notes) / LARGEST + self.marks * 0.9
        self.size = int(max(SMALLEST, min(LARGEST, 0.97 * self.box.width / widest, self.box.height / sum(self.lines))))
        self.small = max(SMALLEST, int(REMARK * self.size))
        remarks = max(self.pen.measure(note.remark, self.small) for note in notes if note.remark or note is notes[0])
        self.left = max((self.box.width - max(widest * self.size, remarks)) / 2, 0)

    def only(self, *rows: int) -> np.ndarray:
        """The `emphasis` that dims the other lines."""
        return np.where(np.isin(np.arange(len(self.notes)), rows), 1, 0.3)

    def draw(self, pen: Pen) -> None:
        size, theme = self.size, self.theme
        top, x = self.box.y - sum(self.lines) * size / 2, self.left + self.marks * 0.9 * size
        for index, (note, lines) in enumerate(zip(self.notes, self.lines)):
            ink, middle = (
                pen.faded(self.shown - index).faded(self.emphasis[index]),
                top + (lines - 0.95 * note.height) * size,
            )
            if note.remark:
                ink.text(note.remark, x, top + 0.7 * size, self.small, theme.muted, fit=self.box.width - x)
            ink.text(note.line, x, middle, size, note.colour, fit=self.box.width - x + 4)
            for place, label in enumerate(note.classes):
                ink.marks(
                    [(self.left + (0.9 * place + 0.3) * size, middle + 0.1 * size)],
                    [class_mark(theme, label, 0.27 * size)],
                )
            top += lines * size


class Count(LiveView):
    """How many points are right, in large type, and the most that any step so far got."""

    SIZE = (520, 300)
    SLOT = Slot("count", *SIZE)

    def __init__(self, clock: Clock, box: Box | None = None) -> None:
        super().__init__(clock, box)
        self.counts = [right(self.run.at(step)) for step in range(self.run.steps + 1)]

    def draw(self, pen: Pen) -> None:
        count, box = right(self.clock.snapshot()), self.box
        label = self.words.label("count_right", points=len(self.data.y))
        x = box.x - (pen.measure(label, 44) + 20 - pen.measure("0", 150, 600)) / 2
        pen.text(list(str(count)), x, box.y, 150, self.theme.accent, align=1, valign=1, weight=600)
        pen.text(label, x + 20, box.y, 44, valign=1, fit=box.right - x - 20)
        best = self.words.label("best_so_far", count=max(count, *self.counts[: int(self.clock.step) + 1]))
        pen.text(best, box.x, box.y + 70, 34, self.theme.muted, align=0.5, fit=box.width)


def right(snapshot: Snapshot) -> int:
    return int((snapshot.credit == 1).sum())


class Timeline(View):
    """Dated events in a row, or in a column where the frame is narrow. `shown` counts them."""

    SIZE = (1700, 620)
    SLOT = Slot("history", *SIZE)

    def __init__(self, events: Sequence[tuple[Writing, Writing]], box: Box | None = None) -> None:
        super().__init__(box)
        self.events, self.shown = events, float(len(events))

    def draw(self, pen: Pen) -> None:
        theme, across = self.theme, self.box.width > 1200
        cells = self.box.cells(len(self.events), len(self.events) if across else 1)
        dots = [(cell.x, cell.y - 30) if across else (20, cell.top + 40) for cell in cells]
        pen.line([dots[0], dots[-1]], theme.rule, 4)
        for index, ((date, event), cell, (x, y)) in enumerate(zip(self.events, cells, dots)):
            ink, width = pen.faded(self.shown - index), cell.width - 80
            pen.dot((x, y), 9, theme.rule)
            ink.dot((x, y), 15, theme.accent)
            size = (
                38
                if typeset(as_text(event), 38, 400, theme.font, width, 0.5 * across).height < 0.4 * cell.height
                else 28
            )
            if across:
                ink.text(date, x, y - 56, 84, theme.accent, align=0.5, valign=1, weight=600)
                ink.text(event, x, y + 60, size, align=0.5, valign=0, wrap=width)
            else:
                ink.text(date, x + 50, y, 52, theme.accent, weight=600)
                ink.text(event, x + 50, y + 44, size, valign=0, wrap=width)
