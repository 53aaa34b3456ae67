"""The input plane with each point's score."""

from xorjax.paint.pen import Pen, Writing
from xorjax.stage.attributes import Share
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import Math, decimal

SCORE_SIZE = 30
RINGED = 1.9  # how far a point reaches with its ring, in radii
CLEARANCE = 24  # design pixels from there to the middle of its score


class ScorePlane(InputSpace):
    """The input plane with a line's score beside each of a handful of points. It takes InputSpace's arguments.

    Example:
        plane = ScorePlane(clock, scores=0)
        self.play(plane.to(scores=1))
    """

    scores = Share(1, "how much the scores show")

    def draw_over(self, pen: Pen) -> None:
        ink = pen.faded(self.scores)
        if not ink.visible:
            return
        snapshot = self.clock.snapshot(self.run)
        upward_weight = snapshot.flat[1]
        distance = CLEARANCE + RINGED * self.scatter.radius
        for (x, y), score in zip(self.axes(self.data.coordinates), snapshot.data_scores[0]):
            above_boundary = score * upward_weight > 0
            away = -distance if above_boundary else distance
            label: list[Writing] = [Math("z = med", "z = "), *decimal(score, 1, signed=True)]
            ink.text(label, x, y + away, SCORE_SIZE, align=0.5)
