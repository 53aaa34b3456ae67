"""PNG files: one still, or a contact sheet of the beats."""

import io
import math
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from xorjax.export.screen import Screen
from xorjax.export.sink import Sink

SHEET_WIDTH = 2880  # pixels, at most, not counting the gaps
LONGEST_SIDE = SHEET_WIDTH // 2  # of one picture on a sheet
GAPS_PER_PICTURE = 100  # a gap is this many times narrower than a picture
LEAST_GAP = 2  # pixels
GAP_COLOUR = "#707888"


def to_png(image: Image.Image, metadata: str, effort: int = 6) -> bytes:
    """The bytes of a PNG file.

    Args:
        image: Its picture.
        metadata: Its comment, if it is to have one.
        effort: How hard to compress, from 0 to 9.
    """
    info = PngInfo()
    if metadata:
        info.add_text("comment", metadata)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=info, compress_level=effort)
    return file.getvalue()


class Still(Sink):
    """The last frame alone."""

    moving = False

    def finish(self) -> None:
        self.path.write_bytes(to_png(self.image(), self.metadata))


class Sheet(Sink):
    """The last frame of each beat on `screen`, in a grid, written to `path` with the `metadata`."""

    moving = False

    def __init__(self, path: Path, screen: Screen, metadata: str) -> None:
        super().__init__(path, screen, metadata)
        self.pictures: list[Image.Image] = []

    def mark(self, name: str) -> None:
        picture = self.image()
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        self.pictures.append(picture)

    def finish(self) -> None:
        columns = math.ceil(math.sqrt(len(self.pictures)))
        rows = math.ceil(len(self.pictures) / columns)
        width = min(self.pictures[0].width, SHEET_WIDTH // columns)
        height = round(width * self.screen.height / self.screen.width)
        gap = max(LEAST_GAP, width // GAPS_PER_PICTURE)

        def corner(row: int, column: int) -> tuple[int, int]:
            return gap + column * (width + gap), gap + row * (height + gap)

        sheet = Image.new("RGB", corner(rows, columns), GAP_COLOUR)
        for index, picture in enumerate(self.pictures):
            row, column = divmod(index, columns)
            sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), corner(row, column))
        self.path.write_bytes(to_png(sheet, self.metadata))
