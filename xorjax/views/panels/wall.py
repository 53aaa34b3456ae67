"""The base of small multiples: where each panel is, and where its points lie in the scene."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.views.panels.arrangement import Opening, spread, zoomed
from xorjax.views.panels.layout import PanelGrid, grid_and_chart, largest_grid
from xorjax.views.panels.lettering import Lettering, Place
from xorjax.views.panels.panel import Panel, badge_box
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.indices import checked_index, run_index
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.places import coordinates, from_scene


class Wall(LiveView):
    """A view with a panel for each run of its clock."""

    SHOWS_MANY_RUNS = True

    enlarged = Share(0, "how far the panels have spread over the chart's room, or a single row over the whole width")

    panels: list[Panel]
    lettering: Lettering
    fills: bool

    # Set by `grow_panel` and `shrink_panel`.
    opening: Opening | None = None
    opened = 0.0

    def _lay_out(self, room: Box, charted: bool) -> None:
        count = len(self.runs)
        self.grid = self.wide_grid = largest_grid(room, count, self.lettering, self.fills)
        if charted:
            self.grid, chart = grid_and_chart(room, count, self.lettering, self.fills)
            self.chart_box = Box(*np.add(chart, (self.place.left, self.place.top, 0, 0)).round().tolist())
        elif self.grid.rows == 1 and not self.fills:
            any_height = Box.centred(room.x, room.y, room.width, room.height + room.width)
            self.wide_grid = PanelGrid(any_height, count, count, self.lettering, fills=False)

    def places(self) -> list[Place]:
        """Where each panel is now."""
        places = self._resting_places()
        return zoomed(places, self.opening, self.opened) if self.opening and self.opened else places

    def _resting_places(self) -> list[Place]:
        return spread(self.grid, self.wide_grid, self.enlarged)

    def _axes(self, index: int, plot: Box | None = None) -> Axes:
        return self.panels[index].axes(plot or self.places()[index].plot, 1 if self.fills else self.opened)

    def c2p(self, x: ArrayLike, y: ArrayLike, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at `x` and `y`, in the data's units, on the panel of this `run`.

        Example:
            self.add(Dot(panels.c2p(0.5, 0.5, run=1)))
        """
        return self.to_scene(self._axes(run_index(self, run, self.runs))(coordinates(self, x, y)))

    def p2c(self, point: Any, run: Run | int = 0) -> np.ndarray:
        """The x and y of a `point` of the scene, on the panel of this `run`.

        Example:
            x, y = panels.p2c(dot.get_center(), run=1)
        """
        return self._axes(run_index(self, run, self.runs)).inverse(from_scene(self, point))

    def point(self, row: int, run: Run | int = 0) -> np.ndarray:
        """The point of the scene at which this `row` of the data lies, on the panel of this `run`.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, panels.point(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        return self.to_scene(self._axes(index)(self._coordinates(index, row)))

    def mark(self, row: int, run: Run | int = 0) -> Anchor:
        """An anchor around the marker of this `row` of the data, on the panel of this `run`.

        Example:
            self.play(Circumscribe(panels.mark(2, run=1)))
        """
        index = run_index(self, run, self.runs)
        inputs = self._coordinates(index, row)

        def locate() -> Box:
            axes = self._axes(index)
            return self.panels[index].scatter(self.theme, axes.box).marker_box(row, axes(inputs))

        return self.anchor(locate)

    def panel(self, index: int) -> Anchor:
        """An anchor around the plot of the panel at `index`.

        Example:
            self.play(Circumscribe(panels.panel(1)))
        """
        index = checked_index(self, "panel", index, len(self.runs))
        return self.anchor(lambda: self.places()[index].plot)

    def badge(self, index: int) -> Anchor:
        """An anchor around the tick or the cross of the panel at `index`.

        Example:
            self.play(Circumscribe(panels.badge(1)))
        """
        index = checked_index(self, "panel", index, len(self.runs))
        return self.anchor(lambda: badge_box(self.places()[index].plot))

    def _coordinates(self, index: int, row: int) -> np.ndarray:
        coordinates = self.runs[index].data.coordinates
        return coordinates[checked_index(self, "row", row, len(coordinates))]
