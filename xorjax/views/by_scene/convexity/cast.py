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
SUMS_SHARE = 0.64  # of its height
SUMS_SIZE = 60  # design pixels, as is this
VERDICT_SIZE = 72
UNDER_CROSSING = (0.5, 0.4)  # where the midpoint's tag hangs from

CLASSES = [0, 1]
BLUE, ORANGE = CLASSES
RELATIONS = [Math("<"), Math(">=", "≥")]  # of each class's scores to 0
ZERO = Math("0")
TWO = Math("2")
MIDDLE = Math("z(1/2, 1/2)", "z(½, ½)")

FIRST_LINES = (0, 3)  # of each class's sum
NOTE_LINE = 2  # between them

# Places in the lines that are built.
SCORE, RELATION, BOUND = range(3)  # a point's tag
ADDENDS = (0, 2)  # the first line of a sum
TWICE = (1, 2)  # its second line, as are these
SIGN = (3, 4)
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

        lines = []
        for label in CLASSES:
            first, second = map(self._score, self._ends(label))
            lines.append([first, Term(Math("+")), second])
            lines.append([Term(Math("=")), *twice, *self._sign(label)])
        self.sums = Derivation(lines, upper, stage.words.label("same"), NOTE_LINE, size=SUMS_SIZE, shown=0)

        at_least = [Term(ZERO, self.colours[ORANGE]), Term(Math("<=", "≤"), self.colours[ORANGE])]
        absurd = [Term(piece, theme.wrong) for piece in (ZERO, RELATIONS[BLUE], ZERO)]
        self.verdict = Derivation([[*at_least, *twice, *self._sign(BLUE)], absurd], lower, size=VERDICT_SIZE)

    def _ends(self, label: int) -> list[int]:
        return np.flatnonzero(self.data.y == label).tolist()

    def _score(self, row: int) -> Term:
        first, second = map(short, self.data.x[row])
        return Term(Math(f"z({first}, {second})"), self.colours[self.data.y[row]])

    def _sign(self, label: int) -> list[Term]:
        return [Term(piece, self.colours[label]) for piece in (RELATIONS[label], ZERO)]

    def _in_result(self, label: int, places: Sequence[int]) -> list[Anchor]:
        """Anchors around the terms at these `places` in the second line of the sum of class `label`."""
        return [self.sums.term_in(FIRST_LINES[label] + 1, place) for place in places]

    def _in_verdict(self, line: int, places: Sequence[int]) -> list[Anchor]:
        return [self.verdict.term_in(line, place) for place in places]

    def sums_up_to(self, label: int, *, with_result: bool) -> np.ndarray:
        """A value for the sums' `shown`: as far as the first line of class `label`, or its second `with_result`."""
        last = FIRST_LINES[label] + 1 if with_result else FIRST_LINES[label]
        return self.sums.by_line([line <= last and line != NOTE_LINE for line in range(len(self.sums.lines))])

    def only_results(self, others: float) -> np.ndarray:
        """A value for the sums' `shown`, with their note, in which the first line of each has the opacity `others`."""
        return self.sums.by_line([others if line in FIRST_LINES else 1 for line in range(len(self.sums.lines))])

    def ends_into_sum(self, label: int) -> Journeys:
        """The scores at the ends of the diagonal of class `label`, from the plane to their sum."""
        scores = [self.tags.term_in(row, SCORE) for row in self._ends(label)]
        return list(zip(scores, (self.sums.term_in(FIRST_LINES[label], place) for place in ADDENDS)))

    def middle_into_sum(self, label: int) -> Journeys:
        """The score at the midpoint, from the plane to the sum of class `label`."""
        _, middle = self._in_result(label, TWICE)
        return [(self.middle.term(0), middle)]

    def signs_into_sum(self, label: int) -> Journeys:
        """The sign at each end of the diagonal of class `label`, from the plane to the sum."""
        return [
            (self.tags.term_in(row, place), target)
            for row in self._ends(label)
            for place, target in zip((RELATION, BOUND), self._in_result(label, SIGN))
        ]

    def middles_into_verdict(self) -> Journeys:
        """What both sums come to, into one place."""
        targets = self._in_verdict(0, BETWEEN)
        return [journey for label in CLASSES for journey in zip(self._in_result(label, TWICE), targets)]

    def sign_into_verdict(self, label: int) -> Journeys:
        """The sign of the sum of class `label`, to its side of that."""
        places = UPPER_BOUND if label == BLUE else LOWER_BOUND[::-1]
        return list(zip(self._in_result(label, SIGN), self._in_verdict(0, places)))

    def bounds_together(self) -> Journeys:
        """The two bounds, to where they meet."""
        return list(zip(self._in_verdict(0, (LOWER_BOUND[0], *UPPER_BOUND)), self._in_verdict(1, range(3))))
