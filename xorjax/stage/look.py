"""The theme and words in force. A view takes them when it is built."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import NamedTuple

from manim import BLACK, config

from xorjax.recipe.theme import DARK, LIGHT, Theme, mix
from xorjax.words import Words

PANEL_CONTRAST = 0.06  # how far a panel stands from a background that is not the theme's own


class Look(NamedTuple):
    """What every view of a scene shares."""

    theme: Theme = DARK
    words: Words = Words()


_current: ContextVar[Look] = ContextVar("look")


def current_look() -> Look:
    """That of the stage which is playing. In one of Manim's own scenes, one that suits its background."""
    return _current.get(None) or Look(on_manims_background(DARK))


@contextmanager
def using(look: Look) -> Iterator[None]:
    """Views that are built in this block take `look`, and write in its language and notation."""
    token = _current.set(look)
    try:
        with look.words.in_force():
            yield
    finally:
        _current.reset(token)


def on_manims_background(theme: Theme) -> Theme:
    """`theme` on `config.background_color`, if that has been set. A theme that could not be read there gives way."""
    if config.background_color == BLACK:
        return theme
    red, green, blue = config.background_color.to_rgb().tolist()
    background = (red, green, blue)
    if replace(theme, background=background).is_light != theme.is_light:
        theme = DARK if theme.is_light else LIGHT
    return replace(theme, background=background, panel=mix(background, theme.muted, PANEL_CONTRAST))
