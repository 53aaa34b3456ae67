"""Weight space, as the points of the data cut it up."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.half_planes import cells
from xorjax.paint.pen import Pen
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.views.by_scene.weight_space.weight_plane import Scope, WeightPlane
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.planes.half_plane import CLEAR_BIAS, PIN_RADIUS, HalfPlane
from xorjax.views.planes.weight_space import Demand

PIN_ROOM = 1.5  # in a marker's radii
DIGIT_HEIGHT = 0.75  # against the type's size

# In design pixels.
COUNT_SIZE = 30
COUNT_ROOM = (3, 8)  # a count fades in as its gap from the sides of its cell grows from one to the other


class AllowedPlane(WeightPlane):
    """Each of some points lands as a pin, stretches into a line, and spreads over the weights that get it right.

    Args:
        clock: Holds the weights to show.
        box: Its size and its place from the frame's centre, in design pixels.
        scope: What it shows.
        rows: Those of the points in the data.
        **attributes: First values for its declared attributes.
    """

    pinned = Numbers(lambda view: np.zeros(len(view.rows)), "how much each point's marker shows")
    drawn = Numbers(lambda view: np.zeros(len(view.rows)), "how far each edge has stretched")
    spread = Numbers(lambda view: np.zeros(len(view.rows)), "how far each allowed side has spread")
    tinted = Numbers(lambda view: np.zeros(len(view.rows)), "how far each has its class's colour, and not grey")
    counted = Share(0, "how much each piece of the plane says how many points allow it")

    def __init__(self, clock: Clock, box: Box, scope: Scope, rows: Sequence[int], **attributes: Any) -> None:
        super().__init__(clock, box, scope, contours=0, path=0, **attributes)
        self.rows = list(rows)

    def half_plane(self, row: int) -> HalfPlane:
        """That of this `row` of the data, as far as it shows now."""
        index = self.rows.index(row)
        point = self.model.encoded[:, row].astype(float)
        label = int(self.data.y[row])
        arrows = 1 - self.counted  # they would strike the counts
        return HalfPlane(self.axes, point, label, self.bias, self.drawn[index], self.spread[index], arrows)

    def pin(self, row: int) -> Anchor:
        """An anchor around the marker of this `row` of the data."""
        return self.anchor(
            lambda: Box.around(self.half_plane(row).pin[None]).grown(PIN_ROOM * PIN_RADIUS),
            lambda pen: self.half_plane(row).draw_pin(pen),
        )

    def only(self, row: int) -> np.ndarray:
        """For an attribute with a number for each point: 1 for this `row` alone."""
        return np.equal(self.rows, row)

    def up_to(self, row: int) -> np.ndarray:
        """Likewise, 1 for this `row` and for those before it."""
        return np.less_equal(self.rows, row)

    def catch(self, row: int, run_time: float) -> Tween:
        """Show the marker of this `row` at the very end of `run_time` seconds, as a flying copy lands on it."""
        return Tween(self, run_time, math.floor, pinned=self.up_to(row))

    def _subject(self) -> str:
        if len(self.rows) == 1:
            return super()._subject()
        is_ruled_out = self.counted == 1 and not len(self.suiting(slice(None), self.bias))
        return "none_allowed" if is_ruled_out else "allowed"

    def _demands(self, bias: float) -> list[Demand]:
        shown = zip(self.rows, self.pinned, self.tinted)
        return [Demand(self.half_plane(row), pinned, tinted) for row, pinned, tinted in shown if pinned]

    def _name_edge(self, pen: Pen, half_plane: HalfPlane) -> None:
        super()._name_edge(pen.faded(1 - self.counted), half_plane)  # names and counts would crowd each other

    def _draw_rules(self, pen: Pen) -> None:
        super()._draw_rules(pen)
        if self.counted:
            # With no bias the origin is on the boundary, and every count is about to change.
            self._draw_counts(pen.faded(self.counted).faded(abs(self.bias) / CLEAR_BIAS))

    def _draw_counts(self, pen: Pen) -> None:
        half_planes = [self.half_plane(row) for row in self.rows]
        normals = np.array([half_plane.normal for half_plane in half_planes])
        offsets = np.array([half_plane.offset for half_plane in half_planes])
        for cell in cells(self.axes.extent, normals, offsets):
            count = self.words.label("allowed_by", count=cell.within, points=len(self.rows))
            scale = self.axes.scale[0]
            size = np.array([pen.measure(count, COUNT_SIZE, MEDIUM), DIGIT_HEIGHT * COUNT_SIZE])
            ink = pen.faded(np.interp(scale * cell.room_around(size / scale), COUNT_ROOM, (0, 1)))
            x, y = self.axes(cell.middle)
            ink.text(count, x, y, COUNT_SIZE, align=0.5, weight=MEDIUM)
