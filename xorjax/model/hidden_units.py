"""What each hidden unit does for the output."""

import math
from functools import lru_cache

import numpy as np

from xorjax.model.network import for_each_class
from xorjax.model.snapshot import Snapshot

FLAT = 1e-3  # a unit whose output varies less than this over the training points is dead
SHOWS_AS_ZERO = 0.005
SAMPLE = 2000  # the most training points that are looked at


@lru_cache(maxsize=16)
def _outputs(snapshot: Snapshot) -> list[np.ndarray]:
    """Each hidden layer's output, (units, points)."""
    model = snapshot.model
    rows = np.flatnonzero(model.data.in_training)
    stride = math.ceil(len(rows) / SAMPLE)
    return snapshot.forward(model.encoded[:, rows[::stride]])[1:-1]


def dead(snapshot: Snapshot, layer: int = -1) -> np.ndarray:
    """Which units of hidden `layer` in `snapshot` say the same of every point: ReLUs that never fire, say."""
    return np.ptp(_outputs(snapshot)[layer], axis=1) < FLAT


def silent(snapshot: Snapshot) -> np.ndarray:
    """Which units of the last hidden layer in `snapshot` cast no vote, since their output weights show as 0.00."""
    weights, _ = snapshot.layers[-1]
    return abs(weights).max(1) < SHOWS_AS_ZERO


def favoured_by_unit(snapshot: Snapshot, unit: int) -> int:
    """The index of the class for which a last hidden `unit` of `snapshot` votes, where it lights up."""
    weights, _ = snapshot.layers[-1]
    return int(for_each_class(weights[unit]).argmax())


def favoured_by_bias(snapshot: Snapshot) -> int | None:
    """The index of the class that the output's bias in `snapshot` would pick alone, unless that is a tie."""
    _, bias = snapshot.layers[-1]
    scores = for_each_class(bias)
    runner_up, best = np.sort(scores)[-2:]
    return int(scores.argmax()) if best - runner_up > snapshot.tie_width else None


def leading(snapshot: Snapshot, layer: int, most: int) -> list[int]:
    """The `most` units of hidden `layer` in `snapshot` that move the next layer furthest, in their own order."""
    layer %= len(snapshot.model.hidden)
    next_weights, _ = snapshot.layers[layer + 1]
    influence = _outputs(snapshot)[layer].std(1) * np.linalg.norm(next_weights, axis=1)
    return sorted(np.argsort(-influence, kind="stable")[:most].tolist())
