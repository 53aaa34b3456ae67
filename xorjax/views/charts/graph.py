"""Functions of one variable."""

from collections.abc import Callable, Sequence

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.view import View
from xorjax.views.parts.axes import BELOW, Axes, spaced_ticks, tick_width


class Graph(View):
    """Curves on labelled axes. `drawn` counts how many have been traced."""

    SIZE = (800, 420)
    SLOT = Slot("graph", *SIZE)

    def __init__(
        self,
        curves: Sequence[tuple[Callable[[np.ndarray], np.ndarray], Colour]],
        extent: Sequence[tuple[float, float]],
        names: tuple[Writing, Writing],
        box: Box | None = None,
    ) -> None:
        super().__init__(box)
        self.names, self.drawn = names, float(len(curves))
        self.up = spaced_ticks(self.pen, extent[1], self.box.height - 60, across=False)
        self.axes = Axes(self.box.inset(tick_width(self.pen, self.up), 50, 14, BELOW + 42), extent)
        self.across = spaced_ticks(self.pen, extent[0], self.axes.box.width, across=True)
        x = np.linspace(*extent[0], 161)
        self.curves = [(self.axes(np.column_stack([x, function(x)])), colour) for function, colour in curves]

    def draw(self, pen: Pen) -> None:
        plot, theme = self.axes.box, self.theme
        pen.line(plot.corners[2:], theme.rule)
        pen.line([(self.axes((0, 0))[0], y) for y in (plot.top, plot.bottom)], theme.rule)
        self.axes.draw_ticks(pen, self.across, self.up)
        pen.text(self.names[0], plot.x, plot.bottom + BELOW + 24, LABEL, theme.muted, align=0.5, fit=plot.width)
        pen.text(self.names[1], 0, 14, LABEL, theme.muted, fit=self.box.width)
        for index, (line, colour) in enumerate(self.curves):
            pen.within(plot.grown(4)).line(line[: max(round(len(line) * (self.drawn - index)), 0)], colour, 5)
