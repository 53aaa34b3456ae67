"""The points that lie beyond the frame: an arrowhead for each at the edge, which points towards it."""

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.views.parts.axes import Axes

CELLS = 24  # along a side. In each, one arrowhead stands for all of a class.

# In radii of a point.
ARROWHEAD = np.array([(-0.45, -0.9), (0.55, 0), (-0.45, 0.9)])  # along its way, and across that
STROKE = 0.45
CASING = 0.85
INSET = 2.1  # from the plot's edge, so that a ring fits

ICON_RADIUS = 9  # design pixels


def edge_rows(data: Dataset) -> np.ndarray:
    """The rows of `data` that get an arrowhead."""
    rows = np.flatnonzero(~data.in_view)
    low, high = data.extent.T
    cells = np.round(CELLS * (data.coordinates[rows].clip(low, high) - low) / (high - low))
    return rows[np.unique(np.column_stack([cells, data.y[rows]]), axis=0, return_index=True)[1]]


def at_the_edge(data: Dataset, rows: np.ndarray, axes: Axes, radius: float) -> tuple[np.ndarray, np.ndarray]:
    """Where on `axes` the arrowheads of this `radius` go for these `rows` of `data`, and the ways that they point."""
    frame = axes(data.extent.T)
    low = frame.min(0)
    high = frame.max(0)
    places = axes(data.coordinates[rows])
    ways = places - places.clip(low, high)
    lengths = np.linalg.norm(ways, axis=1, keepdims=True)
    return places.clip(low + INSET * radius, high - INSET * radius), ways / np.where(lengths, lengths, 1)


def draw_arrowheads(pen: Pen, places: np.ndarray, ways: np.ndarray, radius: float, colour: Colour) -> None:
    """With `pen`, draw one of this `radius` and `colour` at each of `places`, along its unit vector in `ways`."""
    turns = np.stack([ways, ways[:, ::-1] * (-1, 1)], axis=1)
    lines = list(places[:, None] + radius * ARROWHEAD @ turns)
    pen.lines(lines, pen.theme.background, CASING * radius)
    pen.lines(lines, colour, STROKE * radius)


def draw_beyond_icon(pen: Pen, x: float, y: float) -> None:
    """Draw an arrowhead for a key with `pen`, at `x`, `y`."""
    draw_arrowheads(pen, np.array([(x, y)]), np.array([(1, 0)]), ICON_RADIUS, pen.theme.muted)
