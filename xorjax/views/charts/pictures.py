"""Small square images, each over its label."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import best_grid
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Numbers
from xorjax.stage.view import View
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.pixels import draw_pixels, tinted

CREDIT_HEIGHT = 40  # design pixels


def as_images(values: np.ndarray) -> np.ndarray:
    """`values`, whose last axis holds an image's pixels, as square images."""
    side = math.isqrt(values.shape[-1])
    return values.reshape(*values.shape[:-1], side, side)


def tile_boxes(room: Box, count: int, label_height: float, gap: float) -> list[Box]:
    """The largest squares that fit, in reading order.

    Args:
        room: What they may fill, in design pixels.
        count: How many there are.
        label_height: What to keep free below each.
        gap: What to leave between neighbours.
    """
    side, columns = best_grid(room, count, label_height, gap, gap)
    rows = math.ceil(count / columns)
    grid = Box.centred(room.x, room.y, columns * (side + gap) - gap, rows * (side + gap + label_height) - gap)
    return [cell.inset(bottom=label_height).square() for cell in grid.cells(count, columns, gap)]


class Pictures(View):
    """A grid of grey images.

    Args:
        images: (images, rows, columns), with values from 0 to 1.
        labels: One below each image.
        box: Its size and its place from the frame's centre, in design pixels.
        accented: The indices of those to draw in the accent colour.
        credit: The line below them all.
        **attributes: First values of its declared attributes.

    Example:
        gallery = Pictures(np.random.rand(3, 28, 28), ["a", "b", "c"], shown=0)
        self.play(gallery.to(2, shown=3))
    """

    SIZE = (1500, 760)

    shown = Number(lambda view: len(view.images), "how many of the images have appeared", low=0)
    images = Numbers(lambda view: view._first_images, "their pixels, from 0 to 1")

    def __init__(
        self,
        images: np.ndarray,
        labels: Sequence[Writing],
        box: Box | None = None,
        *,
        accented: Sequence[int] = (),
        credit: Writing = "",
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self._first_images = images
        self.labels = labels
        self.accented = accented
        self.credit = credit
        room = self.box.inset(bottom=CREDIT_HEIGHT) if credit else self.box
        self.tiles = tile_boxes(room, len(images), label_height=50, gap=24)

    def tile(self, index: int) -> Anchor:
        """An invisible mobject that stays around the image at `index`, as in `Circumscribe(gallery.tile(2))`."""
        index = checked_index(self, "tile", index, len(self.tiles))
        return self.anchor(lambda: self.tiles[index])

    def draw(self, pen: Pen) -> None:
        theme = self.theme
        for index, (image, label, tile) in enumerate(zip(self.images, self.labels, self.tiles)):
            pen.fill(tile.corners, theme.panel)
            colour = theme.accent if index in self.accented else theme.text
            ink = pen.faded(self.shown - index)
            draw_pixels(ink, tinted(image, theme, colour), tile)
            ink.text(label, tile.x, tile.bottom + 28, size=30, align=0.5, fit=tile.width + 20)
        if self.credit:
            box = self.box
            pen.text(self.credit, box.x, box.bottom - 14, SMALLEST, theme.muted, align=0.5, fit=box.width)
