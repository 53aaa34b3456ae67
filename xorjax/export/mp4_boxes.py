"""Switching an MP4's subtitles off until a viewer asks for them. FFmpeg always switches the first such track on."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

HEADER = 8  # bytes: a box's size and its kind
FLAGS = 3  # the offset of the byte in a track's header that says whether it is on
ENABLED = 1
HANDLER = 8  # the offset of a handler's kind
SUBTITLE_HANDLERS = (b"sbtl", b"text")


def switch_subtitles_off(path: Path) -> None:
    """Clear the flag of each subtitle track in the MP4 at `path`, in place."""
    with path.open("r+b") as file:
        (movie,) = _boxes(file, range(path.stat().st_size), b"moov")
        for track in _boxes(file, movie, b"trak"):
            (media,) = _boxes(file, track, b"mdia")
            (handler,) = _boxes(file, media, b"hdlr")
            if _read(file, handler.start + HANDLER, 4) in SUBTITLE_HANDLERS:
                (header,) = _boxes(file, track, b"tkhd")
                (flags,) = _read(file, header.start + FLAGS, 1)
                file.seek(header.start + FLAGS)
                file.write(bytes([flags & ~ENABLED]))


def _read(file: BinaryIO, offset: int, count: int) -> bytes:
    file.seek(offset)
    return file.read(count)


def _boxes(file: BinaryIO, within: range, kind: bytes) -> Iterator[range]:
    """The offsets of the contents of each box of this `kind`, among those that lie `within` some offsets."""
    start = within.start
    while start < within.stop:
        size, found = struct.unpack(">I4s", _read(file, start, HEADER))
        if size == 1:  # over 4 GB
            (size,) = struct.unpack(">Q", file.read(8))
        if found == kind:
            yield range(start + HEADER, start + size)
        start += size
