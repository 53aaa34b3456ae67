"""The loss through training, against the loss of guessing."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.errors import InputError, unknown
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.ticks import powers_of_ten
from xorjax.model.convergence import overfits
from xorjax.model.overfitting import held_out_loss, lowest_step
from xorjax.model.run import Run
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Attribute, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.charts.curve import Curve
from xorjax.views.charts.end_labels import draw_end_labels, end_labels_width
from xorjax.views.charts.guess_line import GuessLine, guess_name
from xorjax.views.charts.label_room import LABEL_INSET, LabelRoom
from xorjax.views.charts.loss_heading import HEADING_HEIGHT, draw_heading
from xorjax.views.charts.measures import MEASURES, WILD, heights_needed, series_of, shared_guess
from xorjax.views.charts.value_scale import ValueScale
from xorjax.views.parts.axes import TICKS_BELOW, Axes, spaced_ticks, tick_width
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import run_index
from xorjax.views.parts.live import FEW_RUNS, LiveView
from xorjax.views.parts.places import coordinates
from xorjax.views.parts.run_colours import curve_colours
from xorjax.words.text import Text, percent, whole

LEAST_LOGARITHMIC = 100  # steps
HEADROOM = 1.06  # the top of the scale, against the highest value
EARLY_DIP = 0.25  # of the steps: a lowest held-out loss that comes sooner needs a logarithmic axis to be seen

# In design pixels.
LOW_CHART = 330  # below this height, the axis's name moves up beside the heading
TALL_CHART = 400
USUAL_TRIM = 90  # about what the heading and the ticks take of the height
AXIS_NAME_HEIGHT = 38
STEP_LABEL_WIDTH = 140
DIP_LABEL_WIDTH = 90  # closer, so that the step of a dip can be read
DIGIT_WIDTH = 15
HEAD_ROOM = 10  # beside and below the plot, for the dot that ends a curve
BOLD_LINE = 4
READOUT_HEIGHT = 64
THIN_LINE = 2.5


class LossChart(LiveView):
    """A curve for each run of the clock, which grows as training goes on.

    Args:
        clock: The training step to show, and the runs.
        box: Its size and its place from the frame's centre, in design pixels.
        measure: "loss" or "mistakes" or, on the held-out points, "test_loss", "test_mistakes" or "test_percent".
            The perceptron's loss says little, so its mistakes are charted instead.
        span: The last step on the axis, if not the clock's.
        readout: Whether each run's held-out accuracy stands in the corner.
        tags: A word or a number to stand beside the end of each curve.
        heading: What to call the measure, if not by its usual name.
        **attributes: First values of its declared attributes, and `run` to chart only that one.

    Example:
        clock = Clock(xorjax.train(lr=0.1), xorjax.train(lr=0.01))
        self.add(LossChart(clock, measure="mistakes"))
        self.play(clock.play(6))
    """

    SIZE = (860, 520)
    SLOT = Slot("loss", *SIZE)
    SHOWS_MANY_RUNS = True
    NAMES_GUESS_AT_START = False

    colours = Attribute[Sequence[Colour]](
        lambda view: curve_colours(view.theme, len(view.runs)), "one for each run's curve"
    )
    emphasis = Numbers(lambda view: np.ones(len(view.runs)), "each curve's opacity")
    tagged = Share(1, "how much the tags show")

    def __init__(
        self,
        clock: Clock,
        box: Box | None = None,
        *,
        measure: str = "loss",
        span: int | None = None,
        readout: bool = False,
        tags: Sequence[Writing] = (),
        heading: Text = (),
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        if measure not in MEASURES:
            raise unknown("measure", measure, MEASURES)
        self.readout = readout
        self.tags = tags
        self.measure = measure
        if not any(run.model.loss_function.measures_fit for run in self.runs):
            self.measure = measure.replace("loss", "mistakes")
        self.heading = heading or self.words.label(self.measure)
        self.guess = shared_guess(self.runs) if self.measure in ("loss", "test_loss") else 0
        self.span = max(span or clock.last, 1)
        test_loss = self.run.test_loss if len(self.runs) == 1 and self.measure == "loss" else None
        self._has_dip = test_loss is not None and overfits(self.run)
        dips_early = self._has_dip and lowest_step(self.run) < EARLY_DIP * self.span
        # A chart whose span is fixed ahead of its runs keeps one kind of axis for them all.
        self.logarithmic = self.span >= LEAST_LOGARITHMIC and (
            bool(span) or measure == "test_percent" or dips_early or clock.pace.front_loaded
        )
        self._is_low = self.box.height < LOW_CHART and self.pen.measure(self._long_heading()) <= self.box.width
        self._told_apart = len(self.runs) <= FEW_RUNS

        series = [series_of(run, self.measure) for run in self.runs]
        self._lay_out(self._value_scale(series, test_loss))
        width = self.axes.box.width
        most_points = int(width if self._told_apart else width * 4 / len(self.runs) + 30)
        self.curves = [Curve(values, self._place, most_points) for values in series]
        self.test_curve = None if test_loss is None else Curve(test_loss, self._place, most_points)
        if self._told_apart:
            self._dash_covering_curves()
        self._place_labels()

    def c2p(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Manim's point for the step `x` and the value `y`, as in `Dot(chart.c2p(100, run.loss[100]))`."""
        points = coordinates(self, x, y)
        steps = points[..., 0]
        if (steps < 0).any():
            raise InputError(f"LossChart has no step {steps.min():g}: they start at 0")
        points[..., 0] = self.along(steps)
        points[..., 1] = self.value_scale.heights(points[..., 1])
        return self.to_scene(self.axes(points))

    def head(self, run: int | Run = 0) -> np.ndarray:
        """Manim's point for the growing end of a curve. `run` is one of the chart's, or its index among them.

        Example:
            label.add_updater(lambda label: label.next_to(chart.head(), UP))
        """
        curve = self.curves[run_index(self, run, self.runs)]
        return self.to_scene(curve.head(self._present_x()))

    def tip(self, run: int | Run = 0) -> Anchor:
        """An anchor around the dot that ends a curve. `run` is as for `head`.

        Example:
            self.play(Circumscribe(chart.tip()))
        """
        index = run_index(self, run, self.runs)
        return self._tip_of(self.curves[index], lambda: self.colours[index])

    def _tip_of(self, curve: Curve, colour: Callable[[], Colour]) -> Anchor:
        _, radius = self._line_width_and_head_radius()

        def locate() -> Box:
            x, y = curve.head(self._present_x())
            return Box.around_point(x, y, radius + HEAD_ROOM)

        return self.anchor(locate, lambda pen: pen.dot((locate().x, locate().y), radius, colour()))

    def along(self, steps: np.ndarray | float) -> np.ndarray:
        """Where `steps` lie on the level axis, in its own units."""
        return np.log1p(steps) if self.logarithmic else np.asarray(steps)

    def step_at(self, along: float) -> float:
        """The step that lies `along` the level axis."""
        return float(np.expm1(along) if self.logarithmic else along)

    def _value_scale(self, series: list[np.ndarray], test_loss: np.ndarray | None) -> ValueScale:
        if self.measure == "test_percent":
            whole_tens = 10 * (min(map(np.nanmin, series)) // 10)
            return ValueScale(min(whole_tens, 90), 100)
        steady = [values for run, values in zip(self.runs, series) if run.diverged is None]
        if test_loss is not None:
            steady.append(test_loss)
        # A run that blows up sets no scale, unless all do.
        heights = heights_needed(steady, self.guess) if steady else np.array([values[0] for values in series])
        if self._has_dip:  # a climb of any height leaves room for the fall before it
            heights = np.minimum(heights, max(self.guess, held_out_loss(self.run, lowest_step(self.run))))
        # Nor may one wild run flatten the others. A held-out loss that climbs is not wild: it is the story.
        if len(series) > 1 and self.guess and self.measure == "loss":
            heights = np.minimum(heights, max(WILD * self.guess, 1.5 * min(heights)))
        above_guess = self.guess * (1.2 if self.box.height > TALL_CHART else 1.4)  # room for its label
        usual = float(max(HEADROOM * max(heights), above_guess, 1e-6))
        every_value = np.concatenate(series if test_loss is None else [*series, test_loss])
        return ValueScale.reaching(HEADROOM * float(every_value[np.isfinite(every_value)].max(initial=0)), usual)

    def _lay_out(self, scale: ValueScale) -> None:
        self.value_scale = scale
        least_spacing = 1 if self.measure.endswith("mistakes") else 0
        self.up = scale.ticks(self.pen, self.box.height - USUAL_TRIM, least_spacing)
        below = TICKS_BELOW if self._is_low else TICKS_BELOW + AXIS_NAME_HEIGHT
        beside = max(end_labels_width(self.pen, self.tags), HEAD_ROOM)
        plot = self.box.inset(tick_width(self.pen, self.up), HEADING_HEIGHT, beside, below)
        self.axes = Axes(plot, [(0, self.along(self.span)), (scale.bottom, scale.top)])
        self.across = [(float(self.along(step)), whole(step)) for step in self._marked_steps(plot.width)]

    def _marked_steps(self, width: float) -> list[float]:
        if self.logarithmic:
            pitch = DIP_LABEL_WIDTH if self._has_dip else STEP_LABEL_WIDTH
            steps = powers_of_ten(self.span, int(width / pitch))
            left_over = width * (1 - self.along(steps[-1]) / self.along(self.span))
            if left_over > 24 + DIGIT_WIDTH * len(str(self.span)):
                steps.append(self.span)
        else:
            steps = [step for step, _ in spaced_ticks(self.pen, (0, self.span), width, across=True, least_spacing=1)]
        return steps if len(steps) > 1 else [0, self.span]

    def _place(self, steps: np.ndarray, values: np.ndarray) -> np.ndarray:
        return self.axes(np.column_stack([self.along(steps), self.value_scale.heights(values)]))

    def _dash_covering_curves(self) -> None:
        """So that what lies under a curve shows through its gaps."""
        for index, curve in enumerate(self.curves):
            covered = [earlier for earlier in self.curves[:index] if curve.covers(earlier)]
            if covered:
                curve.dash = (10, 16 * len(covered))

    def _place_labels(self, taken: Sequence[Box] = ()) -> None:
        curves = [curve for curve in (*self.curves, self.test_curve) if curve]
        self._room = LabelRoom(self.axes.box, curves, taken)
        self._band_note = self._place_band_note() if self.value_scale.peak else None
        self._guess_line = None
        if self.guess:
            name = guess_name(self.guess, self.run, self.words)
            _, y = self.axes((0, self.guess))
            self._guess_line = GuessLine(self.pen, name, y, self._room, at_start=self.NAMES_GUESS_AT_START)

    def _squeezed_band(self) -> Box:
        plot = self.axes.box
        _, y = self.axes((0, self.value_scale.even_top))
        return plot._replace(height=y - plot.top)

    def _place_band_note(self) -> Box:
        """It is written even where no place is clear, since the scale would mislead without it."""
        band = self._squeezed_band()
        width = self.pen.measure(self.words.label("log_scale"), SMALLEST) + 2 * LABEL_INSET
        places = self._room.row(band.y, min(width, band.width))
        if self._has_dip:  # the climb ends at the right
            places.reverse()
        return self._room.claim(places) or self._room.take(places[0])

    def _line_width_and_head_radius(self) -> tuple[float, float]:
        if len(self.runs) == 1:
            return 5, 8
        return (4, 6.5) if self._told_apart else (2, 4)

    def _present_x(self) -> float:
        x, _ = self.axes((self.along(self.clock.step), 0))
        return x

    def draw(self, pen: Pen) -> None:
        step = self.clock.step
        x = self._present_x()
        inside = pen.within(self.axes.box.grown(HEAD_ROOM))
        colours = self.colours or curve_colours(self.theme, len(self.runs))
        if self.test_curve:
            self._draw_held_out(inside, self.test_curve, self.test_curve.head(x))
        _, radius = self._line_width_and_head_radius()
        heads = [curve.head(x) for curve in self.curves]
        for index in np.argsort(self.emphasis, kind="stable"):  # the strongest on top
            ink = inside.faded(self.emphasis[index])
            self.curves[index].draw(ink, step, heads[index], colours[index], self._width_of(index))
        if self.tags:
            draw_end_labels(pen.faded(self.tagged), self.tags, heads, colours, self.emphasis, self.axes.box)
        if self.readout:
            self._draw_accuracies(pen, colours)
        if self._told_apart or step == 0:
            for head, colour, opacity in zip(heads, colours, self.emphasis):
                inside.faded(opacity).dot(head, radius, colour)

    def _draw_held_out(self, pen: Pen, curve: Curve, head: np.ndarray) -> None:
        curve.draw(pen, self.clock.step, head, self.theme.text, THIN_LINE)

    def _width_of(self, index: int) -> float:
        """Among many thin curves, one that alone has the emphasis is bold."""
        width, _ = self._line_width_and_head_radius()
        if self._told_apart:
            return width
        lead = self.emphasis[index] - np.partition(self.emphasis, -2)[-2]
        return width + BOLD_LINE * max(float(lead), 0)

    def _draw_accuracies(self, pen: Pen, colours: Sequence[Colour]) -> None:
        plot = self.axes.box
        for row, (run, colour) in enumerate(zip(reversed(self.runs), reversed(colours))):
            digits = percent(self.clock.metrics(run).test_accuracy)
            y = plot.y + 10 + READOUT_HEIGHT * row
            pen.text(list(digits), plot.right, y, size=52, colour=colour, align=1, weight=MEDIUM)

    def _long_heading(self) -> Text:
        """A heading that names the level axis too."""
        return self.words.label("chart_by_log" if self.logarithmic else "chart_by", measure=self.heading)

    def draw_still(self, pen: Pen) -> None:
        plot = self.axes.box
        theme = self.theme
        name = self._long_heading() if self._is_low else self.heading
        draw_heading(pen, self.words, name, plot.right, keyed=self.test_curve is not None, guess=self._guess_line)
        if note := self._band_note:
            pen.fill(self._squeezed_band().corners, theme.panel)
            pen.text(self.words.label("log_scale"), note.x, note.y, SMALLEST, theme.muted, align=0.5, fit=note.width)
        top_left, _, bottom_right, bottom_left = plot.corners
        pen.line([top_left, bottom_left], theme.rule)
        pen.line([bottom_left, bottom_right], theme.rule)
        self.axes.draw_ticks(pen, self.across, self.up, self.box.right + 28)
        if not self._is_low:
            axis_name = self.words.label("log_step_axis" if self.logarithmic else "step_axis")
            pen.text(axis_name, plot.x, plot.bottom + TICKS_BELOW + 22, SMALLEST, theme.muted, align=0.5)
        if self._guess_line:
            self._guess_line.draw(pen)
