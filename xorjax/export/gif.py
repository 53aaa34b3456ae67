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
WORSE_FIT = 1.5  # or this many times its error on the frame that it was made for, if that is more
OTHER_COLOUR = 40  # levels in a channel: a palette is replaced too if it misses any pixel by more, however few
UNSEEN_ERROR = 2  # levels in a channel, which do not count against a palette

# The pieces of a GIF89a file.
SIGNATURE = b"GIF89a"
HAS_GLOBAL_TABLE = 0xF7  # of 256 colours
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
COMMENT = b"!\xfe"
FRAME_CONTROL = b"!\xf9\x04"
KEEP_AND_CLEAR = 0b101  # a frame stays under the next, and has a transparent index
IMAGE = b","
NO_LOCAL_TABLE = b"\0"
HAS_LOCAL_TABLE = b"\x87"  # of 256 colours
INDEX_BITS = b"\x08"
BLOCK_BYTES = 255
TRAILER = b";"


class Gif(Sink):
    """Writes the frames of `screen` to `path`, with `metadata` as the GIF's comment."""

    def __init__(self, path: Path, screen: Screen, metadata: str) -> None:
        super().__init__(path, screen, metadata)
        self.file = path.open("wb")
        self.truth = self.frame.view("<u4")[..., 0]  # the latest frame, as packed pixels
        self.shown = np.zeros_like(self.truth)  # what a viewer sees by now
        self.slack = np.zeros(self.truth.shape, np.uint8)  # how many levels off each pixel may be
        self.areas: list[list[int]] = []  # top, bottom, left and right of what has changed
        self.palette: Palette | None = None
        self.global_table = b""
        self.fit = 0.0  # the palette's error on the frame it was made for
        self.pending: bytes | None = None  # an image that waits to learn its delay
        self.pending_since = 0  # hundredths
        self.count = 0  # of frames so far

    @property
    def now(self) -> int:
        """Hundredths since the start. Rounding this, and not each delay, keeps true time."""
        return round(self.count * 100 / self.screen.fps)

    @property
    def size(self) -> int:
        """The bytes so far."""
        return self.file.tell() + len(self.pending or b"")

    def write(self, patches: list[Patch]) -> None:
        super().write(patches)
        for patch in patches:
            rows, columns = patch.area
            self.areas.append([rows.start, rows.stop, columns.start, columns.stop])
        is_due = self.pending is None or self.now - self.pending_since >= LEAST_DELAY
        if self.areas and is_due:
            self._repaint()
        self.count += 1

    def finish(self) -> None:
        if self.areas:
            self._repaint()
        self._write_pending()
        self.file.write(TRAILER)
        self.file.close()

    def close(self) -> None:
        self.file.close()

    def _repaint(self) -> None:
        """Start an image of the pixels that are visibly off, if the palette can mend any."""
        tolerance = lzw.TOLERANCES[self.screen.coarseness]
        stale = lzw.survey(self.truth, self.shown, self.slack, np.array(self.areas), tolerance)
        self.areas = []
        palette, indices = self._match(self.truth.take(stale))
        helps = palette.entries[indices] != self.shown.take(stale)
        if not helps.any():
            return
        if self.pending is None:
            self._write_header(palette.table)
        image = self._encode(stale[helps], indices[helps], palette)
        self._write_pending()
        self.pending = image

    def _encode(self, places: np.ndarray, indices: np.ndarray, palette: Palette) -> bytes:
        """The smallest image that gives the pixels at these flat places their indices in the palette."""
        ys, xs = np.divmod(places, self.screen.width)
        top = ys[0]
        left = xs.min()
        area = np.s_[top : ys[-1] + 1, left : xs.max() + 1]
        height, width = self.truth[area].shape
        exact = np.full((height, width), CLEAR, np.uint8)
        exact[ys - top, xs - left] = indices
        shown = self.shown[area].flatten()
        data = lzw.compress(
            self.truth[area].flatten(), shown, exact.ravel(), self.slack[area].flatten(), palette.entries
        )
        self.shown[area] = shown.reshape(height, width)
        table = NO_LOCAL_TABLE if palette.table == self.global_table else HAS_LOCAL_TABLE + palette.table
        return IMAGE + struct.pack("<HHHH", left, top, width, height) + table + INDEX_BITS + _blocks(data.tobytes())

    def _match(self, pixels: np.ndarray) -> tuple[Palette, np.ndarray]:
        """A palette for these pixels, and their indices in it.

        The palette is kept while it serves. What is on screen stays as it is when the next one comes.
        """
        if self.palette is not None:
            indices = self.palette.nearest(pixels)
            misses = _misses(pixels, self.palette.entries[indices])
            fits = self._error(misses) <= max(POOR_FIT, WORSE_FIT * self.fit)
            if fits and misses.max(initial=0) <= max(OTHER_COLOUR, WORSE_FIT * self.palette.worst_miss):
                return self.palette, indices
        self.palette = Palette(self.truth)
        indices = self.palette.nearest(pixels)
        self.fit = self._error(_misses(pixels, self.palette.entries[indices]))
        return self.palette, indices

    def _error(self, misses: np.ndarray) -> float:
        samples = 3 * self.truth.size
        return float(np.square(misses[misses > UNSEEN_ERROR]).sum()) / samples

    def _write_header(self, table: bytes) -> None:
        self.global_table = table
        self.file.write(SIGNATURE + struct.pack("<HHBBB", *self.screen.size, HAS_GLOBAL_TABLE, 0, 0) + table)
        if self.screen.loops:
            self.file.write(LOOP_FOREVER)
        if self.metadata:
            self.file.write(COMMENT + _blocks(self.metadata.encode()))

    def _write_pending(self) -> None:
        """Show the waiting image until now. It is repeated if that is longer than one delay can say."""
        if not self.pending:
            return
        remaining = max(self.now - self.pending_since, LEAST_DELAY)
        self.pending_since += remaining
        while remaining:
            delay = remaining if remaining <= MOST_DELAY + LEAST_DELAY else MOST_DELAY
            self.file.write(FRAME_CONTROL + struct.pack("<BHBB", KEEP_AND_CLEAR, delay, CLEAR, 0) + self.pending)
            remaining -= delay


def _misses(wanted: np.ndarray, got: np.ndarray) -> np.ndarray:
    """How many levels off each channel of each packed pixel is."""
    return abs(wanted.view(np.uint8).astype(np.float32) - got.view(np.uint8))


def _blocks(data: bytes) -> bytes:
    """Data in pieces that each start with their length, ended by an empty one."""
    pieces = (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
