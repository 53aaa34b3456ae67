"""What every exporter is: frames arrive as the patches that changed since the frame before."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from xorjax.export.figure import Figure
from xorjax.export.screen import Screen


class Patch(NamedTuple):
    """A rectangle of a frame that has changed."""

    left: int  # pixels; both even, so that a patch holds whole chroma samples
    top: int
    pixels: np.ndarray  # (rows, columns, 4): RGBA with premultiplied alpha

    @property
    def area(self) -> tuple[slice, slice]:
        """Its rows and its columns in the frame."""
        rows, columns = self.pixels.shape[:2]
        return slice(self.top, self.top + rows), slice(self.left, self.left + columns)


class Sink:
    """Takes frames and writes a file. This base only keeps the latest frame, in `frame`.

    Args:
        path: The file or folder to write.
        screen: The frames that will come.
        metadata: Text to store in the file as its comment.
    """

    moving = True  # false for one that needs only the last frame of each beat
    splits = False  # true for one that makes a file of each beat, and so needs a frame from the first
    wants_figures = False  # true for one that writes vectors

    def __init__(self, path: Path, screen: Screen, metadata: str) -> None:
        self.path = path
        self.screen = screen
        self.metadata = metadata
        self.frame = np.zeros((screen.height, screen.width, 4), np.uint8)
        self.figure: Figure | None = None

    @classmethod
    def nowhere(cls, screen: Screen) -> "Sink":
        """A sink that writes nothing, for rehearsing a scene on `screen`."""
        sink = cls(Path(), screen, "")
        sink.moving = False
        return sink

    @staticmethod
    def check_replaceable(path: Path) -> None:
        """Refuse a `path` that is no place for this format."""

    def expect(self, frames: int) -> None:
        """So many `frames` are to come. Only a storyboard knows that."""

    def wants(self, frame: int) -> bool:
        """Whether to draw and write the `frame` with that index. It is asked once of each, in order."""
        return True

    def wants_whole(self, frame: int) -> bool:
        """Whether the `frame` with that index must come as one patch, and not as its changes."""
        return False

    def write(self, patches: list[Patch]) -> None:
        """Add a frame: the one before, with `patches` over it. A held frame has none."""
        for patch in patches:
            self.frame[patch.area] = patch.pixels

    def write_figure(self, figure: Figure) -> None:
        """The frame just written, as a `figure`, if it `wants_figures`."""
        self.figure = figure

    def mark(self, name: str) -> None:
        """The frame just written is the last of the beat `name`."""

    def finish(self) -> None:
        """Complete the file."""

    def close(self) -> None:
        """Let go of the file, complete or not."""

    def image(self) -> Image.Image:
        """The latest frame."""
        return to_image(self.frame, transparent=self.screen.transparent)


def to_image(pixels: np.ndarray, *, transparent: bool) -> Image.Image:
    """Pixels as Pillow takes them.

    Args:
        pixels: (rows, columns, 4), RGBA with premultiplied alpha.
        transparent: Whether to give RGBA with straight alpha, rather than RGB.
    """
    if not transparent:
        return Image.fromarray(pixels).convert("RGB")
    rows, columns = pixels.shape[:2]
    return Image.frombytes("RGBa", (columns, rows), pixels.tobytes()).convert("RGBA")
