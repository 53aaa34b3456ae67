"""The grid on the input plane, which the spaces show bent."""

from collections.abc import Sequence

import numpy as np

from xorjax.paint.pen import Pen
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Share
from xorjax.views.planes.input_space import InputSpace

GRID_CELLS = 12  # along each side


def grid_lines(extent: np.ndarray, points: int) -> np.ndarray:
    """The grid over `extent`, with this many `points` along each line: (lines, points, 2)."""
    across, along = np.meshgrid(np.linspace(0, 1, GRID_CELLS + 1), np.linspace(0, 1, points), indexing="ij")
    upright = np.dstack([across, along])
    level = np.dstack([along, across])
    return extent[:, 0] + np.ptp(extent, axis=1) * np.vstack([upright, level])


def draw_grid(pen: Pen, lines: Sequence[np.ndarray]) -> None:
    """Draw a grid's `lines`, given in design pixels, faintly with `pen`."""
    pen.faded(0.55).lines(lines, mix(pen.theme.muted, pen.theme.text, 0.3), width=1.5)


class GridPlane(InputSpace):
    """An `InputSpace` with the grid that `HiddenPlane` and `HiddenSpace` bend.

    Example:
        plane = GridPlane(clock, rules=0)
        self.play(plane.to(rules=1))
    """

    rules = Share(1, "how strongly the grid shows")

    def draw_under(self, pen: Pen) -> None:
        lines = self.axes(grid_lines(self.data.extent, points=2))
        draw_grid(pen.faded(self.rules), list(lines))
