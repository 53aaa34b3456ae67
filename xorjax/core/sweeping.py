"""Many seeds as one vmapped program, in chunks of bounded memory."""

import itertools
import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from xorjax import limits
from xorjax.core import loop
from xorjax.core.device import on_cpu
from xorjax.core.fitting import is_sound, stretch_length
from xorjax.model import network
from xorjax.model.marking import within_reach
from xorjax.model.model import Model
from xorjax.model.network import Array
from xorjax.model.tally import Sweep, Tally
from xorjax.progress import progress_bar
from xorjax.recipe.catalogue import SceneLike, find
from xorjax.recipe.expansion import expand
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.idle_options import warn_of_idle
from xorjax.recipe.options import check_names, without_none
from xorjax.recipe.variation import Variation, display_value

USUAL_SEEDS = range(100)
CHUNK_FLOATS = 1_000_000  # activations and weights in flight, which keeps them near the cache
MOST_IN_CHUNK = 512  # seeds
FLOATS_PER_WEIGHT = 4  # itself, its gradient, and the optimiser's two averages
SEED_AXIS = -1  # with seeds along the last axis, a tiny network vectorises across them
NEVER = -1
LONG_WORK = 2_000_000_000  # seeds times steps times rows times parameters, which repays a thorough compilation


class Watch(NamedTuple):
    """What is noted of each seed as it trains."""

    first_loss: Array
    first_solved: Array  # the step, or NEVER
    sound: Array  # whether it has not diverged


class Ending(NamedTuple):
    """How each seed of a chunk stands after its last step so far."""

    watch: Watch
    train: loop.Fit
    test: loop.Fit


def sweep(seeds: Any = None, vary: Any = None, scene: SceneLike | None = None, **options: Any) -> Sweep:
    """Train many seeds, and count how they end. There is a tally for each varied value.

    Args:
        seeds: A count, a list, a range, or text such as "0-19". By default, 100.
        vary: One option and its values, as {"hidden": [2, 8]} or "hidden 2 8".
        scene: The scene whose defaults to start from.
        **options: The experiment options, as for `train`.

    >>> [tally.solved.sum() > 0 for tally in sweep(seeds=10, vary={"hidden": [0, 8]}, data="xor")]
    [np.False_, np.True_]
    """
    check_names(options, Experiment.names())
    many = Variation(USUAL_SEEDS if seeds is None else seeds, vary)
    given = without_none(options)
    many.check_against(given)
    entry = find(scene) if scene else None
    experiments = [Experiment.among(each) for each in expand(given, many.vary, entry)]
    varied = [many.vary.option] if many.vary else []
    warn_of_idle([*given, *varied], experiments)
    tallies = tally(experiments, [experiment.model() for experiment in experiments], many.seeds or ())
    if many.vary is None:
        return Sweep(None, tallies)
    labelled = [replace(each, value=display_value(value)) for each, value in zip(tallies, many.vary.values)]
    return Sweep(many.vary.option, labelled)


def tally(experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[Tally]:
    """Train each experiment from every seed, and count how the runs end.

    Args:
        experiments: The settings to train.
        models: The model of each experiment.
        seeds: Used in place of each experiment's own.
    """
    for experiment, model in zip(experiments, models):
        experiment.check_work(model, runs=len(seeds))
    endings = _train_all(experiments, models, seeds)
    tallies = [_tally(model, np.array(seeds), chunks) for model, chunks in zip(models, endings)]
    reachable = within_reach(
        [model.data for model in models], [each.passed for each in tallies], [each.accuracy for each in tallies]
    )
    return [replace(each, within_reach=reach) for each, reach in zip(tallies, reachable)]


def _train_all(experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[list[Ending]]:
    """For each experiment, the ending of each chunk of seeds."""
    # XLA compiles and runs outside the GIL, one core to a small program. Large ones share the limit on memory.
    affordable = limits.FEATURE_CELLS // max(map(_activation_count, models))
    threads = max(1, min(os.cpu_count() or 1, affordable))
    pool = ThreadPoolExecutor(threads)
    stop = Event()
    try:
        with progress_bar("training", len(seeds) * len(models), "runs") as bar:
            jobs = []
            for experiment, model in zip(experiments, models):
                chunks = _chunks(np.array(seeds, np.int32), model)
                is_long = len(seeds) * experiment.steps * experiment.work_per_step(model) > LONG_WORK
                advance = _advance_for_long if is_long else _advance_briefly
                jobs.append([pool.submit(_train, experiment, model, chunk, advance, stop) for chunk in chunks])
            for job in itertools.chain.from_iterable(jobs):
                bar.update(len(job.result().train.loss))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return [[job.result() for job in row] for row in jobs]


def _tally(model: Model, seeds: np.ndarray, chunks: Sequence[Ending]) -> Tally:
    watch, train, test = jax.tree.map(lambda *parts: np.concatenate(parts)[: len(seeds)], *chunks)
    judged = test if len(model.data.held_out) else train
    return Tally(
        value=None,
        seeds=seeds,
        loss=train.loss,
        accuracy=train.accuracy,
        weakest=train.weakest,
        test_accuracy=test.accuracy,
        first_solved=watch.first_solved,
        diverged=~watch.sound,
        solved=watch.sound & (train.weakest >= model.data.goal),
        passed=watch.sound & (judged.weakest >= model.data.goal),
    )


def _activation_count(model: Model) -> int:
    """How many numbers one seed's forward pass holds."""
    return len(model.data.x) * sum(model.sizes)


def _chunks(seeds: np.ndarray, model: Model) -> np.ndarray:
    """Rows of equal length, so that they share one compiled program. The last is padded."""
    floats_per_seed = _activation_count(model) + FLOATS_PER_WEIGHT * model.parameters
    longest = int(np.clip(CHUNK_FLOATS // floats_per_seed, 1, MOST_IN_CHUNK))
    rows = math.ceil(len(seeds) / longest)
    length = math.ceil(len(seeds) / rows)
    return np.resize(seeds, (rows, length))


@on_cpu()
def _train(experiment: Experiment, model: Model, seeds: np.ndarray, advance: Callable[..., Any], stop: Event) -> Ending:
    """Train one chunk of `seeds`, in stretches of a compiled `advance`, between which it heeds `stop`."""
    method, problem = loop.prepare(experiment, model)
    starts = np.array([experiment.start(model, seed) for seed in seeds.tolist()])
    layers = jax.tree.map(lambda part: np.moveaxis(part, 0, SEED_AXIS), network.unflatten(starts, model.sizes))
    state = _begin(method, problem, layers, seeds)
    watch = Watch(
        first_loss=np.zeros(len(seeds), np.float32),
        first_solved=np.full(len(seeds), NEVER, np.int32),
        sound=np.ones(len(seeds), bool),
    )
    goal = np.float32(model.data.goal)
    rows = experiment.steps + 1
    length = stretch_length(rows, len(seeds) * model.parameters * len(model.data.x), 1)
    for first in range(0, rows, length):
        end = min(first + length, experiment.steps)
        state, ending = advance(method, problem, goal, state, watch, np.int32(first), np.int32(end))
        ending = jax.device_get(ending)
        watch = ending.watch
        if stop.is_set():
            break
    return ending


@loop.compiled
def _begin(method: loop.Method, problem: loop.Problem, layers: Any, seeds: Array) -> loop.State:
    begin_each = jax.vmap(partial(loop.first_state, method, problem), SEED_AXIS, SEED_AXIS)
    return begin_each(layers, seeds)


def _advance(
    method: loop.Method, problem: loop.Problem, goal: Array, state: loop.State, watch: Watch, first: Array, end: Array
) -> tuple[loop.State, Ending]:
    """Take every seed from step `first` to step `end`."""

    def observe(step: Array, state: loop.State, watch: Watch) -> Ending:
        train = loop.measure(method, state.layers, problem.train)
        first_loss = jnp.where(step == 0, train.loss, watch.first_loss)
        newly_solved = (watch.first_solved == NEVER) & (train.weakest >= goal)
        first_solved = jnp.where(newly_solved, step, watch.first_solved)
        sound = watch.sound & is_sound(train.loss, first_loss)
        test = loop.measure(method, state.layers, problem.test)  # the compiler drops it from the loop
        return Ending(Watch(first_loss, first_solved, sound), train, test)

    def one_step(step: Array, carry: tuple[loop.State, Watch]) -> tuple[loop.State, Watch]:
        state, watch = carry
        return loop.update(method, problem, state, step), observe(step, state, watch).watch

    step_each = jax.vmap(one_step, (None, SEED_AXIS), SEED_AXIS)
    observe_each = jax.vmap(observe, (None, SEED_AXIS, SEED_AXIS), SEED_AXIS)
    state, watch = jax.lax.fori_loop(first, end, step_each, (state, watch))
    return state, observe_each(end, state, watch)


_advance_briefly = loop.compiled(_advance)
_advance_for_long = loop.compiled_thoroughly(_advance)
