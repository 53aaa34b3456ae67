"""GIFs from lossless frames, streamed: no dither, and a pixel is repainted only once it is visibly off."""

import struct
from pathlib import Path

import numpy as np

from xorjax.export import lzw
from xorjax.export.palette import CLEAR, Palette
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink

LEAST_DELAY = 2  # hundredths; browsers slow down anything shorter
MOST_DELAY = 60_000  # within the format's 16 bits
POOR_FIT = 0.4  # the squared error, per sample of the frame, at which a palette is replaced
KEEP_AND_CLEAR = 0b101  # a frame stays under the next, and has a transparent index
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


class Gif(Sink):
    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        self.file = path.open("wb")
        self.truth = self.frame.view("<u4")[..., 0]
        self.shown = np.zeros_like(self.truth)
        self.slack = np.zeros(self.truth.shape, np.uint8)
        self.areas: list[list[int]] = []  # top, bottom, left and right of what has changed
        self.palette: Palette | None = None
        self.first_table = b""
        self.fit = 0.0  # the palette's error on the frame it was made for
        self.pending: bytes | None = None  # a frame that waits to learn its delay
        self.count = self.pending_since = 0

    @property
    def now(self) -> int:
        """Hundredths since the start. Rounding this, and not each delay, keeps true time."""
        return round(self.count * 100 / self.screen.fps)

    def write(self, patches: list[Patch]) -> None:
        super().write(patches)
        self.areas += [[edge for side in patch.area for edge in (side.start, side.stop)] for patch in patches]
        if self.areas and (self.pending is None or self.now - self.pending_since >= LEAST_DELAY):
            self._repaint()
        self.count += 1

    def finish(self) -> None:
        if self.areas:
            self._repaint()
        self._flush()
        self.file.write(b";")
        self.file.close()

    def close(self) -> None:
        self.file.close()

    def _repaint(self) -> None:
        stale = lzw.survey(
            self.truth, self.shown, self.slack, np.array(self.areas), lzw.TOLERANCES[self.screen.coarseness]
        )
        self.areas = []
        palette, indices = self._match(self.truth.take(stale))
        helps = palette.entries[indices] != self.shown.take(stale)
        if not helps.any():
            return
        ys, xs = np.divmod(stale[helps], self.screen.width)
        area = slice(ys[0], ys[-1] + 1), slice(xs.min(), xs.max() + 1)
        exact = np.full(self.truth[area].shape, CLEAR, np.uint8)
        exact[ys - ys[0], xs - xs.min()] = indices[helps]
        truth, shown, slack = (pixels[area].flatten() for pixels in (self.truth, self.shown, self.slack))
        data = lzw.compress(truth, shown, exact.ravel(), slack, palette.entries)
        self.shown[area] = shown.reshape(exact.shape)
        if self.pending is None:
            self._begin(palette.table)
        self._flush()
        place = struct.pack("<HHHH", xs.min(), ys[0], *exact.shape[::-1])
        table = b"\0" if palette.table == self.first_table else b"\x87" + palette.table
        self.pending = b"," + place + table + b"\x08" + _blocks(data.tobytes())

    def _match(self, pixels: np.ndarray) -> tuple[Palette, np.ndarray]:
        """Keep the palette while it serves: what is on screen stays as it is when the next one comes."""
        if self.palette is not None:
            indices = self.palette.nearest(pixels)
            if self._error(pixels, self.palette.entries[indices]) <= max(POOR_FIT, 1.5 * self.fit):
                return self.palette, indices
        self.palette = Palette(self.truth)
        indices = self.palette.nearest(pixels)
        self.fit = self._error(pixels, self.palette.entries[indices])
        return self.palette, indices

    def _error(self, wanted: np.ndarray, got: np.ndarray) -> float:
        miss = abs(wanted.view(np.uint8).astype(np.float32) - got.view(np.uint8))
        return float(np.square(miss[miss > 2]).sum()) / (3 * self.truth.size)

    def _begin(self, table: bytes) -> None:
        self.first_table = table
        self.file.write(
            b"GIF89a" + struct.pack("<HHBBB", *self.screen[:2], 0xF7, 0, 0) + table + LOOP_FOREVER * self.screen.loops
        )
        if self.note:
            self.file.write(b"!\xfe" + _blocks(self.note.encode()))

    def _flush(self) -> None:
        left = max(self.now - self.pending_since, LEAST_DELAY) if self.pending else 0
        self.pending_since += left
        while left and self.pending:
            delay = left if left <= MOST_DELAY + LEAST_DELAY else MOST_DELAY
            self.file.write(b"!\xf9\x04" + struct.pack("<BHBB", KEEP_AND_CLEAR, delay, CLEAR, 0) + self.pending)
            left -= delay


def _blocks(data: bytes) -> bytes:
    pieces = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
