"""Small square images: from the data, or a layer's weights seen as pictures."""

import math
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import best_grid
from xorjax.model import hidden_units
from xorjax.model.run import Run
from xorjax.paint.marks import Mark
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import mix
from xorjax.stage.clock import Clock
from xorjax.stage.view import View
from xorjax.views.parts.key import Entry, Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.shading import SHADES, ramps


def square(values: np.ndarray) -> np.ndarray:
    """Rows of pixels as images."""
    side = math.isqrt(values.shape[-1])
    return values.reshape(*values.shape[:-1], side, side)


def _tiles(room: Box, count: int, below: float, gap: float) -> list[Box]:
    size, columns = best_grid(room, count, below, gap, gap)
    rows = -(-count // columns)
    grid = Box.centred(room.x, room.y, columns * (size + gap) - gap, rows * (size + gap + below) - gap)
    return [cell.inset(bottom=below).square() for cell in grid.cells(count, columns, gap)]


class Pictures(View):
    """Images with values from 0 to 1, each over its label. `shown` counts them, and those `accented` are in colour."""

    SIZE = (1500, 760)

    def __init__(
        self,
        images: np.ndarray,
        labels: Sequence[Writing],
        box: Box | None = None,
        *,
        accented: Sequence[int] = (),
        credit: Writing = "",
    ) -> None:
        super().__init__(box)
        self.labels, self.credit, self.shown = labels, credit, float(len(images))
        self.tiles = _tiles(self.box.inset(bottom=40 * bool(credit)), len(images), 50, 24)
        self.images, self.accented = images, accented

    def draw(self, pen: Pen) -> None:
        for index, (image, label, tile) in enumerate(zip(self.images, self.labels, self.tiles)):
            ink = pen.faded(self.shown - index)
            colour = self.theme.accent if index in self.accented else self.theme.text
            pen.fill(tile.corners, self.theme.panel)
            ink.image(
                ramps(self.theme.panel, (colour,), 1).take((image * (SHADES - 1)).astype(int)), tile, smooth=False
            )
            ink.text(label, tile.x, tile.bottom + 28, 30, align=0.5, fit=tile.width + 20)
        if self.credit:
            pen.text(
                self.credit, self.box.x, self.box.bottom - 14, SMALLEST, self.theme.muted, align=0.5, fit=self.box.width
            )


class Templates(LiveView):
    """The first layer's weights of `run`, an image for each output, coloured by sign."""

    SIZE = (800, 440)

    def __init__(
        self,
        clock: Clock,
        run: Run,
        heading: Writing,
        box: Box | None = None,
        *,
        labels: Sequence[Writing] = (),
        index: int = 0,
    ) -> None:
        super().__init__(clock, box)
        self.run, self.heading, self.labels, self.colour = run, heading, labels, self.theme.unit(index)
        self.signs = self.theme.accent, mix(self.theme.classes[0], self.theme.panel, 0.25)
        self.columns = hidden_units.leading(run.final, 0, 18) if run.model.hidden else list(range(run.model.sizes[1]))
        self.tiles = _tiles(self.box.inset(top=46), len(self.columns), 36 * bool(labels), 12)

    def draw_still(self, pen: Pen) -> None:
        left, right, y = self.tiles[0].left, max(tile.right for tile in self.tiles), self.tiles[0].top - 30
        heading = pen.text(self.heading, left, y, LABEL + 2, self.colour, weight=500, fit=self.box.right - left)
        if self.labels:
            names = map(self.words.label, ("counts_for", "counts_against"))
            key = Key(
                pen, [Entry(Mark(3, 10, colour, colour, 0), name) for colour, name in zip(self.signs, names)], 400
            )
            if (start := max(right - key.used, heading.right + 30)) + key.used <= self.box.right:
                key.draw(pen, start, y - 14)
        for label, tile in zip(self.labels, self.tiles):
            pen.text(label, tile.x, tile.bottom + 18, SMALLEST, self.theme.muted, align=0.5, fit=tile.width + 6)

    def draw(self, pen: Pen) -> None:
        weights = square(self.clock.snapshot(self.run).layers[0][0][:, self.columns].T)
        reach = 2.2 * weights.std((1, 2), keepdims=True) + 1e-9  # each on its own scale
        shades = (np.minimum(abs(weights) / reach, 1) * (SHADES - 1)).astype(int) + SHADES * (weights < 0)
        for pixels, tile in zip(ramps(self.theme.panel, self.signs, 1).take(shades), self.tiles):
            pen.image(pixels, tile)
