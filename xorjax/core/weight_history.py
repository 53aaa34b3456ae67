"""Which weights a long run keeps: a bounded number, dense where learning is fast."""

import itertools

import numpy as np

LEAST_SNAPSHOTS = 16
MOST_SNAPSHOTS = 4096
MOST_BYTES = 96_000_000
WEIGHT_BYTES = 4
FINEST_SPACING = 1e-9  # along the path travelled. It is doubled until the budget is met.
PROBES = 2000  # weights enough to tell how fast a large model moves


class WeightHistory:
    """The `weights` that are kept so far, and their `steps`.

    Half the budget follows a geometric schedule, since runs start fast. The other half is spaced evenly along the
    path travelled, which catches a breakthrough after a long plateau.

    Args:
        steps: How many updates the run will make.
        parameters: How many weights and biases the model has.
    """

    def __init__(self, steps: int, parameters: int) -> None:
        self.budget = int(np.clip(MOST_BYTES // (WEIGHT_BYTES * parameters), LEAST_SNAPSHOTS, MOST_SNAPSHOTS))
        geometric = np.geomspace(1, steps + 1, self.budget // 2 - 1).round().astype(int) - 1
        self.scheduled = np.arange(steps + 1) if steps < self.budget else geometric
        self.spacing = FINEST_SPACING
        self.steps = np.zeros(0, int)
        self.travelled = np.zeros(0)
        self.weights: list[np.ndarray] = []
        self.last_loss = 0.0

    def add(self, first: int, weights: np.ndarray, losses: np.ndarray) -> None:
        """Take consecutive steps, and thin out all that are held. The latest is always kept.

        Args:
            first: The number of the first of these steps.
            weights: (steps, parameters).
            losses: Each step's loss, or NaN where it was not measured.
        """
        so_far = self.travelled[-1] if self.weights else 0.0
        travelled = np.append(self.travelled, so_far + np.cumsum(self._changes(weights, losses), dtype=float))
        steps = np.append(self.steps, first + np.arange(len(weights)))
        keep = self._thin_out(steps, travelled)
        keep_new = keep[len(self.steps) :]
        self.weights = [*itertools.compress(self.weights, keep), *map(np.copy, weights[keep_new])]
        self.steps = steps[keep]
        self.travelled = travelled[keep]
        self.last_loss = losses[-1]

    def _changes(self, weights: np.ndarray, losses: np.ndarray) -> np.ndarray:
        """How far each step went from the one before: in its weights, against their size, and in its loss."""
        previous = self.weights[-1] if self.weights else weights[0]
        stride = weights.shape[1] // PROBES + 1
        probes = np.vstack([previous, weights])[:, ::stride]
        moves = np.linalg.norm(np.diff(probes, axis=0), axis=1) / (1 + np.linalg.norm(probes[1:], axis=1))
        return moves + np.nan_to_num(abs(np.diff(losses, prepend=self.last_loss)))

    def _thin_out(self, steps: np.ndarray, travelled: np.ndarray) -> np.ndarray:
        """Which of `steps` to keep. The spacing widens until they fit the budget."""
        scheduled = np.isin(steps, self.scheduled)
        scheduled[-1] = True
        while True:
            passes_mark = np.diff(travelled // self.spacing, prepend=-1) > 0
            keep = scheduled | passes_mark
            if keep.sum() <= self.budget:
                return keep
            self.spacing *= 2
