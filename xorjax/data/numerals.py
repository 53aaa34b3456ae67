"""Numbers as people write them in tables: 1.5, 1,5, 1 234,5, $1,234.50, −3, 12%."""

import math
import re
from collections.abc import Iterable

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "?"}
_NO_NUMBER = MISSING | {"none", "-", "–", "—", "--", "."}
_DECORATION = str.maketrans({"−": "-", **dict.fromkeys(" \u00a0\u202f\u2009'’$€£¥%")})
_WITH_MARK = {
    mark: re.compile(rf"[+-]?(?=\{mark}?\d)([1-9]\d{{0,2}}(\{other}\d{{3}})+|\d*)(\{mark}\d*)?([eE][+-]?\d+)?")
    for mark, other in (".,", ",.")
}


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return bool(_marks(cell))


def _marks(cell: str) -> list[str]:
    """The decimal marks with which `cell` is a number."""
    bare = cell.translate(_DECORATION)
    return [mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(bare)]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first cell that can be read in only one way."""
    return next((marks[0] for cell in cells if len(marks := _marks(cell)) == 1), None)


def to_number(cell: str, mark: str) -> float:
    """The value of `cell`, or NaN if it is no number with this decimal mark."""
    bare = cell.translate(_DECORATION)
    if not _WITH_MARK[mark].fullmatch(bare):
        return math.nan
    return float(bare.replace(",", "") if mark == "." else bare.replace(".", "").replace(",", "."))
