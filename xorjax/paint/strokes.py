"""Single acts of painting, in device pixels. They are values: the camera repaints only where they differ."""

import itertools
import math
import struct
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import cairo
import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import PHASES, Mark, set_colour, sprite
from xorjax.paint.typeset import Typeset, has_own_colours, in_colour, mask
from xorjax.recipe.theme import Colour

Affine = tuple[float, float, float, float, float, float]  # in Cairo's order: xx, yx, xy, yy, x0, y0


def affine(matrix: cairo.Matrix) -> Affine:
    return matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.x0, matrix.y0


class ByIdentity:
    """Wraps something too large to compare, so that it is equal only to itself."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


@dataclass(unsafe_hash=True, slots=True)
class Stroke:
    bounds: Box
    alpha: float
    clip: Box | None

    def paint(self, context: cairo.Context) -> None:
        raise NotImplementedError


@dataclass(unsafe_hash=True, slots=True)
class Path(Stroke):
    lines: tuple[bytes, ...]  # each the float64 x, y pairs of a polyline
    colour: Colour
    width: float | None  # None fills the shape
    dash: tuple[float, ...]
    closed: bool

    def paint(self, context: cairo.Context) -> None:
        for line in self.lines:
            context.new_sub_path()
            deque(itertools.starmap(context.line_to, struct.iter_unpack("dd", line)), 0)  # a loop, but in C
            if self.closed:
                context.close_path()
        context.set_tolerance(0.25)
        set_colour(context, self.colour, self.alpha)
        if self.width is None:
            context.fill()
            return
        context.set_line_width(self.width)
        context.set_line_join(cairo.LINE_JOIN_ROUND if self.width > 2 else cairo.LINE_JOIN_BEVEL)  # alike, if thin
        context.set_line_cap(cairo.LINE_CAP_ROUND)
        context.set_dash(self.dash)
        context.stroke()


@dataclass(unsafe_hash=True, slots=True)
class Picture(Stroke):
    pixels: ByIdentity  # (rows, columns) of packed, premultiplied RGBA
    matrix: Affine  # from its pixels to the device's
    trim: float  # how much of each outer pixel is left out
    opaque: bool
    smooth: bool

    def paint(self, context: cairo.Context) -> None:
        rows, columns = self.pixels.value.shape
        kind = cairo.FORMAT_RGB24 if self.opaque else cairo.FORMAT_ARGB32
        pattern = cairo.SurfacePattern(cairo.ImageSurface.create_for_data(self.pixels.value.data, kind, columns, rows))
        pattern.set_extend(cairo.EXTEND_PAD)
        shrunk = abs(self.matrix[0]) + abs(self.matrix[1]) < 0.7
        pattern.set_filter(
            cairo.FILTER_GOOD if shrunk else cairo.FILTER_BILINEAR if self.smooth else cairo.FILTER_NEAREST
        )
        corners = Box(0, 0, columns, rows).grown(-self.trim).corners
        matrix = cairo.Matrix(*self.matrix)
        for corner in corners.tolist():
            x, y = matrix.transform_point(*corner)
            context.line_to(round(x), round(y))  # whole pixels keep Cairo on its fast path
        context.clip()
        context.transform(matrix)
        context.set_source(pattern)
        context.paint_with_alpha(self.alpha)


@dataclass(unsafe_hash=True, slots=True)
class Stamps(Stroke):
    places: bytes  # float64 rows of x, y, index into `marks`, and alpha
    marks: tuple[Mark, ...]
    layered: bool  # many points that stay put over a moving field are stamped once, on a layer of their own
    layer: cairo.ImageSurface | None = field(default=None, compare=False)
    stamps: list[tuple[cairo.ImageSurface, int, int, float]] | None = field(default=None, compare=False)

    def paint(self, context: cairo.Context) -> None:
        if not self.layered:
            self.stamp(context)
            return
        if self.layer is None:
            left, top, width, height = map(math.floor, self.bounds.grown(1))
            self.layer = cairo.ImageSurface(cairo.FORMAT_ARGB32, width + 2, height + 2)
            self.layer.set_device_offset(-left, -top)
            self.stamp(cairo.Context(self.layer))
        context.set_source_surface(self.layer)
        context.paint()

    def stamp(self, context: cairo.Context) -> None:
        if self.stamps is None:
            rows = np.frombuffer(self.places).reshape(-1, 4)
            pixel, phase = np.divmod(np.rint(rows[:, :2] * PHASES).astype(int), PHASES)
            kinds = ((rows[:, 2].astype(int) * PHASES + phase[:, 1]) * PHASES + phase[:, 0]).tolist()
            sprites = {kind: sprite(self.marks[kind // PHASES**2], kind % PHASES**2) for kind in set(kinds)}
            self.stamps = list(
                zip(map(sprites.__getitem__, kinds), *pixel.T.tolist(), (self.alpha * rows[:, 3]).tolist())
            )
        set_source, paint = context.set_source_surface, context.paint_with_alpha
        for surface, x, y, alpha in self.stamps:
            set_source(surface, x, y)
            paint(alpha)


@dataclass(unsafe_hash=True, slots=True)
class Lettering(Stroke):
    block: Typeset
    colour: Colour
    scale: float  # that of its mask
    matrix: Affine  # from the mask's pixels to the device's

    def paint(self, context: cairo.Context) -> None:
        context.transform(cairo.Matrix(*self.matrix))
        surface, ink = mask(self.block, self.scale)
        if has_own_colours(self.block):
            context.set_source_surface(in_colour(self.block, self.scale, self.colour), ink.left, ink.top)
            context.paint_with_alpha(self.alpha)
        else:
            set_colour(context, self.colour, self.alpha)
            context.mask_surface(surface, ink.left, ink.top)
