"""Hidden units in the input plane: the line of each, where its input to the activation is zero."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.contour import zero_lines
from xorjax.geometry.polyline import first_part, length_of, points_along
from xorjax.model import hidden_units, network
from xorjax.model.snapshot import Snapshot, grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.mixer import Mixer
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.dashes import dashes_like
from xorjax.views.parts.field import outputs_in
from xorjax.views.parts.indices import place_among
from xorjax.views.parts.window import Window, extent_on_screen, is_close_up, largest_share, magnification
from xorjax.views.planes.input_space import InputSpace

CELLS = 56  # samples along a side of the plane
WIDE_CELLS = 84  # and of a plot that fills its box
MOST_CELLS = 2 * CELLS  # the side of the largest square of them, in a close-up

# In design pixels.
WIDTH = 3
DASH = 11
DASH_GAP = 10

Extent = tuple[tuple[float, ...], ...]  # (low, high) across and up


class LayerGrids(NamedTuple):
    """A hidden layer's units before and after the activation, each (units, rows, columns)."""

    before: np.ndarray
    after: np.ndarray


@lru_cache(maxsize=4)
def unit_grids(snapshot: Snapshot, cells: int) -> list[LayerGrids]:
    """Each hidden layer of `snapshot` over the plane, with `cells` samples along a side."""
    return _layer_grids(snapshot, snapshot.on_grid(cells))


@lru_cache(maxsize=4)
def unit_grids_in(snapshot: Snapshot, window: Window) -> list[LayerGrids]:
    """Each hidden layer of `snapshot` over a `window` of the plane."""
    return _layer_grids(snapshot, outputs_in(snapshot, window))


@lru_cache(maxsize=16)
def _unit_grids_over(snapshot: Snapshot, extent: Extent, cells: int) -> list[LayerGrids]:
    """As `unit_grids`, over any rectangle of the plane."""
    outputs = snapshot.on_plane(grid(np.array(extent), cells).reshape(-1, 2))
    return _layer_grids(snapshot, [values.reshape(-1, cells, cells) for values in outputs])


def unit_sums(snapshot: Snapshot, extent: np.ndarray, cells: int) -> np.ndarray:
    """What goes into the last hidden layer's activation, as (units, rows, columns).

    Args:
        snapshot: The model at one moment.
        extent: Any rectangle of the plane, as (low, high) across and up.
        cells: How many samples along a side.
    """
    return _unit_grids_over(snapshot, tuple(map(tuple, extent.tolist())), cells)[-1].before


def _layer_grids(snapshot: Snapshot, outputs: list[np.ndarray]) -> list[LayerGrids]:
    grids = []
    for layer, inputs, after in zip(snapshot.layers, outputs, outputs[1:-1]):
        before = network.affine(layer, inputs.reshape(len(inputs), -1))
        grids.append(LayerGrids(before.reshape(after.shape), after))
    return grids


def _is_straight(snapshot: Snapshot, layer: int) -> bool:
    return layer == 0 and snapshot.model.plain_inputs


@lru_cache(maxsize=64)
def unit_line(snapshot: Snapshot, layer: int, unit: int) -> list[np.ndarray]:
    """A unit's line as polylines in the data's units: straight in the first hidden layer, and bent in later ones.

    Args:
        snapshot: The model at one moment.
        layer: Which hidden layer, from 0.
        unit: Which of its units, from 0.
    """
    cells = 2 if _is_straight(snapshot, layer) else CELLS  # the four corners tell a straight line exactly
    return zero_lines(unit_grids(snapshot, cells)[layer].before[unit], snapshot.model.data.extent)


def unit_lines(axes: Axes, snapshot: Snapshot, unit: int) -> list[np.ndarray]:
    """As `unit_line`, for a `unit` of the last hidden layer of `snapshot`: over all of `axes`, in design pixels."""
    last = len(snapshot.model.hidden) - 1
    sums = unit_sums(snapshot, axes.extent, 2 if _is_straight(snapshot, last) else WIDE_CELLS)
    return [axes(line) for line in zero_lines(sums[unit], axes.extent)]


class UnitPlane(InputSpace):
    """The input plane with the lines of some units of the last hidden layer.

    Args:
        clock: Holds the training step to show, and how much each unit counts.
        units: Which units to show, from 0. They take the theme's colours in this order.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes, and `fills` as for an InputSpace.

    Example:
        plane = UnitPlane(Mixer(run), [0, 2], lines=0)
        self.play(plane.to(lines=[1, 0]))
    """

    clock: Mixer

    lines = Numbers(lambda view: np.ones(len(view.units)), "how strongly each unit's line shows, from 0 to 1")
    traced = Share(1, "how much of the length of each line has been drawn")

    def __init__(self, clock: Mixer, units: Sequence[int], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        self.units = list(units)
        self.layer = len(self.model.hidden) - 1

    def unit(self, index: int) -> np.ndarray:
        """The point of the scene in the middle of a unit's line, or of its longest piece.

        While the line is outside the plot, this is where the unit comes nearest to switching.

        Args:
            index: The unit's number in its layer, from 0. It must be among `units`.

        Example:
            arrow = always_redraw(lambda: Arrow(3 * UP, plane.unit(2)))
        """
        unit = self.units[place_among(self, "unit", index, self.model.hidden[-1], self.units)]
        snapshot = self.clock.unmixed()
        lines = self._lines(snapshot, unit)
        if lines:
            longest = max(lines, key=length_of)
            return self.to_scene(points_along(longest, length_of(longest) / 2))
        distances = abs(unit_sums(snapshot, self.axes.extent, CELLS)[unit])
        nearest = grid(self.axes.extent, CELLS).reshape(-1, 2)[np.nanargmin(distances)]
        return self.c2p(*nearest)

    def _lines(self, snapshot: Snapshot, unit: int) -> list[np.ndarray]:
        if not self.fills:
            return [self.axes(line) for line in unit_line(snapshot, self.layer, unit)]
        return unit_lines(self.axes, snapshot, unit)

    def _window(self, pen: Pen) -> Window:
        """What `pen` has in the frame of the plot, on a lattice that is fixed to the plane."""
        plot = self.axes.box
        if not self.fills:
            return Window.on_screen(pen, plot, CELLS, MOST_CELLS)
        square = self.data.extent
        squares_shown = np.prod(np.ptp(self.axes.extent, axis=1) / np.ptp(square, axis=1))
        affordable = MOST_CELLS / math.sqrt(largest_share(pen, plot) * squares_shown)
        part = extent_on_screen(pen, self.axes)
        return Window.around(part, square, math.ceil(min(CELLS * magnification(pen), affordable)))

    def draw_under(self, pen: Pen) -> None:
        snapshot = self.clock.unmixed()
        dead = hidden_units.dead(snapshot)
        for place, (unit, strength) in enumerate(zip(self.units, self.lines)):
            if strength and not dead[unit]:
                self._draw_line(pen.faded(strength), snapshot, unit, self.theme.unit(place))

    def _draw_line(self, pen: Pen, snapshot: Snapshot, unit: int, colour: Colour) -> None:
        whole = [first_part(line, self.traced) for line in self._lines(snapshot, unit)]
        if self.traced < 1 or not is_close_up(pen) or _is_straight(snapshot, self.layer):
            pen.lines(whole, colour, WIDTH, dash=(DASH, DASH_GAP))
            return
        window = self._window(pen)
        before = unit_grids_in(snapshot, window)[self.layer].before[unit]
        close = [self.axes(line) for line in zero_lines(before, window.extent(self.data.extent))]
        pen.lines(dashes_like(close, whole, DASH, DASH_GAP), colour, WIDTH)
