"""What a unit of the last hidden layer looks like over any part of the plane: its line, its output and its vote."""

from functools import lru_cache

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.model import network
from xorjax.model.snapshot import Snapshot, grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.charts.unit_tile import LINE_WIDTH, output_range, unit_pixels
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import filling_field

CURVE_CELLS = 72  # samples along a side, to trace a line that bends

Extent = tuple[float, ...]  # an array's values, in a form that can be remembered by


@lru_cache(maxsize=16)
def _sums(snapshot: Snapshot, extent: Extent, cells: int) -> np.ndarray:
    """Each unit's input to its activation: (units, rows, columns)."""
    *_, inputs, _, _ = snapshot.on_plane(grid(np.reshape(extent, (2, 2)), cells).reshape(-1, 2))
    return network.affine(snapshot.layers[-2], inputs).reshape(-1, cells, cells)


def unit_lines(axes: Axes, snapshot: Snapshot, unit: int) -> list[np.ndarray]:
    """Where the sum of a `unit` of `snapshot` is zero in `axes`, as polylines in design pixels."""
    is_straight = len(snapshot.model.hidden) == 1 and snapshot.model.plain_inputs
    sums = _sums(snapshot, tuple(axes.extent.flat), 2 if is_straight else CURVE_CELLS)
    return [axes(line) for line in zero_lines(sums[unit], axes.extent)]


def draw_glow(pen: Pen, axes: Axes, snapshot: Snapshot, unit: int, colour: Colour) -> None:
    """Draw a unit's output and its line, as its tile does.

    Args:
        pen: What to draw with.
        axes: The plot.
        snapshot: The network.
        unit: Which of the last hidden layer, from 0.
        colour: The unit's own.
    """
    if not pen.visible:
        return
    sums = _sums(snapshot, tuple(axes.extent.flat), filling_field(snapshot, pen, axes).cells)
    outputs = np.nan_to_num(snapshot.model.activation_function(sums[unit]))
    ink = pen.within(axes.box)
    ink.image(unit_pixels(outputs, output_range(snapshot, outputs), pen.theme, colour), axes.box, samples=True)
    ink.lines(unit_lines(axes, snapshot, unit), colour, LINE_WIDTH)


def draw_prediction(pen: Pen, axes: Axes, snapshot: Snapshot) -> None:
    """Draw the colours of what `snapshot` predicts over `axes`, with `pen`."""
    filling_field(snapshot, pen, axes).draw(pen.within(axes.box), axes)
