"""Sinks that want only a few short stretches of a scene, and tell from those what its whole file would come to."""

from pathlib import Path

import numpy as np

from xorjax.export.screen import Screen
from xorjax.export.segments import SEGMENT_FRAMES
from xorjax.export.sink import Patch, Sink

# A GIF's pixels are fresh after a jump, and take a while to drift far enough to be repainted.
SETTLING_FRAMES = 3  # with the jump
DRIFT = 1.05  # how many times the cost of the frames after those a typical frame still has


class Sampler(Sink):
    """Wants stretches at even steps through the scene. This base draws none, and only learns the scene's length.

    A stretch opens with a jump from the one before, which is not typical, so only the frames after that count.
    """

    stretch = 0  # frames, with the jump
    most_stretches = 0
    least_step = 1  # frames from the start of one to the next

    def __init__(self, screen: Screen) -> None:
        super().__init__(Path(), screen, "")
        self.length = 0  # of the scene, in frames
        self.places: dict[int, int] = {}  # each wanted frame's place in its stretch
        self.place = 0  # that of the frame that is being written

    def stretches_in(self, frames: int) -> int:
        """How many it takes from a scene of so many `frames`."""
        return min(self.most_stretches, frames // self.least_step)

    def expect(self, frames: int) -> None:
        self.length = frames
        count = self.stretches_in(frames)
        middles = [round((index + 0.5) * frames / count) for index in range(count)]
        self.places = {middle - self.stretch // 2 + place: place for middle in middles for place in range(self.stretch)}

    def wants(self, frame: int) -> bool:
        self.place = self.places.get(frame, 0)
        return frame in self.places

    def estimate(self) -> float:
        """What it measures, for the whole scene."""
        return self.length


class MovingFrames(Sampler):
    """Estimates how many frames differ from the one before. A GIF stores no others."""

    stretch = 2
    most_stretches = 70
    least_step = 8

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.moved: list[bool] = []

    def write(self, patches: list[Patch]) -> None:
        if self.place:
            self.moved.append(bool(patches))

    def estimate(self) -> float:
        return self.length * float(np.mean(self.moved))


class GifBytes(Sampler):
    """Estimates the size of a GIF, by writing the stretches into one at `path`."""

    stretch = 5
    most_stretches = 24
    least_step = 16

    def __init__(self, screen: Screen, path: Path) -> None:
        from xorjax.export.gif import Gif  # slow to import

        super().__init__(screen)
        self.gif = Gif(path, screen, "")
        self.sizes: list[int] = []  # of the frames that count
        self.opening = 0  # the size of the first, which is whole

    def write(self, patches: list[Patch]) -> None:
        before = self.gif.size
        self.gif.write(patches)
        self.opening = self.opening or self.gif.size
        if self.place >= SETTLING_FRAMES:
            self.sizes.append(self.gif.size - before)

    def close(self) -> None:
        self.gif.close()

    def estimate(self) -> float:
        return self.opening + DRIFT * self.length * float(np.mean(self.sizes))


class VideoBytes(Sampler):
    """Estimates the size of a video, by writing each stretch in turn to `path` with `clip_sink`."""

    stretch = 9
    most_stretches = 20
    least_step = 60

    def __init__(self, screen: Screen, path: Path, clip_sink: type[Sink]) -> None:
        super().__init__(screen)
        self.path = path
        self.clip_sink = clip_sink
        self.clip: Sink | None = None
        self.key_sizes: list[int] = []
        self.sizes: list[float] = []  # the mean of each stretch's other frames

    def wants_whole(self, frame: int) -> bool:
        return self.place == 0

    def write(self, patches: list[Patch]) -> None:
        if not self.clip:
            self.clip = self.clip_sink(self.path, self.screen, "")
        self.clip.write(patches)
        if self.place == self.stretch - 1:
            self.clip.finish()
            self.close()
            key, *others = _frame_sizes(self.path)
            self.key_sizes.append(key)
            self.sizes.append(sum(others) / (self.stretch - 1))

    def close(self) -> None:
        if self.clip:
            self.clip.close()
        self.clip = None

    def estimate(self) -> float:
        keys = np.ceil(self.length / SEGMENT_FRAMES) * np.mean(self.key_sizes)
        return float(keys + self.length * np.mean(self.sizes))


def _frame_sizes(path: Path) -> list[int]:
    """The bytes of each frame of a video."""
    import av  # slow to import

    with av.open(path) as video:
        return [packet.size for packet in video.demux(video=0) if packet.size]
