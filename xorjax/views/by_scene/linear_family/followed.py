"""One point's score and losses while a line moves, as they are written."""

from typing import NamedTuple

import numpy as np

from xorjax.data.sampling import sampled_rows
from xorjax.model.losses import LOSSES
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.views.parts.rounding import PLACES

OUTLYING = 0.4  # how far a point that is good to follow lies from the data's middle, in halves of the picture
OVERSHOOT = 1.6  # the line goes up to this many times as far out as the point


class Followed(NamedTuple):
    """The point in this `row` of the data, under the weights that `clock` holds."""

    clock: Clock
    row: int

    @property
    def target(self) -> int:
        """+1 or −1."""
        return int(self.clock.run.data.targets[0, self.row])

    @property
    def score(self) -> float:
        """Rounded, so that what is worked out from it is true as written."""
        snapshot = self.clock.snapshot()
        return round(snapshot.forward(snapshot.model.encoded[:, [self.row]])[-1].item(), PLACES)

    @property
    def margin(self) -> float:
        """Its target times its score."""
        return self.target * self.score

    def cost(self, loss: str) -> float:
        """What it pays under the `loss` of that name."""
        return LOSSES[loss].of_margin(np.array([self.margin])).item()


def row_to_follow(run: Run) -> int:
    """A drawn point of class 1 in the data of `run`, clear of the middle but with room for the line beyond it."""
    data = run.data
    drawn = sampled_rows(data)
    of_class = drawn[data.y[drawn] == 1]
    if not len(of_class):  # the limits leave none in view
        of_class = drawn
    rows = of_class[data.in_training[of_class]] if data.in_training[of_class].any() else of_class
    places = (data.x[:, :2] - data.extent.mean(1)) / (np.ptp(data.extent, axis=1) / 2)
    middle = places[data.in_view].mean(0)
    outwards = places[rows] - middle
    is_cramped = abs(middle + OVERSHOOT * outwards).max(1) > 1
    unfitness = abs(np.hypot(*outwards.T) - OUTLYING) + np.where(is_cramped, 1, 0)
    return int(rows[np.isclose(unfitness, unfitness.min())][-1])
