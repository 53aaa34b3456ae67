"""Convex regions, as what half-planes leave of a rectangle."""

import itertools
from typing import NamedTuple

import numpy as np

NO_AREA = 1e-9  # of the rectangle


def intersection(extent: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The corners of the region where normal · point + offset > 0 for every half-plane. There may be none.

    Args:
        extent: The rectangle's (low, high) along each axis.
        normals: (half-planes, 2).
        offsets: One for each half-plane.
    """
    (left, right), (bottom, top) = extent
    polygon = np.array([[left, bottom], [right, bottom], [right, top], [left, top]], float)
    for normal, offset in zip(normals, offsets):
        polygon = _clipped(polygon, polygon @ normal + offset)
    x, y = (polygon - (left, bottom)).T
    twice_area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1))
    return polygon if twice_area > NO_AREA * (right - left) * (top - bottom) else polygon[:0]


def _clipped(polygon: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """The part of `polygon` where a linear function, which is `sides` at its corners, is above 0."""
    corners = []
    for start, end, before, after in zip(polygon, np.roll(polygon, -1, 0), sides, np.roll(sides, -1)):
        if before > 0:
            corners.append(start)
        if (before > 0) != (after > 0):
            corners.append(start + before / (before - after) * (end - start))
    return np.reshape(corners, (-1, 2))


class Cell(NamedTuple):
    """One of the pieces into which the edges of some half-planes cut a rectangle."""

    corners: np.ndarray
    within: int  # how many of the half-planes it lies in

    @property
    def middle(self) -> np.ndarray:
        """Its centre of gravity."""
        following = np.roll(self.corners, -1, axis=0)
        return np.average(self.corners + following, axis=0, weights=self._fan) / 3

    def room_around(self, size: np.ndarray) -> float:
        """The gap from its sides to a rectangle of this `size` at its middle. It is negative if that does not fit."""
        sides = np.roll(self.corners, -1, axis=0) - self.corners
        lengths = np.hypot(*sides.T)
        is_side = lengths > NO_AREA  # an edge through a corner repeats that corner
        normals = sides[is_side, ::-1] * (1, -1) / lengths[is_side, None]
        distances = abs(((self.corners[is_side] - self.middle) * normals).sum(1))
        return float((distances - abs(normals) @ size / 2).min())

    @property
    def _fan(self) -> np.ndarray:
        """Twice the signed area of the triangle from the origin to each side."""
        x, y = self.corners.T
        return x * np.roll(y, -1) - y * np.roll(x, -1)


def cells(extent: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> list[Cell]:
    """All the pieces that a few half-planes make. `extent`, `normals` and `offsets` are as for `intersection`."""
    found = []
    for sides in itertools.product((1, -1), repeat=len(normals)):
        signs = np.array(sides)
        if len(corners := intersection(extent, signs[:, None] * normals, signs * offsets)):
            found.append(Cell(corners, within=sides.count(1)))
    return found
