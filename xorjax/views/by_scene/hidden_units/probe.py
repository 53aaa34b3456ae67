"""A point that walks across a unit's line, from its dark side to its bright one."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.snapshot import Snapshot, grid
from xorjax.paint.pen import Pen

CELLS = 9  # along a side of the grid from which the ends are chosen
STEPS = 201

# In design pixels.
RADIUS = 11
RIM = 4
RING_RADIUS = 20


class Walk(NamedTuple):
    """Points along a straight way through the plane, with a unit's weighted sum at each."""

    points: np.ndarray
    sums: np.ndarray

    @property
    def crosses(self) -> bool:
        """Whether it meets the unit's line."""
        return bool(self.sums[0] < 0 < self.sums[-1])

    def at(self, share: float) -> tuple[np.ndarray, float]:
        """The point that is `share` of the way along, and the sum there."""
        point = self.points[0] + share * (self.points[-1] - self.points[0])
        return point, float(np.interp(share, np.linspace(0, 1, STEPS), self.sums))


@lru_cache(maxsize=4)
def walk_across(snapshot: Snapshot, unit: int) -> Walk:
    """From where the sum of a last hidden `unit` of `snapshot` is least to where it is most, clear of the edges."""
    inner = grid(snapshot.model.data.extent, CELLS)[1:-1, 1:-1].reshape(-1, 2)
    sums = _sums(snapshot, unit, inner)
    points = np.linspace(inner[sums.argmin()], inner[sums.argmax()], STEPS)
    return Walk(points, _sums(snapshot, unit, points))


def _sums(snapshot: Snapshot, unit: int, points: np.ndarray) -> np.ndarray:
    *_, inputs, _, _ = snapshot.on_plane(points)
    return np.nan_to_num(network.affine(snapshot.layers[-2], inputs)[unit])


def draw_probe(pen: Pen, place: np.ndarray) -> None:
    """Draw the walking point at `place` with `pen`. It looks the same in every panel."""
    pen.dot(place, RING_RADIUS, pen.theme.background, pen.theme.accent, RIM)
    pen.dot(place, RADIUS, pen.theme.accent)
