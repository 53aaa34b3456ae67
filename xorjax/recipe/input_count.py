"""How many inputs the data has, for defaults that depend on it."""

import warnings
from collections.abc import Mapping
from typing import Any

from xorjax.errors import InputError
from xorjax.recipe.experiment import TABLE_OPTIONS, Experiment


def count_inputs(options: Mapping[str, Any]) -> int | None:
    """Of the data that `options` ask for. None for images, and for data at fault, which is reported when it is used."""
    try:
        with warnings.catch_warnings(action="ignore"):  # they too come when it is used
            experiment = Experiment.among({name: options.get(name) for name in ("data", *TABLE_OPTIONS)})
            if experiment.columns:
                return len(experiment.columns)
            return None if experiment.is_images else experiment.dataset().inputs
    except (InputError, OSError):
        return None
