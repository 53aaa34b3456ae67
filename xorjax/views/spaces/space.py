"""The 3D view: the input plane as a sheet bent into space, with its points riding on it."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Orbit, Plane, normals
from xorjax.geometry.polyline import defined_parts, resample
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import mix
from xorjax.stage.attributes import Attribute, Share
from xorjax.stage.clock import Clock
from xorjax.stage.last_result import LastResult
from xorjax.stage.tween import ease, fade_in
from xorjax.views.parts.field import CASING, Field, field_in, field_of
from xorjax.views.parts.live import LiveView
from xorjax.views.parts.notation import input_name
from xorjax.views.parts.points import Points
from xorjax.views.parts.shading import blend, pack, paint
from xorjax.views.parts.window import fineness, is_close_up
from xorjax.views.spaces.floor import Floor, sunken_height
from xorjax.views.spaces.framing import Framing
from xorjax.views.spaces.lens import FLOOR, Lens
from xorjax.views.spaces.orbiting import Orbiting, is_within
from xorjax.views.spaces.sheet import MESH, Sheet, window_around
from xorjax.views.spaces.shot import RULE_WIDTH, Shot
from xorjax.views.spaces.space_axes import Axis, draw_floor_axes, draw_upright_axis
from xorjax.words.text import Text

FLOOR_MESH = 25  # points along each side: a texture is stretched evenly over a cell, which is right only for small ones
SMALL_FRAME = 0.6  # the density up to which every other row and column of the mesh will do
FINEST_MESH = 480  # the side of the largest square of cells that a close-up's mesh may have
CURVE_STRIDE = 0.7  # cells of the mesh between the points of a curve on the sheet
CUT_WIDTH = 5  # design pixels
EDGE_ON = (30, 6)  # the thicknesses in design pixels over which a plane comes to be seen as a line
MOST_POSTS = 8  # so few points each stand on a post, which shows how high they are
SHADE = 1.9  # how much of the way to the deepest shade the sheet goes, against the theme's `shadow`


def _thinness(outline: np.ndarray) -> float:
    """From 0 to 1, as an `outline` in the picture closes up into a line."""
    _, _, (_, across) = np.linalg.svd(outline - outline.mean(0))
    return fade_in(*EDGE_ON, float(np.ptp(outline @ across)))


class Space(Orbiting):
    """The base of 3D views. A subclass says where the sheet goes (`embed`), and may cut it (`cutting_plane`).

    Args:
        clock: The training step to show.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values of its declared attributes.

    Example:
        class Bowl(Space):
            depth = Share(1, "how deep the bowl is")

            def embed(self, points):
                x, y, _ = self.on_floor(points).T
                return self.on_floor(points, self.depth * 0.7 * (x**2 + y**2 - 1))
    """

    most_posts = MOST_POSTS

    sheet = Share(1, "the sheet's opacity")
    field = Share(1, "how strongly the model's colours show on the sheet")
    rules = Share(0.16, "how strongly the grid shows on the sheet")
    cut = Share(1, "how strongly the model's boundary shows on the sheet")
    shadow = Share(0, "how far a copy of that boundary has fallen to the floor")
    heading = Attribute[Text]((), "the line above the picture")

    def __init__(self, clock: Clock, box: Box | None = None, **attributes: Any) -> None:
        super().__init__(clock, box, **attributes)
        # Where the floor lies when seen from the top.
        self.flat = self.box.inset(left=90, top=42, right=10, bottom=44).square()
        self.sheet_points = grid(self.data.extent, MESH).reshape(-1, 2)
        self.cell = np.ptp(self.data.extent, axis=1) / (MESH - 1)  # one of the mesh's, in the data's units
        self.scatter = Points(self.data, self.theme, 0.8 * self.flat.width)
        self._last_lens = LastResult[Lens]()
        self._last_sheet = LastResult[Sheet]()
        self._last_part = LastResult[Sheet]()
        self._last_points = LastResult[np.ndarray]()
        self._last_cut = LastResult[list[np.ndarray]]()
        self._label_strokes: dict[Hashable, Any] = {}

    # What subclasses write.

    def embed(self, points: np.ndarray) -> np.ndarray:
        """Where `points` of the input plane lie in the world: (points, 3), NaN where they lie nowhere.

        The world runs from -1 to 1 across, and from -0.8 to 0.8 upwards.
        """
        raise NotImplementedError

    def shape(self) -> Hashable:
        """Whatever `embed` depends on. The mesh is kept for as long as this stays the same."""
        return self._attribute_state, self.watched()

    def cutting_plane(self) -> Plane | None:
        """The translucent plane through the world, if there is one."""
        return None

    def plane_shown(self, field: Field) -> float:
        """The plane's strength. It fades with the boundary in `field`, since near w = 0 it would thrash."""
        return self.plane * field.presence

    def axes(self) -> Sequence[Axis]:
        """The floor's two axes, to which subclasses add the upright one."""
        data = self.data
        return [Axis(input_name(data, index), data.extent[index], data.tick_steps[index]) for index in (0, 1)]

    def axes_shown(self) -> float:
        """How strongly the axes show, from 0 to 1."""
        return 1

    def upright_shown(self) -> float:
        """How strongly the upright axis and the heading show, from 0 to 1."""
        return 1

    def ruled(self) -> Sequence[np.ndarray]:
        """For each of the two inputs, the values along which the sheet's grid runs."""
        return [axis.rules() for axis in Space.axes(self)]

    def texture(self, field: Field) -> np.ndarray:
        """The sheet's packed pixels, one for each sample of `field`, with row 0 at the lowest x2."""
        coloured = paint(field.shades[::-1], self.theme, lit=True)
        return blend(pack(np.array(self.theme.sheet)), coloured, self.field)

    def draw_on_sheet(self, shot: Shot) -> None:
        """Add curves to `shot`, as in `shot.curves(self.lifted(lines, shot), colour, width=3)`."""

    # What subclasses and scenes call.

    def on_floor(self, points: np.ndarray, height: np.ndarray | float = FLOOR) -> np.ndarray:
        """Where `points` of the input plane lie in the world: on the floor, or straight above it at `height`."""
        placed = np.empty((len(points), 3))
        placed[:, :2] = (points[:, :2] - self.data.extent[:, 0]) / self.cell * (2 / (MESH - 1)) - 1
        placed[:, 2] = height
        return placed

    def carried(self, points: np.ndarray) -> np.ndarray:
        return self.lens(self.embed(points))[:, :2]

    def lifted(self, lines: Sequence[np.ndarray], shot: Shot | None = None) -> list[np.ndarray]:
        """Polylines of the input plane, `lines`, laid on the sheet. Given a `shot`, they stay smooth in a close-up."""
        if not lines:
            return []
        stride = CURVE_STRIDE / fineness(shot.pen) if shot else CURVE_STRIDE
        gap = np.full((1, 2), np.nan)  # so that they go through the model together
        joined = []
        for line in lines:
            joined += [self.cell * resample(line / self.cell, stride), gap]
        return defined_parts(self.embed(np.concatenate(joined)))

    def match(self, view: LiveView, plot: Box) -> None:
        """Seen from the top, be as large as `plot` in `view`, and level with it if they stand side by side.

        Example:
            space.match(plane, plane.axes.box)
        """
        side = min(plot.width, self.flat.width)
        beside = view.place.top < self.place.y < view.place.bottom
        y = plot.y + view.place.top - self.place.top if beside else self.flat.y
        self.flat = Box.centred(self.flat.x, y, side, side)
        self.scatter = Points(self.data, self.theme, side)

    @property
    def lens(self) -> Lens:
        """From the world to the view's design pixels, as the camera stands."""
        framing = Framing(self.box, self.flat, self.perspective, self.floor)
        orbit = Orbit(self.azimuth, self.elevation)
        return self._last_lens((framing, orbit, self.zoom), lambda: framing.lens(orbit, self.zoom))

    @property
    def floor(self) -> float:
        """The floor's height in the world. It sinks as the `shadow` starts to fall."""
        return sunken_height(self.shadow)

    # Drawing.

    def draw(self, pen: Pen) -> None:
        shot = self._start_shot(pen)
        field = field_of(self.clock.snapshot(self.run), pen, self.flat.width)
        close_up = is_close_up(pen)
        if close_up:
            sheet, field = self._part_seen(shot, field)
        else:
            sheet = self._whole_sheet(stride=1 if pen.density > SMALL_FRAME else 2)
        relief = 1 - self.overhead  # from the top, nothing may give the third dimension away
        rules = self.rules * relief

        light = sheet.light(shot.lens, relief * SHADE * self.theme.shadow)
        ruled = [(values - low) / (high - low) for values, (low, high) in zip(self.ruled(), self.data.extent)]
        shot.sheet(sheet.mesh, light, self._sheet_pixels(field), self.sheet, 0 if close_up else rules, ruled)
        solid_points = self._points()[self.data.in_training[self.scatter.rows]]
        shot.contact_shadows(solid_points, self.scatter.radius, relief * self.dots)
        plane = self.cutting_plane()
        plane_shown = self.plane_shown(field) if plane else 0
        outlines = [shot.plane(plane, plane_shown)] if plane and plane_shown else []
        self._paint_floor(shot, field, sheet.extent)

        if close_up and rules:  # the rasteriser's own rules are soft, which shows when they are large
            lines = self.lifted(self._grid_lines(), shot)
            shot.curves(lines, self.theme.text, RULE_WIDTH, alpha=rules * self.sheet, ghosts=False)
        self._draw_labels(shot)
        edge_colour = mix(self.theme.panel, self.theme.muted, 0.62)
        shot.curves(sheet.edges(shot.lens), edge_colour, width=2, alpha=self.sheet * relief, ghosts=False)
        self.draw_on_sheet(shot)
        self._draw_cut(shot, field)
        outline_width = 2.5 + 2 * (1 - self.sheet)  # the plane takes over as the sheet fades
        shot.curves(outlines, self.theme.text, outline_width, alpha=0.85 * plane_shown, ghosts=self.sheet < 1)
        self._draw_points(shot)
        if self.scatter.is_dense and self.dots:  # they would bury the cut, and the plane when that is a line
            self._draw_cut_again(shot, field)
            for outline in filter(len, outlines):
                edge_on = plane_shown * _thinness(shot.lens(outline)[:, :2])
                shot.curves([outline], self.theme.text, outline_width, alpha=edge_on, ghosts=False)

    @property
    def _floor(self) -> Floor:
        return Floor(self.floor, self.shadow)

    def _grid_lines(self) -> list[np.ndarray]:
        (left, right), (bottom, top) = self.data.extent
        across, up = self.ruled()
        return [np.array([(x, bottom), (x, top)]) for x in across] + [np.array([(left, y), (right, y)]) for y in up]

    def _whole_sheet(self, stride: int = 1) -> Sheet:
        """The sheet, from every `stride`th row and column of the mesh."""

        def build() -> Sheet:
            points = self.sheet_points.reshape(MESH, MESH, 2)[::stride, ::stride]
            mesh = self.embed(points.reshape(-1, 2)).reshape(len(points), -1, 3)
            return Sheet(mesh, normals(mesh), self.data.extent)

        return self._last_sheet((self.shape(), stride), build)

    def _part_seen(self, shot: Shot, field: Field) -> tuple[Sheet, Field]:
        """The sheet and the field over just what is on screen, as finely as the device's pixels call for."""
        whole = self._whole_sheet()
        seen = shot.cells_seen(whole.mesh)
        if self.shadow:  # the falling boundary and the floor show other parts of the field
            floor = self.on_floor(self.sheet_points, self.floor).reshape(whole.mesh.shape)
            seen |= shot.cells_seen(self._floor.fallen(whole.mesh)) | shot.cells_seen(floor)
        window = window_around(seen)
        if window is None:
            return whole, field
        scale = shot.density * self.zoom  # device pixels in a design pixel
        fine = window.finer(scale * window.divisions, FINEST_MESH)

        def build() -> Sheet:
            points = fine.grid(self.data.extent)
            mesh = self.embed(points.reshape(-1, 2)).reshape(len(points), -1, 3)
            # At the whole mesh's spacing, or `normals` would take such small cells for none.
            spread_out = mesh * (fine.divisions / window.divisions)
            return Sheet(mesh, normals(spread_out), fine.extent(self.data.extent))

        return self._last_part((self.shape(), fine), build), field_in(field, window, scale * self.flat.width)

    def _sheet_pixels(self, field: Field) -> np.ndarray:
        texture = self.texture(field)
        if not self.overhead:
            return texture
        return blend(texture, field.pixels[::-1], self.overhead * self.field)

    def _paint_floor(self, shot: Shot, field: Field, extent: np.ndarray) -> None:
        """`extent` is what the field covers, which takes in all the floor on screen once the shadow falls."""
        mesh = self._floor.corners
        pixels = pack(np.array([[self.theme.panel]]))
        landed = float(ease(4 * self.shadow - 3))  # the field appears in the last quarter of the shadow's fall
        if landed:
            pixels = blend(pixels, field.pixels[::-1], landed)
            mesh = self.on_floor(grid(extent, FLOOR_MESH).reshape(-1, 2), self.floor).reshape(FLOOR_MESH, -1, 3)
        seen_from_above = float(ease(self.elevation / 4))
        in_shade = landed * self.theme.shadow * (1 - self.overhead)  # so that it does not vie with the sheet
        shot.floor(mesh, pixels, seen_from_above, light=1 - in_shade)

    def _draw_labels(self, shot: Shot) -> None:
        if self.heading:
            ink = shot.pen.faded(self.upright_shown())
            ink.text(self.heading, self.flat.x, y=14, size=30, align=0.5, fit=0.6 * self.box.width)
        shot.curves([self._floor.rim], self.theme.rule, width=2, alpha=1 - self.overhead, ghosts=False)
        axes = self.axes()
        ink = shot.pen.faded(self.axes_shown())
        state = shot.lens.state, self.floor, [(axis.name, *axis.span) for axis in axes[:2]]
        draw = partial(draw_floor_axes, lens=shot.lens, axes=axes, floor=self.floor)
        ink.cached(self._label_strokes, "floor", draw, state=state)
        if len(axes) > 2:
            draw_upright_axis(shot, ink.faded(self.upright_shown()), axes[2], self.floor)

    def _draw_cut(self, shot: Shot, field: Field) -> None:
        alpha = self.cut * field.presence
        if not alpha:
            return
        cut = self._cut_lines(shot, field)
        relief = 1 - self.overhead
        self._floor.draw_fallen(shot, cut, alpha * relief)
        shot.curves(cut, self.theme.text, CUT_WIDTH, alpha=alpha, glow=relief)

    def _draw_cut_again(self, shot: Shot, field: Field) -> None:
        """Over the points, and cased as in the flat picture."""
        if alpha := self.cut * field.presence * self.dots:
            cut = self._cut_lines(shot, field)
            shot.curves(cut, self.theme.background, CASING * CUT_WIDTH, alpha=alpha, ghosts=False)
            shot.curves(cut, self.theme.text, CUT_WIDTH, alpha=alpha, ghosts=False)

    def _cut_lines(self, shot: Shot, field: Field) -> list[np.ndarray]:
        state = self.shape(), field, fineness(shot.pen)
        return self._last_cut(state, lambda: self.lifted(field.boundary, shot))

    def _points(self) -> np.ndarray:
        def place() -> np.ndarray:
            is_on_sheet = is_within(self.scatter.x, self.data.extent)
            return np.where(is_on_sheet[:, None], self.embed(self.scatter.x), np.nan)

        return self._last_points(self.shape(), place)

    def _draw_points(self, shot: Shot) -> None:
        if not self.dots:
            return
        points = self._points()
        if len(points) <= self.most_posts:
            posts = [np.array([(x, y, z), (x, y, self.floor)]) for x, y, z in points if np.isfinite(z)]
            shot.curves(posts, self.theme.muted, width=2, alpha=0.8 * self.dots * (1 - self.overhead))
        self._draw_solids(shot, shot.clearness(points))
