"""Large planes of the four corners, on which a third feature is worked out."""

from functools import cached_property

import numpy as np

from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Share
from xorjax.views.panels.large import LargePanel
from xorjax.views.parts.number_tags import NumberTags
from xorjax.words.text import Math, short

GLOW_CELLS = 160  # samples along a side
GLOW_OPACITY = 0.7  # where the feature is largest
CREASE_WIDTH = 4  # design pixels
CREASE_DASH = (12, 14)


class SquaresPanel(LargePanel):
    """Each corner's sum of squares, which is the sum of its inputs. It takes LargePanel's arguments."""

    worked = Share(0, "how many of the corners are worked out")

    def draw_over(self, pen: Pen) -> None:
        NumberTags(self, self._working).draw_in_turn(pen, self.worked)

    def _working(self, row: int) -> list[Writing]:
        x1, x2 = map(short, self.data.x[row])
        return [Math(f"{x1}^2 + {x2}^2 = {x1} + {x2}", f"{x1}² + {x2}² = {x1} + {x2}")]


class HingePanel(LargePanel):
    """The feature max(0, x1 + x2 − 1): first the sum, and then the cut. It takes LargePanel's arguments."""

    summed = Share(0, "how many of the corners show their sum")
    cut = Share(0, "how far the sums have given way to the feature, and its glow has come")

    def _sum(self, row: int) -> list[Writing]:
        x1, x2 = self.data.x[row]
        return [Math(f"{short(x1)} + {short(x2)} − 1 = {short(x1 + x2 - 1)}")]

    def _feature(self, row: int) -> list[Writing]:
        total = short(self.data.x[row].sum() - 1)
        value = short(self.model.features[-1](self.data.x)[row])
        return [Math(f"max(0, {total}) = {value}")]

    @property
    def _colour(self) -> Colour:
        return self.panels.colours[self.index] if self.panels.colours else self.theme.accent

    @cached_property
    def _glow(self) -> np.ndarray:
        """Its colour, as strong as the feature is large."""
        points = grid(self.axes.extent, GLOW_CELLS)[::-1]
        values = self.model.features[-1](points.reshape(-1, 2)).reshape(GLOW_CELLS, GLOW_CELLS, 1)
        premultiplied = GLOW_OPACITY * values / values.max() * (*self._colour, 1)
        return np.round(255 * premultiplied).astype(np.uint8).view(np.uint32)[..., 0]

    def draw_under(self, pen: Pen) -> None:
        pen.faded(self.cut).image(self._glow, self.axes.box, samples=True, opaque=False)
        low, high = self.axes.extent[1]
        start, end = self.axes([(1 - high, high), (1 - low, low)])
        crease = [start, start + self.summed * (end - start)]
        pen.faded(self.summed).line(crease, self._colour, CREASE_WIDTH, CREASE_DASH)

    def draw_over(self, pen: Pen) -> None:
        NumberTags(self, self._sum).draw_in_turn(pen.faded(1 - 2 * self.cut), self.summed)
        NumberTags(self, self._feature).draw_in_turn(pen.faded(2 * self.cut - 1), 1)
