"""A hidden layer of three units, as the space into which the input's grid and points bend."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.grid import Grid
from xorjax.geometry.orbit import HALF_SIDES, Plane
from xorjax.geometry.warp import Warp
from xorjax.model.needs import WARPED, require
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.space_axes import Axis
from xorjax.views.spaces.stages import axes_clearness, stage_attribute, stage_axes


class HiddenSpace(Space):
    """A last hidden layer of three units, in 3D, with the output's plane between two classes.

    Args:
        clock: The training step to show. The stages before the last are framed for its present step.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        space = HiddenSpace(Clock(xorjax.train(data="ring", hidden=3)), stage=0)
        self.play(space.to(4, stage=2))
    """

    stage = stage_attribute()
    sheet = Share(0.75, "the sheet's opacity")
    rules = Share(0.4, "how strongly the grid shows on the sheet")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(WARPED, self.model, "HiddenSpace")
        self.warp = Warp(self.run, clock.step)
        if self.warp.dimensions != 3:
            raise InputError(
                "HiddenSpace needs three units in the last hidden layer and two classes, "
                f"not {self.model.hidden[-1]} and {len(self.data.classes)}; use HiddenPlane"
            )
        self.grid = Grid(self.data.extent)

    def embed(self, points: np.ndarray) -> np.ndarray:
        return self.warp.place(self.clock.snapshot(self.run), points, self.stage) * HALF_SIDES

    def cutting_plane(self) -> Plane:
        weights, bias = self.warp.output_layer(self.clock.snapshot(self.run))
        return Plane(weights[:, 0] / HALF_SIDES, float(bias[0]))

    def axes(self) -> Sequence[Axis]:
        return stage_axes(self.warp, self.stage, self.words)

    def ruled(self) -> Sequence[np.ndarray]:
        """The grid of a `GridPlane`. Past stage 0 the axes are the layer's, so their ticks are not the sheet's."""
        return self.grid.values(self.data.extent)

    def axes_shown(self) -> float:
        return axes_clearness(self.stage)
