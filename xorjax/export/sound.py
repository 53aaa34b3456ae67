"""Sound as samples: read from any file, brought to one loudness, and kept from clipping."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from xorjax.errors import InputError

RATE = 48_000  # samples a second
BLOCK = RATE  # samples that are filtered or mixed at once
LAYOUTS = {1: "mono", 2: "stereo"}  # by the number of channels
LOUDNESS = -16.0  # LUFS, as is usual for speech on the web
CLOSE_ENOUGH = 0.3  # LU
SILENCE = -60.0  # LUFS: anything quieter is an empty room, and is not turned up
CEILING = -2.5  # dB, which leaves room for the true peaks of the decoded AAC to stay under -1
MOST_TRIES = 4
OVERSAMPLING = 2  # shows the peaks between samples
FILTER_TAIL = RATE // 10  # samples of silence, after which the filters have given back all that came before


def read_sound(path: str | Path) -> np.ndarray:
    """Mono samples at RATE, from any format that FFmpeg reads.

    Args:
        path: The file. Its channels are averaged.
    """
    channels = _decoded(path)
    loudest = channels[np.square(channels).sum(1).argmax()]
    inverted = (channels * loudest).sum(1) < 0  # as some microphone cables leave one, which would cancel the other
    channels[inverted] *= -1
    return channels.mean(0)


def read_stereo(path: str | Path, most: int) -> np.ndarray:
    """(channels, samples) at RATE and at the file's own level. Mono stays mono, and surround becomes stereo.

    Args:
        path: The file.
        most: How many samples are wanted. The rest of a long file is not read.
    """
    return _decoded(path, most, at_most_stereo=True)


def _decoded(path: str | Path, most: int | None = None, *, at_most_stereo: bool = False) -> np.ndarray:
    pieces = []
    count = 0
    try:
        with av.open(str(Path(path).absolute())) as file:
            stream = file.streams.audio[0]
            mixes_down = at_most_stereo and stream.channels not in LAYOUTS
            resampler = av.AudioResampler("flt", layout="stereo" if mixes_down else None, rate=RATE)
            for frame in itertools.chain(file.decode(stream), [None]):  # None asks for what it still holds
                for part in resampler.resample(frame):
                    pieces.append(part.to_ndarray().reshape(part.samples, -1))
                    count += part.samples
                if most is not None and count >= most:
                    break
        channels = np.concatenate(pieces)[:most].T
    except (av.FFmpegError, IndexError, ValueError):
        raise InputError(f"{path} holds no sound that can be read") from None
    return np.nan_to_num(channels, posinf=0, neginf=0)


def levelled(samples: np.ndarray) -> np.ndarray:
    """As many samples, none of them moved in time, at LOUDNESS and with peaks held to CEILING.

    Args:
        samples: Mono, at RATE.
    """
    loudness = _loudness(samples)
    if loudness < SILENCE:
        return _limited_whole(samples)
    gain = LOUDNESS - loudness
    for _ in range(MOST_TRIES):  # limiting takes some loudness away
        result = _limited_whole(samples * amplitude(gain))
        lacking = LOUDNESS - _loudness(result)
        if abs(lacking) < CLOSE_ENOUGH:
            break
        gain += lacking
    return result


def limited(blocks: Iterable[np.ndarray], channels: int, length: int) -> Iterator[np.ndarray]:
    """The same sound, not moved in time, and turned down only around peaks that would pass CEILING.

    Args:
        blocks: One after another, each (channels, samples) at RATE.
        channels: 1 or 2.
        length: The samples in all of the blocks.
    """
    tail = np.zeros((channels, FILTER_TAIL), np.float32)
    frames = _filtered(
        itertools.chain(blocks, [tail]),
        channels,
        f"aresample={OVERSAMPLING * RATE}",
        f"alimiter=limit={amplitude(CEILING)}:level=false:latency=true",
        f"aresample={RATE}",
        "aformat=fltp",
    )
    remaining = length
    for frame in frames:
        if remaining > 0:
            yield frame.to_ndarray()[:, :remaining]
        remaining -= frame.samples


def to_frames(blocks: Iterable[np.ndarray]) -> Iterator[av.AudioFrame]:
    """`blocks` of (channels, samples) at RATE as FFmpeg takes them, timed to follow one another."""
    start = 0
    for block in blocks:
        frame = av.AudioFrame.from_ndarray(block, "fltp", LAYOUTS[len(block)])
        frame.sample_rate = RATE
        frame.time_base = Fraction(1, RATE)
        frame.pts = start
        start += frame.samples
        yield frame


def amplitude(decibels: float) -> float:
    """What a gain of so many `decibels` multiplies samples by."""
    return 10 ** (float(decibels) / 20)


def _loudness(samples: np.ndarray) -> float:
    """Integrated, in LUFS. The meter needs 0.4 s, so a short word is repeated to fill a second."""
    enough = np.resize(samples, max(len(samples), RATE))
    frames = _filtered(_in_blocks(enough), 1, "ebur128=metadata=1")
    readings = [frame.metadata["lavfi.r128.I"] for frame in frames if "lavfi.r128.I" in frame.metadata]
    return float(readings[-1])


def _limited_whole(samples: np.ndarray) -> np.ndarray:
    return np.concatenate([block[0] for block in limited(_in_blocks(samples), 1, len(samples))])


def _in_blocks(mono: np.ndarray) -> list[np.ndarray]:
    return [mono[np.newaxis, start : start + BLOCK] for start in range(0, len(mono), BLOCK)]


def _filtered(blocks: Iterable[np.ndarray], channels: int, *filters: str) -> Iterator[Any]:
    """The frames that come out of a chain of FFmpeg's filters, each given as `name=options`."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="fltp", layout=LAYOUTS[channels], time_base=Fraction(1, RATE))
    chain = [graph.add(*described.split("=", 1)) for described in filters]
    graph.link_nodes(source, *chain, graph.add("abuffersink")).configure()
    for frame in itertools.chain(to_frames(blocks), [None]):  # None is the end
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):  # it needs more, or has given all
            while True:
                yield graph.pull()
