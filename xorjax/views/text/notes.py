"""Words and formulas beside a picture."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Number, Numbers
from xorjax.stage.view import View
from xorjax.views.parts.points import class_mark

REMARK = 28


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

    shown = Number(lambda view: len(view.notes), "how many lines show", low=0)
    emphasis = Numbers(lambda view: np.ones(len(view.notes)), "the opacity of each")

    def __init__(self, notes: Sequence[Note], box: Box | None = None, *, size: int = 48, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.notes = notes
        self.marks = max(len(note.classes) for note in notes)
        self.small = (
            REMARK
            if all(self.pen.measure(note.remark, REMARK) < self.box.width - 90 for note in notes if note.remark)
            else SMALLEST
        )
        remarks = [self.pen.measure(note.remark, self.small) if note.remark else 0 for note in notes]
        self.lines = [
            1.9 * note.height + 0.95 * math.ceil(width / self.box.width) for note, width in zip(notes, remarks)
        ]
        widest = max(self.pen.measure(note.line, size) for note in notes) / size + self.marks * 0.9
        self.size = int(max(SMALLEST, min(size, 0.97 * self.box.width / widest, self.box.height / sum(self.lines))))
        self.left = max((self.box.width - max(widest * self.size, *remarks)) / 2, 0)

    def only(self, *rows: int) -> np.ndarray:
        """The `emphasis` that dims the other lines."""
        return np.where(np.isin(np.arange(len(self.notes)), rows), 1, 0.3)

    def draw(self, pen: Pen) -> None:
        size, theme = self.size, self.theme
        top, x = self.box.y - sum(self.lines) * size / 2, self.left + self.marks * 0.9 * size
        for index, (note, lines) in enumerate(zip(self.notes, self.lines)):
            ink = pen.faded(self.shown - index).faded(self.emphasis[index])
            middle = top + (lines - 0.95 * note.height) * size
            if note.remark:
                baseline = middle - 0.95 * note.height * size
                ink.text(note.remark, x, baseline, self.small, theme.muted, valign=1, wrap=self.box.width - x + 4)
            ink.text(note.line, x, middle, size, note.colour, fit=self.box.width - x + 4)
            for place, label in enumerate(note.classes):
                ink.marks(
                    [(self.left + (0.9 * place + 0.3) * size, middle + 0.1 * size)],
                    [class_mark(theme, label, 0.27 * size)],
                )
            top += lines * size
