"""Level curves that lie where the function really is zero, in few points."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import contourpy
import numpy as np

from xorjax.geometry.polyline import simplify

Function = Callable[[np.ndarray], np.ndarray]  # (points, 2) to (points,)


def zero_lines(values: np.ndarray, extent: np.ndarray, exact: Function | None = None) -> list[np.ndarray]:
    """Polylines where `values`, a grid over `extent` with row 0 at the bottom, is zero.

    A grid cuts the corners that ReLU makes, so points are then moved onto the zeros of `exact`.
    """
    if not np.fmax.reduce(values, axis=None) > 0 >= np.fmin.reduce(values, axis=None):
        return []
    low, cell = extent[:, 0], (extent[:, 1] - extent[:, 0]) / (values.shape[1] - 1, len(values) - 1)
    undefined = ~np.isfinite(values)
    # contour_generator would spend longer on checking and on its grid than the tracing takes.
    found: Any = contourpy.SerialContourGenerator(
        *_indices(values.shape),
        values.astype(float),
        undefined if undefined.any() else None,  # type: ignore[arg-type]
        corner_mask=True,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.OuterCode,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    ).lines(0)
    lines = [line for line in found if len(line) > 1]
    if exact and lines:
        lines = [_with_midpoints(line) for line in lines]
        settled = _settle(np.concatenate(lines), lambda points: exact(low + cell * points))
        lines = np.split(settled, np.cumsum([len(line) for line in lines])[:-1])
    return [low + cell * simplify(line) for line in lines]


@lru_cache(maxsize=8)
def _indices(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = np.indices(shape, float)
    return columns, rows


def _with_midpoints(line: np.ndarray) -> np.ndarray:
    doubled = np.repeat(line, 2, axis=0)
    return (doubled[1:] + doubled[:-1]) / 2


def _settle(points: np.ndarray, function: Function, nudge: float = 0.05) -> np.ndarray:
    """One step of Newton's method, where it is shorter than a cell and does help."""
    probes = np.concatenate([points, points + np.array([nudge, 0]), points + np.array([0, nudge])])
    value, *beside = function(probes).reshape(3, -1)
    with np.errstate(all="ignore"):
        slope = (np.array(beside) - value) / nudge
        step = (-value * slope / (slope**2).sum(0)).T
        moved = points + np.where(abs(step).max(1, keepdims=True) < 1, step, 0)
        return np.where((abs(function(moved)) < abs(value))[:, None], moved, points)
