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

HEADER = 33  # bytes of a PNG's signature and first chunk


class Frames(Sink):
    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        path.mkdir()
        context: Any = av.CodecContext.create("png", "w")  # three times as fast as Pillow's, and on all cores
        context.options = {"pred": "up", "compression_level": "1"}
        context.time_base = context.sample_aspect_ratio = Fraction(1)
        self.encoder = StillEncoder(context, screen, "rgba" if screen.transparent else "rgb24")

    @staticmethod
    def check_replaceable(path: Path) -> None:
        for file in path.iterdir() if path.is_dir() else ():
            if not (re.fullmatch(r"frame-\d{5,}\.png|animate\.tex|\.DS_Store", file.name) and file.is_file()):
                raise InputError(f"{path} holds other files, such as {file.name}; frames need a folder of their own")
        if path.resolve() == Path.cwd():
            raise InputError("frames need a folder of their own, not the current one")

    def write(self, patches: list[Patch]) -> None:
        self._save(self.encoder.encode(patches))

    def finish(self) -> None:
        self._save(self.encoder.flush())

    def _save(self, packets: Iterable[av.Packet]) -> None:
        for packet in packets:
            with (self.path / f"frame-{packet.pts:05}.png").open("wb") as file:
                png = bytes(packet)
                file.write(png[:HEADER])
                if self.note:
                    putchunk(file, b"tEXt", b"comment\0", self.note.encode("ascii"))
                file.write(png[HEADER:])


class Beamer(Frames):
    def finish(self) -> None:
        super().finish()
        # LaTeX finds the folder by itself, so its name never has to be written as TeX.
        options = "autoplay,loop" if self.screen.loops else "autoplay"
        (self.path / "animate.tex").write_text(
            "% Put \\usepackage{animate} in the preamble, and \\input this file inside a frame.\n"
            f"\\animategraphics[{options},poster=last,width=\\linewidth,height=0.8\\textheight,keepaspectratio]"
            f"{{{self.screen.fps:g}}}{{\\CurrentFilePath/frame-}}{{00000}}{{{self.encoder.count - 1:05}}}\n"
        )
