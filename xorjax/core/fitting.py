"""Train one model and record it."""

import math

import numpy as np

from xorjax.core import loop
from xorjax.core.device import on_cpu
from xorjax.core.weight_history import WeightHistory
from xorjax.errors import InputError
from xorjax.model import network
from xorjax.model.model import LARGEST, Model
from xorjax.model.network import Array
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.progress import progress_bar
from xorjax.recipe.experiment import Experiment

BLOW_UP = 1e4  # a loss this many times the starting one has diverged


def is_sound(loss: Array, first_loss: Array) -> Array:
    return loss <= BLOW_UP * (1 + first_loss)  # false for NaN too


@on_cpu()
def fit(experiment: Experiment, model: Model | None = None) -> Run:
    """The run of `experiment`, cut short if it diverges."""
    model = model or experiment.model()
    experiment.check_work(model)
    method, problem = loop.prepare(experiment, model)
    layers = network.unflatten(experiment.start(model, int(experiment.seed)), model.sizes)
    state = loop.begin(method, problem, layers, np.int32(experiment.seed))
    rows, due = experiment.steps + 1, _measured_steps(experiment, model)
    length = stretch_length(rows, experiment.work_per_step(model), model.parameters)
    history, metrics = WeightHistory(experiment.steps, model.parameters), np.empty((rows, 4), np.float32)
    with progress_bar("training", rows, "steps") as bar:
        for first in range(0, rows, length):
            steps = np.arange(first, first + length, dtype=np.int32)
            now = None if due is None else np.isin(steps, due)
            state, recorded = loop.record(method, problem, state, steps, now)
            weights, measured = (np.asarray(values)[: rows - first] for values in recorded)
            metrics[first : first + length] = measured
            sound = is_sound(measured[:, 0], metrics[0, 0]) | (False if now is None else ~now[: rows - first])
            sound &= (weights.max(1) < LARGEST) & (weights.min(1) > -LARGEST) & ~np.isinf(measured).any(1)
            if good := int(np.logical_and.accumulate(sound).sum()):
                history.add(first, weights[:good], measured[:good, 0])
            if good < len(weights):
                break
            bar.update(good)
    if (end := first + good) == 0:
        raise InputError("the loss overflows before any training; use smaller --weights, or --scale")
    if np.isnan(metrics[end - 1, 0]):
        metrics[end - 1] = Snapshot(model, history.weights[-1]).metrics
    diverged = end if end < rows else None
    return Run(model, history.steps, np.array(history.weights), metrics[:end], experiment.summary(model), diverged)


def _measured_steps(experiment: Experiment, model: Model) -> np.ndarray | None:
    """None for every step. Where that would take far longer than training, a few dozen, closer at the start."""
    if (work := experiment.work_per_step(model)) == len(model.data.x) * model.parameters:
        return None
    count = 14 + experiment.steps * work // (len(model.data.x) * model.parameters) // 4
    spaced = np.geomspace(1, experiment.steps + 1, count) - 1, np.linspace(0, experiment.steps, count)
    return np.unique(np.round(spaced))


def stretch_length(steps: int, work_per_step: int, floats_per_step: int) -> int:
    """Steps per call of the scan: few enough to bound memory and to answer Ctrl-C, in equal stretches."""
    most = max(1, min(20_000, 2_000_000_000 // work_per_step, 8_000_000 // floats_per_step))
    return math.ceil(steps / math.ceil(steps / most))
