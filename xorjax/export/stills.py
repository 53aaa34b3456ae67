"""PNG files: one still, or a contact sheet of the beats."""

import io
import math
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from xorjax.export.screen import Screen
from xorjax.export.sink import Sink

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
