"""The floor of the 3D world, and the boundary that falls onto it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xorjax.stage.tween import ease
from xorjax.views.spaces.lens import FLOOR
from xorjax.views.spaces.shot import Shot

RIM = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
SINKING = 1.1  # in the world's units: far enough for the fallen boundary to be seen under the sheet
SUNK_BY = 2 / 3  # of the boundary's fall
DOTTED = (2, 9)  # design pixels
LOOP_GAP = 1e-4  # a line whose ends are this close has none


def sunken_height(shadow: float) -> float:
    """The floor's usual height in the world, when the boundary has fallen by the share `shadow`."""
    return FLOOR - SINKING * float(ease(shadow / SUNK_BY))


class Floor(NamedTuple):
    """The floor at one moment.

    Args:
        height: In the world.
        shadow: How far the boundary has fallen, from 0 to 1.
    """

    height: float
    shadow: float

    @property
    def rim(self) -> np.ndarray:
        """Its closed outline in the world."""
        return np.column_stack([RIM, np.full(len(RIM), self.height)])

    @property
    def corners(self) -> np.ndarray:
        """As a mesh of one cell."""
        return self.rim[[[0, 1], [3, 2]]]

    def fallen(self, points: np.ndarray) -> np.ndarray:
        """The world's `points`, as far down towards it as the boundary is."""
        return points + np.array([0, 0, self.shadow]) * (self.height - points[..., 2:])

    def draw_fallen(self, shot: Shot, cut: Sequence[np.ndarray], alpha: float) -> None:
        """Draw the falling copy of `cut` in `shot`, on dotted lines from its ends, with the opacity `alpha`."""
        if not self.shadow:
            return
        colour = shot.pen.theme.text
        shot.curves([self.fallen(line) for line in cut], colour, width=4, alpha=0.9 * alpha, ghosts=False)
        open_lines = [line for line in cut if not np.allclose(line[0], line[-1], atol=LOOP_GAP)]
        drops = [np.array([end, self.fallen(end)]) for line in open_lines for end in (line[0], line[-1])]
        shot.curves(drops, colour, width=2, alpha=0.7 * alpha, ghosts=False, dash=DOTTED)
