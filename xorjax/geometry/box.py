"""Rectangles in design pixels: those of a frame whose short side is 1080, with y downwards."""

from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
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
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    @property
    def corners(self) -> np.ndarray:
        """Clockwise from the top left."""
        return np.array(
            [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
        )

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    @classmethod
    def around(cls, points: np.ndarray) -> "Box":
        if len(points) < 40:  # NumPy takes longer to start than Python takes to finish
            xs, ys = points.T.tolist()
            return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        by_axis = np.ascontiguousarray(points.T)
        (left, top), (right, bottom) = by_axis.min(1).tolist(), by_axis.max(1).tolist()
        return cls(left, top, right - left, bottom - top)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def grown(self, by: float) -> "Box":
        left, top, width, height = self
        return Box(left - by, top - by, width + 2 * by, height + 2 * by)

    def square(self) -> "Box":
        """The largest square in the middle, on whole pixels."""
        side = max(int(min(self.width, self.height)), 1)
        return Box(round(self.x - side / 2), round(self.y - side / 2), side, side)

    def cells(self, count: int, columns: int, gap: float = 0, row_gap: float | None = None) -> list["Box"]:
        """`count` equal cells in reading order. A short last row is centred."""
        rows, row_gap = -(-count // columns), gap if row_gap is None else row_gap
        across, down = (self.width + gap) / columns, (self.height + row_gap) / rows
        spare = (rows * columns - count) / 2
        places = (
            (index % columns + spare * (index // columns == rows - 1), index // columns) for index in range(count)
        )
        return [Box(self.left + x * across, self.top + y * down, across - gap, down - row_gap) for x, y in places]
