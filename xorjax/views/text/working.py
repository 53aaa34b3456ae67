"""A line of arithmetic that is put together in turns, with a name under each number that needs one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import CAP_HEIGHT, SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.tween import window
from xorjax.views.parts.notation import upright
from xorjax.views.text.formula import SPACE, TERM_HEIGHT, Formula, Term
from xorjax.words.text import Math, Text

EQUALS = Math("=")
ABOUT = Math("approx", "≈")
TIMES = Math("dot", "·")
PLUS = Math("+")
MINUS = Math("-", "−")
OPEN = Math("\\(", "(")
CLOSE = Math("\\)", ")")
SQUARED = Math("\\)^2", ")²")

APPEARING = (0.25, 0.9)  # the stretch of its turn in which a piece fades in
BRACE_POINTS = 41

# In multiples of the type's size.
FRACTION_REACH = 1.35  # of a tall fraction, above and below its line
NAME_SCALE = 0.5
BRACKET_SPACE = 0.05

# In design pixels.
LARGEST_TYPE = 56
BRACE_DEPTH = 13
BRACE_CURL = 5
BRACE_WIDTH = 2
NAME_DROP = 36  # from a term's box to its name's middle
NAME_ROOM = 54
NAME_GAP = 36
ROW_GAP = 14
ROW_COST = 11  # how much smaller the type may get, to save a row


class Piece(NamedTuple):
    """One term of a Working.

    Args:
        writing: Its maths.
        colour: By default, the theme's for text.
        name: What is written under it.
        source: What it is a copy of: a part of another view, or an earlier piece by its index.
        turn: In which it comes, from 0.
        gap: More space before it than usual, in multiples of the type's size. A row may break there.
        named_later: How many turns after it its name comes.
    """

    writing: Writing
    colour: Colour | None = None
    name: Text = ()
    source: Anchor | int | None = None
    turn: int = 0
    gap: float = 0
    named_later: int = 0


def factor(number: str) -> Math:
    """A written `number` as maths, in brackets if it is negative."""
    return upright(f"({number})" if number.startswith("−") else number)


def on_turn(turn: int, *pieces: Piece | Math) -> list[Piece]:
    """`pieces`, or plain signs, to come in this `turn`."""
    return [(piece if isinstance(piece, Piece) else Piece(piece))._replace(turn=turn) for piece in pieces]


class Working(Formula):
    """A Formula that breaks into rows where it has to.

    Args:
        pieces: Its terms, in order.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    SIZE = (1720, 190)

    reached = Number(lambda view: view.turns, "how many of its turns have come", low=0)

    def __init__(self, pieces: Sequence[Piece], box: Box | None = None, **attributes: Any) -> None:
        terms = [Term(piece.writing, piece.colour) for piece in pieces]
        super().__init__([terms], box, size=LARGEST_TYPE, **attributes)
        self.pieces = pieces
        self.turns = 1 + max(piece.turn + piece.named_later for piece in pieces)
        self._placed = self._lay_out()

    def journeys(self, turn: int) -> list[tuple[Anchor, Anchor]]:
        """For a storyboard's `fly`: each piece of this `turn` that is a copy, with what it is a copy of."""
        return [
            (self.term(piece.source) if isinstance(piece.source, int) else piece.source, self.term(index))
            for index, piece in enumerate(self.pieces)
            if piece.source is not None and piece.turn == turn
        ]

    def watched(self) -> None:
        return None

    def _boxes(self) -> list[Box]:
        return self._placed

    def _lay_out(self) -> list[Box]:
        """Each piece's box. It also sets `size`, for large type in few rows."""
        self.size = max(range(SMALLEST, LARGEST_TYPE + 1, 2), key=self._merit)
        rows = self._rows()
        boxes = []
        top = self.box.y - self._height(rows) / 2
        for row in rows:
            above, below = self._reaches(row)
            middles, width = self._spread(row)
            for piece, middle in zip(row, middles):
                x = self.box.x - width / 2 + middle
                boxes.append(Box.centred(x, top + above, self._own_width(piece), TERM_HEIGHT * self.size))
            top += above + below + ROW_GAP
        return boxes

    def _merit(self, size: int) -> tuple[bool, float]:
        self.size = size
        rows = self._rows()
        fits = self._height(rows) <= self.box.height and max(map(self._width, rows)) <= self.box.width
        return fits, size - ROW_COST * len(rows) if fits else -size

    def _height(self, rows: list[list[Piece]]) -> float:
        return sum(sum(self._reaches(row)) for row in rows) + ROW_GAP * (len(rows) - 1)

    def _rows(self) -> list[list[Piece]]:
        """A row breaks at a gap if that is enough, or else before an equals sign, or else before any sign."""
        rows = [list(self.pieces)]
        for signs in ((), (EQUALS, ABOUT), (PLUS, MINUS), (TIMES,)):
            rows = [part for row in rows for part in self._broken(row, signs)]
        return rows

    def _broken(self, row: list[Piece], signs: tuple[Math, ...]) -> list[list[Piece]]:
        starts = [index for index, piece in enumerate(row) if index > 1 and (piece.gap or piece.writing in signs)]
        rows: list[list[Piece]] = [[]]
        for start, end in zip([0, *starts], [*starts, len(row)]):
            if rows[-1] and self._width(rows[-1] + row[start:end]) > self.box.width:
                rows.append([])
            rows[-1] += row[start:end]
        return rows

    @property
    def _name_size(self) -> int:
        return max(round(NAME_SCALE * self.size), SMALLEST)

    def _own_width(self, piece: Piece) -> float:
        """From one setting, so that trying a size costs no typesetting."""
        return self.pen.measure(piece.writing, LARGEST_TYPE) * self.size / LARGEST_TYPE

    def _overhang(self, piece: Piece) -> float:
        """How far its name reaches beyond it, on each side."""
        name = self.pen.measure(piece.name, self._name_size) if piece.name else 0
        return max(name - self._own_width(piece), 0) / 2

    def _spread(self, row: list[Piece]) -> tuple[np.ndarray, float]:
        """The middles of a row's pieces, and its width. Where two names would touch, the spaces between them grow."""
        widths = np.array([self._own_width(piece) for piece in row])
        spaces = self.size * np.array([0, *(_space(before, after) for before, after in pairwise(row))])
        for first, second in pairwise(index for index, piece in enumerate(row) if piece.name):
            between = widths[first + 1 : second].sum() + spaces[first + 1 : second + 1].sum()
            lacking = self._overhang(row[first]) + NAME_GAP + self._overhang(row[second]) - between
            spaces[first + 1 : second + 1] += max(lacking, 0) / (second - first)
        middles = np.cumsum(spaces + widths) - widths / 2
        reaches = widths / 2 + [self._overhang(piece) for piece in row]
        left = (middles - reaches).min()
        return middles - left, float((middles + reaches).max() - left)

    def _width(self, row: list[Piece]) -> float:
        _, width = self._spread(row)
        return width

    def _reach(self, piece: Piece) -> float:
        """How far it goes above and below its line."""
        is_tall = isinstance(piece.writing, Math) and "frac(" in piece.writing.typst
        return self.size * (FRACTION_REACH if is_tall else TERM_HEIGHT / 2)

    def _reaches(self, row: list[Piece]) -> tuple[float, float]:
        """Above its line, and below."""
        return max(map(self._reach, row)), max(self._reach(piece) + (NAME_ROOM if piece.name else 0) for piece in row)

    def draw(self, pen: Pen) -> None:
        for index, opacity in enumerate(self.shown):
            self._draw_piece(pen.faded(opacity), index)

    def _draw_piece(self, pen: Pen, index: int) -> None:
        piece = self.pieces[index]
        come = self.reached - piece.turn
        self._write(pen.faded(window(*APPEARING, come)), self.terms[index], self._placed[index])
        self._draw_name(pen.faded(window(*APPEARING, come - piece.named_later)), index)

    def _write(self, pen: Pen, term: Term, box: Box) -> None:
        # From the top, since a fraction's depth counts in its height, and centring would lift it off the line.
        pen.text(term.now(), box.x, box.y - CAP_HEIGHT * self.size / 2, self.size, term.colour, align=0.5, valign=0)

    def _draw_name(self, pen: Pen, index: int) -> None:
        piece = self.pieces[index]
        if not (piece.name and pen.visible):
            return
        box = self._placed[index]
        top = box.y + self._reach(piece)
        colour = piece.colour or self.theme.text
        pen.line(_brace(box.width) + np.array([box.x, top]), colour, BRACE_WIDTH)
        pen.text(piece.name, box.x, top + NAME_DROP, self._name_size, colour, align=0.5)


def _space(before: Piece, after: Piece) -> float:
    """In multiples of the type's size. Brackets hug what they hold, and a function's name."""
    is_call = after.writing is OPEN and not isinstance(before.writing, Math)
    is_hugged = is_call or before.writing is OPEN or after.writing in (CLOSE, SQUARED)
    return after.gap + (BRACKET_SPACE if is_hugged else SPACE)


def _brace(width: float) -> np.ndarray:
    """A brace that opens upwards, with the middle of its opening at the origin."""
    from_middle = width / 2 * (1 - np.cos(np.linspace(0, np.pi, BRACE_POINTS))) / 2  # closer at the curls
    tip = np.exp(-from_middle / BRACE_CURL)
    end = np.exp((from_middle - width / 2) / BRACE_CURL)
    half = np.column_stack([from_middle, BRACE_DEPTH * (1 + tip - end) / 2])
    return np.vstack([half[::-1] * (-1, 1), half])
