"""What training recorded."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.model import exporting, saving
from xorjax.model.best_plane import best_plane
from xorjax.model.model import Model
from xorjax.model.snapshot import METRIC_COUNT, Snapshot, metric_columns


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A model's weights and metrics through training. `xorjax.train`, `load` and `from_weights` give one.

    Index k of a metric is its value after k updates, so index 0 is the start.

    >>> import xorjax
    >>> run = xorjax.train(data="xor", hidden=8, activation="tanh", lr=0.1, steps=200)
    >>> run.steps, len(run.loss), run.solved
    (200, 201, True)
    >>> print(run.accuracy[-1])
    1.0
    >>> run.final.predict([[0, 1], [1, 1]])
    array([1, 0])

    Args:
        model: The data, the features, the layers' sizes and the loss.
        kept: The steps whose weights were kept: all of them, unless the run is long.
        weights: (kept steps, parameters), flat and as trained. `run.at(step).weights` gives them by layer.
        metrics: A row for each step: loss, accuracy, test loss, test accuracy. NaN where nothing was measured.
        settings: The options that it was trained with.
        diverged: The step at which it blew up, if it did. The record ends before that.
    """

    model: Model
    kept: np.ndarray
    weights: np.ndarray
    metrics: np.ndarray
    settings: dict[str, Any] = field(default_factory=dict)
    diverged: int | None = None

    def __post_init__(self) -> None:
        # Every picture of a run goes by its data, so this one choice of plane holds for them all.
        if self.data.chooses_plane:
            data = replace(self.data, find_plane=partial(best_plane, self.model, self.weights))
            object.__setattr__(self, "model", self.model.drawn_as(data))

    @classmethod
    def through(cls, model: Model, history: Sequence[Any], steps: Sequence[int] | None = None) -> "Run":
        """The run that passes through given weights.

        Args:
            model: What they are the weights of.
            history: For each moment, a list of (W, b) in the user's units.
            steps: Each moment's step, rising from 0. By default 0, 1, 2 and so on.
        """
        kept = np.arange(len(history)) if steps is None else np.asarray(steps)
        weights = np.array([model.from_user_units(layers) for layers in history])
        metrics = np.full((kept[-1] + 1, METRIC_COUNT), np.nan, np.float32)
        metrics[kept] = [Snapshot(model, flat).metrics for flat in weights]
        return cls(model, kept, weights, metrics)

    @classmethod
    def by_hand(cls, data: Dataset, rows: Any, features: str | None = None) -> "Run":
        """A linear model that passes through chosen weights, one set to a step.

        Args:
            data: The points, in two classes.
            rows: For each step, a weight for each feature and then the bias.
            features: As in `--features`. By default, the inputs themselves.
        """
        return cls.through(Model(data, features), [[(row[:-1], row[-1:])] for row in np.asarray(rows, float)])

    @property
    def data(self) -> Dataset:
        """The points `x`, their labels `y`, and the names of the `classes`."""
        return self.model.data

    @property
    def steps(self) -> int:
        """How many updates were made."""
        return len(self.metrics) - 1

    @property
    def loss(self) -> np.ndarray:
        """The mean training loss at each step, without any penalty."""
        return metric_columns(self.metrics).loss

    @property
    def accuracy(self) -> np.ndarray:
        """The share of the training points that are right at each step, from 0 to 1. Tied classes share a point."""
        return metric_columns(self.metrics).accuracy

    @property
    def test_loss(self) -> np.ndarray | None:
        """The mean loss on the held-out points at each step. None without a `test_fraction`."""
        return metric_columns(self.metrics).test_loss if len(self.data.held_out) else None

    @property
    def test_accuracy(self) -> np.ndarray | None:
        """The accuracy on the held-out points at each step. None without a `test_fraction`."""
        return metric_columns(self.metrics).test_accuracy if len(self.data.held_out) else None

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
        """The model after the last update."""
        return self.at(self.steps)

    def at(self, step: float) -> Snapshot:
        """The model after `step` updates, from 0 to `steps`. Between kept steps, the weights are interpolated.

        >>> import xorjax
        >>> run = xorjax.train(data="and", steps=20)
        >>> run.at(12.5).predict_proba([[0, 1], [1, 1]]).shape
        (2, 2)
        """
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

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole run, with its data, to the `.npz` file at `path`. `xorjax.load` and `--run` open it.

        >>> import xorjax
        >>> xorjax.train(data="and", steps=20).save("and.npz")
        """
        saving.save(self, path)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the metrics and the weights, in the user's units, to the `.csv` or `.json` file at `path`.

        >>> import xorjax
        >>> xorjax.train(data="and", steps=20).export("and.csv")
        >>> Path("and.csv").read_text("utf-8-sig").splitlines()[0]
        'step,loss,accuracy,w1_1_1,w1_2_1,b1_1'
        """
        exporting.export(self, Path(path).expanduser())

    def __repr__(self) -> str:
        shape = "-".join(map(str, self.model.sizes))
        return f"<Run {shape}: {self.steps:,} steps, loss {self.loss[-1]:.4g}, accuracy {self.accuracy[-1]:.1%}>"
