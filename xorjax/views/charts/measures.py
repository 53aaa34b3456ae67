"""What a chart of training shows of its runs, and over what range."""

from collections.abc import Sequence

import numpy as np

from xorjax.errors import InputError
from xorjax.model.run import Run

MEASURES = ("loss", "mistakes", "test_loss", "test_mistakes", "test_percent")
WILD = 3  # times the loss of guessing


def fair_measure(runs: Sequence[Run], measure: str = "loss") -> str:
    """What to chart in a comparison of `runs`: `measure` on the held-out points, if every run has some."""
    return f"test_{measure}" if all(len(run.data.held_out) for run in runs) else measure


def series_of(run: Run, measure: str) -> np.ndarray:
    """The value at each step of `run` of a `measure`, named as for `LossChart`."""
    if measure == "loss":
        return run.loss
    if measure == "mistakes":
        return (1 - run.accuracy) * run.data.in_training.sum()
    if run.test_loss is None or run.test_accuracy is None:
        raise InputError(f"a chart of {measure} needs runs with a --test-fraction above 0")
    if measure == "test_loss":
        return run.test_loss
    if measure == "test_mistakes":
        return (1 - run.test_accuracy) * len(run.data.held_out)
    return 100 * run.test_accuracy


def shared_guess(runs: Sequence[Run]) -> float:
    """The loss of guessing, if it is the same for all `runs`, or else 0."""
    guesses = {round(run.model.guessing_loss or 0, 6) for run in runs}
    return guesses.pop() if len(guesses) == 1 else 0


def heights_needed(series: Sequence[np.ndarray], guess: float) -> np.ndarray:
    """How high a chart's even scale must reach for each of `series`, given the loss of a `guess`, or 0.

    It leaves out a brief spike or a wild start, which would flatten the rest.
    """
    usual = []
    for values in series:
        wild_start = guess and values[0] >= WILD * guess
        start = 0 if wild_start else values[0]
        usual.append(max(values[-1], start, 1.4 * guess, 2 * np.nanpercentile(values, 90)))
    return np.minimum(usual, [np.nanmax(values) for values in series])
