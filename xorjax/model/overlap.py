"""Whether the classes are mixed together, so that no model of any shape can be expected to tell them apart."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import NOISY_GOAL, Dataset
from xorjax.model.separability import separable

NEIGHBOURS = 3
LEAST_JUDGED = 8  # a class with fewer points has too few neighbours of its own to tell by
MOST_ASKED = 300  # of each class
MOST_VALUES = 400_000  # of each class, among which the neighbours are looked for


class Agreement(NamedTuple):
    """The share of points whose nearest neighbours are mostly of their own class."""

    typical: float  # the mean over the classes, so that a large one cannot hide a small one
    weakest: float  # in the class where it is least


@lru_cache(maxsize=32)
def classes_overlap(data: Dataset) -> bool:
    """Whether over 5% of some class of `data` lies among the others, and no flat boundary parts them after all."""
    return data.noisy and neighbours_agree(data).weakest < NOISY_GOAL and not separable(data.x, data.y)


@lru_cache(maxsize=32)
def neighbours_agree(data: Dataset) -> Agreement:
    """How far the points of `data` agree with their neighbours, by standardised inputs. Large data is sampled."""
    from scipy.spatial import KDTree  # slow to import

    rng = np.random.default_rng(0)
    members = [rng.permutation(np.flatnonzero(data.y == label)) for label in range(len(data.classes))]
    rows = np.concatenate([each[: MOST_VALUES // data.inputs] for each in members])
    rows = rng.permutation(rows)  # so that among points at one place, no class is always the nearest
    spread = data.x[rows].std(0)
    spread[spread == 0] = 1
    tree = KDTree(data.x[rows] / spread)
    shares = []
    for label, each in enumerate(members):
        if len(each) < LEAST_JUDGED:
            continue
        asked = each[:MOST_ASKED]
        _, places = tree.query(data.x[asked] / spread, NEIGHBOURS + 1)  # a point finds itself too
        nearest = rows[places]
        others = nearest != asked[:, None]
        own = (others & (data.y[nearest] == label)).sum(1)
        shares.append(np.mean(2 * own > others.sum(1)))
    if not shares:
        return Agreement(typical=1, weakest=1)
    return Agreement(typical=float(np.mean(shares)), weakest=float(min(shares)))
