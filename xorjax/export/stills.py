"""PNG files: one still, every frame, or a contact sheet of the beats."""

import io
import math
import re
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from xorjax.errors import InputError
from xorjax.export.sink import Patch, Sink
from xorjax.output import Screen

SHEET_WIDTH = 2880


def to_png(image: Image.Image, note: str, effort: int = 6) -> bytes:
    info, file = PngInfo(), io.BytesIO()
    if note:
        info.add_text("comment", note)
    image.save(file, "PNG", pnginfo=info, compress_level=effort)
    return file.getvalue()


class Still(Sink):
    moving = False

    def finish(self) -> None:
        self.path.write_bytes(to_png(self.image(), self.note))


class Frames(Sink):
    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        path.mkdir()
        self.count, self.png = 0, b""

    @staticmethod
    def check_replaceable(path: Path) -> None:
        for file in path.iterdir() if path.is_dir() else ():
            if not (re.fullmatch(r"frame-\d{5,}\.png|animate\.tex|\.DS_Store", file.name) and file.is_file()):
                raise InputError(f"{path} holds other files, such as {file.name}; frames need a folder of their own")
        if path.resolve() == Path.cwd():
            raise InputError("frames need a folder of their own, not the current one")

    def write(self, patches: list[Patch]) -> None:
        super().write(patches)
        if patches:
            self.png = to_png(self.image(), self.note, effort=1)
        (self.path / f"frame-{self.count:05}.png").write_bytes(self.png)
        self.count += 1


class Beamer(Frames):
    def finish(self) -> None:
        # LaTeX finds the folder by itself, so its name never has to be written as TeX.
        options = "autoplay,loop" if self.screen.loops else "autoplay"
        (self.path / "animate.tex").write_text(
            "% Put \\usepackage{animate} in the preamble, and \\input this file inside a frame.\n"
            f"\\animategraphics[{options},poster=last,width=\\linewidth,height=0.8\\textheight,keepaspectratio]"
            f"{{{self.screen.fps:g}}}{{\\CurrentFilePath/frame-}}{{00000}}{{{self.count - 1:05}}}\n"
        )


class Sheet(Sink):
    moving = False

    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        super().__init__(path, screen, note)
        self.pictures: list[Image.Image] = []

    def mark(self, name: str) -> None:
        picture = self.image()
        picture.thumbnail((SHEET_WIDTH // 2, SHEET_WIDTH // 2), Image.Resampling.LANCZOS)
        self.pictures.append(picture)

    def finish(self) -> None:
        columns = math.ceil(math.sqrt(len(self.pictures)))
        rows = math.ceil(len(self.pictures) / columns)
        width = min(self.pictures[0].width, SHEET_WIDTH // columns)
        height, gap = round(width * self.screen.height / self.screen.width), max(2, width // 100)
        sheet = Image.new("RGB", (columns * (width + gap) + gap, rows * (height + gap) + gap), "#707888")
        for index, picture in enumerate(self.pictures):
            corner = (gap + index % columns * (width + gap), gap + index // columns * (height + gap))
            sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), corner)
        self.path.write_bytes(to_png(sheet, self.note))
