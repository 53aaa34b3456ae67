"""The part of the plane that a picture shows."""

from collections.abc import Sequence

import numpy as np

FEW_POINTS = 8  # up to this many are drawn as a truth table
# From the middle of the picture to its edge, against the span of the points.
REACH = 0.6
FEW_POINTS_REACH = 1.0

Limits = tuple[float, float] | None


def extent_of(points: np.ndarray, limits: Sequence[Limits], *, are_alike: bool) -> np.ndarray:
    """(low, high) along each axis, with room around the points.

    Args:
        points: (points, axes).
        limits: For each axis, any that the user chose.
        are_alike: Whether the axes measure like quantities, so that circles should stay round.
    """
    low = points.min(0).astype(float)
    high = points.max(0).astype(float)
    span = np.where(high > low, high - low, np.maximum(abs(low), 1))
    if are_alike and span.max() < 2 * span.min():
        span[:] = span.max()
    half = span * (FEW_POINTS_REACH if len(points) <= FEW_POINTS else REACH)
    middle = (low + high) / 2
    usual = np.column_stack([middle - half, middle + half])
    return np.array([chosen or own for chosen, own in zip(limits, usual)], float)
