"""What a model predicts over the plane: its colours and its boundary."""

from functools import cached_property, lru_cache, partial

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.model.model import Model
from xorjax.model.network import COLLAPSED, TIE
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.shading import Leads, leads, paint, shades

CELL = 3.4  # device pixels between the field's samples
GRID_WORK = 150_000_000  # grid points times parameters, for each frame
GRID_VALUES = 1_200_000  # grid points times units: past this, they no longer fit in the cache

# Samples along a side.
FEWEST_CELLS = 24
THUMBNAIL_CELLS = 48
ALWAYS_AFFORDABLE_CELLS = 64
MOST_CELLS = 400

CLEAR_SCORE = 0.14  # a boundary fades out as the largest score falls from this to a tie
TIED_REGION = 0.03  # the share of the plane from which ties count as a region
LONG_POLYNOMIAL = 9  # features


class Field:
    """A snapshot's scores over the whole plane. Each part is computed once, whichever panels ask for it.

    Args:
        snapshot: The model at one moment.
        cells: How many samples lie along each side of the plane.
        theme: Gives the colours.
    """

    def __init__(self, snapshot: Snapshot, cells: int, theme: Theme) -> None:
        self.snapshot = snapshot
        self.cells = cells
        self.theme = theme
        self.extent = snapshot.model.data.extent

    @cached_property
    def scores(self) -> np.ndarray:
        """(outputs, rows, columns), with row 0 at the bottom."""
        return self.snapshot.on_grid(self.cells)[-1]

    @cached_property
    def leads(self) -> Leads:
        return leads(self.scores)

    @cached_property
    def shades(self) -> np.ndarray:
        """With row 0 at the top, as in an image."""
        return shades(self.leads, self.snapshot.model.loss_function)[::-1]

    @cached_property
    def pixels(self) -> np.ndarray:
        return paint(self.shades, self.theme)

    @cached_property
    def presence(self) -> float:
        """How much of a boundary there is to draw: none at w = 0, where rounding would throw it about."""
        largest = np.fmax.reduce(self.leads.margin, axis=None, initial=0)
        return float(ease((largest - COLLAPSED) / CLEAR_SCORE))

    @cached_property
    def level(self) -> float:
        """The lead that the boundary follows."""
        # A whole region of ties, as dead ReLUs leave, has no zero to follow. Its edge is steady.
        ties = np.count_nonzero(self.leads.margin < TIE)
        return TIE if ties > TIED_REGION * self.cells**2 else 0

    @cached_property
    def boundary(self) -> list[np.ndarray]:
        """Polylines in the data's units."""
        if not self.presence:
            return []
        model = self.snapshot.model
        outputs, rows, columns = self.scores.shape
        if model.plain_inputs and not model.hidden and outputs == 1:  # a line: the corners tell it exactly
            corners = self.scores[0, :: rows - 1, :: columns - 1]
            return zero_lines(corners - self.level, self.extent)
        # A thumbnail, or a long smooth polynomial, is right without a second look.
        smooth = not model.hidden and len(model.features) >= LONG_POLYNOMIAL
        refined = self.cells > THUMBNAIL_CELLS and not smooth
        lines = []
        for output in range(outputs):
            exact = partial(self._above_level, output) if refined else None
            lines += zero_lines(advantage(self.scores, output) - self.level, self.extent, exact)
        return lines

    def _above_level(self, output: int, points: np.ndarray) -> np.ndarray:
        return advantage(self.snapshot.on_plane(points)[-1], output) - self.level

    def draw(self, pen: Pen, axes: Axes) -> None:
        """Paint the colours over `axes` with `pen`."""
        if pen.visible:
            pen.image(self.pixels, axes.box, samples=True)

    def draw_boundary(self, pen: Pen, axes: Axes, width: float = 5) -> None:
        """Draw the boundary over `axes` with `pen`, `width` design pixels thick."""
        if pen.visible:
            ink = pen.within(axes.box).faded(self.presence)
            ink.lines([axes(line) for line in self.boundary], self.theme.text, width)


def advantage(scores: np.ndarray, index: int) -> np.ndarray:
    """How far the output at `index` is ahead of the rest of `scores`: zero on the edge of its class's region."""
    if len(scores) == 1:
        return scores[0]
    return scores[index] - np.delete(scores, index, axis=0).max(0)


_field = lru_cache(maxsize=128)(Field)


def field_of(snapshot: Snapshot, pen: Pen, side: float) -> Field:
    """The field of the whole plane.

    Args:
        snapshot: The model at one moment.
        pen: Gives the theme and the frame's resolution.
        side: The panel's width in design pixels.
    """
    cells = min(side * pen.density / CELL, _most_cells(snapshot.model))
    return _field(snapshot, int(max(FEWEST_CELLS, cells)), pen.theme)


def _most_cells(model: Model) -> float:
    """The side of the largest grid that the model may be run on for each frame."""
    affordable = min(GRID_WORK / model.parameters, GRID_VALUES / sum(model.sizes)) ** 0.5
    return min(max(ALWAYS_AFFORDABLE_CELLS, affordable), MOST_CELLS)
