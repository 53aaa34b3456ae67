"""Functions of one variable."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import LABEL, Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Number
from xorjax.stage.last_result import LastResult
from xorjax.stage.view import View
from xorjax.views.parts.axes import TICKS_BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.parts.places import coordinates
from xorjax.views.parts.window import fineness

SEGMENTS = 160  # in each curve


class Graph(View):
    """Curves on labelled axes.

    Args:
        curves: For each, a function of an array of x, and a colour as red, green and blue from 0 to 1.
        extent: The lowest and highest x, and the same for y.
        names: Those of the two axes.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        graph = Graph([(np.tanh, (1, 0.8, 0.3))], [(-3, 3), (-1, 1)], ("z", "tanh z"), drawn=0)
        self.play(graph.to(2, drawn=1))
    """

    SIZE = (800, 420)
    SLOT = Slot("graph", *SIZE)

    drawn = Number(lambda view: len(view.curves), "how many of the curves have been traced", low=0)

    def __init__(
        self,
        curves: Sequence[tuple[Callable[[np.ndarray], np.ndarray], Colour]],
        extent: Sequence[tuple[float, float]],
        names: tuple[Writing, Writing],
        box: Box | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(box, **attributes)
        self.curves = list(curves)
        self.names = names
        x_span, y_span = extent
        self.up = spaced_ticks(self.pen, y_span, self.box.height - 60, across=False)
        plot = self.box.inset(left=tick_width(self.pen, self.up), top=50, right=14, bottom=TICKS_BELOW + 42)
        self.axes = Axes(plot, extent)
        self.across = spaced_ticks(self.pen, x_span, plot.width, across=True)
        self._last_lines = LastResult[list[np.ndarray]]()
        self._lines(SEGMENTS)  # a function that fails does so here, and not in the middle of a render

    def c2p(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Manim's point for (`x`, `y`) on the axes, as in `Dot(graph.c2p(0, 0.5))`."""
        return self.to_scene(self.axes(coordinates(self, x, y)))

    def _lines(self, segments: int) -> list[np.ndarray]:
        """Each curve, in design pixels."""
        return self._last_lines(segments, lambda: self._trace(segments))

    def _trace(self, segments: int) -> list[np.ndarray]:
        left, right = self.axes.extent[0]
        x = np.linspace(left, right, segments + 1)
        return [self.axes(np.column_stack([x, function(x)])) for function, _ in self.curves]

    def draw(self, pen: Pen) -> None:
        self._draw_axes(pen)
        inside = pen.within(self.axes.box.grown(4))
        lines = self._lines(SEGMENTS * fineness(pen))
        for index, (line, (_, colour)) in enumerate(zip(lines, self.curves)):
            traced = max(round(len(line) * (self.drawn - index)), 0)
            inside.line(line[:traced], colour, width=5)

    def _draw_axes(self, pen: Pen) -> None:
        plot = self.axes.box
        theme = self.theme
        zero, _ = self.axes((0, 0))
        upright = zero if plot.left <= zero <= plot.right else plot.left
        pen.line([(plot.right, plot.bottom), (plot.left, plot.bottom)], theme.rule)
        pen.line([(upright, plot.top), (upright, plot.bottom)], theme.rule)
        self.axes.draw_ticks(pen, self.across, self.up)
        x_name, y_name = self.names
        pen.text(x_name, plot.x, plot.bottom + TICKS_BELOW + 24, LABEL, theme.muted, align=0.5, fit=plot.width)
        pen.text(y_name, x=0, y=14, size=LABEL, colour=theme.muted, fit=self.box.width)
