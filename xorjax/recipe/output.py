"""The options that say how a scene looks and where it goes."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown
from xorjax.export.formats import CLIP_KIND, FORMATS, Format
from xorjax.export.screen import Screen
from xorjax.recipe.options import Options, choice, flag_of, list_of, number, option, switch, whole_number
from xorjax.recipe.theme import THEMES, read_theme
from xorjax.words import Words
from xorjax.words.latex import with_maths
from xorjax.words.rewording import read_words

CLASHES = [  # options that cannot go together
    ("step", "beats"),
    ("step", "split"),
    ("title", "no_title"),
    ("max_size", "split"),
    ("voice", "duration"),
    ("voice", "max_size"),
    ("voice", "loop"),
]
LECTURE_LOOK = ("theme", "captions", "voice", "no_captions", "quality", "size", "fps")  # shared by all its parts
PIPER_NAME = r"([a-z]{2,3}_[A-Z]{2})-(\w+)-(x_low|low|medium|high)"
USUAL_VOICE = "en_US-ljspeech-medium"
QUALITIES = {  # the width, the height and the frames a second
    "draft": (854, 480, 15),
    "720p": (1280, 720, 30),
    "1080p": (1920, 1080, 60),
    "4k": (3840, 2160, 60),
}
BYTE_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}
MOST_NAMES = 100  # of beats or panels


def _format(value: Any) -> str:
    return choice("format", FORMATS)(value)


def _size(value: Any) -> tuple[int, ...]:
    size = list_of(whole_number(0, 10**9), most=2, separators="xX×,")(value)
    least, most = limits.FRAME_SIDE
    if not all(least <= side <= most for side in size):
        raise InputError(f"each side must be from {least} to {most:,} pixels")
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
    match = re.fullmatch(r"([\d.,]+) *([kmg]i?|)b?", str(value).strip().lower())
    if not match:
        raise InputError(f"give a size such as 5MB, not {quoted(value)}")
    digits, unit = match.groups()
    digits = re.sub(r",(?=\d\d?$)", ".", digits)  # a decimal comma, as in 2,5
    digits = digits.replace(",", "")  # any other parts thousands
    size = int(number(0, 1e12)(digits) * BYTE_UNITS[unit])
    if size < BYTE_UNITS["k"]:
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
    title = " ".join(str(value).split())
    if len(title) > limits.CARD_TEXT:
        raise InputError(f"is longer than the limit of {limits.CARD_TEXT} characters")
    with_maths(str(value))  # a mistake in it is reported now
    return title


def look_files(options: Mapping[str, Any]) -> tuple[str, ...]:
    """The paths of the theme and the words file, of which an Output holds only the contents.

    Args:
        options: As the user gave them.
    """
    values = [options.get("theme"), options.get("captions")]
    paths = [os.fspath(value) for value in values if isinstance(value, str | os.PathLike)]
    return tuple(path for path in paths if path not in THEMES)


_names = list_of(lambda name: str(name).lower(), MOST_NAMES)


@dataclass(frozen=True)
class Output(Options):
    """How a scene looks and where it goes. Each field is an option, and its help says what it means."""

    output: str | None = option(None, _path, "the file to write; its suffix picks the format", "PATH")
    format: str | None = option(None, _format, ", ".join(FORMATS))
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
    transparent: bool = option(False, switch, "no background, for WebM, MOV, PNG, SVG, PDF and frames")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_options_apply()
        self._check_clashes()
        self._check_screen()

    def _check_options_apply(self) -> None:
        file_format = self.file_format
        for name in self.names():
            if self._has(name) and not file_format.takes(name):
                kinds = [kind for kind, other in FORMATS.items() if other.takes(name)]
                raise InputError(f"{flag_of(name)} does not apply to {self.kind}, only to {', '.join(kinds)}")

    def _check_clashes(self) -> None:
        for first, second in CLASHES:
            if self._has(first) and self._has(second):
                raise InputError(f"{flag_of(first)} cannot go with {flag_of(second)}")
        if self.beats and self.file_format.gathers_runs:
            raise InputError(f"--beats does not apply to {self.kind}, which shows the training")
        if self.loop == "bounce" and self.split:
            raise InputError("--loop bounce cannot go with --split")
        if self.loop == "forever" and not self.file_format.loops:
            raise InputError(f"--loop forever: {self.kind} cannot loop by itself; set that in the player")

    def _check_screen(self) -> None:
        screen = self.screen
        most_fps = self.file_format.most_fps
        if most_fps and screen.fps > most_fps:
            raise InputError(f"--fps: browsers play a {self.kind.upper()} at up to {most_fps} frames a second")
        if self.file_format.even_sides and (screen.width % 2 or screen.height % 2):
            even = "x".join(str(side + side % 2) for side in screen.size)
            raise InputError(f"--size: video needs an even width and height, such as {even}")
        if self.duration and self.duration * screen.fps < 1:
            raise InputError("--duration is shorter than one frame")

    def _has(self, name: str) -> bool:
        value = getattr(self, name)
        return value is not None and value is not False

    def new_words(self, columns: Sequence[str] = ()) -> Words:
        """The words that all scenes share, for inputs named `columns`. Each notes the English that it gives out."""
        return Words(reworded=self.captions or {}, columns=columns)

    @property
    def one_way(self) -> float | None:
        """The scene's share of --duration, in seconds."""
        if self.duration and self.loop == "bounce":
            return self.duration / 2
        return self.duration

    @property
    def clip_kind(self) -> str | None:
        """The format of each slide's clip in a deck or a lecture, or of what takes its place, if anything does."""
        return CLIP_KIND if self.file_format.moving else self.file_format.slide_kind

    @property
    def is_bare(self) -> bool:
        """Whether it has neither title nor captions, so that a figure can be trimmed to what is left."""
        return self.no_title and self.no_captions

    @property
    def folder(self) -> Path | None:
        """Where the file goes under a name of our choosing, unless the user named it."""
        if self.output is None:
            return Path("renders")
        if self._writes_folder:
            return None
        is_folder = self.output.endswith(("/", os.sep)) or os.path.isdir(self.output)
        return Path(self.output) if is_folder else None

    @property
    def _writes_folder(self) -> bool:
        return self.format is not None and FORMATS[self.format].is_folder

    @property
    def kind(self) -> str:
        """The name of the format in force."""
        if self.output is None or self.folder or self._writes_folder:
            return self.format or ("mp4" if self.step is None else "png")
        suffix = Path(self.output).suffix.lower()
        if self.format is None:
            return _kind_with_suffix(suffix)
        needed = FORMATS[self.format].suffix
        if suffix != needed:
            raise InputError(f"--format {self.format} needs a path that ends in {needed}")
        return self.format

    @property
    def file_format(self) -> Format:
        """The record of the format in force."""
        return FORMATS[self.kind]

    @property
    def screen(self) -> Screen:
        """The frames to draw: --size and --fps, over --quality, over the format's own."""
        file_format = self.file_format
        width, height = file_format.size
        fps = file_format.fps
        if self.quality:
            width, height, quality_fps = QUALITIES[self.quality]
            fps = min(fps, quality_fps)
        if self.size:
            width, height = self.size
        loops = self.loop != "once" if self.loop else not self.split
        return Screen(width, height, self.fps or fps, self.transparent, loops)


def _kind_with_suffix(suffix: str) -> str:
    kinds: dict[str, str] = {}
    for kind, file_format in FORMATS.items():
        if not file_format.is_folder:
            kinds.setdefault(file_format.suffix, kind)
    if suffix not in kinds:
        raise unknown("suffix", suffix, kinds)
    return kinds[suffix]
