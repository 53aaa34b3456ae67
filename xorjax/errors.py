"""Mistakes in the input, as short messages that say what is wrong and how to mend it."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """The user can mend this. The command line prints it without a traceback and exits with 2."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name).lower(), names, n=1)
    mend = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."
    return InputError(f"unknown {kind} {quoted(name)}. {mend}")


def quoted(value: object) -> str:
    """`value` quoted on one short line."""
    text = " ".join(str(value).split())
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"
