"""Two large tiles: a picture, and something to set against it."""

from typing import Any

import numpy as np

from xorjax.data.images import shifted
from xorjax.geometry.box import Box
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen, Writing
from xorjax.stage.attributes import Share
from xorjax.stage.view import View
from xorjax.views.charts.pictures import tile_boxes
from xorjax.views.charts.templates import TILE_GAP
from xorjax.views.parts.pixels import draw_pixels, pixel_box, tinted
from xorjax.views.parts.shading import blend
from xorjax.words.text import decimal

DIMMEST_MARK = 0.45  # of the accent, for a changed pixel that is black: the picture shows through its marks
DOT_RADIUS = 0.17  # of a pixel's side

# In design pixels.
LABEL_HEIGHT = 54
LABEL_SIZE = 34
VALUE_SIZE = 56
VALUE_PLATE = (150, 72)
VALUE_GAP = 14
RING_WIDTH = 7
DOT_EDGE = 1


def pair_of_tiles(box: Box) -> list[Box]:
    """Two squares that fill `box`, side by side or one over the other, with room for a label under each."""
    return tile_boxes(box, 2, LABEL_HEIGHT, TILE_GAP)


def draw_label(pen: Pen, label: Writing, tile: Box) -> None:
    """With `pen`, write `label` under `tile`."""
    pen.text(label, tile.x, tile.bottom + LABEL_HEIGHT / 2, LABEL_SIZE, align=0.5, fit=tile.width)


class ShiftedPair(View):
    """A picture, and a copy that moves sideways. The pixels that this changes are marked and counted.

    Args:
        image: (rows, columns), with values from 0 to 1.
        shift: By how many pixels the copy moves.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Attributes:
        changed: Which pixels differ once it has moved.
        example: The row and column of the one that differs most.
    """

    parted = Share(0, "how far the copy has come out from the picture")
    moved = Share(0, "how far it has been shifted")
    counted = Share(0, "the share of the pixels that have been compared, in reading order")
    marked = Share(1, "how far those that changed are filled in, and not just dotted")
    probed = Share(0, "how strongly one pixel's two values show")
    tallied = Share(1, "how strongly the count shows, once it has begun")

    def __init__(self, image: np.ndarray, shift: int, box: Box, **attributes: Any) -> None:
        super().__init__(box, **attributes)
        self.image = image
        self.shift_by = shift
        self.after = shifted(image, shift)
        self.changed = self.after != image
        self.example = _clearest_change(self.after - image)
        self.tiles = pair_of_tiles(self.box)
        self._pixels = tinted(image, self.theme, self.theme.text)

    @property
    def main_area(self) -> Box:
        return self.tiles[0]

    def draw(self, pen: Pen) -> None:
        first, second = self.tiles
        label = self.words.label
        self._draw_copy(pen, first.towards(second, self.parted))
        draw_pixels(pen, self._pixels, first)
        draw_label(pen, label("original"), first)
        if self.counted:
            self._draw_count(pen.faded(self.tallied), second)
        else:
            draw_label(pen.faded(self.moved), label("moved", shift=self.shift_by), second)
        for image, tile in zip((self.image, self.after), self.tiles):
            self._draw_probe(pen.faded(self.probed), image, tile)

    def _found(self) -> np.ndarray:
        """The changed pixels among those that have been compared."""
        order = np.arange(self.image.size).reshape(self.image.shape)
        return self.changed & (order < self.counted * self.image.size)

    def _draw_copy(self, pen: Pen, tile: Box) -> None:
        theme = self.theme
        if self.moved < 1:
            pen.fill(tile.corners, theme.panel)
            slid = self.moved * self.shift_by * tile.width / len(self.image)
            draw_pixels(pen.within(tile), self._pixels, tile._replace(left=tile.left + slid))
            return
        grey = tinted(self.after, theme, theme.text)
        gold = tinted(DIMMEST_MARK + (1 - DIMMEST_MARK) * self.after, theme, theme.accent)
        found = self._found()
        draw_pixels(pen, np.where(found, blend(grey, gold, self.marked), grey), tile)
        cell = tile.width / len(found)
        centres = (tile.left, tile.top) + cell * (np.argwhere(found)[:, ::-1] + 0.5)
        dot = Mark(CIRCLE, DOT_RADIUS * cell, theme.accent, theme.background, DOT_EDGE)
        pen.faded(1 - self.marked).marks(centres, [dot])

    def _draw_count(self, pen: Pen, tile: Box) -> None:
        pieces: list[Writing] = [self.words.label("changed"), ":\N{NO-BREAK SPACE}", *str(self._found().sum())]
        left = tile.x - pen.measure([*pieces[:2], *str(self.changed.sum())], LABEL_SIZE) / 2
        pen.text(pieces, left, tile.bottom + LABEL_HEIGHT / 2, LABEL_SIZE, self.theme.accent)

    def _draw_probe(self, pen: Pen, image: np.ndarray, tile: Box) -> None:
        """A frame around the example, and its value on the side that has more room."""
        theme = self.theme
        cell = pixel_box(tile, len(image), *self.example)
        pen.line(cell.grown(RING_WIDTH).corners, theme.background, RING_WIDTH, closed=True)
        pen.line(cell.grown(RING_WIDTH / 2).corners, theme.accent, RING_WIDTH, closed=True)
        reach = (cell.width + VALUE_PLATE[0]) / 2 + VALUE_GAP
        plate = Box.centred(cell.x + (reach if cell.x < tile.x else -reach), cell.y, *VALUE_PLATE)
        pen.fill(plate.corners, theme.background)
        pen.text(decimal(image[self.example]), plate.x, plate.y, VALUE_SIZE, theme.accent, align=0.5)


def _clearest_change(difference: np.ndarray) -> tuple[int, int]:
    """The row and column of the largest `difference`, in the third quarter of the rows, where its label fits."""
    half = len(difference) // 2
    middle = abs(difference[half : half + half // 2])
    row, column = np.unravel_index(middle.argmax(), middle.shape)
    return half + int(row), int(column)
