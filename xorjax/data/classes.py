"""The option --classes: which labels to use, in what order, and under what names."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from xorjax import limits
from xorjax.data import numerals
from xorjax.data.dataset import Dataset
from xorjax.data.labels import class_keys, is_cased_code, tidied
from xorjax.data.table import listing
from xorjax.errors import InputError, quoted

# A label with its name, or text. Only the data can tell whether an `=` in the text renames or is part of the label.
Choice = str | tuple[str, str]
LEFT_OUT = -1  # in place of a class index


def holds(cells: Sequence[str], choices: Sequence[Choice]) -> bool:
    """Whether every one of `choices` is a label among `cells`."""
    present = set(cells)
    return all(_resolve(choice, present) for choice in choices)


def choose(cells: Sequence[str], choices: Sequence[Choice], column: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's class index, which is LEFT_OUT for a label that was not chosen, and the classes' names.

    Args:
        cells: Each row's label.
        choices: The labels to use, in order. Those that are given the same name become one class.
        column: The column's name, for messages.
    """
    present = set(cells)
    chosen: dict[str, str] = {}
    for choice in choices:
        found = _resolve(choice, present)
        if not found:
            asked = choice if isinstance(choice, str) else choice[0]
            known = listing(sorted(present - {""}))
            raise InputError(f"--classes: {quoted(column)} has no label {quoted(asked)}. It has: {known}")
        label, name = found
        if label in chosen:
            raise InputError(f"--classes names the label {quoted(label)} twice")
        if not name:
            raise InputError(f"--classes gives the label {quoted(label)} an empty name")
        chosen[label] = name
    names = tuple(dict.fromkeys(chosen.values()))
    if not 2 <= len(names) <= limits.CLASSES:
        raise InputError(f"--classes must make 2 to {limits.CLASSES} classes, not {len(names)}")
    spellings = _other_spellings(chosen, present) | chosen
    indices = {cell: names.index(name) for cell, name in spellings.items()}
    return np.array([indices.get(cell, LEFT_OUT) for cell in cells]), names


def with_classes(data: Dataset, choices: Sequence[Choice]) -> Dataset:
    """The rows of `data` that are in the classes that `choices` names."""
    if not data.classes:
        raise InputError("--classes applies only to data with classes")
    y, names = choose([data.classes[index] for index in data.y], choices, "the data")
    kept = y != LEFT_OUT
    return replace(data, x=data.x[kept], y=y[kept], classes=names, held_out=np.flatnonzero(~data.in_training[kept]))


def _resolve(choice: Choice, present: Collection[str]) -> tuple[str, str] | None:
    """The label as the data spells it, and its name. Of the ways to read `a=b=c`, the longest label wins."""
    readings = [choice] if isinstance(choice, tuple) else _readings(choice)
    for label, name in readings:
        if label in present:
            return label, name
        value = _value(label)
        if math.isfinite(value):
            equal = [cell for cell in present if _value(cell) == value]
            if equal:
                return min(equal), name
    return None


def _readings(text: str) -> list[tuple[str, str]]:
    """Each (label, name) that `text` could mean, the longest label first."""
    readings = [(text, text)]
    for place in reversed(range(1, len(text))):
        if text[place] == "=":
            readings.append((text[:place].strip(), text[place + 1 :].strip()))
    return readings


def _value(label: str) -> float:
    return numerals.to_number(label, numerals.decimal_mark([label]) or ".")


def _other_spellings(chosen: dict[str, str], present: set[str]) -> dict[str, str]:
    """Names for `Yes` where `yes` was chosen, and for `1.0` where `1` was. Not for `AA` where `aa` was."""
    keys = class_keys(cell for cell in present if cell.casefold() not in numerals.MISSING)
    for cell in filter(is_cased_code, keys):
        keys[cell] = tidied(cell)
    names: dict[float | str, set[str]] = {}
    for label in chosen.keys() & keys.keys():
        names.setdefault(keys[label], set()).add(chosen[label])
    return {cell: min(names[key]) for cell, key in keys.items() if len(names.get(key, ())) == 1}
