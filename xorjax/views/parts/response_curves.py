"""What a model of one input gives over a plot: its curves, its colours and its thresholds."""

import math
from functools import cached_property

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.ticks import LEAST_GROUPED
from xorjax.model import response
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.paint.typeset import SMALLEST
from xorjax.views.parts.axes import TICK_DROP, Axes, Ticks
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.shading import boundary_presence, leads, paint, shades
from xorjax.words.text import decimal

THRESHOLD_STEPS = 200  # a threshold's digits tell at least this many places across the plot
FADING = 0.02  # the lead beyond a tie over which a threshold fades in
CASING_OPACITY = 0.6
THRESHOLD_OPACITY = 0.8

# In design pixels.
SAMPLE_PITCH = 1.5
OVERSHOOT = 2000  # a curve is followed this far out of the plot
CURVE_WIDTH = 5
CASING_WIDTH = 9  # of the ground's colour, which parts a curve from a field of its own colour
THRESHOLD_WIDTH = 2.5
CROSSING_RADIUS = 8
READING_SIZE = 28
CLEARANCE = (6, 24)  # a label fades in as its distance from a threshold's goes from one to the other


class ResponseCurves:
    """The curves, colours and thresholds of a model of one input. Each is computed when it is first asked for.

    Args:
        snapshot: The model at one moment.
        axes: The plot, with the input across.
    """

    def __init__(self, snapshot: Snapshot, axes: Axes) -> None:
        self.snapshot = snapshot
        self.axes = axes
        low, high = axes.extent[0]
        self.x = np.linspace(low, high, 2 + int(axes.box.width / SAMPLE_PITCH))

    @cached_property
    def _scores(self) -> np.ndarray:
        return response.scores_at(self.snapshot, self.x)

    @cached_property
    def presence(self) -> float:
        """How much of a threshold there is to draw."""
        largest = np.fmax.reduce(leads(self._scores).margin, initial=0)
        return boundary_presence(largest, FADING)

    @cached_property
    def thresholds(self) -> np.ndarray:
        """In the data's units."""
        return response.thresholds(self.snapshot, self.x) if self.presence else np.zeros(0)

    @cached_property
    def crossings(self) -> np.ndarray:
        """Where the leading curve is at each threshold, in design pixels."""
        if not len(self.thresholds):
            return np.zeros((0, 2))
        return self._placed(self.thresholds, response.heights_at(self.snapshot, self.thresholds).max(0))

    def _placed(self, x: np.ndarray, heights: np.ndarray) -> np.ndarray:
        places = self.axes(np.column_stack([x, heights]))
        places[:, 1] = places[:, 1].clip(self.axes.box.top - OVERSHOOT, self.axes.box.bottom + OVERSHOOT)
        return places

    def own_places(self, rows: np.ndarray) -> np.ndarray:
        """Where each of these `rows` of the data has its own class's curve, in design pixels."""
        if not len(rows):
            return np.zeros((0, 2))
        data = self.snapshot.model.data
        x = data.x[rows, 0]
        own = data.y[rows] if data.outputs > 1 else 0
        return self._placed(x, response.heights_at(self.snapshot, x)[own, np.arange(len(rows))])

    def lines(self, drawn: float = 1) -> list[list[np.ndarray]]:
        """For each curve, the stretches on which it is defined, as far as it is `drawn` from 0 to 1."""
        x = self.x[: math.ceil(drawn * len(self.x))]
        curves = [self._placed(x, heights) for heights in response.heights_at(self.snapshot, x)]
        return [[curve[part] for part in np.ma.clump_unmasked(np.ma.masked_invalid(curve[:, 1]))] for curve in curves]

    def draw(self, pen: Pen, drawn: float) -> None:
        """Draw the curves with `pen`, from the left, as `drawn` goes from 0 to 1."""
        if not drawn:
            return
        theme = pen.theme
        curves = self.lines(drawn)
        if len(curves) == 1:
            pen.lines(curves[0], theme.text, CURVE_WIDTH)
            return
        for index, stretches in enumerate(curves):
            pen.faded(CASING_OPACITY).lines(stretches, theme.background, CASING_WIDTH)
            pen.lines(stretches, class_mark(theme, index, CURVE_WIDTH).fill or theme.text, CURVE_WIDTH)

    def draw_field(self, pen: Pen) -> None:
        """Colour the plot with `pen`, by the class that leads and by how much."""
        if pen.visible:
            shade = shades(leads(self._scores), self.snapshot.model.loss_function)
            pen.image(paint(np.stack([shade, shade]), pen.theme), self.axes.box, samples=True)

    def draw_thresholds(self, pen: Pen) -> None:
        """Draw an upright line at each with `pen`."""
        if pen.visible:
            plot = self.axes.box
            lines = [[(x, plot.top), (x, plot.bottom)] for x, _ in self.crossings]
            pen.faded(THRESHOLD_OPACITY * self.presence).lines(lines, pen.theme.text, THRESHOLD_WIDTH)

    def draw_crossings(self, pen: Pen) -> None:
        """Draw a bead with `pen` where the curves meet each threshold."""
        if pen.visible:
            for place in self.crossings:
                pen.faded(self.presence).dot(place, CROSSING_RADIUS, pen.theme.text, pen.theme.background)

    def draw_ticks(self, pen: Pen, ticks: Ticks, top: float, readings: float) -> None:
        """Label the input's axis. Each threshold has its value there, and the ticks make way for it.

        Args:
            pen: What to draw with.
            ticks: Round values of the input.
            top: The y of the edge under which they go.
            readings: How much the thresholds' values show.
        """
        plot = self.axes.box
        y = top + TICK_DROP
        shown = readings * self.presence
        places = max(0, math.ceil(-math.log10(np.ptp(self.x) / THRESHOLD_STEPS)))
        taken: list[Box] = []
        for threshold, (x, _) in zip(self.thresholds, self.crossings) if shown else ():
            digits: list[Writing] = list(decimal(threshold, places, grouped=abs(self.x).max() >= LEAST_GROUPED))
            half = pen.measure(digits, READING_SIZE, MEDIUM) / 2
            middle = min(max(x, plot.left + half), plot.right - half)
            if clear := _clearness(middle, half, taken):
                ink = pen.faded(shown * clear)
                taken.append(ink.text(digits, middle, y, READING_SIZE, align=0.5, valign=0, weight=MEDIUM))
        for value, label in ticks:
            x = self.axes((value, 0))[0]
            half = pen.measure(label, SMALLEST) / 2
            if x + half <= plot.right + TICK_DROP:
                ink = pen.faded(1 - min(2 * shown, 1) * (1 - _clearness(x, half, taken)))
                ink.text(label, x, y, SMALLEST, pen.theme.muted, align=0.5, valign=0)


def _clearness(x: float, half: float, taken: list[Box]) -> float:
    """The opacity of a label that reaches `half` to each side of `x`, beside those that have `taken` their room."""
    gap = min((abs(box.x - x) - box.width / 2 - half for box in taken), default=math.inf)
    return float(np.interp(gap, CLEARANCE, (0, 1)))
