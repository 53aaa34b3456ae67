"""A validated request for one render. Every interface builds the same one."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from xorjax import catalogue, words
from xorjax.catalogue import Entry
from xorjax.errors import InputError, unknown
from xorjax.experiment import Experiment
from xorjax.model.model import Model
from xorjax.model.needs import require
from xorjax.model.run import Run
from xorjax.model.storage import load
from xorjax.options import check_names, flag_of
from xorjax.output import SUFFIXES, Output

# A scene's default for each option on the right is meant for its default on the left.
DEPENDENT_DEFAULTS = {
    "data": ("points", "noise"),
    "optimizer": ("lr",),
    "weights": ("hidden",),
    "features": ("weights",),
    "hidden": ("weights",),
    "init": ("weights",),
}


@dataclass(frozen=True, eq=False)
class Recipe:
    scene: Entry
    experiment: Experiment
    output: Output
    run: Run | None = None  # one to show in place of training

    @classmethod
    def build(cls, scene: str, **options: Any) -> "Recipe":
        entry = catalogue.find(scene)
        check_names(options, [*Experiment.names(), *Output.names(), "run"])
        given = {name: value for name, value in options.items() if value is not None}
        for name in entry.refuses:
            if name in given:
                raise InputError(f"the {entry.name} scene cannot honour {flag_of(name)}")
        output = Output(**{name: given.pop(name) for name in Output.names() if name in given})
        run = given.pop("run", None)
        if run is not None and given:
            raise InputError(f"--run is already trained, so {flag_of(next(iter(given)))} cannot apply")
        if not isinstance(run, Run | str | os.PathLike | None):
            raise InputError("--run takes a Run or the path of a saved one")
        dropped = {dependent for name in given for dependent in DEPENDENT_DEFAULTS.get(name, ())}
        defaults = {name: value for name, value in entry.defaults.items() if name not in dropped}
        return cls(entry, Experiment(**defaults | given), output, run if isinstance(run, Run | None) else load(run))

    def __post_init__(self) -> None:
        choices = [("beat", self.output.beats, words.beat_names(self.scene.name))]
        for kind, chosen, known in [*choices, ("panel", self.output.panels, list(self.scene.panels))]:
            for name in chosen or ():
                if name not in known:
                    raise unknown(kind, name, known)
        steps = self.run.steps if self.run else self.experiment.steps
        if (self.output.step or 0) > steps:
            raise InputError(f"--step {self.output.step:,} is past the last step, {steps:,}")

    @cached_property
    def model(self) -> Model:
        model = self.run.model if self.run else self.experiment.model()
        require(self.scene.needs, model, f"the {self.scene.name} scene")
        return model

    @property
    def destination(self) -> Path:
        """The user's path, or a name that tells scene and seed and differs whenever the settings do."""
        if self.output.folder is None:
            return Path(self.output.output or "")
        seed = self.run.settings.get("seed") if self.run else self.experiment.seed
        parts = [self.scene.name, f"seed{seed}" if type(seed) is int else "run", self.fingerprint[:8]]
        return self.output.folder / ("-".join(parts) + SUFFIXES[self.output.kind])

    @cached_property
    def fingerprint(self) -> str:
        look = self.output.settings() | {"output": None, "format": self.output.kind}
        source = [self.run.weights, self.run.settings] if self.run else self.experiment.settings() | {"data": None}
        model, data = self.model, self.model.data
        shape = [model.expressions, model.hidden, model.activation, model.loss, model.scaled]
        everything = [self.scene.name, look, source, shape, data.x, data.y, data.held_out, data.classes, data.columns]
        return hashlib.sha256(json.dumps(everything, default=_stand_in).encode()).hexdigest()


def _stand_in(value: Any) -> str:
    """For what JSON cannot hold. An Optax transformation cannot be compared, so it never matches."""
    is_array = isinstance(value, np.ndarray)
    return hashlib.sha256(value.tobytes()).hexdigest() if is_array else os.urandom(16).hex()
