"""Which rows of the data a picture shows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset

HANDFUL = 8  # this few points keep their order, as in a truth table
MOST_SHOWN = 1000
FEWEST_OF_A_CLASS = 5  # in a sample
RARE_ROOM = 0.05  # the share of a sample that a rare class may take
OVER_REPRESENTED = 1.5  # times its share of the data


class Sample(NamedTuple):
    """The `rows` to draw, in order, and the `counts` of identical rows that they stand for."""

    rows: np.ndarray
    counts: np.ndarray


@lru_cache(maxsize=128)
def sample_of(data: Dataset, most: int = MOST_SHOWN) -> Sample:
    """Up to `most` of the rows of `data` that are in view. They are shuffled, but rare classes come last, on top."""
    count = len(data.y)
    order = np.random.default_rng(0).permutation(count) if count > HANDFUL else np.arange(count)
    if data.in_view.any():
        order = order[data.in_view[order]]
    order = order[np.argsort(np.isin(data.y[order], data.rare_classes), kind="stable")] if data.rare_classes else order
    if len(order) <= most:
        return Sample(order, np.ones(len(order), int))
    if distinct := _distinct(data, order, most):
        return distinct
    rows = order[_kept(data, order, most)]
    return Sample(rows, np.ones(len(rows), int))


def sampled_rows(data: Dataset, most: int = MOST_SHOWN) -> np.ndarray:
    """The rows of `sample_of(data, most)`."""
    return sample_of(data, most).rows


def over_represented(data: Dataset, most: int = MOST_SHOWN) -> list[int]:
    """The rare classes of `data` that have well over their share of a sample of `most`."""
    rows, counts = sample_of(data, most)
    in_view = data.y[data.in_view]

    def is_over(index: int) -> bool:
        shown = counts[data.y[rows] == index].sum()
        return bool(shown * len(in_view) > OVER_REPRESENTED * (in_view == index).sum() * counts.sum() > 0)

    return list(filter(is_over, data.rare_classes))


def _distinct(data: Dataset, order: np.ndarray, most: int) -> Sample | None:
    """One of each set of identical rows, if there are no more than `most` sets. Then nothing is left out."""
    if any(len(np.unique(values)) > most for values in data.x[order, :2].T):  # this is much quicker to tell
        return None
    table = np.column_stack([data.x[order], data.y[order], data.in_training[order]])
    _, firsts, counts = np.unique(table, axis=0, return_index=True, return_counts=True)
    return Sample(order[np.sort(firsts)], counts[np.argsort(firsts)]) if len(firsts) <= most else None


def _kept(data: Dataset, order: np.ndarray, most: int) -> np.ndarray:
    """Whether each of the rows in `order` is in the sample."""
    labels = data.y[order]
    reserved = np.full(len(data.classes), FEWEST_OF_A_CLASS)
    for index in data.rare_classes:
        count = int((labels == index).sum())
        fair = round(most * count / len(order))
        reserved[index] = min(count, max(FEWEST_OF_A_CLASS, int(RARE_ROOM * most), fair))
    room = most - reserved.sum()
    keep = np.arange(len(order)) < room
    is_trained_on = data.in_training[order]
    if is_trained_on.sum() <= room / 2:  # a few training points shape the whole boundary, so all are seen
        keep = is_trained_on | (np.cumsum(~is_trained_on) <= room - is_trained_on.sum())
    for index, count in enumerate(reserved):
        keep[np.flatnonzero(labels == index)[:count]] = True
    return keep
