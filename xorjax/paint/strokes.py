"""Single acts of painting, in device pixels. They are values: the camera repaints only where they differ."""

import itertools
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import cairo
import numpy as np

from xorjax.geometry.box import Box
from xorjax.paint.marks import PHASES, Mark, set_colour, sprite
from xorjax.paint.typeset import Typeset, has_own_colours, in_colour, mask
from xorjax.recipe.theme import Colour

Affine = tuple[float, float, float, float, float, float]  # in Cairo's order: xx, yx, xy, yy, x0, y0
Stamp = tuple[cairo.ImageSurface, int, int, float]  # a sprite, its x and y, and its alpha

TOLERANCE = 0.25  # pixels by which Cairo may stray from a curve
THIN = 2  # pixels: up to this width, a bevelled corner looks like a round one, and is quicker
SHRUNK = 0.7  # a picture that is drawn smaller than this needs its pixels averaged


def affine(matrix: cairo.Matrix) -> Affine:
    """Cairo's `matrix` as a tuple, which can be hashed."""
    return matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.x0, matrix.y0


def scale_of(matrix: Affine) -> float:
    """How many times as long `matrix` makes things, on the whole."""
    xx, yx, xy, yy, _, _ = matrix
    return math.sqrt(abs(xx * yy - yx * xy))


def bounds_under(matrix: Affine, box: Box) -> Box:
    """The upright box around what `matrix` makes of `box`."""
    xx, yx, xy, yy, x0, y0 = matrix
    left, top, width, height = box
    # Where it is turned or mirrored, another corner is leftmost, or highest.
    x = x0 + xx * left + xy * top + min(xx * width, 0) + min(xy * height, 0)
    y = y0 + yx * left + yy * top + min(yx * width, 0) + min(yy * height, 0)
    return Box(x, y, abs(xx * width) + abs(xy * height), abs(yx * width) + abs(yy * height))


class ByIdentity:
    """Wraps a `value` that is too large to compare, so that it is equal only to itself."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


@dataclass(unsafe_hash=True, slots=True)
class Stroke:
    """The base of all strokes. Two that are equal must paint the same pixels."""

    bounds: Box  # it leaves no ink outside these
    alpha: float
    clip: Box | None  # the camera cuts it to this

    def paint(self, context: cairo.Context) -> None:
        """Paint into `context`, whose state the caller saves and restores."""
        raise NotImplementedError


def _tracing(context: cairo.Context, points: bytes) -> Iterator[None]:
    """Each item that is taken from this draws a line to the next of the `points`: a loop over them, but in C."""
    return itertools.starmap(context.line_to, struct.iter_unpack("dd", points))


@dataclass(unsafe_hash=True, slots=True)
class Path(Stroke):
    """Polylines, traced or filled."""

    points: bytes  # float64 x, y pairs, polyline after polyline
    sizes: tuple[int, ...]  # how many each has
    colour: Colour
    width: float | None  # None fills the shape
    dash: tuple[float, ...]
    closed: bool

    def paint(self, context: cairo.Context) -> None:
        tracing = _tracing(context, self.points)
        for size in self.sizes:
            context.new_sub_path()
            list(itertools.islice(tracing, size))
            if self.closed:
                context.close_path()
        context.set_tolerance(TOLERANCE)
        set_colour(context, self.colour, self.alpha)
        if self.width is None:
            context.fill()
            return
        context.set_line_width(self.width)
        context.set_line_join(cairo.LINE_JOIN_ROUND if self.width > THIN else cairo.LINE_JOIN_BEVEL)
        context.set_line_cap(cairo.LINE_CAP_ROUND)
        context.set_dash(self.dash)
        context.stroke()


@dataclass(unsafe_hash=True, slots=True)
class Facets(Stroke):
    """Polygons, each filled and outlined over those before it."""

    corners: bytes  # float64 x, y pairs, polygon after polygon
    sizes: tuple[int, ...]  # how many each has
    colours: bytes  # float64 red, green and blue for each
    edge: Colour
    width: float

    def paint(self, context: cairo.Context) -> None:
        tracing = _tracing(context, self.corners)
        context.set_antialias(cairo.ANTIALIAS_FAST)
        context.set_line_width(self.width)
        context.set_line_join(cairo.LINE_JOIN_BEVEL)
        for size, colour in zip(self.sizes, struct.iter_unpack("ddd", self.colours)):
            list(itertools.islice(tracing, size))
            context.close_path()
            set_colour(context, colour, self.alpha)
            context.fill_preserve()
            set_colour(context, self.edge, self.alpha)
            context.stroke()


@dataclass(unsafe_hash=True, slots=True)
class Picture(Stroke):
    """An array of pixels, stretched into place."""

    pixels: ByIdentity  # (rows, columns) of packed, premultiplied RGBA
    matrix: Affine  # from its pixels to the device's
    trim: float  # how much of each outer pixel is left out
    opaque: bool
    smooth: bool

    def pattern(self, scale: float) -> cairo.SurfacePattern:
        """Its pixels as a source, to be drawn `scale` times as large."""
        pixels = self.pixels.value
        rows, columns = pixels.shape
        kind = cairo.FORMAT_RGB24 if self.opaque else cairo.FORMAT_ARGB32
        pattern = cairo.SurfacePattern(cairo.ImageSurface.create_for_data(pixels.data, kind, columns, rows))
        pattern.set_extend(cairo.EXTEND_PAD)
        if scale < SHRUNK:
            pattern.set_filter(cairo.FILTER_GOOD)
        else:
            pattern.set_filter(cairo.FILTER_BILINEAR if self.smooth else cairo.FILTER_NEAREST)
        return pattern

    def paint(self, context: cairo.Context) -> None:
        rows, columns = self.pixels.value.shape
        matrix = cairo.Matrix(*self.matrix)
        trim = self.trim
        for corner in ((trim, trim), (columns - trim, trim), (columns - trim, rows - trim), (trim, rows - trim)):
            x, y = matrix.transform_point(*corner)
            context.line_to(round(x), round(y))  # whole pixels keep Cairo on its fast path
        context.clip()
        context.transform(matrix)
        context.set_source(self.pattern(scale=abs(matrix.xx) + abs(matrix.yx)))
        context.paint_with_alpha(self.alpha)


@dataclass(unsafe_hash=True, slots=True)
class Stamps(Stroke):
    """A mark at each of many points."""

    places: bytes  # float64 rows of x, y, index into `marks`, and alpha
    marks: tuple[Mark, ...]
    layered: bool  # many points that stay put over a moving field are stamped once, on a layer of their own
    # These two are made when it is first painted.
    layer: cairo.ImageSurface | None = field(default=None, init=False, compare=False)
    stamps: list[Stamp] | None = field(default=None, init=False, compare=False)

    def paint(self, context: cairo.Context) -> None:
        if not self.layered:
            self._stamp(context)
            return
        if self.layer is None:
            left, top, width, height = map(math.floor, self.bounds.grown(1))
            self.layer = cairo.ImageSurface(cairo.FORMAT_ARGB32, width + 2, height + 2)
            self.layer.set_device_offset(-left, -top)
            self._stamp(cairo.Context(self.layer))
        context.set_source_surface(self.layer)
        context.paint()

    def _stamp(self, context: cairo.Context) -> None:
        if self.stamps is None:
            self.stamps = self._choose_sprites()
        # Looked up once, since the loop runs for every point of every frame.
        set_source = context.set_source_surface
        paint = context.paint_with_alpha
        for surface, x, y, alpha in self.stamps:
            set_source(surface, x, y)
            paint(alpha)

    def _choose_sprites(self) -> list[Stamp]:
        rows = np.frombuffer(self.places).reshape(-1, 4)
        points = rows[:, :2]
        which = rows[:, 2].astype(int)
        alphas = self.alpha * rows[:, 3]
        pixels, within_pixels = np.divmod(np.rint(points * PHASES).astype(int), PHASES)
        across, down = within_pixels.T
        # One number for each point's mark and phase, so that each sprite is looked up only once.
        kinds = (which * PHASES**2 + down * PHASES + across).tolist()
        sprites = {}
        for kind in set(kinds):
            index, phase = divmod(kind, PHASES**2)
            sprites[kind] = sprite(self.marks[index], phase)
        xs, ys = pixels.T.tolist()
        return list(zip([sprites[kind] for kind in kinds], xs, ys, alphas.tolist()))


@dataclass(unsafe_hash=True, slots=True)
class Lettering(Stroke):
    """A block of text, painted through its mask."""

    block: Typeset
    colour: Colour
    scale: float  # that of its mask
    matrix: Affine  # from the mask's pixels to the device's
    page: Affine = field(compare=False)  # from the design pixels of the block's page, and not rounded, for print

    def paint(self, context: cairo.Context) -> None:
        context.transform(cairo.Matrix(*self.matrix))
        surface, ink = mask(self.block, self.scale)
        if has_own_colours(self.block):
            context.set_source_surface(in_colour(self.block, self.scale, self.colour), ink.left, ink.top)
            context.paint_with_alpha(self.alpha)
        else:
            set_colour(context, self.colour, self.alpha)
            context.mask_surface(surface, ink.left, ink.top)
