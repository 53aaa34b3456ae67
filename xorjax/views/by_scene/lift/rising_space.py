"""The flat picture as it becomes a feature space: a few points go ahead on posts, and the sheet follows."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit
from xorjax.model.snapshot import grid
from xorjax.stage.attributes import Attribute, Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease
from xorjax.stage.view import View
from xorjax.views.by_scene.lift.examples import Example
from xorjax.views.by_scene.lift.following import AROUND_EXAMPLE, Following
from xorjax.views.parts.field import Field
from xorjax.views.parts.shading import blend, pack
from xorjax.views.spaces.feature_space import FeatureSpace
from xorjax.views.spaces.floor import SUNK_BY
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.hugging import Hull, Margin, PlanesToCome, axis_tips, hugging_lens
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.orbiting import is_within
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.space_axes import Axis

HIGHEST_FLOOR = HEIGHT / 2  # the world keeps some height
ROUNDING = 1e-6
ASKANCE = 16  # degrees up the plane from the level, so that points in a row do not hide each other
HULL_CELLS = 13  # along a side of the grid that stands for the sheet, to frame it by

# In design pixels.
BESIDE_CORNER = Margin(left=50)
AROUND_SIDE = Margin(left=70, right=90, below=84)
AROUND_TIP = Margin(left=60, above=62)
NAME_ROOM = 60  # under the floor, seen from the top


class RisingSpace(Following, FeatureSpace):
    """A FeatureSpace whose flat sheet lies at height 0, so that each point moves by just its feature's value.

    Where the upright axis does not reach 0, the sheet lies at its nearer end.

    Args:
        clock: The training step to show.
        examples: The points that can go ahead of the sheet.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.
    """

    most_posts = 0  # its own posts stand on height 0, and not on the floor

    upright = Share(1, "how strongly the upright axis shows")
    labelled = Attribute[bool](True, "whether it has axes")
    indent = Number(0, "how much of its box it leaves free at the left, in design pixels", low=0)

    def __init__(self, clock: Clock, examples: Sequence[Example], box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, heading=(), **attributes)
        self.examples = examples
        self.has_flat_twin = False
        self.flat = self.flat.inset(bottom=NAME_ROOM).square()
        self.rows = [example.row for example in examples]
        self.ground = float(np.interp(0, self.span, (-HEIGHT, HEIGHT)))
        self._tops = self.raised(self.data.x[self.rows], 1)  # of the examples' posts
        self.is_shown = is_within(self.data.x[self.rows], self.data.extent)
        self._tops[~self.is_shown] = np.nan
        # Until the sheet bends, the floor and its labels keep as close to it as the examples allow.
        self.first_floor = float(np.nanmin([HIGHEST_FLOOR, self.ground, *self._tops[:, 2]]))
        self.is_handful = len(examples) == len(self.data.x)
        self._planes = PlanesToCome(clock, self.run, self.cutting_plane)
        self._last_hull = LastResult[np.ndarray]()

    def lie_on(self, view: View) -> None:
        """Seen from the top, cover just the main area of `view`, so that one can be swapped for the other."""
        self.has_flat_twin = True
        self._cover(view)

    @property
    def floor(self) -> float:
        """Under a handful it waits for the shadow, or points of height 0 would look lifted as it sank."""
        sunk = float(ease(self.shadow / SUNK_BY)) if self.is_handful else self.lift
        return self.first_floor + sunk * (super().floor - self.first_floor)

    def along_the_plane(self, near: float) -> Orbit:
        """A view along the trained plane from a little way up its slope, with an azimuth close to `near`."""
        plane = self.cutting_plane(self.run.final)
        level = plane.edge_on(near)
        right, _, _ = level.basis
        across = plane.normal @ right
        upwards = plane.normal[2] / self._lens_from(level).stretch[2]
        slope = math.atan2(across * math.copysign(1, upwards), abs(upwards))  # of the line that is seen from the level
        turn = math.copysign(ASKANCE * math.cos(slope), slope)
        return Orbit(level.azimuth + turn, ASKANCE * abs(math.sin(slope)))

    @property
    def lens(self) -> Lens:
        return self._lens_from(Orbit(self.azimuth, self.elevation))

    def _lens_from(self, orbit: Orbit) -> Lens:
        framing = Framing(self.box.inset(left=self.indent), self.flat, self.perspective, self.floor)
        state = (framing, orbit, self.zoom, self.lift, self.clock.step, self.plane, self.labelled)
        return self._last_lens(state, lambda: hugging_lens(framing, orbit, self.zoom, self._hulls(orbit)))

    def _hulls(self, orbit: Orbit) -> list[Hull]:
        """All that is drawn, or will be as the examples rise and the plane trains."""
        floor = self._floor.rim
        sheet = self._last_hull(self.lift, lambda: self.embed(grid(self.data.extent, HULL_CELLS).reshape(-1, 2)))
        hulls = [Hull(np.vstack([sheet, floor, self._planes.corners(self.plane)]))]
        if self.labelled:
            hulls += [
                Hull(self._tops, AROUND_EXAMPLE),
                Hull(floor, BESIDE_CORNER),
                Hull((floor[1:] + floor[:-1]) / 2, AROUND_SIDE),
                Hull(axis_tips(self._floor, orbit), AROUND_TIP),
            ]
        return hulls

    def axes(self) -> Sequence[Axis]:
        *level, upright = super().axes()
        return [*level, upright._replace(colour=self.theme.accent, lowest=self.floor / HEIGHT - ROUNDING)]

    def shape(self) -> Hashable:
        return self.lift, self.risen.tobytes()

    def embed(self, points: np.ndarray) -> np.ndarray:
        if points is self.scatter.x:
            return self._ahead(points)
        return super().embed(points)

    def carried(self, points: np.ndarray) -> np.ndarray:
        return self.lens(self._ahead(points))[:, :2]

    def _ahead(self, points: np.ndarray) -> np.ndarray:
        """As `embed`, but with any examples among `points` on top of their posts."""
        shares = np.full(len(points), self.lift)
        for row, risen in zip(self.rows, self.risen):
            shares[(points == self.data.x[row]).all(1)] = max(risen, self.lift)
        return self.raised(points, shares)

    def _post(self, index: int) -> np.ndarray:
        point = self.data.x[self.rows[index]]
        return self.raised(np.array([point, point]), np.array([0, max(self.risen[index], self.lift)]))

    def axes_shown(self) -> float:
        handed_over = self.overhead if self.has_flat_twin else 0  # at the top, the twin's own labels take over
        return 1 - handed_over if self.labelled else 0

    def upright_shown(self) -> float:
        return self.upright

    def texture(self, field: Field) -> np.ndarray:
        # From the top, a sheet with no field on it has the colour of an empty plot.
        return blend(super().texture(field), pack(np.array(self.theme.panel)), self.overhead * (1 - self.field))

    def draw_on_sheet(self, shot: Shot) -> None:
        self._draw_posts(shot)
