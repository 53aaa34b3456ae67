"""Formulas that come a line at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing, as_text
from xorjax.paint.typeset import largest_size
from xorjax.stage.anchor import Anchor
from xorjax.stage.tween import Tween
from xorjax.views.parts.font_weights import REGULAR
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math

NOTE_SIZE = 30  # design pixels
BLANK = Math("med", "")


class Derivation(Formula):
    """A Formula whose terms are found by their line.

    Args:
        lines: As for Formula.
        box: Likewise.
        note: Words in small type, which take the room of a line.
        note_line: Which line that is. By default, the last.
        **settings: Those of a Formula.
    """

    def __init__(
        self,
        lines: Sequence[Sequence[Term | Writing]],
        box: Box,
        note: Writing = (),
        note_line: int | None = None,
        **settings: Any,
    ) -> None:
        self.note = note
        self.note_line = len(lines) if note_line is None else note_line
        blanks = [[BLANK]] if note else []
        super().__init__([*lines[: self.note_line], *blanks, *lines[self.note_line :]], box, **settings)

    def index_of(self, line: int, place: int) -> int:
        """The index of the term at `place` in `line`, both from 0."""
        return sum(map(len, self.lines[:line])) + place

    def term_in(self, line: int, place: int) -> Anchor:
        """An anchor around the term at `place` in `line`, both from 0."""
        return self.term(self.index_of(line, place))

    def by_line(self, opacities: ArrayLike) -> np.ndarray:
        """A value for `shown`, from the `opacities` of the lines, with the note's."""
        return np.repeat(opacities, list(map(len, self.lines)))

    def lines_to(self, run_time: float, opacities: ArrayLike) -> Tween:
        """An animation of `run_time` seconds, which brings the lines to these `opacities`."""
        return self.to(run_time, shown=self.by_line(opacities))

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if not self.note:
            return
        index = self.index_of(self.note_line, 0)
        width = self.box.width
        blank = self.term(index).part.locate()
        size = largest_size([as_text(self.note)], NOTE_SIZE, REGULAR, self.theme.font, width, blank.height)
        ink = pen.faded(self.shown[index])
        ink.text(self.note, self.align * width, blank.y, size, self.theme.muted, align=self.align, wrap=width)
