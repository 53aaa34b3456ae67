"""The 3D view: the input plane as a sheet bent into space, with its points riding on it."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import CORNERS, HEIGHT, Orbit, Plane, normals
from xorjax.geometry.polyline import defined_parts, resample
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import mix
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import Tween, ease
from xorjax.views.parts.field import Field, field_of
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import blend, pack, paint
from xorjax.views.spaces.shot import Lens, Shot, silhouettes
from xorjax.views.spaces.space_axes import FLOOR, Axis, draw_floor_axes, draw_upright_axis
from xorjax.words.text import Text

MESH = 73
LIGHT = np.array([-0.35, 0.75, 0.56])  # from the upper left, whichever way the camera faces
FLOOR_MESH = np.array([[[-1, -1, FLOOR], [1, -1, FLOOR]], [[-1, 1, FLOOR], [1, 1, FLOOR]]])
AROUND = np.array([0, 1, 3, 2, 0])


class Space(LiveView):
    """Subclasses say where the sheet goes (`embed`), and may name a plane that cuts it (`cutting_plane`).

    `azimuth` and `elevation` aim the camera, in degrees. The other attributes run from 0 to 1: `sheet`,
    `field` (its colours), `dots`, `misses`, `plane`, `cut`, and `shadow` (the cut's way down to the floor).
    """

    SIZE = (1000, 790)
    SLOT = Slot("space", *SIZE)

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: float) -> None:
        super().__init__(clock, box)
        self.azimuth, self.elevation, self.zoom = -28.0, 22.0, 1.0
        self.sheet = self.field = self.dots = self.misses = self.plane = self.cut = 1.0
        self.shadow, self.rules = 0.0, 0.16
        self.heading: Text = ()
        self.flat = self.box.inset(90, 42, 10, 40).square()  # where the floor lies when seen from the top
        self.sheet_points = grid(self.data.extent, MESH).reshape(-1, 2)
        self.cell = np.ptp(self.data.extent, axis=1) / (MESH - 1)
        self.scatter = Points(self.data, self.theme, 0.8 * self.flat.width)
        self._meshes, self._riding = LastResult[tuple[np.ndarray, np.ndarray]](), LastResult[np.ndarray]()
        self._cut = LastResult[list[np.ndarray]]()
        self._labels: dict[Hashable, Any] = {}
        self.configure(**attributes)

    def embed(self, points: np.ndarray) -> np.ndarray:
        """Where points of the input plane lie in the world: (points, 3), NaN where they lie nowhere."""
        raise NotImplementedError

    def shape(self) -> Hashable:
        """Whatever `embed` depends on. The mesh is kept for as long as this stays the same."""
        return self.revision, self.watched()

    def cutting_plane(self) -> Plane | None:
        return None

    def plane_shown(self, field: Field) -> float:
        """At w = 0 there is no plane, and just short of it one would thrash."""
        return self.plane * field.presence

    def axes(self) -> Sequence[Axis]:
        """The floor's two, to which subclasses add the upright one."""
        return [Axis(input_name(self.data, index), self.data.extent[index], self.data.whole_ticks) for index in (0, 1)]

    def axes_shown(self) -> float:
        return 1

    def upright_shown(self) -> float:
        return 1

    def texture(self, field: Field) -> np.ndarray:
        return blend(pack(np.array(self.theme.sheet)), paint(field.shades[::-1], self.theme, lit=True), self.field)

    def draw_on_sheet(self, shot: Shot) -> None:
        """For subclasses: curves of their own."""

    def on_floor(self, points: np.ndarray, height: np.ndarray | float = FLOOR) -> np.ndarray:
        placed = np.empty((len(points), 3))
        placed[:, :2] = (points[:, :2] - self.data.extent[:, 0]) / self.cell * (2 / (MESH - 1)) - 1
        placed[:, 2] = height
        return placed

    def turn(self, orbit: Orbit, run_time: float = 2, **attributes: float) -> Tween:
        return self.to(run_time, azimuth=orbit.azimuth, elevation=orbit.elevation, **attributes)

    def clearest_view(self, near: float, elevation: float = 24) -> Orbit:
        """The view in which the sheet, as it is now, is lowest in front and so hides least of itself."""
        points = self._mesh()[0].reshape(-1, 3)

        def in_the_way(azimuth: float) -> float:
            nearness = np.maximum(points @ Orbit(azimuth, 0).basis[2], 0)
            return float(np.nanmean(points[:, 2] * nearness**2)) + 1e-4 * abs(azimuth - near)

        askew = (side + turn for side in range(0, 360, 90) for turn in (-30, 30))
        return Orbit(min((near + (azimuth - near + 180) % 360 - 180 for azimuth in askew), key=in_the_way), elevation)

    def match(self, view: LiveView, plot: Box) -> None:
        """Seen from the top, be as large as `plot` in `view`, and level with it if they stand side by side."""
        side = min(plot.width, self.flat.width)
        beside = view.place.top < self.place.y < view.place.bottom
        self.flat = Box.centred(
            self.flat.x, plot.y + view.place.top - self.place.top if beside else self.flat.y, side, side
        )

        self.scatter = Points(self.data, self.theme, side)

    @property
    def overhead(self) -> float:
        """From 0 to 1 as the camera nears the top, where the view becomes the flat picture."""
        return float(ease((self.elevation - 45) / 45))

    @property
    def lens(self) -> Lens:
        orbit, room, top = Orbit(self.azimuth, self.elevation), self.box.inset(70, 10, 10, 56), self.overhead
        rise, run = abs(math.sin(math.radians(self.elevation))), math.cos(math.radians(self.elevation))
        # Room for every azimuth, so that the picture does not breathe as the camera circles.
        tall = 2 * math.sqrt(2) * max(rise, 0.12) * 0.87 + (HEIGHT - FLOOR) * run
        scale = min(room.width / (2 * math.sqrt(2)), room.height / tall, (room.height - 130) / (HEIGHT - FLOOR))
        flat_scale = self.flat.width / 2 / abs(orbit.basis[0]).sum()
        x, y = room.x, room.y + scale * run * (HEIGHT + FLOOR) / 2
        return Lens(
            orbit,
            self.zoom * (scale + top * (flat_scale - scale)),
            (x + top * (self.flat.x - x), y + top * (self.flat.y - y)),
        )

    def draw(self, pen: Pen) -> None:
        lens, theme = self.lens, self.theme
        field = field_of(self.clock.snapshot(), pen, self.flat.width)
        mesh, facing = self._mesh(1 if pen.density > 0.6 else 2)
        seen = lens(np.vstack([CORNERS, *FLOOR_MESH]))[:, :2]
        if self.zoom > 1:
            pen, seen = pen.within(self.box), np.clip(seen, 0, self.box[2:])
        shot = Shot(pen, lens, Box.around(seen))
        relief = 1 - self.overhead
        light = 1 - relief * theme.shadow * (1 - abs(facing @ (LIGHT @ lens.basis)))
        texture = (
            blend(self.texture(field), field.pixels[::-1], self.overhead * self.field)
            if self.overhead
            else self.texture(field)
        )
        shot.sheet(mesh, light, texture, self.sheet, self.rules * relief)
        plane = self.cutting_plane()
        glass = self.plane_shown(field) if plane else 0
        outline = shot.plane(plane, glass) if plane and glass else np.zeros((0, 3))
        landed = float(ease(4 * self.shadow - 3))
        ground = pack(np.array([[theme.panel]]))
        ground = blend(ground, field.pixels[::-1], 0.5 * landed) if landed else ground
        shot.floor(FLOOR_MESH, ground, float(ease(self.elevation / 4)))

        if self.heading:
            pen.faded(self.upright_shown()).text(self.heading, self.flat.x, 14, 30, align=0.5, fit=0.6 * self.box.width)
        shot.curves([FLOOR_MESH.reshape(4, 3)[AROUND]], theme.rule, 2, relief, ghosts=False)
        axes, ink = self.axes(), pen.faded(self.axes_shown())
        labelled = lens.state, [(axis.name, *axis.span) for axis in axes[:2]]
        ink.cached(self._labels, "floor", partial(draw_floor_axes, lens=lens, axes=axes), state=labelled)
        if len(axes) > 2:
            draw_upright_axis(shot, ink.faded(self.upright_shown()), axes[2])
        edges = [part for line in silhouettes(mesh, facing, lens.orbit) for part in defined_parts(line)]
        shot.curves(edges, mix(theme.panel, theme.muted, 0.62), 2, self.sheet * relief, ghosts=False)
        self.draw_on_sheet(shot)
        self._draw_cut(shot, field)
        shot.curves([outline], theme.text, 2.5 + 2 * (1 - self.sheet), 0.85 * glass, ghosts=self.sheet < 1)
        self._draw_points(shot)

    def _mesh(self, stride: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """The sheet and its normals. A small frame needs only every other row and column."""

        def build() -> tuple[np.ndarray, np.ndarray]:
            points = self.sheet_points.reshape(MESH, MESH, 2)[::stride, ::stride]
            mesh = self.embed(points.reshape(-1, 2)).reshape(len(points), -1, 3)
            return mesh, normals(mesh)

        return self._meshes((self.shape(), stride), build)

    def lifted(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        """Polylines of the input plane, laid on the sheet."""
        dense = [self.cell * resample(line / self.cell, 0.7) for line in lines]
        gap = np.full((1, 2), np.nan)  # so that they go through the model together
        return (
            defined_parts(self.embed(np.concatenate([part for line in dense for part in (line, gap)]))) if dense else []
        )

    def _draw_cut(self, shot: Shot, field: Field) -> None:
        alpha = self.cut * field.presence
        cut = self._cut((self.shape(), field), lambda: self.lifted(field.boundary)) if alpha else []
        if self.shadow and cut:
            fallen = [line + np.array([0, 0, self.shadow]) * (FLOOR - line[:, 2:]) for line in cut]
            shot.curves(fallen, self.theme.text, 3.5, 0.8 * alpha * (1 - self.overhead), ghosts=False)
        shot.curves(cut, self.theme.text, 5, alpha)

    def _draw_points(self, shot: Shot) -> None:
        if not self.dots:
            return
        points = self._riding(self.shape(), lambda: self.embed(self.scatter.x))
        places, clear = shot.lens(points), shot.clearness(points)
        if len(points) <= 8:  # posts show how high each of a few points stands
            posts = [np.array([point, (*point[:2], FLOOR)]) for point in points]
            shot.curves(posts, self.theme.muted, 2, 0.8 * self.dots * (1 - self.overhead))
        order = np.argsort(places[:, 2] * (self.overhead < 1), kind="stable")
        self.scatter.draw_misses(shot.pen.faded(self.misses * self.dots), places[:, :2], self.clock.snapshot(), clear)
        shot.pen.faded(self.dots).marks(places[order, :2], self.scatter.marks, self.scatter.which[order], clear[order])
