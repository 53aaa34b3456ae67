"""Four points that no line can separate."""

from collections.abc import Iterator

import numpy as np

from xorjax.data.builtin import GATES, gate
from xorjax.geometry.layout import Slot
from xorjax.geometry.lines import every_way
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Count, Graph, InputSpace, Multiples, Note, Notes, ScorePlane, Table, Timeline
from xorjax.words.text import Math, decimal, percent

SCORE = Math("z = w_1 x_1 + w_2 x_2 + b", "z = w₁x₁ + w₂x₂ + b")
SIGMOID = Math("p = sigma(z) = 1 \\/ (1 + e^(-z))", "p = σ(z)")
# A line that works, one that cannot, and one with a hidden unit.
ERAS = [("and", (4, 4, -6), None), ("xor", (4, 4, -2), None), ("xor", (5, 5, -10, -2.5), "x1,x2,max(0,x1+x2-1)")]


class Xor(Storyboard):
    name = "xor"

    def story(self) -> Iterator[Beat]:
        data, theme, label = self.recipe.model.data, self.look.theme, self.words.label
        clock = Clock(Run.by_hand(data, every_way(data, np.random.default_rng(self.recipe.seeds))))
        room = self.layout(InputSpace.SLOT, [Slot("notes", 760, 330), Graph.SLOT])
        plane = ScorePlane(clock, room["plane"], scores=0, dots=0, field=0, boundary=0, misses=0)
        table = Table(clock, self.in_place_of(room["notes"], room["graph"], name="table"), rows=0)
        given = ", ".join(decimal(weight, 0) for weight in clock.run.weights[0])
        notes = Notes(
            [Note(SCORE, label("score", weights=given)), Note(SIGMOID, label("probability"))], room["notes"], shown=1
        )
        graph = Graph(
            [(ACTIVATIONS["sigmoid"], theme.accent)], [(-6, 6), (0, 1)], (Math("z"), Math("p")), room["graph"]
        )
        count = Count(clock, self.in_place_of(room["notes"], room["graph"], name="count"))
        graph.drawn = 0

        self.show(table)
        yield self.beat("table", table.to(2, rows=4), hold=2)
        yield self.beat("points", self.show(plane), [plane.to(3, dots=1), table.to(3, focus=3)], table.unfocus())
        yield self.beat("score", self.hide(table), self.show(notes), plane.to(scores=1), hold=2.5)
        yield self.beat(
            "sigmoid", [notes.to(shown=2), *self.show(graph)], [graph.to(1.5, drawn=1), plane.to(1.5, field=1)]
        )
        yield self.beat("boundary", plane.to(boundary=1), hold=2.5)
        yield self.beat("separable", plane.to(misses=1), hold=3)
        yield self.ask(
            "question", [*self.hide(notes, graph), plane.to(field=0, boundary=0, misses=0, scores=0)], self.show()
        )
        yield self.beat(
            "search", [plane.to(field=1, boundary=1, misses=1), *self.show(count)], clock.go(clock.last, 14)
        )
        yield self.beat("never", hold=2.5, best=max(count.counts))

        ring, stripes = others = [self.train(data=name) for name in ("ring", "stripes")]
        both = Clock(*others)
        panels = Multiples(
            both, [label("ring"), label("stripes")], self.layout(Slot("runs", 1500, 770))["runs"], scored=True
        )
        yield self.beat(
            "train", *self.cut(panels, runs=others, clock=both, title=label("others_title")), both.play(4), hold=0.6
        )
        yield self.beat(
            "others",
            panels.to(0.6, solved=1, stuck=1),
            hold=2,
            ring=percent(ring.accuracy[-1]),
            stripes=percent(stripes.accuracy[-1]),
        )

        events = [(label(f"date_{index}"), label(f"event_{index}")) for index in (1, 2, 3)]
        pictures = [Run.by_hand(gate(GATES[name]), [weights], features).final for name, weights, features in ERAS]
        history = Timeline(events, self.layout(Timeline.SLOT)["history"], pictures=pictures)
        history.shown = 0
        yield self.beat(
            "history.perceptron", *self.cut(history, title=label("history_title")), history.to(shown=1), hold=2
        )
        yield self.beat("history.limits", history.to(shown=2), hold=3)
        yield self.beat("history.backpropagation", history.to(shown=3), hold=3.5)
