"""How well a flat boundary does in each layer's space."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model import network
from xorjax.model.losses import LOSSES
from xorjax.model.snapshot import Snapshot
from xorjax.model.whitening import whiten

PENALTY = 1e-5  # on whitened weights: without one, classes that can be separated have no best boundary
MOST_FITTED = 20_000  # training points; of more, an even sample
ITERATIONS = 300
SHARE_PLACES = 2  # decimals, so that three thirds make a whole point


class Probe(NamedTuple):
    """A linear model on one layer's outputs."""

    weights: np.ndarray  # (units, outputs)
    biases: np.ndarray
    credit: np.ndarray  # for each point of the data: 1 if right, 0 if wrong, and a share if tied
    right: int  # how many training points it gets right; those that are tied count for their share, as in accuracy
    is_tied: bool  # whether it leaves every training point undecided
    is_one_sided: bool  # whether it gives them all the same class


@lru_cache(maxsize=8)
def probes(snapshot: Snapshot) -> list[Probe]:
    """One for the inputs of `snapshot`, and one for each hidden layer.

    The last is the network's own output layer. The others are logistic regressions, fitted to the training points.
    """
    data = snapshot.model.data
    *earlier, last, _ = snapshot.forward(snapshot.model.encoded)
    rows = np.flatnonzero(data.in_training)
    rows = np.random.default_rng(0).permutation(rows)[:MOST_FITTED]
    layers = [_fitted(values[:, rows], data.targets[:, rows]) for values in earlier]
    return [_judged(layer, values, data) for layer, values in zip([*layers, snapshot.layers[-1]], [*earlier, last])]


def _judged(layer: tuple[np.ndarray, np.ndarray], values: np.ndarray, data: Dataset) -> Probe:
    scores = network.affine(layer, values)
    credit = network.credit(scores, data.targets)
    earned = credit[data.in_training]
    chosen = scores.argmax(0) if len(scores) > 1 else scores[0] > 0
    return Probe(
        *layer,
        credit,
        right=int(round(earned.sum(dtype=float), SHARE_PLACES)),
        is_tied=bool(((earned > 0) & (earned < 1)).all()),
        is_one_sided=len(np.unique(chosen[data.in_training])) == 1,
    )


def _fitted(values: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (W, b) of least cross-entropy for `values`, which are (units, points)."""
    from scipy.optimize import minimize  # slow to import

    white = whiten(values.T)
    loss = LOSSES["cross-entropy"]
    sizes = (white.points.shape[1], len(targets))

    def objective_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        [(weights, biases)] = network.unflatten(flat, sizes)
        scores = network.affine((weights, biases), white.points.T)
        slopes = loss.slopes(scores, targets) / len(white.points)
        objective = loss.of_points(scores, targets).mean() + network.penalty([(weights, biases)], PENALTY, 0)
        return objective, network.flatten([(white.points.T @ slopes.T + PENALTY * weights, slopes.sum(1))])

    start = np.zeros(network.parameter_count(sizes))
    result = minimize(objective_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    [(white_weights, biases)] = network.unflatten(result.x, sizes)
    weights = white.basis @ white_weights
    return weights, biases - white.centre @ weights
