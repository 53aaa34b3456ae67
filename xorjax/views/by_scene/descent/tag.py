"""A few symbols or a number, on a backing, beside something on a surface."""

from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.views.parts.plate import draw_backing

# In design pixels.
SIZE = 32
GAP = 28
PADDING = np.array([20, 12])


class Tag(NamedTuple):
    """Its `writing` stands in the middle of its `box`, in its `colour` or else that of text."""

    box: Box
    writing: list[Writing]
    colour: Colour | None

    @classmethod
    def beside(
        cls, pen: Pen, place: np.ndarray, side: np.ndarray, writing: list[Writing], colour: Colour | None = None
    ) -> "Tag":
        """A tag that keeps clear of a place.

        Args:
            pen: Measures it.
            place: In design pixels.
            side: The direction from there to the tag, of length 1.
            writing: What it says.
            colour: That of its writing.
        """
        size = PADDING + np.array([pen.measure(writing, SIZE), SIZE])
        return cls(Box.centred(*(place + side * (GAP + size / 2)), *size), writing, colour)

    def draw(self, pen: Pen) -> None:
        """Draw it with `pen`."""
        draw_backing(pen, self.box)
        pen.text(self.writing, self.box.x, self.box.y, SIZE, self.colour, align=0.5)
