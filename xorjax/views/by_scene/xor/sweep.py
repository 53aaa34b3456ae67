"""A line of equal score that sweeps across a view, and leaves it coloured."""

import math

from xorjax.stage.attributes import Number, Share
from xorjax.stage.tween import Tween, window
from xorjax.stage.view import View

FURTHEST = 60  # a score beyond any in view
SPREAD = 1.8  # the sweep spends most of its time within a few times this score of 0
RETURN_FROM = 6  # a score
APPEARING = (0, 0.15)  # of the line's way back
LINE_WIDTH = 3  # design pixels


class Swept(View):
    """The base of views that are swept together, and so show the same score at each moment."""

    coloured_to = Number(FURTHEST, "the highest score that has its colour")
    level = Number(-FURTHEST, "the score along the line")
    probing = Share(0, "how much that line shows")

    def sweep(self, run_time: float) -> Tween:
        """An animation of `run_time` seconds, in which the line runs from the lowest score to the highest."""
        return self.to(run_time, coloured_to=_score_at, level=_score_at, probing=lambda share: float(share < 1))

    def settle(self, run_time: float) -> Tween:
        """An animation of `run_time` seconds, in which the line comes back and stops at a score of 0."""
        return self.to(
            run_time, level=lambda share: RETURN_FROM * (1 - share), probing=lambda share: window(*APPEARING, share)
        )


def _score_at(share: float) -> float:
    if not 0 < share < 1:
        return math.copysign(FURTHEST, share - 0.5)
    return SPREAD * math.log(share / (1 - share))
