"""Which weights a long run keeps: a bounded number, dense where learning is fast."""

import numpy as np

MOST_SNAPSHOTS = 4096
MOST_BYTES = 128_000_000


class Keeper:
    """Half the budget follows a geometric schedule, since runs start fast. The other half is spaced
    evenly along the path travelled, which catches a breakthrough after a long plateau."""

    def __init__(self, steps: int, parameters: int) -> None:
        self.budget = int(np.clip(MOST_BYTES // (4 * parameters), 16, MOST_SNAPSHOTS))
        geometric = np.geomspace(1, steps + 1, self.budget // 2 - 1).round().astype(int) - 1
        self.scheduled = np.arange(steps + 1) if steps < self.budget else geometric
        self.spacing = 1e-9
        self.steps = np.zeros(0, int)
        self.travelled = np.zeros(0)
        self.weights = np.zeros((0, parameters), np.float32)
        self.last_loss = 0.0

    def add(self, first: int, weights: np.ndarray, losses: np.ndarray) -> None:
        """Take the weights of consecutive steps. The latest are always kept."""
        before = self.weights[-1:] if first else weights[:1]
        moves = np.linalg.norm(np.diff(weights, axis=0, prepend=before), axis=1)
        change = moves / (1 + np.linalg.norm(weights, axis=1)) + abs(np.diff(losses, prepend=self.last_loss))
        self.last_loss = losses[-1]
        travelled = np.append(self.travelled, self.travelled[-1:].sum() + np.nancumsum(change, dtype=float))
        steps = np.append(self.steps, first + np.arange(len(weights)))
        scheduled = np.isin(steps, self.scheduled)
        scheduled[-1] = True
        while (keep := scheduled | (np.diff(travelled // self.spacing, prepend=-1) > 0)).sum() > self.budget:
            self.spacing *= 2
        old = len(self.steps)
        self.weights = np.concatenate([self.weights[keep[:old]], weights[keep[old:]]])
        self.steps, self.travelled = steps[keep], travelled[keep]
