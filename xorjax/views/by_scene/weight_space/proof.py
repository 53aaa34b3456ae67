"""What each point of a gate demands of the score, set in columns so that the demands can be added."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.last_result import LastResult
from xorjax.stage.look import current_look
from xorjax.stage.tween import window
from xorjax.views.parts.markers import class_mark
from xorjax.views.text.formula import SPACE, TERM_HEIGHT, Formula, Term
from xorjax.words.text import Math

Line = int | str  # a row of the data, or one of these names
SCORE = "score"
SUMS = {1: "sum of class 1", 0: "sum of class 0"}  # by class, in the order in which they stand

TIMES = Math("dot", "·")
PLUS = Math("+")
SIGNS = (Math("<"), Math(">=", "≥"))  # by class
SCORE_TERMS = {
    "x1": Math("x_1", "x₁"),
    "times1": TIMES,
    "w1": Math("w_1", "w₁"),
    "plus1": PLUS,
    "x2": Math("x_2", "x₂"),
    "times2": TIMES,
    "w2": Math("w_2", "w₂"),
    "plus2": PLUS,
    "b": Math("b"),
    "sign": Math("="),
    "zero": Math("z"),
}
FACTORS = ("x1", "times1", "x2", "times2")  # the columns that go when the lines are tidied
VANISHING = ({"w1", "plus1"}, {"w2", "plus1"})  # and those that go with a coordinate of 0

LARGEST = 96  # design pixels
DIMMED = 0.3
# Stretches of a move.
FADING = (0, 0.55)
CLOSING = (0.4, 1)
# In multiples of the type's size.
PITCH = 1.38  # from one line to the next
SUM_GAP = 0.45  # more than that, above the sums
MARKS_WIDTH = 1.7
MARK_PITCH = 0.7
MARK_RADIUS = 0.24
MARK_DROP = 0.08
RULE_WIDTH = 0.035


class Proof(Formula):
    """The score, under it each point's demand, and under those the sum of each class's two demands.

    Args:
        data: The four points of XOR.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    tidied = Share(0, "how far the factors of 1 and the terms of 0 have gone")
    raised = Share(0, "how far the demands have moved up over the score, to make room for the sums")

    def __init__(self, data: Dataset, box: Box, **attributes: Any) -> None:
        colours = current_look().theme.classes
        table: dict[Line, dict[str, Term]] = {SCORE: {column: Term(math) for column, math in SCORE_TERMS.items()}}
        for row, (point, label) in enumerate(zip(data.x, data.y)):
            table[row] = {column: Term(math, colours[label]) for column, math in _demand(point, label).items()}
        for label, line in SUMS.items():
            table[line] = {column: Term(math, colours[label]) for column, math in _sum(label).items()}
        super().__init__([list(terms.values()) for terms in table.values()], box, size=LARGEST, **attributes)
        self.data = data
        self.cells = [(line, column) for line, terms in table.items() for column in terms]
        self.dropped = np.array([self.is_dropped(*cell) for cell in self.cells])

        self.widths = dict.fromkeys(SCORE_TERMS, 0.0)  # in multiples of the type's size
        for (_, column), term in zip(self.cells, self.terms):
            self.widths[column] = max(self.widths[column], self.pen.measure(term.now(), LARGEST) / LARGEST + SPACE)
        across = self.box.width / sum(self._widths(tidied=1))
        down = self.box.height / (PITCH * (len(data.x) + len(SUMS)) + SUM_GAP)
        self.size = int(max(SMALLEST, min(LARGEST, across, down)))
        self._last_boxes = LastResult[list[Box]]()

    def is_dropped(self, line: Line, column: str) -> bool:
        """Whether the term of this `line` in this `column` goes when the demands are tidied."""
        if isinstance(line, str):
            return False
        vanishing = [columns for columns, value in zip(VANISHING, self.data.x[line]) if value == 0]
        is_bare = column == "plus2" and not self.data.x[line].any()  # only the bias is left
        return is_bare or column in FACTORS or any(column in columns for columns in vanishing)

    # Its parts

    def cell(self, line: Line, column: str) -> Anchor:
        """An anchor around the term of this `line` in the `column` of that name."""
        return self.term(self.cells.index((line, column)))

    def span(self, line: Line, first: str, last: str) -> Anchor:
        """An anchor around the terms of this `line` from the column `first` to the column `last`."""
        chosen = slice(self.cells.index((line, first)), self.cells.index((line, last)) + 1)

        def draw(pen: Pen) -> None:
            for term, box in zip(self.terms[chosen], self._boxes()[chosen]):
                self._write(pen, term, box)

        return self.anchor(lambda: Box.enclosing(self._boxes()[chosen]), draw)

    def marker(self, line: Line, row: int) -> Anchor:
        """An anchor around the marker of this `row` of the data, which stands before this `line`."""
        return self.anchor(lambda: self._marker_box(line, row), lambda pen: self._draw_marker(pen, line, row))

    def rows_of(self, label: int) -> list[int]:
        """Those of the data that have this class `label`."""
        return np.flatnonzero(self.data.y == label).tolist()

    def showing(self, lit: Iterable[Line], dim: Iterable[Line] = ()) -> np.ndarray:
        """The `shown` for which the `lit` lines are at full strength, the `dim` ones are faint, and no others show."""
        strengths = dict.fromkeys(dim, DIMMED) | dict.fromkeys(lit, 1)
        return np.array([strengths.get(line, 0) for line, _ in self.cells])

    # Layout

    def _widths(self, tidied: float) -> list[float]:
        """That of the markers, and then of each column, in multiples of the type's size."""
        kept = 1 - window(*CLOSING, tidied)
        return [MARKS_WIDTH, *(width * (kept if column in FACTORS else 1) for column, width in self.widths.items())]

    @property
    def _present_size(self) -> float:
        """Until the lines are tidied, they may have to be smaller."""
        return min(self.size, self.box.width / sum(self._widths(self.tidied)))

    def _edges_across(self) -> np.ndarray:
        """The left of the markers, that of each column, and the right of the last."""
        edges = self._present_size * np.cumsum([0, *self._widths(self.tidied)])
        return edges + self.box.x - edges[-1] / 2

    def _middle(self, line: Line) -> float:
        """The y of a line."""
        count = len(self.data.x)
        lines = [SCORE, *range(count), *SUMS.values()]
        down = PITCH * lines.index(line) + (SUM_GAP if line in SUMS.values() else 0)
        centre_at_first = PITCH * (count + self.tidied) / 2  # the score has gone by the time they are tidy
        centre_at_last = (PITCH * len(lines) + SUM_GAP) / 2
        centre = centre_at_first + self.raised * (centre_at_last - centre_at_first)
        return self.box.y + self._present_size * (down - centre)

    def _boxes(self) -> list[Box]:
        return self._last_boxes((self.tidied, self.raised), self._lay_out)

    def _lay_out(self) -> list[Box]:
        _, *edges = self._edges_across()
        spans = dict(zip(SCORE_TERMS, pairwise(edges)))
        boxes = []
        for line, column in self.cells:
            left, right = spans[column]
            boxes.append(
                Box.centred((left + right) / 2, self._middle(line), right - left, TERM_HEIGHT * self._present_size)
            )
        return boxes

    def _marker_box(self, line: Line, row: int) -> Box:
        """A demand has one marker, and a sum has those of both its demands."""
        place = self.rows_of(self.data.y[row]).index(row) if isinstance(line, str) else 0.5
        x = self._edges_across()[0] + self._present_size * MARK_PITCH * (place + 0.5)
        reach = class_mark(self.theme, self.data.y[row], MARK_RADIUS * self._present_size).reach
        return Box.around_point(x, self._middle(line) + MARK_DROP * self._present_size, reach)

    # Drawing

    def watched(self) -> Hashable:
        return None  # none of its terms is live

    def draw(self, pen: Pen) -> None:
        kept = 1 - window(*FADING, self.tidied)
        for term, box, opacity in zip(self.terms, self._boxes(), self.shown * np.where(self.dropped, kept, 1)):
            self._write(pen.faded(opacity), term, box)
        for row, label in enumerate(self.data.y):
            for line in (row, SUMS[label]):
                self._draw_marker(pen.faded(self.shown[self.cells.index((line, "b"))]), line, row)
        left, *_, right = self._edges_across()
        y = (self._middle(len(self.data.x) - 1) + self._middle(SUMS[1])) / 2
        above = min(self.raised, self.shown[self.cells.index((0, "b"))] / DIMMED)
        pen.faded(above).line([(left, y), (right, y)], self.theme.muted, RULE_WIDTH * self._present_size)

    def _write(self, pen: Pen, term: Term, box: Box) -> None:
        middle = (box.x, box.y)
        super()._write(pen.zoomed(box.height / (TERM_HEIGHT * self.size), middle, middle), term, box)

    def _draw_marker(self, pen: Pen, line: Line, row: int) -> None:
        box = self._marker_box(line, row)
        pen.marks([(box.x, box.y)], [class_mark(self.theme, self.data.y[row], MARK_RADIUS * self._present_size)])


def _demand(point: np.ndarray, label: int) -> dict[str, Math]:
    """The score with a point's coordinates put in, and the sign that its class needs."""
    first, second = (Math(f"{value:g}") for value in point)
    return SCORE_TERMS | {"x1": first, "x2": second, "sign": SIGNS[label], "zero": Math("0")}


def _sum(label: int) -> dict[str, Math]:
    """In XOR, the two points of either class add up to (1, 1)."""
    terms = _demand(np.ones(2), label) | {"b": Math("2b")}
    return {column: math for column, math in terms.items() if column not in FACTORS}
