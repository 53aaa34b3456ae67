"""A film's speech and sounds mixed into one track, a block at a time so that memory stays flat."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from xorjax.export.slide import Slide, Sound, Speech, start_times
from xorjax.export.sound import BLOCK, RATE, amplitude, levelled, limited, read_sound, read_stereo


class Source(NamedTuple):
    """Something to hear, which is read only when its time comes. Times are samples from the film's start."""

    start: int
    cut_at: int
    read: Callable[[int], np.ndarray]  # gives (channels, samples), up to that many samples


class Soundtrack:
    """The sound of `slides` that play one after another at `fps`.

    Speech is levelled, and ends with its slide. A scene's sounds keep their level, and end with the film.
    """

    def __init__(self, slides: Sequence[Slide], fps: float) -> None:
        times = start_times(slides, fps)
        self.length = _in_samples(times[-1])
        self.has_sounds = any(slide.sounds for slide in slides)
        self.channels = 2 if self.has_sounds else 1
        sources = []
        for slide, start, end in zip(slides, times, times[1:]):
            for speech in slide.speech:
                first = _in_samples(start) + _in_samples(speech.start)
                sources.append(Source(first, _in_samples(end), partial(_read_speech, speech)))
            for sound in slide.sounds:
                sources.append(Source(_in_samples(start + sound.start), self.length, partial(_read_sound, sound)))
        self.sources = sorted(sources, key=lambda source: source.start)

    def blocks(self) -> Iterator[np.ndarray]:
        """The whole track, in pieces of (channels, samples)."""
        if self.has_sounds:
            return limited(self._sums(), self.channels, self.length)
        return self._sums()  # speech alone never overlaps, and levelling has held its peaks

    def _sums(self) -> Iterator[np.ndarray]:
        waiting = deque(source for source in self.sources if source.start < source.cut_at)
        playing: list[tuple[int, np.ndarray]] = []  # the start and the samples of each
        for block_start in range(0, self.length, BLOCK):
            block_end = min(block_start + BLOCK, self.length)
            while waiting and waiting[0].start < block_end:
                source = waiting.popleft()
                playing.append((source.start, source.read(source.cut_at - source.start)))
            playing = [(start, samples) for start, samples in playing if start + samples.shape[1] > block_start]

            block = np.zeros((self.channels, block_end - block_start), np.float32)
            for start, samples in playing:
                first = max(start, block_start)
                piece = samples[:, first - start : block_end - start]
                room = block[:, first - block_start :]
                room[:, : piece.shape[1]] += piece  # mono goes to both sides
            yield block


def _in_samples(seconds: float) -> int:
    return round(seconds * RATE)


def _read_speech(speech: Speech, most: int) -> np.ndarray:
    return levelled(read_sound(speech.file))[np.newaxis, :most]


def _read_sound(sound: Sound, most: int) -> np.ndarray:
    return read_stereo(sound.file, most) * amplitude(sound.gain)
