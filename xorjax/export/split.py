"""Sinks around other sinks: a clip for each beat, and a clip that goes back and forth."""

import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink
from xorjax.export.slide import file_name
from xorjax.export.stills import to_png

Opener = Callable[[Path, Screen, str], Sink]


def slide_stem(index: int, name: str) -> str:
    return f"{index + 1:02}-{file_name(name)}"


class Split(Sink):
    """Fills the folder `path` with a poster for each beat and, given an `opener`, a clip.

    Each clip starts on the last frame of the one before, so that slides follow on without a jump.
    """

    splits = True

    def __init__(self, path: Path, screen: Screen, note: str, opener: Opener | None, suffix: str) -> None:
        super().__init__(path, screen, note)
        self.opener, self.suffix, self.moving = opener, suffix, opener is not None
        self.clip: Sink | None = None
        self.count = 0

    def write(self, patches: list[Patch]) -> None:
        if clip := self._current():
            clip.write(patches)
        super().write(patches)

    def mark(self, name: str) -> None:
        stem = self.path / slide_stem(self.count, name)
        if clip := self._current():
            clip.finish()
            clip.close()
            clip.path.rename(f"{stem}{self.suffix}")
        Path(f"{stem}.png").write_bytes(to_png(self.image(), self.note, effort=2))
        self.clip, self.count = None, self.count + 1

    def close(self) -> None:
        if self.clip:
            self.clip.close()

    def _current(self) -> Sink | None:
        if self.opener and not self.clip:
            self.clip = self.opener(self.path / "current", self.screen, self.note)
            if self.count:
                self.clip.write([Patch(0, 0, self.frame.copy())])
        return self.clip


class Bounce(Sink):
    """Plays the frames, and then again backwards. What each patch covered waits on disk, so memory stays flat."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink.path, sink.screen, sink.note)
        self.sink, self.spool = sink, tempfile.TemporaryFile()  # noqa: SIM115
        self.undo: list[list[tuple[int, int, tuple[int, ...], int, int]]] = []

    def write(self, patches: list[Patch]) -> None:
        self.undo.append([])
        for patch in patches:
            start, size = self.spool.tell(), self.spool.write(zlib.compress(self.frame[patch.area].tobytes(), 1))
            self.undo[-1].append((patch.left, patch.top, patch.pixels.shape, start, size))
        super().write(patches)
        self.sink.write(patches)

    def finish(self) -> None:
        self.sink.write([])
        for places in self.undo[:0:-1]:
            self.sink.write(
                [Patch(left, top, self._read(shape, start, size)) for left, top, shape, start, size in places]
            )
        self.sink.finish()

    def close(self) -> None:
        self.spool.close()
        self.sink.close()

    def _read(self, shape: tuple[int, ...], start: int, size: int) -> np.ndarray:
        self.spool.seek(start)
        return np.frombuffer(bytearray(zlib.decompress(self.spool.read(size))), np.uint8).reshape(shape)
