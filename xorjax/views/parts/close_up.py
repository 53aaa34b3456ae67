"""More detail for a view that is drawn larger than its natural size, as when the camera pushes in."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.model.model import Model
from xorjax.model.network import TIE
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.field import CELL, Field, advantage

MOST_FINENESS = 32
MOST_CELLS = 720  # samples along a side
MOST_VALUES = 16_000_000  # samples times units
TIED_REGION = 0.03  # the share of the plane from which ties count as a region
MARGIN = 4  # design pixels beyond the frame, from which a thick line may still reach into it


def is_close_up(pen: Pen) -> bool:
    """Whether `pen` draws a view larger than its natural size, by more than rounding."""
    return pen.scale > 1.0001 * pen.density


def fineness(pen: Pen) -> int:
    """How many times its usual points a curve needs with `pen`: a power of two, so that it seldom changes."""
    if not is_close_up(pen):
        return 1
    return min(2 ** math.ceil(math.log2(pen.scale / pen.density)), MOST_FINENESS)


def affordable_cells(wanted: float, model: Model) -> int:
    """As near to the `wanted` samples along a side as `model` can be run on, for each frame."""
    return int(max(2, min(wanted, MOST_CELLS, math.sqrt(MOST_VALUES / sum(model.sizes)))))


class Window(NamedTuple):
    """The part of a plot that is on screen, and how finely to sample it."""

    box: Box  # in design pixels
    extent: np.ndarray  # in the plot's units
    cells: int  # samples along each side

    @property
    def points(self) -> np.ndarray:
        """The samples, (cells², 2), from the bottom row up."""
        return grid(self.extent, self.cells).reshape(-1, 2)


def window_on(pen: Pen, axes: Axes, model: Model) -> Window | None:
    """The part of `axes` that `pen` has on screen, if any, with as many samples as `model` can afford."""
    plot = axes.box
    seen = pen.on_screen(plot)
    if not seen.width or not seen.height:
        return None
    box = Box.around(np.clip(seen.grown(MARGIN).corners, (plot.left, plot.top), (plot.right, plot.bottom)))
    extent = axes.inverse([(box.left, box.bottom), (box.right, box.top)]).T
    return Window(box, extent, affordable_cells(max(box.width, box.height) * pen.scale / CELL, model))


class FieldPart(Field):
    """A field sampled afresh over a part of the plane.

    Args:
        whole: The field over all the plane, which decides whether there is a boundary.
        extent: The part's lowest and highest x1, and the same for x2.
        cells: Samples along each side.
    """

    def __init__(self, whole: Field, extent: np.ndarray, cells: int) -> None:
        self.snapshot = whole.snapshot
        self.theme = whole.theme
        self.presence = whole.presence
        # A whole region of ties has no zero to follow, so the boundary keeps to its edge.
        _, margins = whole.leads
        self.level = TIE if np.mean(margins < TIE) > TIED_REGION else 0
        self.extent = extent
        self.cells = cells
        self.scores = self.snapshot.on_plane(grid(extent, cells).reshape(-1, 2))[-1].reshape(-1, cells, cells)

    @cached_property
    def boundary(self) -> list[np.ndarray]:
        if not self.presence:
            return []
        leading = [advantage(self.scores, output) - self.level for output in range(len(self.scores))]
        return [line for lead in leading for line in zero_lines(lead, self.extent)]
