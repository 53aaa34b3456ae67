"""Patches in, packets out. Only what has changed is converted to the codec's pixels."""

from collections.abc import Iterable, Iterator
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, to_image


class Encoder:
    def __init__(self, context: Any, screen: Screen, pixel_format: str) -> None:
        context.width, context.height, context.pix_fmt = screen.width, screen.height, pixel_format
        context.thread_type = "FRAME"
        self.context, self.transparent = context, screen.transparent
        self.frame = av.VideoFrame(screen.width, screen.height, pixel_format)
        self.reformatter = VideoReformatter()
        self.count = 0

    def encode(self, patches: list[Patch]) -> Iterable[av.Packet]:
        if patches:
            self.frame.make_writable()  # a copy, if one of the codec's threads still reads it
        for patch in patches:
            self._paste(patch)
        self.frame.pts, self.count = self.count, self.count + 1
        return self.context.encode(self.frame)

    def flush(self) -> Iterable[av.Packet]:
        return self.context.encode()

    def _paste(self, patch: Patch) -> None:
        frame, rgb = self.frame, self.frame.format.is_rgb
        pixels = np.asarray(to_image(patch.pixels, transparent=True)) if self.transparent else patch.pixels
        part = self.reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "rgba"),
            format=frame.format.name,
            dst_colorspace=None if rgb else Colorspace.ITU709,
            dst_color_range=None if rgb else ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # reads no neighbours, so patches leave no seams
            threads=1,
        )
        for whole, piece in zip(_planes(frame), _planes(part)):
            top, left = patch.top * len(whole) // frame.height, patch.left * whole.shape[1] // frame.width
            whole[top : top + len(piece), left : left + piece.shape[1]] = piece


class StillEncoder(Encoder):
    """For a codec whose frames each stand alone: a held frame is the packet before it, once more."""

    def __init__(self, context: Any, screen: Screen, pixel_format: str) -> None:
        super().__init__(context, screen, pixel_format)
        self.latest, self.given = b"", 0

    def encode(self, patches: list[Patch]) -> Iterable[av.Packet]:
        if patches or not self.count:
            return self._without_gaps(super().encode(patches))
        self.count += 1
        return ()

    def flush(self) -> Iterator[av.Packet]:
        yield from self._without_gaps(super().flush())
        yield from self._repeat_until(self.count)

    def _without_gaps(self, packets: Iterable[Any]) -> Iterator[av.Packet]:
        for packet in packets:
            yield from self._repeat_until(packet.pts)
            self.latest = bytes(packet)
            yield from self._repeat_until(self.given + 1)

    def _repeat_until(self, end: int) -> Iterator[av.Packet]:
        while self.given < end:
            packet = av.Packet(self.latest)
            packet.pts = packet.dts = self.given
            packet.duration, packet.time_base, packet.is_keyframe = 1, self.context.time_base, True
            self.given += 1
            yield packet


def _planes(frame: Any) -> list[np.ndarray]:
    """As rows of bytes, without their padding."""
    form = frame.format
    depth = -(-(form.components[0].bits if form.is_planar else form.bits_per_pixel) // 8)
    return [
        np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : depth * plane.width] for plane in frame.planes
    ]
