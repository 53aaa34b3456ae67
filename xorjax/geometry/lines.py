"""Boundaries that are set by hand and not trained, as rows of (w1, w2, b)."""

import numpy as np

from xorjax.data.dataset import Dataset

STEEPNESS = 20  # the length of a line's weights: enough for two plain sides
TRIED_SEGMENTS = 2000
SEGMENT_REACH = 0.42  # from the middle, against the picture's size
LEAST_LENGTH = 0.8  # against the longer reach
CLEARANCE = 0.1  # of a segment's ends from the line


def line(angle: np.ndarray | float, distance: np.ndarray | float, data: Dataset) -> np.ndarray:
    """The line with class 1 towards `angle`, in radians, beyond `distance` from the middle of the picture of `data`."""
    angle, distance = np.broadcast_arrays(angle, distance)
    normal = np.stack([np.cos(angle), np.sin(angle)], -1)
    bias = -distance - normal @ data.extent.mean(1)
    return STEEPNESS * np.concatenate([normal, bias[..., None]], -1)


def segments_behind(weights: np.ndarray, extent: np.ndarray, rng: np.random.Generator, count: int = 3) -> np.ndarray:
    """(segments, 2, 2): long segments whose ends are well on a line's class 0 side, each from left to right.

    Args:
        weights: The line.
        extent: The (low, high) of the picture in which they lie, across and up.
        rng: Picks them.
        count: The most to give.
    """
    normal = weights[:2]
    bias = weights[2]
    middle = extent.mean(1)
    reach = SEGMENT_REACH * np.ptp(extent, axis=1)
    ends = rng.uniform(middle - reach, middle + reach, (TRIED_SEGMENTS, 2, 2))
    is_behind = (ends @ normal + bias < -CLEARANCE * STEEPNESS).all(1)
    is_long = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > LEAST_LENGTH * reach.max()
    runs_right = ends[:, 0, 0] < ends[:, 1, 0]  # so that one does not pass through a point on its way to the next
    return ends[is_behind & is_long & runs_right][:count]
