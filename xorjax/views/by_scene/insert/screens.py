"""A lecturer's picture, and their video."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from xorjax.decoding.animations import Animation
from xorjax.decoding.backing import backing_for, on_backing
from xorjax.decoding.videos import VideoFile
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Number
from xorjax.stage.tween import Tween, steady
from xorjax.stage.view import View
from xorjax.views.by_scene.card.excerpts import packed

BLANK = 12  # levels between the darkest and the lightest of a frame that shows nothing
LAST_MOMENT = 0.004  # seconds before its end, at which an animation has not yet started again


class Print(View):
    """A `picture` in a `box` of this `size` in the film's pixels. If its ink would be lost, it gets a plate."""

    def __init__(self, picture: Image.Image, box: Box, size: tuple[int, int]) -> None:
        super().__init__(box)
        backed = on_backing(picture, backing_for(picture, self.theme.background))
        self.pixels = packed(backed.resize(size, Image.Resampling.LANCZOS))

    def draw_still(self, pen: Pen) -> None:
        pen.image(self.pixels, self.box)


class Projection(View):
    """Moving pictures, which start again if they are played past their end.

    Args:
        source: What it plays.
        box: Where, in design pixels from the centre.
        size: The film's pixels in that box, across and down.
    """

    second = Number(0, "how long it has played", low=0)

    def __init__(self, source: VideoFile | Animation, box: Box, size: tuple[int, int]) -> None:
        super().__init__(box)
        self.source = source
        self.size = size
        self._frames: Iterator[tuple[float, Any]] | None = None
        self._next: tuple[float, Any] | None = None
        self._asked = 0.0  # the latest second
        self._pixels = np.zeros((1, 1), "<u4")

    def play(self, seconds: float, fps: float) -> Tween:
        """Play for so many `seconds` at its own speed, in a film of this `fps`."""
        frames = max(math.ceil((seconds - LAST_MOMENT) * fps), 1)

        def second(share: float) -> float:
            """A frame of the film is drawn as it ends, and shows the moment at which it begins."""
            return max(seconds - LAST_MOMENT if share == 1 else (share * frames - 1) / fps, 0)

        return Tween(self, frames / fps, steady, second=second)

    def pose(self) -> None:
        """For a handout: a video that has faded out shows its middle."""
        colours = self._pixels_at(self.second).view(np.uint8).reshape(-1, 4)
        if np.ptp(colours, axis=0).max() < BLANK:
            self.second /= 2

    def draw(self, pen: Pen) -> None:
        pen.image(self._pixels_at(self.second), self.box, opaque=False)

    def _pixels_at(self, second: float) -> np.ndarray:
        """The same array for as long as a frame lasts, so that it is painted only once."""
        second %= self.source.seconds
        due = None
        if self._frames is None or second < self._asked:
            self._frames = self.source.frames(self.size, second)
            due = next(self._frames, None)
            self._next = next(self._frames, None)
        self._asked = second
        while self._next and self._next[0] <= second:
            due = self._next
            self._next = next(self._frames, None)
        if due:
            _, pixels = due
            self._pixels = pixels()
        return self._pixels
