"""From a table to a dataset: which columns are inputs, which is the label, and what the classes are."""

import logging
import math
import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from xorjax import limits
from xorjax.data import numerals
from xorjax.data.dataset import Dataset
from xorjax.data.table import Table
from xorjax.errors import InputError, brief

log = logging.getLogger("xorjax")
LABEL_NAMES = ("label", "class", "target")
INDEX_NAME = re.compile(r"id|index|no\.?|nr\.?|row|#|unnamed: 0|column 1", re.IGNORECASE)


def to_dataset(table: Table, columns: Sequence[str] | None, label: str | None) -> Dataset:
    inputs, target = _choose(table, columns, label)
    x = np.column_stack([table.numbers(index) for index in inputs])
    labels = [unicodedata.normalize("NFC", cell) for cell in table.columns[target]]
    missing = numerals.MISSING | ({"-", "–", "—"} if len(set(labels)) > 2 and "+" not in labels else set())
    whole = np.isfinite(x).all(1) & np.array([cell.casefold() not in missing for cell in labels])
    if not whole.all():
        first = table.lines[np.argmin(whole)]
        log.warning(f"Left out {np.sum(~whole):,} of {len(x):,} rows with a missing value, first row {first}.")
    names = tuple(table.names[index] for index in inputs)
    y, classes = encode_labels([cell for cell, keep in zip(labels, whole) if keep], table.names[target])
    for lone in (classes[index] for index in np.flatnonzero(np.bincount(y) == 1) if len(y) >= 12):
        log.warning(f"The class {brief(lone)} has only one row. Is it misspelt?")
    for name, values in zip(names, x[whole].T):
        if np.ptp(values) == 0:
            raise InputError(f"column {brief(name)} is {values[0]:g} in every row; choose other --columns")
    return Dataset(x[whole], y, classes, names)


def encode_labels(cells: Sequence[str], column: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Class indices and names: numbers in order of size, words by the alphabet, whatever their case."""
    spellings = [cell for cell, _ in Counter(cells).most_common()]
    mark = numerals.decimal_mark(spellings) or "."
    values = {cell: numerals.to_number(cell, mark) for cell in spellings}
    numeric = all(map(math.isfinite, values.values()))
    keys: dict[str, float | str] = {cell: values[cell] if numeric else _folded(cell) for cell in spellings}
    names = {key: f"{key:.12g}" if numeric else cell for cell, key in reversed(keys.items())}
    if len(names) > limits.CLASSES:
        raise InputError(
            f"{brief(column)} has {len(names):,} different values, but a label can have at most "
            f"{limits.CLASSES}. Is it an ID or a measurement?"
        )
    if len(names) < 2:
        raise InputError(f"a model needs two classes to tell apart, but {brief(column)} has {len(names)}")
    order = {key: index for index, key in enumerate(sorted(names))}
    return np.array([order[keys[cell]] for cell in cells]), tuple(names[key] for key in order)


def _folded(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _choose(table: Table, columns: Sequence[str] | None, label: str | None) -> tuple[list[int], int]:
    inputs = [table.find(name) for name in columns or ()]
    others = [index for index in range(len(table.names)) if index not in inputs and not _is_index(table, index)]
    labels = _likely_labels(table, others) if label is None else [table.find(label)]
    if label is not None:  # an ID or a measurement is the first thing to say
        encode_labels([cell for cell in table.columns[labels[0]] if cell.casefold() not in numerals.MISSING], label)
    if not columns:
        inputs = [index for index in others if index not in labels[:1] and table.is_numeric(index)]
    if len(labels) != 1 or (not columns and len(inputs) != 2):
        raise _ambiguous(table, inputs if columns else inputs[:2], labels)
    if labels[0] in inputs:
        raise InputError(f"{brief(table.names[labels[0]])} cannot be both the label and one of --columns")
    if len(set(inputs)) < len(inputs):
        raise InputError("--columns names one column twice")
    return inputs, labels[0]


def _is_index(table: Table, index: int) -> bool:
    cells = table.columns[index]
    counts = index == 0 and any(cells[:50] == list(map(str, range(k, k + len(cells[:50])))) for k in (0, 1))
    unique = len(set(cells)) == len(cells) and all(map(str.isdecimal, cells))
    named = unique and bool(INDEX_NAME.fullmatch(table.names[index]))
    return (counts or named) if len(table.names) > 3 else named and not table.names[index].startswith("column")


def _likely_labels(table: Table, candidates: list[int]) -> list[int]:
    """The likeliest first. One alone is taken without asking."""
    kinds = {index: len(set(map(str.casefold, table.columns[index])) - numerals.MISSING) for index in candidates}
    few = sorted(
        (index for index in candidates if kinds[index] <= limits.CLASSES),
        key=lambda index: (kinds[index] < 2, kinds[index], -index),
    )
    words = [index for index in few if not table.is_numeric(index)]
    if named := [index for index in candidates if table.names[index].casefold() in LABEL_NAMES]:
        return named
    if len(candidates) == 3 and (len(words) == 1 or few[:1] == candidates[-1:]):  # two inputs and the label
        return words or few[:1]
    return few or candidates[-1:]


def _ambiguous(table: Table, inputs: list[int], labels: list[int]) -> InputError:
    listing = ", ".join(table.names[:30]) + (", ..." if len(table.names) > 30 else "")
    if len(inputs) < 2 or not labels:
        return InputError(f"needs two columns of numbers and a label, but has: {listing}")
    names = [str(index + 1) if "," in name else name for index, name in enumerate(table.names)]
    columns, label = (",".join(names[index] for index in inputs), names[labels[0]])
    return InputError(
        f"say which columns to use, out of: {listing}\n"
        f"For example: --columns {shlex.quote(columns)} --label {shlex.quote(label)}"
    )
