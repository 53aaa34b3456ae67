"""Convex regions, as what half-planes leave of a rectangle."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import numpy as np

Point = tuple[float, float]
Item = TypeVar("Item")
NO_AREA = 1e-9  # of the rectangle


def intersection(extent: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The corners of the region where normal · point + offset > 0 for every half-plane. There may be none.

    Args:
        extent: The rectangle's (low, high) along each axis.
        normals: (half-planes, 2).
        offsets: One for each half-plane.
    """
    # In plain numbers, since the polygon has too few corners for NumPy to pay.
    (left, right), (bottom, top) = np.asarray(extent, float).tolist()
    polygon = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for (across, up), offset in zip(normals.tolist(), offsets.tolist()):
        polygon = _clipped(polygon, [x * across + y * up + offset for x, y in polygon])
    from_corner = [(x - left, y - bottom) for x, y in polygon]
    twice_area = abs(sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in _neighbours(from_corner)))
    return np.array(polygon) if twice_area > NO_AREA * (right - left) * (top - bottom) else np.zeros((0, 2))


def _clipped(polygon: list[Point], sides: list[float]) -> list[Point]:
    """The part of `polygon` where a linear function, which is `sides` at its corners, is above 0."""
    corners = []
    for ((x, y), (next_x, next_y)), (before, after) in zip(_neighbours(polygon), _neighbours(sides)):
        if before > 0:
            corners.append((x, y))
        if (before > 0) != (after > 0):
            share = before / (before - after)
            corners.append((x + share * (next_x - x), y + share * (next_y - y)))
    return corners


def _neighbours(ring: list[Item]) -> Iterable[tuple[Item, Item]]:
    """Each item of a `ring` with the next, and the last with the first."""
    return itertools.pairwise(ring + ring[:1])


class Cell(NamedTuple):
    """One of the pieces into which the edges of some half-planes cut a rectangle."""

    corners: np.ndarray
    within: int  # how many of the half-planes it lies in

    @property
    def middle(self) -> np.ndarray:
        """Its centre of gravity."""
        following = self._following
        x, y = self.corners.T
        next_x, next_y = following.T
        fan = x * next_y - y * next_x  # twice the signed area of the triangle from the origin to each side
        return fan @ (self.corners + following) / (3 * fan.sum())

    def room_around(self, size: np.ndarray) -> float:
        """The gap from its sides to a rectangle of this `size` at its middle. It is negative if that does not fit."""
        sides = self._following - self.corners
        lengths = np.hypot(*sides.T)
        is_side = lengths > NO_AREA  # an edge through a corner repeats that corner
        normals = sides[is_side, ::-1] * (1, -1) / lengths[is_side, None]
        distances = abs(((self.corners[is_side] - self.middle) * normals).sum(1))
        return float((distances - abs(normals) @ size / 2).min())

    @property
    def _following(self) -> np.ndarray:
        """The corner after each."""
        return np.concatenate([self.corners[1:], self.corners[:1]])


def cells(extent: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> list[Cell]:
    """All the pieces that a few half-planes make. `extent`, `normals` and `offsets` are as for `intersection`."""
    found = []
    for sides in itertools.product((1, -1), repeat=len(normals)):
        signs = np.array(sides)
        if len(corners := intersection(extent, signs[:, None] * normals, signs * offsets)):
            found.append(Cell(corners, within=sides.count(1)))
    return found
