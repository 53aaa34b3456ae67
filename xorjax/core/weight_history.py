"""Which weights a long run keeps: a bounded number, dense where learning is fast."""

import itertools

import numpy as np

MOST_SNAPSHOTS = 4096
MOST_BYTES = 96_000_000
PROBES = 2000  # weights enough to tell how fast a large model moves


class WeightHistory:
    """Half the budget follows a geometric schedule, since runs start fast. The other half is spaced
    evenly along the path travelled, which catches a breakthrough after a long plateau."""

    def __init__(self, steps: int, parameters: int) -> None:
        self.budget = int(np.clip(MOST_BYTES // (4 * parameters), 16, MOST_SNAPSHOTS))
        geometric = np.geomspace(1, steps + 1, self.budget // 2 - 1).round().astype(int) - 1
        self.scheduled = np.arange(steps + 1) if steps < self.budget else geometric
        self.spacing = 1e-9
        self.steps = np.zeros(0, int)
        self.travelled = np.zeros(0)
        self.weights: list[np.ndarray] = []
        self.last_loss = 0.0

    def add(self, first: int, weights: np.ndarray, losses: np.ndarray) -> None:
        """Take the weights of consecutive steps. The latest are always kept."""
        probes = np.vstack([self.weights[-1:] or weights[:1], weights])[:, :: weights.shape[1] // PROBES + 1]
        moves = np.linalg.norm(np.diff(probes, axis=0), axis=1) / (1 + np.linalg.norm(probes[1:], axis=1))
        change = moves + np.nan_to_num(abs(np.diff(losses, prepend=self.last_loss)))
        self.last_loss = losses[-1]
        travelled = np.append(self.travelled, self.travelled[-1:].sum() + np.cumsum(change, dtype=float))
        steps = np.append(self.steps, first + np.arange(len(weights)))
        scheduled = np.isin(steps, self.scheduled)
        scheduled[-1] = True
        while (keep := scheduled | (np.diff(travelled // self.spacing, prepend=-1) > 0)).sum() > self.budget:
            self.spacing *= 2
        old = len(self.steps)
        self.weights = [*itertools.compress(self.weights, keep), *map(np.copy, weights[keep[old:]])]
        self.steps, self.travelled = steps[keep], travelled[keep]
