"""The views of the convexity scene, each in its place, and what flies between them."""

from collections.abc import Sequence

import numpy as np

from xorjax.geometry.layout import STACK_GAP, Slot
from xorjax.geometry.lines import line, segments_behind
from xorjax.model.run import Run
from xorjax.stage.anchor import Anchor
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Term
from xorjax.views.by_scene.convexity.diagonal_plane import DiagonalPlane
from xorjax.views.planes.formula_tags import FormulaTags
from xorjax.views.planes.ruled_plane import share_with_plane
from xorjax.views.text.derivation import Derivation
from xorjax.words.text import Math, short

Journeys = list[tuple[Anchor, Anchor]]

# The line comes from anywhere to hold the blue diagonal on its side, and then turns to hold the orange one.
HOLDS_BLUE = (0.75 * np.pi, 0.36)  # an angle and a distance
HOLDS_ORANGE = (0.25 * np.pi, -0.36)
LEG = 20  # steps

NOTES = Slot("notes", 690, 590)
SUMS_SHARE = 0.73  # of its height
SUMS_SIZE = 60  # design pixels, as is this
VERDICT_SIZE = 72
UNDER_CROSSING = (0.5, 0.4)  # where the midpoint's tag hangs from

CLASSES = [0, 1]
BLUE, ORANGE = CLASSES
RELATIONS = [Math("<"), Math(">=", "≥")]  # of each class's scores to 0
ZERO = Math("0")
TWO = Math("2")
MIDDLE = Math("z(1/2, 1/2)", "z(½, ½)")
TOTAL = Math("2 b + w_1 + w_2", "2b + w₁ + w₂")
IN_WEIGHTS = {  # the score at each corner
    (0, 0): Math("b"),
    (0, 1): Math("(w_2 + b)", "(w₂ + b)"),
    (1, 0): Math("(w_1 + b)", "(w₁ + b)"),
    (1, 1): Math("(w_1 + w_2 + b)", "(w₁ + w₂ + b)"),
}

FIRST_LINES = (0, 4)  # of each class's sum
NOTE_LINE = 3  # between them
OF_SCORES, OF_WEIGHTS, RESULT = range(3)  # the lines of a sum

# Places in the lines that are built.
SCORE = 0  # a point's tag
ADDENDS = (0, 2)  # the first line of a sum
EXPANDED = (1, 3)  # its second
ADDED_UP = 1  # its result, as are these
TWICE = (3, 4)
SIGN = (5, 6)
LOWER_BOUND = (0, 1)  # the verdict's first line, as are these
BETWEEN = (2, 3)
UPPER_BOUND = (4, 5)


class Cast:
    """One plane stays throughout, and gives up room to the algebra.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        self.data = data = stage.recipe.model.data
        self.colours = stage.look.theme.classes
        rng = np.random.default_rng(stage.recipe.seeds)
        anywhere = (HOLDS_BLUE[0] + rng.choice([-1, 1]) * rng.uniform(1, 2), rng.uniform(-0.3, 0.3))
        way = np.vstack(
            [np.linspace(anywhere, HOLDS_BLUE, LEG + 1), np.linspace(HOLDS_BLUE, HOLDS_ORANGE, LEG + 1)[1:]]
        )
        angles, distances = way.T
        self.clock = Clock(Run.by_hand(data, line(angles, distances, data)))
        self.holds_blue = LEG
        self.holds_orange = 2 * LEG

        self.diagonals = np.array([data.x[data.y == label] for label in CLASSES], float)
        place = stage.in_place_of(stage.body, name="plane")
        self.plane = DiagonalPlane(self.clock, self.diagonals, CLASSES, place, dots=0, misses=0)
        anywhere_blue = segments_behind(line(*HOLDS_BLUE, data), self.plane.axes.extent, rng)
        self.plane.segments, *self.wanderings = (np.array([ends, self.diagonals[ORANGE]]) for ends in anywhere_blue)
        self._set_algebra(stage)

    def _set_algebra(self, stage: Storyboard) -> None:
        room = share_with_plane(stage, NOTES)
        self.beside_notes = room["plane"]
        notes = room["notes"]
        upper = stage.in_place_of(notes._replace(height=SUMS_SHARE * notes.height), name="notes")
        lower = stage.in_place_of(notes.inset(top=upper.height + STACK_GAP), name="notes")

        theme = stage.look.theme
        middle = Term(MIDDLE, theme.accent, tight=True)
        twice = [Term(TWO, theme.accent), middle]
        self.tags = FormulaTags(
            self.plane,
            self.beside_notes,
            [[self._score(row), *self._sign(label)] for row, label in enumerate(self.data.y)],
        )
        self.middle = FormulaTags(self.plane, self.beside_notes, [[middle]], [UNDER_CROSSING])

        plus = Term(Math("+"))
        equals = Term(Math("="))
        lines = []
        for label in CLASSES:
            first, second = self._ends(label)
            lines.append([self._score(first), plus, self._score(second)])
            lines.append([equals, self._in_weights(first), plus, self._in_weights(second)])
            lines.append([equals, Term(TOTAL, theme.accent), equals, *twice, *self._sign(label)])
        self.sums = Derivation(lines, upper, stage.words.label("same"), NOTE_LINE, size=SUMS_SIZE, shown=0)

        at_least = [Term(ZERO, self.colours[ORANGE]), Term(Math("<=", "≤"), self.colours[ORANGE])]
        absurd = [Term(piece, theme.wrong) for piece in (ZERO, RELATIONS[BLUE], ZERO)]
        self.verdict = Derivation([[*at_least, *twice, *self._sign(BLUE)], absurd], lower, size=VERDICT_SIZE)

    def _ends(self, label: int) -> list[int]:
        return np.flatnonzero(self.data.y == label).tolist()

    def _score(self, row: int) -> Term:
        first, second = map(short, self.data.x[row])
        return Term(Math(f"z({first}, {second})"), self.colours[self.data.y[row]])

    def _in_weights(self, row: int) -> Term:
        return Term(IN_WEIGHTS[tuple(self.data.x[row])], self.colours[self.data.y[row]])

    def _sign(self, label: int) -> list[Term]:
        return [Term(piece, self.colours[label]) for piece in (RELATIONS[label], ZERO)]

    def _in_result(self, label: int, places: Sequence[int]) -> list[Anchor]:
        """Anchors around the terms at these `places` in the result of the sum of class `label`."""
        return [self.sums.term_in(FIRST_LINES[label] + RESULT, place) for place in places]

    def _in_verdict(self, line: int, places: Sequence[int]) -> list[Anchor]:
        return [self.verdict.term_in(line, place) for place in places]

    def sums_up_to(self, label: int, line: int, place: int) -> np.ndarray:
        """A value for the sums' `shown`: as far as the term at `place` in this `line` of the sum of class `label`."""
        last = self.sums.index_of(FIRST_LINES[label] + line, place)
        is_sum = self.sums.by_line(np.arange(len(self.sums.lines)) != NOTE_LINE)
        return is_sum & (np.arange(len(is_sum)) <= last)

    def only_results(self, others: float) -> np.ndarray:
        """A value for the sums' `shown`, in which all lines but the results and the note have the opacity `others`."""
        lit = [NOTE_LINE, *(first + RESULT for first in FIRST_LINES)]
        return self.sums.by_line([1 if line in lit else others for line in range(len(self.sums.lines))])

    def only_bounds(self, between: float) -> np.ndarray:
        """A value for the verdict's `shown`, in which what stands between the bounds has the opacity `between`."""
        return np.where(np.isin(np.arange(len(self.verdict.terms)), BETWEEN), between, 1)

    def ends_into_sum(self, label: int) -> Journeys:
        """The scores at the ends of the diagonal of class `label`, from the plane to their sum."""
        scores = [self.tags.term_in(row, SCORE) for row in self._ends(label)]
        return list(zip(scores, (self.sums.term_in(FIRST_LINES[label], place) for place in ADDENDS)))

    def scores_into_weights(self, label: int) -> Journeys:
        """Each score in the sum of class `label`, down to where it is written out."""
        first = FIRST_LINES[label]
        return [
            (self.sums.term_in(first + OF_SCORES, source), self.sums.term_in(first + OF_WEIGHTS, target))
            for source, target in zip(ADDENDS, EXPANDED)
        ]

    def middle_into_sum(self, label: int) -> Journeys:
        """The score at the midpoint, from the plane to the sum of class `label`."""
        _, middle = self._in_result(label, TWICE)
        return [(self.middle.term(0), middle)]

    def middle_into_verdict(self, label: int) -> Journeys:
        """What the sum of class `label` comes to, into the place that both share."""
        return list(zip(self._in_result(label, TWICE), self._in_verdict(0, BETWEEN)))

    def sign_into_verdict(self, label: int) -> Journeys:
        """The sign of the sum of class `label`, to its side of that."""
        places = UPPER_BOUND if label == BLUE else LOWER_BOUND[::-1]
        return list(zip(self._in_result(label, SIGN), self._in_verdict(0, places)))

    def bounds_together(self) -> Journeys:
        """The two bounds, to where they meet."""
        return list(zip(self._in_verdict(0, (LOWER_BOUND[0], *UPPER_BOUND)), self._in_verdict(1, range(3))))
