"""The input plane with each point's pull on the weights."""

import numpy as np

from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import Pen, Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.attributes import Share
from xorjax.views.parts.notation import ALL_WEIGHTS
from xorjax.views.planes.input_space import InputSpace

LAST_STRETCH = 0.25  # of the gathering, over which the weights and the sum fade in
NAME_REACH = 0.85  # a long arrow keeps its name within this share of the panel

# In design pixels.
PULL_WIDTH = 7
WEIGHTS_WIDTH = 5
NAME_SIZE = 32
ORIGIN_RADIUS = 8

# In the data's units.
SHORTEST_NAMED = 0.2  # an arrow's name fades in from this length
NAME_FADE = 0.25  # and over this much more
NAME_GAP = 0.22  # beyond the tip


def errors(snapshot: Snapshot) -> np.ndarray:
    """Each point's class, 0 or 1, less the probability that `snapshot` gives to class 1 there."""
    data = snapshot.model.data
    return data.y - snapshot.predict_proba(data.x)[:, 1]


def pulls(snapshot: Snapshot) -> np.ndarray:
    """Each point's pull on (w1, w2) of `snapshot` under cross-entropy: its error times the point.

    That is minus its gradient.
    """
    return errors(snapshot)[:, None] * snapshot.model.data.x


class PullPlane(InputSpace):
    """The input plane of a logistic regression, with an arrow for each point's pull. It takes InputSpace's arguments.

    Example:
        plane = PullPlane(clock)
        self.play(plane.to(2, gathered=1))
    """

    arrows = Share(1, "how far the pulls have grown")
    gathered = Share(0, "how far the pulls have moved to the origin, where their sum and the weights join them")

    def draw_under(self, pen: Pen) -> None:
        snapshot = self.clock.snapshot(self.run)
        each = pulls(snapshot)
        ink = pen.faded(self.arrows)
        starts = self.data.x * (1 - self.gathered)
        for start, pull, label in zip(starts, each, self.data.y):
            ink.arrow(self.axes(start), self.axes(start + pull * self.arrows), self.theme.classes[label], PULL_WIDTH)

        together = ink.faded(1 - (1 - self.gathered) / LAST_STRETCH)
        self._draw_vector(together, snapshot.flat[:2], ALL_WEIGHTS, self.theme.text, WEIGHTS_WIDTH)
        self._draw_vector(together, each.sum(0), self.words.label("pull_sum"), self.theme.accent, PULL_WIDTH)
        together.dot(self.axes((0, 0)), ORIGIN_RADIUS, self.theme.accent)

    def _draw_vector(self, pen: Pen, tip: np.ndarray, name: Writing, colour: Colour, width: float) -> None:
        pen.arrow(self.axes((0, 0)), self.axes(tip), colour, width)
        length = float(np.hypot(*tip))
        if length <= SHORTEST_NAMED:
            return
        beyond_tip = 1 + NAME_GAP / length
        within_panel = NAME_REACH * self.data.extent.max() / abs(tip).max()
        x, y = self.axes(tip * min(beyond_tip, within_panel))
        pen.faded((length - SHORTEST_NAMED) / NAME_FADE).text(name, x, y, NAME_SIZE, colour, align=0.5)
