"""The few points that lie so far off that a picture with them in it would show little of the rest."""

import numpy as np

# Beyond each end of an axis, there may be this share of the points, or else so many if they are under a tenth.
FEW_SHARE = 0.02
FEW = 3
ONE_IN = 10

# The gap that parts outliers from the bulk, in spans of that. It is wider for a bulk with long tails of its own.
LEAST_GAP = 2
MOST_GAP = 20
GAP_FOR_TAILS = 0.6  # times the bulk's span in interquartile ranges


def outliers(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Whether each of `points` is one along each axis: (points, axes). A far-off class among `labels` has none."""
    is_far = np.column_stack([_beyond_a_gap(values) for values in points.T.astype(float)])
    far_counts = np.bincount(labels, is_far.any(1))
    is_far[(2 * far_counts >= np.bincount(labels))[labels]] = False
    return is_far


def _beyond_a_gap(values: np.ndarray) -> np.ndarray:
    few = min(max(FEW, int(FEW_SHARE * len(values))), len(values) // ONE_IN)
    ordered = np.sort(values)
    low = ordered[few]
    for _ in range(2):  # each end depends on the other, and the first guess at the low one is too tight
        high = _end_of_bulk(ordered, low, few)
        low = -_end_of_bulk(-ordered[::-1], -high, few)
    return (values < low) | (values > high)


def _end_of_bulk(ordered: np.ndarray, start: float, few: int) -> float:
    """The value before the first wide gap among the last `few`, for a bulk that begins at `start`."""
    tail = ordered[-few - 1 :]
    spans = tail[:-1] - start
    quarter = len(ordered) // 4
    middle_half = ordered[-quarter - 1] - ordered[quarter]
    gaps = np.clip(GAP_FOR_TAILS * spans / middle_half, LEAST_GAP, MOST_GAP) if middle_half else MOST_GAP
    is_wide = (spans > 0) & (np.diff(tail) > gaps * spans)
    return float(tail[is_wide.argmax() if is_wide.any() else -1])
