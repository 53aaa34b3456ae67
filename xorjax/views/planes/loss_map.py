"""A loss over a plane of weights, as shades and contours."""

import contourpy
import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.views.parts.shading import SHADES, ramps

LEVELS = np.geomspace(0.004, 40, 27)  # the losses that have a contour
SHADED_LOSSES = (0.15, 6)  # from the panel's own colour to the strongest shade
TINY_LOSS = 1e-6  # added to each, so that 0 has a logarithm
SHADE_STRENGTH = 0.32
CONTOUR_OPACITY = 0.7
CONTOUR_WIDTH = 1.5  # design pixels


def draw_loss_map(pen: Pen, box: Box, places: np.ndarray, losses: np.ndarray) -> None:
    """With `pen`, draw the `losses` at a grid of `places`, (rows, columns, 2) in design pixels, which covers `box`."""
    theme = pen.theme
    height = np.interp(np.log(losses + TINY_LOSS), np.log(SHADED_LOSSES), [0, 1])
    ramp = ramps(theme.panel, (theme.muted,), SHADE_STRENGTH)
    pen.image(ramp.take((height[::-1] * (SHADES - 1)).astype(int)), box, samples=True)

    levels = LEVELS[(losses.min() < LEVELS) & (losses.max() > LEVELS)]
    x, y = places.transpose(2, 0, 1)
    tracer = contourpy.contour_generator(x, y, losses, line_type="Separate")
    lines = [line for level in tracer.multi_lines(levels) for line in level]
    pen.faded(CONTOUR_OPACITY).lines(lines, theme.muted, CONTOUR_WIDTH)
