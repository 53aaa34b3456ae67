"""Three measured inputs as points in space, with a linear model's plane among them."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import CORNERS, HALF_SIDES, HEIGHT, Orbit, Plane
from xorjax.geometry.terrain import lattice
from xorjax.geometry.ticks import ticks
from xorjax.model.needs import MEASURED, require
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease
from xorjax.views.parts.easing import interpolated
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import blend, boundary_presence, pack
from xorjax.views.spaces import viewpoints
from xorjax.views.spaces.floor import Floor
from xorjax.views.spaces.footprints import footprints
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.hugging import Hull, Margin, PlanesToCome, hugging_lens, upright_at
from xorjax.views.spaces.label_room import label_hulls
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.measured_data import first_two, in_space
from xorjax.views.spaces.orbiting import Orbiting, is_within
from xorjax.views.spaces.shot import RULE_WIDTH, Shot
from xorjax.views.spaces.space import FLOOR_MESH
from xorjax.views.spaces.space_axes import (
    MOST_TICKS,
    NAME_WRAP,
    Axis,
    draw_floor_axes,
    draw_upright_axis,
    placed_ticks,
    unbroken,
)

STATURE_BY_ASPECT = {1.6: 1.25, 2.1: 1.0}  # against a sheet's world: names take room at the sides, and leave more above
UNDER_LOWEST = 0.14  # the room under the points, against the range of their heights: each has a stalk
OVER_HIGHEST = 0.05
TO_ZERO_AND_ONE = 0.9  # the middle share of an edge that takes in both values of a column of two words
MOST_STALKS = 160  # more would be a wall
STALK_OPACITY_BY_COUNT = {20: 0.6, MOST_STALKS: 0.24}
SHADOW_RADIUS = 0.0036  # in the world's units, for each design pixel of a point's radius
SHADOW_OPACITY = 0.3
FLOOR_LIGHT = 0.35  # of the way from a plot's colour to a sheet's
RULE_OPACITY = 0.09
BEHIND_GLASS = 2  # an exponent: with no sheet to cut, only their dimming shows which points are behind the plane

# In design pixels.
STALK_WIDTH = 1.6
OUTLINE_WIDTH = 3
EDGE_ON_WIDTH = 5
AROUND_POINT = Margin(20, 20, 20, 20)


class MeasuredSpace(Orbiting):
    """Points at their three inputs, on stalks over their shadows, and the plane of a linear model on those inputs.

    Args:
        clock: The training step to show, of a linear model on three inputs and two classes.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        space = MeasuredSpace(Clock(xorjax.train(data="table.csv", columns="a,b,c", label="kind")), lift=0, plane=0)
        self.play(space.to(2, lift=1, plane=1))
        self.play(space.clock.play(6))
        self.play(space.turn(space.edge_on(), perspective=0))
    """

    lift = Share(1, "how far the points have risen from the floor")
    stalks = Share(1, "how strongly the stalks show")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        require(MEASURED, self.model, "MeasuredSpace")
        self.flat = self.box.inset(left=min(NAME_WRAP + 100, self.box.width / 3), top=10, right=10, bottom=110).square()
        self.scatter = self._scatter_for(0.8 * min(self.box.width, self.box.height))
        extent = first_two(self.data).extent
        self.spans = np.vstack([extent, self._span_of_heights()])  # (low, high) of each input
        aspect = self.box.width / self.box.height
        self._stature = interpolated(STATURE_BY_ASPECT, aspect)
        self._planes = PlanesToCome(clock, self.run, self.cutting_plane)
        self._last_lens = LastResult[Lens]()
        self._last_ground = LastResult[np.ndarray]()
        self._label_strokes: dict[Hashable, Any] = {}

    def _scatter_for(self, side: float) -> Points:
        return Points(in_space(self.data), self.theme, side, is_flat=False)

    def _span_of_heights(self) -> tuple[float, float]:
        is_shown = in_space(self.data).in_view
        heights = self.data.x[is_shown if is_shown.any() else slice(None), 2].astype(float)
        spread = np.ptp(heights) or max(abs(heights[0]), 1)
        return heights.min() - UNDER_LOWEST * spread, heights.max() + OVER_HIGHEST * spread

    # What scenes call.

    def embed(self, points: np.ndarray) -> np.ndarray:
        """Where `points`, (points, 3) in the data's units, lie in the world as it stands."""
        return self.raised(points, self.lift)

    def raised(self, points: np.ndarray, shares: np.ndarray | float) -> np.ndarray:
        """`points` in the world, `shares` of the way from the floor to their heights: one share, or one for each."""
        along = (points - self.spans[:, 0]) / np.ptp(self.spans, axis=1)
        along[:, 2] *= shares
        return (2 * along - 1) * HALF_SIDES

    def carried(self, points: np.ndarray) -> np.ndarray:
        return self.lens(self.embed(points))[:, :2]

    def c2p(self, x: ArrayLike, y: ArrayLike, z: ArrayLike | None = None) -> np.ndarray:
        """Manim's point for the inputs `x`, `y` and `z`, or for the floor under them if there is no `z`."""
        inputs = np.broadcast_arrays(x, y, self.spans[2, 0] if z is None else z)
        return self.to_scene(self._place_of(np.stack(inputs, -1).astype(float)))

    def cutting_plane(self, snapshot: Snapshot | None = None) -> Plane:
        """The model's plane at the clock's step, or in another `snapshot`, such as `run.final`."""
        weights, bias = (snapshot or self.clock.snapshot(self.run)).score_weights[0]
        return Plane.of_score(weights[:, 0], bias[0], self.spans)

    def has_plane(self, snapshot: Snapshot) -> bool:
        """Whether the plane of `snapshot` passes through the picture, clearly enough to be seen."""
        plane = self.cutting_plane(snapshot)
        return bool(len(plane.outline())) and _presence(plane) > 0.5

    def edge_on(self, near: float = -28) -> Orbit:
        """The view along the trained plane with an azimuth close to `near`. It is exact at a `perspective` of 0."""
        return viewpoints.edge_on(self.cutting_plane(self.run.final), self._upright_at, near)

    def askance(self, near: float = -28) -> Orbit:
        """A view from a little off the trained plane, with an azimuth close to `near`."""
        return viewpoints.askance(self.cutting_plane(self.run.final), self._upright_at, near)

    # What subclasses may change.

    def axes_shown(self) -> float:
        """How strongly the axes show, from 0 to 1."""
        return 1

    def hulls(self, orbit: Orbit) -> list[Hull]:
        """All that is drawn from `orbit`, or will be as the points rise and the plane trains."""
        return [
            Hull(np.vstack([self._floor.rim, self._planes.corners(self.plane)])),
            Hull(self.raised(self.scatter.x, 1) * self._is_drawn, AROUND_POINT),
            *label_hulls(self.pen, self._axes, self._floor, orbit, self._framing.convergence(orbit)),
        ]

    def draw_among(self, shot: Shot) -> None:
        """Add curves to `shot`, over the stalks and under the points."""

    # Drawing.

    @property
    def lens(self) -> Lens:
        orbit = Orbit(self.azimuth, self.elevation)
        state = (self._framing, orbit, self.zoom, self.clock.step, self.plane)
        return self._last_lens(
            state, lambda: hugging_lens(self._framing, orbit, self.zoom, self.hulls(orbit), self._stature)
        )

    @property
    def _framing(self) -> Framing:
        return Framing(self.box, self.flat, self.perspective, self._floor.height)

    def _upright_at(self, elevation: float) -> float:
        return self._stature * upright_at(self._framing, elevation)

    @property
    def _floor(self) -> Floor:
        return Floor(-HEIGHT, shadow=0)

    @cached_property
    def _is_drawn(self) -> np.ndarray:
        """A column with 1 for each point that is over the floor, and NaN for the rest."""
        return np.where(is_within(self.scatter.x, self.spans[:2]), 1, np.nan)[:, None]

    def _points(self) -> np.ndarray:
        return self.embed(self.scatter.x) * self._is_drawn

    @cached_property
    def _axes(self) -> list[Axis]:
        *level, upright = map(self._axis, range(3))
        return [*level, upright._replace(colour=self.theme.accent)]

    def _axis(self, index: int) -> Axis:
        low, high = self.spans[index].tolist()
        axis = Axis(unbroken(input_name(self.data, index)), (low, high), is_dense=True, is_spelt_out=True)
        if np.isin(self.data.x[:, index], (0, 1)).all():
            axis = axis._replace(least_spacing=1, numbered=TO_ZERO_AND_ONE)
        marks = ticks(low, high, MOST_TICKS + 1, axis.least_spacing)
        return axis._replace(own_marks=placed_ticks(marks, low, high))

    def draw(self, pen: Pen) -> None:
        shot = self._start_shot(pen)
        plane = self.cutting_plane()
        plane_shown = self.plane * _presence(plane)
        outline = shot.plane(plane, plane_shown)
        self._draw_floor(shot)
        self._draw_axes(shot)
        self._draw_stalks(shot)
        self.draw_among(shot)
        width = np.interp(self.perspective, (0, 1), (EDGE_ON_WIDTH, OUTLINE_WIDTH))
        shot.curves([outline], self.theme.text, float(width), alpha=0.85 * plane_shown, glow=0.6)
        self._draw_solids(shot, shot.clearness(self._points()) ** BEHIND_GLASS)
        # Seen edge-on it is a boundary, which a dense cloud must not bury.
        shot.curves([outline], self.theme.text, OUTLINE_WIDTH, alpha=plane_shown * (1 - self.perspective))

    @cached_property
    def _shadows(self) -> np.ndarray:
        is_drawn = np.isfinite(self._is_drawn[:, 0])
        places = self.raised(self.scatter.x[is_drawn], 0)[:, :2]
        colours = np.array(self.theme.classes)[self.data.y[self.scatter.rows[is_drawn]]]
        ground = mix(self.theme.panel, self.theme.sheet, FLOOR_LIGHT)
        return pack(footprints(places, colours, SHADOW_RADIUS * self.scatter.radius, ground, SHADOW_OPACITY))

    def _draw_floor(self, shot: Shot) -> None:
        relief = 1 - self.overhead  # from the top, it is an empty plot
        ground = self._last_ground(relief, lambda: blend(pack(np.array(self.theme.panel)), self._shadows, relief))
        mesh = np.full((FLOOR_MESH, FLOOR_MESH, 3), self._floor.height)
        mesh[..., :2] = lattice(FLOOR_MESH, FLOOR_MESH)
        from_above = float(ease(self.elevation / 4))
        shot.floor(mesh, ground, from_above)
        across, along = ([place for place, _ in axis.marks()] for axis in self._axes[:2])
        ends = [[(x, -1), (x, 1)] for x in across] + [[(-1, y), (1, y)] for y in along]
        rules = [shot.lens(np.array([(x, y, self._floor.height) for x, y in pair]))[:, :2] for pair in ends]
        shot.pen.faded(RULE_OPACITY * relief * from_above).lines(rules, self.theme.text, RULE_WIDTH)
        shot.curves([self._floor.rim], self.theme.rule, width=2, alpha=relief)

    def _draw_axes(self, shot: Shot) -> None:
        ink = shot.pen.faded(self.axes_shown())
        draw = partial(draw_floor_axes, lens=shot.lens, axes=self._axes, floor=self._floor.height)
        ink.cached(self._label_strokes, "floor", draw, state=shot.lens.state)
        draw_upright_axis(shot, ink, self._axes[2], self._floor.height)

    def _draw_stalks(self, shot: Shot) -> None:
        """The points come shuffled, so the first of many are a fair sample."""
        points = self._points()
        chosen = np.flatnonzero(np.isfinite(points[:, 0]))[:MOST_STALKS]
        stalks = np.repeat(points[chosen, None], 2, axis=1)
        stalks[:, 0, 2] = self._floor.height
        seen = shot.lens(stalks)[..., :2]
        opacity = interpolated(STALK_OPACITY_BY_COUNT, len(chosen))
        ink = shot.pen.faded(opacity * self.stalks * self.dots * (1 - self.overhead))
        labels = self.data.y[self.scatter.rows[chosen]]
        for label in (0, 1):
            ink.lines(list(seen[labels == label]), self.theme.classes[label], STALK_WIDTH)


def _presence(plane: Plane) -> float:
    """How much of `plane` there is to draw."""
    return boundary_presence(abs(plane.side(CORNERS)).max())
