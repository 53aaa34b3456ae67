"""Formulas that come a line at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.tween import Tween
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math

NOTE_SIZE = 28  # design pixels


def digits(number: str) -> list[Writing]:
    """A written `number` as maths, in pieces that need no typesetting when it changes."""
    return [Math(f'"{digit}"', digit) for digit in number]


class Derivation(Formula):
    """A Formula whose terms are found by their line.

    Args:
        lines: As for Formula.
        box: Likewise.
        note: Words to go under it, in small type.
        **settings: Those of a Formula.
    """

    def __init__(
        self, lines: Sequence[Sequence[Term | Writing]], box: Box, note: Writing = (), **settings: Any
    ) -> None:
        super().__init__([*lines, [Math("med", "")]] if note else lines, box, **settings)  # a blank keeps its room
        self.note = note

    def index_of(self, line: int, place: int) -> int:
        """That of the term at `place` in `line`, both from 0."""
        return sum(map(len, self.lines[:line])) + place

    def term_in(self, line: int, place: int) -> Anchor:
        """An anchor around the term at `place` in `line`, both from 0."""
        return self.term(self.index_of(line, place))

    def by_line(self, opacities: ArrayLike) -> np.ndarray:
        """A value for `shown`, from the `opacities` of the lines, the last of which may be the note."""
        return np.repeat(opacities, list(map(len, self.lines)))

    def lines_to(self, run_time: float, opacities: ArrayLike) -> Tween:
        """An animation of `run_time` seconds, which brings the lines to these `opacities`."""
        return self.to(run_time, shown=self.by_line(opacities))

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.note:
            blank = self.term(len(self.terms) - 1).part.locate()
            y = (blank.top + blank.y) / 2
            width = self.box.width
            ink = pen.faded(self.shown[-1])
            ink.text(self.note, self.align * width, y, NOTE_SIZE, self.theme.muted, align=self.align, fit=width)
