"""One hidden unit's output over the input plane, as a small picture."""

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import field_of, visible_window
from xorjax.views.parts.shading import SHADES, ramps
from xorjax.views.parts.window import is_close_up
from xorjax.views.planes.units import CELLS, unit_grids, unit_grids_in, unit_line

LEAST_TOP = 0.5  # of the scale, so that an unbounded unit that hardly fires stays dark
BRIGHTEST = 0.85  # of the way to the unit's colour
LINE_WIDTH = 2.5  # design pixels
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
    span = output_range(snapshot, values)
    lines = unit_line(snapshot, layer, unit)
    if is_close_up(pen):
        window = visible_window(snapshot.model, pen, box)
        before, after = unit_grids_in(snapshot, window)[layer]
        values = np.nan_to_num(after[unit])
        lines = zero_lines(before[unit], window.extent(axes.extent))
        box = window.box(box)
    pen.image(unit_pixels(values, span, pen.theme, colour), box, samples=True)
    pen.within(box).lines([axes(line) for line in lines], colour, LINE_WIDTH)


def output_range(snapshot: Snapshot, values: np.ndarray) -> tuple[float, float]:
    """The outputs that are darkest and brightest, for a unit of `snapshot` whose picture has these `values`."""
    return snapshot.model.activation_function.bounds or (min(values.min(), 0), max(values.max(), LEAST_TOP))


def unit_pixels(values: np.ndarray, span: tuple[float, float], theme: Theme, colour: Colour) -> np.ndarray:
    """A picture of `values`, whose row 0 is the bottom: from the panel's colour in `theme` to `colour`, over `span`."""
    low, high = span
    shade = ((values[::-1] - low) * ((SHADES - 1) / (high - low))).astype(int)
    return ramps(theme.panel, (colour,), BRIGHTEST).take(shade, mode="clip")
