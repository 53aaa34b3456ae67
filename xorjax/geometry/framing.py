"""How much of the plane a plot shows, when it is not square."""

import math

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.extent import FEW_POINTS
from xorjax.geometry.box import Box
from xorjax.geometry.extents import extent_around

ROUNDING = 1e-5
ROOM = 1.14  # the plot's size against the points' span, in the direction in which they fit most tightly
FEW_POINTS_ROOM = 1.7  # their markers are large


def filling_extent(data: Dataset, plot: Box) -> np.ndarray:
    """(low, high) across and up, with which the points of `data` are as large in `plot` as they can be.

    Like quantities keep one scale, so the plot shows more of the plane along one side. Others each fill their axis.
    A frame that limits or outliers have set is kept exactly.
    """
    square = np.ptp(data.extent, axis=1)
    is_flattened = data.inputs > 2 and not data.is_sliced
    if data.is_cropped or data.columns or is_flattened or not math.isclose(*square, rel_tol=ROUNDING):
        return data.extent
    spans = data.spans * (FEW_POINTS_ROOM if len(data.x) <= FEW_POINTS else ROOM)
    sides = np.array([plot.width, plot.height])
    needed = np.where(spans > 0, spans, square)
    half = sides * (needed / sides).max() / 2
    middle = data.extent.mean(1)
    return extent_around(middle, half)
