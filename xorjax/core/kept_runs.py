"""What takes long to train, kept in the user's cache."""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np

from xorjax.core.trainer import call, fit
from xorjax.data.sources import read_npz
from xorjax.errors import InputError
from xorjax.experiment import Experiment
from xorjax.files import cache_folder, whole_file
from xorjax.model.model import Model
from xorjax.model.outcome import converged
from xorjax.model.run import Run
from xorjax.model.tally import Tally

TRAINING_VERSION = 1  # raise it when the same experiment would train differently
MOST_KEPT = 8  # of each kind; a run takes up to 100 MB

Arrays = dict[str, Any]


def fit_once(experiment: Experiment, model: Model) -> Run:
    def train() -> Arrays:
        run = converged(fit(experiment, model))
        return {"kept": run.kept, "weights": run.weights, "metrics": run.metrics}

    return Run(model, **_once("runs", [(experiment, model)], train), settings=experiment.summary())


def tally_once(experiments: Sequence[Experiment], seeds: range) -> list[Tally]:
    models = [experiment.model() for experiment in experiments]
    names = [field.name for field in fields(Tally) if field.name != "value"]

    def train() -> Arrays:
        tallies = call(
            "sweeping:tally", experiments, seeds, range(len(models)), like=max(models, key=lambda m: m.encoded.size)
        )
        return {name: np.array([getattr(tally, name) for tally in tallies]) for name in names}

    arrays = _once(
        "tallies", [(each.changed(seed=0), model) for each, model in zip(experiments, models)], train, repr(seeds)
    )
    return [Tally(index, *(arrays[name][index] for name in names)) for index in range(len(models))]


def _once(kind: str, jobs: Sequence[tuple[Experiment, Model]], train: Callable[[], Arrays], also: str = "") -> Arrays:
    if not all(isinstance(experiment.optimizer, str) for experiment, _ in jobs):  # it cannot be compared
        return train()
    key = hashlib.sha256(f"{TRAINING_VERSION} {also}".encode())
    for experiment, model in jobs:
        data = model.data
        key.update(json.dumps([experiment.summary() | {"data": None}, model.sizes, model.scaled, data.noisy]).encode())
        for part in (data.x.ravel("K"), data.y, data.held_out, experiment.start(model, int(experiment.seed))):
            key.update(part.data)
    path = cache_folder(kind) / f"{key.hexdigest()[:32]}.npz"
    with suppress(InputError):  # absent or damaged
        return read_npz(path)
    arrays = train()
    with suppress(InputError, OSError):  # a cache that cannot be written only costs time
        with whole_file(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)
        for old in sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
    return arrays
