"""A landscape of loss, drawn as flat bands between its contours."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import contourpy
import numpy as np

from xorjax.paint.colours import ramp
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme

BANDS = 18  # in the steepest slice
DEEPEST = 100  # a loss so many times under the greatest in view is on the valley's floor
TINY_LOSS = 1e-9  # added to each, so that 0 has a logarithm
LEAST_RISE = 1e-3  # in the logarithm, from one contour to the next
SHADES = 48
STRENGTH = 0.62  # of the colour, at the greatest loss in view
RIPPLE = 4  # bands that are fading in at once
LINE_OPACITY = 0.3
LINE_WIDTH = 1.6  # design pixels


@lru_cache(maxsize=4)
def _shades(theme: Theme) -> list[Colour]:
    shares = STRENGTH * np.linspace(0, 1, SHADES)
    return [(red, green, blue) for red, green, blue in ramp(theme.panel, theme.unit(1), shares).tolist()]


def _span(losses: np.ndarray) -> np.ndarray:
    """The logarithms of the valley's floor, and of the greatest of `losses`."""
    highest = float(losses.max()) + TINY_LOSS
    return np.log([max(losses.min(), highest / DEEPEST), highest])


class Terraces:
    """Each contour is at the same multiple of the loss on the one before, and keeps its loss as the slice moves.

    Args:
        places: A grid, (rows, columns, 2), in design pixels.
        slices: The losses at it, in the slices that set that multiple.
    """

    def __init__(self, places: np.ndarray, slices: Iterable[np.ndarray]) -> None:
        self.x, self.y = places.transpose(2, 0, 1)
        self.rise = max(*(np.ptp(_span(losses)) / BANDS for losses in slices), LEAST_RISE)

    def levels(self, losses: np.ndarray) -> np.ndarray:
        """The losses that have a contour, in a slice with these `losses`."""
        floor, top = _span(losses) / self.rise
        return np.exp(self.rise * np.arange(np.ceil(floor), top))

    def draw(self, pen: Pen, losses: np.ndarray, grown: float) -> None:
        """Draw a slice, from the panel's own colour for its least loss to a strong one for its greatest.

        Args:
            pen: What to draw with.
            losses: That at each place of the grid.
            grown: As it goes from 0 to 1, the bands ripple out from the lowest.
        """
        levels = self.levels(losses)
        edges = np.append(levels, np.inf)
        shades = np.interp(np.log(levels) + self.rise, _span(losses), [0, SHADES - 1]).astype(int)
        front = grown * (len(levels) + RIPPLE)
        inks = [pen.faded((front - rank) / RIPPLE) for rank in range(len(levels))]
        tracer = contourpy.contour_generator(
            self.x, self.y, losses, line_type="Separate", fill_type="ChunkCombinedOffset"
        )
        for ink, shade, low, high in zip(inks, shades, edges, edges[1:]):
            band: Any = tracer.filled(low, high)
            [corners], [starts] = band
            if corners is not None:
                ink.lines(np.split(corners, starts[1:-1]), _shades(pen.theme)[shade], width=None, closed=True)
        for ink, lines in zip(inks, tracer.multi_lines(levels)):
            ink.faded(LINE_OPACITY).lines(lines, pen.theme.muted, LINE_WIDTH)
