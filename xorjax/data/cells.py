"""A file's cells as text, row by row. Libraries do the decoding and find the dialect."""

import contextlib
import csv
import io
import re
import zipfile
from pathlib import Path

from xorjax import limits
from xorjax.errors import InputError

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What Windows saves in. Left to choose among all that it knows, chardet takes a lone `°C` for Thai.
CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1254", "cp932", "cp949", "gb18030"]
FIGURES = re.compile(rb"[-0-9.,;\s]{4,}")  # alike in every encoding, so they only drown the few words
ROOM_FOR_TITLES = 1000  # rows
DELIMITERS = [",", ";", "\t", "|"]
SPACE_BY_NUMBER = re.compile(r"\d +\S|[^,;\s] +[-+.]?\d")  # without it, spaces only part the words of a label
# The dialect is told from the end of a file, since titles and notes stand at the top.
TAIL_LINES = 200
SNIFFED_LINES = 50  # of those, not counting empty ones
SNIFFED_CHARACTERS = 20_000


def read_cells(path: Path) -> tuple[list[list[str]], str | None]:
    """The rows of the file at `path`, and what separates their cells, which is None in a workbook."""
    if path.suffix.lower() in SPREADSHEETS:
        rows = _sheet(path)
        delimiter = None
    else:
        rows, delimiter = _delimited(path)
    if sum(map(any, rows)) > limits.ROWS + ROOM_FOR_TITLES:
        raise too_long()
    return rows, delimiter


def too_long() -> InputError:
    """The error for a table with too many rows."""
    return InputError(f"more than the limit of {limits.ROWS:,} rows")


def too_large(most: int) -> InputError:
    """The error for a file that unpacks to more than `most` bytes."""
    return InputError(f"unpacks to more than the limit of {most / 1e6:g} MB")


def read_text(path: Path) -> str:
    """The text of the table at `path`, in whatever encoding it was saved."""
    import chardet

    content = path.read_bytes()
    if sum(len(line) > 2 for line in content.splitlines()) > limits.ROWS + ROOM_FOR_TITLES:  # before any slow work
        raise too_long()
    words = FIGURES.sub(b" ", content)
    found = chardet.detect(
        words, max_bytes=limits.FILE_BYTES, include_encodings=UNICODE + CODE_PAGES, no_match_encoding=None
    )
    if found["encoding"]:
        with contextlib.suppress(UnicodeError):
            text = content.decode(found["encoding"])
            if "\0" not in text:
                return text
    raise InputError("not a text table, or in an encoding that cannot be read; save it as CSV in UTF-8, or as .xlsx")


def _delimited(path: Path) -> tuple[list[list[str]], str]:
    import clevercsv

    lines = io.StringIO(read_text(path), newline=None).readlines()
    tail = [line for line in lines[-TAIL_LINES:] if line.strip()]
    sample = "".join(tail[-SNIFFED_LINES:])[-SNIFFED_CHARACTERS:]
    delimiters = [*DELIMITERS, " "] if SPACE_BY_NUMBER.search(sample) else DELIMITERS
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=delimiters)
    if dialect is None or not dialect.delimiter:
        raise InputError("found no columns; separate them with commas, semicolons or tabs")
    quote = dialect.quotechar or '"'
    try:
        rows = csv.reader(lines, delimiter=dialect.delimiter, quotechar=quote, skipinitialspace=True)
        return list(rows), dialect.delimiter
    except csv.Error as error:
        raise InputError(f"cannot read line {rows.line_num}: {error}") from None


def _sheet(path: Path) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(path):
            check_unpacked_size(path, limits.RUN_BYTES)
        book = CalamineWorkbook.from_path(path)
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
        tables = [sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"not a readable spreadsheet ({error})") from None
    if len(tables) > 1:
        names = ", ".join(sheet.name for sheet in tables)
        raise InputError(f"several sheets hold a table ({names}); save the one you want on its own")
    return [[_cell_text(cell) for cell in row] for sheet in tables for row in sheet.to_python(skip_empty_area=False)]


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def check_unpacked_size(path: Path, most: int) -> None:
    """Refuse the zip archive at `path` if it unpacks to more than `most` bytes."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > most:
            raise too_large(most)
