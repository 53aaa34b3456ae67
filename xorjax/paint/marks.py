"""Point markers as small sprites: stamping one is several times faster than filling its path."""

from functools import lru_cache
from typing import NamedTuple

import cairo
import numpy as np

from xorjax.paint.colours import ramp
from xorjax.recipe.theme import Colour, mix

PHASES = 4  # positions within a pixel, along each axis, so that moving points glide
SIZE_STEPS = 8  # sizes within a pixel, so that a growing mark needs few sprites
DASHES = 8  # around a dashed circle

# A solid is lit from the upper left.
TO_LIGHT = np.array([-0.5, -0.866])
HIGHLIGHT = 0.45  # radii from a sphere's centre
SPHERE_TONES = {0: 0.85, 0.2: 0.35, 0.5: 0, 1: -1}  # from the highlight to the far rim
FACET_TONES = (-0.55, 0.65)  # facing away from the light, and facing it
DARKEST = 0.64  # a solid's lightness in full shade, against its colour's


def _outline(radii: list[float], points: int, turn: float = 0) -> np.ndarray:
    """The corners of a regular polygon or, with two `radii`, of a star. `turn` is a share of a full one."""
    corners = len(radii) * points
    angles = 2 * np.pi * (np.arange(corners) / corners + turn)
    return np.tile(radii, points)[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])


# One for each class, sized to look about equally heavy.
SHAPES = [
    _outline([1], points=40),  # circle
    _outline([1.28], points=4),  # diamond
    _outline([1.42], points=3),  # triangle
    _outline([1.24], points=4, turn=1 / 8),  # square
    _outline([1.42], points=3, turn=1 / 2),  # triangle, pointing down
    _outline([1.55, 0.75], points=5),  # star
    _outline([1.15], points=5),  # pentagon
    _outline([1.55, 0.68], points=4),  # upright cross
    _outline([1.42], points=3, turn=1 / 4),  # triangle, pointing right
    _outline([1.55, 0.68], points=4, turn=1 / 8),  # diagonal cross
]
CIRCLE = 0
FURTHEST_CORNER = 1.6  # radii: no shape reaches beyond this


class Mark(NamedTuple):
    """How a point looks. Its sizes are in design pixels, until it is `scaled` for the device."""

    shape: int  # an index into SHAPES
    radius: float
    fill: Colour | None  # None leaves it hollow
    edge: Colour
    edge_width: float
    dashed: bool = False
    relief: float = 0  # from 0 for flat to 1 for a solid: a sphere if it is round, or else a faceted gem

    @property
    def reach(self) -> float:
        """How far from its centre it may leave ink."""
        corner = 1 if self.shape == CIRCLE else FURTHEST_CORNER
        return corner * self.radius + self.edge_width

    def scaled(self, factor: float) -> "Mark":
        """The mark `factor` times as large, to the nearest step in size."""
        radius = round(SIZE_STEPS * factor * self.radius) / SIZE_STEPS
        edge_width = round(SIZE_STEPS * factor * self.edge_width) / SIZE_STEPS
        return self._replace(radius=radius, edge_width=edge_width)


@lru_cache(maxsize=256)
def at_scale(marks: tuple[Mark, ...], factor: float) -> tuple[tuple[Mark, ...], float]:
    """The `marks` at `factor` device pixels per design pixel, and how far the largest reaches."""
    scaled = tuple(mark.scaled(factor) for mark in marks)
    return scaled, max(mark.reach for mark in scaled)


def set_colour(context: cairo.Context, colour: Colour, alpha: float = 1) -> None:
    """Have `context` paint in `colour`, with the opacity `alpha`."""
    red, green, blue = colour
    context.set_source_rgba(blue, green, red, alpha)  # Manim keeps frames as RGBA, which Cairo takes for BGRA


@lru_cache(maxsize=8192)
def sprite(mark: Mark, phase: int) -> cairo.ImageSurface:
    """A small picture of a mark, centred just past the surface's origin.

    Args:
        mark: In device pixels.
        phase: Where its centre lies within a pixel, counted row by row on a grid of PHASES by PHASES.
    """
    half = int(mark.reach) + 2  # room for the phase, and for smoothing
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 2 * half, 2 * half)
    surface.set_device_offset(half, half)
    context = cairo.Context(surface)
    down, across = divmod(phase, PHASES)
    context.translate(across / PHASES, down / PHASES)
    paint_mark(context, mark)
    return surface


def paint_mark(context: cairo.Context, mark: Mark, *, curved: bool = False) -> None:
    """Paint a `mark` around the origin of `context`. A circle is a polygon, unless it is to be `curved`."""
    corners = mark.radius * SHAPES[mark.shape]

    def outline() -> None:
        if curved and mark.shape == CIRCLE:
            context.arc(0, 0, mark.radius, -np.pi / 2, 3 * np.pi / 2)
            context.close_path()
        else:
            _trace(context, corners)

    if mark.fill:
        outline()
        _fill(context, mark, mark.fill, corners)
    outline()
    if mark.dashed and mark.radius:
        context.set_dash([np.pi * mark.radius / DASHES])
    set_colour(context, mark.edge)
    context.set_line_width(mark.edge_width)
    context.set_line_join(cairo.LINE_JOIN_ROUND)
    context.stroke()


def _trace(context: cairo.Context, corners: np.ndarray) -> None:
    for x, y in corners.tolist():
        context.line_to(x, y)
    context.close_path()


def _fill(context: cairo.Context, mark: Mark, colour: Colour, corners: np.ndarray) -> None:
    """Fill the outline that has been traced."""
    if mark.relief and mark.shape == CIRCLE:
        context.set_source(_sphere(colour, mark.radius, mark.relief))
    else:
        set_colour(context, colour)
    context.fill()
    if mark.relief and mark.shape != CIRCLE:
        for corner, following, tone in zip(corners, np.roll(corners, -1, axis=0), _facet_tones(mark.shape)):
            _trace(context, np.array([(0, 0), corner, following]))
            set_colour(context, _toned(colour, mark.relief * tone))
            context.fill()


def _sphere(colour: Colour, radius: float, relief: float) -> cairo.RadialGradient:
    x, y = HIGHLIGHT * radius * TO_LIGHT
    gradient = cairo.RadialGradient(x, y, 0, x / 2, y / 2, radius * (1 + HIGHLIGHT / 2))
    for place, tone in SPHERE_TONES.items():
        red, green, blue = _toned(colour, relief * tone)
        gradient.add_color_stop_rgb(place, blue, green, red)  # swapped, as in `set_colour`
    return gradient


@lru_cache(maxsize=len(SHAPES))
def _facet_tones(shape: int) -> list[float]:
    """For each side of a shape, the tone of the facet that rises from it to the centre."""
    across, down = (np.roll(SHAPES[shape], -1, axis=0) - SHAPES[shape]).T
    facing = np.column_stack([down, -across]) @ TO_LIGHT / np.hypot(across, down)
    return np.interp(facing, (-1, 1), FACET_TONES).tolist()


def _toned(colour: Colour, tone: float) -> Colour:
    """`colour` from full shade at a `tone` of -1 to white at 1."""
    return mix(colour, (1, 1, 1), tone) if tone > 0 else mix(colour, _in_shade(colour), -tone)


@lru_cache(maxsize=64)
def _in_shade(colour: Colour) -> Colour:
    ((red, green, blue),) = ramp((0, 0, 0), colour, np.array([DARKEST])).tolist()
    return red, green, blue
