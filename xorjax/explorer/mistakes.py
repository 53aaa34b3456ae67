"""Errors that tell the page which of its fields are at fault."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from xorjax.errors import InputError

_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z0-9-]*)")


class Remedy(NamedTuple):
    """A button under the error: its label, and the settings that it changes."""

    label: str
    changes: dict[str, str]


class Mistake(InputError):
    """An error whose fields cannot be read from its message.

    Args:
        message: What is wrong.
        fields: The settings at fault.
        remedy: A way on, if there is a better one than to undo the last change.
    """

    def __init__(self, message: str, fields: Sequence[str], remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.fields = fields
        self.remedy = remedy


def fields_of(error: Exception) -> list[str]:
    """The settings that `error` is about: for most, those whose options it names."""
    if isinstance(error, Mistake):
        return list(error.fields)
    return [flag.replace("-", "_") for flag in dict.fromkeys(_FLAG.findall(str(error)))]


def for_page(error: Exception) -> dict[str, Any]:
    """`error` as the page takes it."""
    remedy = error.remedy if isinstance(error, Mistake) else None
    return {"error": str(error), "fields": fields_of(error), "remedy": remedy and remedy._asdict()}
