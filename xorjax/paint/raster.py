"""A depth-buffered rasteriser for textured sheets, so that crossing surfaces are right at every pixel.

Pixels are premultiplied RGBA packed in uint32. Depth grows towards the viewer, and is linear over a triangle's picture.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from xorjax.system.compiling import compiled

FAR = -1e9  # the depth of a pixel that no solid sheet covers
TURN = 0.015  # radians that a traced line may bend between two of the points kept
MOST_STRIDES = 2000  # along one segment of a traced line
LEAST_AREA = 1e-9  # of a triangle, in pixels
RULE_REACH = 1.5  # cells from a line of the grid, within which a cell's centre must be to take its ink
SHADE_KEEPS = 200  # 256ths of a channel that is full, in the deepest shade
OPAQUE = 0xFF000000  # the least packed pixel that lets nothing through

# Shares, and places in a texture, are whole numbers of 256ths.
SHARE_BITS = 8
WHOLE = 1 << SHARE_BITS
FULL_LIGHT = WHOLE + 0.01  # so that a light of 1 is never rounded down
# Along a row of pixels they are stepped in fixed point, with these bits to spare.
SPARE_BITS = 16
STEEPEST = 1e9  # a step that still fits in 64 bits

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
_inline = compiled(nogil=True, inline="always", error_model="numpy")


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
    ink = _spread(rule_colour)
    is_flat = texture.size == 1
    flat_colour = _spread(texture[0, 0])
    alpha = np.int64(WHOLE * opacity)
    rows = vertices.shape[0] - 1
    columns = vertices.shape[1] - 1
    texels_across = WHOLE * (texture.shape[1] - 1) / columns  # in one cell of the mesh
    texels_down = WHOLE * (texture.shape[0] - 1) / rows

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

            for y in range(max(math.ceil(top.y), band[0]), min(math.ceil(bottom.y), band[1])):
                first, end = _span(top, middle, bottom, y, pixels.shape[1])
                across = _along_row(u, first, y, texels_across)
                down = _along_row(v, first, y, texels_down)
                shade = _along_row(light, first, y, FULL_LIGHT)

                for x in range(first, end):
                    place = (np.uint64(y), np.uint64(x))  # unsigned indices need no test for wrapping
                    here = _value(depth, x, y)
                    nearer = here > depths[place]
                    there = pixels[place]
                    if not nearer and there >= OPAQUE:
                        continue
                    steps = x - first
                    lit = min(max(_after(shade, steps), 0), WHOLE)
                    if is_flat:
                        colour = _scale(flat_colour, lit)
                    else:
                        colour = _shaded(_sample(texture, _after(across, steps), _after(down, steps)), lit)
                        if ruled:
                            gap = min(abs(_value(rule_u, x, y)), abs(_value(rule_v, x, y)))
                            colour = _blend(colour, ink, np.int64(WHOLE * rule_strength * max(1 - gap, 0)))
                    if not nearer:
                        colour = _over(_spread(there), _scale(colour, alpha))
                    elif is_flat or alpha < WHOLE:
                        colour = _over(_scale(colour, alpha), _spread(there))
                    pixels[place] = _packed(colour)
                    if nearer and solid:
                        depths[place] = here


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


@compiled()
def behind(depths: np.ndarray, points: np.ndarray, slack: float) -> np.ndarray:
    """Which `points`, given as x, y and depth, are more than `slack` behind the solid sheets in `depths`."""
    return np.array([_is_behind(depths, x, y, depth + slack) for x, y, depth in points], np.bool_)


@compiled()
def trace(depths: np.ndarray, line: np.ndarray, stride: float, slack: float) -> tuple[np.ndarray, np.ndarray]:
    """Split a polyline into its hidden and its visible parts.

    Args:
        depths: The depth of the nearest solid sheet at each pixel.
        line: (points, 3): x and y in pixels, and depth.
        stride: The pixels between two places at which the depth is tested.
        slack: How far behind a sheet the line may lie and still show.

    Returns:
        The x and y at which it bends, passes behind a sheet or comes out, and whether it is hidden from each on.
    """
    x, y, depth = line[0]
    hidden = _is_behind(depths, x, y, depth + slack)
    found = [_waypoint(x, y, hidden)]
    heading = math.nan
    for index in range(1, len(line)):
        x, y, depth = line[index - 1]
        to_x, to_y, to_depth = line[index]
        count = min(math.ceil(math.hypot(to_x - x, to_y - y) / stride), MOST_STRIDES)
        direction = math.atan2(to_y - y, to_x - x)
        if count and not abs(direction - heading) < TURN:
            heading = direction
            found.append(_waypoint(x, y, hidden))
        for step in range(1, count + 1):
            here_x = x + (to_x - x) * step / count
            here_y = y + (to_y - y) * step / count
            here_depth = depth + (to_depth - depth) * step / count
            if _is_behind(depths, here_x, here_y, here_depth + slack) != hidden:
                hidden = not hidden
                found.append(_waypoint(here_x, here_y, hidden))
    x, y, _ = line[-1]
    found.append(_waypoint(x, y, hidden))
    table = np.array(found)
    return table[:, :2], table[:, 2] > 0


@_inline
def _waypoint(x: float, y: float, hidden: bool) -> tuple[float, float, float]:
    """All floats, since one list of rows is quicker to grow than two."""
    return x, y, 1.0 if hidden else 0.0


@_inline
def _is_behind(depths: np.ndarray, x: float, y: float, depth: float) -> bool:
    """Asking all nine pixels around keeps what lies on a sheet, or along its edge, from flickering in and out."""
    hidden = 1 <= x < depths.shape[1] - 1 and 1 <= y < len(depths) - 1
    for place in range(9):
        row = int(y) - 1 + place // 3
        column = int(x) - 1 + place % 3
        hidden = hidden and depths[row, column] > depth
    return hidden


# Colours


@_inline
def _spread(pixel: Any) -> Any:
    return (np.uint64(pixel) | (np.uint64(pixel) << _SPREAD_BITS)) & _CHANNELS


@_inline
def _packed(colour: Any) -> Any:
    return colour | (colour >> _SPREAD_BITS)


@_inline
def _scale(colour: Any, share: Any) -> Any:
    return ((colour * np.uint64(share)) >> _SHARE_BITS) & _CHANNELS


@_inline
def _blend(first: Any, second: Any, share: Any) -> Any:
    mixed = first * (_WHOLE - np.uint64(share)) + second * np.uint64(share)
    return (mixed >> _SHARE_BITS) & _CHANNELS


@_inline
def _over(front: Any, back: Any) -> Any:
    return front + _scale(back, _WHOLE - (front >> _ALPHA_BITS))


@_inline
def _shaded(colour: Any, lit: Any) -> Any:
    """Shade is the colour times itself, as where light has bounced, since orange that is dimmed evenly is brown."""
    squared = np.uint64(0)
    for start in _COLOUR_BITS:
        channel = (colour >> start) & _BYTE
        squared |= (channel * channel >> _SHARE_BITS) << start
    return _blend(_scale(squared, SHADE_KEEPS) | (colour & _ALPHA), colour, lit)


@_inline
def _sample(texture: np.ndarray, u: Any, v: Any) -> Any:
    """Bilinear, at texel coordinates in 256ths."""
    x: Any = min(max(u, 0), WHOLE * (texture.shape[1] - 1) - 1)
    y: Any = min(max(v, 0), WHOLE * (texture.shape[0] - 1) - 1)
    left = np.uint64(x >> SHARE_BITS)
    top = np.uint64(y >> SHARE_BITS)
    right = left + np.uint64(1)
    bottom = top + np.uint64(1)
    top_left = texture[top, left]
    top_right = texture[top, right]
    bottom_left = texture[bottom, left]
    bottom_right = texture[bottom, right]
    if top_left == top_right == bottom_left == bottom_right:  # as in most of a confident field
        return _spread(top_left)
    across = x & (WHOLE - 1)
    down = y & (WHOLE - 1)
    upper = _blend(_spread(top_left), _spread(top_right), across)
    lower = _blend(_spread(bottom_left), _spread(bottom_right), across)
    return _blend(upper, lower, down)


# Triangles


@_inline
def _corner(vertices: np.ndarray, lights: np.ndarray, row: int, column: int) -> _Corner:
    x = vertices[row, column, 0] - 0.5
    y = vertices[row, column, 1] - 0.5
    depth = vertices[row, column, 2]
    return _Corner(x, y, depth, lights[row, column], float(column), float(row))


@_inline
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


@_inline
def _higher_first(a: _Corner, b: _Corner) -> tuple[_Corner, _Corner]:
    return (a, b) if a.y <= b.y else (b, a)


@_inline
def _span(top: _Corner, middle: _Corner, bottom: _Corner, y: int, width: int) -> tuple[int, int]:
    """A triangle's first pixel in row `y` of the picture, and the one after its last."""
    long_edge = _crossing(top, bottom, y)
    short_edge = _crossing(top, middle, y) if y < middle.y else _crossing(middle, bottom, y)
    return max(min(long_edge, short_edge), 0), min(max(long_edge, short_edge), width)


@_inline
def _crossing(upper: _Corner, lower: _Corner, y: float) -> int:
    """The first pixel right of an edge. Neighbours compute it alike, so they share no pixel and miss none."""
    return math.ceil(upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y))


# Quantities over a triangle


@_inline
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


@_inline
def _value(ramp: _Ramp, x: int, y: int) -> float:
    return ramp.across * x + ramp.down * y + ramp.start


@_inline
def _along_row(ramp: _Ramp, x: int, y: int, scale: float) -> tuple[Any, Any]:
    """`scale` times a quantity at a pixel, and its step to the next, in fixed point."""
    start = _value(ramp, x, y) * scale
    step = min(max(ramp.across * scale, -STEEPEST), STEEPEST)
    return np.int64(start * (1 << SPARE_BITS)), np.int64(step * (1 << SPARE_BITS))


@_inline
def _after(along_row: tuple[Any, Any], steps: int) -> Any:
    start, step = along_row
    return (start + steps * step) >> SPARE_BITS


@_inline
def _nearest(rules: np.ndarray, place: float) -> float:
    """The one of `rules` that is nearest to `place`, or somewhere far off if there are none."""
    nearest = FAR
    for rule in rules:
        if abs(rule - place) < abs(nearest - place):
            nearest = rule
    return nearest


@_inline
def _from_rule(ramp: _Ramp, rule: float, width: float) -> _Ramp:
    """The distance from a line of the grid, in line widths."""
    widths_per_cell = 1 / (width * math.sqrt(ramp.across**2 + ramp.down**2) + 1e-12)
    return _Ramp(ramp.across * widths_per_cell, ramp.down * widths_per_cell, (ramp.start - rule) * widths_per_cell)
