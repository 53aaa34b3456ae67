"""Every frame as a PNG, in a folder of their own."""

import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from PIL.PngImagePlugin import putchunk

from xorjax.errors import InputError
from xorjax.export.encoder import StillEncoder
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink

HEADER_BYTES = 33  # of a PNG's signature and first chunk
REPLACEABLE_NAME = r"frame-\d{5,}\.png|animate\.tex|\.DS_Store"


class Frames(Sink):
    """Fills the new folder `path` with a numbered PNG for each frame of `screen`, each with the `metadata`."""

    def __init__(self, path: Path, screen: Screen, metadata: str) -> None:
        super().__init__(path, screen, metadata)
        path.mkdir()
        context: Any = av.CodecContext.create("png", "w")  # three times as fast as Pillow's, and on all cores
        context.options = {"pred": "up", "compression_level": "1"}
        context.time_base = Fraction(1)
        context.sample_aspect_ratio = Fraction(1)
        self.encoder = StillEncoder(context, screen, "rgba" if screen.transparent else "rgb24")

    @staticmethod
    def check_replaceable(path: Path) -> None:
        if not path.is_dir():
            return
        for file in path.iterdir():
            if not (re.fullmatch(REPLACEABLE_NAME, file.name) and file.is_file()):
                raise InputError(f"{path} holds other files, such as {file.name}; frames need a folder of their own")
        if path.resolve() == Path.cwd():
            raise InputError("frames need a folder of their own, not the current one")

    def write(self, patches: list[Patch]) -> None:
        self._save(self.encoder.encode(patches))

    def finish(self) -> None:
        self._save(self.encoder.flush())

    def _save(self, packets: Iterable[av.Packet]) -> None:
        for packet in packets:
            png = bytes(packet)
            with (self.path / f"frame-{packet.pts:05}.png").open("wb") as file:
                file.write(png[:HEADER_BYTES])
                if self.metadata:
                    putchunk(file, b"tEXt", b"comment\0", self.metadata.encode("ascii"))
                file.write(png[HEADER_BYTES:])


class Beamer(Frames):
    """Frames, and the LaTeX that plays them on a slide."""

    def finish(self) -> None:
        super().finish()
        playing = "autoplay,loop" if self.screen.loops else "autoplay"
        last_frame = self.encoder.count - 1
        # LaTeX finds the folder by itself, so its name never has to be written as TeX.
        (self.path / "animate.tex").write_text(
            "% Put \\usepackage{animate} in the preamble, and \\input this file inside a frame.\n"
            f"\\animategraphics[{playing},poster=last,width=\\linewidth,height=0.8\\textheight,keepaspectratio]"
            f"{{{self.screen.fps:g}}}{{\\CurrentFilePath/frame-}}{{00000}}{{{last_frame:05}}}\n"
        )
