"""The loss through training, against the loss of guessing."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.ticks import log_ticks
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.stage.pen import LABEL, Pen
from xorjax.stage.typeset import SMALLEST
from xorjax.theme import Colour
from xorjax.views.axes import BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.key import GAP, LINE, draw_line_entry
from xorjax.views.live import LiveView
from xorjax.words.text import Math, decimal

PIECE = 24  # points per stroke: as the curve grows, only its last piece is repainted


class Curve:
    """A series over the steps, thinned to its lowest and highest value in each column of pixels."""

    def __init__(self, values: np.ndarray, chart: "LossChart", columns: int) -> None:
        steps = np.flatnonzero(np.isfinite(values))
        if len(steps) > columns:
            column = (chart.along(steps) / chart.along(chart.span) * columns / 2).astype(int)
            order = np.lexsort((values[steps], column))
            ends = np.flatnonzero(np.diff(column, append=-1))
            steps = steps[np.unique([0, len(steps) - 1, *order[ends], *order[np.append(0, ends[:-1] + 1)]])]
        self.steps = steps
        self.strokes: dict[Hashable, Any] = {}
        self.places = chart.axes(np.column_stack([chart.along(steps), values[steps].clip(max=50 * chart.top)]))

    def draw(self, pen: Pen, step: float, x: float, colour: Colour, width: float) -> np.ndarray:
        """Draw it up to `step`, which lies at `x`, and return where it ends."""
        x = min(x, self.places[-1, 0])
        head = np.array([x, np.interp(x, *self.places.T)])
        count = int(self.steps.searchsorted(step, side="right"))
        whole = (count - 1) // PIECE * PIECE if pen.alpha == 1 else 0  # faint pieces would darken where they meet

        def draw_pieces(ink: Pen) -> None:
            for start in range(0, whole, PIECE):
                ink.again(
                    self.strokes,
                    start,
                    partial(Pen.line, points=self.places[start : start + PIECE + 1], colour=colour, width=width),
                    state=colour,
                )

        pen.again(self.strokes, "pieces", draw_pieces, state=(whole, colour))
        pen.line(np.concatenate([self.places[whole:count], head[None]]), colour, width)
        return head


class LossChart(LiveView):
    """Every run of the clock, in `colours`. `measure` is "loss", "mistakes" or "test_percent".

    The perceptron's loss says little, so its mistakes are charted."""

    SIZE = (860, 520)
    SLOT = Slot("loss", *SIZE)

    def __init__(
        self,
        clock: Clock,
        box: Box | None = None,
        *,
        colours: Sequence[Colour] | None = None,
        measure: str = "loss",
        span: int | None = None,
    ) -> None:
        super().__init__(clock, box)
        runs, pen = clock.runs, self.pen
        self.colours = colours or (
            [self.theme.accent] if len(runs) == 1 else list(map(self.theme.unit, range(len(runs))))
        )
        self.measure = "mistakes" if all(run.model.loss == "perceptron" for run in runs) else measure
        is_loss = self.measure == "loss"
        series = [self._series(run) for run in runs]
        tested = self.run.test_loss is not None and len(runs) == 1 and is_loss
        guesses = {round(run.model.guessing_loss or 0, 6) for run in runs}
        self.guess = guesses.pop() if len(guesses) == 1 and is_loss else 0
        # A brief spike may leave the chart, or it would flatten the rest. A run that blows up sets no scale.
        steady = [values for run, values in zip(runs, series) if run.diverged is None] + [
            self.run.metrics[:, 2]
        ] * tested
        usual = [
            max(v[-1], v[0] * (v[0] < (3 * self.guess or np.inf)), 1.4 * self.guess, 2 * np.nanpercentile(v, 90))
            for v in steady
        ]
        heights = np.minimum(usual, [np.nanmax(v) for v in steady]) if steady else [v[0] for v in series]
        self.top = float(max(1.06 * max(heights), self.guess * (1.2 if self.box.height > 400 else 1.4), 1e-6))
        bottom = 10 * (min(np.nanmin(v) for v in series) // 10) if self.measure == "test_percent" else 0
        self.top = 100 if self.measure == "test_percent" else self.top
        self.span = max(span or clock.last, 1)
        # A chart whose span is fixed ahead of its runs keeps one kind of axis for them all.
        self.logarithmic = self.span >= 100 and (bool(span) or measure == "test_percent" or clock.pace.front_loaded)
        self.up = spaced_ticks(
            pen, (bottom, self.top), self.box.height - 90, across=False, least_spacing=self.measure == "mistakes"
        )
        self.low = self.box.height < 330  # the axis's name then moves up beside the heading
        plot = self.box.inset(tick_width(pen, self.up), 46, 10, BELOW + 38 * (not self.low))
        self.axes = Axes(plot, [(0, self.along(self.span)), (bottom, self.top)])
        if self.logarithmic:
            across = log_ticks(self.span, int(plot.width / 140))
            if plot.width * (1 - self.along(across[-1][0]) / self.along(self.span)) > 24 + 15 * len(str(self.span)):
                across.append((self.span, f"{self.span:,}"))
        else:
            evenly = spaced_ticks(pen, (0, self.span), plot.width, across=True, least_spacing=1)
            across = [(step, f"{step:,.0f}") for step, _ in evenly]
        across = across if len(across) > 1 else [(0, "0"), (self.span, f"{self.span:,}")]
        self.across = [(float(self.along(step)), label) for step, label in across]
        columns = int(plot.width if len(runs) < 7 else plot.width * 4 / len(runs) + 30)
        self.curves = [Curve(values, self, columns) for values in series]
        self.test_curve = Curve(self.run.metrics[:, 2], self, columns) if tested else None

    def _series(self, run: Run) -> np.ndarray:
        if self.measure == "mistakes":
            return (1 - run.accuracy) * run.data.in_training.sum()
        return 100 * run.metrics[:, 3] if self.measure == "test_percent" else run.loss

    def along(self, steps: np.ndarray | float) -> np.ndarray:
        return np.log1p(steps) if self.logarithmic else np.asarray(steps)

    def step_at(self, along: float) -> float:
        return float(np.expm1(along) if self.logarithmic else along)

    def draw(self, pen: Pen) -> None:
        plot, step = self.axes.box, self.clock.step
        x = self.axes((self.along(step), 0))[0]
        inside = pen.within(plot.inset(-10, 0, -10, -10))
        if self.test_curve:
            self.test_curve.draw(inside, step, x, self.theme.text, 2.5)
        count = len(self.curves)
        widths = np.linspace(5, 3, count) if count < 7 else [2] * count  # curves that coincide still all show
        heads = [
            curve.draw(inside, step, x, colour, width)
            for curve, colour, width in zip(self.curves, self.colours, widths)
        ]
        for head, colour in zip(heads, self.colours) if count < 7 or not step else ():
            inside.dot(head, 8 if count == 1 else 6.5 if count < 7 else 4, colour)

    def draw_still(self, pen: Pen) -> None:
        plot, theme, words = self.axes.box, self.theme, self.words
        name, measure = words.label("log_step_axis" if self.logarithmic else "step_axis"), words.label(self.measure)
        heading = pen.text(
            words.label("chart_by", measure=measure, axis=name) if self.low else measure, 0, 14, LABEL, theme.muted
        )
        pen.line(plot.corners[[0, 3]], theme.rule)
        pen.line(plot.corners[[3, 2]], theme.rule)
        self.axes.draw_ticks(pen, self.across, self.up, self.box.right + 28)
        if not self.low:
            pen.text(name, plot.x, plot.bottom + BELOW + 22, SMALLEST, theme.muted, align=0.5)
        if self.guess:
            y, classes = self.axes((0, self.guess))[1], len(self.data.classes)
            pen.line([(plot.left, y), (plot.right, y)], theme.muted, 2, dash=(8, 10))
            is_even = classes > 1 and self.model.loss == "cross-entropy" and abs(self.guess - math.log(classes)) < 1e-5
            value = Math(f"ln {classes}") if is_even else decimal(self.guess, 3)
            pen.text(
                words.label("guessing", loss=value), plot.right - 6, y - 16, SMALLEST, theme.muted, align=1, valign=1
            )
        left = plot.right + GAP
        for curve, colour in [("test_curve", theme.text), ("training_curve", theme.accent)] if self.test_curve else ():
            left -= LINE + pen.measure(words.label(curve), SMALLEST) + GAP
            if left > heading.right + 8:  # a narrow chart names one
                draw_line_entry(pen, left, heading.y, words.label(curve), colour, 4)
