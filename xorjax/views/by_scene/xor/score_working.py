"""A line's score, worked out for one point after another."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number
from xorjax.stage.look import current_look
from xorjax.stage.tween import Tween
from xorjax.views.parts.notation import symbol
from xorjax.views.text.derivation import Derivation
from xorjax.views.text.formula import Term
from xorjax.words.text import Math, short

SIZE = 76  # design pixels
SYMBOLS, NUMBERS, RESULT = range(3)  # its lines

# Each a line, and a place in it.
WEIGHT_SYMBOLS = [(SYMBOLS, 1), (SYMBOLS, 4), (SYMBOLS, 7)]  # with the bias last
WEIGHT_VALUES = [(NUMBERS, 1), (NUMBERS, 5), (NUMBERS, 8)]
INPUTS = [(NUMBERS, 3), (NUMBERS, 7)]


def score_text(snapshot: Snapshot, row: int) -> Math:
    """As in "z = 2", for the model of `snapshot` and a `row` of its data."""
    return Math(f"z = {short(snapshot.data_scores[0, row])}")


class ScoreWorking(Derivation):
    """The score in symbols, then with a point's numbers put in, and then the result. At first, only the symbols show.

    Args:
        snapshot: A linear model of two inputs.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    row = Number(0, "the row of the data whose numbers are put in", low=0)

    def __init__(self, snapshot: Snapshot, box: Box, **attributes: Any) -> None:
        self.snapshot = snapshot
        look = current_look()
        weight = partial(Term, colour=look.theme.accent)
        first, second, bias = map(short, snapshot.flat)
        times = Math("times", "×")
        symbols: list[Term | Writing] = [
            Math("z ="),
            weight(symbol("w", 1)),
            Term(symbol("x", 1), tight=True),
            Math("+"),
            weight(symbol("w", 2)),
            Term(symbol("x", 2), tight=True),
            Math("+"),
            weight(Math("b")),
        ]
        numbers: list[Term | Writing] = [
            Math("z ="),
            weight(Math(first)),
            times,
            Term(partial(self._input, 0)),
            Math("+"),
            weight(Math(second)),
            times,
            Term(partial(self._input, 1)),
            weight(Math(f'"" {bias}' if snapshot.flat[-1] < 0 else f'"" + {bias}', bias), tight=True),
        ]
        result = [Term(lambda: score_text(snapshot, round(self.row)))]
        note = replace(look.words, scene="xor").label("score", weights=f"{first}, {second}, {bias}")
        super().__init__([symbols, numbers, result], box, note, size=SIZE, align=0, **attributes)
        self.shown = self.by_line([1, 0, 0, 0])

    def _input(self, which: int) -> Math:
        return Math(short(self.snapshot.model.data.x[round(self.row), which]))

    def turn_to(self, row: int, run_time: float) -> list[Tween]:
        """Animations of `run_time` seconds: one point's numbers fade out, and those of this `row` fade in."""
        changes = np.isin(range(len(self.terms)), [self.index_of(*place) for place in (*INPUTS, (RESULT, 0))])
        dipping = self.to(run_time, shown=lambda share: np.where(changes, abs(2 * share - 1), 1))
        return [dipping, Tween(self, run_time, round, row=row)]

    def weights_into_numbers(self) -> list[tuple[Anchor, Anchor]]:
        """The journey of each weight's symbol to its value, and last that of the bias."""
        return [(self.term_in(*start), self.term_in(*end)) for start, end in zip(WEIGHT_SYMBOLS, WEIGHT_VALUES)]

    def inputs(self) -> list[Anchor]:
        """An anchor around each of the point's numbers."""
        return [self.term_in(*place) for place in INPUTS]

    def result(self) -> Anchor:
        """An anchor around the last line."""
        return self.term_in(RESULT, 0)
