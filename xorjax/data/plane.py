"""The flat plane on which data with more than two inputs is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

RIDGE = 1e-4  # in variances: it keeps a plane whole where the points lie on a line


class OneInput(NamedTuple):
    """An axis that is an input, in its own units."""

    input: int


class Blend(NamedTuple):
    """An axis that is a weighted sum of inputs."""

    heaviest: int  # the input that counts most in it


class Score(NamedTuple):
    """An axis that is a linear model's last score for one class, less the mean of those for some others."""

    of: int
    against: tuple[int, ...]  # none, where two classes share one score
    heaviest: int


Meaning = OneInput | Blend | Score


@dataclass(frozen=True, eq=False)
class Plane:
    """A way from the inputs to a picture's two coordinates, and one back.

    Args:
        directions: (inputs, 2). A point's coordinates are `x @ directions + offset`.
        offset: (2,).
        origin: (inputs,). The inputs for which a place is coloured are `origin + place @ basis`.
        basis: (2, inputs).
        meanings: What each axis is.
        is_slice: Whether the axes are the first two inputs, and all the others are held still.
    """

    directions: np.ndarray
    offset: np.ndarray
    origin: np.ndarray
    basis: np.ndarray
    meanings: tuple[Meaning, ...]
    is_slice: bool = False

    @classmethod
    def sliced(cls, medians: np.ndarray, held: Mapping[int, float]) -> "Plane":
        """That of the first two inputs. Each other is at its value in `held`, or else at that in `medians`."""
        origin = np.array([held.get(index, median) for index, median in enumerate(medians)], float)
        origin[:2] = 0
        basis = np.eye(2, len(medians))
        return cls(basis.T, np.zeros(2), origin, basis, (OneInput(0), OneInput(1)), is_slice=True)

    @classmethod
    def through(
        cls, x: np.ndarray, directions: np.ndarray, offset: np.ndarray, meanings: tuple[Meaning, ...]
    ) -> "Plane":
        """Of all the planes with these `directions`, `offset` and `meanings`, the nearest to the points `x`."""
        mean = x.mean(0)
        centred = x - mean
        covariance = centred.T @ (centred @ directions) / len(x) + RIDGE * spread_of(x)[:, None] ** 2 * directions
        basis = np.linalg.solve(directions.T @ covariance, covariance.T)
        return cls(directions, offset, mean - (mean @ directions + offset) @ basis, basis, meanings)

    def coordinates(self, x: np.ndarray) -> np.ndarray:
        """Where the points `x`, (points, inputs), are drawn: (points, 2)."""
        return x @ self.directions + self.offset

    def inputs_at(self, coordinates: np.ndarray) -> np.ndarray:
        """The inputs, (points, inputs), of the places on it at these `coordinates`."""
        return self.origin + coordinates @ self.basis

    def shared(self) -> "Plane":
        """The same plane for several models, to the rest of which one model's score is just a blend."""
        meanings = tuple(Blend(axis.heaviest) if isinstance(axis, Score) else axis for axis in self.meanings)
        return replace(self, meanings=meanings)


def spread_of(x: np.ndarray) -> np.ndarray:
    """Each input's standard deviation over the points `x`, or 1 if it is constant."""
    return np.where(np.ptp(x, axis=0) > 0, x.std(0), 1)
