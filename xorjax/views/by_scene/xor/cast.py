"""The views of the xor scene's first part, each in its place, and what flies between them."""

from functools import partial

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.geometry.search import search
from xorjax.model.run import Run
from xorjax.stage.anchor import Anchor
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Table, Term
from xorjax.views.by_scene.xor.backed_tags import BackedTags
from xorjax.views.by_scene.xor.gate_plane import GatePlane
from xorjax.views.by_scene.xor.score_working import ScoreWorking, score_text
from xorjax.views.by_scene.xor.sigmoid import Sigmoid
from xorjax.views.by_scene.xor.sweep import FURTHEST
from xorjax.views.by_scene.xor.tally import Tally
from xorjax.views.planes.formula_tags import FormulaTags
from xorjax.views.planes.ruled_plane import share_with_plane
from xorjax.views.text.derivation import Derivation
from xorjax.words.text import Math, short

Journeys = list[tuple[Anchor, Anchor]]

TABLE = Slot("table", 400, 560)
WORKING = Slot("notes", 690, 480)
LAW = Slot("notes", 690, 124)
GRAPH = Slot("graph", 690, 416)
COUNT = Slot("count", 400, 320)

SIGMOID = Math("p = sigma(z) = 1 \\/ (1 + e^(-z))", "p = σ(z)")
LAW_SIZE = 60  # design pixels
INPUTS = {"x1": 1, "x2": 3}  # where each stands among the terms of a point's coordinates


class Cast:
    """The plane stays throughout, and gives up room to one companion after another.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        self.data = stage.recipe.model.data
        self.rows = range(len(self.data.y))
        weights, self.legs = search(self.data, np.random.default_rng(stage.recipe.seeds))
        self.clock = Clock(Run.by_hand(self.data, weights))
        bare = {"field": 0, "boundary": 0, "misses": 0, "sockets": 1, "coloured_to": -FURTHEST}
        self.plane = GatePlane(self.clock, stage.in_place_of(stage.body, name="plane"), **bare)

        around = partial(share_with_plane, stage)
        with_table = around(TABLE)
        with_working = around(WORKING)
        with_graph = around(LAW, GRAPH)
        with_count = around(COUNT)
        self.beside_working = with_working["plane"]
        self.beside_graph = with_graph["plane"]
        self.beside_count = with_count["plane"]
        if not stage.is_left_out(self.plane.place):
            self.plane.set_axes(self.plane.axes_in(with_table["plane"]))

        self.table = Table(self.clock, with_table["table"], rows=0, answers=0)
        self.working = ScoreWorking(self.clock.run.at(0), with_working["notes"])
        self.law = Derivation([[SIGMOID]], with_graph["notes"], stage.words.label("probability"), size=LAW_SIZE)
        self.graph = Sigmoid(self.clock, with_graph["graph"], drawn=0, coloured_to=-FURTHEST)
        self.tally = Tally(self.clock, with_count["count"], first=self.legs.sharpen)
        self._tag_points()

    def _tag_points(self) -> None:
        start = self.clock.run.at(0)
        self.coordinates = FormulaTags(self.plane, self.beside_graph, [_coordinates(*point) for point in self.data.x])
        self.scores = FormulaTags(self.plane, self.beside_graph, [[score_text(start, row)] for row in self.rows])
        probabilities = [[Term(Math("p =")), Term(partial(self.graph.probability, row))] for row in self.rows]
        self.probabilities = BackedTags(self.plane, self.beside_graph, probabilities)

    def row_into_coordinates(self, row: int) -> Journeys:
        """The inputs of `row`, from the table to its place on the plane."""
        return [(self.table.number(row, name), self.coordinates.term_in(row, place)) for name, place in INPUTS.items()]

    def answers_into_points(self, label: int) -> Journeys:
        """The markers of the class `label`, from the table to the plane."""
        return [(self.table.mark(row), self.plane.mark(row)) for row in self.rows if self.data.y[row] == label]

    def coordinates_into_working(self, row: int) -> Journeys:
        """The inputs of `row`, from the plane to the formula."""
        return list(zip((self.coordinates.term_in(row, place) for place in INPUTS.values()), self.working.inputs()))

    def scores_into_beads(self) -> Journeys:
        """Each point's score, from the plane to the graph's axis."""
        return [(self.scores.term_in(row, 0), self.graph.bead(row)) for row in self.rows]

    def values_onto_plane(self) -> Journeys:
        """Each point's probability, from the graph to the plane."""
        return [(self.graph.value(row), self.probabilities.term_in(row, 1)) for row in self.rows]

    def ticks_into_tally(self) -> Journeys:
        """Each point's tick, from the plane to the count."""
        return [(self.plane.tick(row), self.tally.badge(row)) for row in self.rows]


def _coordinates(first: float, second: float) -> list[Term]:
    opening = Term(Math("paren.l", "("))
    closing = Term(Math("paren.r", ")"), tight=True)
    comma = Term(Math(","), tight=True)
    return [opening, Term(Math(short(first)), tight=True), comma, Term(Math(short(second))), closing]
