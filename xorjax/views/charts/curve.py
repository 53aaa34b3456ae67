"""One line of a chart, which grows as training goes on."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour

PIECE = 24  # points per stroke: as the curve grows, only its last piece is repainted


class Curve:
    """A series over the steps, thinned to its lowest and highest value in each of `columns`."""

    def __init__(self, values: np.ndarray, place: Callable[[np.ndarray, np.ndarray], np.ndarray], columns: int) -> None:
        """`place` takes steps and their values to design pixels."""
        steps = np.flatnonzero(np.isfinite(values))
        places = place(steps, values[steps])
        if len(steps) > columns:
            column = ((places[:, 0] - places[0, 0]) / np.ptp(places[:, 0]) * columns / 2).astype(int)
            order, ends = np.lexsort((places[:, 1], column)), np.flatnonzero(np.diff(column, append=-1))
            kept = np.unique([0, len(steps) - 1, *order[ends], *order[np.append(0, ends[:-1] + 1)]])
            steps, places = steps[kept], places[kept]
        self.steps, self.places = steps, places
        self.dash: tuple[float, ...] = ()
        self.strokes: dict[Hashable, Any] = {}

    def heights(self, left: float, right: float) -> np.ndarray:
        return np.interp(np.linspace(left, right, 40), *self.places.T)

    def covers(self, other: "Curve") -> bool:
        """Whether it runs along `other` for most of the way."""
        span = self.places[[0, -1], 0]
        return bool(np.percentile(abs(self.heights(*span) - other.heights(*span)), 70) < 2)

    def draw(self, pen: Pen, step: float, x: float, colour: Colour, width: float) -> np.ndarray:
        """Draw it up to `step`, which lies at `x`, and return where it ends."""
        x = min(x, self.places[-1, 0])
        head = np.array([x, np.interp(x, *self.places.T)])
        count = int(self.steps.searchsorted(step, side="right"))
        # Faint pieces would darken where they meet, and dashes would start afresh.
        whole = (count - 1) // PIECE * PIECE if pen.alpha == 1 and not self.dash else 0

        def draw_pieces(ink: Pen) -> None:
            for start in range(0, whole, PIECE):
                piece = partial(Pen.line, points=self.places[start : start + PIECE + 1], colour=colour, width=width)
                ink.cached(self.strokes, start, piece, state=colour)

        pen.cached(self.strokes, "pieces", draw_pieces, state=(whole, colour))
        pen.line(np.concatenate([self.places[whole:count], head[None]]), colour, width, self.dash)
        return head
