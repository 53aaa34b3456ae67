"""Mistakes in the input, as short messages that say what is wrong and how to mend it."""

import difflib
from collections.abc import Iterable

LONGEST_QUOTE = 60  # characters


class InputError(ValueError):
    """A mistake that the user can mend. The command line prints it without a traceback and exits with 2.

    >>> try:
    ...     xorjax.train(steps=-1)
    ... except xorjax.InputError as error:
    ...     print(error)
    --steps: must be at least 0, not -1
    """


def nearest(name: object, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` could be a misspelling of, if any."""
    matches = difflib.get_close_matches(str(name).lower(), list(known), n=1)
    return matches[0] if matches else None


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for an unknown name. It offers the nearest known one, or else lists them all.

    Args:
        kind: What the name should stand for, such as "scene".
        name: As the user gave it.
        known: The names that would do.
    """
    names = list(known)
    match = nearest(name, names)
    advice = f"Did you mean '{match}'?" if match else f"Choose from: {', '.join(names)}."
    return InputError(f"unknown {kind} {quoted(name)}. {advice}")


def quoted(value: object) -> str:
    """`value` quoted on one short line."""
    text = " ".join(str(value).split())
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - len("...")] + "..."
    return f"'{text}'"
