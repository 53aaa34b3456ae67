"""A first layer's weights, seen as pictures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import Mobject

from xorjax.geometry.box import Box
from xorjax.model import hidden_units
from xorjax.model.run import Run
from xorjax.paint.marks import Mark
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import mix
from xorjax.stage.clock import Clock
from xorjax.views.charts.pictures import as_images, tile_boxes
from xorjax.views.parts.indices import place_among
from xorjax.views.parts.key import Entry, Key
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.shading import SHADES, ramps

MOST_UNITS = 18
FULL_COLOUR = 2.2  # standard deviations of an image's own weights
SQUARE_MARK = 3  # among the marks' shapes

# In design pixels.
HEADING_HEIGHT = 46
LABEL_HEIGHT = 36
KEY_WIDTH = 400


class Templates(LiveView):
    """An image for each class of a linear model, or for a network's leading units, coloured by the weights' signs.

    Args:
        clock: The training step to show.
        run: Whose first layer to show. Its inputs are the pixels of square images.
        heading: The line above the images.
        box: Its size and its place from the frame's centre, in design pixels.
        labels: One below each image. With them comes a key to the colours.
        index: Which of the theme's colours the heading has: the run's place in a `LossChart` beside it.
        **attributes: First values of its declared attributes.

    Attributes:
        columns: The indices of the classes or units shown, in reading order.

    Example:
        self.add(Templates(clock, run, "What each class looks for", labels=run.data.classes))
        self.play(clock.play(5))
    """

    SIZE = (800, 440)
    SHOWS_MANY_RUNS = True

    def __init__(
        self,
        clock: Clock,
        run: Run,
        heading: Writing,
        box: Box | None = None,
        *,
        labels: Sequence[Writing] = (),
        index: int = 0,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        self.run = run
        self.model = run.model
        self.data = run.data
        self.heading = heading
        self.labels = labels
        self.colour = self.theme.unit(index)
        self._sign_colours = (self.theme.accent, mix(self.theme.classes[0], self.theme.panel, 0.25))
        if run.model.hidden:
            self.columns = hidden_units.leading(run.final, 0, MOST_UNITS)
        else:
            self.columns = list(range(run.data.outputs))
        room = self.box.inset(top=HEADING_HEIGHT)
        self.tiles = tile_boxes(room, len(self.columns), label_height=LABEL_HEIGHT if labels else 0, gap=12)

    def tile(self, index: int) -> Mobject:
        """An invisible mobject that stays around the image of the class or hidden unit at `index`.

        Example:
            self.play(Circumscribe(templates.tile(templates.columns[0])))
        """
        place = place_among(self, "tile", index, self.model.sizes[1], self.columns)
        return self.anchor(lambda: self.tiles[place])

    def draw_still(self, pen: Pen) -> None:
        left = self.tiles[0].left
        y = self.tiles[0].top - 30
        heading = pen.text(self.heading, left, y, LABEL + 2, self.colour, weight=500, fit=self.box.right - left)
        if self.labels:
            self._draw_key(pen, heading.right + 30, y - 14)
        for label, tile in zip(self.labels, self.tiles):
            pen.text(label, tile.x, tile.bottom + 18, SMALLEST, self.theme.muted, align=0.5, fit=tile.width + 6)

    def _draw_key(self, pen: Pen, leftmost: float, top: float) -> None:
        """Flush with the images' right edge, if it fits in the view."""
        entries = [
            Entry(Mark(SQUARE_MARK, radius=10, fill=colour, edge=colour, edge_width=0), self.words.label(name))
            for colour, name in zip(self._sign_colours, ("counts_for", "counts_against"))
        ]
        key = Key(pen, entries, KEY_WIDTH)
        left = max(max(tile.right for tile in self.tiles) - key.used, leftmost)
        if left + key.used <= self.box.right:
            key.draw(pen, left, top)

    def draw(self, pen: Pen) -> None:
        weights, _ = self.clock.snapshot(self.run).layers[0]
        images = as_images(weights[:, self.columns].T)
        reach = FULL_COLOUR * images.std((1, 2), keepdims=True) + 1e-9
        shades = (np.minimum(abs(images) / reach, 1) * (SHADES - 1)).astype(int)
        shades += np.where(images < 0, SHADES, 0)  # the second ramp
        for pixels, tile in zip(ramps(self.theme.panel, self._sign_colours, 1).take(shades), self.tiles):
            pen.image(pixels, tile)
