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
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers
from xorjax.stage.view import View
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.places import written_box

DIMMED = 0.3  # the opacity of the lines that `only` leaves out
FILL = 0.97  # of the width, at most

# In design pixels.
REMARK_SIZE = 28
REMARK_MARGIN = 90  # remarks go into the smallest type once one leaves less than this of the width
OVERHANG = 4  # how far text may reach out of the view before it is shrunk or wrapped

# In multiples of the type's size.
LINE_HEIGHT = 1.9
REMARK_HEIGHT = 0.95
MARK_PITCH = 0.9
MARK_MIDDLE = 0.3
MARK_DROP = 0.1
MARK_RADIUS = 0.27


class Note(NamedTuple):
    """One line of Notes, as in `Note("No line does it", remark="XOR")`.

    Args:
        line: Its words or its formula.
        remark: In small type above it.
        colour: The line's, as RGB from 0 to 1. By default, the theme's for text.
        classes: Those whose markers stand before it.
        height: In lines: a matrix takes two.
    """

    line: Writing
    remark: Writing = ""
    colour: Colour | None = None
    classes: Sequence[int] = ()
    height: float = 1


class Notes(View):
    """Lines that appear in turn.

    Args:
        notes: From the top down.
        box: Its size and its place from the frame's centre, in design pixels.
        size: The largest type to use, in design pixels. It shrinks until all the lines fit.
        **attributes: First values for its declared attributes.

    Example:
        notes = Notes([Note("Lift"), Note("Cut")], shown=0)
        self.play(notes.to(2, shown=2))
    """

    SIZE = (800, 700)
    SLOT = Slot("notes", *SIZE)

    shown = Number(lambda view: len(view.notes), "how many lines show", low=0)
    emphasis = Numbers(lambda view: np.ones(len(view.notes)), "each line's opacity")

    def __init__(self, notes: Sequence[Note], box: Box | None = None, *, size: int = 48, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.notes = notes
        width = self.box.width
        roomy = max(self._remark_widths(REMARK_SIZE)) < width - REMARK_MARGIN
        self.remark_size = REMARK_SIZE if roomy else SMALLEST
        remark_widths = self._remark_widths(self.remark_size)

        # In multiples of the type's size, which follows from them.
        heights = [
            LINE_HEIGHT * note.height + REMARK_HEIGHT * math.ceil(remark_width / width)
            for note, remark_width in zip(notes, remark_widths)
        ]
        indent = max(len(note.classes) for note in notes) * MARK_PITCH
        widest = max(self.pen.measure(note.line, size) for note in notes) / size + indent

        self.size = int(max(SMALLEST, min(size, FILL * width / widest, self.box.height / sum(heights))))
        self.marks_left = max((width - max(widest * self.size, *remark_widths)) / 2, 0)
        self.text_left = self.marks_left + indent * self.size
        self.text_width = width - self.text_left + OVERHANG
        self.middles = self._middles(heights)

    def _remark_widths(self, size: int) -> list[float]:
        return [self.pen.measure(note.remark, size) if note.remark else 0 for note in self.notes]

    def _middles(self, heights: list[float]) -> list[float]:
        """The y of each line, which stands at the bottom of its share of the height, under its remark."""
        middles = []
        top = self.box.y - sum(heights) * self.size / 2
        for note, height in zip(self.notes, heights):
            middles.append(top + (height - LINE_HEIGHT / 2 * note.height) * self.size)
            top += height * self.size
        return middles

    def only(self, *rows: int) -> np.ndarray:
        """The `emphasis` that dims all lines but these `rows`, as in `notes.to(emphasis=notes.only(0, 2))`."""
        return np.where(np.isin(np.arange(len(self.notes)), rows), 1, DIMMED)

    def line(self, index: int) -> Anchor:
        """An anchor around the line at `index` with its markers, but not its remark.

        Example:
            self.play(Circumscribe(notes.line(1)))
        """
        index = checked_index(self, "line", index, len(self.notes))
        box = written_box(self, lambda pen: self._draw_line(pen, self.notes[index], self.middles[index]))
        return self.anchor(lambda: box)

    def draw(self, pen: Pen) -> None:
        for index, (note, middle) in enumerate(zip(self.notes, self.middles)):
            ink = pen.faded(self.shown - index).faded(self.emphasis[index])
            if note.remark:
                self._draw_remark(ink, note, middle)
            self._draw_line(ink, note, middle)

    def _draw_remark(self, pen: Pen, note: Note, middle: float) -> None:
        baseline = middle - LINE_HEIGHT / 2 * note.height * self.size
        muted = self.theme.muted
        pen.text(note.remark, self.text_left, baseline, self.remark_size, muted, valign=1, wrap=self.text_width)

    def _draw_line(self, pen: Pen, note: Note, middle: float) -> Box:
        size = self.size
        written = pen.text(note.line, self.text_left, middle, size, note.colour, fit=self.text_width)
        for place, label in enumerate(note.classes):
            x = self.marks_left + (MARK_PITCH * place + MARK_MIDDLE) * size
            pen.marks([(x, middle + MARK_DROP * size)], [class_mark(self.theme, label, MARK_RADIUS * size)])
        return written
