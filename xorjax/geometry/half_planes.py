"""Convex regions, as what half-planes leave of a rectangle."""

import numpy as np


def allowed(extent: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The corners of the part of `extent` where normal · point + offset > 0 for each pair. There may be none."""
    (left, right), (bottom, top) = extent
    polygon = np.array([[left, bottom], [right, bottom], [right, top], [left, top]], float)
    for normal, offset in zip(normals, offsets):
        sides = polygon @ normal + offset
        corners = []
        for start, end, before, after in zip(polygon, np.roll(polygon, -1, 0), sides, np.roll(sides, -1)):
            if before > 0:
                corners.append(start)
            if (before > 0) != (after > 0):
                corners.append(start + before / (before - after) * (end - start))
        polygon = np.reshape(corners, (-1, 2))
    x, y = polygon.T
    return polygon if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-9 * np.ptp(extent) ** 2 else polygon[:0]
