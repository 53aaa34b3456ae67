"""Loops compiled by Numba."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit`, with the machine code kept on disk wherever that is possible.

    Numba keeps it beside the source or, in a read-only install, in the user's cache folder.

    Args:
        **options: As for `numba.njit`.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # neither can be written, so each process compiles for itself
            return numba.njit(**options)(function)

    return decorate


inlined = compiled(nogil=True, inline="always", error_model="numpy")  # for the small parts of a loop
