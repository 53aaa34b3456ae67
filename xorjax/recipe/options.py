"""One declaration per option: a dataclass field with a reader, shared by every interface.

A reader takes the option as typed or as a Python value, and gives it back clean or raises InputError.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from xorjax.errors import InputError, quoted, unknown

Reader = Callable[[Any], Any]


class Declaration(NamedTuple):
    """All that is said of an option. `option` describes the fields."""

    default: Any
    read: Reader
    help: str
    metavar: str | None
    nargs: str | None


def option(default: Any, read: Reader, help: str, metavar: str | None = None, nargs: str | None = None) -> Any:
    """Declare a field of an `Options` group.

    Args:
        default: Its value when it is not given.
        read: Checks and cleans a value that is given.
        help: Its line in --help. Without one, it is not on the command line.
        metavar: What stands for its value in --help, if not its name in capitals.
        nargs: "?" if its flag may go without a value, to mean True; "+" if it takes several words.
    """
    return field(default=default, metadata={Declaration: Declaration(default, read, help, metavar, nargs)})


def flag_of(name: str) -> str:
    """The option `name` as it is typed: --batch-size for batch_size."""
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Options:
    """A group of options that validates itself. None stands for the default."""

    def __post_init__(self) -> None:
        for name, declared in self.declarations().items():
            value = getattr(self, name)
            try:
                clean = declared.default if value is None else declared.read(value)
            except InputError as error:
                raise InputError(f"{flag_of(name)}: {error}") from None
            object.__setattr__(self, name, clean)

    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        """The group's options, by name."""
        return {each.name: each.metadata[Declaration] for each in fields(cls)}

    @classmethod
    def names(cls) -> list[str]:
        """The names of its options, in the order of their declaration."""
        return list(cls.declarations())

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> Self:
        """The group made of those `options` that are its own."""
        return cls(**{name: options[name] for name in cls.names() if name in options})

    def settings(self) -> dict[str, Any]:
        """The options that are set, by name."""
        return without_none({name: getattr(self, name) for name in self.names()})


def without_none(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those `options` that have a value."""
    return {name: value for name, value in options.items() if value is not None}


def check_names(given: Iterable[str], known: list[str]) -> None:
    """Refuse any of the `given` options' names that is not `known`."""
    for name in given:
        if name not in known:
            raise unknown("option", name, known)


def number(low: float = -math.inf, high: float = math.inf, *, above: bool = False) -> Reader:
    """A reader of a finite number from `low` (or `above` it) to `high`."""

    def read(value: Any) -> float:
        try:
            result = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            result = math.nan
        if not math.isfinite(result):
            raise InputError(f"{quoted(value)} is not a finite number")
        if above and result <= low:
            raise InputError(f"must be above {low:,.10g}, not {result:,.10g}")
        if result < low:
            raise InputError(f"must be at least {low:,.10g}, not {result:,.10g}")
        if result > high:
            raise InputError(f"must be at most {high:,.10g}, not {result:,.10g}")
        return result

    return read


def whole_number(low: int, high: int) -> Reader:
    """A reader of a whole number from `low` to `high`, both included."""

    def read(value: Any) -> int:
        result = number(low, high)(value)
        if result != int(result):
            raise InputError(f"{quoted(value)} is not a whole number")
        return int(result)

    return read


def normal_name(value: Any) -> str:
    """`value` as our names are spelt: in lower case, with hyphens."""
    return str(value).strip().lower().replace("_", "-")


def choice(kind: str, names: Collection[str]) -> Reader:
    """A reader of one of `names`, in any case. An error calls it a `kind`, such as "loss"."""

    def read(value: Any) -> str:
        name = normal_name(value)
        if name not in names:
            raise unknown(kind, value, names)
        return name

    return read


def list_of(read: Reader, most: int, separators: str = ",") -> Reader:
    """A reader of a tuple, from a sequence, a single value or separated text.

    Args:
        read: The reader of each item.
        most: How many items it may have.
        separators: The characters that may stand between items in a text.
    """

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
    """Read a `value` that must be True or False."""
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, not {quoted(value)}")
    return value
