"""Formulas made of terms, each of which can be coloured, lit and carried elsewhere."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers
from xorjax.stage.view import View
from xorjax.views.parts.indices import checked_index

Pieces = Writing | list[Writing]  # a list is set piece by piece, which suits a number that changes

# In multiples of the type's size.
SPACE = 0.26  # between two terms
LINE_PITCH = 1.7
TERM_HEIGHT = 1.3
TERM_MARGIN = 0.06


class Term(NamedTuple):
    """One piece of a Formula, as in `Term(Math("x_1"), theme.accent)`.

    Args:
        writing: Its words or maths, or a function that gives them for each frame.
        colour: As RGB from 0 to 1. By default, the theme's for text.
        tight: Whether it follows the term before with no space, as a factor does.
        gap: More space before it than usual, in multiples of the type's size.
    """

    writing: Pieces | Callable[[], Pieces]
    colour: Colour | None = None
    tight: bool = False
    gap: float = 0

    def now(self) -> Pieces:
        """What it says at present."""
        return self.writing() if callable(self.writing) else self.writing


class Formula(View):
    """Lines of terms. A term's index counts on through all the lines.

    Args:
        lines: From the top down, each a sequence of terms, or of plain words and maths.
        box: Its size and its place from the frame's centre, in design pixels.
        size: The largest type to use, in design pixels. It shrinks until the lines fit as they first read.
        align: From 0 for lines flush left to 1 for flush right.
        **attributes: First values for its declared attributes.

    Example:
        formula = Formula([[Math("z"), Math("="), Term(Math("w_1"), theme.accent), Term(Math("x_1"), tight=True)]])
        self.play(formula.to(shown=[0.3, 0.3, 1, 0.3]))
    """

    SIZE = (800, 120)

    shown = Numbers(lambda view: np.ones(len(view.terms)), "each term's opacity")

    def __init__(
        self,
        lines: Sequence[Sequence[Term | Writing]],
        box: Box | None = None,
        *,
        size: int = 56,
        align: float = 0.5,
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self.lines = [[term if isinstance(term, Term) else Term(term) for term in line] for line in lines]
        self.terms = [term for line in self.lines for term in line]
        self.align = align
        self.size = size
        widest = max(self._edges(line)[-1][1] for line in self.lines)
        fitting = min(size * self.box.width / widest, self.box.height / (LINE_PITCH * (len(lines) - 1) + TERM_HEIGHT))
        self.size = int(max(SMALLEST, min(size, fitting)))

    def watched(self) -> Hashable:
        written = [term.now() for term in self.terms]
        return tuple(tuple(pieces) if isinstance(pieces, list) else pieces for pieces in written)

    def term(self, index: int) -> Anchor:
        """An anchor around the term at `index`, as in `Circumscribe(formula.term(2))`."""
        index = checked_index(self, "term", index, len(self.terms))

        def locate() -> Box:
            return self._boxes()[index]

        return self.anchor(locate, lambda pen: self._write(pen, self.terms[index], locate()))

    def draw(self, pen: Pen) -> None:
        for term, box, opacity in zip(self.terms, self._boxes(), self.shown):
            self._write(pen.faded(opacity), term, box)

    def _write(self, pen: Pen, term: Term, box: Box) -> None:
        pen.text(term.now(), box.x, box.y, self.size, term.colour, align=0.5)

    def _edges(self, line: Sequence[Term]) -> list[tuple[float, float]]:
        """Where each term starts and ends along its line."""
        edges: list[tuple[float, float]] = []
        end = 0.0
        for term in line:
            start = end if term.tight or not edges else end + SPACE * self.size
            start += term.gap * self.size
            end = start + self.pen.measure(term.now(), self.size)
            edges.append((start, end))
        return edges

    def _boxes(self) -> list[Box]:
        boxes = []
        for row, line in enumerate(self.lines):
            edges = self._edges(line)
            left = self.align * (self.box.width - edges[-1][1])
            y = self.box.y + LINE_PITCH * self.size * (row - (len(self.lines) - 1) / 2)
            for start, end in edges:
                width = end - start + 2 * TERM_MARGIN * self.size
                boxes.append(Box.centred(left + (start + end) / 2, y, width, TERM_HEIGHT * self.size))
        return boxes
