"""What takes long to train, kept in the user's cache."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np

from xorjax.core.trainers import Trainer
from xorjax.data.arrays import read_npz
from xorjax.errors import InputError
from xorjax.model.divergence import unless_diverged
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.tally import Tally
from xorjax.recipe.experiment import Experiment
from xorjax.system import cache
from xorjax.system.digests import code_version, digest_of

MOST_KEPT = 8  # of each kind; a run takes up to 100 MB

Arrays = dict[str, Any]


def cached_fit(trainer: Trainer, experiment: Experiment, model: Model) -> Run:
    """The run of `experiment` on `model`, from the cache or else from `trainer`. Diverging is an error."""

    def train() -> Arrays:
        run = unless_diverged(trainer.fit(experiment, model))
        return {"kept": run.kept, "weights": run.weights, "metrics": run.metrics}

    arrays = _once("runs", [(experiment, model)], train)
    return Run(model, **arrays, settings=experiment.summary(model))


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
    cache.keep_newest(path.parent, MOST_KEPT)
    return arrays


def all_about(experiment: Experiment, model: Model) -> list[Any]:
    """All that decides the run of `experiment` on `model`: every field, so that a new option cannot be left out."""
    return [
        {declared.name: getattr(part, declared.name) for declared in fields(part) if declared.name != "data"}
        for part in (experiment, model, model.data)
    ]


def _seal(key: str, arrays: Arrays) -> str:
    """What tells that these are all the arrays that were kept under `key`, as they were."""
    return digest_of([key, sorted(arrays.items())])
