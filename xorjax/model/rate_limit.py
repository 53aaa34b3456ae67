"""The learning rate above which a linear model cannot come to rest at the bottom of its loss."""

import numpy as np

from xorjax.model.descent_step import trained_gradient
from xorjax.model.gait import is_on_batches
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.model.weight_slice import WeightSlice

NUDGE = 1e-3  # of a weight, to find how the gradient changes
CLEARLY_ABOVE = 1.1  # times the limit, which is measured only near the bottom


def rate_limit(run: Run, among: WeightSlice) -> float | None:
    """For plain descent, 2/λ, where λ is the largest curvature at the bottom. None where no such limit is known.

    Args:
        run: Gives the optimiser.
        among: The slice that holds it, and perhaps the bottom.
    """
    optimizer = OPTIMIZERS.get(str(run.settings.get("optimizer")))
    _, l1 = run.penalties
    if not optimizer or not optimizer.stable_below or l1 or run.model.hidden or is_on_batches(run):
        return None
    if run.model.loss_function.curvature:  # which is then the same everywhere
        return optimizer.stable_below / _largest_curvature(run, among.best_end)
    if among.bottom is None:
        return None
    return optimizer.stable_below / _largest_curvature(run, among.weights(among.bottom))


def exceeded_limit(run: Run, among: WeightSlice) -> float | None:
    """The `rate_limit` of `run` `among` others, to two digits, if its own rate is clearly above that."""
    limit = rate_limit(run, among)
    if limit is None or run.settings.get("lr", 0) < CLEARLY_ABOVE * limit:
        return None
    return float(f"{limit:.2g}")


def _largest_curvature(run: Run, weights: np.ndarray) -> float:
    def gradient(flat: np.ndarray) -> np.ndarray:
        return trained_gradient(Snapshot(run.model, flat, 0), run.penalties)

    changes = [gradient(weights + nudge) - gradient(weights - nudge) for nudge in NUDGE * np.eye(len(weights))]
    return float(np.linalg.eigvalsh(np.array(changes) / (2 * NUDGE)).max())
