"""Slides' clips joined into one video without encoding them again, with sound, subtitles and chapter marks."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av

from xorjax.export.encoder import set_time
from xorjax.export.screen import exact_rate
from xorjax.export.slide import Slide
from xorjax.export.sound import LAYOUTS, RATE, to_frames
from xorjax.export.soundtrack import Soundtrack
from xorjax.export.subtitles import Cue, milliseconds, without_overlaps
from xorjax.export.video import Mp4, Video

MILLISECOND = Fraction(1, 1000)
# White on a dark box, so that it can be read on any theme. The encoder takes its one style from this.
TEXT_STYLE = b"""[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour
Style: Default,Sans-Serif,18,&H00FFFFFF,&H30000000
"""


def join(
    slides: Sequence[Slide],
    path: Path,
    fps: float,
    metadata: str = "",
    lines: Sequence[Cue] = (),
    chapters: Sequence[Cue] = (),
    video: type[Video] = Mp4,
) -> None:
    """Write one video of some slides, with their speech and their sounds.

    Args:
        slides: Each with its clip.
        path: The file to write.
        fps: The clips' frames a second.
        metadata: Text to store in the file.
        lines: Its subtitles.
        chapters: Its chapter marks.
        video: The sink that wrote the clips, whose container the film has too.
    """
    soundtrack = Soundtrack(slides, fps)
    with video.open_container(path, metadata) as film:
        picture = _add_picture_track(film, slides[0].clip)
        tracks = [_picture_packets(slides, exact_rate(fps), picture, video.decoding_lead)]
        if soundtrack.sources:
            layout = LAYOUTS[soundtrack.channels]
            track = film.add_stream(video.sound_codec, RATE, video.sound_options, layout=layout)
            tracks.append(_sound_packets(soundtrack, track))
        if lines:
            tracks.append(_subtitle_packets(lines, video, _add_subtitle_track(film, video)))
        film.set_chapters([_chapter(index, cue) for index, cue in enumerate(chapters)])
        film.start_encoding()
        for packet in heapq.merge(*tracks, key=_time_of):  # a player reads the tracks together
            film.mux(packet)


def _time_of(packet: Any) -> Fraction:
    return packet.dts * packet.time_base


def _add_picture_track(film: Any, clip: str) -> Any:
    with av.open(clip) as file:
        original = file.streams.video[0]
        track = film.add_stream_from_template(original, opaque=True)
        # The template leaves these out. ProRes and WebM each say there that they are transparent.
        track.codec_context.codec_tag = original.codec_context.codec_tag
        track.metadata.update(original.metadata)
    return track


def _picture_packets(slides: Sequence[Slide], rate: Fraction, track: Any, lead: int) -> Iterator[av.Packet]:
    """In the order that they are decoded, which is up to `lead` frames before they show."""
    count = 0
    for slide in slides:
        first_frame = count
        with av.open(slide.clip) as clip:
            for packet in clip.demux(video=0):
                if packet.pts is not None:  # the last only marks the end
                    frame = first_frame + round(packet.pts * packet.time_base * rate)
                    packet.stream = track
                    set_time(packet, frame, 1, 1 / rate)
                    packet.dts = count - lead
                    count += 1
                    yield packet


def _sound_packets(soundtrack: Soundtrack, track: Any) -> Iterator[av.Packet]:
    for frame in to_frames(soundtrack.blocks()):
        yield from track.encode(frame)
    yield from track.encode()


def _add_subtitle_track(film: Any, video: type[Video]) -> Any:
    track = film.add_stream(video.subtitle_codec)
    track.codec_context.subtitle_header = TEXT_STYLE
    track.codec_context.time_base = MILLISECOND
    track.time_base = MILLISECOND
    return track


def _subtitle_packets(lines: Sequence[Cue], video: type[Video], track: Any) -> Iterator[av.Packet]:
    for cue in without_overlaps(lines):
        packet = av.Packet(video.subtitle_sample(cue.text))
        packet.stream = track
        start = milliseconds(cue.start)
        set_time(packet, start, milliseconds(cue.end) - start, MILLISECOND)
        yield packet


def _chapter(index: int, cue: Cue) -> dict[str, Any]:
    return {
        "id": index,
        "start": milliseconds(cue.start),
        "end": milliseconds(cue.end),
        "time_base": MILLISECOND,
        "metadata": {"title": cue.text},
    }
