"""Level curves that lie where the function really is zero, in few points."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import contourpy
import numpy as np

from xorjax.geometry.polyline import simplify

Function = Callable[[np.ndarray], np.ndarray]  # (points, 2) to (points,)
NUDGE = 0.05  # of a cell, to find a slope by
ASTRAY = 0.2  # a crossing is looked for again if its value is this share of that at the nearer end of its cell's side
ALONG_A_SIDE = np.linspace(0, 1, 25)  # where it is looked for
ROUNDING = 1e-6  # of a cell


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

        def in_cells(points: np.ndarray) -> np.ndarray:
            return exact(low + cell * points)

        lines = _moved(lines, partial(_find_crossings, values=values, function=in_cells))
        lines = _moved([_with_midpoints(line) for line in lines], partial(_settle, function=in_cells))
    return [low + cell * simplify(line) for line in lines]


def _moved(lines: list[np.ndarray], move: Callable[[np.ndarray], np.ndarray]) -> list[np.ndarray]:
    """`lines`, after one call of `move` on all their points."""
    ends = np.cumsum([len(line) for line in lines])
    return np.split(move(np.concatenate(lines)), ends[:-1])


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


def _find_crossings(points: np.ndarray, values: np.ndarray, function: Function) -> np.ndarray:
    """Traced `points`, each moved along its side of a cell to where `function` changes sign.

    Beside a plateau, the grid's `values` put a crossing on the plateau itself, where there is no slope to follow.
    """
    starts = np.floor(points + ROUNDING).astype(int)
    ends = np.ceil(points - ROUNDING).astype(int)
    at_starts = values[starts[:, 1], starts[:, 0]]
    at_ends = values[ends[:, 1], ends[:, 0]]
    is_crossed = np.sign(at_starts) == -np.sign(at_ends)
    is_astray = is_crossed & (abs(function(points)) > ASTRAY * np.minimum(abs(at_starts), abs(at_ends)))
    if not is_astray.any():
        return points
    starts = starts[is_astray]
    sides = ends[is_astray] - starts
    probes = starts + ALONG_A_SIDE[:, None, None] * sides
    signs = np.sign(function(probes.reshape(-1, 2))).reshape(len(ALONG_A_SIDE), -1)
    shares = (signs == np.sign(at_starts[is_astray])).mean(0)
    found = points.copy()
    found[is_astray] = starts + shares[:, None] * sides
    return found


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
