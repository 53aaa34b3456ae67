"""A sink around another, which plays the frames and then plays them backwards."""

import tempfile
import zlib
from typing import NamedTuple

import numpy as np

from xorjax.export.sink import Patch, Sink


class Covered(NamedTuple):
    """The pixels that a patch covered: where they were in the frame, and where they wait in the spool."""

    left: int
    top: int
    shape: tuple[int, ...]
    offset: int  # bytes
    length: int


class Bounce(Sink):
    """Gives `sink` twice as many frames. What each patch covered waits on disk, so memory stays flat."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink.path, sink.screen, sink.metadata)
        self.sink = sink
        self.spool = tempfile.TemporaryFile()  # noqa: SIM115
        self.undo: list[list[Covered]] = []  # for each frame

    def write(self, patches: list[Patch]) -> None:
        self.undo.append([self._store_under(patch) for patch in patches])
        super().write(patches)
        self.sink.write(patches)

    def finish(self) -> None:
        self.sink.write([])  # the way back starts on the last frame
        for step in reversed(self.undo[1:]):  # and ends on the first, which is not undone
            self.sink.write([self._restore(covered) for covered in step])
        self.sink.finish()

    def close(self) -> None:
        self.spool.close()
        self.sink.close()

    def _store_under(self, patch: Patch) -> Covered:
        offset = self.spool.tell()
        length = self.spool.write(zlib.compress(self.frame[patch.area].tobytes(), zlib.Z_BEST_SPEED))
        return Covered(patch.left, patch.top, patch.pixels.shape, offset, length)

    def _restore(self, covered: Covered) -> Patch:
        self.spool.seek(covered.offset)
        data = bytearray(zlib.decompress(self.spool.read(covered.length)))
        return Patch(covered.left, covered.top, np.frombuffer(data, np.uint8).reshape(covered.shape))
