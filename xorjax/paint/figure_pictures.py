"""A picture as an SVG element: lossless, no larger than what shows of it, and alike in every viewer."""

import base64
import math

import cairo
import numpy as np

from xorjax.export.figure import opacity, transform
from xorjax.export.sink import to_image
from xorjax.export.stills import to_png
from xorjax.geometry.box import Box
from xorjax.paint.strokes import Picture, affine

# Pixels along the frame's longer side. Some viewers blend between a picture's pixels and others show squares, whatever
# the file asks, so a coarse one is enlarged until the two cannot be told apart.
COARSEST_SMOOTH = 1000  # 160 to the inch, in a figure
COARSEST_SQUARES = 2000
FINEST = 4000


def picture_element(picture: Picture, screen: Box) -> str:
    """What shows of a `picture` on the `screen`."""
    rows, columns = picture.pixels.value.shape
    matrix = cairo.Matrix(*picture.matrix)
    whole = Box(0, 0, columns, rows).grown(-picture.trim)
    part = whole.overlap(_in_its_pixels(screen.overlap(picture.clip or screen), matrix))
    if not (part.width and part.height):
        return ""
    width = _pixels_for(part.width, math.hypot(matrix.xx, matrix.yx) / max(screen), picture.smooth)
    height = _pixels_for(part.height, math.hypot(matrix.xy, matrix.yy) / max(screen), picture.smooth)
    to_source = cairo.Matrix(part.width / width, 0, 0, part.height / height, part.left, part.top)
    pixels = _resampled(picture, to_source, width, height)
    png = to_png(to_image(pixels, transparent=bool(pixels[..., 3].min() < 255)), "")
    return (
        f'<image width="{width}" height="{height}" {transform(affine(to_source.multiply(matrix)))}'
        f'{opacity(picture.alpha)} xlink:href="data:image/png;base64,{base64.b64encode(png).decode()}"/>'
    )


def _in_its_pixels(box: Box, matrix: cairo.Matrix) -> Box:
    """The whole pixels that cover a `box`, of a picture that `matrix` places."""
    inverse = cairo.Matrix(*affine(matrix))
    inverse.invert()
    corners = np.array([inverse.transform_point(*corner) for corner in box.corners.tolist()])
    return Box.around(np.concatenate([np.floor(corners), np.ceil(corners)]))


def _pixels_for(count: float, share: float, smooth: bool) -> int:
    """How many pixels to store for a row of `count`, each of which takes a `share` of the frame's longer side."""
    if share * FINEST < 1:
        return math.ceil(count * share * FINEST)
    times = round(share * (COARSEST_SMOOTH if smooth else COARSEST_SQUARES))
    return math.ceil(count * max(times, 1))


def _resampled(picture: Picture, to_source: cairo.Matrix, width: int, height: int) -> np.ndarray:
    pixels = np.zeros((height, width, 4), np.uint8)
    context = cairo.Context(cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height))
    pattern = picture.pattern(scale=1 / to_source.xx)
    pattern.set_matrix(to_source)
    context.set_source(pattern)
    context.paint()
    return pixels
