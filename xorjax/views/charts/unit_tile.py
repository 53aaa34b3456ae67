"""One hidden unit's output over the input plane, as a small picture."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import field_of, visible_window
from xorjax.views.parts.shading import SHADES, ramps
from xorjax.views.parts.window import is_close_up
from xorjax.views.planes.units import CELLS, unit_grids, unit_grids_in, unit_line

LEAST_TOP = 0.5  # of the scale, so that an unbounded unit that hardly fires stays dark
LARGEST_COARSE = 200  # design pixels: a larger picture is sampled as finely as a field


def draw_unit_tile(pen: Pen, box: Box, snapshot: Snapshot, layer: int, unit: int, colour: Colour) -> None:
    """Draw a unit's output as the strength of a colour, and the line where its input is zero.

    Args:
        pen: The view's.
        box: Where the input plane goes, in design pixels.
        snapshot: The network.
        layer: Which hidden layer, from 0.
        unit: Which of its units, from 0.
        colour: That of its highest output.
    """
    axes = Axes(box, snapshot.model.data.extent)
    cells = field_of(snapshot, pen, box.width).cells if box.width > LARGEST_COARSE else CELLS
    _, outputs = unit_grids(snapshot, cells)[layer]
    values = np.nan_to_num(outputs[unit])
    low, high = snapshot.model.activation_function.bounds or (min(values.min(), 0), max(values.max(), LEAST_TOP))
    lines = unit_line(snapshot, layer, unit)
    if is_close_up(pen):
        window = visible_window(snapshot.model, pen, box)
        before, after = unit_grids_in(snapshot, window)[layer]
        values = np.nan_to_num(after[unit])
        lines = zero_lines(before[unit], window.extent(axes.extent))
        box = window.box(box)
    shade = ((values[::-1] - low) * ((SHADES - 1) / (high - low))).astype(int)
    pen.image(ramps(pen.theme.panel, (colour,), 0.85).take(shade, mode="clip"), box, samples=True)
    pen.within(box).lines([axes(line) for line in lines], colour, width=2.5)
