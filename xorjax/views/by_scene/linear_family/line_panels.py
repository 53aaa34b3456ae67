"""Linear models side by side, which say so when their weights are too small to show."""

from xorjax.geometry.box import Box
from xorjax.model.network import COLLAPSED
from xorjax.paint.pen import Pen
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.axes import Axes

# In design pixels.
FAINT_WIDTH = 3
DASH = (10, 10)
NOTE_SIZE = 28
NOTE_HEIGHT = 48


class LinePanels(Multiples):
    """As a boundary fades, a note says why. A dashed line stays for as long as it still decides the accuracy."""

    def _draw_plane(self, pen: Pen, index: int, axes: Axes) -> None:
        super()._draw_plane(pen, index, axes)
        field = self._field(pen, index, axes)
        ink = pen.faded(self.boundary * (1 - field.presence))
        if not ink.visible:
            return
        plot = axes.box
        has_a_line = abs(field.snapshot.data_scores).max() >= COLLAPSED
        if has_a_line:
            for line in field.boundary:
                ink.within(plot).line(axes(line), self.theme.muted, FAINT_WIDTH, DASH)
        note = self.words.label("small_weights" if has_a_line else "no_weights")
        strip = Box(plot.left, plot.bottom - NOTE_HEIGHT, plot.width, NOTE_HEIGHT)
        ink.fill(strip.corners, self.theme.panel)
        ink.text(note, strip.x, strip.y, NOTE_SIZE, align=0.5, fit=strip.width)
