"""Polylines with fewer points, more points, or no gaps."""

import itertools

import numpy as np

TURN = 0.04  # radians that a curve may bend between two of the points kept


def simplify(line: np.ndarray, longest_run: int = 12) -> np.ndarray:
    """Without the points where a 2D polyline hardly bends, dropping at most `longest_run` in a row."""
    if len(line) < 3:
        return line
    points = np.ascontiguousarray(line, float).view(complex)[:, 0]
    steps = points[1:] - points[:-1]
    if not (moves := abs(steps) > 1e-6).all():
        line, steps = line[np.append(True, moves)], steps[moves]
    if len(line) < 3:
        return line
    turns = steps[1:] / steps[:-1]
    bent = (abs(np.arctan2(turns.imag, turns.real)) / TURN + 1 / longest_run).cumsum().astype(int)
    keep = np.ones(len(line), bool)
    keep[1], keep[2:-1] = bent[0] > 0, bent[1:] > bent[:-1]
    return line[keep]


def resample(line: np.ndarray, stride: float) -> np.ndarray:
    """With points added, so that none is further than `stride` from the next in its first two coordinates."""
    steps = line[1:] - line[:-1]
    counts = np.ceil(np.hypot(steps[:, 0], steps[:, 1]) / stride).astype(int)
    segment = np.repeat(np.arange(len(steps)), counts)
    share = (np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment]) / counts[segment]
    return np.vstack([line[segment] + share[:, None] * steps[segment], line[-1:]])


def defined_parts(line: np.ndarray) -> list[np.ndarray]:
    """`line`, broken wherever it is undefined."""
    gaps = np.flatnonzero(np.isnan(line).any(1))
    return [
        line[start + 1 : end] for start, end in itertools.pairwise([-1, *gaps.tolist(), len(line)]) if end - start > 2
    ]
