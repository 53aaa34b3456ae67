"""Video files, in BT.709 and tagged so. Only the patches that changed are converted to YUV."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from xorjax.export.sink import Patch, Sink
from xorjax.output import Screen

BT709 = 1  # FFmpeg's number for its matrix, primaries and transfer curve alike


class Video(Sink):
    container_format: ClassVar[str]
    container_options: ClassVar[dict[str, str]] = {"movflags": "+faststart"}
    codec: ClassVar[str]
    codec_options: ClassVar[dict[str, str]]
    pixel_formats: ClassVar[tuple[str, str]] = ("yuv420p", "yuva420p")  # opaque and transparent

    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        self.container = av.open(str(path), "w", self.container_format, self.container_options)
        self.container.metadata["comment"] = note
        rate = Fraction(screen.fps).limit_denominator(1001)
        self.stream: Any = self.container.add_stream(
            self.codec, rate, self.codec_options | self.quality(screen.coarseness)
        )
        context: Any = self.stream.codec_context
        context.width, context.height = screen.width, screen.height
        context.pix_fmt = self.pixel_formats[screen.transparent]
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range = ColorRange.MPEG
        context.thread_type = "FRAME"
        self.reformatter = VideoReformatter()
        self.converted: av.VideoFrame | None = None
        self.count = 0

    def quality(self, coarseness: int) -> dict[str, str]:
        return {}

    def write(self, patches: list[Patch]) -> None:
        frame = self._convert(patches)
        frame.pts, self.count = self.count, self.count + 1
        self.container.mux(self.stream.encode(frame))

    def finish(self) -> None:
        self.container.mux(self.stream.encode())
        self.container.close()

    def close(self) -> None:
        with suppress(av.FFmpegError):  # the failure that led here is the one to report
            self.container.close()

    def _convert(self, patches: list[Patch]) -> av.VideoFrame:
        super().write(patches)
        if patches or self.converted is None:
            self.converted = self._to_yuv(np.asarray(self.image().convert("RGBA")))
        return self.converted

    def _to_yuv(self, pixels: np.ndarray) -> av.VideoFrame:
        return self.reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "rgba"),
            format=self.stream.pix_fmt,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # reads no neighbours, so patches leave no seams
            threads=1,
        )


class Mp4(Video):
    container_format, codec = "mp4", "libx264"
    # The fastest search, with High profile's coding tools put back. Flat, clean frames lose little by it.
    codec_options: ClassVar = {"profile": "high", "preset": "ultrafast", "x264-params": "cabac=1:8x8dct=1:deblock=0,0"}

    def quality(self, coarseness: int) -> dict[str, str]:
        # A budget is worth a slower search.
        return {"qp": str(20 + 5 * coarseness), "preset": "veryfast", "bf": "0"} if coarseness else {"qp": "22"}

    def _convert(self, patches: list[Patch]) -> av.VideoFrame:
        # x264 copies each frame it is given, so one frame can be patched in place throughout.
        for patch in patches:
            part = self._to_yuv(patch.pixels)
            if patch.pixels.shape == self.frame.shape:
                self.converted = part
                continue
            assert self.converted is not None
            for whole, piece, shrink in zip(_planes(self.converted), _planes(part), (1, 2, 2)):
                whole[patch.top // shrink :, patch.left // shrink :][: len(piece), : piece.shape[1]] = piece
        assert self.converted is not None
        return self.converted


class WebM(Video):
    container_format, codec = "webm", "libvpx-vp9"
    container_options: ClassVar = {}
    codec_options: ClassVar = {"b": "0", "deadline": "realtime", "cpu-used": "7", "row-mt": "1"}

    def quality(self, coarseness: int) -> dict[str, str]:
        return {"crf": str(26 + 9 * coarseness)}


class Mov(Video):
    container_format, codec = "mov", "prores_aw"
    codec_options: ClassVar = {}
    pixel_formats = ("yuv422p10le", "yuva444p10le")


def _planes(frame: Any) -> list[np.ndarray]:
    return [np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width] for plane in frame.planes]
