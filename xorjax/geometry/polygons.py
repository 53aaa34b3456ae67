"""Many convex polygons, which are all cut at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

ON_THE_LINE = 1e-10  # a value this small against the largest is 0, so that rounding cuts off no slivers


class Split(NamedTuple):
    """The result of a cut."""

    polygons: "Polygons"  # each in its old place, less any part that was cut off; and then those parts
    parents: np.ndarray  # for each of those parts, the index of the polygon that it was cut from
    segments: np.ndarray  # (parts, 2, 2): the two ends of each cut, which has the part on its left


@dataclass(frozen=True, eq=False)
class Polygons:
    """Convex polygons, kept end to end.

    Args:
        corners: (corners, 2), polygon after polygon, each anticlockwise.
        sizes: How many corners each polygon has.
    """

    corners: np.ndarray
    sizes: np.ndarray

    @classmethod
    def one(cls, corners: np.ndarray) -> "Polygons":
        """The single polygon with these `corners`, which run anticlockwise."""
        return cls(np.asarray(corners, float), np.array([len(corners)]))

    @classmethod
    def rectangle(cls, extent: np.ndarray) -> "Polygons":
        """The single rectangle that covers `extent`, which is (low, high) across and then up."""
        (left, right), (bottom, top) = extent
        return cls.one(np.array([(left, bottom), (right, bottom), (right, top), (left, top)]))

    @classmethod
    def joined(cls, groups: list["Polygons"]) -> "Polygons":
        """The polygons of all the `groups`, in order."""
        corners = np.concatenate([group.corners for group in groups])
        return cls(corners, np.concatenate([group.sizes for group in groups]))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> np.ndarray:
        """The index of each polygon's first corner."""
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def following(self) -> np.ndarray:
        """For each corner, the index of the next around its polygon."""
        following = np.arange(1, len(self.corners) + 1)
        following[self.starts + self.sizes - 1] = self.starts
        return following

    @property
    def middles(self) -> np.ndarray:
        """A point inside each: the mean of its corners."""
        return self.totals(self.corners) / self.sizes[:, None]

    @property
    def areas(self) -> np.ndarray:
        """The area of each polygon."""
        x, y = (self.corners - self.at_corners(self.middles)).T
        return self.totals(x * y[self.following] - y * x[self.following]) / 2

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each polygon, the sum of `values`, which has one for each corner."""
        return np.add.reduceat(values, self.starts)

    def at_corners(self, values: np.ndarray) -> np.ndarray:
        """For each corner, its polygon's entry in `values`."""
        return values.repeat(self.sizes, axis=0)

    def apart(self, values: np.ndarray) -> list[np.ndarray]:
        """`values`, which has one for each corner, as an array for each polygon."""
        return [values[start : start + size] for start, size in zip(self.starts.tolist(), self.sizes.tolist())]

    def chosen(self, is_kept: np.ndarray) -> "Polygons":
        """The polygons for which `is_kept` is true."""
        return Polygons(self.corners[self.at_corners(is_kept)], self.sizes[is_kept])

    def cut(self, values: np.ndarray) -> Split:
        """Cut off the parts where a function is above 0. It is linear on each, with `values` at the corners."""
        sides = np.sign(values) * (abs(values) > ON_THE_LINE * abs(values).max(initial=0))
        is_split = np.logical_and(self.totals(sides > 0), self.totals(sides < 0))
        marked, sides = self._with_crossings(values, sides)
        is_in_split = marked.at_corners(is_split)

        is_above = is_in_split & (sides > 0)
        stays = ~is_above
        leaves = is_in_split & (sides >= 0)
        corners = np.concatenate([marked.corners.compress(stays, axis=0), marked.corners.compress(leaves, axis=0)])
        sizes = np.concatenate([marked.totals(stays), marked.totals(leaves)[is_split]])

        is_next_above = is_above[marked.following]
        starts = marked.following[is_above & ~is_next_above]
        ends = np.flatnonzero(stays & is_next_above)
        return Split(
            Polygons(corners, sizes), np.flatnonzero(is_split), marked.corners[np.column_stack([starts, ends])]
        )

    def _with_crossings(self, values: np.ndarray, sides: np.ndarray) -> tuple["Polygons", np.ndarray]:
        """These polygons and their `sides`, with a corner added wherever an edge goes from one side to the other."""
        is_crossed = sides * sides[self.following] < 0
        before = np.flatnonzero(is_crossed)
        after = self.following[before]
        share = values[before] / (values[before] - values[after])
        copies = 1 + is_crossed
        added = before + np.arange(1, len(before) + 1)
        corners = self.corners.repeat(copies, axis=0)
        corners[added] += share[:, None] * (self.corners[after] - self.corners[before])
        sides = sides.repeat(copies)
        sides[added] = 0
        return Polygons(corners, self.totals(copies)), sides
