"""The part of the plane that a picture shows."""

from collections.abc import Sequence

import numpy as np

FEW_POINTS = 8  # up to this many are drawn as a truth table
# From the middle of the picture to its edge, against the span of the points.
REACH = 0.6
FEW_POINTS_REACH = 1.0
FEW_WHOLE_NUMBERS = 12  # the longest span of an input whose whole values are steps, and not measurements
AROUND_WHOLE_NUMBERS = 0.25  # further room at its ends, where points pile up

Limits = tuple[float, float] | None


def takes_few_whole_numbers(points: np.ndarray) -> np.ndarray:
    """For each axis of `points`, whether they all lie at a few whole numbers."""
    spans = np.ptp(points, axis=0)
    return (points == np.round(points)).all(0) & (spans > 0) & (spans <= FEW_WHOLE_NUMBERS)


def bounds_of(points: np.ndarray) -> np.ndarray:
    """(low, high) along each axis of `points`, with room for the piles at a few whole numbers."""
    room = AROUND_WHOLE_NUMBERS * takes_few_whole_numbers(points) * (len(points) > FEW_POINTS)
    return np.column_stack([points.min(0) - room, points.max(0) + room])


def extent_of(points: np.ndarray, limits: Sequence[Limits], *, are_alike: bool) -> np.ndarray:
    """(low, high) along each axis, with room around the points.

    Args:
        points: (points, axes).
        limits: For each axis, any that the user chose.
        are_alike: Whether the axes measure like quantities, so that circles should stay round.
    """
    low, high = bounds_of(points).T
    span = np.where(high > low, high - low, np.maximum(abs(low), 1))
    if are_alike and span.max() < 2 * span.min():
        span[:] = span.max()
    half = span * (FEW_POINTS_REACH if len(points) <= FEW_POINTS else REACH)
    middle = (low + high) / 2
    usual = np.column_stack([middle - half, middle + half])
    return np.array([chosen or own for chosen, own in zip(limits, usual)], float)
