"""The output formats. To add one, write its sink or its deck writer, and give it a record in FORMATS.

`xorjax --help` reads this file, so each writer is imported only when its format is written.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xorjax.export.budget import Ladder, Limits

if TYPE_CHECKING:
    from xorjax.export.decks import DeckWriter
    from xorjax.export.sink import Sink

TIMING = ("duration", "fps")
FIGURE_KIND = "figure"  # in place of the format of a slide's clip: its last frame, as vectors


@dataclass(frozen=True, kw_only=True)
class Format:
    """All that the rest of xorjax knows of an output format.

    Args:
        suffix: With its dot, or empty for a folder. Where formats share one, a path picks the first.
        sink: Imports and returns the class that writes frames in this format. A deck has none.
        deck_writer: Imports and returns the function that writes slides in this format, if it is a deck.
        moving: Whether it shows every frame, and not just the ends of beats.
        options: Which of step, transparent, split, max_size, loop and voice apply. Duration and fps apply to
            whatever is moving.
        size: The frame's width and height in pixels, unless the user gives a size or a quality.
        fps: Frames a second, unless the user gives a rate. A quality can only lower it.
        most_fps: The highest rate that browsers play it at, if there is one.
        even_sides: Whether the frame's width and height must be even.
        has_tracks: Whether it holds sound and subtitles. If so, its sink is a `Video`, or it is a deck of clips.
        has_track_switch: Whether it can say that its subtitles start switched off.
        loops: Whether the file itself can ask to be played for ever.
        ladder: How to make it smaller, if max_size applies.
        limits: What it is kept within, unless the user chooses its size, rate, quality or budget.
        slide_kind: What a deck that does not move needs of each slide, besides its poster.
        lecture_screen: The size and the rate of a whole lecture, unless the user gives either, or a quality.
        controls: For a web page, the table of the common words that labels them.
        gathers_runs: Whether it holds the training of all the runs of a batch. Its sink then writes the clip of one.
    """

    suffix: str
    sink: "Callable[[], type[Sink]] | None" = None
    deck_writer: "Callable[[], DeckWriter] | None" = None
    moving: bool = False
    options: tuple[str, ...] = ()
    size: tuple[int, int] = (1920, 1080)
    fps: float = 60
    most_fps: float | None = None
    even_sides: bool = False
    has_tracks: bool = False
    has_track_switch: bool = False
    loops: bool = False
    ladder: Ladder | None = None
    limits: Limits | None = None
    slide_kind: str | None = None
    lecture_screen: tuple[tuple[int, int], float] | None = None
    controls: str | None = None
    gathers_runs: bool = False

    @property
    def is_folder(self) -> bool:
        """Whether it is written as a folder of files."""
        return not self.suffix

    @property
    def is_deck(self) -> bool:
        """Whether it is put together from slides, once each has been filmed."""
        return self.deck_writer is not None

    def takes(self, option: str) -> bool:
        """Whether an `option`, named as in Python, applies to this format."""
        if option in TIMING:
            return self.moving
        is_for_some = any(option in other.options for other in FORMATS.values())
        return option in self.options or not is_for_some


def _mp4() -> "type[Sink]":
    from xorjax.export.video import Mp4

    return Mp4


def _seekable() -> "type[Sink]":
    from xorjax.export.video import SeekableMp4

    return SeekableMp4


def _webm() -> "type[Sink]":
    from xorjax.export.video import WebM

    return WebM


def _mov() -> "type[Sink]":
    from xorjax.export.video import Mov

    return Mov


def _gif() -> "type[Sink]":
    from xorjax.export.gif import Gif

    return Gif


def _still() -> "type[Sink]":
    from xorjax.export.stills import Still

    return Still


def _svg() -> "type[Sink]":
    from xorjax.export.svg import Svg

    return Svg


def _sheet() -> "type[Sink]":
    from xorjax.export.stills import Sheet

    return Sheet


def _frames() -> "type[Sink]":
    from xorjax.export.frames import Frames

    return Frames


def _beamer() -> "type[Sink]":
    from xorjax.export.frames import Beamer

    return Beamer


def _pptx() -> "DeckWriter":
    from xorjax.export.powerpoint import write_pptx

    return write_pptx


def _html() -> "DeckWriter":
    from xorjax.export.html_deck import write_html

    return write_html


def _pdf() -> "DeckWriter":
    from xorjax.export.decks import write_pdf

    return write_pdf


def _script() -> "DeckWriter":
    from xorjax.export.decks import write_script

    return write_script


VIDEO_RATES = (30, 20, 15)
GIF_RATES = (20, 50 / 3, 12.5, 10)  # whole hundredths a frame

FORMATS = {
    "mp4": Format(
        suffix=".mp4",
        sink=_mp4,
        moving=True,
        options=("split", "max_size", "loop", "voice"),
        even_sides=True,
        has_tracks=True,
        has_track_switch=True,
        ladder=Ladder(shares_by_coarseness=(1, 0.55, 0.32), rates=VIDEO_RATES),
    ),
    "webm": Format(
        suffix=".webm",
        sink=_webm,
        moving=True,
        options=("transparent", "split", "max_size", "loop"),
        even_sides=True,
        has_tracks=True,
        ladder=Ladder(shares_by_coarseness=(1, 0.6, 0.4), rates=VIDEO_RATES),
    ),
    "mov": Format(
        suffix=".mov",
        sink=_mov,
        moving=True,
        options=("transparent", "split", "loop"),
        even_sides=True,
        has_tracks=True,
        has_track_switch=True,
    ),
    "gif": Format(
        suffix=".gif",
        sink=_gif,
        moving=True,
        options=("split", "max_size", "loop"),
        size=(960, 540),
        fps=25,
        most_fps=50,  # browsers slow down any delay under two hundredths
        loops=True,
        # The coarsest colours fall below 40 dB, so they are given up only at the lowest rate.
        ladder=Ladder(shares_by_coarseness=(1, 0.83, 0.7), rates=GIF_RATES, rate_exponent=0.7, unseen_levels=2),
        limits=Limits(size=15_000_000, frames=1000),  # what slide tools take
    ),
    "png": Format(suffix=".png", sink=_still, options=("step", "transparent", "split")),
    "svg": Format(suffix=".svg", sink=_svg, options=("step", "transparent")),
    "pptx": Format(
        suffix=".pptx",
        deck_writer=_pptx,
        moving=True,
        options=("voice",),
        even_sides=True,
        has_tracks=True,
        lecture_screen=((1280, 720), 24),  # which keeps a built-in one under 100 MB
    ),
    "html": Format(
        suffix=".html",
        deck_writer=_html,
        moving=True,
        options=("voice",),
        even_sides=True,
        has_tracks=True,
        controls="deck",
    ),
    "page": Format(
        suffix=".html",
        sink=_seekable,
        moving=True,
        size=(960, 800),
        fps=15,
        even_sides=True,
        controls="page",
        gathers_runs=True,
    ),
    "pdf": Format(suffix=".pdf", deck_writer=_pdf, options=("step", "transparent"), slide_kind=FIGURE_KIND),
    "script": Format(suffix=".txt", deck_writer=_script),
    "sheet": Format(suffix=".png", sink=_sheet),
    "frames": Format(suffix="", sink=_frames, moving=True, options=("transparent", "loop")),
    "beamer": Format(
        suffix="", sink=_beamer, moving=True, options=("transparent", "loop"), size=(960, 540), fps=12, loops=True
    ),
}
CLIP_KIND = "mp4"  # the format of each slide's clip in a deck, and of a film that is joined from such clips
