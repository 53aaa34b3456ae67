"""A depth-buffered rasteriser for textured sheets, so that crossing surfaces are right at every pixel.

Pixels are premultiplied RGBA packed in uint32. Depth grows towards the viewer.
"""

import math
from typing import Any

import numba
import numpy as np

FAR = -1e9
# A pixel is spread over 64 bits, so that one product scales all four channels. Shares are out of 256.
_CHANNELS, _ALPHA = np.uint64(0x00FF00FF00FF00FF), np.uint64(0xFF << 48)
_8, _24, _48, _256 = map(np.uint64, (8, 24, 48, 256))
_inline = numba.njit(cache=True, nogil=True, inline="always", error_model="numpy")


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
    x: Any = min(max(np.int64(u), 0), 256 * (texture.shape[1] - 1) - 1)
    y: Any = min(max(np.int64(v), 0), 256 * (texture.shape[0] - 1) - 1)
    left, top = np.uint64(x >> 8), np.uint64(y >> 8)  # unsigned indices need no test for wrapping
    right, bottom = left + np.uint64(1), top + np.uint64(1)
    upper = _blend(_spread(texture[top, left]), _spread(texture[top, right]), x & 255)
    return _blend(upper, _blend(_spread(texture[bottom, left]), _spread(texture[bottom, right]), x & 255), y & 255)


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
def _corner(vertices: np.ndarray, row: int, column: int) -> tuple[float, float, float, float, float, float]:
    x, y, depth, light = vertices[row, column]
    return x - 0.5, y - 0.5, depth, light, column / (vertices.shape[1] - 1), row / (vertices.shape[0] - 1)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def paint(
    pixels: np.ndarray,
    depths: np.ndarray,
    vertices: np.ndarray,
    texture: np.ndarray,
    opacity: float,
    solid: bool,
    rules: tuple[int, int, float, float],
) -> None:
    """Paint a sheet of (rows, columns, 4) `vertices`: x and y in pixels, depth, and light from 0 to 1.

    It goes over what is further and under what is nearer. Only a `solid` sheet writes its depth. `rules`
    draws a grid on it: the cells along a side, a packed colour, the lines' strength and their width.
    """
    cells, rule_colour, rule_strength, rule_width = rules
    ink, flat, alpha = _spread(rule_colour), _spread(texture[0, 0]), np.int64(256 * opacity)
    plain, texels_across, texels_down = texture.size == 1, 256 * (texture.shape[1] - 1), 256 * (len(texture) - 1)
    for row in range(len(vertices) - 1):
        for half in range(2 * vertices.shape[1] - 2):
            column, upper = half >> 1, half & 1
            a, b = _corner(vertices, row, column), _corner(vertices, row + upper, column + 1 - upper)
            c = _corner(vertices, row + 1, column + 1)
            a, b = (a, b) if a[1] <= b[1] else (b, a)
            b, c = (b, c) if b[1] <= c[1] else (c, b)
            a, b = (a, b) if a[1] <= b[1] else (b, a)
            area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
            if not abs(area) > 1e-9:  # no area, or an undefined corner
                continue
            depth, light = _slopes(a, b, c, 2, 1 / area), _slopes(a, b, c, 3, 1 / area)
            u, v = _slopes(a, b, c, 4, 1 / area), _slopes(a, b, c, 5, 1 / area)
            # Lines on the grid's own edges are found by their distance in pixels, which smooths them.
            per_u = 1 / (cells * rule_width * math.sqrt(u[0] ** 2 + u[1] ** 2) + 1e-12)
            per_v = 1 / (cells * rule_width * math.sqrt(v[0] ** 2 + v[1] ** 2) + 1e-12)
            ruled = cells > 0 and (
                _near_rule(column, vertices.shape[1], cells) or _near_rule(row, len(vertices), cells)
            )
            for y in range(max(math.ceil(a[1]), 0), min(math.ceil(c[1]), len(pixels))):
                long, short = _crossing(a, c, y), _crossing(a, b, y) if y < b[1] else _crossing(b, c, y)
                pixel_row, depth_row = pixels[y], depths[y]
                for x in range(max(min(long, short), 0), min(max(long, short), pixels.shape[1])):
                    here, place = depth[0] * x + depth[1] * y + depth[2], np.uint64(x)
                    nearer, there = here > depth_row[place], _spread(pixel_row[place])
                    if not nearer and there & _ALPHA == _ALPHA:
                        continue
                    colour = flat
                    if not plain:
                        across, down = u[0] * x + u[1] * y + u[2], v[0] * x + v[1] * y + v[2]
                        colour = _sample(texture, across * texels_across, down * texels_down)
                        if ruled:
                            gap_u, gap_v = (
                                abs(across * cells - np.rint(across * cells)),
                                abs(down * cells - np.rint(down * cells)),
                            )
                            cover = max(1 - min(gap_u * per_u, gap_v * per_v), 0)
                            colour = _blend(colour, ink, np.int64(256 * rule_strength * cover))
                        shade = min(max(np.int64(256 * (light[0] * x + light[1] * y + light[2])), 0), 256)
                        colour = _scale(colour, shade) & ~_ALPHA | colour & _ALPHA
                    colour = _scale(colour, alpha)
                    front, back = (colour, there) if nearer else (there, colour)
                    colour = front + _scale(back, _256 - (front >> _48))
                    pixel_row[place] = colour | colour >> _24
                    if nearer and solid:
                        depth_row[place] = here


@_inline
def _near_rule(index: int, count: int, cells: int) -> bool:
    """Whether a line of the grid runs through this row or column of the mesh, or next to it."""
    return (index - 1) * cells // (count - 1) != (index + 2) * cells // (count - 1)


@numba.njit(cache=True, nogil=True)
def behind(depths: np.ndarray, points: np.ndarray, slack: float) -> np.ndarray:
    """Which points, given as x, y and depth, are behind a solid sheet at all nine pixels around them.

    Asking all nine keeps what lies on a sheet, or along its edge, from flickering in and out of it.
    """
    hidden = np.zeros(len(points), np.bool_)
    for index, (x, y, depth) in enumerate(points):
        if 1 <= x < depths.shape[1] - 1 and 1 <= y < len(depths) - 1:
            hidden[index] = depths[int(y) - 1 : int(y) + 2, int(x) - 1 : int(x) + 2].min() > depth + slack
    return hidden
