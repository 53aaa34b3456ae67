"""Text that mixes words and maths, and numbers as they are shown."""

import math
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from xorjax.words.language import list_mark, localised

LOSS_PLACES = 3
SMALLEST_LOSS = 1e-6  # a loss under this is shown as a bound
LARGE_LOSS = 100  # and from this on, with no decimals
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Math:
    """Maths written by our own code. Users' text is never its source.

    Args:
        typst: Its source, in Typst's notation.
        plain: How it reads in subtitles, if that differs.
    """

    def __init__(self, typst: str, plain: str | None = None) -> None:
        self.typst = typst
        self.plain = typst if plain is None else plain

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.typst)

    def __str__(self) -> str:
        return self.plain


class OwnMath(Math):
    """Maths in the lecturer's own symbols, which no notation changes.

    Args:
        typst: Its source, which our own code has built.
        plain: How it reads in subtitles.
        is_tall: Whether its line must make room for it, as for a fraction.
    """

    def __init__(self, typst: str, plain: str, *, is_tall: bool = False) -> None:
        super().__init__(typst, plain)
        self.is_tall = is_tall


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
        elif text and type(span) is Math and type(text[-1]) is Math:  # or a line could break within a product
            text[-1] = Math(f"{text[-1].typst} {span.typst}", text[-1].plain + span.plain)
        else:
            text.append(span)
    return tuple(text)


def folded(text: Text) -> Text:
    """`text` broken into two lines at the space that is nearest to its middle, if it has one."""
    middle = len(plain(text)) / 2
    spaces = []
    before = 0
    for index, span in enumerate(text):
        if isinstance(span, str):
            spaces += [(abs(before + at + 0.5 - middle), index, at) for at, sign in enumerate(span) if sign == " "]
        before += len(str(span))
    if not spaces:
        return text
    _, index, at = min(spaces)
    words = str(text[index])
    return (*text[:index], f"{words[:at]}\n{words[at + 1 :]}", *text[index + 1 :])


def one_line(text: str) -> str:
    """`text` with single spaces. A no-break space stays, since it says where not to wrap."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def whole(count: float) -> str:
    """`count` as a whole number, with its thousands parted."""
    return localised(f"{round(count):,}")


def step_text(step: float) -> str:
    """A training `step`, which reads as in 7→8 between two updates."""
    done = math.floor(step)
    return whole(done) if step == done else f"{whole(done)}→{whole(done + 1)}"


def decimal(value: float, places: int = 2, *, signed: bool = False, grouped: bool = True) -> str:
    """`value` to `places` decimals, with a real minus sign. It has a plus sign too if `signed`.

    Unless `grouped`, its thousands are not parted.
    """
    rounded = round(float(value), places) + 0.0  # adding 0 turns −0 into 0
    sign = "+" if signed else ""
    grouping = "," if grouped else ""
    return localised(f"{rounded:{sign}{grouping}.{places}f}".replace("-", "−"))


def shortened(value: float) -> float:
    """`value`, rounded just as `short` shows it."""
    return float(f"{value:.4g}") + 0.0


def short(value: float) -> str:
    """`value` to at most four significant digits, with no trailing zeros."""
    return localised(f"{shortened(value):,.10g}".replace("-", "−"))


def listed(numbers: Iterable[str]) -> str:
    """Written `numbers` one after another, as between the brackets of a point."""
    return f"{list_mark()} ".join(numbers)


def loss_text(loss: float) -> str:
    """`loss` to three decimals, or more where those would all be zeros."""
    if loss == 0:
        return decimal(loss, LOSS_PLACES)
    if 0 < loss < SMALLEST_LOSS:
        return localised(f"< {SMALLEST_LOSS:f}")
    if 0 < loss < LARGE_LOSS:
        first_digit = -math.floor(math.log10(loss))
        return decimal(loss, max(LOSS_PLACES, first_digit))
    return decimal(loss, 0)


def percent(share: float) -> str:
    """`share`, from 0 to 1, in whole percent, but never as 100% or 0% when it is not."""
    value = round(100 * float(share), 4)  # so that float32 and float64 round alike
    if 99.5 <= value < 100:
        return localised(f"{math.floor(10 * value + 1e-6) / 10:.1f}%")
    if 0 < value < 0.5:
        return localised(f"{max(value, 0.1):.1f}%")
    return localised(f"{math.floor(value + 0.5)}%")
