"""What surrounds a fit: a panel, ticks, a heading and a key, for a chart of any size."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.ticks import ticks
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import mix
from xorjax.stage.tween import window
from xorjax.views.parts.axes import TICKS_BELOW, Axes, Ticks
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.key import ENTRY_GAP, LINE_ROOM, draw_line_entry
from xorjax.words import Words
from xorjax.words.text import Math

MOST_TICKS = 6
GRID_OPACITY = 0.35
TUBE_IN_KEY = 0.4  # the strength of its colour
ENTRY_COMES = (0.8, 1)  # once the others in the key have made way

# In design pixels.
KEY_COMES = (880, 960)  # between these widths of a chart
TICKS_WIDTH = 56
HEADING_HEIGHT = 46
HEADING_RISE = 22  # above the plot
HEADING_SIZE = 32
ERROR_GAP = 10
ERROR_MARGIN = 6
KEY_WIDTHS = (7, 3, 5, 9)


class ChartFrame:
    """The plot and its labels. A narrow one has no key.

    Args:
        room: What it fills with its labels, in design pixels.
        across: The lowest and highest input.
        reach: The output at the top of the plot, and its negative at the bottom.
        words: The scene's.
    """

    def __init__(self, room: Box, across: tuple[float, float], reach: float, words: Words) -> None:
        self.room = room
        self.words = words
        self.plot = room.inset(left=TICKS_WIDTH, top=HEADING_HEIGHT, bottom=TICKS_BELOW)
        self.axes = Axes(self.plot, [across, (-reach, reach)])
        self._heading_y = self.plot.top - HEADING_RISE

    def draw(self, pen: Pen, label: Writing) -> None:
        """With `pen`, draw the empty plot under its `label`."""
        theme = pen.theme
        plot = self.plot
        pen.fill(self.room.corners, theme.background)  # it may lie over another
        pen.fill(plot.corners, theme.panel)
        pen.text(label, plot.left, self._heading_y, HEADING_SIZE, weight=MEDIUM, fit=plot.width / 2)
        across, up = self._ticks()
        pen.faded(GRID_OPACITY).lines(self.axes.rules(across, up), theme.rule, width=1.5)
        pen.line([(plot.left, plot.y), (plot.right, plot.y)], theme.rule, width=1.5)
        self.axes.draw_symbols(pen, [Math("x"), Math("y")], across, up)

    def _ticks(self) -> list[Ticks]:
        return [ticks(low, high, MOST_TICKS) for low, high in self.axes.extent.tolist()]

    def draw_key(self, pen: Pen, pieces: float, total: float, tube: float) -> None:
        """With `pen`, name the curves in the middle of the heading. `pieces`, `total` and `tube` are opacities."""
        theme = pen.theme
        names = [self.words.label(f"curve_{name}") for name in ("target", "pieces", "sum", "tolerance")]
        opacities = (1, pieces, total, tube)
        lengths = [
            shown * (LINE_ROOM + pen.measure(name, SMALLEST) + ENTRY_GAP) for name, shown in zip(names, opacities)
        ]
        left = self.plot.x - sum(lengths) / 2
        ink = pen.faded(float(np.interp(self.room.width, KEY_COMES, (0, 1))))
        colours = (theme.muted, theme.unit(0), theme.accent, mix(theme.panel, theme.right, TUBE_IN_KEY))
        for name, opacity, colour, width, length in zip(names, opacities, colours, KEY_WIDTHS, lengths):
            draw_line_entry(ink.faded(window(*ENTRY_COMES, opacity)), left, self._heading_y, name, colour, width=width)
            left += length

    def write_untrained(self, pen: Pen) -> None:
        """With `pen`, say at the end of the heading that training has yet to start."""
        pen.text(self.words.label("untrained"), self.plot.right, self._heading_y, SMALLEST, pen.theme.muted, align=1)

    def write_error(self, pen: Pen, error: str) -> Box:
        """With `pen`, write `error` at the end of the heading, and return the box around it and its name."""
        theme = pen.theme
        number = pen.text(list(error), self.plot.right, self._heading_y, HEADING_SIZE, theme.accent, align=1)
        right = number.left - ERROR_GAP
        label = self.words.label("error")
        name = pen.text(label, right, number.bottom, SMALLEST, theme.muted, align=1, valign=1)
        return number.inset(left=name.left - number.left).grown(ERROR_MARGIN)
