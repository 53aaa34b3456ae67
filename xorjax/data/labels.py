"""From a column of labels to classes: which spellings are one class, which mean "missing", and in what order."""

import logging
import math
import re
import shlex
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from xorjax import limits
from xorjax.data import numerals
from xorjax.errors import InputError, quoted

log = logging.getLogger("xorjax")
DASHES = {"-", "–", "—"}
# Short, but no codes: their case means nothing, and `NA` beside them is no third answer.
ANSWERS = {"yes", "no", "y", "n", "true", "false", "t", "f", "m", "male", "ok", "ja", "si", "sí", "да", "up", "on"}
CASED_CODE = re.compile(r"[^\W\d_]{1,2}|(([^\W\d_])\2)+")  # A, Co, AaBb: another case may be another thing
CAPITAL_CODE = re.compile(r"[A-Z]{2,5}")  # EU, APAC
MAYBE_A_CLASS = {"na", "null"}
CLASS_SHARE = 0.1  # with this share of the rows, and at least CLASS_ROWS, they look more like a class than like gaps
CLASS_ROWS = 3


def missing_spellings(cells: Sequence[str], column: str) -> set[str]:
    """Those of `cells` that stand for no label. Where one may as well be a class, that is an error.

    Args:
        cells: Each row's label.
        column: The column's name, for messages.
    """
    counts = Counter(cells)
    dash_may_be_class = len(counts) <= 2 or "+" in counts
    marks = numerals.MISSING if dash_may_be_class else numerals.MISSING | DASHES
    missing = {cell for cell in counts if cell.casefold() in marks}
    others = sorted(set(counts) - missing)
    if len(others) > limits.CLASSES or all(_folded(cell) in ANSWERS or numerals.is_number(cell) for cell in others):
        return missing
    for cell in sorted(cell for cell in missing if cell.casefold() in MAYBE_A_CLASS):
        mend = f"{_option([*others, cell])} keeps it, and {_option(others)} leaves it out"
        is_common = counts[cell] >= max(CLASS_SHARE * len(cells), CLASS_ROWS)
        if is_common or all(map(CAPITAL_CODE.fullmatch, others)):
            raise InputError(f"{quoted(cell)} in {quoted(column)} could be a class or a missing value; {mend}")
        log.warning(f"Took {quoted(cell)} in {quoted(column)} for a missing value. If it is a class, {mend}.")
    return missing


def encode_labels(cells: Sequence[str], column: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Class indices and names: numbers in order of size, words by the alphabet, whatever their case.

    Args:
        cells: Each row's label, with none missing.
        column: The column's name, for messages.
    """
    keys = class_keys(cell for cell, _ in Counter(cells).most_common())
    # A class is named by its commonest spelling.
    names = {key: f"{key:.12g}" if isinstance(key, float) else cell for cell, key in reversed(keys.items())}
    check_count(len(names), column)
    _refuse_doubtful_case(keys, column)
    order = {key: index for index, key in enumerate(sorted(names))}
    return np.array([order[keys[cell]] for cell in cells]), tuple(names[key] for key in order)


def check_count(count: int, column: str) -> None:
    """Refuse `column` as the label unless `count`, its number of classes, is one that a model can have."""
    if count > limits.CLASSES:
        raise InputError(
            f"{quoted(column)} has {count:,} different values, but a label can have at most "
            f"{limits.CLASSES}. Is it an ID or a measurement? If not, pick some with --classes."
        )
    if count < 2:
        raise InputError(f"a model needs two classes to tell apart, but {quoted(column)} has {count}")


def class_keys(spellings: Iterable[str]) -> dict[str, float | str]:
    """What each of `spellings` comes to: its value if all are numbers, or else its text in lower case."""
    cells = list(spellings)
    mark = numerals.decimal_mark(cells) or "."
    values = {cell: numerals.to_number(cell, mark) for cell in cells}
    numeric = all(map(math.isfinite, values.values()))
    return {cell: values[cell] if numeric else _folded(cell) for cell in cells}


def is_cased_code(label: str) -> bool:
    """Whether `label` in another case may be another class, as with the genotypes `Aa` and `aa`."""
    folded = _folded(label)
    return folded not in ANSWERS and bool(CASED_CODE.fullmatch(folded))


def tidied(label: str) -> str:
    """`label` without the differences that nobody means: spacing, a full stop, Unicode's forms."""
    return " ".join(unicodedata.normalize("NFKC", label).split()).rstrip(".")


def _folded(label: str) -> str:
    return tidied(label).casefold()


def _refuse_doubtful_case(keys: dict[str, float | str], column: str) -> None:
    codes = defaultdict(set)
    for cell in filter(is_cased_code, keys):
        codes[keys[cell]].add(tidied(cell))
    for spellings in codes.values():
        if len(spellings) == 1:
            continue
        alike = sorted(spellings)
        joined = [f"{cell}={alike[0]}" if cell in alike[1:] else cell for cell in sorted(keys)]
        raise InputError(
            f"the labels {', '.join(alike)} in {quoted(column)} differ only in case; "
            f"{_option(sorted(keys))} keeps them apart, and {_option(joined)} makes them one class"
        )


def _option(classes: list[str]) -> str:
    cells = ('"' + cell.replace('"', '""') + '"' if "," in cell else cell for cell in classes)
    return f"--classes {shlex.quote(','.join(cells))}"
