"""One line of a chart, which grows as training goes on."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.parts.window import fineness

PIECE = 24  # points per stroke: as the curve grows, only its last piece is repainted
PROBES = 40  # places at which a curve's height is compared
TOUCHING = 2  # design pixels between curves that look like one


class Curve:
    """A series over the steps, thinned so that its peaks and dips remain.

    Args:
        values: One for each step, NaN where there is none.
        place: From steps and their values to design pixels.
        most_points: About how many to keep.
    """

    def __init__(
        self, values: np.ndarray, place: Callable[[np.ndarray, np.ndarray], np.ndarray], most_points: int
    ) -> None:
        steps = np.flatnonzero(np.isfinite(values))
        places = place(steps, values[steps])
        kept = _extremes(places, most_points)
        self.steps = steps[kept]
        self.places = places[kept]
        self.dash: tuple[float, ...] = ()
        self._strokes: dict[Hashable, Any] = {}
        self._with_points = partial(Curve, values, place)
        self._most_points = most_points
        self._by_fineness = {1: self}

    def heights(self, left: float, right: float) -> np.ndarray:
        """Its y at even places from x = `left` to `right`, in design pixels."""
        return np.interp(np.linspace(left, right, PROBES), *self.places.T)

    def crosses(self, box: Box) -> bool:
        """Whether it passes through `box`, which is in design pixels."""
        x, y = self.places.T
        between = y[(box.left < x) & (x < box.right)]
        heights = np.append(between, np.interp([box.left, box.right], x, y))
        return bool(heights.min() < box.bottom and heights.max() > box.top)

    def covers(self, other: "Curve") -> bool:
        """Whether it runs along `other` for most of the way."""
        left, right = self.places[[0, -1], 0]
        gaps = abs(self.heights(left, right) - other.heights(left, right))
        return bool(np.percentile(gaps, 70) < TOUCHING)

    def head(self, x: float) -> np.ndarray:
        """Where it ends once it has grown as far as `x`, in design pixels."""
        x = min(x, self.places[-1, 0])
        return np.array([x, np.interp(x, *self.places.T)])

    def draw(self, pen: Pen, step: float, head: np.ndarray, colour: Colour, width: float) -> None:
        """Draw it as far as it has grown.

        Args:
            pen: The chart's.
            step: The last to take in.
            head: Where it ends, in design pixels.
            colour: Red, green and blue, from 0 to 1.
            width: In design pixels.
        """
        curve = self._finer(fineness(pen))
        count = int(curve.steps.searchsorted(step, side="right"))
        # Faint pieces would darken where they meet, and dashes would start afresh.
        in_pieces = (count - 1) // PIECE * PIECE if pen.alpha == 1 and not self.dash else 0

        def draw_pieces(ink: Pen) -> None:
            for start in range(0, in_pieces, PIECE):
                piece = partial(Pen.line, points=curve.places[start : start + PIECE + 1], colour=colour, width=width)
                ink.cached(curve._strokes, start, piece, state=(colour, width))

        pen.cached(curve._strokes, "pieces", draw_pieces, state=(in_pieces, colour, width))
        pen.line(np.vstack([curve.places[in_pieces:count], head]), colour, width, self.dash)

    def _finer(self, times: int) -> "Curve":
        if times not in self._by_fineness:
            self._by_fineness[times] = self._with_points(times * self._most_points)
        return self._by_fineness[times]


def _extremes(places: np.ndarray, most_points: int) -> np.ndarray:
    """The indices of both ends, and of the highest and lowest place in each of half as many columns."""
    if len(places) <= most_points:
        return np.arange(len(places))
    x, y = places.T
    column = ((x - x[0]) / np.ptp(x) * most_points / 2).astype(int)
    by_height = np.lexsort((y, column))
    column_ends = np.flatnonzero(np.diff(column, append=-1))
    column_starts = np.append(0, column_ends[:-1] + 1)
    return np.unique([0, len(places) - 1, *by_height[column_ends], *by_height[column_starts]])
