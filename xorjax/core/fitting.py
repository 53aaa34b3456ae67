"""Train one model and record it."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import jax
import numpy as np

from xorjax.core import loop
from xorjax.core.device import on_cpu
from xorjax.core.weight_history import WeightHistory
from xorjax.errors import InputError
from xorjax.model import network
from xorjax.model.model import LARGEST, Model
from xorjax.model.network import Array
from xorjax.model.run import Run
from xorjax.model.snapshot import METRIC_COUNT, Snapshot, metric_columns
from xorjax.progress import progress_bar
from xorjax.recipe.experiment import Experiment

BLOW_UP = 1e4  # a loss this many times the starting one has diverged

# A run that is not measured at every step is measured at two series of steps, each of this length at least.
LEAST_MEASURED = 14
EPOCHS_PER_MEASUREMENT = 4  # in each series

# The most in one call of the scan.
STRETCH_STEPS = 20_000
STRETCH_WORK = 2_000_000_000  # steps times rows times parameters
STRETCH_FLOATS = 8_000_000


def is_sound(loss: Array, first_loss: Array) -> Array:
    """Whether `loss` has not blown up, in a run that started at `first_loss`."""
    return loss <= BLOW_UP * (1 + first_loss)  # false for NaN too


@on_cpu()
def fit(experiment: Experiment, model: Model | None = None) -> Run:
    """The run of `experiment`, cut short if it diverges. Pass its `model` if that is already built."""
    model = model or experiment.model()
    experiment.check_work(model)
    rows = experiment.steps + 1
    history = WeightHistory(experiment.steps, model.parameters)
    metrics = np.empty((rows, METRIC_COUNT), np.float32)
    losses = metric_columns(metrics).loss
    end = 0  # of the sound rows
    with progress_bar("training", rows, "steps") as bar:
        for stretch in _stretches(experiment, model):
            metrics[end : end + len(stretch.metrics)] = stretch.metrics
            sound = _count_sound(stretch, first_loss=losses[0])
            if sound:
                history.add(end, stretch.weights[:sound], losses[end : end + sound])
            end += sound
            if sound < len(stretch.weights):
                break
            bar.update(sound)
    if end == 0:
        raise InputError("the loss overflows before any training; use smaller --weights, or --scale")
    if np.isnan(losses[end - 1]):  # the last step is always measured
        metrics[end - 1] = Snapshot(model, history.weights[-1]).metrics
    diverged = end if end < rows else None
    return Run(model, history.steps, np.array(history.weights), metrics[:end], experiment.summary(model), diverged)


@on_cpu()
def first_visits(seed: int, count: int, visits: int) -> np.ndarray:
    """The first so many `visits` that batches from this `seed` make to `count` training points, as their indices."""
    epochs = np.arange(math.ceil(visits / count), dtype=np.int32)
    shuffles = jax.jit(jax.vmap(partial(loop.shuffle, count=count), in_axes=(None, 0)))
    return np.asarray(shuffles(np.int32(seed), epochs)).ravel()[:visits]


class _Stretch(NamedTuple):
    """What one call of the scan recorded, with a row for each step."""

    weights: np.ndarray
    metrics: np.ndarray
    measured: np.ndarray  # whether its metrics were due


def _stretches(experiment: Experiment, model: Model) -> Iterator[_Stretch]:
    """Train, for as long as the caller asks for more."""
    method, problem = loop.prepare(experiment, model)
    layers = network.unflatten(experiment.start(model, int(experiment.seed)), model.sizes)
    state = loop.begin(method, problem, layers, np.int32(experiment.seed))
    rows = experiment.steps + 1
    length = stretch_length(rows, experiment.work_per_step(model), model.parameters)
    measured_steps = _measured_steps(experiment, model)
    for first in range(0, rows, length):
        steps = np.arange(first, first + length, dtype=np.int32)
        due = None if measured_steps is None else np.isin(steps, measured_steps)
        state, (weights, metrics) = loop.record(method, problem, state, steps, due)
        measured = np.ones(length, bool) if due is None else due
        wanted = rows - first  # the last stretch may run past the end, so that all share one compiled program
        yield _Stretch(np.asarray(weights)[:wanted], np.asarray(metrics)[:wanted], measured[:wanted])


def _count_sound(stretch: _Stretch, first_loss: float) -> int:
    """How many steps of `stretch` come before any that has blown up."""
    sound = is_sound(metric_columns(stretch.metrics).loss, first_loss) | ~stretch.measured
    sound &= (stretch.weights.max(1) < LARGEST) & (stretch.weights.min(1) > -LARGEST)
    sound &= ~np.isinf(stretch.metrics).any(1)
    return int(np.logical_and.accumulate(sound).sum())


def _measured_steps(experiment: Experiment, model: Model) -> np.ndarray | None:
    """None for every step. Where that would take far longer than training, a few dozen, closer at the start."""
    step_work = experiment.work_per_step(model)
    epoch_work = len(model.data.x) * model.parameters
    if step_work == epoch_work:
        return None
    epochs = experiment.steps * step_work // epoch_work
    count = LEAST_MEASURED + epochs // EPOCHS_PER_MEASUREMENT
    geometric = np.geomspace(1, experiment.steps + 1, count) - 1
    even = np.linspace(0, experiment.steps, count)
    return np.unique(np.round([geometric, even]))


def stretch_length(steps: int, work_per_step: int, floats_per_step: int) -> int:
    """Steps per call of the scan: few enough to bound memory and to answer Ctrl-C, in equal stretches.

    Args:
        steps: How many there are in all.
        work_per_step: Rows times parameters, over all the runs that are trained at once.
        floats_per_step: How many numbers each step records.
    """
    most = max(1, min(STRETCH_STEPS, STRETCH_WORK // work_per_step, STRETCH_FLOATS // floats_per_step))
    return math.ceil(steps / math.ceil(steps / most))
