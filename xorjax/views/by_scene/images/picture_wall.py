"""A wall of the data's pictures, with a camera that goes in on one until its pixels are numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.views.charts.pictures import CREDIT_HEIGHT, as_images
from xorjax.views.parts.easing import steady_zoom
from xorjax.views.parts.pixels import draw_pixels, pixel_box, tinted
from xorjax.views.parts.shading import pack
from xorjax.words.text import decimal

# How close the camera is.
WHOLE_WALL = 0
ONE_PICTURE = 1
NUMBERS = 2
NAMES_GO = (0, 0.04)
NUMBERS_COME = (0.3, 0.9)  # of the way from one picture to its numbers

GUTTER = 2  # between two pictures, in their own pixels
FEWEST_COLUMNS = 3
BRIGHT = 0.55  # from this value on, a pixel's number takes the background's colour

# In design pixels.
READABLE_PIXEL = 61  # the side of one that holds its number
NAME_SIZE = 30
NAME_GAP = 20
WIDEST_NAME = 260


class PictureWall(View):
    """A row of pictures for each class. One picture is its subject, and stands in the middle of its row.

    Args:
        data: Its inputs are the pixels of square images.
        subject: That picture's row in the data.
        names: One for each class.
        box: Its size and its place from the frame's centre, in design pixels.
        credit: The line below the wall.
        **attributes: First values of its declared attributes.
    """

    closeness = Number(WHOLE_WALL, "0 for the whole wall, 1 for the subject, and 2 for its numbers", low=0, high=2)
    panned = Share(0, "how far the closest view has gone down the subject")
    ruled = Share(0, "how strongly the lines between its pixels show")
    others = Share(1, "how strongly the other pictures show")

    def __init__(
        self, data: Dataset, subject: int, names: Sequence[Writing], box: Box, credit: Writing, **attributes: Any
    ) -> None:
        super().__init__(box, **attributes)
        self.image = as_images(data.x[subject])
        self.side = len(self.image)
        self.credit = credit
        classes = np.unique(data.y).tolist()
        self.names = [names[each] for each in classes]

        name_width = min(max(self.pen.measure(name, NAME_SIZE) for name in self.names), WIDEST_NAME)
        room = self.box.inset(left=name_width + NAME_GAP, bottom=CREDIT_HEIGHT if credit else 0)
        pitch = min(room.height / len(classes), room.width / FEWEST_COLUMNS)
        columns = round(room.width / pitch)
        pitch = min(pitch, room.width / columns)
        self.wall = Box.centred(room.x, room.y, columns * pitch, len(classes) * pitch)

        others = [np.setdiff1d(np.flatnonzero(data.y == each), subject)[:columns] for each in classes]
        self._mosaic = self._tiled([as_images(data.x[rows]) for rows in others], columns)
        place = classes.index(data.y[subject]) * columns + columns // 2
        margin = pitch * GUTTER / (self.side + GUTTER) / 2
        self._home = self.wall.cells(len(classes) * columns, columns)[place].grown(-margin)
        self._pixels = tinted(self.image, self.theme, self.theme.text)

    def subject(self) -> Anchor:
        """An anchor around the subject."""
        return self.anchor(self._tile)

    def _tiled(self, rows: Sequence[np.ndarray], columns: int) -> np.ndarray:
        """One image of all the pictures in `rows`, which is much quicker to draw than each by itself."""
        pitch = self.side + GUTTER
        mosaic = np.full((len(rows), pitch, columns, pitch), pack(np.array(self.theme.background)))
        inside = slice(GUTTER // 2, GUTTER // 2 + self.side)
        for row, pictures in enumerate(rows):
            for column, pixels in enumerate(tinted(pictures, self.theme, self.theme.text)):
                mosaic[row, inside, column, inside] = pixels
        return mosaic.reshape(len(rows) * pitch, -1)

    def _tile(self) -> Box:
        """Where the subject lies. It grows by the same factor for each step closer, as under a real zoom."""
        whole = self.box.square()
        side = max(READABLE_PIXEL * self.side, whole.width + self.side)
        top = (self.box.height - side) * (self.panned if side > self.box.height else 0.5)
        closest = Box(self.box.x - side / 2, top, side, side)
        if self.closeness > ONE_PICTURE:
            return _zoomed(whole, closest, self.closeness - ONE_PICTURE)
        return _zoomed(self._home, whole, self.closeness)

    def draw(self, pen: Pen) -> None:
        tile = self._tile()
        home = self._home
        inside = pen.within(self.box)
        on_the_wall = inside.faded(self.others).zoomed(tile.width / home.width, (home.x, home.y), (tile.x, tile.y))
        draw_pixels(on_the_wall, self._mosaic, self.wall)
        draw_pixels(inside, self._pixels, tile)
        self._draw_rules(inside.faded(self.ruled), tile)
        self._draw_numbers(inside.faded(window(*NUMBERS_COME, self.closeness - ONE_PICTURE)), tile)

        named = 1 - window(*NAMES_GO, self.closeness)
        for name, row in zip(self.names, self.wall.cells(len(self.names), columns=1)):
            on_the_wall.faded(named).text(name, row.left - NAME_GAP, row.y, NAME_SIZE, align=1, fit=WIDEST_NAME)
        if self.credit:
            y = self.wall.bottom + CREDIT_HEIGHT / 2
            pen.faded(named).text(self.credit, self.box.x, y, SMALLEST, self.theme.muted, align=0.5, fit=self.box.width)

    def _draw_rules(self, pen: Pen, tile: Box) -> None:
        for offset in np.linspace(0, tile.width, self.side + 1).tolist():
            x = tile.left + offset
            y = tile.top + offset
            pen.line([(x, tile.top), (x, tile.bottom)], self.theme.background)
            pen.line([(tile.left, y), (tile.right, y)], self.theme.background)

    def _draw_numbers(self, pen: Pen, tile: Box) -> None:
        if not pen.visible:
            return
        scale = tile.width / (READABLE_PIXEL * self.side)
        ink = pen.zoomed(scale, (0, 0), (tile.left, tile.top))
        at_full_size = Box(0, 0, tile.width / scale, tile.height / scale)
        for (row, column), value in np.ndenumerate(self.image):
            seen = pixel_box(tile, self.side, row, column).overlap(self.box)
            if seen.width and seen.height:
                cell = pixel_box(at_full_size, self.side, row, column)
                colour = self._ink_on(value)
                ink.text(decimal(value), cell.x, cell.y, SMALLEST, colour, align=0.5)

    def _ink_on(self, value: float) -> Colour:
        if value > BRIGHT:
            return self.theme.background
        return self.theme.text if value else self.theme.muted


def _zoomed(far: Box, near: Box, share: float) -> Box:
    """The box that is `share` of the way through a steady zoom from `far` to `near`."""
    return far.towards(near, steady_zoom(share, growth=near.width / far.width))
