"""Polylines with fewer points, more points, or no gaps."""

import itertools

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
