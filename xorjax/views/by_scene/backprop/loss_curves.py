"""Some points' losses against one weight, each with its slope, and their mean."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part
from xorjax.model.worked_step import WorkedStep
from xorjax.paint.pen import LABEL, Pen
from xorjax.recipe.theme import Colour, mix
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.look import current_look
from xorjax.story.facts import class_name
from xorjax.views.charts.graph import Graph
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.key import draw_line_entry
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.worked_columns import followed_symbol

SAMPLES = 61
LEAST_REACH = 2.5  # of the weight, to each side
PAST_ZERO = 1.1
HEADROOM = 0.05  # above and below the curves, against their range
TALLEST = 2.5  # a curve may leave the plot if it climbs past this many times the highest loss at present
ONE_OF_MANY = 0.8
GHOST_OPACITY = 0.3
TANGENT = 0.075  # its reach to each side, against the plot's width

# In design pixels.
CURVE_WIDTH = 3
BOLD_WIDTH = 6
MARK_RADIUS = 11
TANGENT_HEIGHT = 40  # the least that its anchor has
GUIDE_DASH = (3, 8)
KEY_LEFT = 150
KEY_MIDDLE = 14


class LossCurves(Graph):
    """The first curve is that of the point which has been followed.

    Args:
        step: Gives the points and the weight.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    traced = Share(0, "how much of the first curve has been drawn, from the weight's value outwards")
    sloped = Share(0, "how much of its tangent shows")
    others = Share(0, "how many of the other points' curves have come")
    merged = Share(0, "how far copies of them all have gone to their mean")

    def __init__(self, step: WorkedStep, box: Box, **attributes: Any) -> None:
        example = step.example
        words = current_look().words
        self.value = example.pick(example.exact.weights)
        reach = max(LEAST_REACH, PAST_ZERO * abs(self.value))
        changes = np.linspace(-reach, reach, SAMPLES)
        losses = step.loss_curves(changes).T
        present = losses[:, SAMPLES // 2]
        low = losses.min()
        high = min(losses.max(), TALLEST * present.max() or np.inf)
        spare = HEADROOM * (high - low or 1)
        extent = [(self.value - reach, self.value + reach), (max(low - spare, 0), high + spare)]
        names = ((followed_symbol(example),), words.label("loss"))
        super().__init__([], extent, names, box, **attributes)

        self.lines = [self.axes(np.column_stack([self.value + changes, curve])) for curve in losses]
        slopes = np.append(step.exact_terms, step.exact_mean)
        ends = TANGENT * 2 * reach * np.array([-1, 1])
        self.tangents = [
            self.axes(np.column_stack([self.value + ends, loss + slope * ends])) for loss, slope in zip(present, slopes)
        ]
        self.class_names = example.model.data.classes
        self.classes = example.model.data.y[step.listed].tolist()
        self.colours = [self.theme.classes[index] for index in self.classes]

    def tangent(self, index: int) -> Anchor:
        """An anchor around the tangent of the point at `index` among those listed, or at -1 that of the mean."""
        line = self.tangents[index]
        around = Box.around(line)
        box = Box.centred(around.x, around.y, around.width, max(around.height, TANGENT_HEIGHT))
        return self.anchor(lambda: box, lambda pen: pen.line(line, self.theme.gradient, BOLD_WIDTH))

    def draw(self, pen: Pen) -> None:
        self._draw_axes(pen)
        plot = self.axes.box
        x, _ = self.axes((self.value, 0))
        pen.line([(x, plot.bottom), (x, plot.top)], self.theme.accent, CURVE_WIDTH, GUIDE_DASH)
        self._draw_key(pen)

        inside = pen.within(plot.grown(MARK_RADIUS))
        count = len(self.classes)
        come = [self.traced, *in_turn(self.others, count - 1, ONE_OF_MANY)]
        sloped = [self.sloped, *come[1:]]
        ghosts = inside.faded(1 - (1 - GHOST_OPACITY) * self.merged)
        for index in reversed(range(count)):
            self._draw_point(ghosts, index, come[index], sloped[index])
        if self.merged:
            self._draw_mean(inside)

    def _draw_point(self, pen: Pen, index: int, come: float, sloped: float) -> None:
        line = self.lines[index]
        middle = SAMPLES // 2
        halves = [first_part(line[middle:], come), first_part(line[middle::-1], come)]
        pen.lines(halves, self.colours[index], CURVE_WIDTH)
        if sloped:
            pen.line(line[middle] + sloped * (self.tangents[index] - line[middle]), self.theme.gradient, BOLD_WIDTH)
        mark = class_mark(self.theme, self.classes[index], MARK_RADIUS)
        pen.faded(come if index else 1).marks([line[middle]], [mark])

    def _draw_mean(self, pen: Pen) -> None:
        """Copies of the curves close in on it."""
        theme = self.theme
        for index in range(len(self.classes)) if self.merged < 1 else [0]:
            colour: Colour = mix(self.colours[index], theme.text, self.merged)
            width = CURVE_WIDTH + (BOLD_WIDTH - CURVE_WIDTH) * self.merged
            pen.line(self._towards_mean(self.lines, index), colour, width)
        for index in range(len(self.classes)) if self.merged < 1 else [0]:
            pen.line(self._towards_mean(self.tangents, index), theme.gradient, BOLD_WIDTH + self.merged * CURVE_WIDTH)
        pen.faded(self.merged**4).dot(self.lines[-1][SAMPLES // 2], MARK_RADIUS, theme.accent, theme.background)

    def _towards_mean(self, lines: list[np.ndarray], index: int) -> np.ndarray:
        return lines[index] + self.merged * (lines[-1] - lines[index])

    def _draw_key(self, pen: Pen) -> None:
        theme = self.theme
        own, *others = [
            (class_name(self.class_names[index], self.words), theme.classes[index])
            for index in dict.fromkeys(self.classes)
        ]
        entries = [  # those that come late stand at the ends, so that the row has no gap
            (self.words.label("slope"), theme.gradient, self.sloped),
            (*own, self.traced),
            *((*other, self.others) for other in others),
            (self.words.label("mean_loss"), theme.text, self.merged),
        ]
        left = max(KEY_LEFT, self.pen.measure(self.names[1], LABEL) + KEY_LEFT / 2)
        for name, colour, strength in entries:
            if left + self.pen.measure(name, LABEL) + KEY_LEFT / 2 <= self.box.width:
                left = draw_line_entry(pen.faded(strength), left, KEY_MIDDLE, name, colour, BOLD_WIDTH)
