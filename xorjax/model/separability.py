"""Whether a linear model can get every point right, decided by linear programming."""

from functools import lru_cache

import numpy as np

from xorjax.model.model import Model
from xorjax.model.whitening import whiten

MOST_WEIGHTS = 600  # past these two sizes the answer would take longer than a render, so there is none
MOST_VALUES = 20_000_000
POINTS_A_ROUND = 400
ROUNDS = 40
NO_GAP = 1e-9  # a gap between the classes, in units of the points' spread, that rounding alone could make


@lru_cache(maxsize=32)
def features_separate(model: Model) -> bool | None:
    """Whether some linear model on the features of `model` gets all its training points right. None if unknown."""
    data = model.data
    if not _can_decide(len(data.y), len(model.features), len(data.classes)):
        return None
    x = data.x[data.in_training].astype(float)
    return separable(np.column_stack([feature(x) for feature in model.features]), data.y[data.in_training])


def separable(points: np.ndarray, labels: np.ndarray) -> bool | None:
    """Whether some linear model gets every point right. None if the problem is too large to decide.

    Only a few hundred points go into each program. If those cannot be separated, nor can all. If they can, the
    weights are tried on all, and the points that they miss join the next program.

    Args:
        points: (points, features).
        labels: Each point's class, as an index.
    """
    present, labels = np.unique(labels, return_inverse=True)
    if len(present) == 1:
        return True
    if not _can_decide(len(points), points.shape[1], len(present)):
        return None
    inputs = np.column_stack([whiten(points).points, np.ones(len(points))])
    own = labels[:, None] == np.arange(len(present))
    chosen = np.random.default_rng(0).permutation(len(labels))[:POINTS_A_ROUND]
    for _ in range(ROUNDS):
        weights = _widest_gap(inputs[chosen], own[chosen])
        if weights is None:
            return None
        scores = inputs @ weights
        gaps = scores[own] - np.where(own, -np.inf, scores).max(1)
        if gaps[chosen].min() <= NO_GAP:
            return False
        missed = np.flatnonzero(gaps <= NO_GAP)
        if not len(missed):
            return True
        worst_first = missed[np.argsort(gaps[missed])]
        chosen = np.append(chosen, worst_first[:POINTS_A_ROUND])
    return None


def _can_decide(points: int, features: int, classes: int) -> bool:
    return (features + 1) * classes <= MOST_WEIGHTS and points * features <= MOST_VALUES


def _widest_gap(inputs: np.ndarray, own: np.ndarray) -> np.ndarray | None:
    """The weights, (inputs, classes) and each within ±1, by which every point's own class leads the furthest."""
    from scipy.optimize import linprog  # slow to import, and a run that gets every point right does without it

    rows, rivals = np.nonzero(~own)
    own_less_rival = own[rows] - np.eye(own.shape[1])[rivals]
    leads = (inputs[rows, :, None] * own_less_rival[:, None, :]).reshape(len(rows), -1)
    count = leads.shape[1]
    # The last unknown is the gap: make it as large as possible, while no lead is smaller.
    result = linprog(
        c=np.append(np.zeros(count), -1),
        A_ub=np.column_stack([-leads, np.ones(len(rows))]),
        b_ub=np.zeros(len(rows)),
        bounds=(-1, 1),
        options={"primal_feasibility_tolerance": NO_GAP / 10, "dual_feasibility_tolerance": NO_GAP / 10},
    )
    return result.x[:count].reshape(inputs.shape[1], -1) if result.success else None
