"""Which of a table's columns are the inputs, and which is the label."""

import re
import shlex
from collections.abc import Sequence

from xorjax import limits
from xorjax.data import numerals
from xorjax.data.classes import Choice, holds
from xorjax.data.labels import check_count, class_keys
from xorjax.data.table import SAMPLE, Table, listing
from xorjax.errors import InputError, quoted

LABEL_NAMES = ("label", "class", "target")
INDEX_NAME = re.compile(r"id|index|no\.?|nr\.?|row|#|unnamed: 0|column 1", re.IGNORECASE)
ID_NAME = re.compile(r"(?i:(^|[\W_])id($|[\W_]))|[a-z]I[dD]$")  # user_id, ID number, PassengerId
REMARKS_NAME = re.compile(r"(remark|comment|note)s?", re.IGNORECASE)
LEAST_COLUMNS = 3  # two inputs and the label
COUNTED_ROWS = 50  # enough to tell that a column counts the rows
SERIAL_ROWS = 20  # in fewer rows, whole numbers may all differ by chance
SERIAL_SHARE = 0.9  # of different values; real files repeat a few of their IDs


def choose_columns(
    table: Table, columns: Sequence[str] | None, label: str | None, classes: Sequence[Choice] | None
) -> tuple[list[int], int]:
    """The indices of the inputs and of the label. What is not given is worked out, if only one answer fits.

    Args:
        table: The table to choose from.
        columns: The inputs' names or numbers.
        label: The label's name or number.
        classes: The labels that the user asked for, which may show their column.
    """
    table.check_numbering([*(columns or ()), label or ""])
    inputs = [table.find(name) for name in columns or ()]
    telling = _without_remarks(table, label)
    can_spare = len(telling) > LEAST_COLUMNS
    others = [index for index in telling if index not in inputs and not _names_rows(table, index, can_spare)]
    labels = _likely_labels(table, others, classes) if label is None else [table.find(label)]
    if label is not None and classes is None:  # an ID or a measurement is the first thing to say
        _check_label(table, labels[0])
    if not columns:
        inputs = _evident_inputs(table, [index for index in others if index not in labels[:1]])
    if len(labels) != 1 or not inputs:
        if label is None and not (classes and len(labels) == 1):
            labels = _possible_labels(table, others)
        raise _ambiguous(table, inputs if columns else _example_inputs(table, others, labels), labels, others)
    if labels[0] in inputs:
        raise InputError(f"{quoted(table.names[labels[0]])} cannot be both the label and one of --columns")
    if len(set(inputs)) < len(inputs):
        raise InputError("--columns names one column twice")
    return inputs, labels[0]


def _without_remarks(table: Table, label: str | None) -> list[int]:
    """All the columns but those with the same words in every row, unless those may be a label with one class."""
    every = list(range(len(table.names)))
    constant = [index for index in every if _is_constant_text(table, index)]
    if not constant:
        return every
    rest = [index for index in every if index not in constant]
    if label is not None or _named_as_label(table, rest):
        return rest
    return [index for index in every if index in rest or not REMARKS_NAME.fullmatch(table.names[index])]


def _is_constant_text(table: Table, index: int) -> bool:
    return len(set(table.columns[index])) == 1 and not table.is_numeric(index)


def _evident_inputs(table: Table, candidates: list[int]) -> list[int]:
    """The two columns of numbers; or else all the `candidates`, if they are one or two that can be inputs."""
    numeric = [index for index in candidates if table.is_numeric(index)]
    if len(numeric) == 2:
        return numeric
    are_usable = len(candidates) <= 2 and all(_can_be_input(table, index) for index in candidates)
    lacks_one = len(candidates) < 2 and _has_dates(table)  # which were likely meant as the other input
    return candidates if are_usable and not lacks_one else []


def _has_dates(table: Table) -> bool:
    return any(map(table.holds_dates, range(len(table.names))))


def _can_be_input(table: Table, index: int) -> bool:
    return table.is_numeric(index) or bool(table.two_words(index))


def _check_label(table: Table, index: int) -> None:
    spellings = {cell for cell in set(table.columns[index]) if cell.casefold() not in numerals.MISSING}
    if len(spellings) > limits.CLASSES:
        check_count(len(set(class_keys(spellings).values())), table.names[index])


def _names_rows(table: Table, index: int, can_spare: bool) -> bool:
    """Whether a column is an index, an ID or a date, which is used only when it is asked for."""
    cells = table.columns[index]
    name = table.names[index]
    if table.holds_dates(index) or (ID_NAME.search(name) and not any("." in cell for cell in cells[:SAMPLE])):
        return len(set(cells)) > min(limits.CLASSES, len(cells) - 1)  # with few values, it may be the label
    named = bool(INDEX_NAME.fullmatch(name)) and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
    if not can_spare:  # then only its own heading can rule it out
        return named and not name.startswith("column")
    return named or (index == 0 and _counts_up(cells[:COUNTED_ROWS]))


def _counts_up(cells: list[str]) -> bool:
    return any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))


def _count_values(table: Table, index: int) -> int:
    return len(set(map(str.casefold, set(table.columns[index]))) - numerals.MISSING)


def _named_as_label(table: Table, candidates: list[int]) -> list[int]:
    return [index for index in candidates if table.names[index].casefold() in LABEL_NAMES]


def _likely_labels(table: Table, candidates: list[int], classes: Sequence[Choice] | None) -> list[int]:
    """The likeliest first. One alone is taken without asking."""
    if named := _named_as_label(table, candidates):
        return named
    counts = {index: _count_values(table, index) for index in candidates}
    few = [index for index in candidates if counts[index] <= limits.CLASSES]
    few.sort(key=lambda index: (counts[index] < 2, counts[index], -index))  # constants last, then fewest, rightmost
    words = [index for index in few if not table.is_numeric(index)]
    if len(candidates) <= LEAST_COLUMNS and (len(words) == 1 or few[:1] == candidates[-1:]):
        return words or few[:1]
    if classes:
        text = [index for index in candidates if index not in few and not table.is_numeric(index)]
        if holding := [index for index in few + text if holds(table.columns[index], classes)]:
            return holding
    return few or candidates[-1:]


def _possible_labels(table: Table, candidates: list[int]) -> list[int]:
    """Every column that the user could mean as the label."""
    most = min(limits.CLASSES, len(table.lines) - 1)
    few = [index for index in candidates if 2 <= _count_values(table, index) <= most]
    if named := _named_as_label(table, few):
        return [index for index in few if index in named or not table.is_numeric(index)]
    return few


def _example_inputs(table: Table, candidates: list[int], labels: list[int]) -> list[int]:
    """Two columns of measurements, if there are two."""
    usable = [index for index in candidates if _can_be_input(table, index) and [index] != labels]
    measured = [index for index in usable if not _may_be_id(table, index)]
    return sorted(measured, key=lambda index: (not table.is_numeric(index), index in labels))[:2]


def _may_be_id(table: Table, index: int) -> bool:
    cells = table.columns[index][:SAMPLE]
    is_serial = len(cells) >= SERIAL_ROWS and len(set(cells)) >= SERIAL_SHARE * len(cells)
    return all(map(str.isdecimal, cells)) and (is_serial or bool(ID_NAME.search(table.names[index])))


def _ambiguous(table: Table, inputs: list[int], labels: list[int], others: list[int]) -> InputError:
    """The error that lists the columns, with options to copy as far as they are certain."""
    numeric = {*inputs, *filter(table.is_numeric, others)}
    left_for_label = {*others, *labels} - {*inputs}
    is_short_of_inputs = len(numeric) < 2 and _has_dates(table)
    if not numeric or is_short_of_inputs or not left_for_label:
        described = [f"{name} (dates)" if table.holds_dates(index) else name for index, name in enumerate(table.names)]
        return InputError(f"needs columns of numbers and a label, but has: {listing(described)}")
    names = [str(index + 1) if "," in name else name for index, name in enumerate(table.names)]
    columns = shlex.quote(",".join(names[index] for index in inputs)) if inputs else "A,B"
    label = shlex.quote(names[labels[0]]) if len(labels) == 1 else "LABEL"
    lines = [f"say which columns to use, out of: {listing(table.names)}"]
    if len(labels) > 1:
        lines.append(f"The label could be any of: {listing([table.names[index] for index in labels])}")
    if not labels:
        lines.append(f"No column has 2 to {limits.CLASSES} different values, so the label needs --classes too")
    return InputError("\n".join([*lines, f"For example: --columns {columns} --label {label}"]))
