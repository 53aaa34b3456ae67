"""Where a label can stand in a chart."""

from collections.abc import Iterable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.views.charts.curve import Curve

PLACES_ACROSS = 12

# In design pixels.
LABEL_HEIGHT = 34
LABEL_INSET = 6  # on either side of its words
OVERHANG = 14  # above the plot, where the heading leaves room


class LabelRoom:
    """Gives out places that are clear of the ticks, of the whole of every curve, and of each other.

    Args:
        plot: The area between the axes, in design pixels.
        curves: Those that will be drawn in it.
        taken: What else is in the way.
    """

    def __init__(self, plot: Box, curves: Sequence[Curve], taken: Sequence[Box]) -> None:
        self.plot = plot
        self._curves = curves
        self._taken = list(taken)

    def row(self, y: float, width: float) -> list[Box]:
        """Places of this `width` whose middle is at `y`, from the right of the plot to its left."""
        lefts = np.linspace(self.plot.right - width, self.plot.left, PLACES_ACROSS)
        return [Box(left, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT) for left in lefts.tolist()]

    def around(self, y: float, width: float) -> list[Box]:
        """Places of this `width` all over the plot, from the level `y` outwards."""
        middles = np.arange(self.plot.top + LABEL_HEIGHT / 2, self.plot.bottom, LABEL_HEIGHT / 2)
        nearest_first = middles[np.argsort(abs(middles - y))]
        return [box for middle in nearest_first.tolist() for box in self.row(middle, width)]

    def take(self, box: Box) -> Box:
        """Keep later labels out of `box`, and return it."""
        self._taken.append(box)
        return box

    def claim(self, places: Iterable[Box]) -> Box | None:
        """Take the first of `places` that is clear, if any is."""
        box = next(filter(self._is_clear, places), None)
        return box and self.take(box)

    def _is_clear(self, box: Box) -> bool:
        plot = self.plot
        if box.left < plot.left or box.top < plot.top - OVERHANG or box.bottom > plot.bottom:
            return False
        if any(map(box.meets, self._taken)):
            return False
        return not any(curve.crosses(box) for curve in self._curves)
