"""How much of the gradient reaches each layer of a network, and what holds it back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.model.backprop import forward_and_back
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

MOST_ROWS = 2000  # of the training points, on which a gradient is measured
SATURATED = 0.05  # a slope under this
ALIKE = 1e-3  # units whose weights differ by less than this share of the largest are the same


class Flow(NamedTuple):
    """The gradient of the mean training loss at one moment. It is that of the weights as they are trained.

    Args:
        gradients: That of each layer's weights, (inputs, outputs). The output layer is last.
        sums: Each hidden layer's weighted sums, (units, points).
        slopes: The activation's slope at each of those.
    """

    gradients: list[np.ndarray]
    sums: list[np.ndarray]
    slopes: list[np.ndarray]

    @property
    def sizes(self) -> np.ndarray:
        """The length of each layer's gradient, taken as one vector."""
        return np.array([np.linalg.norm(gradient) for gradient in self.gradients])

    @property
    def mean_slope(self) -> float:
        """Over every hidden unit at every point."""
        return float(np.concatenate(self.slopes).mean())

    @property
    def saturated(self) -> float:
        """The share of the sums at which the activation is all but flat."""
        return float((np.concatenate(self.slopes) < SATURATED).mean())


@lru_cache(maxsize=8)
def measured_rows(model: Model) -> np.ndarray:
    """The training rows of the data of `model`, shuffled: all of them, or a sample if they are very many."""
    rows = np.flatnonzero(model.data.in_training)
    return np.random.default_rng(0).permutation(rows)[:MOST_ROWS]


@lru_cache(maxsize=16)
def flow_of(snapshot: Snapshot) -> Flow:
    """The gradient in `snapshot`, on its model's `measured_rows`."""
    model = snapshot.model
    rows = measured_rows(model)
    passed = forward_and_back(model, snapshot.layers, model.encoded[:, rows], model.data.targets[:, rows])
    sums = passed.sums[:-1]
    slopes = [model.activation_function.slope(layer) for layer in sums]
    return Flow([weights for weights, _ in passed.gradients], sums, slopes)


@lru_cache(maxsize=16)
def dead_units(snapshot: Snapshot) -> list[np.ndarray]:
    """For each hidden layer of `snapshot`, which are ReLU units that are off at every training point."""
    model = snapshot.model
    if not model.activation_function.folds:
        return [np.zeros(width, bool) for width in model.hidden]
    outputs = snapshot.forward(model.encoded[:, model.data.in_training])[1:-1]
    return [np.count_nonzero(layer, axis=1) == 0 for layer in outputs]


def dead_count(snapshot: Snapshot) -> int:
    """How many `dead_units` there are in `snapshot`."""
    return int(np.concatenate(dead_units(snapshot)).sum())


def idle_weights(snapshot: Snapshot, layer: int) -> np.ndarray:
    """Which weights of a `layer` in `snapshot` lead to or from a dead unit, as (inputs, outputs)."""
    inputs, *_, outputs = snapshot.model.sizes
    dead = [np.zeros(inputs, bool), *dead_units(snapshot), np.zeros(outputs, bool)]
    return dead[layer][:, None] | dead[layer + 1]


def are_alike(snapshot: Snapshot) -> bool:
    """Whether all the units of the first hidden layer in `snapshot` have the same weights and bias."""
    units = np.vstack(snapshot.layers[0])
    return bool(np.ptp(units, axis=1).max() <= ALIKE * abs(units).max())


def layer_changes(run: Run) -> np.ndarray:
    """How far each layer's weights end from where `run` started them, against their size there."""
    pairs = zip(run.at(0).layers, run.final.layers)
    return np.array([np.linalg.norm(end - start) / np.linalg.norm(start) for (start, _), (end, _) in pairs], float)
