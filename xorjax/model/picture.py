"""What a model does inside the picture, for captions that point at it."""

import numpy as np

from xorjax.model import network
from xorjax.model.network import for_each_class
from xorjax.model.snapshot import Snapshot, grid

CELLS = 48  # along each side of the grid that stands for the picture
UNDECIDED = 3 * network.COLLAPSED  # where no class leads another by more, none has a region
VISIBLE_CURVE = 0.08  # of the picture's side
VISIBLE_BEND = 0.01  # of a unit's range over the picture


def has_boundary(snapshot: Snapshot, extent: np.ndarray | None = None) -> bool:
    """Whether a boundary crosses the picture, clearly enough to be drawn. `snapshot` and `extent` are as below."""
    return len(classes_in_view(snapshot, extent)) > 1


def classes_in_view(snapshot: Snapshot, extent: np.ndarray | None = None) -> list[int]:
    """The classes that have a region in the picture. None, if the model is undecided everywhere.

    Args:
        snapshot: The model.
        extent: What the picture shows, as in `plane.axes.extent`. By default, the data's own square.
    """
    scores = for_each_class(snapshot.on_plane(_samples(snapshot, extent))[-1])
    scores = scores[:, np.isfinite(scores).all(0)]
    if np.ptp(scores, axis=0).max(initial=0) <= UNDECIDED:
        return []
    return np.unique(scores.argmax(0)).tolist()


def has_bent_boundary(snapshot: Snapshot, extent: np.ndarray | None = None) -> bool:
    """Whether `snapshot`, of two classes, has a boundary in `extent` that is plainly not one straight line."""
    if not has_boundary(snapshot, extent):
        return False
    scores = snapshot.on_plane(_samples(snapshot, extent))[-1].reshape(CELLS, CELLS)
    crossings = np.vstack([np.argwhere(scores[1:] * scores[:-1] < 0), np.argwhere(scores[:, 1:] * scores[:, :-1] < 0)])
    if not len(crossings):
        return False
    spread = (crossings - crossings.mean(0)) / CELLS
    _, directions = np.linalg.eigh(spread.T @ spread)
    return bool(np.ptp(spread @ directions[:, 0]) > VISIBLE_CURVE)  # across the line that fits them best


def _samples(snapshot: Snapshot, extent: np.ndarray | None) -> np.ndarray:
    return grid(snapshot.model.data.extent if extent is None else extent, CELLS).reshape(-1, 2)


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
