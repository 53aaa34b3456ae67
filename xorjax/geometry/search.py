"""A scripted path for a line that tries, and fails, to part XOR's classes."""

from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.lines import STEEPNESS, line

# The first line is (4, 3, -2): it cuts off one corner, and gives each point a different whole score.
FIRST_ANGLE = np.arctan2(3, 4)
FIRST_DISTANCE = -0.3
FIRST_STEEPNESS = 5  # gentle, so that the probabilities differ
MOMENTS = 60  # in each leg
SWAY = 0.5  # radians to each side
SLIDE = 0.55  # from the first distance, which is past two of the points


class Legs(NamedTuple):
    """The step at which each leg ends."""

    sway: int
    sharpen: int  # from here on, only the side that a point is on matters
    turn: int
    slide: int
    roam: int
    trades: tuple[int, ...]  # in each, the line wins the point that it lacked


def search(data: Dataset, rng: np.random.Generator) -> tuple[np.ndarray, Legs]:
    """A line's weights at each step, and where its legs end. Each ends with three points right.

    Args:
        data: A truth table.
        rng: Picks which way it turns.
    """
    time = np.linspace(0, 1, MOMENTS + 1)[1:]
    circle = 2 * np.pi * time
    way = rng.choice([-1, 1])
    quarters = [np.pi + (quarter + time) * np.pi / 2 for quarter in range(3)]  # the roam, and then the trades
    soft = FIRST_STEEPNESS / STEEPNESS

    def moved(turned: np.ndarray | float, distance: np.ndarray | float = FIRST_DISTANCE) -> np.ndarray:
        return np.atleast_2d(line(FIRST_ANGLE + way * turned, distance, data))

    legs = [
        soft * moved(0),
        soft * moved(SWAY * np.sin(circle)),
        moved(0),
        moved(circle / 2),
        moved(np.pi, FIRST_DISTANCE + SLIDE * np.sin(circle / 2)),
        *(moved(turned, FIRST_DISTANCE * np.cos(2 * turned)) for turned in quarters),
    ]
    _, sway, sharpen, turn, slide, roam, *trades = (np.cumsum(list(map(len, legs))) - 1).tolist()
    return np.concatenate(legs), Legs(sway, sharpen, turn, slide, roam, tuple(trades))
