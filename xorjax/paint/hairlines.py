"""Thin lines on a rasterised sheet. For many of them, this is much quicker than Cairo."""

import math

import numpy as np

from xorjax.system.compiling import compiled


@compiled(nogil=True, error_model="numpy")
def paint_hairlines(
    channels: np.ndarray, depths: np.ndarray, points: np.ndarray, colour: np.ndarray, width: float, alpha: float
) -> None:
    """Paint smooth polylines, wherever no solid sheet is nearer. They have no caps or joins, so they must be thin.

    Args:
        channels: (rows, columns, 4) bytes of premultiplied RGBA, painted in place.
        depths: The depth of the nearest solid sheet at each pixel.
        points: (points, 3): x and y in pixels, and depth. A row of NaN parts one line from the next.
        colour: The four bytes of an opaque pixel.
        width: In pixels.
        alpha: From 0 to 1.
    """
    for index in range(1, len(points)):
        start = points[index - 1]
        end = points[index]
        length = math.hypot(end[0] - start[0], end[1] - start[1])
        if not length > 0:
            continue
        # Go pixel by pixel along the axis that the segment follows more closely, and cover a short span across it.
        major = 0 if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else 1
        minor = 1 - major
        run = end[major] - start[major]
        half = width / 2 * length / abs(run)
        first = math.ceil(min(start[major], end[major]) - 0.5)
        beyond = math.ceil(max(start[major], end[major]) - 0.5)
        for along in range(max(first, 0), min(beyond, depths.shape[minor])):
            share = (along + 0.5 - start[major]) / run
            middle = start[minor] + share * (end[minor] - start[minor])
            depth = start[2] + share * (end[2] - start[2])
            for across in range(max(math.floor(middle - half), 0), min(math.ceil(middle + half), depths.shape[major])):
                row, column = (along, across) if major else (across, along)
                if depth < depths[row, column]:
                    continue
                ink = alpha * (min(across + 1, middle + half) - max(across, middle - half))
                for channel in range(4):
                    there = channels[row, column, channel]
                    channels[row, column, channel] = round((1 - ink) * there + ink * colour[channel])
