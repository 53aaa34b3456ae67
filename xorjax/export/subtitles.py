"""Subtitles and chapter lists for a sequence of slides."""

import html
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xorjax.export.slide import Slide, Speech

LONGEST_CUE = 96
JOINER = "\u2060"  # invisible


class Cue(NamedTuple):
    start: float
    end: float
    text: str


def cues(slides: Sequence[Slide], fps: float) -> Iterator[Cue]:
    """What is spoken, as it is spoken; or else each caption for as long as it shows."""
    frame = 0
    for slide in slides:
        begin, frame = frame / fps, frame + slide.frames
        for part in slide.speech or [Speech(slide.caption or slide.narration, "", 0, slide.frames / fps)]:
            text, start = " ".join(part.text.split()), begin + part.start
            count = -(-len(text) // LONGEST_CUE) if slide.speech else 1
            pieces = textwrap.wrap(
                text, len(text) // max(count, 1) + 12, break_long_words=False, break_on_hyphens=False
            )
            for piece in pieces:
                end = start + (part.end - part.start) * len(piece) / sum(map(len, pieces))
                yield Cue(start, end, piece)
                start = end


def _clock(seconds: float, mark: str) -> str:
    minutes, thousandths = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{thousandths // 1000:02}{mark}{thousandths % 1000:03}"


def to_srt(lines: Sequence[Cue]) -> str:
    # SRT has no escapes. An invisible joiner keeps a player from taking text for a tag or for a time.
    texts = (
        re.sub(r"(<(?=/?[A-Za-z][^<>]*>)|\{(?=\\|\w:)|\\(?=[Nnh])|--(?=>))", rf"\1{JOINER}", cue.text) for cue in lines
    )
    times = (f"{_clock(cue.start, ',')} --> {_clock(cue.end, ',')}" for cue in lines)
    return "".join(f"{number}\n{time}\n{text}\n\n" for number, (time, text) in enumerate(zip(times, texts), 1))


def to_vtt(lines: Sequence[Cue]) -> str:
    blocks = (
        f"{_clock(cue.start, '.')} --> {_clock(cue.end, '.')}\n{html.escape(cue.text, quote=False)}\n\n"
        for cue in lines
    )
    return "WEBVTT\n\n" + "".join(blocks)


def chapter_list(chapters: Sequence[Cue]) -> str:
    """As YouTube reads it in a description."""
    return "".join(f"{_clock(cue.start, '.')[:-4].removeprefix('00:')} {cue.text}\n" for cue in chapters)


def to_script(slides: Sequence[Slide]) -> str:
    """What to read aloud, under the name to save each recording as."""
    return "\n".join(f"{slide.key}.wav\n{textwrap.fill(slide.narration, 100)}\n" for slide in slides if slide.narration)
