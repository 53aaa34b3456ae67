"""What a model of one input gives along that input: its curves, what they aim at, and where its answer changes."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from xorjax.model.model import Model
from xorjax.model.network import for_each_class
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

SUBDIVISIONS = 64  # of the gap between two samples, in which a threshold is sought
TYPICAL = 0.8  # the quantile of a perceptron's scores at which its classes are drawn
LEAST_AIM = 0.05  # so that scores which have shrunk to nothing look it


class Quantity(StrEnum):
    """What a curve's height is."""

    PROBABILITY = "probability"
    OUTPUT = "output"  # fitted to a number for each class
    SCORE = "score"  # of which only the sign counts


class Levels(NamedTuple):
    """The heights that stand for another class, for a tie between two, and for a curve's own class."""

    low: float
    middle: float
    high: float


def quantity_of(model: Model) -> Quantity:
    """What the curves of `model` give."""
    loss = model.loss_function
    if loss.gives_probability:
        return Quantity.PROBABILITY
    return Quantity.OUTPUT if loss.measures_fit else Quantity.SCORE


def levels_of(run: Run) -> Levels:
    """Those of `run`. A perceptron aims at no number, so it gets a round one of the size of its last scores."""
    loss = run.model.loss_function
    if loss.gives_probability:
        return Levels(0, 0.5, 1)
    aim = loss.aim
    if not loss.measures_fit:
        typical = max(np.quantile(abs(run.final.data_scores), TYPICAL), LEAST_AIM)
        aim = float(f"{typical:.1g}")
    return Levels(loss.threshold - aim, loss.threshold, loss.threshold + aim)


def scores_at(snapshot: Snapshot, x: np.ndarray) -> np.ndarray:
    """The scores of `snapshot`, (outputs, places), at these values `x` of its input. NaN where they are undefined."""
    return snapshot.forward(snapshot.model.encode(x[:, None]))[-1]


def heights_at(snapshot: Snapshot, x: np.ndarray) -> np.ndarray:
    """The curves of `snapshot` at `x`, (outputs, places). Two classes share one, which is the second's."""
    model = snapshot.model
    if model.loss_function.gives_probability:
        return snapshot.predict_proba(x[:, None]).T[-model.data.outputs :]
    return scores_at(snapshot, x) + model.loss_function.threshold


def thresholds(snapshot: Snapshot, x: np.ndarray) -> np.ndarray:
    """The inputs at which `snapshot` changes its answer, among the rising samples `x`."""
    gaps = _changes(scores_at(snapshot, x))
    if not len(gaps):
        return np.zeros(0)
    finer = np.linspace(x[gaps], x[gaps + 1], SUBDIVISIONS + 1, axis=1).ravel()
    gaps = _changes(scores_at(snapshot, finer))
    return (finer[gaps] + finer[gaps + 1]) / 2


def _changes(scores: np.ndarray) -> np.ndarray:
    """The samples after which another class leads."""
    winners = for_each_class(scores).argmax(0)
    is_defined = np.isfinite(scores).all(0)
    return np.flatnonzero((winners[1:] != winners[:-1]) & is_defined[1:] & is_defined[:-1])
