"""Video files, in BT.709 and tagged so."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

import av
from av.video.reformatter import ColorRange

from xorjax.export.encoder import Encoder, StillEncoder
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink

BT709 = 1  # FFmpeg's number for its matrix, primaries and transfer curve alike


class Video(Sink):
    container_format: ClassVar[str]
    container_options: ClassVar[dict[str, str]] = {"movflags": "+faststart"}
    codec: ClassVar[str]
    codec_options: ClassVar[dict[str, str]]
    pixel_formats: ClassVar[tuple[str, str]] = ("yuv420p", "yuva420p")  # opaque and transparent
    encoder_class: ClassVar = Encoder

    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        self.container = av.open(str(path), "w", self.container_format, self.container_options)
        self.container.metadata["comment"] = note
        rate = Fraction(screen.fps).limit_denominator(1001)
        self.stream: Any = self.container.add_stream(
            self.codec, rate, self.codec_options | self.quality(screen.coarseness)
        )
        context: Any = self.stream.codec_context
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range = ColorRange.MPEG
        self.encoder = self.encoder_class(context, screen, self.pixel_formats[screen.transparent])
        self.container.start_encoding()

    def quality(self, coarseness: int) -> dict[str, str]:
        return {}

    def write(self, patches: list[Patch]) -> None:
        self._mux(self.encoder.encode(patches))

    def finish(self) -> None:
        self._mux(self.encoder.flush())
        self.container.close()

    def close(self) -> None:
        with suppress(av.FFmpegError):  # the failure that led here is the one to report
            self.container.close()

    def _mux(self, packets: Iterable[av.Packet]) -> None:
        for packet in packets:
            packet.stream = self.stream
            self.container.mux(packet)


class Mp4(Video):
    container_format, codec = "mp4", "libx264"
    # The fastest search, with High profile's coding tools put back. Flat, clean frames lose little by it.
    codec_options: ClassVar = {"profile": "high", "preset": "ultrafast", "x264-params": "cabac=1:8x8dct=1:deblock=0,0"}

    def quality(self, coarseness: int) -> dict[str, str]:
        # A budget is worth a slower search.
        return {"qp": str(20 + 5 * coarseness), "preset": "veryfast", "bf": "0"} if coarseness else {"qp": "22"}


class WebM(Video):
    container_format, codec = "webm", "libvpx-vp9"
    container_options: ClassVar = {}
    codec_options: ClassVar = {"b": "0", "deadline": "realtime", "cpu-used": "8", "row-mt": "1", "static-thresh": "100"}

    def quality(self, coarseness: int) -> dict[str, str]:
        return {"crf": str(26 + 9 * coarseness)}


class Mov(Video):
    container_format, codec = "mov", "prores_aw"
    codec_options: ClassVar = {}
    pixel_formats = ("yuv422p10le", "yuva444p10le")
    encoder_class = StillEncoder
