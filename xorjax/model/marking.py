"""Which runs of a comparison earn a tick, and whether ticks and crosses would be fair at all."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model.overlap import classes_overlap, neighbours_agree
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

MEMORISED = 0.07  # a model that beats the points' own neighbours by this much has learnt the noise by heart
CHECKED_STEPS = 40  # at which a run is measured afresh, to tell since when it passes


class Marks(NamedTuple):
    """Each list has an entry for each run."""

    passed: list[bool]  # solved, on the held-out points if there are any
    accuracy: list[float]  # on those same points
    fair: bool  # false where overlap puts solving out of reach, so that numbers must stand in for the marks


def mark(runs: Sequence[Run]) -> Marks:
    """Judge `runs` that are shown together."""
    passed = [run.diverged is None and passes(run.final) for run in runs]
    accuracy = [float(_judged_accuracy(run)[-1]) for run in runs]
    fair = all(within_reach([run.data for run in runs], passed, accuracy))
    return Marks(passed, accuracy, fair)


def held_out_accuracy(run: Run) -> float:
    """That of `run`, which must have held-out points, after training."""
    assert run.test_accuracy is not None, "the run has no held-out points"
    return float(run.test_accuracy[-1])


def passes(snapshot: Snapshot) -> bool:
    """Whether `snapshot` reaches the data's goal in every class, on the held-out points if there are any."""
    data = snapshot.model.data
    return snapshot.weakest_accuracy(data.judged) >= data.goal


def within_reach(datasets: Sequence[Dataset], passed: Sequence[Any], accuracy: Sequence[Any]) -> list[bool]:
    """For each setting, whether its data can be solved: its classes are apart, or else some run has shown it.

    Args:
        datasets: What each setting trained on.
        passed: Whether each setting's run passed, or an array of that for its seeds.
        accuracy: Likewise, the accuracy on the points that it is judged by.
    """
    overlapping = [index for index, data in enumerate(datasets) if classes_overlap(data)]
    solved = [datasets[index] for index in overlapping if _convinces(datasets[index], passed[index], accuracy[index])]
    return [
        index not in overlapping or any(np.array_equal(data.x, other.x) for other in solved)
        for index, data in enumerate(datasets)
    ]


def _convinces(data: Dataset, passed: Any, accuracy: Any) -> bool:
    """Whether a run passed without memorising."""
    if len(data.held_out):
        return bool(np.any(passed))
    return bool(np.any(passed & (np.asarray(accuracy) < neighbours_agree(data).typical + MEMORISED)))


def passing_since(run: Run) -> float:
    """The step from which `run`, which passes, goes on passing."""
    short = np.flatnonzero(_judged_accuracy(run) < run.data.goal)
    earliest = short[-1] + 1 if len(short) else 0
    if not run.data.noisy:  # all points right is all classes right
        return earliest
    # The record holds no accuracy by class, so that is measured at some of the steps since.
    since = run.steps
    checked = np.unique(np.geomspace(earliest + 1, run.steps + 1, CHECKED_STEPS).round() - 1)
    for step in reversed(checked):
        if not passes(run.at(step)):
            break
        since = step
    return since


def _judged_accuracy(run: Run) -> np.ndarray:
    return run.accuracy if run.test_accuracy is None else run.test_accuracy
