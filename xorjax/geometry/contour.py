"""Level curves that lie where the function really is zero, in few points."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import contourpy
import numpy as np

from xorjax.geometry.polyline import simplify

Function = Callable[[np.ndarray], np.ndarray]  # (points, 2) to (points,)
NUDGE = 0.05  # of a cell, to find a slope by


def zero_lines(values: np.ndarray, extent: np.ndarray, exact: Function | None = None) -> list[np.ndarray]:
    """The polylines along which a function is zero.

    Args:
        values: The function on a grid, with row 0 at the bottom. NaN where it is undefined.
        extent: The grid's (low, high) along each axis.
        exact: The function itself. A grid cuts the corners that ReLU makes, so points are moved onto its zeros.
    """
    if not np.fmax.reduce(values, axis=None) > 0 >= np.fmin.reduce(values, axis=None):
        return []
    rows, columns = values.shape
    low, high = extent.T
    cell = (high - low) / (columns - 1, rows - 1)
    lines = _trace(values)
    if exact and lines:
        lines = [_with_midpoints(line) for line in lines]
        settled = _settle(np.concatenate(lines), lambda points: exact(low + cell * points))
        ends = np.cumsum([len(line) for line in lines])
        lines = np.split(settled, ends[:-1])
    return [low + cell * simplify(line) for line in lines]


def _trace(values: np.ndarray) -> list[np.ndarray]:
    """The zero lines of a grid, measured in its cells."""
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
    return [line for line in found if len(line) > 1]


@lru_cache(maxsize=8)
def _indices(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = np.indices(shape, float)
    return columns, rows


def _with_midpoints(line: np.ndarray) -> np.ndarray:
    doubled = np.repeat(line, 2, axis=0)
    return (doubled[1:] + doubled[:-1]) / 2


def _settle(points: np.ndarray, function: Function) -> np.ndarray:
    """One step of Newton's method, where it is shorter than a cell and does help."""
    probes = np.concatenate([points, points + np.array([NUDGE, 0]), points + np.array([0, NUDGE])])
    value, *beside = function(probes).reshape(3, -1)
    with np.errstate(all="ignore"):
        slope = (np.array(beside) - value) / NUDGE
        step = (-value * slope / (slope**2).sum(0)).T
        moved = points + np.where(abs(step).max(1, keepdims=True) < 1, step, 0)
        helps = abs(function(moved)) < abs(value)
        return np.where(helps[:, None], moved, points)
