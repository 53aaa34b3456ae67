"""Slides' clips joined into one MP4 without encoding them again, with sound, subtitles and chapter marks."""

import struct
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from xorjax.export.slide import Slide
from xorjax.export.sound import AAC_OPTIONS, RATE, levelled, read_sound, to_frame
from xorjax.export.subtitles import Cue

MILLISECOND = Fraction(1, 1000)
TEXT_STYLE = b"[Script Info]\nScriptType: v4.00+\n"  # enough for the encoder to write its default style


def join(
    slides: Sequence[Slide],
    path: Path,
    fps: float,
    metadata: str = "",
    lines: Sequence[Cue] = (),
    chapters: Sequence[Cue] = (),
) -> None:
    rate = Fraction(fps).limit_denominator(1001)
    with av.open(str(path), "w", "mp4", {"movflags": "+faststart"}) as film:
        film.metadata["comment"] = metadata
        with av.open(slides[0].clip) as first:
            video = film.add_stream_from_template(first.streams.video[0], opaque=True)
        voiced = any(slide.speech for slide in slides)
        audio: Any = film.add_stream("aac", RATE, AAC_OPTIONS, layout="mono") if voiced else None
        text = _text_track(film) if lines else None
        film.set_chapters(
            [
                {
                    "id": index,
                    "start": round(1000 * start),
                    "end": round(1000 * end),
                    "time_base": MILLISECOND,
                    "metadata": {"title": title},
                }
                for index, (start, end, title) in enumerate(chapters)
            ]
        )
        waiting, frame = list(reversed(lines)), 0
        for slide in slides:
            # Every time comes from the count of frames, so sound cannot drift from picture.
            begin, end = (round(count * RATE / rate) for count in (frame, frame + slide.frames))
            while waiting and waiting[-1].start * RATE < end:
                film.mux(_text_packet(waiting.pop(), text))
            if audio and end > begin:
                film.mux(audio.encode(_sound_of(slide, begin, end)))
            with av.open(slide.clip) as clip:
                for packet in filter(
                    lambda packet: packet.size, clip.demux(video=0)
                ):  # in order: there are no B-frames
                    packet.stream, packet.time_base = video, 1 / rate
                    packet.pts = packet.dts = frame
                    packet.duration, frame = 1, frame + 1
                    film.mux(packet)
        if audio:
            film.mux(audio.encode())


def _sound_of(slide: Slide, begin: int, end: int) -> av.AudioFrame:
    samples = np.zeros(end - begin, np.float32)
    for part in slide.speech:
        room = samples[round(part.start * RATE) :]
        sound = levelled(read_sound(part.file))[: len(room)]
        room[: len(sound)] = sound
    return to_frame(samples, begin)


def _text_track(film: Any) -> Any:
    track = film.add_stream("mov_text")
    track.codec_context.subtitle_header = TEXT_STYLE
    track.time_base = track.codec_context.time_base = MILLISECOND
    return track


def _text_packet(cue: Cue, track: Any) -> av.Packet:
    """The sample is written as it stands, so no part of the text can be taken for styling."""
    text = cue.text.encode()[:60_000]
    packet = av.Packet(struct.pack(">H", len(text)) + text)
    packet.stream, packet.time_base = track, MILLISECOND
    packet.pts = packet.dts = round(1000 * cue.start)
    packet.duration = max(round(1000 * cue.end) - packet.pts, 1)
    return packet
