"""An activation's graph in small, with one sum's place on it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.polyline import first_part
from xorjax.model.activations import ACTIVATIONS
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.tween import window
from xorjax.views.parts.axes import Axes

REACH = {"sigmoid": 4.0}  # of the sums to each side, at least
USUAL_REACH = 2.2
PAST_THE_SUM = 1.2
SAMPLES = 41
MARGIN = 0.08  # of the room, on each side
HEIGHT = 0.8  # against the room's
APPEARING = (0, 0.12)  # the stretch of its way in which the dot comes
CURVE_OPACITY = 0.7
TANGENT = 0.3  # its length to each side, against the graph's width

# In design pixels.
DOT_RADIUS = 6
CURVE_WIDTH = 3
GUIDE_WIDTH = 1.5


class ActivationIcon(NamedTuple):
    """A small graph, in design pixels: the axes' `rules`, the `curve`, a dot's `way` to it, and half the `tangent`."""

    rules: list[np.ndarray]
    curve: np.ndarray
    way: np.ndarray
    tangent: np.ndarray

    def draw_graph(self, pen: Pen, colour: Colour) -> None:
        """Draw the axes with `pen`, and the curve in `colour`."""
        pen.lines(self.rules, pen.theme.rule, GUIDE_WIDTH)
        pen.faded(CURVE_OPACITY).line(self.curve, colour, CURVE_WIDTH)

    def draw_dot(self, pen: Pen, reached: float, sloped: float) -> None:
        """Draw a dot that goes along to the sum, rises to the curve, and gets a tangent.

        Args:
            pen: What to draw with.
            reached: How far the dot has come, from 0 to 1.
            sloped: How much of the tangent shows, from 0 to 1.
        """
        if reached <= 0:
            return
        gone = first_part(self.way, reached)
        pen.line(gone, pen.theme.text, GUIDE_WIDTH)
        if sloped:
            pen.line(self.way[-1] + np.outer([-sloped, sloped], self.tangent), pen.theme.gradient, CURVE_WIDTH)
        pen.faded(window(*APPEARING, reached)).dot(gone[-1], DOT_RADIUS, pen.theme.text)


@lru_cache(maxsize=64)
def activation_icon(room: Box, name: str, total: float) -> ActivationIcon:
    """The graph that fills `room`, of the activation called `name`, for a sum of `total`."""
    activation = ACTIVATIONS[name]
    reach = max(REACH.get(name, USUAL_REACH), PAST_THE_SUM * abs(total))
    sums = np.linspace(-reach, reach, SAMPLES)
    outputs = activation(sums)
    low, high = activation.bounds or (outputs.min(), outputs.max())
    plot = Box.centred(room.x, room.y, (1 - 2 * MARGIN) * room.width, HEIGHT * room.height)
    axes = Axes(plot, [(-reach, reach), (low, high)])
    rules = [axes([(-reach, 0), (reach, 0)]), axes([(0, low), (0, high)])]
    [output] = activation(np.array([total]))
    [slope] = activation.slope(np.array([total]))
    way = axes([(0, 0), (total, 0), (total, output)])
    along = axes((total + 1, output + slope)) - way[-1]
    tangent = TANGENT * axes.box.width * along / np.hypot(*along)
    return ActivationIcon(rules, axes(np.column_stack([sums, outputs])), way, tangent)
