"""What a model predicts over the plane: its colours and its boundary."""

from functools import cached_property, lru_cache

import numpy as np

from xorjax.geometry.contour import zero_lines
from xorjax.model.network import COLLAPSED, TIE
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Theme
from xorjax.stage.tween import ease
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.shading import leads, paint, shades

CELL = 3.4  # device pixels between the field's samples
GRID_WORK = 150_000_000  # grid points times parameters, for each frame
GRID_VALUES = 1_200_000  # grid points times units: past this, they no longer fit in the cache
CLEAR_SCORE = 0.14  # a boundary fades out as the largest score falls from this to a tie


class Field:
    """A snapshot's scores on a grid. Each part is computed once, whichever panels ask for it."""

    def __init__(self, snapshot: Snapshot, cells: int, theme: Theme) -> None:
        self.snapshot, self.cells, self.theme = snapshot, cells, theme
        self.scores = snapshot.on_grid(cells)[-1]

    @cached_property
    def leads(self) -> tuple[np.ndarray, np.ndarray]:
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
        largest = np.fmax.reduce(self.leads[1], axis=None, initial=0)
        return float(ease((largest - COLLAPSED) / CLEAR_SCORE))

    @cached_property
    def boundary(self) -> list[np.ndarray]:
        """Polylines in the data's units."""
        if not self.presence:
            return []
        # A whole region of ties, as dead ReLUs leave, has no zero to follow. Its edge is steady.
        level = TIE if np.count_nonzero(self.leads[1] < TIE) > 0.03 * self.cells**2 else 0
        model = self.snapshot.model  # a thumbnail, or a long smooth polynomial, is right without a second look
        refined = self.cells > 48 and (bool(model.hidden) or len(model.features) < 9)
        extent, lines = model.data.extent, []
        if model.plain_inputs and not model.hidden and len(self.scores) == 1:  # a line: its corners tell it exactly
            return zero_lines(self.scores[0, :: self.cells - 1, :: self.cells - 1] - level, extent)
        for index in range(len(self.scores)):

            def exact(points: np.ndarray, index: int = index) -> np.ndarray:
                return advantage(self.snapshot.on_plane(points)[-1], index) - level

            lines += zero_lines(advantage(self.scores, index) - level, extent, exact if refined else None)
        return lines

    def draw(self, pen: Pen, axes: Axes) -> None:
        if pen.visible:
            pen.image(self.pixels, axes.box, samples=True)

    def draw_boundary(self, pen: Pen, axes: Axes, width: float = 5) -> None:
        if pen.visible:
            pen.within(axes.box).faded(self.presence).lines(
                [axes(line) for line in self.boundary], self.theme.text, width
            )


def advantage(scores: np.ndarray, index: int) -> np.ndarray:
    """Zero on the edge of one class's region."""
    return scores[0] if len(scores) == 1 else scores[index] - np.delete(scores, index, axis=0).max(0)


_field = lru_cache(maxsize=128)(Field)


def field_of(snapshot: Snapshot, pen: Pen, side: float) -> Field:
    """The field for a panel `side` design pixels wide."""
    model = snapshot.model
    affordable = max(64, min(GRID_WORK / model.parameters, GRID_VALUES / sum(model.sizes)) ** 0.5)
    return _field(snapshot, int(max(24, min(side * pen.density / CELL, 400, affordable))), pen.theme)
