"""A terrain as it is drawn: its floor, its coloured surface, its contours and its axes."""

import math

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, normals
from xorjax.geometry.terrain import Terrain, lattice
from xorjax.geometry.ticks import ROUNDING, ticks
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.recipe.theme import Theme, mix
from xorjax.stage.tween import fade_in
from xorjax.views.parts.notation import symbol
from xorjax.views.parts.run_colours import GROUND
from xorjax.views.parts.shading import SHADES, blend, pack, ramps
from xorjax.views.spaces.floor import Floor
from xorjax.views.spaces.lens import Lens, overhead_share
from xorjax.views.spaces.sheet import Sheet
from xorjax.views.spaces.shot import Shot
from xorjax.views.spaces.space_axes import Axis, draw_floor_axes, draw_upright_axis, placed_ticks
from xorjax.words.text import Text

FLOOR = Floor(-HEIGHT, shadow=0)  # at a loss of 0
TICKS_DEEP = (5, 7)  # at most, along the depth of a small floor and of a large one
MESH_ROWS = 49
TEXTURE_ROWS = 200
# How far the lowest and the highest ground go from the panel's colour to the surface's.
TINTS_ON_DARK = (0.1, 0.92)
TINTS_ON_LIGHT = (0.08, 0.66)
SHADE = 1.1  # against the theme's `shadow`
CONTOUR_OPACITY = 0.2
MAP_CONTOUR_OPACITY = 0.34  # from the top
RULE_OPACITY = 0.6
CROSS = 0.03 * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])  # at the lowest point, in the world's units

# In design pixels.
CONTOUR_WIDTH = 1.5
EDGE_WIDTH = 2
TICK_ROOM = 72
KEY_ROOM = 84  # at the right of the flat plot
KEY_GAP = 12
KEY_WIDTH = 16
KEY_TICK_GAP = 8


def lifted(points: np.ndarray, share: np.ndarray | float) -> np.ndarray:
    """The world's `points`, at this `share` of their height above the floor."""
    moved = points.copy()
    moved[..., 2] = FLOOR.height + share * (points[..., 2] - FLOOR.height)
    return moved


def _floor_axis(terrain: Terrain, index: int, name: Text, depth: float) -> Axis:
    """Both have the same spacing of ticks, so that the floor's grid is square."""
    most = int(np.clip(depth / terrain.breadth**0.5 // TICK_ROOM, *TICKS_DEEP))
    low, high = terrain.extent[1]
    (first, _), (second, _), *_ = ticks(low, high, most)
    low, high = terrain.extent[index]
    found = ticks(low, high, math.ceil(most * terrain.breadth) + most, (1 - ROUNDING) * (second - first))
    return Axis(name, (low, high), own_marks=placed_ticks(found, low, high), is_dense=True)


class TerrainSheet:
    """Draws a terrain, whose height and colour both show the loss.

    Args:
        terrain: What is drawn.
        theme: Gives the colours.
        height_name: That of the upright axis.
        depth: Of the floor as seen from the top, in design pixels.
    """

    def __init__(self, terrain: Terrain, theme: Theme, height_name: Text, depth: float) -> None:
        self.terrain = terrain
        self.theme = theme
        self.mesh = terrain.ground(lattice(round(MESH_ROWS * terrain.breadth), MESH_ROWS))
        self.normals = normals(self.mesh)
        fine = lattice(round(TEXTURE_ROWS * terrain.breadth), TEXTURE_ROWS)
        self.texture = self._colours(terrain.depth_share(terrain.loss_over(fine)))
        self.key = self._colours(np.linspace(1, 0, SHADES)[:, None].repeat(2, axis=1))
        letter = "w" if terrain.slice.has_own_axes else "d"
        self.axes = [_floor_axis(terrain, index, (symbol(letter, index + 1),), depth) for index in (0, 1)]
        marks = [(2 * float(terrain.scale(loss)) - 1, label) for loss, label in terrain.scale.ticks()]
        self.upright = Axis(height_name, (0, terrain.scale.top), own_marks=marks)

    def _colours(self, shares: np.ndarray) -> np.ndarray:
        theme = self.theme
        tints = np.interp(shares, (0, 1), TINTS_ON_LIGHT if theme.is_light else TINTS_ON_DARK)
        return ramps(theme.panel, (theme.unit(GROUND),), 1).take(np.round(tints * (SHADES - 1)).astype(int))

    def draw(self, pen: Pen, lens: Lens, lift: float, contours: float) -> Shot:
        """Draw it, and return the shot, whose depths can hide what is drawn later.

        Args:
            pen: What to draw with.
            lens: From the world to design pixels.
            lift: How far the surface has risen from the floor and taken its colours, from 0 to 1.
            contours: How strongly those show, from 0 to 1.
        """
        theme = self.theme
        overhead = overhead_share(lens.orbit.elevation)
        self._draw_floor(pen, lens, is_covered=lift == overhead == 1)
        mesh = lifted(self.mesh, lift)
        shot = Shot(pen, lens, Box.around(lens(mesh.reshape(-1, 3))[:, :2]))
        if not lift:
            return shot
        sheet = Sheet(mesh, self.normals if lift == 1 else normals(mesh), self.terrain.extent)
        opacity = fade_in(0, 0.2, lift)
        texture = self.texture if lift == 1 else blend(pack(np.array(theme.panel)), self.texture, lift)
        shot.sheet(mesh, sheet.light(lens, (1 - overhead) * SHADE * theme.shadow), texture, opacity)
        strength = contours * lift * (CONTOUR_OPACITY + overhead * (MAP_CONTOUR_OPACITY - CONTOUR_OPACITY))
        shot.engrave(lifted(self.terrain.contours, lift), theme.text, CONTOUR_WIDTH, strength)
        edge_colour = mix(theme.panel, theme.muted, 0.8)
        shot.curves(sheet.edges(lens), edge_colour, EDGE_WIDTH, opacity * (1 - overhead), ghosts=False)
        self._mark_the_bottom(shot, lift)
        return shot

    def _mark_the_bottom(self, shot: Shot, lift: float) -> None:
        terrain = self.terrain
        if terrain.slice.bottom is not None:
            cross = terrain.on_floor(terrain.slice.bottom) + CROSS / (terrain.breadth, 1)
            shot.curves(list(lifted(terrain.ground(cross), lift)), self.theme.text, EDGE_WIDTH, lift)

    def _draw_floor(self, pen: Pen, lens: Lens, is_covered: bool) -> None:
        if is_covered:
            return
        across, deep = (axis.marks() for axis in self.axes)
        rules = [[(x, -1), (x, 1)] for x, _ in across] + [[(-1, y), (1, y)] for y, _ in deep]
        ends = self.terrain.at_loss(np.array(rules), 0)
        rim = lens(FLOOR.rim)[:, :2]
        pen.fill(rim, self.theme.panel)
        pen.faded(RULE_OPACITY).lines([rim, *lens(ends)[..., :2]], self.theme.rule, CONTOUR_WIDTH)

    def draw_axes(self, shot: Shot, upright: float) -> None:
        """Label the floor in `shot`, and the heights as strongly as `upright` says."""
        draw_floor_axes(shot.pen, shot.lens, self.axes, FLOOR.height)
        draw_upright_axis(shot, shot.pen.faded(upright), self.upright, FLOOR.height)

    def draw_key(self, pen: Pen, plot: Box) -> None:
        """With `pen`, say what loss each colour stands for, at the right of the flat `plot`."""
        bar = Box(plot.right + KEY_GAP, plot.top, KEY_WIDTH, plot.height)
        pen.image(self.key, bar, samples=True)
        for loss, label in self.terrain.colour_ticks():
            y = bar.bottom - bar.height * float(self.terrain.depth_share(loss))
            pen.line([(bar.left, y), (bar.right, y)], self.theme.text, CONTOUR_WIDTH)
            pen.text(label, bar.right + KEY_TICK_GAP, max(y, bar.top + SMALLEST / 2), SMALLEST, self.theme.muted)
