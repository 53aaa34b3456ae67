"""Lines to show by hand, as rows of (w1, w2, b)."""

import numpy as np

from xorjax.data.dataset import Dataset

STEEPNESS = 4 * 2**0.5  # which makes the first line (4, 4, -2)


def line(angle: np.ndarray | float, distance: np.ndarray | float, data: Dataset) -> np.ndarray:
    """Class 1 lies towards `angle`, beyond `distance` from the middle of the picture."""
    angle, distance = np.broadcast_arrays(angle, distance)
    normal = np.stack([np.cos(angle), np.sin(angle)], -1)
    return STEEPNESS * np.concatenate([normal, (-distance - normal @ data.extent.mean(1))[..., None]], -1)


def every_way(data: Dataset, rng: np.random.Generator, turns: float = 1) -> np.ndarray:
    """A line that turns all the way round while it slides to and fro. It starts by cutting off one corner."""
    time = np.linspace(0, 1, 240)
    return line(
        np.pi / 4 + 2 * np.pi * turns * time * rng.choice([-1, 1]),
        -(2**0.5) / 4 * np.cos(2 * np.pi * rng.integers(2, 5) * time),
        data,
    )


def segments_beyond(weights: np.ndarray, data: Dataset, rng: np.random.Generator, count: int = 4) -> np.ndarray:
    """(count, 2, 2): long segments whose ends are well on the line's class 1 side."""
    middle, half = data.extent.mean(1), 0.44 * np.ptp(data.extent, axis=1)
    ends = rng.uniform(middle - half, middle + half, (400, 2, 2))
    ends = ends[(ends @ weights[:2] + weights[2] > 0.1 * STEEPNESS).all(1)]
    return ends[np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > half.min()][:count]
