"""Which of a scene's defaults give way to the options that a user sets."""

from collections.abc import Iterable, Mapping
from typing import Any

from xorjax.data.dataset import Dataset
from xorjax.recipe.experiment import PICTURE_OPTIONS, TABLE_OPTIONS
from xorjax.recipe.experiment_options import is_builtin

DEPENDENT_DEFAULTS = {  # giving an option drops these defaults, which were chosen to go with its own
    "data": ("points", "noise"),
    "columns": ("axes", "xlim", "ylim", "slice"),
    "label": ("classes",),
    "optimizer": ("lr",),
    "weights": ("hidden", "init"),
    "features": ("weights",),
    "hidden": ("weights",),
    "init": ("weights",),
    "quality": ("size", "fps"),
    "seed": ("seeds",),
}


def with_defaults(
    given: Mapping[str, Any], defaults: Mapping[str, Any], also_given: Iterable[str] = ()
) -> dict[str, Any]:
    """Options over their defaults, less the defaults that were meant for something that has been replaced.

    Args:
        given: The options that the user set.
        defaults: A scene's, or a stored recipe's.
        also_given: The names of options that count as replaced too.
    """
    dropped = {dependent for name in (*given, *also_given) for dependent in DEPENDENT_DEFAULTS.get(name, ())}
    data = given.get("data")
    if is_builtin(data):
        dropped |= {*TABLE_OPTIONS, *PICTURE_OPTIONS, "scale"}
    if isinstance(data, Dataset):
        dropped |= set(TABLE_OPTIONS)
    if data is not None and is_builtin(defaults.get("data")):  # other data has other labels
        dropped.add("classes")
    return {name: value for name, value in defaults.items() if name not in dropped} | dict(given)
