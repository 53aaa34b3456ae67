"""What the depth buffer hides of the points and lines that are drawn over it."""

import math

import numpy as np

from xorjax.system.compiling import compiled, inlined

TURN = 0.015  # radians that a traced line may bend between two of the points kept
MOST_STRIDES = 2000  # along one segment of a traced line


@compiled()
def behind(depths: np.ndarray, points: np.ndarray, slack: float) -> np.ndarray:
    """Which `points`, given as x, y and depth, are more than `slack` behind the solid sheets in `depths`."""
    return np.array([_is_behind(depths, x, y, depth + slack) for x, y, depth in points], np.bool_)


@compiled()
def trace(depths: np.ndarray, line: np.ndarray, stride: float, slack: float) -> tuple[np.ndarray, np.ndarray]:
    """Split a polyline into its hidden and its visible parts.

    Args:
        depths: The depth of the nearest solid sheet at each pixel.
        line: (points, 3): x and y in pixels, and depth.
        stride: The pixels between two places at which the depth is tested.
        slack: How far behind a sheet the line may lie and still show.

    Returns:
        The x and y at which it bends, passes behind a sheet or comes out, and whether it is hidden from each on.
    """
    x, y, depth = line[0]
    hidden = _is_behind(depths, x, y, depth + slack)
    found = [_waypoint(x, y, hidden)]
    heading = math.nan
    for index in range(1, len(line)):
        x, y, depth = line[index - 1]
        to_x, to_y, to_depth = line[index]
        count = min(math.ceil(math.hypot(to_x - x, to_y - y) / stride), MOST_STRIDES)
        direction = math.atan2(to_y - y, to_x - x)
        if count and not abs(direction - heading) < TURN:
            heading = direction
            found.append(_waypoint(x, y, hidden))
        for step in range(1, count + 1):
            here_x = x + (to_x - x) * step / count
            here_y = y + (to_y - y) * step / count
            here_depth = depth + (to_depth - depth) * step / count
            if _is_behind(depths, here_x, here_y, here_depth + slack) != hidden:
                hidden = not hidden
                found.append(_waypoint(here_x, here_y, hidden))
    x, y, _ = line[-1]
    found.append(_waypoint(x, y, hidden))
    table = np.array(found)
    return table[:, :2], table[:, 2] > 0


@inlined
def _waypoint(x: float, y: float, hidden: bool) -> tuple[float, float, float]:
    """All floats, since one list of rows is quicker to grow than two."""
    return x, y, 1.0 if hidden else 0.0


@inlined
def _is_behind(depths: np.ndarray, x: float, y: float, depth: float) -> bool:
    """Asking all nine pixels around keeps what lies on a sheet, or along its edge, from flickering in and out."""
    hidden = 1 <= x < depths.shape[1] - 1 and 1 <= y < len(depths) - 1
    for place in range(9):
        row = int(y) - 1 + place // 3
        column = int(x) - 1 + place % 3
        hidden = hidden and depths[row, column] > depth
    return hidden
