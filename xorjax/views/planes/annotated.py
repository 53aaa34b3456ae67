"""The input plane with something drawn on it: gradient pulls, segments or asymptotes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import Mark
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.views.planes.input_space import InputSpace
from xorjax.words.text import Math, decimal


def pulls(snapshot: Snapshot) -> np.ndarray:
    """Each point's pull on (w1, w2) under cross-entropy: its error times the point, which is minus its gradient."""
    data = snapshot.model.data
    return (data.y - snapshot.predict_proba(data.x)[:, 1])[:, None] * data.x


class PullPlane(InputSpace):
    """From 0 to 1: `arrows` shows the pulls, and `gathered` moves them from their points to the origin,
    where the weights and the pulls' sum are drawn as arrows too."""

    arrows = Share(1, "how much the pulls show")
    gathered = Share(0, "how far they have gathered")

    def draw_under(self, pen: Pen) -> None:
        each, ink = pulls(self.clock.snapshot()), pen.faded(self.arrows).within(self.axes.box)
        starts = self.data.x * (1 - self.gathered)
        for start, pull, label in zip(starts, each, self.data.y):
            ink.arrow(self.axes(start), self.axes(start + pull * self.arrows), self.theme.classes[label], 7)
        together, origin = ink.faded(4 * self.gathered - 3), self.axes((0, 0))
        for tip, name, colour, width in [
            (self.clock.snapshot().flat[:2], (Math("bold(w)", "w"),), self.theme.text, 5),
            (each.sum(0), self.words.label("pull_sum"), self.theme.accent, 7),
        ]:
            together.arrow(origin, self.axes(tip), colour, width)
            if (length := float(np.hypot(*tip))) > 0.2:  # a long arrow keeps its name inside the panel
                x, y = self.axes(tip * min(1 + 0.22 / length, 0.85 * self.data.extent.max() / abs(tip).max()))
                together.faded(4 * (length - 0.2)).text(name, x, y, 32, colour, align=0.5)
        together.dot(origin, 8, self.theme.accent)


class SegmentPlane(InputSpace):
    """`segments` holds pairs of ends, in the colour of each of `classes`, and `drawn` how much of each shows.

    From 0 to 1, `midpoint` marks the middle of the last, and `both` shows both classes claiming it.
    """

    segments = Numbers(lambda view: np.zeros((len(view.classes), 2, 2)), "their ends")
    drawn = Numbers(lambda view: np.zeros(len(view.classes)), "how much of each shows")
    midpoint = Share(0, "how much the middle shows")
    both = Share(0, "how far both classes claim it")

    def __init__(
        self, clock: Clock, segments: Any, classes: Sequence[int], box: Box | None = None, **attributes: Any
    ) -> None:
        super().__init__(clock, box, segments=segments, **attributes)
        self.classes = classes

    def draw_under(self, pen: Pen) -> None:
        for (start, end), label, drawn in zip(self.axes(self.segments), self.classes, self.drawn):
            ink, ends = pen.faded(8 * drawn), np.array([start, start + drawn * (end - start)])
            ink.line(ends, self.theme.background, 11)
            ink.line(ends, self.theme.classes[label], 7)
            ink.marks(ends, [Mark(0, 9, self.theme.classes[label], self.theme.background, 2)])

    def draw_over(self, pen: Pen) -> None:
        ink, middle = pen.faded(self.midpoint), self.axes(self.segments[-1].mean(0))
        ink.dot(middle, 13, self.theme.accent, self.theme.background, 3)
        ink.faded(1 - 2 * self.both).text(
            "?", middle[0], middle[1] - 44, 52, self.theme.accent, align=0.5, valign=1, weight=600
        )
        claims = middle + np.array([[-1, 0], [1, 0]]) * 50 * self.both
        pen.faded(self.both).marks(claims, self.scatter.marks, [0, 1])
        pen.faded(self.both).marks([middle], [Mark(0, 88, None, self.theme.wrong, 4)])


def asymptotes(snapshot: Snapshot) -> tuple[float, float]:
    """Of a model on x1, x2 and x1 * x2: the x1 of the upright one, and the x2 of the level one."""
    first, second, product = snapshot.weights[0][0][:, 0].tolist()
    return -second / product, -first / product


class HyperbolaPlane(InputSpace):
    """`guides`, from 0 to 1, shows the asymptotes."""

    guides = Share(1, "how much the asymptotes show")

    def draw_under(self, pen: Pen) -> None:
        plot, ink, accent = self.axes.box, pen.faded(self.guides), self.theme.accent
        place = asymptotes(self.clock.snapshot())
        x, y = self.axes(place)
        ink.lines([[(x, plot.top), (x, plot.bottom)], [(plot.left, y), (plot.right, y)]], accent, 3, dash=(10, 10))
        ink.text([Math("x_1 = med", "x₁ = "), *decimal(place[0])], x + 44, plot.top + 28, 28, accent)
        ink.text([Math("x_2 = med", "x₂ = "), *decimal(place[1])], plot.right - 14, y - 56, 28, accent, align=1)


class ScorePlane(InputSpace):
    """`scores`, from 0 to 1, writes each point's score beside it. It suits a handful of points."""

    scores = Share(1, "how much the scores show")

    def draw_over(self, pen: Pen) -> None:
        snapshot, ink = self.clock.snapshot(), pen.faded(self.scores)
        for (x, y), score in zip(self.axes(self.data.x), snapshot.data_scores[0]) if ink.visible else ():
            away = -1 if score * snapshot.flat[1] > 0 else 1  # from the boundary
            ink.text(
                [Math("z = med", "z = "), *decimal(score, 1, signed=True)],
                x,
                y + away * (24 + 1.9 * self.scatter.radius),
                30,
                align=0.5,
            )
