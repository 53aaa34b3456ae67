"""Colours and type. Each colour means one thing."""

import os
import re
from dataclasses import dataclass, fields, replace
from typing import Any

from xorjax.errors import InputError, quoted, unknown
from xorjax.system.files import read_toml

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 1
PALETTES = ("classes", "units")  # the settings that are lists of colours


def colour(code: Any) -> Colour:
    """The colour of a `code` such as #4ea1ff."""
    if not (isinstance(code, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", code)):
        raise InputError(f"{quoted(code)} is not a colour like '#4ea1ff'")
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255


def hex_code(colour: Colour) -> str:
    """`colour` as a code such as #4ea1ff."""
    return "#" + bytes(round(255 * channel) for channel in colour).hex()


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that is a `share`, from 0 to 1, of the way from `start` to `end`."""
    red, green, blue = (a + share * (b - a) for a, b in zip(start, end))
    return red, green, blue


def _palette(codes: str) -> tuple[Colour, ...]:
    return tuple(map(colour, codes.split()))


@dataclass(frozen=True)
class Theme:
    """The colours and the font of a render. docs/lectures.md says how a theme file sets them."""

    background: Colour
    panel: Colour
    text: Colour  # and the boundary
    muted: Colour
    accent: Colour  # the loss, and whatever the caption points at
    wrong: Colour
    right: Colour
    gradient: Colour  # on its way back through a network
    classes: tuple[Colour, ...]
    units: tuple[Colour, ...]  # hidden units, and the runs of a comparison
    font: str = "Inter"

    @property
    def rule(self) -> Colour:
        """Axes and other quiet lines."""
        return mix(self.background, self.muted, 0.4)

    @property
    def tint(self) -> float:
        """How much of a class's colour the field takes where the model is sure."""
        return 0.38 if self.is_light else 0.45

    @property
    def sheet(self) -> Colour:
        """A 3D surface before the model colours it."""
        return mix(self.panel, self.muted, 0.04 if self.is_light else 0.24)

    @property
    def shadow(self) -> float:
        """How much darker a surface is where the light only grazes it."""
        return 0.2 if self.is_light else 0.45

    @property
    def is_light(self) -> bool:
        """Whether the background is nearer to white than to black."""
        return sum(self.background) / 3 > 0.5

    def unit(self, index: int) -> Colour:
        """The colour of the hidden unit or the run at `index`. Past the last one, they start again."""
        return self.units[index % len(self.units)]


DARK = Theme(
    background=colour("#0e1117"),
    panel=colour("#161b24"),
    text=colour("#eef1f6"),
    muted=colour("#9aa4b5"),
    accent=colour("#ffd866"),
    wrong=colour("#ff5470"),
    right=colour("#5fdc9a"),
    gradient=colour("#ff7eb6"),
    classes=_palette("#4ea1ff #ff9a3c #45c35a #c58cff #f78fc8 #d9e05a #55dcec #c49a78 #c7cedb #8f8cff"),
    units=_palette("#4fe0c8 #b9a0ff #f79ac8 #b5e655 #f2e9c4 #5cc86e #e07df0 #a9e4f5"),
)
LIGHT = Theme(
    background=colour("#ffffff"),
    panel=colour("#f3f5f9"),
    text=colour("#171c26"),
    muted=colour("#596375"),
    accent=colour("#946c00"),
    wrong=colour("#d81b48"),
    right=colour("#13854e"),
    gradient=colour("#c92a7f"),
    classes=_palette("#2273dc #ee7a10 #23962f #9350dc #dc56a2 #9a9e10 #0fa3ba #94643c #667085 #5551d6"),
    units=_palette("#009a87 #7650e0 #d63f8e #6d9a00 #7a6a45 #1d7a35 #a82bc0 #2b7f99"),
)
THEMES = {"dark": DARK, "light": LIGHT}


def read_theme(value: Any) -> str | dict[str, Any]:
    """A theme as plain data: a built-in's name, or a checked table.

    Args:
        value: A built-in's name, the path of a theme file, or the table that such a file holds.
    """
    if isinstance(value, str) and value.strip().lower() in THEMES:
        return value.strip().lower()
    if not isinstance(value, dict):
        _, suffix = os.path.splitext(str(value))
        if not suffix and not os.path.exists(str(value)):
            raise unknown("theme", value, THEMES)
        value = read_toml(value)
    build_theme(value)  # to check it
    return value


def build_theme(spec: str | dict[str, Any]) -> Theme:
    """The theme that `spec` describes, as `read_theme` gives it."""
    if isinstance(spec, str):
        return THEMES[spec]
    settings = {key.lower(): value for key, value in spec.items()}
    name = str(settings.pop("base", "dark")).lower()
    if name not in THEMES:
        raise unknown("base theme", name, THEMES)
    base = THEMES[name]
    return replace(base, **{key: _read_setting(key, value, base) for key, value in settings.items()})


def _read_setting(key: str, value: Any, base: Theme) -> Any:
    known = [declared.name for declared in fields(Theme)]
    if key not in known:
        raise unknown("theme setting", key, ["base", *known])
    if key == "font":
        return str(value)
    if key in PALETTES:  # a short list replaces only the first colours
        codes = value if isinstance(value, list) else [value]
        return tuple(map(colour, codes)) + getattr(base, key)[len(codes) :]
    return colour(value)
