"""The options that say how a scene looks and where it goes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from xorjax import limits
from xorjax.errors import InputError, brief, unknown
from xorjax.options import Options, choice, flag_of, number, option, several, switch, whole
from xorjax.theme import read_theme

SUFFIXES = {"mp4": ".mp4", "webm": ".webm", "mov": ".mov", "gif": ".gif", "png": ".png", "frames": "", "sheet": ".png"}
VIDEOS = ("mp4", "webm", "mov")
MOVING = (*VIDEOS, "gif", "frames")
FORMAT_OPTIONS = {  # the formats that each of these options applies to
    "step": ("png",),
    "duration": MOVING,
    "fps": MOVING,
    "transparent": ("webm", "mov", "png", "frames"),
}
QUALITIES = {"draft": (854, 480, 15), "720p": (1280, 720, 30), "1080p": (1920, 1080, 60), "4k": (3840, 2160, 60)}
GIF = (960, 540, 25)
GIF_MOST_FPS = 50  # browsers slow down any delay under two hundredths


class Screen(NamedTuple):
    width: int
    height: int
    fps: float
    transparent: bool = False


def _size(value: Any) -> tuple[int, ...]:
    size = several(whole(*limits.FRAME_SIDE), 2, "xX×,")(value)
    if len(size) != 2:
        raise InputError(f"give a width and a height, as in 1280x720, not {brief(value)}")
    if max(size) > limits.FRAME_ASPECT * min(size):
        raise InputError(f"one side can be at most {limits.FRAME_ASPECT:g} times the other")
    return size


def _path(value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value).strip() or "\0" in str(value):
        raise InputError(f"{brief(value)} is not a path")
    return os.path.expanduser(value)


_names = several(lambda name: str(name).lower(), 100)


@dataclass(frozen=True)
class Output(Options):
    output: str | None = option(None, _path, "the file to write; its suffix picks the format", "PATH")
    format: str | None = option(None, choice("format", SUFFIXES), ", ".join(SUFFIXES))
    quality: str | None = option(None, choice("quality", QUALITIES), ", ".join(QUALITIES))
    size: tuple[int, int] | None = option(None, _size, "the frame's size in pixels", "WxH")
    fps: float | None = option(None, number(1, limits.FPS), "frames a second", "N")
    duration: float | None = option(None, number(0.1, limits.DURATION), "the whole clip's length", "SECONDS")
    beats: tuple[str, ...] | None = option(None, _names, "only these beats", "A,B")
    step: int | None = option(None, whole(0, limits.STEPS), "a still of this training step", "N")
    panels: tuple[str, ...] | None = option(None, _names, "only these panels, filling the frame", "A,B")
    theme: Any = option("dark", read_theme, "dark, light or a TOML file", "NAME|FILE")
    no_title: bool = option(False, switch, "leave out the title")
    no_captions: bool = option(False, switch, "leave out the captions")
    transparent: bool = option(False, switch, "no background, for WebM, MOV, PNG and frames")

    def __post_init__(self) -> None:
        super().__post_init__()
        kind, screen = self.kind, self.screen
        for name, kinds in FORMAT_OPTIONS.items():
            if getattr(self, name) is not None and getattr(self, name) is not False and kind not in kinds:
                raise InputError(f"{flag_of(name)} does not apply to {kind}, only to {', '.join(kinds)}")
        if self.step is not None and self.beats:
            raise InputError("--step picks its own beat; leave out --beats")
        if kind == "gif" and screen.fps > GIF_MOST_FPS:
            raise InputError(f"--fps: browsers play a GIF at up to {GIF_MOST_FPS} frames a second")
        if kind in VIDEOS and (screen.width % 2 or screen.height % 2):
            even = "x".join(str(side + side % 2) for side in screen[:2])
            raise InputError(f"--size: video needs an even width and height, such as {even}")
        if self.duration and self.duration * screen.fps < 1:
            raise InputError("--duration is shorter than one frame")

    @property
    def folder(self) -> Path | None:
        """Where the file goes under a name of our choosing, unless the user named it."""
        if self.output is None:
            return Path("renders")
        is_folder = self.output.endswith(("/", os.sep)) or os.path.isdir(self.output)
        return Path(self.output) if is_folder and self.format != "frames" else None

    @property
    def kind(self) -> str:
        """The format in force."""
        if self.output is None or self.folder or self.format == "frames":
            return self.format or ("mp4" if self.step is None else "png")
        suffix = Path(self.output).suffix.lower()
        if self.format and suffix != SUFFIXES[self.format]:
            raise InputError(f"--format {self.format} needs a path that ends in {SUFFIXES[self.format]}")
        if not suffix or suffix not in SUFFIXES.values():
            raise unknown("suffix", suffix, dict.fromkeys(filter(None, SUFFIXES.values())))
        return self.format or suffix[1:]

    @property
    def screen(self) -> Screen:
        width, height, fps = QUALITIES[self.quality] if self.quality else QUALITIES["1080p"]
        if self.kind == "gif":
            width, height, fps = (width, height, min(fps, GIF[2])) if self.quality else GIF
        return Screen(*(self.size or (width, height)), self.fps or fps, self.transparent)
