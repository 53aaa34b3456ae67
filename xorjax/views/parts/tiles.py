"""A tile under each point that lies in another region than the model gives it, in the colour of that one."""

from functools import lru_cache

from xorjax.paint.marks import Mark
from xorjax.recipe.theme import Theme
from xorjax.views.parts.shading import sure_colour

SQUARE = 3  # among the marks' shapes

# As shares of a point's radius.
TILE_RADIUS = 2.3
TILE_EDGE = 0.2


@lru_cache(maxsize=64)
def tile_marks(theme: Theme, classes: int, radius: float) -> list[Mark]:
    """A tile for each of so many `classes`, in the colours of `theme`, for points of this `radius`."""
    colours = [sure_colour(theme, index) for index in range(classes)]
    return [Mark(SQUARE, TILE_RADIUS * radius, colour, theme.text, TILE_EDGE * radius) for colour in colours]
