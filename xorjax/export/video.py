"""Video files, in BT.709 and tagged so."""

import html
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import av
from av.video.reformatter import ColorRange

from xorjax.export.encoder import Encoder, StillEncoder
from xorjax.export.screen import Screen, exact_rate
from xorjax.export.sink import Patch, Sink

BT709 = 1  # FFmpeg's number for its matrix, primaries and transfer curve alike
MOST_SUBTITLE_BYTES = 60_000  # within the 16 bits that hold a subtitle's length
MOST_HELD_BACK = 1_000_000  # microseconds of picture that may wait in memory for the next subtitle
# What is put back into x264's fastest preset. Of all its tools, these save the most bytes for their time.
X264_TOOLS = (
    "cabac=1:8x8dct=1:deblock=0,0:partitions=i8x8,i4x4,p8x8",  # High profile's coding
    "me=hex:subme=2",  # things glide by fractions of a pixel
    "bframes=5:weightb=1:keyint=600",
    # The frames that others are copied from get the bits. That also clears away the ghost that a fade would leave.
    "ipratio=1.2:pbratio=2.5",
    "threads=3",  # on any machine: each holds frames, and every core has an encoder of its own
)


class Video(Sink):
    """Encodes the frames of `screen` to `path`, with `metadata` as its comment. A subclass names the codecs."""

    container_format: ClassVar[str]
    container_options: ClassVar[dict[str, str]] = {"movflags": "+faststart"}
    codec: ClassVar[str]
    codec_options: ClassVar[dict[str, str]] = {}
    opaque_pixels = "yuv420p"
    transparent_pixels = "yuva420p"
    encoder_class: ClassVar = Encoder
    decoding_lead = 0  # the most frames by which one is decoded before it shows
    # For the tracks that are added once the frames are written.
    sound_codec = "aac"
    # With its defaults, FFmpeg's encoder overshoots by 3 dB on a sharp "s". So it shapes and substitutes no noise.
    sound_options: ClassVar = {"b": "128k", "aac_coder": "fast", "aac_pns": "0", "aac_tns": "0"}
    subtitle_codec = "mov_text"

    def __init__(self, path: Path, screen: Screen, metadata: str) -> None:
        super().__init__(path, screen, metadata)
        self.container = self.open_container(path, metadata)
        options = self.codec_options | self.quality(screen.coarseness)
        self.stream: Any = self.container.add_stream(self.codec, exact_rate(screen.fps), options)
        context = self.stream.codec_context
        context.colorspace = BT709
        context.color_primaries = BT709
        context.color_trc = BT709
        context.color_range = ColorRange.MPEG
        pixel_format = self.transparent_pixels if screen.transparent else self.opaque_pixels
        self.encoder = self.encoder_class(context, screen, pixel_format)
        self.container.start_encoding()

    @classmethod
    def open_container(cls, path: Path, metadata: str) -> Any:
        """A new file at `path`, with `metadata` as its comment, and no tracks yet."""
        options = cls.container_options | {"max_interleave_delta": str(MOST_HELD_BACK)}
        container = av.open(str(path), "w", cls.container_format, options)
        container.metadata["comment"] = metadata
        return container

    @staticmethod
    def subtitle_sample(text: str) -> bytes:
        """A subtitle as the container stores it, such that no part of the `text` can be taken for styling."""
        encoded = text.encode()[:MOST_SUBTITLE_BYTES]
        return struct.pack(">H", len(encoded)) + encoded

    def quality(self, coarseness: int) -> dict[str, str]:
        """The codec's options for a screen's `coarseness`."""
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
    """H.264, which plays anywhere."""

    container_format = "mp4"
    codec = "libx264"
    codec_options: ClassVar = {"profile": "high", "preset": "ultrafast", "x264-params": ":".join(X264_TOOLS)}
    decoding_lead = 2  # for a pyramid of B-frames
    quantisers = (17, 23, 28)  # by coarseness

    def quality(self, coarseness: int) -> dict[str, str]:
        return {"qp": str(self.quantisers[coarseness])}


class SeekableMp4(Mp4):
    """H.264 for a scrubber: no frame is far from a key frame, and any may be looked at for long."""

    codec_options: ClassVar = {"profile": "high", "preset": "medium", "g": "20", "crf": "20", "qcomp": "0.8"}

    def quality(self, coarseness: int) -> dict[str, str]:
        ceiling = str(self.screen.most_bits_a_second)
        return {"maxrate": ceiling, "bufsize": ceiling}


class WebM(Video):
    """VP9, which can be transparent in a browser."""

    container_format = "webm"
    container_options: ClassVar = {}
    codec = "libvpx-vp9"
    codec_options: ClassVar = {"b": "0", "deadline": "realtime", "cpu-used": "8", "row-mt": "1", "static-thresh": "100"}
    rate_factors = (26, 35, 44)  # by coarseness
    sound_codec = "libopus"
    sound_options: ClassVar = {"b": "96k"}
    subtitle_codec = "webvtt"

    @staticmethod
    def subtitle_sample(text: str) -> bytes:
        return html.escape(text, quote=False).encode()

    def quality(self, coarseness: int) -> dict[str, str]:
        return {"crf": str(self.rate_factors[coarseness])}


class Mov(Video):
    """ProRes, for video editors."""

    container_format = "mov"
    codec = "prores_aw"
    opaque_pixels = "yuv422p10le"
    transparent_pixels = "yuva444p10le"
    encoder_class = StillEncoder


def metadata_of(container: Any) -> str:
    """The comment of an open `container`. WebM gives its keys back in capitals."""
    return {key.lower(): value for key, value in container.metadata.items()}.get("comment", "")
