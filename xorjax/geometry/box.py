"""Rectangles in design pixels: those of a frame whose short side is 1080, with y downwards."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

FEW_POINTS = 40  # under this, NumPy takes longer to start than Python takes to finish


class Box(NamedTuple):
    """An upright rectangle, from its `left` and `top` edges and its `width` and `height`."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def x(self) -> float:
        """Of its centre."""
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        """Of its centre."""
        return self.top + self.height / 2

    @property
    def corners(self) -> np.ndarray:
        """Clockwise from the top left."""
        left, top, width, height = self
        right = left + width
        bottom = top + height
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> "Box":
        """The box of this `width` and `height` whose centre is at `x`, `y`."""
        return cls(x - width / 2, y - height / 2, width, height)

    @classmethod
    def around_point(cls, x: float, y: float, reach: float) -> "Box":
        """The square that extends this `reach` to each side of `x`, `y`."""
        return cls(x - reach, y - reach, 2 * reach, 2 * reach)

    @classmethod
    def around(cls, points: np.ndarray) -> "Box":
        """The smallest box that holds `points`, which are (points, 2)."""
        if len(points) < FEW_POINTS:
            xs, ys = points.T.tolist()
            left = min(xs)
            top = min(ys)
            return cls(left, top, max(xs) - left, max(ys) - top)
        by_axis = np.ascontiguousarray(points.T)
        left, top = by_axis.min(1).tolist()
        right, bottom = by_axis.max(1).tolist()
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def enclosing(cls, boxes: Iterable["Box"]) -> "Box":
        """The smallest box that holds all these `boxes`."""
        return cls.around(np.concatenate([box.corners for box in boxes]))

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """With its `left`, `top`, `right` and `bottom` edges each moved inwards by so much."""
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def grown(self, by: float) -> "Box":
        """With every edge moved outwards `by` so much."""
        left, top, width, height = self
        return Box(left - by, top - by, width + 2 * by, height + 2 * by)

    def shifted(self, across: float, down: float) -> "Box":
        """Moved so far `across` and `down`."""
        return Box(self.left + across, self.top + down, self.width, self.height)

    def towards(self, other: "Box", share: float) -> "Box":
        """The box that is `share` of the way from this one to `other`."""
        return Box(*((1 - share) * mine + share * theirs for mine, theirs in zip(self, other)))

    def overlap(self, other: "Box") -> "Box":
        """The part that lies in `other` too. It has no width or no height if there is none."""
        left = max(self.left, other.left)
        top = max(self.top, other.top)
        right = min(self.right, other.right)
        bottom = min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def meets(self, other: "Box") -> bool:
        """Whether it shares any area with `other`."""
        _, _, width, height = self.overlap(other)
        return width > 0 and height > 0

    def square(self) -> "Box":
        """The largest square in the middle, on whole pixels."""
        side = max(int(min(self.width, self.height)), 1)
        return Box(round(self.x - side / 2), round(self.y - side / 2), side, side)

    def parts(self, widths: Sequence[float]) -> list["Box"]:
        """Boxes of these `widths` and its own height, side by side from its left."""
        lefts = self.left + np.cumsum(widths) - widths
        return [self._replace(left=left, width=width) for left, width in zip(lefts.tolist(), widths)]

    def cells(self, count: int, columns: int, gap: float = 0, row_gap: float | None = None) -> list["Box"]:
        """Equal cells in reading order. A short last row is centred.

        Args:
            count: How many cells.
            columns: How many make a full row.
            gap: The space between two columns.
            row_gap: The space between two rows, if that differs.
        """
        if row_gap is None:
            row_gap = gap
        rows = math.ceil(count / columns)
        across = (self.width + gap) / columns
        down = (self.height + row_gap) / rows
        last_indent = (rows * columns - count) / 2
        cells = []
        for index in range(count):
            row, column = divmod(index, columns)
            indent = last_indent if row == rows - 1 else 0
            cells.append(
                Box(self.left + (column + indent) * across, self.top + row * down, across - gap, down - row_gap)
            )
        return cells
