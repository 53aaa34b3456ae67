"""Where a block of text falls on the device's pixels, and which of its masks is painted there."""

import math
from functools import lru_cache

from xorjax.geometry.box import Box
from xorjax.paint.strokes import Affine, Lettering, bounds_under, scale_of
from xorjax.paint.typeset import ABOVE, BESIDE, CAP_HEIGHT, Typeset, mask
from xorjax.recipe.theme import Colour

SMALLEST_MASK_SCALE = 0.05
LARGEST_MASK = 8000  # device pixels along a piece of text, past which its mask is magnified


@lru_cache(maxsize=2048)  # most of a view's text stays put while the rest of it moves
def lettering(
    block: Typeset,
    corner: tuple[float, float],
    colour: Colour,
    matrix: Affine,
    alpha: float,
    clip: Box | None,
    density: float,
    screen: Box | None,
) -> Lettering | None:
    """The stroke that writes `block` in `colour` from its top left `corner`, unless none of it would show.

    `matrix`, `alpha`, `clip`, `density` and `screen` are the pen's.
    """
    left, top = corner
    xx, yx, xy, yy, x0, y0 = matrix
    is_natural = abs(xx - density) + abs(yy - density) + abs(yx) + abs(xy) < 1e-6
    scale = density
    if not is_natural:
        room = Box(left, top, block.width, block.height).grown(block.size)
        if screen and not bounds_under(matrix, room).meets(screen):  # a close-up leaves most text outside the frame
            return None
        scale = min(_mask_scale(scale_of(matrix)), LARGEST_MASK / max(room.width, room.height))
    _, ink = mask(block, scale)
    if not ink.width:
        return None
    page_left = left - BESIDE * block.size
    page_top = top - (ABOVE - CAP_HEIGHT) * block.size
    x = x0 + xx * page_left + xy * page_top
    y = y0 + yx * page_left + yy * page_top
    if is_natural:  # whole pixels keep it sharp
        from_mask: Affine = (1, 0, 0, 1, round(x), round(y))
        bounds = ink.shifted(round(x), round(y))
    else:
        from_mask = (xx / scale, yx / scale, xy / scale, yy / scale, x, y)
        bounds = bounds_under(from_mask, ink.grown(1)).grown(1)
    return Lettering(bounds, alpha, clip, block, colour, scale, from_mask, page=(xx, yx, xy, yy, x, y))


def _mask_scale(scale: float) -> float:
    """The next power of √2: a growing view resamples a few masks, and is not typeset for every frame."""
    octaves = math.log2(max(scale, SMALLEST_MASK_SCALE))
    return 2 ** (math.ceil(2 * octaves) / 2)
