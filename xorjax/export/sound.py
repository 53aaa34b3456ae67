"""Speech as mono samples: read from any file, and brought to one loudness."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from xorjax.errors import InputError

RATE = 48_000
LOUDNESS = -16.0  # LUFS, as is usual for speech on the web
CLOSE_ENOUGH = 0.3  # LU
SILENCE = -60.0  # LUFS: anything quieter is an empty room, and is not turned up
CEILING = -2.5  # dB, which leaves room for the true peaks of the decoded AAC to stay under -1
MOST_TRIES = 4
OVERSAMPLING = 2  # shows the peaks between samples
# With its defaults, FFmpeg's encoder overshoots by 3 dB on a sharp "s". So it shapes and substitutes no noise.
AAC_OPTIONS = {"b": "128k", "aac_coder": "fast", "aac_pns": "0", "aac_tns": "0"}


def read_sound(path: str | Path) -> np.ndarray:
    """Mono samples at RATE, from any format that FFmpeg reads.

    Args:
        path: The file. Its channels are averaged.
    """
    resampler = av.AudioResampler("flt", rate=RATE)
    try:
        with av.open(str(Path(path).absolute())) as file:
            parts = [part for frame in (*file.decode(audio=0), None) for part in resampler.resample(frame)]
        channels = np.concatenate([part.to_ndarray().reshape(part.samples, -1) for part in parts]).T
    except (av.FFmpegError, IndexError, ValueError):
        raise InputError(f"{path} holds no sound that can be read") from None
    channels = np.nan_to_num(channels, posinf=0, neginf=0)
    loudest = channels[np.square(channels).sum(1).argmax()]
    inverted = (channels * loudest).sum(1) < 0  # as some microphone cables leave one, which would cancel the other
    channels[inverted] *= -1
    return channels.mean(0)


def levelled(samples: np.ndarray) -> np.ndarray:
    """As many samples, none of them moved in time, at LOUDNESS and with peaks held to CEILING.

    Args:
        samples: Mono, at RATE.
    """
    loudness = _loudness(samples)
    if loudness < SILENCE:
        return _limited(samples)
    gain = LOUDNESS - loudness
    for _ in range(MOST_TRIES):  # limiting takes some loudness away
        result = _limited(samples * _amplitude(gain))
        lacking = LOUDNESS - _loudness(result)
        if abs(lacking) < CLOSE_ENOUGH:
            break
        gain += lacking
    return result


def to_frame(samples: np.ndarray, start: int = 0) -> av.AudioFrame:
    """Samples as FFmpeg takes them.

    Args:
        samples: Mono, at RATE.
        start: How many samples come before them.
    """
    frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
    frame.sample_rate = RATE
    frame.time_base = Fraction(1, RATE)
    frame.pts = start
    return frame


def _amplitude(decibels: float) -> float:
    return 10 ** (decibels / 20)


def _loudness(samples: np.ndarray) -> float:
    """Integrated, in LUFS. The meter needs 0.4 s, so a short word is repeated to fill a second."""
    enough = np.resize(samples, max(len(samples), RATE))
    readings = [frame.metadata.get("lavfi.r128.I") for frame in _filtered(enough, "ebur128=metadata=1")]
    return float([reading for reading in readings if reading][-1])


def _limited(samples: np.ndarray) -> np.ndarray:
    padded = np.pad(samples, (0, RATE // 10))  # so that the filters give all of it back
    frames = _filtered(
        padded,
        f"aresample={OVERSAMPLING * RATE}",
        f"alimiter=limit={_amplitude(CEILING)}:level=false:latency=true",
        f"aresample={RATE}",
        "aformat=flt",
    )
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])[: len(samples)]


def _filtered(samples: np.ndarray, *filters: str) -> Iterator[Any]:
    """The frames that come out of a chain of FFmpeg's filters, each given as `name=options`."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="fltp", layout="mono", time_base=Fraction(1, RATE))
    chain = [graph.add(*described.split("=", 1)) for described in filters]
    graph.link_nodes(source, *chain, graph.add("abuffersink")).configure()
    pieces = [to_frame(samples[start : start + RATE], start) for start in range(0, len(samples), RATE)]
    for piece in (*pieces, None):
        graph.push(piece)
        with suppress(av.BlockingIOError, av.EOFError):  # it needs more, or has given all
            while True:
                yield graph.pull()
