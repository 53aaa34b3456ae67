"""A video's own sound: how loud it is, and its samples in step with the picture. Memory stays flat."""

import itertools
import wave
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import av

from xorjax.decoding.videos import VideoFile, decoded, opened
from xorjax.export.slide import Sound
from xorjax.export.sound import LOUDNESS, RATE, SILENCE

PIECE = 20  # seconds in one file, which is all that the soundtrack has to hold at once
FADE = 0.05  # seconds at its end, so that a cut does not click
BOTH_SIDES = 3.0  # LU that the narration gains by playing on two channels
METERED = 0.5  # seconds, the least that the meter can judge
READING = "lavfi.r128.I"


def gain_for(video: VideoFile, seconds: float) -> float | None:
    """The decibels that make the first `seconds` of `video` as loud as narration, or None if they are silent."""
    loudness = SILENCE
    for frame in _frames(video, seconds, f"apad=whole_dur={METERED}", "ebur128=metadata=1"):
        loudness = float(frame.metadata.get(READING, loudness))
    return LOUDNESS + BOTH_SIDES - loudness if loudness > SILENCE else None


def in_pieces(video: VideoFile, seconds: float, sound: Sound, folder: Path) -> list[Sound]:
    """The first `seconds` of `video`, as files in `folder` that play in turn in place of `sound`, by their names."""
    pieces = []
    whole_pieces = f"asetnsamples=n={PIECE * RATE}:p=0"
    fading = f"afade=out:st={max(seconds - FADE, 0):f}:d={FADE}"
    frames = _frames(video, seconds, fading, "aformat=s16", whole_pieces)
    for index, frame in enumerate(frames):
        name = f"sound-{index:03}.wav"
        with wave.open(str(folder / name), "wb") as file:
            file.setparams((2, 2, RATE, 0, "NONE", ""))
            file.writeframes(frame.to_ndarray().tobytes())
        pieces.append(Sound(name, sound.start + index * PIECE, sound.gain))
    return pieces


def _frames(video: VideoFile, seconds: float, *filters: str) -> Iterator[Any]:
    """Stereo from the first picture on, with any gaps filled, and through FFmpeg's `filters`."""
    with opened(video.file) as container:
        streams = [stream for stream in container.streams.audio if stream.codec_context]
        frames = decoded(container, streams[0]) if streams else iter(())
        first = next(frames, None)
        if first is None:
            return
        graph = av.filter.Graph()
        source = graph.add_abuffer(
            sample_rate=first.sample_rate, format=first.format.name, layout=first.layout.name, time_base=first.time_base
        )
        in_step = [f"asetpts=PTS-({video.start:f})/TB", f"aresample={RATE}:async=1:min_hard_comp=0.03:first_pts=0"]
        described = [*in_step, "aformat=fltp:channel_layouts=stereo", f"atrim=end={seconds:f}", *filters]
        chain = [graph.add(*each.split("=", 1)) for each in described]
        graph.link_nodes(source, *chain, graph.add("abuffersink")).configure()
        with suppress(av.EOFError):  # it has given all that is wanted
            for frame in itertools.chain([first], frames, [None]):  # None is the end
                graph.push(frame)
                with suppress(av.BlockingIOError):  # it needs more
                    while True:
                        yield graph.pull()
