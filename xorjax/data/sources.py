"""A user's own data, from wherever it comes: a file, a data frame or arrays."""

import logging
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.data.arrays import read_arff, read_mat, read_npz
from xorjax.data.cells import read_cells, too_long
from xorjax.data.classes import LEFT_OUT, Choice, choose
from xorjax.data.columns import choose_columns
from xorjax.data.dataset import Dataset
from xorjax.data.labels import encode_labels, missing_spellings
from xorjax.data.numerals import MISSING
from xorjax.data.presenting import coded_name
from xorjax.data.table import Table, listing
from xorjax.errors import InputError, quoted
from xorjax.system.files import checked_file

log = logging.getLogger("xorjax")
ARRAY_READERS = {".npz": read_npz, ".mat": read_mat, ".arff": read_arff}
LONE_CLASS_ROWS = 12  # from this many rows, a class of one is more likely a slip

Classes = Sequence[Choice] | None


def is_frame(data: Any) -> bool:
    """Whether `data` is a data frame, of pandas or of any library like it."""
    return hasattr(data, "columns") and not isinstance(data, Dataset)


def from_file(path: str, columns: Sequence[str] | None, label: str | None, classes: Classes = None) -> Dataset:
    """The data in a file.

    Args:
        path: A text table, a workbook, or a file of arrays.
        columns: The inputs' names or numbers, if the user gave them.
        label: The label's name or number, likewise.
        classes: The labels to use, or None for all.
    """
    file = checked_file(path)
    try:
        table = _file_table(file)
        inputs, target = choose_columns(table, columns, label, classes)
        return _dataset(table, inputs, target, classes)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def from_frame(frame: Any, columns: Sequence[str] | None, label: str | None, classes: Classes = None) -> Dataset:
    """The data in `frame`, with `columns`, `label` and `classes` as for `from_file`."""
    table = _table(_frame_columns(frame))
    inputs, target = choose_columns(table, columns, label, classes)
    return _dataset(table, inputs, target, classes)


def from_arrays(x: Any, y: Any, classes: Classes = None) -> Dataset:
    """The data in a pair of arrays.

    Args:
        x: The points, shaped (points, inputs). It may be a data frame.
        y: Each point's label.
        classes: The labels to use, or None for all.
    """
    labels = np.asarray(y)
    if labels.shape[1:] == (1,):
        labels = labels[:, 0]
    points = None if is_frame(x) else _points(x)
    shape = np.shape(x if points is None else points)
    if len(shape) != 2 or labels.shape != shape[:1]:
        raise InputError(f"X must be (points, inputs) and y (points,), not {shape} and {labels.shape}")
    # Named columns and missing values are left to the reader of tables. Only NaN differs from itself.
    if points is None or not np.isfinite(points).all() or any(value != value for value in labels.tolist()):
        inputs = _frame_columns(x) if points is None else _numbered("x", points)
        return _dataset(_table([*inputs, ("y", labels)]), range(len(inputs)), len(inputs), classes)
    if classes is None:
        return Dataset(points, *encode_labels(_text(labels), "y"))
    indices, names = choose(_normalised(_text(labels)), classes, "y")
    kept = indices != LEFT_OUT
    return Dataset(points[kept], indices[kept], names)


def _points(x: Any) -> np.ndarray:
    try:
        given = np.asarray(x)
        kinds = set(map(type, given.flat)) if given.dtype == object else {given.dtype.type}
        if np.datetime64 not in kinds:  # which NumPy would turn into numbers
            return given.astype(float)
    except (TypeError, ValueError):
        raise InputError("X must be an array of numbers, shaped (points, inputs), with no text or dates") from None
    raise InputError("X holds dates; turn them into numbers, such as days since the first")


def _dataset(table: Table, inputs: Sequence[int], target: int, classes: Classes) -> Dataset:
    names, values = zip(*(_input(table, index) for index in inputs))
    x = np.column_stack(values)
    column = table.names[target]
    cells = _normalised(table.columns[target])
    whole = np.isfinite(x).all(1)
    if classes is None:
        missing = missing_spellings(cells, column)
        whole &= np.array([cell not in missing for cell in cells])
        _report_missing(table, ~whole)
        y, class_names = encode_labels([cell for cell, keep in zip(cells, whole) if keep], column)
    else:
        y, class_names = choose(cells, classes, column)
        unlabelled = np.array([cell.casefold() in MISSING for cell in cells])
        _report_missing(table, np.where(y == LEFT_OUT, unlabelled, ~whole))
        whole &= y != LEFT_OUT
        y = y[whole]
    _check_class_sizes(y, class_names)
    _refuse_constant_inputs(x[whole], names)
    return Dataset(x[whole], y, class_names, names)


def _input(table: Table, index: int) -> tuple[str, np.ndarray]:
    """A column's name and its values."""
    name = table.names[index]
    if words := table.two_words(index):
        return coded_name(name, *words), table.coded(index)
    return name, table.numbers(index)


def _check_class_sizes(y: np.ndarray, class_names: Sequence[str]) -> None:
    for name, count in zip(class_names, np.bincount(y, minlength=len(class_names))):
        if count == 0:
            raise InputError(f"every row of the class {quoted(name)} has a missing value")
        if count == 1 and len(y) >= LONE_CLASS_ROWS:
            log.warning(f"The class {quoted(name)} has only one row. Is it misspelt?")


def _refuse_constant_inputs(x: np.ndarray, names: Sequence[str]) -> None:
    for name, values in zip(names, x.T):
        if np.ptp(values) == 0:
            raise InputError(f"column {quoted(name)} is {values[0]:g} in every row; choose other --columns")


def _normalised(cells: list[str]) -> list[str]:
    return [unicodedata.normalize("NFC", cell) for cell in cells]


def _report_missing(table: Table, rows: np.ndarray) -> None:
    if rows.any():
        first = table.lines[np.argmax(rows)]
        log.warning(f"Left out {rows.sum():,} of {len(rows):,} rows with a missing value, first row {first}.")


def _file_table(file: Path) -> Table:
    read = ARRAY_READERS.get(file.suffix.lower())
    if read is None:
        return Table.from_cells(*read_cells(file))
    arrays = {name: array for name, array in read(file).items() if array.ndim in (1, 2)}
    if len(set(map(len, arrays.values()))) != 1:
        found = listing([f"{name} {array.shape}" for name, array in arrays.items()]) or "none"
        raise InputError(f"needs arrays of one length, such as X (points, inputs) and y (points,), but has {found}")
    if max(map(len, arrays.values())) > limits.ROWS:
        raise too_long()
    named: list[tuple[str, Any]] = []
    for name, array in arrays.items():
        named += [(name, array)] if array.ndim == 1 else _numbered(name, array)
    return _table(named)


def _numbered(name: str, array: np.ndarray) -> list[tuple[str, Any]]:
    return [(f"{name}{place}", values) for place, values in enumerate(array.T, 1)]


def _frame_columns(frame: Any) -> list[tuple[str, Any]]:
    if len(set(frame.columns)) < len(frame.columns):
        raise InputError("the data frame has two columns of the same name")
    return [(str(name), frame[name]) for name in frame.columns]


def _table(named: list[tuple[str, Any]]) -> Table:
    columns = [_text(values) for _, values in named]
    if not columns or not columns[0]:
        raise InputError("the data has no rows")
    return Table([name for name, _ in named], columns, list(range(1, len(columns[0]) + 1)))


def _text(values: Any) -> list[str]:
    array = np.asarray(values)
    if array.dtype.kind in "mM":  # as Python values, fine dates and durations are bare counts of nanoseconds
        return [str(value) for value in array]
    if array.dtype.kind == "S":
        array = np.strings.decode(array, "utf-8", "backslashreplace")
    return ["" if value is None else str(value).strip() for value in array.tolist()]
