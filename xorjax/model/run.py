"""What training recorded."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.model import exporting, saving
from xorjax.model.model import Model
from xorjax.model.snapshot import Snapshot


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A model's weights through training. Index k of a metric is its value after k updates."""

    model: Model
    kept: np.ndarray  # the steps whose weights were kept: all of them, unless the run is long
    weights: np.ndarray  # (kept, parameters)
    metrics: np.ndarray  # (steps + 1, 4), in the order of Metrics; NaN where nothing was measured
    settings: dict[str, Any] = field(default_factory=dict)  # the options it was trained with
    diverged: int | None = None  # the step at which it blew up; the record ends before that

    @classmethod
    def through(cls, model: Model, history: Sequence[Any], steps: Sequence[int] | None = None) -> "Run":
        """The run that passes through these weights, each a list of (W, b) in the user's units."""
        kept = np.arange(len(history)) if steps is None else np.asarray(steps)
        weights = np.array([model.from_user_units(layers) for layers in history])
        metrics = np.full((kept[-1] + 1, 4), np.nan, np.float32)
        metrics[kept] = [Snapshot(model, flat).metrics for flat in weights]
        return cls(model, kept, weights, metrics)

    @classmethod
    def by_hand(cls, data: Dataset, rows: Any, features: str | None = None) -> "Run":
        """A linear model that passes through `rows` of weights, each with its bias last."""
        return cls.through(Model(data, features), [[(row[:-1], row[-1:])] for row in np.asarray(rows, float)])

    @property
    def data(self) -> Dataset:
        return self.model.data

    @property
    def steps(self) -> int:
        return len(self.metrics) - 1

    @property
    def loss(self) -> np.ndarray:
        """The mean training loss, without any penalty."""
        return self.metrics[:, 0]

    @property
    def accuracy(self) -> np.ndarray:
        return self.metrics[:, 1]

    @property
    def test_loss(self) -> np.ndarray | None:
        return self.metrics[:, 2] if len(self.data.held_out) else None

    @property
    def test_accuracy(self) -> np.ndarray | None:
        return self.metrics[:, 3] if len(self.data.held_out) else None

    @property
    def solved(self) -> bool:
        """Whether every training point is right or, for noisy data and the user's own, 95% of every class."""
        return self.diverged is None and self.final.weakest_accuracy(self.data.in_training) >= self.data.goal

    @property
    def penalties(self) -> tuple[float, float]:
        """The L2 and the L1 that it was trained with."""
        return self.settings.get("l2", 0.0), self.settings.get("l1", 0.0)

    @cached_property
    def final(self) -> Snapshot:
        return self.at(self.steps)

    def at(self, step: float) -> Snapshot:
        """The model after `step` updates. Between kept steps, the weights are interpolated."""
        if not 0 <= step <= self.steps:
            raise InputError(f"step {step:,g} is outside this run, which has steps 0 to {self.steps:,}")
        before = int(np.searchsorted(self.kept, step, side="right")) - 1
        flat = self.weights[before]
        if step > self.kept[before]:
            share = float((step - self.kept[before]) / (self.kept[before + 1] - self.kept[before]))
            flat = flat + share * (self.weights[before + 1] - flat)
        return Snapshot(self.model, flat, step)

    def landmarks(self, count: int) -> list[Snapshot]:
        """Up to `count` moments from the first step to the last, closer at the start: enough to set a scale by."""
        places = np.unique(np.geomspace(1, len(self.kept), count).round().astype(int) - 1)
        return [self.at(step) for step in self.kept[places]]

    def around_start(self, radius: float) -> "Run":
        """For a linear model: its first two weights taken out to a circle, round it, and back."""
        time = np.linspace(0, 1, 120)[:, None]
        start, out = self.weights[0], np.minimum(6 * np.minimum(time, 1 - time), 1)
        angle = np.arctan2(start[1], start[0]) + 2 * np.pi * time
        circle = np.hstack([radius * np.cos(angle), radius * np.sin(angle), np.tile(start[2:], (len(time), 1))])
        flats = (start + out * (circle - start)).astype(np.float32)
        return Run.through(self.model, [Snapshot(self.model, flat).weights for flat in flats])

    def save(self, path: str | os.PathLike[str]) -> None:
        saving.save(self, path)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the metrics and the weights as .csv or .json."""
        exporting.export(self, Path(path).expanduser())

    def __repr__(self) -> str:
        shape = "-".join(map(str, self.model.sizes))
        return f"<Run {shape}: {self.steps:,} steps, loss {self.loss[-1]:.4g}, accuracy {self.accuracy[-1]:.1%}>"
