"""A played beat, as subtitles, sound and decks need it."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

LONGEST_NAME = 40  # characters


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
    """One beat or section of a scene, once it has been played."""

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


def start_times(slides: Sequence[Slide], fps: float) -> list[float]:
    """The second at which each of the `slides` starts at `fps`, and last the second at which they end.

    Every time comes from a count of frames, so nothing can drift from the picture.
    """
    first_frames = itertools.accumulate((slide.frames for slide in slides), initial=0)
    return [frame / fps for frame in first_frames]


def file_name(text: str) -> str:
    """Any `text` as a short name that is safe in a path."""
    name = re.sub(r"[^\w-]+", "-", text.lower()).strip("-")
    return name[:LONGEST_NAME] or "part"


def numbered(names: Sequence[str], prefix: str) -> list[str]:
    """A file name for each of the beats' `names`, after `prefix`. Those that are repeated are numbered."""
    totals = Counter(names)
    seen = Counter[str]()
    keys = []
    for name in names:
        seen[name] += 1
        number = f"-{seen[name]}" if totals[name] > 1 else ""
        keys.append(prefix + file_name(name) + number)
    return keys
