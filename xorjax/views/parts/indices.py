"""Checks on which row, run or term a view is asked for."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from xorjax.errors import InputError, quoted
from xorjax.model.run import Run


def checked_index(view: object, kind: str, index: Any, count: int) -> int:
    """An index from 0, or an error that says which ones there are.

    Args:
        view: The one that was asked.
        kind: What is counted, such as "row".
        index: As it was given. A negative one counts from the end.
        count: How many there are.
    """
    if not isinstance(index, Integral) or not -count <= int(index) < count:
        raise InputError(f"{type(view).__name__} has no {kind} {quoted(index)}; choose from 0 to {count - 1}")
    return int(index) % count


def place_among(view: object, kind: str, index: int, count: int, shown: Sequence[int]) -> int:
    """The place of `index` in `shown`, which lists those of its `count` things of a `kind` that `view` draws."""
    index = checked_index(view, kind, index, count)
    if index not in shown:
        listed = quoted(", ".join(map(str, sorted(shown))))
        raise InputError(f"{type(view).__name__} does not show {kind} {index}, only {listed}")
    return shown.index(index)


def run_index(view: object, run: Run | int, runs: Sequence[Run]) -> int:
    """The place among `runs` of the `run` that `view` was asked for, as a Run or by its index."""
    if not isinstance(run, Run):
        return checked_index(view, "run", run, len(runs))
    if run not in runs:
        raise InputError(f"{type(view).__name__} was given a run that is not on its clock")
    return runs.index(run)
