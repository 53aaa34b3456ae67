"""Dashes that stay put when a line is traced again."""

import numpy as np

from xorjax.geometry.polyline import defined_parts, length_of, points_along, resample


def dashes_like(lines: list[np.ndarray], guides: list[np.ndarray], dash: float, gap: float) -> list[np.ndarray]:
    """Polylines cut into dashes where others, which run beside them, have theirs.

    A pen counts dashes from a line's start. Those of a line that starts at the frame's edge would crawl in a pan.

    Args:
        lines: The ones to cut, in design pixels.
        guides: The same curves whole, however roughly traced.
        dash: The length of each dash.
        gap: The distance between two.
    """
    if not guides:
        return []
    middles = np.concatenate(
        [points_along(guide, np.arange(0, length_of(guide), dash + gap) + dash / 2) for guide in guides]
    )
    return [part for line in lines for part in _parts_near(line, middles, dash / 2)]


def _parts_near(line: np.ndarray, middles: np.ndarray, radius: float) -> list[np.ndarray]:
    """The parts of a polyline that lie within `radius` of any of `middles`."""
    points = resample(line, 1)
    beyond = np.linalg.norm(points[:, None] - middles, axis=2).min(1, initial=np.inf) - radius
    outside = beyond > 0
    before = np.flatnonzero(outside[:-1] != outside[1:])
    after = before + 1
    share = beyond[before] / (beyond[before] - beyond[after])
    crossings = points[before] + share[:, None] * (points[after] - points[before])
    points[outside] = np.nan
    return defined_parts(np.insert(points, after, crossings, axis=0))
