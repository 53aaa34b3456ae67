"""A video file's frames, upright and by the time at which they show, one in memory at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from PIL import Image

from xorjax import limits
from xorjax.errors import InputError

# Those that hold their own frames. A playlist would have FFmpeg open other files, or addresses.
CONTAINERS = "mov,matroska,avi,mpegts,mpeg,ogg,flv,asf,mxf,dv"
MOST_MISSING = 1.0  # seconds by which a file may be shorter than it says
WORTH_SEEKING = 5.0  # seconds
UNSPECIFIED = 2  # FFmpeg's number for a colour space that the file does not state
HIGH_DEFINITION = 720  # rows, from which such a file is taken for BT.709, as players do
EARLY = 0.002  # seconds by which a frame may be shown early, since containers round its time


@contextmanager
def opened(file: Path) -> Iterator[Any]:
    """The container in `file`. Whatever FFmpeg fails at in this block is the file's fault."""
    options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "file"}
    try:
        with av.open(str(file.absolute()), container_options=options, metadata_errors="ignore") as container:
            yield container
    except av.FFmpegError:
        raise _unreadable(file) from None


def decoded(container: Any, stream: Any) -> Iterator[Any]:
    """The frames of a `stream` in a `container`. Damaged ones are passed over, as in a player."""
    for packet in container.demux(stream):
        with suppress(av.InvalidDataError):
            yield from packet.decode()


def _unreadable(file: Path) -> InputError:
    return InputError(f"{file} is not a video that can be read; export it as MP4")


class VideoFile:
    """The video in `file`, which is checked from end to end without being decoded."""

    def __init__(self, file: Path) -> None:
        self.file = file
        with opened(file) as container:
            stream = self._stream(container)
            if stream.width * stream.height > limits.VIDEO_PIXELS:
                raise InputError(f"{file} has more than the limit of {limits.VIDEO_PIXELS:,} pixels in a frame")
            first = next(decoded(container, stream), None)
            if first is None:
                raise _unreadable(file)
            self.start = first.time or 0.0  # on the file's own clock
            self.turns = round(first.rotation / 90) % 4  # anticlockwise
            self.step = 1 / float(stream.guessed_rate or 25)  # for frames that do not say when they show
            size = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
            self.size = self._turned(size)
        self.seconds = self._length()

    def _stream(self, container: Any) -> Any:
        for stream in container.streams.video:
            if stream.codec_context and not stream.disposition & av.stream.Disposition.attached_pic:
                return stream
        raise _unreadable(self.file)

    def _turned(self, size: tuple[int, int]) -> tuple[int, int]:
        width, height = size
        return (height, width) if self.turns % 2 else size

    def _length(self) -> float:
        """From its packets, since a browser's recording states no length, and a broken download too long a one."""
        ends = {"video": self.start + self.step, "audio": self.start}  # by the kind of stream
        with opened(self.file) as container:
            stated = (container.duration or 0) / av.time_base
            for packet in container.demux():
                time = packet.dts if packet.pts is None else packet.pts
                if time is not None and not packet.is_discard:
                    end = float((time + (packet.duration or 0)) * packet.time_base)
                    ends[packet.stream.type] = max(ends.get(packet.stream.type, end), end)
        end = max(ends["video"], ends["audio"])
        if max(ends.values()) < stated - MOST_MISSING:
            raise InputError(f"{self.file} is cut short: it holds {end:.0f} of its {stated:.0f} seconds")
        return end - self.start

    def frames(self, size: tuple[int, int], since: float = 0) -> Iterator[tuple[float, Any]]:
        """Each frame with the second at which it comes. It may leave out those that are over by `since`.

        A frame is a function that gives its packed pixels at this `size`, so one that is never shown costs little.
        """
        reformatter = VideoReformatter()
        with opened(self.file) as container:
            stream = self._stream(container)
            stream.thread_type = "AUTO"
            if since > WORTH_SEEKING and container.format.name not in ("mpegts", "mpeg"):  # which have no index
                container.seek(int((self.start + since) / stream.time_base), stream=stream)
            time = -self.step
            for frame in decoded(container, stream):
                time = time + self.step if frame.time is None else frame.time - self.start
                yield time - EARLY, lambda frame=frame: self._pixels(frame, size, reformatter)

    def _pixels(self, frame: Any, size: tuple[int, int], reformatter: VideoReformatter) -> np.ndarray:
        width, height = self._turned(size)
        is_709 = frame.colorspace == UNSPECIFIED and min(frame.width, frame.height) >= HIGH_DEFINITION
        space = Colorspace.ITU709 if is_709 else None
        rgba = reformatter.reformat(frame, width, height, "rgba", space, interpolation=Interpolation.BICUBIC, threads=1)
        pixels = rgba.to_ndarray()
        if any(component.is_alpha for component in frame.format.components):
            pixels = np.array(Image.fromarray(pixels).convert("RGBa"))
        return np.ascontiguousarray(np.rot90(pixels.view("<u4")[..., 0], self.turns))
