"""The nearest place on some lines."""

from collections.abc import Sequence

import numpy as np

TINY = 1e-12  # stands in for the squared length of a segment that has none


def nearest_on(lines: Sequence[np.ndarray], points: np.ndarray) -> np.ndarray:
    """For each of `points`, (points, 2), the nearest place on any of the polylines `lines`."""
    starts = np.concatenate([line[:-1] for line in lines])
    reaches = np.concatenate([np.diff(line, axis=0) for line in lines])
    offsets = points[:, None] - starts
    shares = ((offsets * reaches).sum(-1) / np.maximum((reaches**2).sum(-1), TINY)).clip(0, 1)
    misses = offsets - shares[..., None] * reaches
    best = (misses**2).sum(-1).argmin(1)
    return points - misses[np.arange(len(points)), best]
