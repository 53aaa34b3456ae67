"""A depth-buffered rasteriser for textured sheets, so that crossing surfaces are right at every pixel.

Pixels are premultiplied RGBA packed in uint32. Depth grows towards the viewer, and is linear over a triangle's picture.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from xorjax.system.compiling import compiled, inlined

FAR = -1e9  # the depth of a pixel that no solid sheet covers
LEAST_AREA = 1e-9  # of a triangle, in pixels
RULE_REACH = 1.5  # cells from a line of the grid, within which a cell's centre must be to take its ink
SHADE_KEEPS = 200  # 256ths of a channel that is full, in the deepest shade
OPAQUE = 0xFF000000  # the least packed pixel that lets nothing through

# Shares, and places in a texture, are whole numbers of 256ths.
SHARE_BITS = 8
WHOLE = 1 << SHARE_BITS
FULL_LIGHT = WHOLE + 0.01  # so that a light of 1 is never rounded down

# A fragment is one pixel of one triangle. A triangle's rows are too short for the processor's vector instructions, so
# fragments are gathered, and then coloured a batch at a time.
LANES = 16  # fragments that are gathered at once
BATCH = 512
_ROOM = BATCH + LANES
_FRAGMENTS = np.dtype(
    [
        ("place", np.uint32, _ROOM),  # counted along the picture's rows
        ("depth", np.float32, _ROOM),
        *((name, np.int32, _ROOM) for name in ("u", "v", "light", "ink")),  # in 256ths; u and v are of a texel
        *((name, np.uint32, _ROOM) for name in ("top_left", "top_right", "bottom_left", "bottom_right", "colour")),
    ]
)

# A colour is a pixel spread over 64 bits, so that one product scales all four channels.
# These are unsigned, since Numba makes a float of a signed number with an unsigned one.
_CHANNELS = np.uint64(0x00FF00FF00FF00FF)
_SPREAD_BITS = np.uint64(24)
_ALPHA_BITS = np.uint64(48)
_ALPHA = np.uint64(0xFF) << _ALPHA_BITS
_SHARE_BITS = np.uint64(SHARE_BITS)
_WHOLE = np.uint64(WHOLE)
_BYTE = np.uint64(0xFF)
_COLOUR_BITS = (np.uint64(0), np.uint64(16), np.uint64(32))  # where the channels other than alpha start

_SECOND_CORE = ThreadPoolExecutor(1)


class _Corner(NamedTuple):
    """A vertex of the mesh, with pixels' centres on whole numbers."""

    x: float
    y: float
    depth: float
    light: float
    column: float
    row: float


class _Ramp(NamedTuple):
    """A quantity that is linear over a triangle: its change for a pixel across and down, and its value at (0, 0)."""

    across: float
    down: float
    start: float


def paint_on_two_cores(pixels: np.ndarray, depths: np.ndarray, vertices: np.ndarray, *sheet: Any) -> None:
    """`paint` in two bands at once, with its `pixels`, `depths`, `vertices` and the rest of the `sheet`."""
    heights = vertices[..., 1]
    middle = int(np.clip(heights[np.isfinite(heights)].sum() / heights.size, 0, len(pixels)))
    upper = _SECOND_CORE.submit(paint, (0, middle), pixels, depths, vertices, *sheet)
    paint((middle, len(pixels)), pixels, depths, vertices, *sheet)
    upper.result()


@compiled(nogil=True, error_model="numpy")
def paint(
    band: tuple[int, int],
    pixels: np.ndarray,
    depths: np.ndarray,
    vertices: np.ndarray,
    lights: np.ndarray,
    texture: np.ndarray,
    opacity: float,
    solid: bool,
    rules: tuple[np.ndarray, np.ndarray, int, float, float],
) -> None:
    """Paint a sheet over what is further, and under what is nearer.

    Args:
        band: The first row of pixels to paint, and the one after the last.
        pixels: (height, width), painted in place.
        depths: The depth of the nearest solid sheet at each pixel.
        vertices: The sheet's mesh, (rows, columns, 3): x and y in pixels, and depth.
        lights: Each vertex's brightness, from 0 to 1.
        texture: Packed pixels, stretched over the whole sheet. A single one is glass: a flat colour,
            unruled, which shows as much as it is lit.
        opacity: From 0 to 1.
        solid: Whether the sheet writes its own depth to `depths`.
        rules: A grid drawn on the sheet: the columns and the rows of the mesh that its lines follow, which need
            not be whole, a packed colour, the lines' strength from 0 to 1, and their width in pixels.
    """
    ruled_columns, ruled_rows, rule_colour, rule_strength, rule_width = rules
    rows = vertices.shape[0] - 1
    columns = vertices.shape[1] - 1
    width = pixels.shape[1]
    texels_across = WHOLE * (texture.shape[1] - 1) / columns  # in one cell of the mesh
    texels_down = WHOLE * (texture.shape[0] - 1) / rows
    # Numba frees an array after its last mention, even if a record still points into it. So the array is passed on.
    batches = np.empty(1, _FRAGMENTS)
    batch = batches[0]
    count = 0

    for row in range(rows):
        ruled_row = _nearest(ruled_rows, row + 0.5)
        for triangle in range(2 * columns):
            column = triangle >> 1
            top, middle, bottom = _triangle(vertices, lights, row, column, triangle & 1)
            if bottom.y < band[0] or top.y > band[1]:
                continue
            area = (middle.x - top.x) * (bottom.y - top.y) - (bottom.x - top.x) * (middle.y - top.y)
            if not abs(area) > LEAST_AREA:  # no area, or an undefined corner
                continue
            depth, light, u, v = _ramps(top, middle, bottom, 1 / area)
            ruled_column = _nearest(ruled_columns, column + 0.5)
            ruled = min(abs(ruled_column - column - 0.5), abs(ruled_row - row - 0.5)) < RULE_REACH
            rule_u = _from_rule(u, ruled_column, rule_width) if ruled else u
            rule_v = _from_rule(v, ruled_row, rule_width) if ruled else v
            full_ink = np.float32(WHOLE * rule_strength if ruled else 0)

            for y in range(max(math.ceil(top.y), band[0]), min(math.ceil(bottom.y), band[1])):
                first, end = _span(top, middle, bottom, y, width)
                for x in range(first, end, LANES):
                    # All the lanes are filled. Those beyond the triangle are not counted, and so are overwritten.
                    for lane in range(LANES):
                        index = np.uint64(count) + np.uint64(lane)  # unsigned indices need no test for wrapping
                        gap = min(abs(_value(rule_u, x, y, lane, 1.0)), abs(_value(rule_v, x, y, lane, 1.0)))
                        batch.place[index] = y * width + x + lane
                        batch.depth[index] = _value(depth, x, y, lane, 1.0)
                        batch.u[index] = _value(u, x, y, lane, texels_across)
                        batch.v[index] = _value(v, x, y, lane, texels_down)
                        batch.light[index] = _value(light, x, y, lane, FULL_LIGHT)
                        batch.ink[index] = full_ink - full_ink * min(gap, np.float32(1))
                    count += min(end - x, LANES)
                    if count >= BATCH:
                        _colour_in(batches, count, texture, rule_colour, opacity)
                        _lay(batches, count, pixels, depths, solid)
                        count = 0
    _colour_in(batches, count, texture, rule_colour, opacity)
    _lay(batches, count, pixels, depths, solid)


@compiled(nogil=True, error_model="numpy")
def _colour_in(batches: np.ndarray, count: int, texture: np.ndarray, rule_colour: int, opacity: float) -> None:
    """Work out the colours of the first `count` fragments. The other arguments are those of `paint`."""
    batch = batches[0]
    alpha = np.int64(WHOLE * opacity)
    if texture.size == 1:
        glass = _spread(texture[0, 0])
        for index in range(count):
            batch.colour[index] = _packed(_scale(_scale(glass, _within(batch.light[index], WHOLE)), alpha))
        return
    _fetch_texels(batch, count, texture)
    ink = _spread(rule_colour)
    for index in range(count):
        across = batch.u[index] & (WHOLE - 1)
        down = batch.v[index] & (WHOLE - 1)
        upper = _blend(_spread(batch.top_left[index]), _spread(batch.top_right[index]), across)
        lower = _blend(_spread(batch.bottom_left[index]), _spread(batch.bottom_right[index]), across)
        colour = _shaded(_blend(upper, lower, down), _within(batch.light[index], WHOLE))
        batch.colour[index] = _packed(_scale(_blend(colour, ink, batch.ink[index]), alpha))


@inlined
def _fetch_texels(batch: Any, count: int, texture: np.ndarray) -> None:
    """The four around each fragment. This has a loop of its own, since a look-up keeps a loop from being vectorised."""
    last_u = WHOLE * (texture.shape[1] - 1) - 1
    last_v = WHOLE * (texture.shape[0] - 1) - 1
    for index in range(count):
        batch.u[index] = _within(batch.u[index], last_u)
        batch.v[index] = _within(batch.v[index], last_v)
    for index in range(count):
        left = np.uint64(batch.u[index] >> SHARE_BITS)
        top = np.uint64(batch.v[index] >> SHARE_BITS)
        right = left + np.uint64(1)
        bottom = top + np.uint64(1)
        batch.top_left[index] = texture[top, left]
        batch.top_right[index] = texture[top, right]
        batch.bottom_left[index] = texture[bottom, left]
        batch.bottom_right[index] = texture[bottom, right]


@compiled(nogil=True, error_model="numpy")
def _lay(batches: np.ndarray, count: int, pixels: np.ndarray, depths: np.ndarray, solid: bool) -> None:
    """Put the first `count` fragments over what is further, and under what is nearer."""
    batch = batches[0]
    all_pixels = pixels.reshape(-1)
    all_depths = depths.reshape(-1)
    for index in range(count):
        place = batch.place[index]
        colour = batch.colour[index]
        there = all_pixels[place]
        if batch.depth[index] > all_depths[place]:
            all_pixels[place] = colour if colour >= OPAQUE else _over(colour, there)
            if solid:
                all_depths[place] = batch.depth[index]
        elif there < OPAQUE:
            all_pixels[place] = _over(there, colour)


@compiled(nogil=True, error_model="numpy")
def shade_around(
    pixels: np.ndarray, depths: np.ndarray, centres: np.ndarray, radius: float, depth_scale: float, strength: float
) -> None:
    """Shade the solid sheets softly within a ball around each of some points, so that each spot lies on its sheet.

    Args:
        pixels: (height, width), painted in place.
        depths: The depth of the nearest solid sheet at each pixel.
        centres: (points, 3): x and y in pixels, and depth. All are finite.
        radius: That of a ball, in pixels.
        depth_scale: Pixels in a unit of depth.
        strength: How deep the shade is at a centre, from 0 to 1.
    """
    height, width = pixels.shape
    for x, y, depth in centres:
        for row in range(max(int(y - radius), 0), min(int(y + radius) + 1, height)):
            for column in range(max(int(x - radius), 0), min(int(x + radius) + 1, width)):
                apart = (depths[row, column] - depth) * depth_scale
                within = 1 - ((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2 + apart**2) / radius**2
                if within > 0:
                    lit = np.int64(WHOLE * (1 - strength * within**2))
                    pixels[row, column] = _packed(_shaded(_spread(pixels[row, column]), lit))


# Colours


@inlined
def _spread(pixel: Any) -> Any:
    return (np.uint64(pixel) | (np.uint64(pixel) << _SPREAD_BITS)) & _CHANNELS


@inlined
def _packed(colour: Any) -> Any:
    return colour | (colour >> _SPREAD_BITS)


@inlined
def _scale(colour: Any, share: Any) -> Any:
    return ((colour * np.uint64(share)) >> _SHARE_BITS) & _CHANNELS


@inlined
def _blend(first: Any, second: Any, share: Any) -> Any:
    mixed = first * (_WHOLE - np.uint64(share)) + second * np.uint64(share)
    return (mixed >> _SHARE_BITS) & _CHANNELS


@inlined
def _over(front: Any, back: Any) -> Any:
    """Of two packed pixels."""
    return front + _packed(_scale(_spread(back), _WHOLE - (_spread(front) >> _ALPHA_BITS)))


@inlined
def _shaded(colour: Any, lit: Any) -> Any:
    """Shade is the colour times itself, as where light has bounced, since orange that is dimmed evenly is brown."""
    squared = np.uint64(0)
    for start in _COLOUR_BITS:
        channel = (colour >> start) & _BYTE
        squared |= (channel * channel >> _SHARE_BITS) << start
    return _blend(_scale(squared, SHADE_KEEPS) | (colour & _ALPHA), colour, lit)


@inlined
def _within(number: Any, most: int) -> Any:
    return min(max(number, 0), most)


# Triangles


@inlined
def _corner(vertices: np.ndarray, lights: np.ndarray, row: int, column: int) -> _Corner:
    x = vertices[row, column, 0] - 0.5
    y = vertices[row, column, 1] - 0.5
    depth = vertices[row, column, 2]
    return _Corner(x, y, depth, lights[row, column], float(column), float(row))


@inlined
def _triangle(
    vertices: np.ndarray, lights: np.ndarray, row: int, column: int, half: int
) -> tuple[_Corner, _Corner, _Corner]:
    """The corners of `half` 0 or 1 of a cell of the mesh, from the top of the picture down."""
    top = _corner(vertices, lights, row, column)
    middle = _corner(vertices, lights, row + half, column + 1 - half)
    bottom = _corner(vertices, lights, row + 1, column + 1)
    top, middle = _higher_first(top, middle)
    middle, bottom = _higher_first(middle, bottom)
    top, middle = _higher_first(top, middle)
    return top, middle, bottom


@inlined
def _higher_first(a: _Corner, b: _Corner) -> tuple[_Corner, _Corner]:
    return (a, b) if a.y <= b.y else (b, a)


@inlined
def _span(top: _Corner, middle: _Corner, bottom: _Corner, y: int, width: int) -> tuple[int, int]:
    """A triangle's first pixel in row `y` of the picture, and the one after its last."""
    long_edge = _crossing(top, bottom, y)
    short_edge = _crossing(top, middle, y) if y < middle.y else _crossing(middle, bottom, y)
    return max(min(long_edge, short_edge), 0), min(max(long_edge, short_edge), width)


@inlined
def _crossing(upper: _Corner, lower: _Corner, y: float) -> int:
    """The first pixel right of an edge. Neighbours compute it alike, so they share no pixel and miss none."""
    return math.ceil(upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y))


# Quantities over a triangle


@inlined
def _ramps(a: _Corner, b: _Corner, c: _Corner, inverse_area: float) -> tuple[_Ramp, _Ramp, _Ramp, _Ramp]:
    """The depth, the light, and the column and row of the mesh."""

    def ramp(at_a: float, at_b: float, at_c: float) -> _Ramp:
        to_b = at_b - at_a
        to_c = at_c - at_a
        across = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) * inverse_area
        down = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * inverse_area
        return _Ramp(across, down, at_a - across * a.x - down * a.y)

    return (
        ramp(a.depth, b.depth, c.depth),
        ramp(a.light, b.light, c.light),
        ramp(a.column, b.column, c.column),
        ramp(a.row, b.row, c.row),
    )


@inlined
def _value(ramp: _Ramp, x: int, y: int, lane: int, scale: float) -> Any:
    """`scale` times a quantity, `lane` pixels to the right of `x`, `y`. Single precision will do for so few steps."""
    start = np.float32(scale * (ramp.across * x + ramp.down * y + ramp.start))
    return start + np.float32(scale * ramp.across) * np.float32(np.int32(lane))


@inlined
def _nearest(rules: np.ndarray, place: float) -> float:
    """The one of `rules` that is nearest to `place`, or somewhere far off if there are none."""
    nearest = FAR
    for rule in rules:
        if abs(rule - place) < abs(nearest - place):
            nearest = rule
    return nearest


@inlined
def _from_rule(ramp: _Ramp, rule: float, width: float) -> _Ramp:
    """The distance from a line of the grid, in line widths."""
    widths_per_cell = 1 / (width * math.sqrt(ramp.across**2 + ramp.down**2) + 1e-12)
    return _Ramp(ramp.across * widths_per_cell, ramp.down * widths_per_cell, (ramp.start - rule) * widths_per_cell)
