"""A landscape of loss, drawn as flat bands between its contours."""

from functools import lru_cache

import contourpy
import numpy as np

from xorjax.paint.colours import ramp
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme

LEVELS = 2 ** np.arange(-7, 30, 0.25)  # the losses that may have a contour
MOST_LEVELS = 24  # in view. Past this, only the highest are drawn, so that the valley's floor is flat.
SHADES = 48
STRENGTH = 0.62  # of the colour, at the greatest loss in view
RIPPLE = 4  # bands that are fading in at once
LINE_OPACITY = 0.3
LINE_WIDTH = 1.6  # design pixels


@lru_cache(maxsize=4)
def _shades(theme: Theme) -> list[Colour]:
    shares = STRENGTH * np.linspace(0, 1, SHADES)
    return [(red, green, blue) for red, green, blue in ramp(theme.panel, theme.unit(1), shares).tolist()]


def draw_terraces(pen: Pen, places: np.ndarray, losses: np.ndarray, grown: float) -> None:
    """Draw the bands, from the panel's own colour for the least loss to a strong one for the greatest.

    Args:
        pen: What to draw with.
        places: A grid, (rows, columns, 2), in design pixels.
        losses: The loss at each.
        grown: As it goes from 0 to 1, the bands ripple out from the lowest.
    """
    highest = losses.max()
    levels = LEVELS[(losses.min() < LEVELS) & (highest > LEVELS)][-MOST_LEVELS:]
    if not len(levels):
        return
    edges = np.append(levels, highest)
    lowest = max(losses.min(), highest * LEVELS[0] / LEVELS[MOST_LEVELS], LEVELS[0] / 2)
    shades = np.interp(np.log(edges[1:]), np.log([lowest, highest]), [0, SHADES - 1]).astype(int)
    x, y = places.transpose(2, 0, 1)
    tracer = contourpy.contour_generator(x, y, losses, line_type="Separate", fill_type="ChunkCombinedOffset")
    front = grown * (len(levels) + RIPPLE)
    inks = [pen.faded((front - rank) / RIPPLE) for rank in range(len(levels))]
    for ink, shade, ([corners], [starts]) in zip(inks, shades, tracer.multi_filled(edges)):
        if corners is not None:
            ink.lines(np.split(corners, starts[1:-1]), _shades(pen.theme)[shade], width=None, closed=True)
    for ink, lines in zip(inks, tracer.multi_lines(levels)):
        ink.faded(LINE_OPACITY).lines(lines, pen.theme.muted, LINE_WIDTH)
