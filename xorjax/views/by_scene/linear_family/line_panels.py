"""Linear models side by side, which say so when their weights are too small to show."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.network import COLLAPSED
from xorjax.paint.pen import Pen
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.axes import Axes

PLATE_LEAD = 4  # it comes this much faster than its note, so that the fading line strikes no words
WIDE_GAP = 0.2  # between two rows of points, against the height of them all

# In design pixels.
FAINT_WIDTH = 3
DASH = (10, 10)
NOTE_SIZE = 28
NOTE_HEIGHT = 40
NOTE_PADDING = 10


class LinePanels(Multiples):
    """As a boundary fades, a note says why. A dashed line stays for as long as it still decides the accuracy."""

    def _draw_plane(self, pen: Pen, index: int, axes: Axes) -> None:
        super()._draw_plane(pen, index, axes)
        field = self._field(pen, index, axes)
        strength = self.boundary * (1 - field.presence)
        ink = pen.faded(strength)
        if not ink.visible:
            return
        plot = axes.box
        has_a_line = abs(field.snapshot.data_scores).max() >= COLLAPSED
        if has_a_line:
            for line in field.boundary:
                ink.within(plot).line(axes(line), self.theme.muted, FAINT_WIDTH, DASH)
        note = self.words.label("small_weights" if has_a_line else "no_weights")
        width = min(pen.measure(note, NOTE_SIZE) + 2 * NOTE_PADDING, plot.width)
        places = axes(self.panels[index].scatter(self.theme, plot, 0).x)
        plate = Box.centred(plot.x, _clear_level(plot, places), width, NOTE_HEIGHT)
        pen.faded(min(PLATE_LEAD * strength, 1)).fill(plate.corners, self.theme.panel)
        ink.text(note, plate.x, plate.y, NOTE_SIZE, align=0.5, fit=width)


def _clear_level(plot: Box, places: np.ndarray) -> float:
    """The y for a note in `plot`: in a wide gap between the points at `places` if there is one, or else at its foot."""
    levels = np.sort(places[:, 1])
    gaps = np.diff(levels)
    widest = gaps.argmax()
    if gaps[widest] > WIDE_GAP * gaps.sum():
        return float(levels[widest] + gaps[widest] / 2)
    return plot.bottom - NOTE_HEIGHT / 2
