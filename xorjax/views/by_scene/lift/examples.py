"""Points to work the third feature out for, with numbers that are true as they are rounded."""

from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.sampling import sampled_rows
from xorjax.model.run import Run
from xorjax.views.parts.rounding import rounded, rounded_inputs, rounding_errors
from xorjax.views.spaces.measured_data import first_two, in_space

FEW_DIGITS = 2  # for a point that is followed alone
MEASURED_DIGITS = 4  # of a column's range: enough for most measurements to be as they were typed
HIGHEST_FEW = 5  # points among which it is chosen


class Example(NamedTuple):
    """A point's numbers as they are shown.

    Args:
        row: Its place in the data.
        inputs: Its two inputs, rounded.
        height: The feature of those, rounded.
    """

    row: int
    inputs: np.ndarray
    height: float


def every_row(run: Run) -> list[Example]:
    """The rows of the data of `run`, with the numbers that its table shows."""
    feature = run.model.features[2]
    inputs = rounded_inputs(run.data.x, [feature])
    return [Example(row, inputs[row], height) for row, height in enumerate(rounded(feature(inputs)))]


def clearest_example(run: Run) -> Example:
    """Of the drawn points of `run` that move furthest, and upwards if any do, the one whose numbers round best."""
    x = run.data.x
    feature = run.model.features[2]
    heights = feature(x)
    drawn = sampled_rows(run.data)
    climbs = heights[drawn] if heights[drawn].max() > 0 else -heights[drawn]
    furthest = drawn[np.argsort(-climbs)[:HIGHEST_FEW]]
    short_inputs = np.column_stack([rounded(column, FEW_DIGITS) for column in x.T])
    row = int(furthest[rounding_errors(x, short_inputs, feature)[furthest].argmin()])
    inputs = rounded_inputs(x, [feature], [row], least=FEW_DIGITS)[row]
    heights = heights.astype(float)
    heights[row] = feature(inputs[None])[0]
    return Example(row, inputs, rounded(heights)[row])


def measured_example(data: Dataset) -> Example:
    """Of the drawn points of `data` that are highest by their third input, the one nearest to the floor's middle."""
    flat = first_two(data)
    drawn = sampled_rows(in_space(data))
    is_also_flat = np.isin(drawn, sampled_rows(flat))
    drawn = drawn[is_also_flat] if is_also_flat.any() else drawn
    heights = data.x[drawn, 2]
    highest = drawn[heights >= np.sort(heights)[-HIGHEST_FEW:][0]]
    off_centre = (flat.x[highest] - flat.extent.mean(1)) / np.ptp(flat.extent, axis=1)
    row = int(highest[np.linalg.norm(off_centre, axis=1).argmin()])
    *inputs, height = (rounded(column, MEASURED_DIGITS)[row] for column in data.x.T)
    return Example(row, np.array(inputs), height)
