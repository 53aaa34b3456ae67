"""Extents: the (low, high) along each axis of a rectangle or a box, as an array with a row for each axis."""

import numpy as np


def extent_around(middle: np.ndarray, half: np.ndarray) -> np.ndarray:
    """The extent that reaches `half` to each side of `middle`, along each axis."""
    return np.column_stack([middle - half, middle + half])


def normalised(points: np.ndarray, extent: np.ndarray) -> np.ndarray:
    """`points`, scaled so that `extent` runs from -1 to 1 along each axis."""
    return 2 * (points - extent[:, 0]) / np.ptp(extent, axis=1) - 1
