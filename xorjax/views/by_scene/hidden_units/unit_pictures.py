"""What a unit of the last hidden layer looks like over any part of the plane: its output and its vote."""

import numpy as np

from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.charts.unit_tile import LINE_WIDTH, output_range, unit_pixels
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import filling_field
from xorjax.views.planes.units import unit_lines, unit_sums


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
    sums = unit_sums(snapshot, axes.extent, filling_field(snapshot, pen, axes).cells)
    outputs = np.nan_to_num(snapshot.model.activation_function(sums[unit]))
    ink = pen.within(axes.box)
    ink.image(unit_pixels(outputs, output_range(snapshot, outputs), pen.theme, colour), axes.box, samples=True)
    ink.lines(unit_lines(axes, snapshot, unit), colour, LINE_WIDTH)


def draw_prediction(pen: Pen, axes: Axes, snapshot: Snapshot) -> None:
    """Draw the colours of what `snapshot` predicts over `axes`, with `pen`."""
    filling_field(snapshot, pen, axes).draw(pen.within(axes.box), axes)
