"""The options that say how data is shown: --axes, --xlim, --ylim and --slice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from xorjax.data.dataset import Dataset
from xorjax.data.extent import Limits
from xorjax.data.table import find_name
from xorjax.errors import InputError, quoted

_CODING = re.compile(r" \(0 = .*, 1 = .*\)$")


def coded_name(name: str, zero: str, one: str) -> str:
    """What an input called `name` is shown as, if its values were the two words `zero` and `one`."""
    return f"{name} (0 = {zero}, 1 = {one})"


def names_of(data: Dataset, axes: Sequence[str] | None) -> list[list[str]]:
    """For each input of `data`, all that the user may call it: its column's name, and its name among the `axes`."""
    return [[*data.columns[index : index + 1], *(axes or ())[index : index + 1]] for index in range(data.inputs)]


def presented(
    data: Dataset, axes: Sequence[str] | None, xlim: Limits, ylim: Limits, held: Sequence[tuple[str, float]] | None
) -> Dataset:
    """`data` as the user wants it shown. It trains just the same.

    Args:
        data: As it was read.
        axes: The inputs' names on screen.
        xlim: The lowest and highest value to show across.
        ylim: Likewise, upwards.
        held: The names of inputs beyond the first two, each with the value to hold it at.
    """
    if not (axes or xlim or ylim or held):
        return data
    if axes and len(axes) != data.inputs:
        raise InputError(f"--axes needs a name for each of the {data.inputs:,} inputs, not {len(axes):,}")
    if ylim and data.inputs == 1:
        raise InputError("--ylim needs a second input; the data has one")
    shown = replace(data, columns=_renamed(data, axes), xlim=xlim or data.xlim, ylim=ylim or data.ylim)
    if (xlim or ylim) and shown.inputs > 1 and shown.classes and not shown.in_view.any():
        raise InputError(f"no point lies within --xlim and --ylim; {_ranges(data)}")
    return replace(shown, slice_at=_slice(data, axes, held)) if held else shown


def _ranges(data: Dataset) -> str:
    ends = [f"{values.min() + 0:g} to {values.max() + 0:g} {way}" for values, way in zip(data.x.T, ("across", "up"))]
    return f"the data runs from {' and '.join(ends)}"


def _renamed(data: Dataset, axes: Sequence[str] | None) -> tuple[str, ...]:
    """What 0 and 1 stand for stays beside a new name."""
    if not (axes and data.columns):
        return tuple(axes or data.columns)
    codings = [_CODING.search(column) for column in data.columns]
    return tuple(name + (coding[0] if coding else "") for name, coding in zip(axes, codings))


def _slice(data: Dataset, axes: Sequence[str] | None, held: Sequence[tuple[str, float]]) -> dict[int, float]:
    if data.inputs <= 2:
        raise InputError(f"--slice holds inputs beyond the first two, and the data has only {data.inputs}")
    ours = [f"x{index + 1}" for index in range(data.inputs)]
    values = {}
    for name, value in held:
        index = _find_input(name, [names for names in (axes, data.columns, ours) if names])
        if index < 2:
            raise InputError(f"--slice: {quoted(name)} is an axis of the picture; put two others first in --columns")
        if index in values:
            raise InputError(f"--slice names {quoted(name)} twice")
        values[index] = value
    return values


def _find_input(name: str, namings: Sequence[Sequence[str]]) -> int:
    """By the first of the `namings` that has this `name`."""
    errors = []
    for names in namings:
        try:
            return find_name(name, names)
        except InputError as error:
            errors.append(error)
    raise InputError(f"--slice: {errors[0]}")
