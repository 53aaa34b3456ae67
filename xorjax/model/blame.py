"""Each point's part in the loss: how much it adds, and how hard and which way it pulls."""

import numpy as np

from xorjax.model import network
from xorjax.model.snapshot import Snapshot

PLACE_NUDGE = 1e-3  # to find a slope by, as a share of the picture's side


def point_losses(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    """The loss of `snapshot` at each of the data's `rows`. Where mistakes stand in for the loss, 1 for a mistake."""
    loss = snapshot.model.loss_function
    if not loss.measures_fit:
        return 1 - snapshot.credit[rows]
    return loss.of_points(*_scores_and_targets(snapshot, rows))


def pull_strengths(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    """How fast the loss of `snapshot` at each of the data's `rows` falls as its class gains on the best other."""
    scores, targets = _scores_and_targets(snapshot, rows)
    gain = targets
    if len(scores) > 1:
        rival = np.where(targets > 0, -np.inf, scores).argmax(0)
        is_rival = np.arange(len(scores))[:, None] == rival
        gain = np.where((targets > 0) | is_rival, targets / 2, 0)
    return -(snapshot.model.loss_function.slopes(scores, targets) * gain).sum(0)


def lead_slopes(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    """The slope along the picture's axes, (rows, 2), of the lead that `snapshot` gives each row's own class.

    To favour one of the data's `rows`, the boundary has to move down that slope.
    """
    model = snapshot.model
    data = model.data

    def lead(shift: np.ndarray) -> np.ndarray:
        scores = snapshot.forward(model.encode(data.x[rows] + shift))[-1]
        return network.margins(scores, data.targets[:, rows])

    nudges = PLACE_NUDGE * np.ptp(data.extent, axis=1)
    shifts = nudges[:, None] * data.plane.basis
    return np.nan_to_num(np.column_stack([lead(shift) - lead(-shift) for shift in shifts]) / (2 * nudges))


def _scores_and_targets(snapshot: Snapshot, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    model = snapshot.model
    scores = snapshot.forward(model.encoded[:, rows])[-1]
    return scores.astype(float), model.data.targets[:, rows].astype(float)
