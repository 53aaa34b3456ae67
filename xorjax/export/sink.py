"""What every exporter is: frames arrive as the patches that changed since the frame before."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from xorjax.export.screen import Screen


class Patch(NamedTuple):
    left: int  # both even, so that a patch holds whole chroma samples
    top: int
    pixels: np.ndarray  # (rows, columns, 4): RGBA with premultiplied alpha

    @property
    def area(self) -> tuple[slice, slice]:
        rows, columns = self.pixels.shape[:2]
        return slice(self.top, self.top + rows), slice(self.left, self.left + columns)


class Sink:
    moving = True  # false for one that needs only the last frame of each beat
    splits = False  # true for one that makes a file of each beat, and so needs a frame from the first

    def __init__(self, path: Path, screen: Screen, note: str) -> None:
        self.path, self.screen, self.note = path, screen, note
        self.frame = np.zeros((screen.height, screen.width, 4), np.uint8)

    @classmethod
    def nowhere(cls, screen: Screen) -> "Sink":
        sink = cls(Path(), screen, "")
        sink.moving = False
        return sink

    @staticmethod
    def check_replaceable(path: Path) -> None:
        """Refuse a `path` that is no place for this format."""

    def write(self, patches: list[Patch]) -> None:
        for patch in patches:
            self.frame[patch.area] = patch.pixels

    def mark(self, name: str) -> None:
        """The frame just written is the last of the beat `name`."""

    def finish(self) -> None:
        """Complete the file."""

    def close(self) -> None:
        """Let go of the file, complete or not."""

    def image(self) -> Image.Image:
        return to_image(self.frame, transparent=self.screen.transparent)


def to_image(pixels: np.ndarray, *, transparent: bool) -> Image.Image:
    """From premultiplied RGBA, with straight alpha if it has any."""
    if transparent:
        return Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes()).convert("RGBA")
    return Image.fromarray(pixels).convert("RGB")
