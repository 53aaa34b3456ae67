"""Rows of results as CSV or JSON."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from xorjax.files import whole_file

Rows = Sequence[Mapping[str, Any]]


def to_csv(rows: Rows) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, rows[0]))
    writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    """A spreadsheet would take text such as -x1 for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def save_rows(rows: Rows, path: Path) -> None:
    with whole_file(path.expanduser()) as scratch:
        scratch.write_text(
            to_csv(rows) if path.suffix.lower() == ".csv" else json.dumps(rows, allow_nan=False), "utf-8"
        )
