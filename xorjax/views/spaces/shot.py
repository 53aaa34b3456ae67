"""One frame of a 3D view.

Sheets go through a depth buffer. Lines and points are drawn over them, faint where something is in front.
"""

import copy
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Plane
from xorjax.paint.pen import THINNEST, Pen
from xorjax.recipe.theme import Colour, mix
from xorjax.views.parts.shading import pack
from xorjax.views.parts.window import is_close_up
from xorjax.views.spaces.lens import Lens

GHOST = 0.45  # what is left of a line or a point behind the sheet
VEIL = 0.17  # the glass's opacity where it catches most light
LEAST_SHEEN = 0.5  # the share of that where it catches least
SHEEN_DIRECTION = np.array([-0.6, -0.8])  # in the picture
VEIL_ON_LIGHT = 0.5  # pale glass needs more to show
VEILED = 0.16  # what a point loses behind the glass
CONTACT_SHADE = 0.85  # of the deepest, in the middle of a point's shadow
CONTACT_RADIUS = 2.1  # of a point's shadow, in radii of the point
CONTACT_OFFSET = np.array([0.45, 0.55])  # likewise: away from the light
CONTACT_DEPTH = 0.4  # how much depth counts: less than all, or a slope would show no shadow from under its point
GLOW = {5.6: 0.05, 3.7: 0.07, 2.1: 0.11}  # the opacity of each halo, by its width against the line's
SLACK = 0.03  # how far a curve on the true surface may lie behind its mesh, in the world's units
STRIDE = 5  # design pixels between the places where a line is tested
RULE_WIDTH = 1.3  # design pixels
MARGIN = 100  # how far a close-up's raster reaches beyond the frame, in pixels of a 1080p frame
ROUNDING = 1e-9


class Rules(NamedTuple):
    """The grid on a sheet, as the rasteriser takes it."""

    columns: np.ndarray = np.zeros(0)  # those of the mesh that its lines follow, which need not be whole
    rows: np.ndarray = np.zeros(0)
    colour: int = 0  # packed
    strength: float = 0.0
    width: float = 0.0  # device pixels


NO_RULES = Rules()


class Glass(NamedTuple):
    """The translucent plane, as it was painted."""

    plane: Plane
    corners: np.ndarray
    opacity: float


class Shot:
    """A raster to paint the sheet, the plane and the floor on, in that order. Curves then go over it.

    Args:
        pen: The view's pen.
        lens: From the world to the view's design pixels.
        bounds: The design pixels that hold everything that will be painted.
    """

    def __init__(self, pen: Pen, lens: Lens, bounds: Box) -> None:
        from xorjax.paint import occlusion, raster  # Numba is slow to import, and flat scenes do without it

        self.raster = raster
        self.occlusion = occlusion
        self.pen = pen
        self.lens = lens
        self.density = pen.density  # the raster's pixels in a design pixel
        if is_close_up(pen):
            self.density = pen.scale
            # A marker or a thick line just outside the frame reaches into it, and may be behind the sheet.
            bounds = pen.on_screen(bounds).grown(MARGIN * pen.density / pen.scale)

        # On the device's own pixels, the picture is copied to the frame and not resampled.
        origin = np.array(pen.matrix[4:])
        first_pixel = np.floor(origin + self.density * np.array([bounds.left, bounds.top]))
        left, top = ((first_pixel - origin) / self.density).tolist()
        columns, rows = (np.ceil(self.density * np.array([bounds.width, bounds.height])).astype(int) + 2).tolist()
        self.box = Box(left, top, columns / self.density, rows / self.density)

        self.pixels = np.zeros((rows, columns), np.uint32)
        self.depths = np.full((rows, columns), raster.FAR, np.float32)
        self._sheet_opacity = 0.0
        self._glass: Glass | None = None
        pen.image(self.pixels, self.box, opaque=False, smooth=pen.scale != pen.density)

    def continued(self, pen: Pen) -> "Shot":
        """The same sheets, for a later frame whose curves `pen` draws over them."""
        shot = copy.copy(self)
        shot.pen = pen
        return shot

    def sheet(
        self,
        mesh: np.ndarray,
        light: np.ndarray | float,
        texture: np.ndarray,
        opacity: float,
        rules: float = 0,
        ruled: Sequence[np.ndarray] = (np.zeros(0), np.zeros(0)),
    ) -> None:
        """Paint the solid sheet.

        Args:
            mesh: Its points in the world, (rows, columns, 3).
            light: How bright each of them is, from 0 to 1.
            texture: Packed pixels that run along the mesh's rows and columns.
            opacity: From 0 to 1.
            rules: How strongly its grid shows, from 0 to 1.
            ruled: Where the grid's lines cross each of the two inputs, from 0 to 1.
        """
        self._sheet_opacity = opacity
        grid = NO_RULES
        if rules:
            across, along = ruled
            grid = Rules(
                columns=across * (mesh.shape[1] - 1),
                rows=along * (len(mesh) - 1),
                colour=int(pack(np.array(self.pen.theme.text))),
                strength=float(rules),
                width=max(RULE_WIDTH * self.density, 1.0),
            )
        self._paint(self._on_raster(mesh), texture, opacity, light=light, solid=True, rules=grid)

    def contact_shadows(self, points: np.ndarray, radius: float, strength: float) -> None:
        """Shade the sheet under solids that lie on it.

        Args:
            points: Where they are in the world, (points, 3).
            radius: Theirs, in design pixels.
            strength: From 0 to 1.
        """
        if strength <= 0 or not self._sheet_opacity:
            return
        centres = self._on_raster(points[np.isfinite(points).all(1)])
        centres[:, :2] += CONTACT_OFFSET * radius * self.density
        reach = CONTACT_RADIUS * radius * self.density
        depth_scale = CONTACT_DEPTH * self.lens.scale * self.density
        self.raster.shade_around(self.pixels, self.depths, centres, reach, depth_scale, CONTACT_SHADE * strength)

    def plane(self, plane: Plane, opacity: float) -> np.ndarray:
        """Paint the translucent `plane` at an `opacity` from 0 to 1, and return its closed outline."""
        corners = plane.outline()
        if len(corners) and opacity > 0:
            fan = np.stack([np.broadcast_to(corners[0], corners[1:].shape), corners[1:]])
            self._paint_glass(self._on_raster(fan), opacity)
            self._glass = Glass(plane, corners, opacity)
        return np.vstack([corners, corners[:1]])

    def floor(self, mesh: np.ndarray, texture: np.ndarray, opacity: float, light: float = 1) -> None:
        """Paint the floor under everything, with `mesh`, `texture`, `light` and `opacity` as for the sheet."""
        vertices = self._on_raster(mesh)
        vertices[..., 2] = 2 * self.raster.FAR
        self._paint(vertices, texture, opacity, light=light)

    def cells_seen(self, mesh: np.ndarray) -> np.ndarray:
        """Which cells of a `mesh` in the world, (rows, columns, 3), may reach onto the raster."""
        pixels = self._on_raster(mesh)[..., :2]
        corners = [pixels[:-1, :-1], pixels[:-1, 1:], pixels[1:, :-1], pixels[1:, 1:]]
        rows, columns = self.pixels.shape
        return ((np.fmax.reduce(corners) >= 0) & (np.fmin.reduce(corners) <= (columns, rows))).all(2)

    def clearness(self, points: np.ndarray) -> np.ndarray:
        """How much the camera sees of each of the world's `points`, up to 1."""
        hidden = self.occlusion.behind(self.depths, self._on_raster(points), SLACK)
        clear = np.where(hidden, 1 - self._sheet_opacity * (1 - GHOST), 1.0)
        if self._glass:
            clear[self._behind_glass(points, self._glass)] *= 1 - VEILED * self._glass.opacity
        return clear

    def curves(
        self,
        lines: Sequence[np.ndarray],
        colour: Colour,
        width: float,
        alpha: float = 1,
        *,
        ghosts: bool = True,
        glow: float = 0,
        dash: Sequence[float] = (),
    ) -> None:
        """Draw polylines, each stretch as clear as the sheet leaves it.

        Args:
            lines: Each is (points, 3), in the world.
            colour: Red, green and blue, from 0 to 1.
            width: In design pixels.
            alpha: Their opacity where nothing hides them.
            ghosts: Whether they show faintly through a solid sheet.
            glow: How strongly they glow where nothing hides them, from 0 to 1.
            dash: The lengths of dashes and gaps, in turn.
        """
        if alpha <= 0 or not lines:
            return
        behind: list[np.ndarray] = []
        in_front: list[np.ndarray] = []
        for line in filter(len, lines):
            pixels, hidden = self.occlusion.trace(self.depths, self._on_raster(line), STRIDE * self.pen.density, SLACK)
            places = pixels / self.density + (self.box.left, self.box.top)
            changes = np.flatnonzero(hidden[1:] != hidden[:-1]) + 1
            for start, end in itertools.pairwise([0, *changes.tolist(), len(places)]):
                stretches = behind if hidden[start] else in_front
                stretches.append(places[start : end + 1])
        lost = 1 - GHOST if ghosts else 1
        self.pen.faded(alpha * (1 - self._sheet_opacity * lost)).lines(behind, colour, width, dash)
        if glow:
            self._draw_glow(in_front, colour, width, alpha * glow)
        self.pen.faded(alpha).lines(in_front, colour, width, dash)

    def engrave(self, points: np.ndarray, colour: Colour, width: float, alpha: float) -> None:
        """Paint thin lines that lie on the sheet into the raster, so that they cost nothing while it stands still.

        Args:
            points: (points, 3), in the world. A row of NaN parts one line from the next.
            colour: Red, green and blue, from 0 to 1.
            width: In design pixels.
            alpha: From 0 to 1.
        """
        from xorjax.paint.hairlines import paint_hairlines  # Numba again

        raised = self._on_raster(points) + np.array([0, 0, SLACK])
        ink = pack(np.array([colour])).view(np.uint8)
        channels = self.pixels[..., None].view(np.uint8)
        paint_hairlines(channels, self.depths, raised, ink, float(max(width * self.density, THINNEST)), float(alpha))

    def _draw_glow(self, lines: Sequence[np.ndarray], colour: Colour, width: float, alpha: float) -> None:
        theme = self.pen.theme
        light = theme.background if theme.is_light else colour  # a dark line's own colour would be a smudge
        for spread, strength in GLOW.items():
            self.pen.faded(alpha * strength).lines(lines, light, spread * width)

    def _paint_glass(self, vertices: np.ndarray, opacity: float) -> None:
        """A sheen runs evenly across it, from the side of the light."""
        theme = self.pen.theme
        tint = mix(theme.background, theme.muted, 0.2) if theme.is_light else theme.text
        veil = VEIL_ON_LIGHT if theme.is_light else VEIL
        along = vertices[..., :2] @ SHEEN_DIRECTION
        sheen = np.interp(along, (along.min(), along.max()), (LEAST_SHEEN, 1))
        self._paint(vertices, pack(np.array([[tint]])), veil * opacity, light=sheen)

    def _behind_glass(self, points: np.ndarray, glass: Glass) -> np.ndarray:
        towards = self.lens.towards(points)
        facing = towards @ glass.plane.normal
        facing[abs(facing) <= ROUNDING] = np.nan  # seen edge-on, it covers nothing
        distance = -glass.plane.side(points) / facing
        crossings = points + distance[:, None] * towards
        within = (abs(crossings) <= abs(glass.corners).max(0) + ROUNDING).all(1)
        return within & (distance > 0)

    def _paint(
        self,
        vertices: np.ndarray,
        texture: np.ndarray,
        opacity: float,
        *,
        light: np.ndarray | float = 1,
        solid: bool = False,
        rules: Rules = NO_RULES,
    ) -> None:
        if opacity > 0:
            lights = np.full(vertices.shape[:2], light, float)
            texture = np.ascontiguousarray(texture)
            sheet = (lights, texture, float(opacity), solid, (*rules,))
            self.raster.paint_on_two_cores(self.pixels, self.depths, vertices, *sheet)

    def _on_raster(self, points: np.ndarray) -> np.ndarray:
        seen = (self.lens(points.reshape(-1, 3)) - (self.box.left, self.box.top, 0)) * (self.density, self.density, 1)
        return seen.reshape(points.shape)
