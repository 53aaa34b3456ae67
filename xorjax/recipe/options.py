"""One declaration per option: a dataclass field with a reader, shared by every interface.

A reader takes the option as typed or as a Python value, and gives it back clean or raises InputError.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from xorjax.errors import InputError, quoted, unknown

Reader = Callable[[Any], Any]


def option(default: Any, read: Reader, help: str, metavar: str | None = None, nargs: str | None = None) -> Any:
    return field(default=default, metadata={"read": read, "help": help, "metavar": metavar, "nargs": nargs})


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Options:
    """A group of options that validates itself. None stands for the default."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            value = getattr(self, declared.name)
            try:
                clean = declared.default if value is None else declared.metadata["read"](value)
            except InputError as error:
                raise InputError(f"{flag_of(declared.name)}: {error}") from None
            object.__setattr__(self, declared.name, clean)

    @classmethod
    def names(cls) -> list[str]:
        return [declared.name for declared in fields(cls)]

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> Self:
        """The group made of those `options` that are its own."""
        return cls(**{name: options[name] for name in cls.names() if name in options})

    def settings(self) -> dict[str, Any]:
        """The options that are set, by name."""
        return {name: value for name in self.names() if (value := getattr(self, name)) is not None}


def check_names(given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise unknown("option", name, known)


def number(low: float = -math.inf, high: float = math.inf, *, above: bool = False) -> Reader:
    """A finite number from `low` (or `above` it) to `high`."""

    def read(value: Any) -> float:
        try:
            result = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            result = math.nan
        if not math.isfinite(result):
            raise InputError(f"{quoted(value)} is not a finite number")
        if result < low or (above and result == low):
            raise InputError(f"must be {'above' if above else 'at least'} {low:,.10g}, not {result:,.10g}")
        if result > high:
            raise InputError(f"must be at most {high:,.10g}, not {result:,.10g}")
        return result

    return read


def whole_number(low: int, high: int) -> Reader:
    def read(value: Any) -> int:
        result = number(low, high)(value)
        if result != int(result):
            raise InputError(f"{quoted(value)} is not a whole number")
        return int(result)

    return read


def choice(kind: str, names: Iterable[str]) -> Reader:
    known = list(names)

    def read(value: Any) -> str:
        name = str(value).strip().lower().replace("_", "-")
        if name not in known:
            raise unknown(kind, value, known)
        return name

    return read


def list_of(read: Reader, most: int, separators: str = ",") -> Reader:
    """A tuple, from a sequence, a single value or separated text."""

    def read_all(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = [part.strip() for part in re.split(f"[{separators}]", value) if part.strip()]
            if not value:
                raise InputError("is empty")
        items = list(value) if isinstance(value, Iterable) else [value]
        if len(items) > most:
            raise InputError(f"takes at most {most:,} values, not {len(items):,}")
        return tuple(map(read, items))

    return read_all


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, not {quoted(value)}")
    return value
