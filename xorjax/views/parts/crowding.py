"""How crowded a picture's points are: whether they share places, and whether they could bury a boundary."""

from functools import lru_cache

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.sampling import MOST_SHOWN, sample_of, sampled_rows
from xorjax.views.parts.stacks import place_numbers

# Points could bury a boundary if they lie at more places than this, or at so many in one cell of a grid.
MANY_PLACES = 250
CROWDED_CELL = 14
CELLS = 22  # along a side


def on_unit_square(data: Dataset, rows: np.ndarray) -> np.ndarray:
    """Where these `rows` of `data` lie in its plot, from 0 to 1 across and up."""
    return (data.coordinates[rows] - data.extent[:, 0]) / np.ptp(data.extent, axis=1)


@lru_cache(maxsize=128)
def tallest_stack(data: Dataset, most: int = MOST_SHOWN) -> int:
    """The most points at any one place, in a picture of up to `most` of those in `data`."""
    rows, counts = sample_of(data, most)
    return int(np.bincount(place_numbers(on_unit_square(data, rows)), counts).max())


@lru_cache(maxsize=128)
def has_pies(data: Dataset, most: int = MOST_SHOWN) -> bool:
    """Whether points of different kinds share a place, in a picture of up to `most` of those in `data`."""
    rows = sampled_rows(data, most)
    places = place_numbers(on_unit_square(data, rows))
    kinds = np.column_stack([places, data.y[rows], data.in_training[rows]])
    return len(np.unique(kinds, axis=0)) > len(np.unique(places))


@lru_cache(maxsize=128)
def is_dense(data: Dataset, most: int) -> bool:
    """Whether the points could bury a boundary, in a picture of up to `most` of those in `data`."""
    places = np.unique(on_unit_square(data, sampled_rows(data, most)), axis=0)
    _, in_cells = np.unique(np.floor(CELLS * places), axis=0, return_counts=True)
    return len(places) > MANY_PLACES or in_cells.max() >= CROWDED_CELL
