"""Polylines: distances along them, and the same with fewer points, more points, no gaps, or an earlier end."""

import itertools
from typing import Any

import numpy as np

TURN = 0.04  # radians that a curve may bend between two of the points kept
SAME_POINT = 1e-6  # two points closer than this give no direction


def simplify(line: np.ndarray, longest_run: int = 12) -> np.ndarray:
    """The 2D `line` without the points where it hardly bends, dropping at most `longest_run` in a row."""
    if len(line) < 3:
        return line
    points = np.ascontiguousarray(line, float).view(complex)[:, 0]  # so that a quotient of steps is a turn
    steps = points[1:] - points[:-1]
    moves = abs(steps) > SAME_POINT
    if not moves.all():
        line = line[np.append(True, moves)]
        steps = steps[moves]
    if len(line) < 3:
        return line
    turns = steps[1:] / steps[:-1]
    # A point is kept each time that the bending so far passes a whole number of TURNs.
    bent = (abs(np.arctan2(turns.imag, turns.real)) / TURN + 1 / longest_run).cumsum().astype(int)
    keep = np.ones(len(line), bool)
    keep[1] = bent[0] > 0
    keep[2:-1] = bent[1:] > bent[:-1]
    return line[keep]


def resample(line: np.ndarray, stride: float) -> np.ndarray:
    """`line` with points added, so that none is further than `stride` from the next in its first two coordinates."""
    steps = line[1:] - line[:-1]
    counts = np.ceil(np.hypot(steps[:, 0], steps[:, 1]) / stride).astype(int)
    segment = np.repeat(np.arange(len(steps)), counts)
    starts = np.cumsum(counts) - counts
    share = (np.arange(len(segment)) - starts[segment]) / counts[segment]
    return np.vstack([line[segment] + share[:, None] * steps[segment], line[-1:]])


def defined_parts(line: np.ndarray) -> list[np.ndarray]:
    """`line`, broken wherever it is undefined."""
    gaps = np.flatnonzero(np.isnan(line).any(1))
    edges = [-1, *gaps.tolist(), len(line)]
    parts = [line[start + 1 : end] for start, end in itertools.pairwise(edges)]
    return [part for part in parts if len(part) > 1]


def distances_along(line: np.ndarray) -> np.ndarray:
    """How far each point of `line` is from its start, by way of the others."""
    steps = np.linalg.norm(np.diff(line, axis=0), axis=1)
    return np.append(0, steps.cumsum())


def length_of(line: np.ndarray) -> float:
    """The length of `line`."""
    return float(distances_along(line)[-1])


def points_along(line: np.ndarray, distances: Any) -> np.ndarray:
    """The points of `line` at these `distances` from its start."""
    known = distances_along(line)
    return np.stack([np.interp(distances, known, coordinate) for coordinate in line.T], axis=-1)


def first_part(line: np.ndarray, share: float) -> np.ndarray:
    """The points of `line` up to this `share` of its length, as if it were being drawn by hand. At 0 there are none."""
    if share >= 1:
        return line
    if share <= 0:
        return line[:0]
    along = distances_along(line)
    reached = share * along[-1]
    tip = [np.interp(reached, along, coordinate) for coordinate in line.T]
    return np.vstack([line[along < reached], tip])
