"""The grid on the input plane, which the spaces show bent."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.grid import Grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour, Theme, mix
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.parts.axes import spaced_ticks
from xorjax.views.planes.input_space import InputSpace

GRID_OPACITY = 0.55
GRID_WIDTH = 1.5  # design pixels


def grid_colour(theme: Theme) -> Colour:
    """The colour of the grid's lines in `theme`."""
    return mix(theme.muted, theme.text, 0.3)


def draw_grid(pen: Pen, lines: Sequence[np.ndarray]) -> None:
    """Draw a grid's `lines`, given in design pixels, faintly with `pen`."""
    pen.faded(GRID_OPACITY).lines(lines, grid_colour(pen.theme), GRID_WIDTH)


class GridPlane(InputSpace):
    """An `InputSpace` with the grid that `HiddenPlane` and `HiddenSpace` bend.

    Args:
        clock: Holds the training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **settings: Those of an `InputSpace`.

    Example:
        plane = GridPlane(clock, rules=0)
        self.play(plane.to(rules=1))
    """

    rules = Share(1, "how strongly the grid shows")
    traced = Share(1, "how much of the grid has been drawn")

    def __init__(self, clock: Clock, box: Box | None = None, **settings: Any) -> None:
        super().__init__(clock, box, **settings)
        self.grid = Grid(self.data.extent)
        step, _ = self.grid.steps
        # A wide plot may have room for more ticks than there are lines.
        if len(self.across) > 1 and np.diff([value for value, _ in self.across]).min() < step:
            span, _ = self.axes.extent
            most = len(self.across)
            self.across = spaced_ticks(self.pen, span, self.axes.box.width, across=True, least_spacing=step, most=most)

    def draw_under(self, pen: Pen) -> None:
        lines = self.grid.lines(self.axes.extent, points=2, traced=self.traced)
        draw_grid(pen.faded(self.rules), list(self.axes(lines)))
