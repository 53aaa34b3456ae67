"""The loss through training, against the loss of guessing."""

import math
from collections.abc import Sequence

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.ticks import powers_of_ten
from xorjax.model.run import Run
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.clock import Clock
from xorjax.views.charts.curve import Curve
from xorjax.views.parts.axes import BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.parts.key import GAP, LINE, draw_line_entry
from xorjax.views.parts.live import LiveView
from xorjax.words.text import Math, decimal, percent

MOST_TOLD_APART = 6  # curves


def fair_measure(runs: Sequence[Run], measure: str = "loss") -> str:
    """What to chart in a comparison: `measure` on the held-out points, if every run has some."""
    return f"test_{measure}" if all(len(run.data.held_out) for run in runs) else measure


class LossChart(LiveView):
    """Every run of the clock, in `colours`. `measure` is "loss" or "mistakes" or, on the held-out points,
    "test_loss", "test_mistakes" or "test_percent".

    With `readout`, each run's held-out accuracy stands in the corner.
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
        readout: bool = False,
    ) -> None:
        super().__init__(clock, box)
        runs, pen, self.readout = clock.runs, self.pen, readout
        own_colours = [self.theme.accent] if len(runs) == 1 else list(map(self.theme.unit, range(len(runs))))
        self.colours = colours or own_colours
        self.measure = measure
        if all(not run.model.loss_function.measures_fit for run in runs):
            self.measure = measure.replace("loss", "mistakes")
        guesses = {round(run.model.guessing_loss or 0, 6) for run in runs}
        self.guess = guesses.pop() if len(guesses) == 1 and self.measure in ("loss", "test_loss") else 0
        series = [self._series(run) for run in runs]
        tests = (
            [self.run.test_loss] if self.run.test_loss is not None and len(runs) == 1 and self.measure == "loss" else []
        )
        bottom, self.top = self._range(series, tests)
        self.span = max(span or clock.last, 1)
        # A chart whose span is fixed ahead of its runs keeps one kind of axis for them all.
        self.logarithmic = self.span >= 100 and (bool(span) or measure == "test_percent" or clock.pace.front_loaded)
        whole = self.measure.endswith("mistakes")
        self.up = spaced_ticks(pen, (bottom, self.top), self.box.height - 90, across=False, least_spacing=whole)
        self.low = self.box.height < 330  # the axis's name then moves up beside the heading
        plot = self.box.inset(tick_width(pen, self.up), 46, 10, BELOW + 38 * (not self.low))
        self.axes = Axes(plot, [(0, self.along(self.span)), (bottom, self.top)])
        self.across = [(float(self.along(step)), f"{step:,.0f}") for step in self._marked_steps(plot.width)]
        self.few = len(runs) <= MOST_TOLD_APART
        columns = int(plot.width if self.few else plot.width * 4 / len(runs) + 30)
        self.curves = [Curve(values, self._place, columns) for values in series]
        self.test_curve = Curve(tests[0], self._place, columns) if tests else None
        for index, curve in enumerate(self.curves if self.few else ()):
            if under := sum(map(curve.covers, self.curves[:index])):  # which then shows through the gaps
                curve.dash = (10, 16 * under)

    def _range(self, series: list[np.ndarray], tests: list[np.ndarray]) -> tuple[float, float]:
        if self.measure == "test_percent":
            return min(10 * (min(map(np.nanmin, series)) // 10), 90), 100
        # A brief spike may leave the chart, or it would flatten the rest. A run that blows up sets no scale.
        steady = [values for run, values in zip(self.clock.runs, series) if run.diverged is None] + tests
        usual = [
            max(v[-1], v[0] * (v[0] < (3 * self.guess or np.inf)), 1.4 * self.guess, 2 * np.nanpercentile(v, 90))
            for v in steady
        ]
        heights = np.minimum(usual, [np.nanmax(v) for v in steady]) if steady else [v[0] for v in series]
        # Nor may one wild run flatten the others. A held-out loss that climbs is not wild: it is the story.
        if len(series) > 1 and self.guess and self.measure == "loss":
            heights = np.minimum(heights, max(3 * self.guess, 1.5 * min(heights)))
        return 0, float(max(1.06 * max(heights), self.guess * (1.2 if self.box.height > 400 else 1.4), 1e-6))

    def _marked_steps(self, width: float) -> list[float]:
        if not self.logarithmic:
            steps = [step for step, _ in spaced_ticks(self.pen, (0, self.span), width, across=True, least_spacing=1)]
        else:
            steps = powers_of_ten(self.span, int(width / 140))
            if width * (1 - self.along(steps[-1]) / self.along(self.span)) > 24 + 15 * len(str(self.span)):
                steps.append(self.span)
        return steps if len(steps) > 1 else [0, self.span]

    def _place(self, steps: np.ndarray, values: np.ndarray) -> np.ndarray:
        return self.axes(np.column_stack([self.along(steps), values.clip(max=50 * self.top)]))

    def _series(self, run: Run) -> np.ndarray:
        if self.measure == "mistakes":
            return (1 - run.accuracy) * run.data.in_training.sum()
        if self.measure == "loss":
            return run.loss
        if run.test_loss is None or run.test_accuracy is None:
            raise InputError(f"a chart of {self.measure} needs runs with a --test-fraction above 0")
        if self.measure == "test_mistakes":
            return (1 - run.test_accuracy) * len(run.data.held_out)
        return run.test_loss if self.measure == "test_loss" else 100 * run.test_accuracy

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
        width = 5 if count == 1 else 4 if self.few else 2
        heads = [curve.draw(inside, step, x, colour, width) for curve, colour in zip(self.curves, self.colours)]
        for row, (run, colour) in enumerate(zip(self.clock.runs[::-1], self.colours[::-1]) if self.readout else ()):
            accuracy = percent(self.clock.metrics(run).test_accuracy)
            pen.text(list(accuracy), plot.right, plot.y + 10 + 64 * row, 52, colour, align=1, weight=500)
        for head, colour in zip(heads, self.colours) if self.few or not step else ():
            inside.dot(head, 8 if count == 1 else 6.5 if self.few else 4, colour)

    def _crosses(self, box: Box) -> bool:
        heights = [curve.heights(box.left, box.right) for curve in (*self.curves, self.test_curve) if curve]
        return any(each.min() < box.bottom and each.max() > box.top for each in heights)

    def draw_still(self, pen: Pen) -> None:
        plot, theme, words = self.axes.box, self.theme, self.words
        measure = words.label(self.measure)
        with_axis = words.label("chart_by_log" if self.logarithmic else "chart_by", measure=measure)
        heading = pen.text(with_axis if self.low else measure, 0, 14, LABEL, theme.muted)
        pen.line(plot.corners[[0, 3]], theme.rule)
        pen.line(plot.corners[[3, 2]], theme.rule)
        self.axes.draw_ticks(pen, self.across, self.up, self.box.right + 28)
        if not self.low:
            name = words.label("log_step_axis" if self.logarithmic else "step_axis")
            pen.text(name, plot.x, plot.bottom + BELOW + 22, SMALLEST, theme.muted, align=0.5)
        if self.guess:
            y, classes = self.axes((0, self.guess))[1], len(self.data.classes)
            pen.line([(plot.left, y), (plot.right, y)], theme.muted, 2, dash=(8, 10))
            is_even = (
                classes > 1
                and self.model.loss_function.gives_probability
                and abs(self.guess - math.log(classes)) < 1e-5
            )
            value = Math(f"ln {classes}") if is_even else decimal(self.guess, 3)
            label = words.label("guessing", loss=value)
            above, below = (Box(plot.right - 190, top, 190, 34) for top in (y - 44, y + 10))
            free = below if self._crosses(above) and not self._crosses(below) else above
            pen.text(label, plot.right - 6, free.y, SMALLEST, theme.muted, align=1)
        left = plot.right + GAP
        for curve, colour in [("test_curve", theme.text), ("training_curve", theme.accent)] if self.test_curve else ():
            left -= LINE + pen.measure(words.label(curve), SMALLEST) + GAP
            if left > heading.right + 8:  # a narrow chart names one
                draw_line_entry(pen, left, heading.y, words.label(curve), colour, 4)
