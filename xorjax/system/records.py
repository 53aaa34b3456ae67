"""Rows of results as CSV or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from xorjax.system.user_files import replacing

Rows = Sequence[Mapping[str, Any]]


def write_csv(file: TextIO, rows: Iterable[Iterable[Any]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def to_csv(rows: Rows) -> str:
    text = io.StringIO()
    write_csv(text, [rows[0].keys(), *(row.values() for row in rows)])
    return text.getvalue()


def _cell(value: Any) -> Any:
    """A spreadsheet would take text such as -x1 for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def save_rows(rows: Rows, path: Path) -> None:
    with replacing(path.expanduser()) as scratch:
        scratch.write_text(
            to_csv(rows) if path.suffix.lower() == ".csv" else json.dumps(rows, allow_nan=False), "utf-8"
        )
