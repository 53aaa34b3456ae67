"""Rows of results as CSV or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from xorjax.system.user_files import replacing

Rows = Sequence[Mapping[str, Any]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(file: TextIO, rows: Iterable[Iterable[Any]]) -> None:
    """Write `rows` of cells to an open `file`, such that a spreadsheet takes none for a formula."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in rows)


def to_csv(rows: Rows) -> str:
    """`rows` as CSV text, under a header of the first row's keys."""
    text = io.StringIO()
    write_csv(text, [rows[0].keys(), *(row.values() for row in rows)])
    return text.getvalue()


def _cell(value: Any) -> Any:
    """A spreadsheet would take text such as -x1 for a formula."""
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def save_rows(rows: Rows, path: Path) -> None:
    """Write `rows` as CSV if `path` ends in .csv, and otherwise as JSON."""
    is_csv = path.suffix.lower() == ".csv"
    text = to_csv(rows) if is_csv else json.dumps(rows, allow_nan=False)
    with replacing(path.expanduser()) as scratch:
        scratch.write_text(text, "utf-8")
