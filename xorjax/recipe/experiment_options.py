"""How the values of an experiment's options are read and checked."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xorjax import limits
from xorjax.data import builtin, images, sources
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError, unknown
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.model import as_layers
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.starts import STARTS
from xorjax.recipe.options import choice, list_of, normal_name, number, whole_number

if TYPE_CHECKING:
    from xorjax.model.network import Layers

NAMED_DATA = (*builtin.NAMES, images.FASHION)
ENDINGS = ("solved", "stuck")  # what --seed may ask for in place of a number

read_weights = list_of(number(-1e15, 1e15), (limits.FEATURES + 1) * limits.CLASSES, ", ")
read_seed = whole_number(0, limits.SEED)


def read_data(value: Any) -> Any:
    """A built-in dataset's name in its usual spelling, a path, or else the data in `value` as it is."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, str):
        name = normal_name(value)
        if name in NAMED_DATA:
            return name
        could_be_path = Path(value).suffix or os.sep in value or os.path.exists(value)
        if not could_be_path:
            raise unknown("dataset", value, NAMED_DATA)
    elif not (isinstance(value, Dataset) or sources.is_frame(value) or is_pair(value)):
        raise InputError("give a dataset's name, a file, a data frame or a pair (X, y)")
    return value


def is_pair(value: Any) -> bool:
    """Whether `value` is given as (X, y)."""
    return isinstance(value, tuple | list) and len(value) == 2


def is_builtin(value: Any) -> bool:
    """Whether `value` names a gate or a generated shape."""
    return isinstance(value, str) and read_data(value) in builtin.NAMES


def read_features(value: Any) -> str:
    """The expressions in `value`, as one text."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def read_hidden(value: Any) -> tuple[int, ...]:
    """The widths in `value`: none for a linear model."""
    widths = list_of(whole_number(0, limits.WIDTH), limits.LAYERS, ", ")(value)
    if 0 in widths and len(widths) > 1:
        raise InputError("a layer needs at least 1 unit; 0 alone means a linear model")
    return () if widths == (0,) else widths


def read_activation(value: Any) -> str:
    """The usual name of the activation that `value` names."""
    by_alias = {alias: name for name, activation in ACTIVATIONS.items() for alias in activation.aliases}
    return choice("activation", ACTIVATIONS)(by_alias.get(str(value), value))


def read_init(value: Any) -> "str | Layers":
    """The name in `value` or, from Python, (W, b) per layer."""
    return choice("start", STARTS)(value) if isinstance(value, str) else as_layers(value)


def read_optimizer(value: Any) -> Any:
    """The name or the Optax transformation that `value` is."""
    is_optax = hasattr(value, "init") and hasattr(value, "update")
    return value if is_optax else choice("optimizer", OPTIMIZERS)(value)


def read_seed_or_ending(value: Any) -> int | str:
    """The number in `value`, or one of the ENDINGS."""
    is_word = isinstance(value, str) and value.strip().isalpha()
    return choice("seed", ENDINGS)(value) if is_word else read_seed(value)
