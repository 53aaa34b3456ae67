"""A file's cells as text, row by row. Libraries do the decoding and find the dialect."""

import csv
import io
import zipfile
from pathlib import Path

from xorjax import limits
from xorjax.errors import InputError

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
ROOM_FOR_TITLES = 1000


def read_cells(path: Path) -> list[list[str]]:
    rows = _sheet(path) if path.suffix.lower() in SPREADSHEETS else _delimited(path)
    if sum(map(any, rows)) > limits.ROWS + ROOM_FOR_TITLES:
        raise _too_long()
    return rows


def _too_long() -> InputError:
    return InputError(f"more than the limit of {limits.ROWS:,} rows")


def _delimited(path: Path) -> list[list[str]]:
    import charset_normalizer
    import clevercsv

    content = path.read_bytes()
    if sum(len(line) > 2 for line in content.splitlines()) > limits.ROWS + ROOM_FOR_TITLES:  # before any slow work
        raise _too_long()
    decoded = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("not a text table; save it as CSV or .xlsx")
    lines = io.StringIO(str(decoded), newline=None).readlines()
    # The last lines show the dialect best: titles and notes stand at the top.
    sample = "".join([line for line in lines[-200:] if line.strip()][-50:])[-20_000:]
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t", "|", " "])
    if dialect is None or not dialect.delimiter:
        raise InputError("found no columns; separate them with commas, semicolons or tabs")
    quote = dialect.quotechar or '"'
    try:
        rows = csv.reader(lines, delimiter=dialect.delimiter, quotechar=quote, skipinitialspace=True)
        return list(rows)
    except csv.Error as error:
        raise InputError(f"cannot read line {rows.line_num}: {error}") from None


def _sheet(path: Path) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(path):
            check_unpacked_size(path, limits.RUN_BYTES)
        book = CalamineWorkbook.from_path(path)
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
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
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > most:
            raise InputError(f"unpacks to more than the limit of {most / 1e6:g} MB")
