"""Lines to show by hand, as rows of (w1, w2, b)."""

import numpy as np

from xorjax.data.dataset import Dataset

STEEPNESS = 4 * 2**0.5  # which makes the first line (4, 4, -2)
CORNER_CUT = 2**0.5 / 4  # that line's distance from the middle of a truth table
MOMENTS = 240  # in a line's way round
TRIED_SEGMENTS = 400
SEGMENT_REACH = 0.44  # from the middle, against the picture's size
CLEARANCE = 0.1  # of a segment's ends from the line


def line(angle: np.ndarray | float, distance: np.ndarray | float, data: Dataset) -> np.ndarray:
    """The line with class 1 towards `angle`, in radians, beyond `distance` from the middle of the picture of `data`."""
    angle, distance = np.broadcast_arrays(angle, distance)
    normal = np.stack([np.cos(angle), np.sin(angle)], -1)
    bias = -distance - normal @ data.extent.mean(1)
    return STEEPNESS * np.concatenate([normal, bias[..., None]], -1)


def turning_line(data: Dataset, rng: np.random.Generator, turns: float = 1) -> np.ndarray:
    """A line that turns round while it slides to and fro. It starts by cutting off one corner.

    Args:
        data: The points that it moves among.
        rng: Picks which way it turns, and how often it slides.
        turns: How many times it goes round.
    """
    time = np.linspace(0, 1, MOMENTS)
    direction = rng.choice([-1, 1])
    slides = rng.integers(2, 5)
    angle = np.pi / 4 + 2 * np.pi * turns * time * direction
    distance = -CORNER_CUT * np.cos(2 * np.pi * slides * time)
    return line(angle, distance, data)


def segments_beyond(weights: np.ndarray, data: Dataset, rng: np.random.Generator, count: int = 4) -> np.ndarray:
    """(segments, 2, 2): long segments whose ends are well on a line's class 1 side.

    Args:
        weights: The line.
        data: The points in whose picture they lie.
        rng: Picks them.
        count: The most to give.
    """
    normal = weights[:2]
    bias = weights[2]
    middle = data.extent.mean(1)
    reach = SEGMENT_REACH * np.ptp(data.extent, axis=1)
    ends = rng.uniform(middle - reach, middle + reach, (TRIED_SEGMENTS, 2, 2))
    is_beyond = (ends @ normal + bias > CLEARANCE * STEEPNESS).all(1)
    is_long = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > reach.min()
    return ends[is_beyond & is_long][:count]
