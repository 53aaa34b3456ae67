"""Checks for the methods that give a place in a view, for an arrow to point at."""

from collections.abc import Sequence

import numpy as np

from xorjax.errors import InputError, quoted
from xorjax.stage.view import View


def checked_index(view: View, kind: str, index: int, count: int) -> int:
    """`index` among the `count` things of a `kind` that `view` has. A negative one counts from the end."""
    if not isinstance(index, int | np.integer) or not -count <= index < count:
        raise InputError(f"{type(view).__name__} has no {kind} {quoted(index)}: they run from 0 to {count - 1}")
    return int(index) % count


def place_among(view: View, kind: str, index: int, count: int, shown: Sequence[int]) -> int:
    """The place of `index` in `shown`, which lists those of its `count` things of a `kind` that `view` draws."""
    index = checked_index(view, kind, index, count)
    if index not in shown:
        listed = quoted(", ".join(map(str, sorted(shown))))
        raise InputError(f"{type(view).__name__} does not show {kind} {index}, only {listed}")
    return shown.index(index)


def coordinates(view: View, x: float, y: float) -> np.ndarray:
    """`x` and `y` as an array, or an error that names `view` if they are not two numbers."""
    for value in (x, y):
        if not isinstance(value, int | float | np.number) or not np.isfinite(value):
            raise InputError(f"{type(view).__name__}.c2p takes two numbers, not {quoted(value)}")
    return np.array([x, y], float)
