"""The tick of a run that solved its problem, and the cross of one that did not."""

import numpy as np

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
    theme = pen.theme
    colour = theme.right if solved else theme.wrong
    shape = TICK if solved else CROSS
    pen.dot((x, y), radius, colour, theme.background, RIM * radius)
    pen.lines(list(np.add((x, y), radius * shape)), theme.background, STROKE * radius)
