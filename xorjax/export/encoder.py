"""Patches in, packets out. Only what has changed is converted to the codec's pixels."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, to_image

LARGE_FRAME = 1_000_000  # pixels, from which our own conversion soon repays the loading of Numba


class Encoder:
    """Feeds one of FFmpeg's video codecs.

    Args:
        context: The codec's context, not yet opened.
        screen: The frames that will come.
        pixel_format: FFmpeg's name for the pixels that the codec is to store.
    """

    def __init__(self, context: Any, screen: Screen, pixel_format: str) -> None:
        context.width = screen.width
        context.height = screen.height
        context.pix_fmt = pixel_format
        context.thread_type = "FRAME"
        self.context = context
        self.transparent = screen.transparent
        self.frame = av.VideoFrame(screen.width, screen.height, pixel_format)
        self.reformatter = VideoReformatter()
        self.count = 0  # of frames so far
        has_even_sides = not (screen.width % 2 or screen.height % 2)
        is_large = screen.width * screen.height >= LARGE_FRAME
        self.converts_itself = pixel_format == "yuv420p" and has_even_sides and is_large

    def encode(self, patches: list[Patch]) -> Iterable[av.Packet]:
        """Take the `patches` of the next frame, and give whichever packets are ready."""
        if patches:
            self.frame.make_writable()  # a copy, if one of the codec's threads still reads it
            planes = _planes(self.frame)
            paste = self._paste_yuv if self.converts_itself else self._paste_any
            for patch in patches:
                paste(patch, planes)
        self.frame.pts = self.count
        self.count += 1
        return self.context.encode(self.frame)

    def flush(self) -> Iterable[av.Packet]:
        """The packets that are left after the last frame."""
        return self.context.encode()

    def _paste_yuv(self, patch: Patch, planes: list[np.ndarray]) -> None:
        from xorjax.export import yuv

        yuv.paste(patch.pixels.view("<u4")[..., 0], patch.left, patch.top, *planes)

    def _paste_any(self, patch: Patch, planes: list[np.ndarray]) -> None:
        frame = self.frame
        is_rgb = frame.format.is_rgb
        pixels = np.asarray(to_image(patch.pixels, transparent=True)) if self.transparent else patch.pixels
        converted = self.reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "rgba"),
            format=frame.format.name,
            dst_colorspace=None if is_rgb else Colorspace.ITU709,
            dst_color_range=None if is_rgb else ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # reads no neighbours, so patches leave no seams
            threads=1,
        )
        for plane, piece in zip(planes, _planes(converted)):
            plane_rows, row_bytes = plane.shape
            top = patch.top * plane_rows // frame.height
            left = patch.left * row_bytes // frame.width
            height, width = piece.shape
            plane[top : top + height, left : left + width] = piece


class StillEncoder(Encoder):
    """For a codec whose frames each stand alone: a held frame is the packet before it, once more.

    `context`, `screen` and `pixel_format` are as for `Encoder`.
    """

    def __init__(self, context: Any, screen: Screen, pixel_format: str) -> None:
        super().__init__(context, screen, pixel_format)
        self.latest_packet = b""
        self.packets_given = 0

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
            self.latest_packet = bytes(packet)
            yield from self._repeat_until(self.packets_given + 1)

    def _repeat_until(self, end: int) -> Iterator[av.Packet]:
        while self.packets_given < end:
            packet = av.Packet(self.latest_packet)
            set_time(packet, self.packets_given, 1, self.context.time_base)
            packet.is_keyframe = True
            self.packets_given += 1
            yield packet


def set_time(packet: av.Packet, start: int, duration: int, unit: Fraction) -> None:
    """Show a `packet` from `start` for `duration`, both counted in `unit`, a fraction of a second."""
    packet.time_base = unit
    packet.pts = start
    packet.dts = start
    packet.duration = duration


def _planes(frame: Any) -> list[np.ndarray]:
    """Each of a frame's planes as rows of bytes, without their padding."""
    form = frame.format
    bits = form.components[0].bits if form.is_planar else form.bits_per_pixel
    pixel_bytes = math.ceil(bits / 8)
    return [
        np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : pixel_bytes * plane.width]
        for plane in frame.planes
    ]
