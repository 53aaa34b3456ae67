"""Runs that take long to train, kept in the user's cache."""

import hashlib
import json
from contextlib import suppress

import numpy as np

from xorjax.core.trainer import fit
from xorjax.data.sources import read_npz
from xorjax.errors import InputError
from xorjax.experiment import Experiment
from xorjax.files import cache_folder, whole_file
from xorjax.model.model import Model
from xorjax.model.outcome import converged
from xorjax.model.run import Run

TRAINING_VERSION = 1  # raise it when the same experiment would train differently
MOST_KEPT = 8  # of up to 100 MB each


def fit_once(experiment: Experiment, model: Model) -> Run:
    if not isinstance(experiment.optimizer, str):  # it cannot be compared with an earlier one
        return converged(fit(experiment, model))
    key = hashlib.sha256(json.dumps([TRAINING_VERSION, experiment.summary() | {"data": None}, model.sizes]).encode())
    for part in (model.data.x.ravel("K"), model.data.y, experiment.start(model, int(experiment.seed))):
        key.update(part.data)
    path = cache_folder("runs") / f"{key.hexdigest()[:32]}.npz"
    with suppress(InputError, KeyError):  # absent or damaged
        arrays = read_npz(path)
        return Run(model, arrays["kept"], arrays["weights"], arrays["metrics"], experiment.summary())
    run = converged(fit(experiment, model))
    with suppress(InputError, OSError):  # a cache that cannot be written only costs time
        with whole_file(path) as scratch, scratch.open("wb") as file:
            np.savez(file, kept=run.kept, weights=run.weights, metrics=run.metrics)
        for old in sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
    return run
