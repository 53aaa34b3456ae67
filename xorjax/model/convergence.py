"""What training did, as its record shows: whether anything moved, and whether it has come to rest."""

from enum import StrEnum

import numpy as np

from xorjax.model import network
from xorjax.model.run import Run

VISIBLE_MOVE = 0.03  # of the starting weights' size
RECENT = 0.2  # the share of a run by which its end is judged
LEAST_RECENT = 4  # measurements, to call a loss level
FALLING = 0.99  # the later half of the recent losses, against the earlier half
RESTLESS = 0.05  # the range of the recent losses, against their size
MOMENTS = 12  # at which the weights are compared with their start

# "Well above" a loss is so many times it, and a margin more.
OVERSHOOT_FACTOR = 1.5
OVERSHOOT_MARGIN = 0.1
OVERFIT_FACTOR = 1.3
OVERFIT_MARGIN = 0.05


class Progress(StrEnum):
    """How the loss was going when a run ended."""

    UNKNOWN = "unknown"  # too little was recorded to tell
    STILL = "still"  # the weights never moved far enough to see
    FALLING = "falling"
    RESTLESS = "restless"
    LEVEL = "level"


def progress_of(run: Run) -> Progress:
    """How the end of `run` was going."""
    if not has_moved(run):
        return Progress.STILL
    if not run.model.loss_function.measures_fit:  # whose loss also falls when the weights merely shrink
        return Progress.RESTLESS if np.ptp(_recent(run.accuracy)) else Progress.UNKNOWN
    recent = _recent(run.loss)
    earlier, later = (half.mean() for half in np.array_split(recent, 2))
    if later < FALLING * earlier and recent[-1] < recent[0]:
        return Progress.FALLING
    if len(recent) < LEAST_RECENT:
        return Progress.UNKNOWN
    return Progress.RESTLESS if np.ptp(recent) > RESTLESS * later else Progress.LEVEL


def has_moved(run: Run, *, hidden_only: bool = False) -> bool:
    """Whether the weights ever went far enough from their start to see.

    Args:
        run: The run to look at.
        hidden_only: Leave out the output layer.
    """
    count = network.parameter_count(run.model.sizes[:-1]) if hidden_only else run.model.parameters
    start = run.weights[0, :count]
    furthest = max(np.linalg.norm(moment.flat[:count] - start) for moment in run.landmarks(MOMENTS))
    return bool(furthest > VISIBLE_MOVE * np.linalg.norm(start) + network.TIE)


def overshoots(run: Run) -> bool:
    """Whether the steps of `run` are so large that what they should lower climbs well above where it started."""
    if not run.model.loss_function.measures_fit:
        return False
    objective = objective_of(run)
    return bool(np.nanmax(objective) > OVERSHOOT_FACTOR * objective[0] + OVERSHOOT_MARGIN)


def overfits(run: Run) -> bool:
    """Whether the held-out loss of `run` climbed well above its lowest, while the training loss went on down."""
    if run.test_loss is None:
        return False
    best = np.nanargmin(run.test_loss)
    has_climbed = run.test_loss[-1] > OVERFIT_FACTOR * run.test_loss[best] + OVERFIT_MARGIN
    return bool(has_climbed and run.loss[-1] < run.loss[best])


def objective_of(run: Run) -> np.ndarray:
    """The loss of `run` with its penalties, at each step."""
    if not any(run.penalties):
        return run.loss
    at_kept_steps = network.penalty(network.unflatten(run.weights, run.model.sizes), *run.penalties)
    return run.loss + np.interp(np.arange(run.steps + 1), run.kept, at_kept_steps)


def _recent(series: np.ndarray) -> np.ndarray:
    measured = series[np.isfinite(series)]
    return measured[-max(2, int(RECENT * len(measured))) :]
