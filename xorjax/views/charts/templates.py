"""A first layer's weights, seen as pictures."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model import hidden_units
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import Mark
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.charts.pictures import as_images, tile_boxes
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import place_among
from xorjax.views.parts.key import Key
from xorjax.views.parts.key_entries import Entry
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.pixels import draw_pixels, evened, sign_colours, signed
from xorjax.views.parts.tiles import SQUARE

MOST_UNITS = 18

# In design pixels.
HEADING_HEIGHT = 46
HEADING_RISE = 30  # of its middle, above the images
LABEL_HEIGHT = 36
KEY_WIDTH = 400
TILE_GAP = 12


def weight_images(snapshot: Snapshot, columns: Sequence[int]) -> np.ndarray:
    """The first layer's weights in `snapshot`, as an image for each of the classes or units in `columns`."""
    weights, _ = snapshot.layers[0]
    return as_images(weights[:, columns].T)


class Templates(LiveView):
    """An image for each class of a linear model, or for a network's leading units, coloured by the weights' signs.

    Args:
        clock: The training step to show.
        run: Whose first layer to show, as a Run or by its index. Its inputs are the pixels of square images.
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
    FOOT = 0  # design pixels that a subclass keeps free under the images

    shown = Share(1, "the share of the images that have appeared")

    def __init__(
        self,
        clock: Clock,
        run: Run | int,
        heading: Writing,
        box: Box | None = None,
        *,
        labels: Sequence[Writing] = (),
        index: int = 0,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, run=run, **attributes)
        self.heading = heading
        self.labels = labels
        self.colour = self.theme.unit(index)
        if self.model.hidden:
            self.columns = hidden_units.leading(self.run.final, 0, MOST_UNITS)
        else:
            self.columns = list(range(self.data.outputs))
        room = self.box.inset(top=HEADING_HEIGHT, bottom=self.FOOT)
        self.tiles = tile_boxes(room, len(self.columns), label_height=LABEL_HEIGHT if labels else 0, gap=TILE_GAP)

    @property
    def main_area(self) -> Box:
        return Box.enclosing(self.tiles)

    def tile(self, index: int) -> Anchor:
        """An invisible mobject that stays around the image of the class or hidden unit at `index`.

        Example:
            self.play(Circumscribe(templates.tile(templates.columns[0])))
        """
        place = place_among(self, "tile", index, self.model.sizes[1], self.columns)
        return self.anchor(lambda: self.tiles[place])

    def draw_still(self, pen: Pen) -> None:
        heading = self._write_heading(pen)
        if self.labels:
            self._draw_key(pen, heading.right + 30, self.tiles[0].top - HEADING_RISE - 14)
        self._draw_labels(pen)

    def _write_heading(self, pen: Pen) -> Box:
        width = pen.measure(self.heading, LABEL + 2, weight=MEDIUM)
        left = max(min(self.tiles[0].left, self.box.right - width), 0)
        y = self.tiles[0].top - HEADING_RISE
        return pen.text(
            self.heading, left, y, LABEL + 2, self.colour, weight=MEDIUM, fit=self.box.right - left, folds=True
        )

    def _draw_labels(self, pen: Pen) -> None:
        for label, tile in zip(self.labels, self.tiles):
            pen.text(label, tile.x, tile.bottom + 18, SMALLEST, self.theme.muted, align=0.5, fit=tile.width + 6)

    def _draw_key(self, pen: Pen, leftmost: float, top: float) -> None:
        """Flush with the images' right edge, if it fits in the view."""
        entries = [
            Entry(Mark(SQUARE, radius=10, fill=colour, edge=colour, edge_width=0), self.words.label(name))
            for colour, name in zip(sign_colours(self.theme), ("counts_for", "counts_against"))
        ]
        key = Key(pen, entries, KEY_WIDTH)
        left = max(max(tile.right for tile in self.tiles) - key.used, leftmost)
        if left + key.used <= self.box.right:
            key.draw(pen, left, top)

    def values(self) -> np.ndarray:
        """The images as they are coloured: in full from -1 and from 1."""
        return evened(weight_images(self.clock.snapshot(self.run), self.columns))

    def draw(self, pen: Pen) -> None:
        for place, (pixels, tile) in enumerate(zip(signed(self.values(), self.theme), self.tiles)):
            draw_pixels(pen.faded(self.shown * len(self.tiles) - place), pixels, tile)
