"""Many seeds as one vmapped program, in chunks of bounded memory."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from xorjax.core import loop
from xorjax.core.training import fit, is_sound, stretch_length
from xorjax.errors import InputError
from xorjax.experiment import Experiment, with_defaults
from xorjax.model import network
from xorjax.model.model import Model
from xorjax.model.network import Array
from xorjax.model.run import solved_at
from xorjax.model.tally import Sweep, Tally
from xorjax.options import check_names
from xorjax.progress import progress_bar
from xorjax.variation import Variation, shown_value

log = logging.getLogger("xorjax")
USUAL_SEEDS = range(100)
SEARCHED = 1024
CHUNK_FLOATS = 1_000_000  # activations and weights in flight, which keeps them near the cache
MOST_IN_CHUNK = 512


def sweep(seeds: Any = None, vary: Any = None, scene: str | None = None, **options: Any) -> Sweep:
    """Train every seed, for each value of `vary`. With `scene`, start from that scene's defaults.

    >>> [tally.solved.sum() > 0 for tally in sweep(seeds=10, vary={"hidden": [0, 8]}, data="xor")]
    [np.False_, np.True_]
    """
    from xorjax.catalogue import find

    check_names(options, Experiment.names())
    many = Variation(USUAL_SEEDS if seeds is None else seeds, vary)
    given = {name: value for name, value in options.items() if value is not None}
    many.check_against(given)
    defaults = find(scene).experiment_defaults if scene else {}
    changes = [{many.vary.option: value} for value in many.vary.values] if many.vary else [{}]
    experiments = [Experiment(**with_defaults(given | change, defaults)) for change in changes]
    values = [shown_value(*change.values()) if change else None for change in changes]
    return Sweep(many.vary.option if many.vary else None, tally(experiments, many.seeds or (), values))


def tally(experiments: Sequence[Experiment], seeds: Sequence[int], values: Sequence[Any]) -> list[Tally]:
    models = [experiment.model() for experiment in experiments]
    for experiment, model in zip(experiments, models):
        experiment.check_work(model, runs=len(seeds))
    chunks = [_chunks(np.array(seeds, np.int32), model) for model in models]
    pool = ThreadPoolExecutor(os.cpu_count())  # XLA compiles and runs outside the GIL, one core to a small program
    over = Event()
    try:
        with progress_bar("training", len(seeds) * len(models), "runs") as bar:
            jobs = [
                [pool.submit(_train, experiment, model, chunk, over) for chunk in parts]
                for experiment, model, parts in zip(experiments, models, chunks)
            ]
            for job in (job for row in jobs for job in row):
                bar.update(job.result().shape[1])
    finally:
        over.set()
        pool.shutdown(cancel_futures=True)
    ends = (np.hstack([job.result() for job in row])[:, : len(seeds)] for row in jobs)
    return [
        Tally(
            value,
            np.array(seeds),
            loss,
            accuracy,
            first.astype(int),
            sound == 0,
            (sound > 0) & (accuracy >= solved_at(model.data)),
        )
        for value, model, (loss, accuracy, first, sound) in zip(values, models, ends)
    ]


def settle_seed(experiment: Experiment) -> Experiment:
    """`experiment` with a number for its seed: for "solved" or "stuck", the first seed that ends so."""
    if isinstance(wanted := experiment.seed, int):
        return experiment
    for start in range(0, SEARCHED, 32):
        (found,) = tally([experiment], range(start, start + 32), [None])
        for seed in found.seeds[found.solved if wanted == "solved" else found.stuck].tolist():
            run = fit(candidate := replace(experiment, seed=seed))  # the run that will be shown has the last word
            if run.diverged is None and run.solved == (wanted == "solved"):
                log.warning(f"Seed {seed} is the first that ends {wanted}.")
                return candidate
    raise InputError(f"--seed {wanted}: none of seeds 0 to {SEARCHED - 1:,} ends {wanted} with these options")


def _chunks(seeds: np.ndarray, model: Model) -> np.ndarray:
    """Rows of equal length, so that they share one compiled program. The last is padded."""
    most = int(np.clip(CHUNK_FLOATS // (len(model.data.x) * sum(model.sizes) + 4 * model.parameters), 1, MOST_IN_CHUNK))
    rows = -(-len(seeds) // most)
    return np.resize(seeds, (rows, -(-len(seeds) // rows)))


def _train(experiment: Experiment, model: Model, seeds: np.ndarray, over: Event) -> np.ndarray:
    """Rows: the final loss, the final accuracy, the first step that solved it or -1, and whether it stayed sound."""
    method, problem = loop.prepare(experiment, model)
    starts = np.array([experiment.start(model, seed) for seed in seeds.tolist()])
    layers = jax.tree.map(lambda part: np.moveaxis(part, 0, -1), network.unflatten(starts, model.sizes))
    state = _begin(method, problem, layers, seeds)
    watch = np.tile(np.array([[0], [0], [-1], [1], [0]], np.float32), len(seeds))
    rows = experiment.steps + 1
    length = stretch_length(rows, len(seeds) * model.parameters * len(model.data.x), 1)
    for first in range(0, rows, length):
        span = np.int32(first), np.int32(min(first + length, rows))
        state, watch = jax.block_until_ready(
            _advance(method, problem, np.float32(solved_at(model.data)), state, watch, *span)
        )
        if over.is_set():  # interrupted
            break
    return np.asarray(watch)[:4]


@loop.compiled
def _begin(method: loop.Method, problem: loop.Problem, layers: Any, seeds: Array) -> loop.State:
    return jax.vmap(partial(loop.first_state, method, problem), -1, -1)(layers, seeds)


@loop.compiled
def _advance(
    method: loop.Method, problem: loop.Problem, enough: Array, state: loop.State, watch: Array, first: Array, end: Array
) -> tuple[loop.State, Array]:
    def one_step(step: Array, carry: tuple[loop.State, Array]) -> tuple[loop.State, Array]:
        state, (_, _, solved_step, sound, first_loss) = carry
        loss, accuracy = loop.measure(method, state.layers, problem.train)
        first_loss = jnp.where(step == 0, loss, first_loss)
        solved_step = jnp.where((solved_step < 0) & (accuracy >= enough), step, solved_step)
        watch = jnp.stack([loss, accuracy, solved_step, sound * is_sound(loss, first_loss), first_loss])
        return loop.update(method, problem, state, step), watch

    # Seeds run along the last axis: a tiny network then vectorises across them.
    return jax.lax.fori_loop(first, end, jax.vmap(one_step, (None, -1), -1), (state, watch))
