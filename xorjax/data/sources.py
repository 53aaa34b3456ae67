"""A user's own data, from wherever it comes: a file, a data frame or arrays."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.data.cells import check_unpacked_size, read_cells
from xorjax.data.columns import encode_labels, to_dataset
from xorjax.data.dataset import Dataset
from xorjax.data.table import Table
from xorjax.errors import InputError
from xorjax.files import readable


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and not isinstance(data, Dataset)


def from_file(path: str, columns: Sequence[str] | None, label: str | None) -> Dataset:
    file = readable(path)
    try:
        table = _npz_table(file) if file.suffix.lower() == ".npz" else Table.from_cells(read_cells(file))
        return to_dataset(table, columns, label)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def from_frame(frame: Any, columns: Sequence[str] | None, label: str | None) -> Dataset:
    return to_dataset(_table(_frame_columns(frame)), columns, label)


def from_arrays(x: Any, y: Any) -> Dataset:
    labels = np.asarray(y)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    try:
        points = np.array(x, float)
    except (TypeError, ValueError):
        raise InputError("X must be an array of numbers, shaped (points, inputs)") from None
    if points.ndim != 2 or labels.shape != points.shape[:1]:
        raise InputError(f"X must be (points, inputs) and y (points,), not {points.shape} and {labels.shape}")
    if is_frame(x) or not np.isfinite(points).all() or any(value != value for value in labels.tolist()):
        inputs = _frame_columns(x) if is_frame(x) else _numbered("x", points)
        numbers = [str(place) for place in range(1, len(inputs) + 2)]
        return to_dataset(_table([*inputs, ("y", labels)]), numbers[:-1], numbers[-1])
    return Dataset(points, *encode_labels(_text(labels), "y"))


def read_npz(path: Path) -> dict[str, np.ndarray]:
    try:
        check_unpacked_size(path, limits.RUN_BYTES)
        with np.load(path, allow_pickle=False) as archive:
            return {name: np.asarray(archive[name]) for name in archive.files}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, OSError, EOFError, MemoryError, RuntimeError):
        raise InputError("not a whole .npz file of plain arrays") from None


def _npz_table(path: Path) -> Table:
    named: list[tuple[str, Any]] = []
    for name, array in read_npz(path).items():
        if array.ndim in (1, 2):
            named += [(name, array)] if array.ndim == 1 else _numbered(name, array)
    if len({len(values) for _, values in named}) != 1:
        raise InputError("needs arrays of one length, such as X (points, inputs) and y (points,)")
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
    return ["" if value is None else str(value).strip() for value in np.asarray(values).tolist()]
