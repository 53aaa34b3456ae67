"""Subtitles and chapter lists for a sequence of slides."""

import html
import itertools
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xorjax.export.slide import Slide, as_one, start_times

LINE = 42  # the most characters in one, of the two that a cue may have
SHORTEST_CHAPTER = 10  # seconds; YouTube drops a list that has a shorter one
SCRIPT_WIDTH = 100  # characters
JOINER = "\u2060"  # invisible
# What a player of SRT would take for the start of a tag, a style, an escape or a time.
SRT_MARKUP = r"<(?=/?[A-Za-z][^<>]*>)|\{(?=\\|\w:)|\\(?=[Nnh])|--(?=>)"


class Cue(NamedTuple):
    """A subtitle or a chapter. Times are seconds from the film's start."""

    start: float
    end: float
    text: str


def cues(slides: Sequence[Slide], fps: float) -> list[Cue]:
    """Each slide's subcaptions; or else what is spoken, as it is spoken; or else its caption while it shows.

    Args:
        slides: A whole film's.
        fps: Its frames a second.
    """
    found = subcaption_cues(slides, fps)
    for slide, start in zip(slides, start_times(slides, fps)):
        if slide.subcaptions:
            continue
        if slide.speech:
            for speech in slide.speech:
                found += _in_pieces(Cue(start + speech.start, start + speech.end, _one_line(speech.text)))
        elif text := _one_line(slide.caption or slide.narration):
            found += _in_pieces(Cue(start, start + slide.frames / fps, text))
    return sorted(found, key=lambda cue: cue.start)


def subcaption_cues(slides: Sequence[Slide], fps: float) -> list[Cue]:
    """The subcaptions alone of a film of `slides` at `fps`, in order and cut to its length."""
    whole = as_one(slides, fps)
    found: list[Cue] = []
    for subcaption in whole.subcaptions:
        lines = map(_one_line, subcaption.text.splitlines())
        text = "\n".join(filter(None, lines))  # an empty line would end the cue in a .srt or a .vtt
        start = max(subcaption.start, 0)
        end = min(subcaption.end, whole.frames / fps)
        if text and milliseconds(start) < milliseconds(end):
            fits = text.count("\n") < 2 and max(map(len, text.splitlines())) <= LINE
            found += [Cue(start, end, text)] if fits else _in_pieces(Cue(start, end, _one_line(text)))
    return sorted(found, key=lambda cue: cue.start)


def without_overlaps(lines: Sequence[Cue]) -> Iterator[Cue]:
    """The `lines` for a track, which shows one cue at a time. Those that overlap share a cue while they do."""
    spans = [range(milliseconds(cue.start), milliseconds(cue.end)) for cue in lines]
    changes = sorted({time for span in spans for time in (span.start, span.stop)})
    for start, end in itertools.pairwise(changes):
        showing = [cue.text for cue, span in zip(lines, spans) if start in span]
        if showing:
            yield Cue(start / 1000, end / 1000, "\n".join(showing))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _in_pieces(cue: Cue) -> Iterator[Cue]:
    """A cue as one or more that fit, which share its time by their lengths."""
    pieces = _pairs_of_lines(cue.text)
    if len(pieces) > 1:  # then each sentence starts its own
        pieces = [piece for sentence in re.split(r"(?<=[.?!]) (?=\D)", cue.text) for piece in _pairs_of_lines(sentence)]
    characters = sum(map(len, pieces))
    start = cue.start
    for piece in pieces:
        end = start + (cue.end - cue.start) * len(piece) / characters
        yield Cue(start, end, piece)
        start = end


def _pairs_of_lines(text: str) -> list[str]:
    """`text` in as few pieces of two lines as it needs, with the lines about equally long."""
    lines = textwrap.wrap(text, LINE, break_on_hyphens=False)
    most = 2 * math.ceil(len(lines) / 2) if len(lines) > 1 else 1
    for width in range(max(map(len, text.split(" "))), LINE):
        if len(narrower := textwrap.wrap(text, max(width, 1), break_on_hyphens=False)) <= most:
            lines = narrower
            break
    return ["\n".join(lines[index : index + 2]) for index in range(0, len(lines), 2)]


def milliseconds(seconds: float) -> int:
    """`seconds` in the unit that subtitles and chapters are stored in."""
    return round(1000 * seconds)


def _clock(seconds: float, decimal_mark: str) -> str:
    whole_seconds, thousandths = divmod(milliseconds(seconds), 1000)
    minutes, second = divmod(whole_seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}{decimal_mark}{thousandths:03}"


def _span(cue: Cue, decimal_mark: str) -> str:
    return f"{_clock(cue.start, decimal_mark)} --> {_clock(cue.end, decimal_mark)}"


def to_srt(lines: Sequence[Cue]) -> str:
    """The text of a .srt file with these `lines`."""
    blocks = []
    for number, cue in enumerate(lines, 1):
        # SRT has no escapes. An invisible joiner keeps a player from taking text for a tag or for a time.
        text = re.sub(SRT_MARKUP, rf"\g<0>{JOINER}", cue.text)
        blocks.append(f"{number}\n{_span(cue, ',')}\n{text}\n\n")
    return "".join(blocks)


def to_vtt(lines: Sequence[Cue]) -> str:
    """The text of a .vtt file with these `lines`."""
    blocks = [f"{_span(cue, '.')}\n{html.escape(cue.text, quote=False)}\n\n" for cue in lines]
    return "WEBVTT\n\n" + "".join(blocks)


def chapter_list(chapters: Sequence[Cue]) -> str:
    """The `chapters` as YouTube reads them in a description."""
    lines = []
    for chapter in _long_enough(chapters):
        time, _ = _clock(chapter.start, ".").split(".")
        lines.append(f"{time.removeprefix('00:')} {chapter.text}\n")
    return "".join(lines)


def _long_enough(chapters: Sequence[Cue]) -> list[Cue]:
    """The `chapters`, with each short one joined to the next, or at the end to the one before."""

    def is_short(chapter: Cue) -> bool:
        return int(chapter.end) - int(chapter.start) < SHORTEST_CHAPTER  # as the list gives them, in whole seconds

    merged: list[Cue] = []
    for chapter in chapters:
        if merged and (is_short(merged[-1]) or (chapter is chapters[-1] and is_short(chapter))):
            before = merged.pop()
            chapter = Cue(before.start, chapter.end, f"{before.text} / {chapter.text}")
        merged.append(chapter)
    if len(merged) > 1 and is_short(merged[-1]):
        return _long_enough(merged)
    return merged


def to_script(slides: Sequence[Slide]) -> str:
    """What to read aloud for the `slides`, under the name to save each recording as."""
    narrated = [slide for slide in slides if slide.narration]
    return "\n".join(f"{slide.key}.wav\n{textwrap.fill(slide.narration, SCRIPT_WIDTH)}\n" for slide in narrated)
