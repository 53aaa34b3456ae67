"""A line in data space is a point in weight space, and XOR leaves that point nowhere to be."""

from collections.abc import Iterator

from xorjax.data.builtin import GATES, gate
from xorjax.model.run import Run
from xorjax.stage.tween import Dip
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, InputSpace, Note, Notes
from xorjax.views import WeightSpace as Weights
from xorjax.words.text import Math, decimal

AND = [(2.1, 2.1, -3)]
XOR = [(2.1, 2.1, bias) for bias in (-1.5, -3.5, 3, -1.5)]
REACH = 4.4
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


class WeightSpace(Storyboard):
    name = "weight-space"

    def story(self) -> Iterator[Beat]:
        run, clock = self.run, Clock(self.run)
        plane, weights = self.panels(clock)
        tour = Clock(run.around_start(0.6 * weights.reach))
        tour_plane, tour_weights = self.panels(tour, reach=weights.reach, contours=0, path=0)

        self.show(tour_plane, tour_weights)
        yield self.beat("point", tour.go(5 / 6 * tour.last, 6))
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

        plane, weights = self.panels(
            Clock(Run.by_hand(gate(GATES["and"]), AND)), reach=REACH, contours=0, path=0, point=0
        )
        plane.configure(field=0, boundary=0, misses=0)
        yield self.beat("allowed.setting", *self.cut(plane, weights), bias=decimal(AND[0][2], 0))
        for row, (first, second) in enumerate(plane.data.x.astype(int).tolist()):
            kind = "half" if first or second else "origin"
            yield self.beat(
                f"allowed.{kind}", [plane.to(0.5, focus=row), weights.to(shaded=row + 1)], point=f"({first}, {second})"
            )
        solving = plane.to(field=1, boundary=1, misses=1)
        yield self.beat(
            "feasible", [plane.unfocus(), weights.to(region=1, settled=1)], [weights.to(point=1), solving], hold=2
        )

        sweep = Clock(Run.by_hand(gate(GATES["xor"]), XOR))
        plane, weights = self.panels(sweep, reach=REACH, contours=0, path=0)
        yield self.ask("question", *self.cut(plane, weights), weights.to(3.2, shaded=4), weights.to(0.6, settled=1))
        yield self.beat(
            "sweep",
            weights.to(0.5, region=1),
            *(sweep.go(step, 1 + 0.5 * abs(XOR[step][2] - XOR[step - 1][2])) for step in range(1, len(XOR))),
        )

        sums = [note._replace(colour=self.look.theme.accent) for note in SUMS]
        notes = Notes([*DEMANDS, *sums], self.in_place_of(weights.place, name="notes"), shown=0)
        clearing = [*self.hide(weights), plane.to(0.5, field=0, boundary=0, misses=0)]
        yield self.beat(
            "proof.demands", clearing, self.show(notes, run_time=0.2), [notes.to(4, shown=4), plane.to(4, focus=3)]
        )
        yield self.beat("proof.middle", [plane.unfocus(), notes.to(shown=5, emphasis=notes.only(1, 2, 4))], hold=2.5)
        yield self.beat("proof.outer", notes.to(shown=6, emphasis=notes.only(0, 3, 5)), hold=2.5)
        yield self.beat("proof.contradiction", notes.to(emphasis=notes.only(4, 5)), hold=3)

    def panels(self, clock: Clock, reach: float | None = None, **attributes: float) -> tuple[InputSpace, Weights]:
        room = self.layout(InputSpace.SLOT, Weights.SLOT)
        return InputSpace(clock, room["plane"]), Weights(clock, room["weights"], reach, **attributes)
