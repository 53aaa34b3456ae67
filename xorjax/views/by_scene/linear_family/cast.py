"""The views with which the linear-family scene follows one point, each in its place."""

from collections.abc import Callable
from functools import partial

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.model import tours
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.stage.tween import Tween
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.linear_family.followed import Followed, row_to_follow
from xorjax.views.by_scene.linear_family.loss_curves import LossCurve, LossCurves
from xorjax.views.by_scene.linear_family.point_score_plane import SCORE, PointScorePlane
from xorjax.views.parts.notation import symbol
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, decimal

FORMULAS = {
    "squared": Math("(1 - t z)^2", "(1 − tz)²"),
    "perceptron": Math("max(0, -t z)", "max(0, −tz)"),
    "cross-entropy": Math("ln(1 + e^(-t z))", "ln(1 + exp(−tz))"),
}
LABELS_AT = [(1.05, 3.6), (-2, 0.85), (-2, 3.76)]  # each one's margin and cost
# The followed point's target times its score, at each stop of the line.
STOPS = {
    "first": 1.9,
    "wrong": -0.6,
    "on target": 1,
    "beyond": 2.6,
    "just right": 0.4,
    "very wrong": -1,
    "sure": 2.85,
    "wrong again": -0.7,
}
TARGET = Math("t = med", "t = ")
EQUALS = Math("= med", "= ")
BETWEEN_LINES = 0.8  # that share a row, in multiples of the type's size

# In design pixels.
TWO_LINES = Slot("notes", 900, 130)
WORDS = Slot("notes", 640, 400)
WORDS_SIZE = 64
INSET = Slot("plane", 440, 440)
TALLY = Slot("notes", 440, 300)
TALLY_SIZE = 44
GRAPH = Slot("graph", 1220, 770)


class Cast:
    """First the plane beside its score and the models' names. Then a graph, with the plane and a tally beside it.

    Args:
        stage: The scene.
        run: One of the three, at whose first weights the line ends up.
    """

    def __init__(self, stage: Storyboard, run: Run) -> None:
        theme = stage.look.theme
        self.row = row_to_follow(run)
        self.clock = Clock(tours.past_a_point(run, self.row, list(STOPS.values())))
        self.followed = Followed(self.clock, self.row)
        curves = [
            LossCurve(loss, FORMULAS[loss], theme.unit(index), LABELS_AT[index]) for index, loss in enumerate(FORMULAS)
        ]

        self._open(stage, curves)
        self._lay_out_graph(stage, curves)

    def _open(self, stage: Storyboard, curves: list[LossCurve]) -> None:
        score = _score(stage.look.theme.accent)
        names = [[Term(stage.words.label(curve.loss), curve.colour)] for curve in curves]
        lines = [score, _in_a_row(*names)] if stage.square else [score, *names]
        room = stage.layout_around(INSET, beside=[TWO_LINES if stage.square else WORDS])
        self.plane = PointScorePlane(self.clock, room["plane"], self.row, lit=0)
        self.first_name = len(score)
        self.score = Formula(lines, room["notes"], size=WORDS_SIZE)
        self.score.shown = np.arange(len(self.score.terms)) < self.first_name

    def _lay_out_graph(self, stage: Storyboard, curves: list[LossCurve]) -> None:
        lines = self._tally(stage, curves)
        if stage.square:
            lines = [_in_a_row(*lines[:2]), _in_a_row(*lines[2:])]
        room = stage.layout_around(GRAPH, beside=[INSET._replace(extra=True), TWO_LINES if stage.square else TALLY])
        self.graph = LossCurves(self.clock, room["graph"], curves, self.row)
        self.inset = PointScorePlane(self.clock, room["plane"], self.row)
        self.tally = Formula(lines, room["notes"], size=TALLY_SIZE, align=0)

    def _tally(self, stage: Storyboard, curves: list[LossCurve]) -> list[list[Term]]:
        """The point's target and score, and under them what it pays to each loss."""
        followed = self.followed
        theme = stage.look.theme
        target = Term([TARGET, decimal(followed.target, 0, signed=True)], theme.classes[1])
        lines = [[target, Term(_live(SCORE, lambda: followed.score), theme.accent, gap=BETWEEN_LINES)]]
        for curve in curves:
            cost = _live(EQUALS, partial(followed.cost, curve.loss))
            lines.append([Term(curve.formula, curve.colour), Term(cost, curve.colour)])
        return lines

    def slide(self, stop: str, run_time: float) -> Tween:
        """Move the line to the `stop` of that name, in `run_time` seconds."""
        return self.clock.go(list(STOPS).index(stop), run_time)

    def name(self, index: int) -> Anchor:
        """An anchor around the name of the model at `index`, under the score."""
        return self.score.term(self.first_name + index)

    def named(self, index: int) -> np.ndarray:
        """The `shown` of the score, with the names up to that of the model at `index`."""
        return np.arange(len(self.score.terms)) <= self.first_name + index

    def inputs(self) -> list[Anchor]:
        """An anchor around each of x₁ and x₂ in the score."""
        return [self.score.term(3), self.score.term(6)]

    def tallied(self, line: int) -> tuple[Anchor, Anchor]:
        """An anchor around each half of a `line` of the tally: 0 for the target and the score, or 1 to 3 for a loss."""
        return self.tally.term(2 * line), self.tally.term(2 * line + 1)


def _score(colour: Colour) -> list[Term]:
    terms = [Term(Math("z"), colour), Term(Math("="))]
    for index in (1, 2):
        terms += [Term(symbol("w", index)), Term(symbol("x", index), tight=True), Term(Math("+"))]
    return [*terms, Term(Math("b"))]


def _in_a_row(*lines: list[Term]) -> list[Term]:
    """Several lines as one, for a square frame, which has little height to spare."""
    terms = list(lines[0])
    for first, *others in lines[1:]:
        terms += [first._replace(gap=BETWEEN_LINES), *others]
    return terms


def _live(before: Math, number: Callable[[], float]) -> Callable[[], list[Writing]]:
    return lambda: [before, *decimal(number())]
