"""What a third measured input gained over the first two."""

from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model.optimum import linear_optimum
from xorjax.model.run import Run
from xorjax.model.verdict import SMALL_CLASS, Verdict
from xorjax.story.facts import class_name
from xorjax.words import Words
from xorjax.words.text import loss_text, percent

CLOSE = 0.03  # losses within this share of each other are about the same
CLEAR_GAIN = 0.05  # in accuracy
FAILURES = ("untrained", "given", "undecided", "worse", "early", "one-class")  # endings that say more than a comparison


def gain_of(plane: Verdict, line: Verdict) -> str | None:
    """The variant of the result that compares the `plane` with the `line`. None where its own ending says more."""
    run = plane.run
    if plane.ending in FAILURES:
        return None
    if _small_class(run.data) is not None and not plane.perfect:
        return "rare"
    if len(run.data.held_out):
        return _gain_when_tested(run, line.run)
    if plane.perfect and line.separable is not None:
        return "needless" if line.separable else "separates"
    if _lowers_the_loss(run, line.run) and _is_higher(run.accuracy, line.run.accuracy):
        return "gain"
    if plane.separable and not plane.perfect:
        return "short"
    if not _is_well_trained(run) or not _is_well_trained(line.run):  # the input is not to blame for the settings
        return "plain"
    if is_far_more_accurate(run, line.run):
        return "plain"
    return "surer" if _lowers_the_loss(run, line.run) else "nothing"


def is_far_more_accurate(run: Run, line: Run) -> bool:
    """Whether `run` beats the `line` by too much to call it no gain. Outliers can leave their losses alike."""
    return bool(run.accuracy[-1] > line.accuracy[-1] + CLEAR_GAIN)


def gain_facts(run: Run, line: Run, words: Words) -> dict[str, Any]:
    """The placeholders that compare `run` with the `line`, in these `words`."""
    facts: dict[str, Any] = {"before": percent(line.accuracy[-1]), "loss_before": loss_text(line.loss[-1])}
    if line.test_accuracy is not None:
        facts["test_before"] = percent(line.test_accuracy[-1])
    small = _small_class(run.data)
    if small is not None:
        facts["name"] = class_name(run.data.classes[small], words)
        facts["class_accuracy"] = percent(run.final.class_accuracy(run.data.in_training)[small])
        facts["class_before"] = percent(line.final.class_accuracy(run.data.in_training)[small])
    return facts


def _gain_when_tested(run: Run, line: Run) -> str:
    assert run.test_accuracy is not None and line.test_accuracy is not None
    if _is_higher(run.test_accuracy, line.test_accuracy):
        return "tested-gain" if _lowers_the_loss(run, line) else "tested"  # or it may be luck
    return "tested-nothing" if _is_well_trained(run) or run.accuracy[-1] == 1 else "tested"


def _small_class(data: Dataset) -> int | None:
    """The class so small that the overall accuracy hides how it fares, if there is one."""
    shares = np.bincount(data.y[data.in_training], minlength=2) / data.in_training.sum()
    return int(shares.argmin()) if shares.min() < SMALL_CLASS / 2 else None


def _is_higher(accuracy: np.ndarray, before: np.ndarray) -> bool:
    """At the end, and by enough to show."""
    return bool(accuracy[-1] > before[-1]) and percent(accuracy[-1]) != percent(before[-1])


def _lowers_the_loss(run: Run, line: Run) -> bool:
    """Clearly, against the best line that there is."""
    best_line = linear_optimum(line.model)
    return bool(run.loss[-1] < (1 - CLOSE) * (best_line.loss if best_line else line.loss[-1]))


def _is_well_trained(run: Run) -> bool:
    best = linear_optimum(run.model)
    return best is not None and bool(run.loss[-1] <= (1 + CLOSE) * best.loss)
