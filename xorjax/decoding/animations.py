"""An animated GIF, WebP or PNG, read as a video is."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageSequence

from xorjax import limits
from xorjax.decoding.backing import backing_for, on_backing
from xorjax.decoding.pictures import is_drawing, opened
from xorjax.decoding.videos import EARLY
from xorjax.errors import InputError

ANIMATED = ("GIF", "WEBP", "PNG", "AVIF")  # the further frames of a TIFF or a phone's JPEG are no animation
SHORTEST_DELAY = 20  # milliseconds. Browsers show a frame that asks for less for the usual time
USUAL_DELAY = 100


def is_animated(file: Path) -> bool:
    """Whether `file` is a picture that moves."""
    if is_drawing(file):
        return False
    with opened(file) as picture:
        return picture.format in ANIMATED and getattr(picture, "is_animated", False)


def _seconds_of(frame: Image.Image) -> float:
    frame.load()  # only then has a WebP's frame its delay
    delay = frame.info.get("duration", 0)
    return (delay if delay >= SHORTEST_DELAY else USUAL_DELAY) / 1000


class Animation:
    """The animation in `file`, to be shown on the theme's `background`."""

    def __init__(self, file: Path, background: Sequence[float]) -> None:
        self.file = file
        with opened(file) as picture:
            if getattr(picture, "n_frames", 1) * picture.width * picture.height > limits.ANIMATION_PIXELS:
                raise InputError(
                    f"{file} has more than the limit of {limits.ANIMATION_PIXELS:,} pixels in all; export it as MP4"
                )
            self.size = picture.size
            self.repeats = picture.info.get("loop", 1) != 1
            self.backing = backing_for(picture.convert("RGBA"), background)
            self.seconds = sum(map(_seconds_of, ImageSequence.Iterator(picture)))

    def frames(self, size: tuple[int, int], since: float = 0) -> Iterator[tuple[float, Any]]:
        """As `VideoFile.frames` with this `size`. Each frame builds on the last, so `since` saves nothing."""
        time = 0.0
        with Image.open(self.file) as picture:
            for frame in ImageSequence.Iterator(picture):
                whole = frame.convert("RGBA")
                yield time - EARLY, lambda whole=whole: self._pixels(whole, size)
                time += _seconds_of(frame)

    def _pixels(self, frame: Image.Image, size: tuple[int, int]) -> np.ndarray:
        picture = on_backing(frame, self.backing).convert("RGB").resize(size, Image.Resampling.BICUBIC)
        return np.array(picture.convert("RGBA")).view("<u4")[..., 0]
