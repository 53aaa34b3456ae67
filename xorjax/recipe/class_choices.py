"""Reading the option --classes."""

import csv
import unicodedata
from collections.abc import Mapping, Set
from typing import Any

from xorjax.data.classes import Choice
from xorjax.errors import InputError, quoted
from xorjax.recipe.options import list_of

MOST_LABELS = 100  # several may share a name, and so a class


def read_classes(value: Any) -> tuple[Choice, ...]:
    """The classes in `value`: text such as `0=no,1=yes`, a list, or a mapping from labels to names."""
    if isinstance(value, Set):
        raise InputError("needs an order, so give a list and not a set")
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, str):
        try:
            parts = next(csv.reader([value], skipinitialspace=True))
        except csv.Error:
            raise InputError(f"cannot read {quoted(value)}; give labels with commas between") from None
        value = [part for part in parts if part.strip()]
    choices = list_of(_choice, MOST_LABELS)(value)
    if len(choices) < 2:
        raise InputError("needs at least two labels, as in: no,yes")
    return choices


def _choice(value: Any) -> Choice:
    if not isinstance(value, list | tuple):
        return _text(value)
    if len(value) != 2:
        raise InputError(f"{quoted(value)} is neither a label nor a pair of a label and its name")
    label, name = value
    return _text(label), _text(name)


def _text(value: Any) -> str:
    return unicodedata.normalize("NFC", str(value)).strip()
