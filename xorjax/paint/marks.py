"""Point markers as small sprites: stamping one is several times faster than filling its path."""

from functools import lru_cache
from typing import NamedTuple

import cairo
import numpy as np

from xorjax.recipe.theme import Colour

PHASES = 4  # positions within a pixel, along each axis, so that moving points glide


def _ring(radii: list[float], repeats: int, turn: float = 0) -> np.ndarray:
    angles = 2 * np.pi * (np.arange(len(radii) * repeats) / (len(radii) * repeats) + turn)
    return np.tile(radii, repeats)[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])


# One for each class, of about equal weight: circle, diamond, triangle, square, and so on.
SHAPES = [
    _ring([1], 40),
    _ring([1.28], 4),
    _ring([1.42], 3),
    _ring([1.24], 4, 1 / 8),
    _ring([1.42], 3, 1 / 2),
    _ring([1.55, 0.75], 5),
    _ring([1.15], 5),
    _ring([1.55, 0.68], 4),
    _ring([1.42], 3, 1 / 4),
    _ring([1.55, 0.68], 4, 1 / 8),
]


class Mark(NamedTuple):
    shape: int
    radius: float
    fill: Colour | None
    edge: Colour
    edge_width: float
    dashed: bool = False

    @property
    def reach(self) -> float:
        return (1.6 if self.shape else 1) * self.radius + self.edge_width

    def scaled(self, factor: float) -> "Mark":
        """In steps of an eighth of a pixel, so that a growing mark needs few sprites."""
        return self._replace(
            radius=round(8 * factor * self.radius) / 8, edge_width=round(8 * factor * self.edge_width) / 8
        )


@lru_cache(maxsize=256)
def at_scale(marks: tuple[Mark, ...], factor: float) -> tuple[tuple[Mark, ...], float]:
    """The marks in device pixels, and how far the largest reaches."""
    scaled = tuple(mark.scaled(factor) for mark in marks)
    return scaled, max(mark.reach for mark in scaled)


def set_colour(context: cairo.Context, colour: Colour, alpha: float = 1) -> None:
    context.set_source_rgba(*colour[::-1], alpha)  # Manim keeps frames as RGBA, which Cairo takes for BGRA


@lru_cache(maxsize=8192)
def sprite(mark: Mark, phase: int) -> cairo.ImageSurface:
    """`mark` in device pixels, with its centre `phase` steps past the surface's origin."""
    half = int(mark.reach) + 2
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 2 * half, 2 * half)
    surface.set_device_offset(half, half)
    context = cairo.Context(surface)
    context.translate(phase % PHASES / PHASES, phase // PHASES / PHASES)
    for x, y in (mark.radius * SHAPES[mark.shape]).tolist():
        context.line_to(x, y)
    context.close_path()
    if mark.fill:
        set_colour(context, mark.fill)
        context.fill_preserve()
    if mark.dashed and mark.radius:
        context.set_dash([np.pi * mark.radius / 8])
    set_colour(context, mark.edge)
    context.set_line_width(mark.edge_width)
    context.set_line_join(cairo.LINE_JOIN_ROUND)
    context.stroke()
    return surface
