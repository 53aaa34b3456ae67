"""A depth-buffered rasteriser for textured sheets, so that crossing surfaces are right at every pixel.

Pixels are premultiplied RGBA packed in uint32. Depth grows towards the viewer.
"""

import math
from typing import Any

import numpy as np

from xorjax.system.compiling import compiled

FAR = -1e9
TURN = 0.015  # radians that a traced line may bend between two of the points kept
# A pixel is spread over 64 bits, so that one product scales all four channels. Shares are out of 256.
_CHANNELS, _ALPHA = np.uint64(0x00FF00FF00FF00FF), np.uint64(0xFF << 48)
_8, _24, _48, _256 = map(np.uint64, (8, 24, 48, 256))
_inline = compiled(nogil=True, inline="always", error_model="numpy")


@_inline
def _spread(pixel: Any) -> Any:
    return (np.uint64(pixel) | np.uint64(pixel) << _24) & _CHANNELS


@_inline
def _scale(colour: Any, share: Any) -> Any:
    return colour * np.uint64(share) >> _8 & _CHANNELS


@_inline
def _blend(first: Any, second: Any, share: Any) -> Any:
    return first * (_256 - np.uint64(share)) + second * np.uint64(share) >> _8 & _CHANNELS


@_inline
def _sample(texture: np.ndarray, u: Any, v: Any) -> Any:
    """Bilinear, at texel coordinates in 256ths."""
    x: Any = min(max(u, 0), 256 * (texture.shape[1] - 1) - 1)
    y: Any = min(max(v, 0), 256 * (texture.shape[0] - 1) - 1)
    left, top = np.uint64(x >> 8), np.uint64(y >> 8)  # unsigned indices need no test for wrapping
    right, bottom = left + np.uint64(1), top + np.uint64(1)
    a, b, c, d = texture[top, left], texture[top, right], texture[bottom, left], texture[bottom, right]
    if a == b == c == d:  # as in most of a confident field
        return _spread(a)
    return _blend(_blend(_spread(a), _spread(b), x & 255), _blend(_spread(c), _spread(d), x & 255), y & 255)


@_inline
def _slopes(a: Any, b: Any, c: Any, index: int, inverse_area: float) -> tuple[float, float, float]:
    """One attribute of a triangle as a linear function of the pixel: its change across, down, and its start."""
    to_b, to_c = b[index] - a[index], c[index] - a[index]
    across = (to_b * (c[1] - a[1]) - to_c * (b[1] - a[1])) * inverse_area
    down = (to_c * (b[0] - a[0]) - to_b * (c[0] - a[0])) * inverse_area
    return across, down, a[index] - across * a[0] - down * a[1]


@_inline
def _crossing(upper: Any, lower: Any, y: float) -> int:
    """The first pixel right of an edge. Neighbours compute it alike, so they share no pixel and miss none."""
    return math.ceil(upper[0] + (y - upper[1]) * (lower[0] - upper[0]) / (lower[1] - upper[1]))


@_inline
def _corner(vertices: np.ndarray, lights: np.ndarray, row: int, column: int) -> tuple[float, ...]:
    place = vertices[row, column, 0] - 0.5, vertices[row, column, 1] - 0.5, vertices[row, column, 2]
    return (*place, lights[row, column], float(column), float(row))


@_inline
def _run(slopes: Any, x: int, y: int, scale: float) -> tuple[Any, Any]:
    """An attribute at a pixel, and its step to the next, in fixed point with 16 bits to spare."""
    start = (slopes[0] * x + slopes[1] * y + slopes[2]) * scale * 65536
    return np.int64(start), np.int64(min(max(slopes[0] * scale, -1e9), 1e9) * 65536)


@compiled(nogil=True, error_model="numpy")
def paint(
    pixels: np.ndarray,
    depths: np.ndarray,
    vertices: np.ndarray,
    lights: np.ndarray,
    texture: np.ndarray,
    opacity: float,
    solid: bool,
    rules: tuple[int, int, float, float],
) -> None:
    """Paint a sheet of (rows, columns, 3) `vertices`: x and y in pixels, and depth. `lights` run from 0 to 1.

    It goes over what is further and under what is nearer. Only a `solid` sheet writes its depth. `rules`
    draws a grid on it: the mesh's cells between two lines, a packed colour, the lines' strength and width.
    """
    every, rule_colour, rule_strength, rule_width = rules
    ink, flat, alpha = _spread(rule_colour), _spread(texture[0, 0]), np.int64(256 * opacity)
    rows, columns = vertices.shape[0] - 1, vertices.shape[1] - 1
    plain, texels_across, texels_down = texture.size == 1, 256 * (texture.shape[1] - 1), 256 * (len(texture) - 1)
    for row in range(rows):
        for half in range(2 * columns):
            column, upper = half >> 1, half & 1
            a, b = _corner(vertices, lights, row, column), _corner(vertices, lights, row + upper, column + 1 - upper)
            c = _corner(vertices, lights, row + 1, column + 1)
            a, b = (a, b) if a[1] <= b[1] else (b, a)
            b, c = (b, c) if b[1] <= c[1] else (c, b)
            a, b = (a, b) if a[1] <= b[1] else (b, a)
            area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
            if not abs(area) > 1e-9:  # no area, or an undefined corner
                continue
            depth, light = _slopes(a, b, c, 2, 1 / area), _slopes(a, b, c, 3, 1 / area)
            u, v = _slopes(a, b, c, 4, 1 / area), _slopes(a, b, c, 5, 1 / area)
            ruled = every > 0 and (_beside_rule(column, every) or _beside_rule(row, every))
            rule_u = _from_rule(u, column, every, rule_width) if ruled else u
            rule_v = _from_rule(v, row, every, rule_width) if ruled else v
            for y in range(max(math.ceil(a[1]), 0), min(math.ceil(c[1]), len(pixels))):
                long, short = _crossing(a, c, y), _crossing(a, b, y) if y < b[1] else _crossing(b, c, y)
                first, line = max(min(long, short), 0), np.uint64(y)
                across, step_across = _run(u, first, y, texels_across / columns)
                down, step_down = _run(v, first, y, texels_down / rows)
                shade, step_shade = _run(light, first, y, 256.01)
                for x in range(first, min(max(long, short), pixels.shape[1])):
                    here, place, steps = depth[0] * x + depth[1] * y + depth[2], np.uint64(x), x - first
                    nearer, there = here > depths[line, place], pixels[line, place]
                    if not nearer and there >= 0xFF000000:
                        continue
                    colour = flat
                    if not plain:
                        colour = _sample(texture, across + steps * step_across >> 16, down + steps * step_down >> 16)
                        if ruled:
                            gap_u = rule_u[0] * x + rule_u[1] * y + rule_u[2]
                            gap_v = rule_v[0] * x + rule_v[1] * y + rule_v[2]
                            colour = _blend(
                                colour, ink, np.int64(256 * rule_strength * max(1 - min(abs(gap_u), abs(gap_v)), 0))
                            )
                        colour = _scale(colour, min(max(shade + steps * step_shade >> 16, 0), 256)) | _ALPHA
                    if alpha < 256 or not nearer:
                        colour = _scale(colour, alpha)
                        front, back = (colour, _spread(there)) if nearer else (_spread(there), colour)
                        colour = front + _scale(back, _256 - (front >> _48))
                    pixels[line, place] = colour | colour >> _24
                    if nearer and solid:
                        depths[line, place] = here


@_inline
def _beside_rule(index: int, every: int) -> bool:
    return index % every == 0 or (index + 1) % every == 0


@_inline
def _from_rule(slopes: Any, index: int, every: int, width: float) -> tuple[float, float, float]:
    """The distance from the nearest line of the grid, in line widths, as a linear function of the pixel."""
    per = 1 / (width * math.sqrt(slopes[0] ** 2 + slopes[1] ** 2) + 1e-12)
    return slopes[0] * per, slopes[1] * per, (slopes[2] - (index + every // 2) // every * every) * per


@_inline
def _is_behind(depths: np.ndarray, x: float, y: float, depth: float) -> bool:
    """Asking all nine pixels around keeps what lies on a sheet, or along its edge, from flickering in and out."""
    hidden = 1 <= x < depths.shape[1] - 1 and 1 <= y < len(depths) - 1
    for place in range(9):
        hidden = hidden and depths[int(y) - 1 + place // 3, int(x) - 1 + place % 3] > depth
    return hidden


@compiled()
def behind(depths: np.ndarray, points: np.ndarray, slack: float) -> np.ndarray:
    """Which points, given as x, y and depth, are more than `slack` behind a solid sheet."""
    return np.array([_is_behind(depths, x, y, depth + slack) for x, y, depth in points], np.bool_)


@compiled()
def trace(depths: np.ndarray, line: np.ndarray, stride: float, slack: float) -> tuple[np.ndarray, np.ndarray]:
    """Walk a polyline in steps of `stride`. Gives the x and y at which it bends, or passes behind a sheet or
    out again, and whether it is behind from each of those on."""
    hidden = _is_behind(depths, line[0, 0], line[0, 1], line[0, 2] + slack)
    found, heading = [(line[0, 0], line[0, 1], 1.0 * hidden)], math.nan
    for index in range(1, len(line)):
        (x, y, depth), (to_x, to_y, to_depth) = line[index - 1], line[index]
        count = min(math.ceil(math.hypot(to_x - x, to_y - y) / stride), 2000)
        if count and not abs(math.atan2(to_y - y, to_x - x) - heading) < TURN:
            heading = math.atan2(to_y - y, to_x - x)
            found.append((x, y, 1.0 * hidden))
        for step in range(1, count + 1):
            here_x, here_y = x + (to_x - x) * step / count, y + (to_y - y) * step / count
            if _is_behind(depths, here_x, here_y, depth + (to_depth - depth) * step / count + slack) != hidden:
                hidden = not hidden
                found.append((here_x, here_y, 1.0 * hidden))
    found.append((line[-1, 0], line[-1, 1], 1.0 * hidden))
    table = np.array(found)
    return table[:, :2], table[:, 2] > 0
