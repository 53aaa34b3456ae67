"""A grid on the input plane, whose lines lie at round numbers."""

import math

import numpy as np

FEWEST_CELLS = 7  # along each side of the data's own square
STEPS = (5, 2.5, 1)  # times a power of ten: each divides every spacing of ticks that is at least as large
STAGGER = 0.5  # of the time in which a grid is traced, the share from its first line's start to its last one's


class Grid:
    """Grid lines that are the same in every view of the same data. Ticks that are `steps` or more apart fall on them.

    Args:
        square: The data's own extent: (low, high) for each of the two inputs.
    """

    def __init__(self, square: np.ndarray) -> None:
        self.steps = np.array([_step(span) for span in np.ptp(square, axis=1)])

    def values(self, extent: np.ndarray) -> list[np.ndarray]:
        """For each of the two inputs, where the lines cross it within `extent`."""
        return [
            step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
            for (low, high), step in zip(extent, self.steps)
        ]

    def lines(self, extent: np.ndarray, points: int, traced: float = 1) -> np.ndarray:
        """The lines over a part of the plane, the upright ones first: (lines, points, 2).

        Args:
            extent: That part.
            points: How many lie along each line.
            traced: As it goes from 0 to 1, the lines grow from one side, one after another.
        """
        families = []
        for axis, values in enumerate(self.values(extent)):
            low, high = extent[1 - axis]
            waits = np.linspace(0, STAGGER, len(values))
            lengths = (high - low) * np.clip((traced - waits) / (1 - STAGGER), 0, 1)
            family = np.empty((len(values), points, 2))
            family[..., axis] = values[:, None]
            family[..., 1 - axis] = low + np.outer(lengths, np.linspace(0, 1, points))
            families.append(family[lengths > 0])
        return np.vstack(families)


def _step(span: float) -> float:
    largest = span / FEWEST_CELLS
    power = 10.0 ** math.floor(math.log10(largest))
    return next((factor * power for factor in STEPS if factor * power <= largest), power)
