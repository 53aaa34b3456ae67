"""An input plane that gives up room to its companions, and takes it back."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Pen
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.story.panels import PanelStage
from xorjax.views.parts.axes import Axes, spaced_ticks
from xorjax.views.parts.points import Points
from xorjax.views.planes.input_space import InputSpace

IN_A_SQUARE = Slot("plane", 720, 1100)
MOST_TICKS = 20
GRID_WIDTH = 2  # design pixels
GRID_OPACITY = 0.13


def share_with_plane(stage: PanelStage, *companions: Slot) -> dict[str, Box]:
    """Boxes on `stage` for the panel `plane` and its `companions`. Only a tall frame puts those under it."""
    if stage.square:  # under the plane, they would leave it a strip
        return stage.layout(IN_A_SQUARE, companions)
    return stage.layout_around(InputSpace.SLOT, companions)


class ResizingPlane(InputSpace):
    """An InputSpace with a grid, whose plot can shrink towards its top left corner and grow again.

    Its `clock` and `settings` are as for InputSpace. Its box is the most room that it will have.
    """

    def __init__(self, clock: Clock, *arguments: Any, **settings: Any) -> None:
        super().__init__(clock, *arguments, fills=True, **settings)
        self._whole_plot = self.axes.box
        self._zoom = 1.0
        self._frame(self._whole_plot)

    def plot_in(self, room: Box) -> Box:
        """Where the plot lies, in the view's own design pixels, when the view keeps to `room` of the frame."""
        return self._whole_plot.inset(right=self.place.right - room.right, bottom=self.place.bottom - room.bottom)

    def keep_to(self, room: Box, run_time: float = 1) -> Tween:
        """An animation of `run_time` seconds, after which it fills just `room` of the frame."""
        return Tween(self, run_time, plot=np.array(self.plot_in(room)))

    @property
    def plot(self) -> np.ndarray:
        """The left, top, width and height of the plot."""
        return np.array(self.axes.box)

    @plot.setter
    def plot(self, box: Any) -> None:
        self._frame(Box(*map(round, box)))

    @property
    def zoom(self) -> float:
        """How many times as far apart as usual the points are."""
        return self._zoom

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._frame(self.axes.box)

    def _frame(self, plot: Box) -> None:
        extent = filling_extent(self.data, plot)
        middle = extent.mean(1, keepdims=True)
        self.axes = Axes(plot, middle + (extent - middle) / self._zoom)
        level, upright = self.axes.extent
        whole = self.data.whole_ticks
        self.across = spaced_ticks(self.pen, level, plot.width, across=True, least_spacing=whole, most=MOST_TICKS)
        self.up = spaced_ticks(self.pen, upright, plot.height, across=False, least_spacing=whole, most=MOST_TICKS)
        self.scatter = Points(self.data, self.theme, min(plot.width, plot.height))
        self.places = self.axes(self.scatter.x)

    def draw_under(self, pen: Pen) -> None:
        (left, right), (bottom, top) = self.axes.extent
        upright = [[(x, bottom), (x, top)] for x, _ in self.across]
        level = [[(left, y), (right, y)] for y, _ in self.up]
        pen.faded(GRID_OPACITY).lines(list(map(self.axes, upright + level)), self.theme.text, GRID_WIDTH)
        super().draw_under(pen)
