"""The views of the warp scene, each in its place."""

from typing import Any

import numpy as np
from manim import Animation

from xorjax.geometry import layout
from xorjax.geometry.box import Box
from xorjax.geometry.framing import filling_extent
from xorjax.geometry.orbit import Orbit
from xorjax.geometry.warp import Warp
from xorjax.model.picture import has_boundary
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock
from xorjax.views.by_scene.warp.bending_space import HEADROOM, TOP, BendingSpace
from xorjax.views.by_scene.warp.following import FollowedGridPlane, FollowedMovingPlane
from xorjax.views.by_scene.warp.journey import clearest_journey
from xorjax.views.by_scene.warp.ladder import Ladder
from xorjax.views.parts.axes import Axes
from xorjax.views.planes.input_space import UNCOLOURED
from xorjax.views.text.corners import Inset

TILTED = Orbit(azimuth=-24, elevation=26)
SEE_THROUGH = 0.45  # the sheet's opacity while what is behind it matters
BLANK: dict[str, Any] = UNCOLOURED | {"traced": 0}

# In design pixels.
COLUMN_WIDTH = 500
SHARED_GAP = 44  # of that between the space and the column, in a wide frame
SQUARE_COLUMN = 190  # its height, under the picture
PORTRAIT_COLUMN = 500


class Cast:
    """The `space` is the subject. Beside it stands the `ladder` of one point's numbers, and later the flat `inset`.

    The scene opens on its `front`. That is the wide `plane`, unless the space is flat and so is that plane itself.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        run = stage.run
        self.clock = Clock(run)
        self.clock.step = run.steps
        self.dimensions = Warp(run, run.steps).dimensions
        picture, column = _rooms(stage)

        self.space: BendingSpace | FollowedMovingPlane
        if self.dimensions == 3:
            wider = picture.inset(top=-HEADROOM, right=-SHARED_GAP if stage.landscape else 0)
            box = stage.in_place_of(wider, name="space")
            self.space = BendingSpace(self.clock, box, stage=0, sheet=1, plane=0, cut=0, **TOP._asdict(), **BLANK)
        else:
            box = stage.in_place_of(picture, name="space")
            self.space = FollowedMovingPlane(self.clock, box, stage=0, cut=0, **BLANK)
        self.has_space = not stage.is_left_out(box)
        self.plane = FollowedGridPlane(self.clock, stage.in_place_of(stage.body, name="plane"), **BLANK)
        self.plane.boundary = 0
        self.sheet_axes = self.plane.whole_axes  # the plane's, while the space takes over

        self.front: FollowedGridPlane | BendingSpace | FollowedMovingPlane = (
            self.space if self.has_space else self.plane
        )
        if self.has_space and isinstance(self.space, BendingSpace) and not stage.is_left_out(self.plane.place):
            if not _keeps_one_scale(stage):  # the space's sheet is square, and must lie on it
                self.sheet_axes = Axes(self.plane.main_area.square(), run.data.extent)
            self.plane.set_axes(self.sheet_axes)
            self.space.lie_on(self.plane)
            self.plane.set_axes(self.plane.whole_axes)
            self.space.set(traced=1, ringed=1)  # as the plane will be, when the space takes over
            self.front = self.plane

        journey = clearest_journey(run.final)
        self.space.journey = journey
        self.plane.journey = journey
        self.ladder = Ladder(journey, stage.facts["activation"], stage.in_place_of(column, name="space"))
        self.inset = Inset(self.clock, stage.in_place_of(column.square(), name="plane"))

    def narrow(self) -> list[Animation]:
        """The plane takes the shape of the space's sheet."""
        return self._resize(self.sheet_axes)

    def widen(self) -> list[Animation]:
        """It fills the frame again."""
        return self._resize(self.plane.whole_axes)

    def _resize(self, axes: Axes) -> list[Animation]:
        return [] if self.sheet_axes is self.plane.whole_axes else [self.plane.resize(axes, 0.9)]

    # The camera's moves. Each takes `run_time` seconds, and a flat space has none.

    def lie_down(self, run_time: float) -> list[Animation]:
        """From the top, to where the input plane is seen as a sheet."""
        return [self.space.turn(TILTED, run_time)] if isinstance(self.space, BendingSpace) else []

    def look_at(self, stage: int, run_time: float) -> list[Animation]:
        """To the best view of a `stage`, with a solid sheet."""
        space = self.space
        if not isinstance(space, BendingSpace):
            return []
        return [space.turn(space.orbits[stage], run_time, sheet=1)]

    def look_along_the_cut(self, run_time: float) -> list[Animation]:
        """To where the trained plane is seen as a line."""
        space = self.space
        if not (self.has_space and isinstance(space, BendingSpace) and has_boundary(space.run.final)):
            return []
        edge_on = space.cutting_plane().edge_on(near=space.orbits[-1].azimuth)
        return [space.turn(edge_on, run_time, sheet=SEE_THROUGH)]

    def glass(self, strength: float, run_time: float) -> list[Animation]:
        """The cutting plane comes or goes, to this `strength`."""
        return [self.space.to(run_time, plane=strength)] if isinstance(self.space, BendingSpace) else []


def _rooms(stage: Storyboard) -> tuple[Box, Box]:
    """The space's, and that of what stands beside it."""
    height = SQUARE_COLUMN if stage.square else PORTRAIT_COLUMN
    column = layout.Slot("column", COLUMN_WIDTH, height)
    room = layout.around("space", [column], [], stage.body, is_wide=stage.landscape)
    return room["space"], room["column"]


def _keeps_one_scale(stage: Storyboard) -> bool:
    """Whether a plane that fills the frame would draw the data's own square as a square."""
    data = stage.run.data
    across, up = np.ptp(filling_extent(data, stage.body), axis=1) / np.ptp(data.extent, axis=1)
    return bool(np.isclose(across / stage.body.width, up / stage.body.height))
