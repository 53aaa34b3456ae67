"""Four points that no line can separate."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xorjax.data.builtin import GATES, gate
from xorjax.geometry.layout import Slot
from xorjax.geometry.lines import turning_line
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.slots import FULL_HEIGHT
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Count, Graph, InputSpace, Multiples, Note, Notes, ScorePlane, Table, Timeline
from xorjax.words.text import Math, decimal, percent

SCORE = Math("z = w_1 x_1 + w_2 x_2 + b", "z = w₁x₁ + w₂x₂ + b")
SIGMOID = Math("p = sigma(z) = 1 \\/ (1 + e^(-z))", "p = σ(z)")
SIGMOID_EXTENT = [(-6, 6), (0, 1)]
NOTES_SLOT = Slot("notes", 760, 330)
PAIR_SLOT = Slot("runs", 1500, FULL_HEIGHT)


class Era(NamedTuple):
    """The model that illustrates a date on the timeline."""

    gate: str
    weights: tuple[float, ...]  # with the bias last
    features: str | None = None


ERAS = [
    Era("and", (4, 4, -6)),  # a line that works
    Era("xor", (4, 4, -2)),  # one that cannot
    Era("xor", (5, 5, -10, -2.5), "x1,x2,max(0,x1+x2-1)"),  # one with a hidden unit
]


class Xor(Storyboard):
    """A line is tried every way on XOR, then trained on two other shapes. The history follows."""

    name = "xor"

    def story(self) -> Iterator[Beat]:
        yield from self._four_points()
        yield from self._other_shapes()
        yield from self._history()

    def _four_points(self) -> Iterator[Beat]:
        data = self.recipe.model.data
        label = self.words.label
        clock = Clock(Run.by_hand(data, turning_line(data, np.random.default_rng(self.recipe.seeds))))
        room = self.layout(InputSpace.SLOT, [NOTES_SLOT, Graph.SLOT])
        plane = ScorePlane(clock, room["plane"], scores=0, dots=0, field=0, boundary=0, misses=0)
        table = Table(clock, self.in_place_of(room["notes"], room["graph"], name="table"), rows=0)
        count = Count(clock, self.in_place_of(room["notes"], room["graph"], name="count"))
        first_weights = ", ".join(decimal(weight, 0) for weight in clock.run.weights[0])
        formulas = [Note(SCORE, label("score", weights=first_weights)), Note(SIGMOID, label("probability"))]
        notes = Notes(formulas, room["notes"], shown=1)
        curve = (ACTIVATIONS["sigmoid"], self.look.theme.accent)
        graph = Graph([curve], SIGMOID_EXTENT, (Math("z"), Math("p")), room["graph"], drawn=0)

        self.show(table)
        yield self.beat("table", table.to(2, rows=4), hold=2)
        yield self.beat("points", self.show(plane), [plane.to(3, dots=1), table.to(3, focus=3)], table.unfocus())
        yield self.beat("score", self.hide(table), self.show(notes), plane.to(scores=1), hold=2.5)
        squashing = [graph.to(1.5, drawn=1), plane.to(1.5, field=1)]
        yield self.beat("sigmoid", [notes.to(shown=2), *self.show(graph)], squashing)
        yield self.beat("boundary", plane.to(boundary=1), hold=2.5)
        yield self.beat("separable", plane.to(misses=1), hold=3)
        clearing = [*self.hide(notes, graph), plane.to(field=0, boundary=0, misses=0, scores=0)]
        centring = self.show()
        yield self.ask("question", clearing, centring)
        revealing = [plane.to(field=1, boundary=1, misses=1), *self.show(count)]
        yield self.beat("search", revealing, clock.go(clock.last, run_time=14))
        yield self.beat("never", hold=2.5, best=max(count.counts))

    def _other_shapes(self) -> Iterator[Beat]:
        label = self.words.label
        ring = self.train(data="ring")
        stripes = self.train(data="stripes")
        clock = Clock(ring, stripes)
        panels = Multiples(clock, [label("ring"), label("stripes")], self.layout(PAIR_SLOT)["runs"], scored=True)

        arriving = self.cut(panels, runs=[ring, stripes], clock=clock, title=label("others_title"))
        yield self.beat("train", *arriving, clock.play(4), hold=0.6)
        yield self.beat(
            "others",
            panels.to(0.6, solved=1, stuck=1),
            hold=2,
            ring=percent(ring.accuracy[-1]),
            stripes=percent(stripes.accuracy[-1]),
        )

    def _history(self) -> Iterator[Beat]:
        label = self.words.label
        events = [(label(f"date_{number}"), label(f"event_{number}")) for number in range(1, len(ERAS) + 1)]
        pictures = [Run.by_hand(gate(GATES[era.gate]), [era.weights], era.features).final for era in ERAS]
        history = Timeline(events, self.layout(Timeline.SLOT)["history"], pictures=pictures, shown=0)

        arriving = self.cut(history, title=label("history_title"))
        yield self.beat("history.perceptron", *arriving, history.to(shown=1), hold=2)
        yield self.beat("history.limits", history.to(shown=2), hold=3)
        yield self.beat("history.backpropagation", history.to(shown=3), hold=3.5)
