"""Some of a dataset's training points, with all of its held-out ones."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.plane import Plane


@dataclass(frozen=True, eq=False)
class Subset(Dataset):
    """A part of a dataset. It is framed and sliced as the whole is, so that pictures of the two line up.

    Args:
        whole: What it is a part of.
        rows: Where each of its points is in that.
    """

    whole: Dataset = field(kw_only=True)
    rows: np.ndarray = field(kw_only=True)

    @cached_property
    def extent(self) -> np.ndarray:
        return self.whole.extent

    @property
    def is_cropped(self) -> bool:
        return self.whole.is_cropped

    @property
    def spans(self) -> np.ndarray:
        return self.whole.spans

    @cached_property
    def medians(self) -> np.ndarray:
        return self.whole.medians

    @property
    def chooses_plane(self) -> bool:
        return False

    @cached_property
    def plane(self) -> Plane:
        return self.whole.plane


def nested_subsets(data: Dataset, counts: list[int], rng: np.random.Generator) -> list[Subset]:
    """Parts of `data` that share its held-out points. Each has the training points of any that is smaller.

    Args:
        data: The whole.
        counts: How many training points each is to have. The classes keep their shares, and each has a point.
        rng: Picks the points.
    """
    order = _classes_in_step(data, rng)
    subsets = []
    for count in counts:
        rows = np.sort(np.concatenate([order[:count], data.held_out]))
        held_out = np.flatnonzero(~data.in_training[rows])
        points = (data.x[rows], data.y[rows], data.classes, data.columns, data.noisy, held_out)
        subsets.append(Subset(*points, whole=data, rows=rows))
    return subsets


def _classes_in_step(data: Dataset, rng: np.random.Generator) -> np.ndarray:
    """The training rows, shuffled so that each class is spread evenly through them from the very start."""
    rows = rng.permutation(np.flatnonzero(data.in_training))
    through_its_class = np.zeros(len(rows))
    for label in np.unique(data.y[rows]):
        members = data.y[rows] == label
        through_its_class[members] = np.linspace(0, 1, members.sum(), endpoint=False)
    return rows[np.argsort(through_its_class, kind="stable")]
