"""A played beat, as subtitles, sound and decks need it."""

import bisect
import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

LONGEST_NAME = 40  # characters
LONGEST_TITLE = 100


class Speech(NamedTuple):
    """Some of a slide's narration, and the sound of it. Times are seconds from the slide's start."""

    text: str
    file: str
    start: float
    end: float
    word_starts: Sequence[tuple[int, float]] = ()  # where known: a letter's index, and seconds into the file

    def time_at(self, letter: int) -> float:
        """The second at which the `letter` with that index is spoken. Between known points, speech is taken as even."""
        known = {0: 0.0, **dict(self.word_starts), len(self.text): self.end - self.start}
        return self.start + float(np.interp(letter, list(known), list(known.values())))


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
    chapter: str = ""  # the title of the one that it opens, in a lecture
    passing: bool = False  # a transition, which decks leave out
    speech: Sequence[Speech] = ()
    sounds: Sequence[Sound] = ()
    subcaptions: Sequence[Subcaption] = ()
    english: Sequence[str] = ()  # the keys of what it shows that a translation lacks
    frames: int = 0
    clip: str = ""  # paths, once it has been filmed on its own
    poster: str = ""

    @property
    def title(self) -> str:
        """What names it in a list of slides."""
        return (
            self.chapter
            or textwrap.shorten(self.caption or self.narration, LONGEST_TITLE, placeholder="…")
            or self.name
        )

    @property
    def needs_tracks(self) -> bool:
        """Whether its clip is to have sound or subtitles."""
        return bool(self.speech or self.sounds or self.subcaptions)

    def time_at(self, share: float) -> float:
        """The second at which its speech has got through a `share` of the narration's letters."""
        letter = round(share * len(self.narration))
        end = 0
        for speech in self.speech:
            start = self.narration.index(speech.text, end)
            end = start + len(speech.text)
            if letter < end:
                return speech.time_at(letter - start)
        return self.speech[-1].end

    def delayed(self, seconds: float) -> "Slide":
        """With its sounds and its subcaptions so many `seconds` later."""
        sounds = [Sound(file, start + seconds, gain) for file, start, gain in self.sounds]
        subcaptions = [Subcaption(text, start + seconds, end + seconds) for text, start, end in self.subcaptions]
        return replace(self, sounds=sounds, subcaptions=subcaptions)


def start_times(slides: Sequence[Slide], fps: float) -> list[float]:
    """The second at which each of the `slides` starts at `fps`, and last the second at which they end.

    Every time comes from a count of frames, so nothing can drift from the picture.
    """
    first_frames = itertools.accumulate((slide.frames for slide in slides), initial=0)
    return [frame / fps for frame in first_frames]


def as_one(slides: Sequence[Slide], fps: float) -> Slide:
    """One slide that lasts as long as all the `slides` do at `fps`, with all that is heard or subtitled in them."""
    speech: list[Speech] = []
    sounds: list[Sound] = []
    subcaptions: list[Subcaption] = []
    for slide, start in zip(slides, start_times(slides, fps)):
        speech += [said._replace(start=start + said.start, end=start + said.end) for said in slide.speech]
        delayed = slide.delayed(start)
        sounds += delayed.sounds
        subcaptions += delayed.subcaptions
    frames = sum(slide.frames for slide in slides)
    return Slide("whole", speech=speech, sounds=sounds, subcaptions=subcaptions, frames=frames)


def regrouped(slides: Sequence[Slide], fps: float) -> list[Slide]:
    """The `slides`, with each sound and subcaption moved to the one that shows as it starts, at `fps`.

    A scene can ask for either ahead of time, and a clip of one slide would otherwise lose it.
    """
    starts = start_times(slides, fps)[:-1]
    half_a_frame = 0.5 / fps  # by which a slide's end may have been rounded

    def index_at(time: float) -> int:
        return max(bisect.bisect(starts, time + half_a_frame) - 1, 0)

    whole = as_one(slides, fps)
    found = []
    for index, slide in enumerate(slides):
        sounds = [sound for sound in whole.sounds if index_at(sound.start) == index]
        subcaptions = [subcaption for subcaption in whole.subcaptions if index_at(subcaption.start) == index]
        found.append(replace(slide, sounds=sounds, subcaptions=subcaptions).delayed(-starts[index]))
    return found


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
