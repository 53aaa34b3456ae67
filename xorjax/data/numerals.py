"""Numbers as people write them in tables: 1.5, 1,5, 1 234,5, $1,234.50, −3, 12%."""

import math
import re
from collections.abc import Iterable

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "?"}
_NO_NUMBER = MISSING | {"none", "-", "–", "—", "--", "."}
_DECORATION = str.maketrans({"−": "-", **dict.fromkeys(" \u00a0\u202f\u2009'’$€£¥%")})
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_WITH_MARK = {
    mark: re.compile(rf"[+-]?(?=\{mark}?\d)([1-9]\d{{0,2}}(\{other}\d{{3}})+|\d*)(\{mark}\d*)?([eE][+-]?\d+)?")
    for mark, other in [(".", ","), (",", ".")]
}

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.]) ?\d\d?\3 ?(\d\d){1,2}|(19|20)\d\d[-/](0[1-9]|1[0-2])"
    rf"|\d\d?\.?[- ]{_MONTH}([- ,]+\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(,? \d{{4}})?)([T ,]+\d\d?(:.*)?)?",
    re.IGNORECASE,
)


def is_date(cell: str) -> bool:
    """Whether `cell` is like 2026-03-01, 1/3/26, 1 Mar 2026 or March 1, 2026, with or without a time."""
    return bool(_DATE.fullmatch(cell))


def is_blank(cell: str) -> bool:
    """Whether `cell` is one of the ways to write that a number is missing."""
    return cell.casefold() in _NO_NUMBER


def is_number(cell: str) -> bool:
    """Whether `cell` is a number, with either decimal mark."""
    return bool(_marks(cell))


def _marks(cell: str) -> list[str]:
    """The decimal marks with which `cell` is a number."""
    bare = cell.translate(_DECORATION)
    return [mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(bare)]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first of `cells` that can be read in only one way. None if there is no such cell."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = _marks(cell)
            if len(marks) == 1:
                return marks[0]
    return None


def to_number(cell: str, mark: str) -> float:
    """The value of `cell`, or NaN if it is no number with `mark` as its decimal mark."""
    if mark == "." and _PLAIN.fullmatch(cell):  # nearly every cell, and much quicker
        return float(cell)
    bare = cell.translate(_DECORATION)
    if not _WITH_MARK[mark].fullmatch(bare):
        return math.nan
    thousands = "," if mark == "." else "."
    return float(bare.replace(thousands, "").replace(mark, "."))
