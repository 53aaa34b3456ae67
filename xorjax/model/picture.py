"""What a model does inside the picture, for captions that point at it."""

import numpy as np

from xorjax.model import network
from xorjax.model.snapshot import Snapshot

CELLS = 48  # along each side of the grid that stands for the picture
UNDECIDED = 3 * network.COLLAPSED  # where no class leads another by more, none has a region
VISIBLE_BEND = 0.01  # of a unit's range over the picture


def has_boundary(snapshot: Snapshot) -> bool:
    """Whether a boundary of `snapshot` crosses the picture, clearly enough to be drawn."""
    return len(classes_in_view(snapshot)) > 1


def classes_in_view(snapshot: Snapshot) -> list[int]:
    """The classes to which `snapshot` gives a region in the picture. None, if it is undecided everywhere."""
    scores = snapshot.on_grid(CELLS)[-1].reshape(-1, CELLS * CELLS)
    if len(scores) == 1:
        scores = np.vstack([np.zeros_like(scores), scores])
    scores = scores[:, np.isfinite(scores).all(0)]
    if np.ptp(scores, axis=0).max(initial=0) <= UNDECIDED:
        return []
    return np.unique(scores.argmax(0)).tolist()


def bending_units(snapshot: Snapshot, layer: int = 0) -> np.ndarray:
    """For each unit of hidden `layer` in `snapshot`, whether its activation bends inside the picture.

    A ReLU unit whose line misses the picture does not, and nor does a tanh unit with tiny weights.
    """
    outputs = [values.reshape(len(values), -1).astype(float) for values in snapshot.on_grid(CELLS)]
    before = network.affine(snapshot.layers[layer], outputs[layer])
    before -= before.mean(1, keepdims=True)
    after = outputs[layer + 1] - outputs[layer + 1].mean(1, keepdims=True)
    slope = (before * after).sum(1) / np.maximum((before * before).sum(1), network.TIE**2)
    off_straight = abs(after - slope[:, None] * before).max(1)
    return off_straight > VISIBLE_BEND * np.ptp(after, axis=1) + network.TIE
