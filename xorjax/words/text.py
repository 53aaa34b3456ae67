"""Text that mixes words and maths, and numbers as they are shown."""

import math
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

LOSS_PLACES = 3
SMALLEST_LOSS = 1e-6  # a loss under this is shown as a bound
LARGE_LOSS = 100  # and from this on, with no decimals


class Math:
    """Maths written by our own code. Users' text is never Math.

    Args:
        typst: Its source, in Typst's notation.
        plain: How it reads in subtitles, if that differs.
    """

    def __init__(self, typst: str, plain: str | None = None) -> None:
        self.typst = typst
        self.plain = typst if plain is None else plain

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Math) and other.typst == self.typst and other.plain == self.plain

    def __hash__(self) -> int:
        return hash(self.typst)

    def __str__(self) -> str:
        return self.plain


Text = tuple[str | Math, ...]


class Page(NamedTuple):
    """A part of a long caption, which shows from a `mark` on."""

    mark: str
    text: Text


class Line(NamedTuple):
    """What a beat says: on screen, and aloud."""

    caption: Text
    narration: Text
    marks: Mapping[str, float] = MappingProxyType({})  # the share of the narration that comes before each
    pages: tuple[Page, ...] = ()  # the caption in parts, if it has several


def plain(text: Text) -> str:
    """`text` as one string, with its maths in plain form."""
    return "".join(map(str, text))


def joined(spans: Iterable[str | Math]) -> Text:
    """`spans` as text, with neighbouring words as one span, and no empty ones. Neighbouring maths is one too."""
    text: list[str | Math] = []
    for span in filter(None, spans):
        if isinstance(span, str) and text and isinstance(text[-1], str):
            text[-1] += span
        elif isinstance(span, Math) and text and isinstance(text[-1], Math):  # or a line could break within a product
            text[-1] = Math(f"{text[-1].typst} {span.typst}", text[-1].plain + span.plain)
        else:
            text.append(span)
    return tuple(text)


def one_line(text: str) -> str:
    """`text` with single spaces. A no-break space stays, since it says where not to wrap."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def decimal(value: float, places: int = 2, *, signed: bool = False) -> str:
    """`value` to `places` decimals, with a real minus sign, and a plus sign too if `signed`."""
    rounded = round(float(value), places) + 0.0  # adding 0 turns −0 into 0
    sign = "+" if signed else ""
    return f"{rounded:{sign},.{places}f}".replace("-", "−")


def short(value: float) -> str:
    """`value` to at most four significant digits, with no trailing zeros."""
    rounded = float(f"{value:.4g}") + 0.0
    return f"{rounded:,.10g}".replace("-", "−")


def loss_text(loss: float) -> str:
    """`loss` to three decimals, or more where those would all be zeros."""
    if loss == 0:
        return decimal(loss, LOSS_PLACES)
    if 0 < loss < SMALLEST_LOSS:
        return f"< {SMALLEST_LOSS:f}"
    if 0 < loss < LARGE_LOSS:
        first_digit = -math.floor(math.log10(loss))
        return decimal(loss, max(LOSS_PLACES, first_digit))
    return decimal(loss, 0)


def percent(share: float) -> str:
    """`share`, from 0 to 1, in whole percent, but never as 100% or 0% when it is not."""
    value = round(100 * float(share), 4)  # so that float32 and float64 round alike
    if 99.5 <= value < 100:
        return f"{math.floor(10 * value + 1e-6) / 10:.1f}%"
    if 0 < value < 0.5:
        return f"{max(value, 0.1):.1f}%"
    return f"{math.floor(value + 0.5)}%"
