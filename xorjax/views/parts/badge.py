"""The tick of a run that solved its problem, and the cross of one that did not."""

import numpy as np

from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import Pen

# In radii of a badge.
TICK = np.array([[[-0.45, 0.02], [-0.13, 0.34], [0.46, -0.32]]])
CROSS = np.array([[[-0.34, -0.34], [0.34, 0.34]], [[-0.34, 0.34], [0.34, -0.34]]])
RIM = 0.14
STROKE = 0.22


def draw_badge(pen: Pen, x: float, y: float, radius: float, solved: bool) -> None:
    """Draw a tick or a cross on a disc: told apart by shape as well as colour.

    Args:
        pen: What to draw with.
        x: Its middle, in design pixels.
        y: Likewise.
        radius: The disc's.
        solved: Whether it is the tick.
    """
    draw_badges(pen, np.array([(x, y)]), radius, solved)


def draw_badges(pen: Pen, places: np.ndarray, radius: float, solved: bool) -> None:
    """As `draw_badge`, with the same `pen`, `radius` and `solved`, at each of `places`, which are (badges, 2)."""
    theme = pen.theme
    colour = theme.right if solved else theme.wrong
    shape = TICK if solved else CROSS
    pen.marks(places, [Mark(CIRCLE, radius, colour, theme.background, RIM * radius)])
    strokes = places[:, None, None] + radius * shape
    pen.lines(list(strokes.reshape(-1, *shape.shape[1:])), theme.background, STROKE * radius)
