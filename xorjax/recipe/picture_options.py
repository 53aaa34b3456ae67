"""Reading --axes, --xlim, --ylim and --slice."""

from collections.abc import Mapping
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.recipe.options import list_of, number
from xorjax.words.text import one_line

LONGEST_NAME = 100  # characters
NARROWEST = 1e-5  # of the limits' own size: float32 has no more digits to draw with

_value = number(-1e15, 1e15)


def read_axes(value: Any) -> tuple[str, ...]:
    """A name for each input."""
    names = list_of(lambda name: one_line(str(name)), limits.INPUTS)(value)
    if not all(0 < len(name) <= LONGEST_NAME for name in names):
        raise InputError(f"each name needs 1 to {LONGEST_NAME} characters")
    return names


def read_limits(value: Any) -> tuple[float, float]:
    """The lowest and the highest value."""
    ends = list_of(_value, limits.INPUTS, ", ")(value)
    if len(ends) != 2:
        raise InputError(f"give the lowest and the highest value, as in 0,2.5, not {quoted(value)}")
    low, high = ends
    if low >= high:
        raise InputError(f"give the lowest value first, and a higher one after it, not {quoted(value)}")
    if high - low < NARROWEST * max(abs(low), abs(high)):
        raise InputError(f"{quoted(value)} is too narrow to draw")
    return low, high


def read_slice(value: Any) -> tuple[tuple[str, float], ...]:
    """Pairs of an input's name and its value. From Python or a lecture file, they may be a mapping."""
    pairs = list(value.items()) if isinstance(value, Mapping) else value
    return list_of(_held_input, limits.INPUTS)(pairs)


def _held_input(item: Any) -> tuple[str, float]:
    parts = item.rsplit("=", 1) if isinstance(item, str) else item
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise InputError(f"give NAME=VALUE, as in age=40, not {quoted(item)}")
    name, value = parts
    return str(name).strip(), _value(value)
