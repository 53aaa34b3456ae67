"""The units' own sheets, which wait in a stack and are laid on the sum one by one."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.half_planes import intersection
from xorjax.geometry.orbit import HEIGHT
from xorjax.geometry.polyline import resample
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers
from xorjax.stage.tween import window
from xorjax.stage.view import View
from xorjax.views.by_scene.fold.folding_space import FoldingSpace
from xorjax.views.parts.notation import symbol
from xorjax.views.spaces.lens import Lens

OUTLINE_STRIDE = 0.04  # in the world's units: an outline this fine can follow the folds that it is laid over
SMALL_WIDTH = 2.9  # of a waiting sheet's picture, in the world's units
SMALL_HEIGHT = 2.1
SMALL_UPRIGHT = 1.1  # it is drawn higher than the sum, or its fold would hardly show
HOVER = 0.08  # how far above its place a sheet arrives
NAME_GOES = (0, 0.1)  # of its way over
MERGING = (0.75, 1)  # of its way into the sum: it fades

# Opacities.
SLOPE = 0.62
FLAT = 0.16

# In design pixels.
NAME_SIZE = 44
NAME_WIDTH = 64
EDGE_WIDTH = 3


class SheetStack(View):
    """A small sheet for each unit of a space but its first. Each can be scaled, carried over, and laid on the sum.

    A sheet sinks into the sum, and fades, as the space's clock counts its unit in.

    Args:
        space: Holds the sum. This view has the same box.
        cells: Where each sheet waits, in that box.
        **attributes: First values of its declared attributes.
    """

    scaled = Numbers(lambda view: np.zeros(len(view.cells)), "how far each sheet has taken on its output weight")
    carried = Numbers(lambda view: np.zeros(len(view.cells)), "how far each has come from the stack to the sum")

    def __init__(self, space: FoldingSpace, cells: Sequence[Box], **attributes: Any) -> None:
        super().__init__(space.place, **attributes)
        self.space = space
        self.cells = cells
        self.units = space.units[1:]
        self._final = space.run.final
        self._whole_reach = space.reach()

    def watched(self) -> Hashable:
        return self.space.appearance, self.space.watched()

    def name_of(self, index: int) -> Anchor:
        """An anchor around the name of the sheet at `index`."""
        return self.anchor(partial(self._name_box, index), partial(self._write_name, index))

    def _name_box(self, index: int) -> Box:
        cell = self.cells[index]
        return Box(cell.left, cell.y - NAME_WIDTH / 2, NAME_WIDTH, NAME_WIDTH)

    def _write_name(self, index: int, pen: Pen) -> None:
        box = self._name_box(index)
        pen.text(symbol("h", self.units[index] + 1), box.x, box.y, NAME_SIZE, self.theme.unit(index + 1), align=0.5)

    def draw(self, pen: Pen) -> None:
        for index in np.argsort(self.carried, kind="stable").tolist():  # one on its way passes over the others
            counted = self.space.clock.shares[self.units[index]]
            if counted < 1:
                self._draw_sheet(pen.faded(1 - window(*MERGING, counted)), index)
                self._write_name(index, pen.faded(1 - window(*NAME_GOES, self.carried[index])))

    def facets(self, index: int) -> list[np.ndarray]:
        """The outlines, in the world, of the flat part of the sheet at `index` and of its slope. One may be empty."""
        space = self.space
        unit = self.units[index]
        (weights, biases), (output_weights, _) = self._final.weights
        factor = 1 + self.scaled[index] * (output_weights[unit, 0] - 1)
        carried = self.carried[index]
        reach = self._whole_reach + carried * (space.reach() - self._whole_reach)
        counted = space.clock.shares[unit]
        outlines = []
        for side in (-1, 1):
            points = self._outline(side * weights[:, unit], side * biases[unit])
            own = factor * np.maximum(points @ weights[:, unit] + biases[unit], 0) * HEIGHT / reach
            arriving = own + carried * HOVER
            on_the_surface = space.embed(points)[:, 2] if counted else arriving
            outlines.append(space.on_floor(points, arriving + counted * (on_the_surface - arriving)))
        return outlines

    def _outline(self, normal: np.ndarray, offset: float) -> np.ndarray:
        """Points around the part of the input plane where `normal` · x + `offset` is above zero."""
        extent = self.space.data.extent
        corners = intersection(extent, normal[None], np.array([offset]))
        if not len(corners):
            return np.zeros((0, 2))
        half = np.ptp(extent, axis=1) / 2
        return half * resample(np.vstack([corners, corners[:1]]) / half, OUTLINE_STRIDE)

    def _small_lens(self, index: int) -> Lens:
        room = self.cells[index].inset(left=NAME_WIDTH)
        scale = min(room.width / SMALL_WIDTH, room.height / SMALL_HEIGHT)
        lens = self.space.lens
        return Lens(lens.orbit, scale, (room.x, room.y), lens.convergence, SMALL_UPRIGHT)

    def _draw_sheet(self, pen: Pen, index: int) -> None:
        pen = pen.within(self.box)
        colour = self.theme.unit(index + 1)
        small = self._small_lens(index)
        for outline, opacity in zip(self.facets(index), (FLAT, SLOPE)):
            waiting = small(outline)[:, :2]
            places = waiting + self.carried[index] * (self.space.lens(outline)[:, :2] - waiting)
            pen.faded(opacity).fill(places, colour)
            pen.line(places, colour, EDGE_WIDTH)
