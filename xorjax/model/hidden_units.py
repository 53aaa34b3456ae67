"""What each hidden unit does for the output."""

from functools import lru_cache

import numpy as np

from xorjax.model.snapshot import Snapshot

FLAT = 1e-3  # a unit whose output varies less than this over the training points is dead
SHOWS_AS_ZERO = 0.005
SAMPLE = 2000


@lru_cache(maxsize=16)
def _outputs(snapshot: Snapshot) -> list[np.ndarray]:
    model = snapshot.model
    rows = np.flatnonzero(model.data.in_training)
    return snapshot.forward(model.encoded[:, rows[:: -(-len(rows) // SAMPLE)]])[1:-1]


def dead(snapshot: Snapshot, layer: int = -1) -> np.ndarray:
    """Which units of a hidden layer say the same of every point: ReLUs that never fire, or saturated ones."""
    return np.ptp(_outputs(snapshot)[layer], axis=1) < FLAT


def silent(snapshot: Snapshot) -> np.ndarray:
    """Which units of the last hidden layer have an output weight that shows as 0.00, and so cast no vote."""
    return abs(snapshot.layers[-1][0]).max(1) < SHOWS_AS_ZERO


def leading(snapshot: Snapshot, layer: int, most: int) -> list[int]:
    """The `most` units of a hidden layer that move the next layer furthest, in their own order."""
    layer %= len(snapshot.model.hidden)
    influence = _outputs(snapshot)[layer].std(1) * np.linalg.norm(snapshot.layers[layer + 1][0], axis=1)
    return sorted(np.argsort(-influence, kind="stable")[:most].tolist())
