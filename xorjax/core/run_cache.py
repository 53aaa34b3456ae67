"""Training, kept in the user's cache. Even the quickest run would cost a second, to start JAX."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np

from xorjax.core.trainers import IN_HELPER, Trainer, can_send
from xorjax.core.weight_history import MOST_SNAPSHOTS
from xorjax.data.arrays import read_npz
from xorjax.errors import InputError
from xorjax.model.divergence import unless_diverged
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import METRIC_COUNT
from xorjax.model.tally import Tally
from xorjax.recipe.experiment import Experiment
from xorjax.system import cache
from xorjax.system.digests import code_version, digest_of

MOST_KEPT = 8  # of each kind; a run takes up to 100 MB
SMALL_RUNS = "small-runs"  # a kind of which more are kept
MOST_SMALL_KEPT = 100
MOST_NUMBERS = 1_500_000  # weights and metrics in a small run: 6 MB
# Of a run's key. The points are in it once, as arrays, and the others only say how they are drawn.
LEFT_OUT = ("data", "whole", "find_plane", "shared_plane")

Arrays = dict[str, Any]


class CachingTrainer(Trainer):
    """Keeps the small runs of another `trainer`, so that a scene renders again without JAX."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer

    def prepare(self, experiment: Experiment, model: Model, *, as_given: bool) -> None:
        def start() -> Arrays:
            self.trainer.prepare(experiment, model, as_given=as_given)
            return {}

        if _is_small(experiment, model):  # the second time, the scene's runs will be at hand
            _once(SMALL_RUNS, [(experiment, model)], start, also=f"prepared {as_given}")
        else:
            start()

    def fit(self, experiment: Experiment, model: Model) -> Run:
        if not _is_small(experiment, model):
            return self.trainer.fit(experiment, model)
        return _fit_once(SMALL_RUNS, self.trainer, experiment, model)

    def tally(self, experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[Tally]:
        return self.trainer.tally(experiments, models, seeds)

    def first_visits(self, seed: int, count: int, visits: int) -> np.ndarray:
        def shuffle() -> Arrays:
            return {"visits": self.trainer.first_visits(seed, count, visits)}

        return _once(SMALL_RUNS, [], shuffle, also=repr((seed, count, visits)))["visits"]


CACHING = CachingTrainer(IN_HELPER)


def cached_fit(trainer: Trainer, experiment: Experiment, model: Model) -> Run:
    """The run of `experiment` on `model`, from the cache or else from `trainer`. Diverging is an error."""
    return unless_diverged(_fit_once("runs", trainer, experiment, model))


def cached_tally(trainer: Trainer, experiments: Sequence[Experiment], seeds: range) -> list[Tally]:
    """How each of `experiments` ends from each of `seeds`, from the cache or else from `trainer`."""
    models = [experiment.model() for experiment in experiments]
    names = [declared.name for declared in fields(Tally) if declared.name != "value"]

    def train() -> Arrays:
        tallies = trainer.tally(experiments, models, seeds)
        return {name: np.array([getattr(tally, name) for tally in tallies]) for name in names}

    # An experiment's own seed plays no part in a tally, so it is kept out of the key.
    jobs = [(experiment.changed(seed=0), model) for experiment, model in zip(experiments, models)]
    arrays = _once("tallies", jobs, train, also=repr(seeds))
    return [Tally(value=index, **{name: arrays[name][index] for name in names}) for index in range(len(models))]


def _is_small(experiment: Experiment, model: Model) -> bool:
    weights = min(experiment.steps + 1, MOST_SNAPSHOTS) * model.parameters
    metrics = (experiment.steps + 1) * METRIC_COUNT
    return weights + metrics <= MOST_NUMBERS and can_send(model, experiment)


def _fit_once(kind: str, trainer: Trainer, experiment: Experiment, model: Model) -> Run:
    def train() -> Arrays:
        run = trainer.fit(experiment, model)
        return {"kept": run.kept, "weights": run.weights, "metrics": run.metrics}

    arrays = _once(kind, [(experiment, model)], train)
    recorded = len(arrays["metrics"])
    diverged = recorded if recorded <= experiment.steps else None
    return Run(model, **arrays, settings=experiment.summary(model), diverged=diverged)


def _once(kind: str, jobs: Sequence[tuple[Experiment, Model]], train: Callable[[], Arrays], also: str = "") -> Arrays:
    """What `train` gives, kept in the cache's folder `kind` under a key made of `jobs` and `also`."""
    if not all(isinstance(experiment.optimizer, str) for experiment, _ in jobs):  # it cannot be compared
        return train()
    key = digest_of([code_version(), also, [all_about(experiment, model) for experiment, model in jobs]])
    path = cache.entry(kind, key, ".npz")
    with suppress(InputError):  # absent or damaged
        arrays: Arrays = read_npz(path)
        if str(arrays.pop("seal", "")) == _seal(key, arrays):
            return arrays
    arrays = train()
    # A cache that cannot be written only costs time.
    with suppress(InputError, OSError), cache.writing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, seal=_seal(key, arrays), **arrays)
    cache.keep_newest(path.parent, MOST_SMALL_KEPT if kind == SMALL_RUNS else MOST_KEPT)
    return arrays


def all_about(experiment: Experiment, model: Model) -> list[Any]:
    """All that decides the run of `experiment` on `model`: every field, so that a new option cannot be left out."""
    return [
        {declared.name: getattr(part, declared.name) for declared in fields(part) if declared.name not in LEFT_OUT}
        for part in (experiment, model, model.data)
    ]


def _seal(key: str, arrays: Arrays) -> str:
    """What tells that these are all the arrays that were kept under `key`, as they were."""
    return digest_of([key, sorted(arrays.items())])
