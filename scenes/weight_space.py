"""A line in data space is a point in weight space, and XOR leaves that point nowhere to be."""

import itertools
from collections.abc import Iterator

from xorjax.data.builtin import GATES, gate
from xorjax.model.run import Run
from xorjax.stage.tween import Dip
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, InputSpace, Note, Notes
from xorjax.views import WeightSpace as Weights
from xorjax.words.text import Math, decimal

TOUR_RADIUS = 0.6  # as a share of the weights in view
TOUR_TURNS_BACK = 5 / 6  # the share of the tour after which it leaves its circle
REACH = 4.4  # the largest weight in view, for the two gates
GATE_WEIGHTS = (2.1, 2.1)
AND_BIAS = -3
XOR_BIASES = (-1.5, -3.5, 3, -1.5)
DEMANDS = [
    Note(Math("b < 0"), classes=[0]),
    Note(Math("b + w_2 >= 0", "b + w₂ ≥ 0"), classes=[1]),
    Note(Math("b + w_1 >= 0", "b + w₁ ≥ 0"), classes=[1]),
    Note(Math("b + w_1 + w_2 < 0", "b + w₁ + w₂ < 0"), classes=[0]),
]
SUMS = [
    Note(Math("2b + w_1 + w_2 >= 0", "2b + w₁ + w₂ ≥ 0"), classes=[1, 1]),
    Note(Math("2b + w_1 + w_2 < 0", "2b + w₁ + w₂ < 0"), classes=[0, 0]),
]
# Rows of the proof, in which the sums follow the demands.
MIDDLE_PAIR = (1, 2)
OUTER_PAIR = (0, 3)
MIDDLE_SUM = 4
OUTER_SUM = 5


class WeightSpace(Storyboard):
    """Training as a path through weight space, the region that solves AND, and the proof that XOR has none."""

    name = "weight-space"

    def story(self) -> Iterator[Beat]:
        yield from self._training()
        yield from self._room_for_and()
        yield from self._no_room_for_xor()

    def _training(self) -> Iterator[Beat]:
        run = self.run
        clock = Clock(run)
        plane, weights = self._panels(clock)
        tour = Clock(run.around_start(TOUR_RADIUS * weights.reach))
        tour_plane, tour_weights = self._panels(tour, reach=weights.reach, contours=0, path=0)

        self.show(tour_plane, tour_weights)
        yield self.beat("point", tour.go(TOUR_TURNS_BACK * tour.last, run_time=6))
        yield self.beat("line", [Dip(tour_plane, "lit", focus=tour_weights.example), tour_weights.to(single=1)], hold=3)
        yield self.beat(
            "contours",
            [tour_plane.unfocus(), tour_weights.to(single=0), tour.go(tour.last), tour_weights.to(contours=1)],
            [*self.swap(tour_plane, plane), *self.swap(tour_weights, weights), self.follow(clock)],
            hold=3,
        )
        if run.steps:
            yield self.beat(self.training_key(run), clock.play(8), hold=0.8)
        yield self.verdict()

    def _room_for_and(self) -> Iterator[Beat]:
        clock = Clock(Run.by_hand(gate(GATES["and"]), [(*GATE_WEIGHTS, AND_BIAS)]))
        plane, weights = self._panels(clock, reach=REACH, contours=0, path=0, point=0)
        plane.set(field=0, boundary=0, misses=0)

        yield self.beat("allowed.setting", *self.cut(plane, weights), bias=decimal(AND_BIAS, 0))
        for row, (x1, x2) in enumerate(plane.data.x.astype(int).tolist()):
            allowed = "allowed.half" if x1 or x2 else "allowed.origin"
            yield self.beat(allowed, [plane.to(0.5, focus=row), weights.to(shaded=row + 1)], point=f"({x1}, {x2})")
        settling = [plane.unfocus(), weights.to(region=1, settled=1)]
        solving = [weights.to(point=1), plane.to(field=1, boundary=1, misses=1)]
        yield self.beat("feasible", settling, solving, hold=2)

    def _no_room_for_xor(self) -> Iterator[Beat]:
        clock = Clock(Run.by_hand(gate(GATES["xor"]), [(*GATE_WEIGHTS, bias) for bias in XOR_BIASES]))
        plane, weights = self._panels(clock, reach=REACH, contours=0, path=0)

        yield self.ask("question", *self.cut(plane, weights), weights.to(3.2, shaded=4), weights.to(0.6, settled=1))
        distances = [abs(after - before) for before, after in itertools.pairwise(XOR_BIASES)]
        sweeping = [clock.go(step, run_time=1 + 0.5 * distance) for step, distance in enumerate(distances, 1)]
        yield self.beat("sweep", weights.to(0.5, region=1), *sweeping)
        yield from self._proof(plane, weights)

    def _proof(self, plane: InputSpace, weights: Weights) -> Iterator[Beat]:
        sums = [note._replace(colour=self.look.theme.accent) for note in SUMS]
        notes = Notes([*DEMANDS, *sums], self.in_place_of(weights.place, name="notes"), shown=0)

        clearing = [*self.hide(weights), plane.to(0.5, field=0, boundary=0, misses=0)]
        listing = [notes.to(4, shown=len(DEMANDS)), plane.to(4, focus=len(DEMANDS) - 1)]
        yield self.beat("proof.demands", clearing, self.show(notes, run_time=0.2), listing)
        middle = notes.to(shown=MIDDLE_SUM + 1, emphasis=notes.only(*MIDDLE_PAIR, MIDDLE_SUM))
        yield self.beat("proof.middle", [plane.unfocus(), middle], hold=2.5)
        outer = notes.to(shown=OUTER_SUM + 1, emphasis=notes.only(*OUTER_PAIR, OUTER_SUM))
        yield self.beat("proof.outer", outer, hold=2.5)
        yield self.beat("proof.contradiction", notes.to(emphasis=notes.only(MIDDLE_SUM, OUTER_SUM)), hold=3)

    def _panels(self, clock: Clock, reach: float | None = None, **attributes: float) -> tuple[InputSpace, Weights]:
        room = self.layout(InputSpace.SLOT, Weights.SLOT)
        return InputSpace(clock, room["plane"]), Weights(clock, room["weights"], reach, **attributes)
