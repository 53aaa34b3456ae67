"""The first update of a run, beside the gradient that it started from."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.gait import is_on_batches
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

LEVEL = 1e-6  # a gradient no longer than this is only rounding
SAME = 0.01  # of a step's length: the most that it may differ from the plain one


class Rule(StrEnum):
    """How an update came from the gradient."""

    NONE = "none"  # there is no gradient
    PLAIN = "plain"  # minus the rate times the gradient
    BATCH = "batch"  # from the gradient of only some points
    OWN = "own"  # by the optimiser's own rule


class FirstStep(NamedTuple):
    """Flat weights, as they are trained.

    Args:
        start: Those before the update.
        gradient: That of the mean training loss there, with any penalty.
        move: What the update added.
        rate: The learning rate, or 0 if it is not known.
        rule: How the move came about.
    """

    start: np.ndarray
    gradient: np.ndarray
    move: np.ndarray
    rate: float
    rule: Rule


def first_step(run: Run) -> FirstStep:
    """That of `run`, which has at least one."""
    start = run.weights[0].astype(float)
    gradient = trained_gradient(run.at(0), run.penalties)
    move = run.at(1).flat - start
    rate = run.settings.get("lr", 0)
    if is_on_batches(run):
        rule = Rule.BATCH
    elif np.linalg.norm(gradient) < LEVEL:
        rule = Rule.NONE
    else:
        rounding = np.linalg.norm(np.spacing(run.weights[0]))
        is_plain = np.linalg.norm(move + rate * gradient) <= SAME * np.linalg.norm(move) + rounding
        rule = Rule.PLAIN if rate and is_plain else Rule.OWN
    return FirstStep(start, gradient, move, rate, rule)


def trained_gradient(snapshot: Snapshot, penalties: tuple[float, float]) -> np.ndarray:
    """The flat gradient that training descends at `snapshot`: with its `penalties`, and in the weights as trained."""
    model = snapshot.model
    (slopes, bias_slopes), *later = snapshot.gradients()
    offset, spread = model.scaling
    layers = [((slopes - np.outer(offset, bias_slopes)) / spread[:, None], bias_slopes), *later]
    l2, l1 = penalties
    trained = network.unflatten(snapshot.flat, model.sizes)
    return network.flatten([(dw + l2 * w + l1 * np.sign(w), db) for (dw, db), (w, _) in zip(layers, trained)])
