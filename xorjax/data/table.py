"""A table: named columns of text, found among a file's titles, notes and empty rows."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xorjax.data import numerals
from xorjax.data.labels import class_keys
from xorjax.errors import InputError, quoted, unknown

SAMPLE = 200  # rows enough to tell what a column holds
LISTED = 40  # names that a message shows
UNNAMED = re.compile(r"column \d+")  # what a column with no heading is called
TOTAL_LINES = 4  # at the foot of a table, where a row may be a total
TOTAL_NAMES = ("total", "totals", "sum", "grand total")


class _Row(NamedTuple):
    line: int  # its number in the file
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Columns of text, all of one length.

    Args:
        names: Each column's heading, or `column 1` and so on where it has none.
        columns: Each column's cells.
        lines: Each row's number in its file, for messages.
        delimiter: What separated the cells in a text file. None elsewhere, where numbers have a type.
    """

    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    delimiter: str | None = None

    @classmethod
    def from_cells(cls, cells: list[list[str]], delimiter: str | None = None) -> "Table":
        """The table among `cells`, which are a file's rows as split at `delimiter`."""
        header, body = _header_and_body(cells)
        lines = [row.line for row in body]
        rows = [_values(row, last_line=lines[-1]) for row in body]
        [(width, _)] = Counter(map(len, rows[:SAMPLE])).most_common(1)
        header = _aligned(header, rows, width)
        width = max(width, len(header))
        for line, row in zip(lines, rows):
            if any(row[width:]):
                raise InputError(f"row {line} has {len(row)} cells, but the others have {width}")
        headings = header + [""] * width
        columns = map(list, itertools.zip_longest(*rows, fillvalue=""))
        kept = [(name, column) for name, column in zip(headings, columns) if any(column)]
        names = [" ".join(name.split()) or f"column {index}" for index, (name, _) in enumerate(kept, 1)]
        return cls(names, [column for _, column in kept], lines, delimiter)

    def find(self, wanted: str) -> int:
        """The index of the column `wanted`, as for `find_name`."""
        return find_name(wanted, self.names)

    def check_numbering(self, wanted: Sequence[str]) -> None:
        """Refuse `wanted` if it counts to one column while another of its numbers is also a column's name."""
        places = [name for name in wanted if name.isdecimal() and 1 <= int(name) <= len(self.names)]
        counted = [name for name in places if name not in self.names]
        for name in places:
            if counted and name in self.names and self.names.index(name) + 1 != int(name):
                raise InputError(
                    f"{name} could be column number {name}, or column number {self.names.index(name) + 1}, which the "
                    f"first line names {quoted(name)}. Give every column by its name, out of: {listing(self.names)}"
                )

    def is_numeric(self, index: int) -> bool:
        """Whether the column at `index` is mostly numbers."""
        return _mostly(numerals.is_number, self.columns[index])

    def two_words(self, index: int) -> tuple[str, ...]:
        """The values of the column at `index`, by the alphabet, if they are two words. If not, there are none."""
        cells = self.columns[index]
        if self.is_numeric(index) or self.holds_dates(index):
            return ()
        spellings = [cell for cell, _ in Counter(cells).most_common() if not numerals.is_blank(cell)]
        commonest = {key: cell for cell, key in reversed(class_keys(spellings).items())}
        return tuple(commonest[key] for key in sorted(commonest)) if len(commonest) == 2 else ()

    def coded(self, index: int) -> np.ndarray:
        """The column at `index`, which has `two_words`, as 0 and 1, with NaN where a value is missing."""
        keys = class_keys(set(self.columns[index]))
        codes = {keys[word]: code for code, word in enumerate(self.two_words(index))}
        return np.array([codes.get(keys[cell], np.nan) for cell in self.columns[index]], float)

    def holds_dates(self, index: int) -> bool:
        """Whether the column at `index` is mostly dates."""
        return _mostly(numerals.is_date, self.columns[index])

    def numbers(self, index: int) -> np.ndarray:
        """The values of the column at `index`, with NaN where one is missing."""
        cells = self.columns[index]
        if self.holds_dates(index):
            raise InputError(
                f"column {quoted(self.names[index])} holds dates, which cannot be an input; "
                "choose other --columns, or turn them into numbers, such as days since the first"
            )
        mark = numerals.decimal_mark(cells) or self._mark_from_other_columns(index)
        values = np.array([numerals.to_number(cell, mark) for cell in cells])
        for row in np.flatnonzero(~np.isfinite(values)):
            if not numerals.is_blank(cells[row]):
                raise InputError(f"{self._place(int(row), index)} is not a number like the others in its column")
        return values

    def _mark_from_other_columns(self, index: int) -> str:
        marks = {numerals.decimal_mark(column[:SAMPLE]) for column in self.columns}
        if "," in marks and "." not in marks:
            return ","
        is_settled = "." in marks and "," not in marks
        if not is_settled:
            self._refuse_doubtful(index, ",", "comma")
        if self._point_may_group(self.columns[index], is_settled):
            self._refuse_doubtful(index, ".", "point")
        return "."

    def _point_may_group(self, cells: list[str], is_settled: bool) -> bool:
        """Whether 1.125 may well be 1125, in a column where three digits follow every point."""
        pointed = [cell for cell in cells if "." in cell]
        if not pointed:
            return False
        whole = [abs(numerals.to_number(cell, ".")) for cell in cells if "." not in cell]
        has_hundreds = any(value >= 100 for value in whole)
        is_padded = any(re.search(r"\.\d\d0", cell) for cell in pointed)  # whoever writes 1.000 writes 875.000 too
        if is_settled:
            return is_padded and has_hundreds
        if self.delimiter == ";":  # the custom where the decimal mark is a comma
            return True
        if is_padded:
            return any(value > 0 for value in whole)
        return has_hundreds and self.delimiter is not None

    def _refuse_doubtful(self, index: int, mark: str, name: str) -> None:
        for row, cell in enumerate(self.columns[index]):
            if mark in cell and numerals.is_number(cell):
                raise InputError(
                    f"{self._place(row, index)} could hold a decimal {name} or a thousands separator; "
                    "save thousands with no separator (1234), or decimals with a point and a fourth digit (1.2340)"
                )

    def _place(self, row: int, index: int) -> str:
        return f"row {self.lines[row]}, column {quoted(self.names[index])}: {quoted(self.columns[index][row])}"


def find_name(wanted: str, names: Sequence[str]) -> int:
    """The index among `names` of `wanted`: a name in any case or spacing, with or without a unit, or a number."""
    for fold in (str, _plain, _plain_without_unit):
        matches = [index for index, name in enumerate(names) if fold(name) == fold(wanted) != ""]
        if len(matches) > 1:
            places = " and ".join(str(index + 1) for index in matches)
            raise InputError(f"columns {places} are both named {quoted(wanted)}; choose one by its number")
        if matches:
            return matches[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise unknown("column", wanted, names)


def listing(names: Sequence[str]) -> str:
    """The first of `names`, for a message."""
    return ", ".join(names[:LISTED]) + (", ..." if len(names) > LISTED else "")


def _plain(name: str) -> str:
    return re.sub(r"[\s_.\-]+", "", unicodedata.normalize("NFKC", name).casefold())


def _plain_without_unit(name: str) -> str:
    return _plain(re.sub(r"[(\[].*", "", name))


def _header_and_body(cells: list[list[str]]) -> tuple[list[str], list[_Row]]:
    """Without the titles above them, the notes below, and empty rows."""
    rows = [_Row(line, [cell.strip() for cell in row]) for line, row in enumerate(cells, 1)]
    rows = [row for row in rows if any(row.cells)]
    rows = list(itertools.dropwhile(_is_comment, rows))
    wide = [place for place, row in enumerate(rows) if _filled(row.cells) > 1]
    if len(wide) < 2:
        raise InputError("needs at least two rows and two columns")
    header, start = _find_header([rows[place].cells for place in wide[:SAMPLE]])
    first = wide[min(start, len(wide) - 1)]
    return header, rows[first : wide[-1] + 1]


def _is_comment(row: _Row) -> bool:
    return row.cells[0].startswith("# ") and not _has_number(row.cells[1:])


def _values(row: _Row, last_line: int) -> list[str]:
    """A row's cells. A lone cell or a total is no point, so it counts as a row of missing values."""
    is_at_foot = row.line > last_line - TOTAL_LINES
    if _filled(row.cells) <= 1 or (is_at_foot and _is_total(row.cells)):
        return [""] * len(row.cells)
    return row.cells


def _aligned(header: list[str], rows: list[list[str]], width: int) -> list[str]:
    """`header`, with each name above its own column."""
    if header[:2] == [str(len(rows)), str(width - 1)]:  # scikit-learn's files open with counts, not names
        header = []
    if len(header) == width - 1 and any(row[-1] for row in rows):  # R gives its row names no heading
        header = ["", *header]
    return header


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _has_number(row: list[str]) -> bool:
    return any(map(numerals.is_number, row))


def _is_total(row: list[str]) -> bool:
    return any(cell.casefold().rstrip(":") in TOTAL_NAMES for cell in row)


def _mostly(is_kind: Callable[[str], bool], cells: list[str]) -> bool:
    present = list(itertools.islice((cell for cell in cells if not numerals.is_blank(cell)), SAMPLE))
    return 2 * sum(map(is_kind, present)) > len(present)


def _find_header(rows: list[list[str]]) -> tuple[list[str], int]:
    """The header, which is empty if there is none, and the row where the data starts."""
    later = rows[len(rows) // 2 :]
    columns = itertools.zip_longest(*later, fillvalue="")
    numeric = [index for index, column in enumerate(columns) if _mostly(numerals.is_number, list(column))]
    if not numeric and _is_headed_pair_of_words(rows):
        return rows[0], 1
    if not numeric:
        raise InputError("has no column of numbers")

    def is_data(row: list[str]) -> bool:
        cells = [row[index] for index in numeric if index < len(row) and not numerals.is_blank(row[index])]
        return 2 * sum(map(numerals.is_number, cells)) > len(cells) and len(row) > numeric[-1]

    if _is_numbered(rows):
        return rows[0], 1
    start = next((index for index, row in enumerate(rows) if is_data(row)), 0)
    header = max(rows[:start], key=_filled, default=[])
    if header:
        # A row of units may follow the header. A row with a number or a label in it is data, however badly typed.
        values = {(place, cell) for row in later for place, cell in enumerate(row) if not numerals.is_blank(cell)}
        for index in range(rows.index(header) + 1, start):
            if _has_number(rows[index]) or not values.isdisjoint(enumerate(rows[index])):
                return header, index
    return header, start


def _is_headed_pair_of_words(rows: list[list[str]]) -> bool:
    """Whether a header stands over several columns, the first of which holds two words, as yes and no."""
    words = {row[0] for row in rows[1:] if row and not numerals.is_blank(row[0])}
    return len(rows[0]) > 1 and len(words) == 2 < len(rows) - 1 and rows[0][0] not in words


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether the first row is 0, 1, 2, ..., as pandas heads unnamed columns, with any heading for the label."""
    *counted, last = [cell for cell in rows[0] if cell]
    if counted != list(map(str, range(len(counted)))):
        return False
    if last == str(len(counted)) and all(row[-1] != rows[0][-1] for row in rows[1:]):
        return True
    first = rows[0].index(counted[0])
    return len(counted) > 1 and all("." in "".join(row[first : first + len(counted)]) for row in rows[1:])
