"""Polylines with fewer points, more points, or no gaps."""

import itertools

import numpy as np

TURN = 0.04  # radians that a curve may bend between two of the points kept


def simplify(line: np.ndarray, longest_run: int = 12) -> np.ndarray:
    """Without the points where a 2D polyline hardly bends, dropping at most `longest_run` in a row."""
    steps = np.diff(line[:, 0] + 1j * line[:, 1])
    moves = abs(steps) > 1e-6
    line, steps = line[np.append(True, moves)], steps[moves]
    if len(line) < 3:
        return line
    bent = np.cumsum(abs(np.angle(steps[1:] / steps[:-1])) / TURN + 1 / longest_run).astype(int)
    return line[np.concatenate([[True], np.diff(bent, prepend=0) > 0, [True]])]


def resample(line: np.ndarray, stride: float) -> np.ndarray:
    """With points added, so that none is further than `stride` from the next in its first two coordinates."""
    steps = np.diff(line, axis=0)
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
