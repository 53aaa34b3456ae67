"""The views of one run in the stuck scene, laid out around its plane."""

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import STACK_GAP, Slot
from xorjax.model.run import Run
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.stuck.chain_plane import ChainPlane
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.planes.pull_plane import errors
from xorjax.views.text.equation import Equation
from xorjax.views.text.formula import Formula, Term
from xorjax.views.text.readouts import Readouts
from xorjax.words.text import Math, decimal, listed, short

FORMULA_SIZE = 52  # design pixels
READOUTS = Slot("readouts", 330, 110, strip=True)
CHART = Slot("loss", 330, 510)


class LossReadouts(Readouts):
    """Readouts, with its arguments, but no accuracy: as a few points turn into ties, that takes values such as 63%."""

    def values(self) -> dict[str, str]:
        return {name: value for name, value in super().values().items() if name != "accuracy"}


class Cast:
    """A plane, with the numbers that follow its training, and the working of one point's pull.

    Args:
        board: The scene that they are for.
        run: A logistic regression on a few points around the origin.
    """

    def __init__(self, board: Storyboard, run: Run) -> None:
        self.run = run
        self.clock = Clock(run)
        row = Equation.slot(run.model, size=FORMULA_SIZE)
        room = board.layout_around(ChainPlane.SLOT, beside=[READOUTS, CHART], under=[row], is_slim=True)
        self.plane = ChainPlane(self.clock, room["plane"])
        self.readouts = LossReadouts(self.clock, room["readouts"])
        self.chart = LossChart(self.clock, room["loss"])
        self.equation = Equation(self.clock, room["equation"], size=FORMULA_SIZE, align=0.5)
        self.companions = (self.equation, self.readouts, self.chart)

        self.worst = int(abs(errors(run.at(0))).argmax())
        colour = board.look.theme.classes[run.data.y[self.worst]]
        place = listed(map(short, run.data.x[self.worst]))
        terms = [
            Term(board.words.label("working")),
            Term(Math("=")),
            Term(self.plane.error(self.worst)),
            Term(Math("times", "×")),
            Term(f"({place})", colour),
        ]
        under = _under_the_plane(board, room)
        self.working = Formula([terms], under, size=FORMULA_SIZE, shown=0)
        self.error_working = Formula([self._error_terms(board)], under, size=FORMULA_SIZE, shown=0)
        self.error_term = self.working.term(2)
        self.place_term = self.working.term(4)

    def _error_terms(self, board: Storyboard) -> list[Term]:
        """The worst point's class, less its probability at the start."""
        data = self.run.data
        [[_, chance]] = self.run.at(0).predict_proba(data.x[self.worst])
        return [
            Term(board.words.label("error")),
            Term(Math("= y - p =", "= y − p =")),
            Term(f"{data.y[self.worst]} − {decimal(chance)}"),
            Term(Math("=")),
            Term(self.plane.error(self.worst)),
        ]

    def take_over(self, board: Storyboard, earlier: "Cast") -> list[Animation]:
        """On `board`, put each view in the place of its like from an `earlier` cast."""
        pairs = zip((earlier.plane, *earlier.companions), (self.plane, *self.companions))
        return [animation for old, new in pairs for animation in board.swap(old, new)]


def _under_the_plane(board: Storyboard, room: dict[str, Box]) -> Box:
    """The equation's row, just under the plane. It is left out if either of them is."""
    plane = room["plane"]
    row = room["equation"]
    if board.is_left_out(plane) or board.is_left_out(row):
        return board.in_place_of(plane, row)
    return Box(plane.left, plane.bottom + STACK_GAP, plane.width, row.height)
