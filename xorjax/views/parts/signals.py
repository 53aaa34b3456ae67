"""A number on its way along an edge of a network."""

import numpy as np

from xorjax.geometry.polyline import first_part
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.tween import window

FADING = 0.12  # the share of the way, at each end, in which it comes and goes
GLOW_OPACITY = 0.25

# In design pixels.
RADIUS = 8
GLOW_RADIUS = 16
TRAIL_WIDTH = 5


def draw_signal(pen: Pen, line: np.ndarray, share: float, colour: Colour) -> None:
    """Draw a bead with a trail behind it. At either end of its way there is nothing to see.

    Args:
        pen: What to draw with.
        line: Its way, in design pixels.
        share: How far it has come, from 0 to 1.
        colour: Its own.
    """
    if not 0 < share < 1:
        return
    pen = pen.faded(window(0, FADING, min(share, 1 - share)))
    trail = first_part(line, share)
    pen.line(trail, colour, TRAIL_WIDTH)
    pen.faded(GLOW_OPACITY).dot(trail[-1], GLOW_RADIUS, colour)
    pen.dot(trail[-1], RADIUS, colour)
