"""Text that mixes words and maths, and numbers as they are shown."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple


class Math:
    """Typst maths written by our own code, with a plain form for subtitles. Users' text is never Math."""

    def __init__(self, typst: str, plain: str | None = None) -> None:
        self.typst, self.plain = typst, typst if plain is None else plain

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Math) and other.typst == self.typst

    def __hash__(self) -> int:
        return hash(self.typst)

    def __str__(self) -> str:
        return self.plain


Text = tuple[str | Math, ...]


class Line(NamedTuple):
    """What a beat says: on screen, and aloud."""

    caption: Text
    narration: Text


def plain(text: Text) -> str:
    return "".join(map(str, text))


def joined(spans: Iterable[str | Math]) -> Text:
    """With neighbouring words as one span, and no empty ones."""
    text: list[str | Math] = []
    for span in filter(None, spans):
        if isinstance(span, str) and text and isinstance(text[-1], str):
            text[-1] += span
        else:
            text.append(span)
    return tuple(text)


def one_line(text: str) -> str:
    """With single spaces. A no-break space stays, since it says where not to wrap."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def decimal(value: float, places: int = 2, *, signed: bool = False) -> str:
    """With a real minus sign, and none on a zero."""
    return f"{round(float(value), places) + 0.0:{'+' if signed else ''},.{places}f}".replace("-", "−")


def short(value: float) -> str:
    """Up to four significant digits, and no trailing zeros."""
    return f"{float(f'{value:.4g}') + 0.0:,.10g}".replace("-", "−")


def loss_text(loss: float) -> str:
    """Three decimals, and more where those would all be zeros."""
    if 0 < loss < 1e-6:
        return "< 0.000001"
    return decimal(loss, max(3, -math.floor(math.log10(loss))) if 0 < loss < 100 else 0 if loss else 3)


def percent(share: float) -> str:
    """Whole percent, but never 100% or 0% for a share that is not."""
    value = round(100 * float(share), 4)  # so that float32 and float64 round alike
    if 99.5 <= value < 100:
        return f"{math.floor(10 * value + 1e-6) / 10:.1f}%"
    return f"{max(value, 0.1):.1f}%" if 0 < value < 0.5 else f"{math.floor(value + 0.5)}%"
