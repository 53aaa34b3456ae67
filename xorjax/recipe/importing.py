"""Runs from models that were trained elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.errors import InputError
from xorjax.model.model import as_layers
from xorjax.model.run import Run
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import check_names, list_of, whole_number

OPTIONS = ["data", "columns", "label", "classes", "points", "noise", "data_seed", "features", "activation", "loss"]


def from_weights(history: Iterable[Any], *, data: Any, steps: Sequence[int] | None = None, **options: Any) -> Run:
    """A run through `history`: for each moment, a list of (W, b) per layer, with W shaped (inputs, outputs).

    The weights act on `data` as it is. `steps` says after how many updates each was taken, if not 0, 1, 2, ...
    The option `classes` gives the labels in the order of the model's outputs.

    >>> from_weights([[([0, 0], [0])], [([2, 2], [-3])]], data="and").accuracy
    array([0.5, 1. ], dtype=float32)
    """
    check_names(options, OPTIONS)
    moments = list(map(as_layers, history if isinstance(history, Iterable) else ()))
    if not moments:
        raise InputError("the history holds no weights")
    hidden = tuple(len(bias) for _, bias in moments[0][:-1])
    model = Experiment(data=data, hidden=hidden, scale=False, **options).model()
    if isinstance(data, tuple | list) and options.get("classes") is None:
        # Other libraries order the classes as NumPy sorts the labels.
        names, y = np.unique(np.ravel(data[1]), return_inverse=True)
        if len(y) == len(model.data.y) and len(names) == len(model.data.classes):
            order = tuple(model.data.classes[model.data.y[np.argmax(y == index)]] for index in range(len(names)))
            model = replace(model, data=replace(model.data, y=y, classes=order))
    if len(moments[0][-1][1]) == len(model.data.classes) == 2:  # two logits say no more than their difference
        moments = [[*layers, (np.diff(weights), np.diff(bias))] for *layers, (weights, bias) in moments]
    if steps is not None:
        steps = list_of(whole_number(0, limits.STEPS), limits.STEPS)(steps)
        if len(steps) != len(moments) or steps[0] != 0 or (np.diff(steps) <= 0).any():
            raise InputError(f"steps must rise from 0, with one for each of the {len(moments):,} sets of weights")
    return Run.through(model, moments, steps)
