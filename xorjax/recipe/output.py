"""The options that say how a scene looks and where it goes."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown
from xorjax.export.formats import FOLDERS, MOVING, SUFFIXES, VIDEOS
from xorjax.export.screen import Screen
from xorjax.recipe.options import Options, choice, flag_of, list_of, number, option, switch, whole_number
from xorjax.recipe.theme import THEMES, read_theme
from xorjax.words.rewording import read_words

FORMAT_OPTIONS = {  # the formats that each of these options applies to
    "step": ("png",),
    "duration": MOVING,
    "fps": MOVING,
    "transparent": ("webm", "mov", "png", *FOLDERS),
    "split": (*VIDEOS, "gif", "png"),
    "max_size": ("gif", "mp4", "webm"),
    "loop": (*VIDEOS, "gif", *FOLDERS),
    "voice": ("mp4", "pptx", "html"),
}
CLASHES = [
    ("step", "beats"),
    ("step", "split"),
    ("title", "no_title"),
    ("max_size", "split"),
    *(("voice", name) for name in ("duration", "max_size", "loop")),
]
LECTURE_LOOK = ("theme", "captions", "voice", "no_captions", "quality", "size", "fps")  # shared by all its parts
PIPER_NAME = r"([a-z]{2,3}_[A-Z]{2})-(\w+)-(x_low|low|medium|high)"
USUAL_VOICE = "en_US-ljspeech-medium"
QUALITIES = {"draft": (854, 480, 15), "720p": (1280, 720, 30), "1080p": (1920, 1080, 60), "4k": (3840, 2160, 60)}
SMALL = {"gif": (960, 540, 25), "beamer": (960, 540, 12)}
GIF_MOST_FPS = 50  # browsers slow down any delay under two hundredths


def _size(value: Any) -> tuple[int, ...]:
    size = list_of(whole_number(0, 10**9), 2, "xX×,")(value)
    if not all(limits.FRAME_SIDE[0] <= side <= limits.FRAME_SIDE[1] for side in size):
        raise InputError("each side must be from {} to {:,} pixels".format(*limits.FRAME_SIDE))
    if len(size) != 2:
        raise InputError(f"give a width and a height, as in 1280x720, not {quoted(value)}")
    if max(size) > limits.FRAME_ASPECT * min(size):
        raise InputError(f"one side can be at most {limits.FRAME_ASPECT:g} times the other")
    return size


def _path(value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value).strip() or "\0" in str(value):
        raise InputError(f"{quoted(value)} is not a path")
    return os.path.expanduser(value)


def _bytes(value: Any) -> int:
    match = re.fullmatch(r"([\d.,]+) *(?:([kmg])(i?))?b?", str(value).strip().lower())
    if not match:
        raise InputError(f"give a size such as 5MB, not {quoted(value)}")
    unit = (1024 if match[3] else 1000) ** " kmg".index(match[2] or " ")
    size = int(number(0, 1e12)(re.sub(r",(?=\d\d?$)", ".", match[1]).replace(",", "")) * unit)
    if size < 1000:
        raise InputError(f"{quoted(value)} is under a kilobyte; give a size such as 5MB")
    return size


def _voice(value: Any) -> str:
    voice = USUAL_VOICE if value is True else _path(value)
    if os.path.isdir(voice):
        return os.path.abspath(voice)
    if not re.fullmatch(PIPER_NAME, voice):
        raise InputError(f"{quoted(voice)} is neither a folder of recordings nor a Piper voice such as {USUAL_VOICE}")
    return voice


def _title(value: Any) -> str:
    if len(title := " ".join(str(value).split())) > limits.CARD_TEXT:
        raise InputError(f"is longer than the limit of {limits.CARD_TEXT} characters")
    return title


def look_files(options: Mapping[str, Any]) -> tuple[str, ...]:
    """The paths of the theme and the words file, of which an Output holds only the contents.

    Args:
        options: As the user gave them.
    """
    values = [options.get("theme"), options.get("captions")]
    paths = [os.fspath(value) for value in values if isinstance(value, str | os.PathLike)]
    return tuple(path for path in paths if path not in THEMES)


_names = list_of(lambda name: str(name).lower(), 100)


@dataclass(frozen=True)
class Output(Options):
    output: str | None = option(None, _path, "the file to write; its suffix picks the format", "PATH")
    format: str | None = option(None, choice("format", SUFFIXES), ", ".join(SUFFIXES))
    quality: str | None = option(None, choice("quality", QUALITIES), ", ".join(QUALITIES))
    size: tuple[int, int] | None = option(None, _size, "the frame's size in pixels", "WxH")
    fps: float | None = option(None, number(1, limits.FPS), "frames a second", "N")
    duration: float | None = option(None, number(0.1, limits.DURATION), "the whole clip's length", "SECONDS")
    beats: tuple[str, ...] | None = option(None, _names, "only these beats", "A,B")
    step: int | None = option(None, whole_number(0, limits.STEPS), "a still of this training step", "N")
    panels: tuple[str, ...] | None = option(None, _names, "only these panels, filling the frame", "A,B")
    theme: Any = option("dark", read_theme, "dark, light or a TOML file", "NAME|FILE")
    title: str | None = option(None, _title, "in place of the scene's own", "TEXT")
    captions: dict[str, str] | None = option(None, read_words, "your own wording, from xorjax words", "FILE")
    voice: str | None = option(
        None, _voice, "speak the narration: a Piper voice, or a folder of recordings", "VOICE", nargs="?"
    )
    split: bool = option(False, switch, "a numbered clip and poster for each beat")
    loop: str | None = option(None, choice("loop", ("forever", "once", "bounce")), "forever, once or bounce", "HOW")
    max_size: int | None = option(None, _bytes, "give up colours, rate and size to fit, as in 5MB", "SIZE")
    no_title: bool = option(False, switch, "leave out the title")
    no_captions: bool = option(False, switch, "leave out the captions")
    transparent: bool = option(False, switch, "no background, for WebM, MOV, PNG and frames")

    def __post_init__(self) -> None:
        super().__post_init__()
        kind, screen = self.kind, self.screen
        for name, kinds in FORMAT_OPTIONS.items():
            if self._has(name) and kind not in kinds:
                raise InputError(f"{flag_of(name)} does not apply to {kind}, only to {', '.join(kinds)}")
        for first, second in CLASHES:
            if self._has(first) and self._has(second):
                raise InputError(f"{flag_of(first)} cannot go with {flag_of(second)}")
        if self.loop == "bounce" and self.split:
            raise InputError("--loop bounce cannot go with --split")
        if self.loop == "forever" and kind not in ("gif", "beamer"):
            raise InputError(f"--loop forever: {kind} cannot loop by itself; set that in the player")
        if kind == "gif" and screen.fps > GIF_MOST_FPS:
            raise InputError(f"--fps: browsers play a GIF at up to {GIF_MOST_FPS} frames a second")
        if kind in (*VIDEOS, "pptx", "html") and (screen.width % 2 or screen.height % 2):
            even = "x".join(str(side + side % 2) for side in screen[:2])
            raise InputError(f"--size: video needs an even width and height, such as {even}")
        if self.duration and self.duration * screen.fps < 1:
            raise InputError("--duration is shorter than one frame")

    def _has(self, name: str) -> bool:
        return getattr(self, name) is not None and getattr(self, name) is not False

    @property
    def one_way(self) -> float | None:
        """The scene's share of --duration."""
        return self.duration and self.duration / (2 if self.loop == "bounce" else 1)

    @property
    def clip_kind(self) -> str | None:
        """The format of each slide's clip in a deck or a lecture, where there are any."""
        return "mp4" if self.kind in MOVING else None

    @property
    def folder(self) -> Path | None:
        """Where the file goes under a name of our choosing, unless the user named it."""
        if self.output is None:
            return Path("renders")
        is_folder = self.output.endswith(("/", os.sep)) or os.path.isdir(self.output)
        return Path(self.output) if is_folder and self.format not in FOLDERS else None

    @property
    def kind(self) -> str:
        """The format in force."""
        if self.output is None or self.folder or self.format in FOLDERS:
            return self.format or ("mp4" if self.step is None else "png")
        suffix = Path(self.output).suffix.lower()
        if self.format and suffix != SUFFIXES[self.format]:
            raise InputError(f"--format {self.format} needs a path that ends in {SUFFIXES[self.format]}")
        if not suffix or suffix not in SUFFIXES.values():
            raise unknown("suffix", suffix, dict.fromkeys(filter(None, SUFFIXES.values())))
        return self.format or next(kind for kind, own in SUFFIXES.items() if own == suffix)

    @property
    def screen(self) -> Screen:
        width, height, fps = QUALITIES[self.quality] if self.quality else QUALITIES["1080p"]
        if small := SMALL.get(self.kind):
            width, height, fps = (width, height, min(fps, small[2])) if self.quality else small
        return Screen(
            *(self.size or (width, height)),
            self.fps or fps,
            self.transparent,
            self.loop != "once" and (bool(self.loop) or not self.split),
        )
