"""Functions of one variable: fixed ones, and networks that fit one."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.polyline import simplify
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.stage.pen import LABEL, Pen, Writing
from xorjax.stage.typeset import SMALLEST
from xorjax.stage.view import View
from xorjax.theme import Colour
from xorjax.views.axes import BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.live import LiveView
from xorjax.words.text import Math, decimal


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


class CurveFits(LiveView):
    """A panel for each run: the target, each unit's piece, and their sum.

    `pieces` and `total` run from 0 to 1. `counted` is the share of each network's units that the sum takes in.
    """

    SIZE = (1728, 770)
    SLOT = Slot("curves", *SIZE)

    def __init__(self, clock: Clock, labels: Sequence[Writing], box: Box | None = None, **attributes: float) -> None:
        super().__init__(clock, box)
        self.labels, self.pieces, self.total, self.counted = labels, 1.0, 1.0, 1.0
        self.configure(**attributes)
        self.strokes: dict[Hashable, Any] = {}
        self.x, reach = self.data.x[:, 0], 1.5 * abs(self.data.y).max()
        cells = self.box.inset(top=40).cells(len(labels), 1 if self.box.height > 1.2 * self.box.width else 2, 40, 18)
        self.axes = [Axes(cell.inset(top=42), [(self.x.min(), self.x.max()), (-reach, reach)]) for cell in cells]

    def _line(self, axes: Axes, values: np.ndarray) -> np.ndarray:
        return simplify(axes(np.column_stack([self.x, values])), 60)

    def _draw_piece(self, axes: Axes, piece: np.ndarray, index: int, pen: Pen) -> None:
        pen.line(self._line(axes, piece), self.theme.unit(index), 2)

    def draw_still(self, pen: Pen) -> None:
        theme, left = self.theme, 0.0
        for name, colour, width in (("target", theme.muted, 7), ("pieces", theme.unit(0), 2), ("sum", theme.accent, 5)):
            pen.line([(left + 4, 14), (left + 38, 14)], colour, width)
            left = pen.text(self.words.label(f"curve_{name}"), left + 52, 14, SMALLEST, theme.muted).right + 30
        for axes, label in zip(self.axes, self.labels):
            pen.fill(axes.box.corners, theme.panel)
            pen.text(label, axes.box.left, axes.box.top - 22, 30, weight=500, fit=axes.box.width / 2)
            pen.line([(x, axes.box.y) for x in (axes.box.left, axes.box.right)], theme.rule, 1.5)
            pen.text(Math("y"), axes.box.left + 12, axes.box.top + 18, LABEL, theme.muted)
            pen.text(Math("x"), axes.box.right - 12, axes.box.bottom - 22, LABEL, theme.muted, align=1)
            pen.within(axes.box).faded(0.55).line(self._line(axes, self.data.y), theme.muted, 10)

    def draw(self, pen: Pen) -> None:
        for axes, run in zip(self.axes, self.clock.runs):
            self._draw_fit(pen, axes, run)

    def _draw_fit(self, pen: Pen, axes: Axes, run: Run) -> None:
        snapshot, inside = self.clock.snapshot(run), pen.within(axes.box)
        weights, bias = snapshot.layers[-1]
        pieces = weights * snapshot.forward(run.model.encoded)[-2]
        shares = np.clip(self.counted * len(pieces) - np.arange(len(pieces)), 0, 1)
        for index, (piece, share) in enumerate(zip(pieces, shares)):
            ink = inside.faded(self.pieces * (0.15 + 0.85 * share) * (0.8 if len(pieces) <= 8 else 0.45))
            ink.again(self.strokes, (run, index), partial(self._draw_piece, axes, piece, index), state=snapshot.step)
        fitted, ink = shares @ pieces + bias, pen.faded(self.total)
        inside.faded(self.total).line(self._line(axes, fitted), self.theme.accent, 4.5)
        error = decimal(np.sqrt(np.mean((fitted - self.data.y) ** 2)), 3)
        number = ink.text(list(error), axes.box.right, axes.box.top - 22, LABEL, self.theme.accent, align=1)
        ink.text(
            self.words.label("error"), number.left - 10, number.bottom, SMALLEST, self.theme.muted, align=1, valign=1
        )
