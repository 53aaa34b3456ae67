"""The theme and words in force. A view takes them when it is built."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from xorjax.recipe.theme import DARK, Theme
from xorjax.words import Words


class Look(NamedTuple):
    theme: Theme = DARK
    words: Words = Words()


_current: ContextVar[Look] = ContextVar("look")


def current_look() -> Look:
    return _current.get(Look())


@contextmanager
def using(look: Look) -> Iterator[None]:
    token = _current.set(look)
    try:
        yield
    finally:
        _current.reset(token)
