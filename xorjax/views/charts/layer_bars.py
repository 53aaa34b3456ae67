"""The gradient's size in each layer, as bars on a logarithmic scale."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.views.parts.axes import TICK_DROP, TICK_GAP, TICKS_BELOW
from xorjax.views.parts.key import LINE_ROOM, draw_line_entry
from xorjax.views.parts.magnitudes import magnitude, power_of_ten, scientific, significant
from xorjax.words import Words
from xorjax.words.text import Text

FEWEST_DECADES = 3
MOST_DECADES = 14
FOOT = 0.3  # of a decade: the least that the smallest bar stands above the floor
BAR_SHARE = 0.36  # of the distance between two layers
BAR_OPACITY = 0.85
MARK_SHADE = 0.4
RULE_OPACITY = 0.5

# In design pixels.
AXIS_WIDTH = 76
HEADING_MIDDLE = 14
ABOVE_PLOT = 66  # for the heading, and the number over the tallest bar
TICK_PITCH = 44  # at least
WIDEST_BAR = 70
NUMBER_RISE = 24
NUMBER_GAP = 8  # at least, between two
LINE_PITCH = 27
ROOMY_PITCH = 185  # between layers, from which there is room for factors and for the layers' whole names
FACTOR_RISE = 24
ARROW_INSET = 12
ARROW_WIDTH = 3
MARK_WIDTH = 2
MARK_DASH = (7, 7)


def decades_for(sizes: Sequence[np.ndarray]) -> tuple[int, int]:
    """The lowest and highest power of ten of a scale that holds these `sizes`, as far as it can."""
    logs = np.log10([size for size in np.concatenate(sizes) if 0 < size < math.inf] or [1])
    high = math.ceil(logs.max())
    span = high - math.floor(logs.min() - FOOT)
    return high - min(max(span, FEWEST_DECADES), MOST_DECADES), high


class LayerBars:
    """A bar for each layer of weights, with the factor by which the gradient changes from one to the next.

    Args:
        box: All the room that it takes, in its view's design pixels.
        places: The middle of each bar, from the first layer's to the output's.
        decades: The powers of ten at the bottom and the top of its scale.
        words: Gives its labels.
    """

    def __init__(self, box: Box, places: Sequence[float], decades: tuple[int, int], words: Words) -> None:
        self.box = box
        self.places = places
        self.decades = decades
        self.words = words
        self.pitch = np.diff(places).min()
        self.width = min(BAR_SHARE * self.pitch, WIDEST_BAR)
        self.is_roomy = self.pitch >= ROOMY_PITCH
        above = ABOVE_PLOT if self.is_roomy else ABOVE_PLOT + LINE_PITCH  # a number may take two lines
        self.plot = box.inset(left=AXIS_WIDTH, top=above, bottom=TICKS_BELOW)

    def levels(self, sizes: np.ndarray) -> np.ndarray:
        """How far up the scale `sizes` are, from 0 to 1."""
        low, _ = self.decades
        return np.interp(np.log10(np.maximum(sizes, 10.0**low)), self.decades, (0, 1))

    def _heights(self, levels: Any) -> Any:
        return self.plot.bottom - self.plot.height * levels

    def _columns(self, tops: Iterable[float]) -> list[np.ndarray]:
        """The corners of a bar from the floor up to each of `tops`."""
        floor = self.plot.bottom
        return [Box(x - self.width / 2, top, self.width, floor - top).corners for x, top in zip(self.places, tops)]

    def draw_lanes(self, pen: Pen, tops: Sequence[float]) -> None:
        """With `pen`, tie each bar to its layer by a band that reaches up to one of `tops`."""
        pen.lines(self._columns(tops), pen.theme.panel, width=None, closed=True)

    def draw_axes(self, pen: Pen, heading: Text) -> None:
        """With `pen`, draw the scale under its `heading`, and the layers' names."""
        plot = self.plot
        theme = pen.theme
        pen.text(heading, 0, self.box.top + HEADING_MIDDLE, LABEL, theme.gradient, fit=self.box.width)
        low, high = self.decades
        stride = math.ceil((high - low) * TICK_PITCH / plot.height)
        for exponent in range(high, low - 1, -stride):
            y = np.interp(exponent, self.decades, (plot.bottom, plot.top))
            pen.faded(RULE_OPACITY).line([(plot.left, y), (plot.right, y)], theme.rule, width=1)
            pen.text(power_of_ten(exponent), plot.left - TICK_GAP, y, SMALLEST, theme.muted, align=1)
        pen.line([(plot.left, plot.bottom), (plot.right, plot.bottom)], theme.rule)
        key = "layer_number" if self.is_roomy else "layer_number_short"
        names = [self.words.label(key, number=number) for number in range(1, len(self.places))]
        for name, x in zip([*names, self.words.label("output_layer")], self.places):
            pen.text(name, x, plot.bottom + TICK_DROP, SMALLEST, theme.muted, align=0.5, valign=0)

    def draw_bars(self, pen: Pen, levels: np.ndarray) -> None:
        """With `pen`, draw a bar up to each of `levels`."""
        pen.faded(BAR_OPACITY).lines(self._columns(self._heights(levels)), pen.theme.gradient, width=None, closed=True)

    def write_size(self, pen: Pen, layer: int, size: float, level: float) -> Box:
        """With `pen`, write the `size` of a `layer` over this `level`, and return the box that it takes."""
        x = self.places[layer]
        y = self._heights(level) - NUMBER_RISE
        number = magnitude(size)
        if pen.measure(number, SMALLEST) <= self.pitch - NUMBER_GAP:
            return pen.text(number, x, y, SMALLEST, align=0.5)
        mantissa, power = scientific(size)
        upper = pen.text([*mantissa], x, y - LINE_PITCH, SMALLEST, align=0.5)
        return Box.enclosing([upper, pen.text(power, x, y, SMALLEST, align=0.5)])

    def draw_factors(self, pen: Pen, sizes: np.ndarray, grown: np.ndarray) -> None:
        """With `pen`, draw an arrow from each of `sizes` to the one before, if that has `grown`, with its factor."""
        if not self.is_roomy:
            return
        tops = self._heights(self.levels(sizes))
        for layer in range(len(sizes) - 1):
            after = significant(sizes[layer + 1])  # so that the factor is true of the numbers as they are written
            if not after or not sizes[layer]:
                continue
            ink = pen.faded(grown[layer])
            left = self.places[layer] + self.width / 2 + ARROW_INSET
            right = self.places[layer + 1] - self.width / 2 - ARROW_INSET
            y = min(max(tops[layer], tops[layer + 1]) + FACTOR_RISE + LABEL / 2, self.plot.bottom - ARROW_INSET)
            ink.arrow((right, y), (left, y), pen.theme.gradient, ARROW_WIDTH)
            factor = ["×", *magnitude(significant(sizes[layer]) / after)]
            if ink.measure(factor, SMALLEST) <= right - left:
                ink.text(factor, (left + right) / 2, y - FACTOR_RISE, SMALLEST, pen.theme.gradient, align=0.5)

    def draw_marks(self, pen: Pen, levels: np.ndarray, name: Text) -> None:
        """With `pen`, outline other bars at `levels` to compare these with, and give those a `name`."""
        colour = pen.theme.text
        bars = self._columns(self._heights(levels))
        pen.faded(MARK_SHADE).lines(bars, pen.theme.background, width=None, closed=True)
        pen.lines([np.roll(corners, 1, axis=0) for corners in bars], colour, MARK_WIDTH, MARK_DASH)
        left = self.box.right - LINE_ROOM - pen.measure(name, SMALLEST)
        draw_line_entry(pen, left, self.box.top + HEADING_MIDDLE, name, colour, MARK_WIDTH, MARK_DASH)
