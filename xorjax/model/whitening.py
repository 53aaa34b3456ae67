"""Features in coordinates where solvers are accurate, whatever their units and however alike they are."""

from typing import NamedTuple

import numpy as np

FLAT = 1e-10  # along a direction with less than this share of the largest spread, points differ only by rounding


class Whitened(NamedTuple):
    """`points` is (the original points - `centre`) @ `basis`. Its columns are uncorrelated, with a spread of 1."""

    points: np.ndarray
    centre: np.ndarray
    basis: np.ndarray


def whiten(points: np.ndarray) -> Whitened:
    """An affine map, so that the same labellings have a flat boundary before and after it.

    Args:
        points: (points, features).
    """
    centre = points.mean(0, dtype=float)
    spread = points.std(0, dtype=float)
    spread = np.where(spread > FLAT * abs(centre), spread, np.inf)  # which makes a constant feature 0
    centred = points - centre
    _, lengths, directions = np.linalg.svd(centred / spread, full_matrices=False)
    kept = lengths > FLAT * lengths[0]
    basis = directions[kept].T / spread[:, None] * (len(points) ** 0.5 / lengths[kept])
    return Whitened(centred @ basis, centre, basis)
