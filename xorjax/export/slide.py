"""A played beat, as subtitles, sound and decks need it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Speech(NamedTuple):
    """Some of a slide's narration, and the sound of it. Times are seconds from the slide's start."""

    text: str
    file: str
    start: float
    end: float


class Sound(NamedTuple):
    """A file that a scene plays with `add_sound`. It may go on past its slide."""

    file: str
    start: float  # seconds from the slide's start
    gain: float = 0  # in decibels


class Subcaption(NamedTuple):
    """A subtitle from a scene's `add_subcaption`. Times are seconds from the slide's start, and may pass its end."""

    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Slide:
    name: str
    key: str = ""  # unique in its scene or lecture: the name of its recording
    caption: str = ""
    narration: str = ""
    passing: bool = False  # a transition, which decks leave out
    speech: Sequence[Speech] = ()
    sounds: Sequence[Sound] = ()
    subcaptions: Sequence[Subcaption] = ()
    frames: int = 0
    clip: str = ""  # paths, once it has been filmed on its own
    poster: str = ""


def file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text.lower()).strip("-")[:40] or "part"


def numbered(names: Sequence[str], prefix: str) -> list[str]:
    """File names that tell repeated beats apart."""
    totals, seen, keys = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        keys.append(prefix + file_name(name) + f"-{seen[name]}" * (totals[name] > 1))
    return keys
