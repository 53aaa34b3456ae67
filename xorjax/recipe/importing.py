"""Runs from models that were trained elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.model.model import as_layers
from xorjax.model.network import Layers
from xorjax.model.run import Run
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import check_names, list_of, whole_number

OPTIONS = ["data", "columns", "label", "classes", "points", "noise", "data_seed", "features", "activation", "loss"]


def from_weights(history: Iterable[Any], *, data: Any, steps: Sequence[int] | None = None, **options: Any) -> Run:
    """A run of a model that was trained elsewhere, to render like any other.

    Args:
        history: For each moment, a list of (W, b) per layer, with W shaped (inputs, outputs).
        data: As for `train`. The weights act on it as it is, unscaled.
        steps: After how many updates each moment was taken, if not 0, 1, 2, ...
        **options: Those of `train` that describe the data, and `features`, `activation` and `loss`.
            `classes` gives the labels in the order of the model's outputs.

    >>> from_weights([[([0, 0], [0])], [([2, 2], [-3])]], data="and").accuracy
    array([0.5, 1. ], dtype=float32)
    """
    check_names(options, OPTIONS)
    moments: list[Layers] = list(map(as_layers, history)) if isinstance(history, Iterable) else []
    if not moments:
        raise InputError("the history holds no weights")
    *hidden, outputs = (len(bias) for _, bias in moments[0])
    model = Experiment(data=data, hidden=tuple(hidden), scale=False, **options).model()
    if isinstance(data, tuple | list) and options.get("classes") is None:
        _, labels = data
        model = replace(model, data=_in_sorted_order(model.data, labels))
    if outputs == len(model.data.classes) == 2:
        moments = list(map(_with_one_output, moments))
    if steps is not None:
        steps = _read_steps(steps, len(moments))
    return Run.through(model, moments, steps)


def _in_sorted_order(data: Dataset, labels: Any) -> Dataset:
    """`data` with its classes in the order of other libraries, which is as NumPy sorts the `labels`."""
    names, first_rows, y = np.unique(np.ravel(labels), return_index=True, return_inverse=True)
    if len(y) != len(data.y) or len(names) != len(data.classes):
        return data
    classes = tuple(data.classes[data.y[row]] for row in first_rows)
    return replace(data, y=y, classes=classes)


def _with_one_output(layers: Layers) -> Layers:
    """Two logits say no more than their difference."""
    *hidden, (weights, bias) = layers
    return [*hidden, (np.diff(weights), np.diff(bias))]


def _read_steps(given: Sequence[int], count: int) -> tuple[int, ...]:
    steps = list_of(whole_number(0, limits.STEPS), limits.STEPS)(given)
    if len(steps) != count or steps[0] != 0 or (np.diff(steps) <= 0).any():
        raise InputError(f"steps must rise from 0, with one for each of the {count:,} sets of weights")
    return steps
