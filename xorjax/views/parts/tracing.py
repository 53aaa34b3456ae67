"""Lines that are drawn from their start, as by hand."""

import numpy as np


def first_part(line: np.ndarray, share: float) -> np.ndarray:
    """The points of a polyline `line` up to this `share` of its length. At 0 there are none."""
    if share >= 1:
        return line
    if share <= 0:
        return line[:0]
    along = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
    reached = share * along[-1]
    tip = [np.interp(reached, along, axis) for axis in line.T]
    return np.vstack([line[along < reached], tip])
