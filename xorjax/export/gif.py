"""GIFs from lossless frames, streamed: no dither, and a pixel is repainted only once it is visibly off."""

import struct
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from xorjax.export.palette import CLEAR, Palette, channels
from xorjax.export.sink import Patch, Sink
from xorjax.output import Screen

TOLERANCE = 3  # levels, in any channel
LEAST_DELAY = 2  # hundredths; browsers slow down anything shorter
MOST_DELAY = 60_000  # within the format's 16 bits
POOR_FIT = 0.4  # the squared error, per sample of the frame, at which a palette is replaced
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


class Gif(Sink):
    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        self.file = path.open("wb")
        self.truth = self.frame.view("<u4")[..., 0]
        self.shown = np.zeros_like(self.truth)
        self.areas: list[tuple[slice, slice]] = []
        self.palette: Palette | None = None
        self.first_table = b""
        self.fit = 0.0  # the palette's error on the frame it was made for
        self.pending: tuple[Image.Image, tuple[int, int], bool] | None = None  # waits to learn its delay
        self.count = self.pending_since = 0

    @property
    def now(self) -> int:
        """Hundredths since the start. Rounding this, and not each delay, keeps true time."""
        return round(self.count * 100 / self.screen.fps)

    def write(self, patches: list[Patch]) -> None:
        super().write(patches)
        self.areas += [patch.area for patch in patches]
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
        rows, columns = (
            slice(min(s.start for s in side), max(s.stop for s in side)) for side in zip(*self.areas)
        )
        self.areas = []
        truth, shown = self.truth[rows, columns], self.shown[rows, columns]
        wanted, seen = channels(truth), channels(shown)
        stale = (np.maximum(wanted, seen) - np.minimum(wanted, seen) > TOLERANCE).view("<u4")[..., 0] != 0
        stale |= (truth == self.truth[0, 0]) & (truth != shown)  # faded text must leave no ghost behind
        palette, indices = self._match(truth[stale])
        colours = palette.entries[indices]
        differs = colours != shown[stale]
        if not differs.any():
            return
        shown[stale] = colours
        picture = np.full(truth.shape, CLEAR, np.uint8)
        picture[stale] = np.where(differs, indices, CLEAR)
        (ys,), (xs,) = ((picture != CLEAR).any(axis).nonzero() for axis in (1, 0))
        image = Image.fromarray(picture[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1])
        image.putpalette(palette.table)
        if self.pending is None:
            self._begin(palette.table)
        self._flush()
        self.pending = (
            image,
            (columns.start + int(xs[0]), rows.start + int(ys[0])),
            palette.table != self.first_table,
        )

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
        return float(np.square(miss[miss > TOLERANCE]).sum()) / (3 * self.truth.size)

    def _begin(self, table: bytes) -> None:
        self.first_table = table
        self.file.write(
            b"GIF89a" + struct.pack("<HHBBB", *self.screen[:2], 0xF7, 0, 0) + table + LOOP_FOREVER
        )
        if note := self.note.encode():
            blocks = [note[start : start + 255] for start in range(0, len(note), 255)]
            self.file.write(b"!\xfe" + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0")

    def _flush(self) -> None:
        if self.pending is None:
            return
        image, offset, own_table = self.pending
        left = max(self.now - self.pending_since, LEAST_DELAY)
        self.pending_since += left
        while left:
            delay = left if left <= MOST_DELAY + LEAST_DELAY else MOST_DELAY
            options = {
                "duration": 10 * delay,
                "transparency": CLEAR,
                "disposal": 1,
                "include_color_table": own_table,
            }
            chunks = GifImagePlugin.getdata(image, offset, **options)
            self.file.writelines(chunks)
            chunks.clear()  # Pillow's list lives on in a class until the garbage collector runs
            left -= delay
