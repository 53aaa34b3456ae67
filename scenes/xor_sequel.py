"""The second part of the xor scene: other shapes that defeat a line, and the history."""

from collections.abc import Iterator
from typing import NamedTuple

from manim import Animation

from xorjax.data.builtin import GATES, gate
from xorjax.model.run import Run
from xorjax.stage.tween import Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, View
from xorjax.views.charts.chronicle import Chronicle
from xorjax.views.planes.shapes import Shapes
from xorjax.views.xor_cast import Cast
from xorjax.words.text import percent


class Era(NamedTuple):
    """The model that illustrates a date on the timeline. Each starts where the one before ended."""

    gate: str
    weights: list[tuple[float, ...]]  # that it moves through, each with the bias last
    features: str | None = None


ERAS = [
    Era("and", [(-12, 16, -6), (4, 20, -8), (20, 10, -16), (16, 16, -24)]),  # a line that works
    Era("xor", [(16, 16, -24), (-16, 16, -8), (4, 20, -12), (16, 16, -8)]),  # one that cannot
    Era("xor", [(16, 16, 0, -8), (16, 16, -32, -8)], "x1,x2,max(0,x1+x2-1)"),  # one with a hidden unit
]


class Sequel(Storyboard):
    """The four points spread into a ring and stripes, and then gather again for their history."""

    def sequel(self, cast: Cast) -> Iterator[Beat]:
        """The beats, which start from the plane and the count of `cast`."""
        yield from self._other_shapes(cast)
        yield from self._history()

    def _hand_over(self, old: View, new: View, run_time: float) -> list[Animation]:
        """`new` covers `old`, which looks the same, unless `--panels` leaves one of them out."""
        if old in self.on_stage and not self.is_left_out(new.place):
            return self.swap(old, new, run_time)
        return [*self.hide(), *self.show(new, run_time=run_time)]

    def _other_shapes(self, cast: Cast) -> Iterator[Beat]:
        label = self.words.label
        ring = self.train(data="ring")
        stripes = self.train(data="stripes")
        clock = Clock(ring, stripes)
        place = self.in_place_of(self.body, name="runs")
        self.shapes = shapes = Shapes(clock, [label("ring"), label("stripes")], cast.data, place)
        if cast.plane in self.on_stage:
            shapes.home = cast.plane.axes_in(cast.beside_count).box

        clearing = [*self.hide(cast.tally), cast.plane.to(0.5, field=0, boundary=0, misses=0, ticked=0)]
        yield self.beat(
            "train",
            [*clearing, self.annotate(ring, stripes, clock=clock), self.retitle(label("others_title"))],
            self._hand_over(cast.plane, shapes, 0.3),
            shapes.to(1, parted=1),
            Cue("ring"),
            shapes.to(1.1, spread=[1, 0]),
            Cue("stripes"),
            shapes.to(1.1, spread=1),
            Cue("train"),
            shapes.to(0.6, field=1),
            clock.play(3.5),
            hold=0.8,
        )
        yield self.beat(
            "others",
            Cue("ring"),
            self.point_at(shapes.accuracy(0), run_time=0.9),
            Cue("stripes"),
            self.point_at(shapes.accuracy(1), run_time=0.9),
            Cue("between"),
            [*self.release(), shapes.to(2.2, chords=1)],
            ring=percent(ring.accuracy[-1]),
            stripes=percent(stripes.accuracy[-1]),
        )

    def _history(self) -> Iterator[Beat]:
        label = self.words.label
        events = [(label(f"date_{number}"), label(f"event_{number}")) for number in range(1, len(ERAS) + 1)]
        runs = [Run.by_hand(gate(GATES[era.gate]), era.weights, era.features) for era in ERAS]
        history = Chronicle(events, runs, self.in_place_of(self.body, name="history"), shown=0)

        shapes = self.shapes
        retitling = [self.annotate(), self.retitle(label("history_title"))]
        gathering: list[Move | Cue] = [
            [*retitling, shapes.to(0.4, field=0, chords=0), shapes.to(1.1, spread=0)],
            shapes.to(0.9, parted=0, home=history.large),
            Cue("date"),
        ]
        yield self.beat(
            "history.perceptron",
            *(gathering if shapes in self.on_stage else [retitling]),
            [*self._hand_over(shapes, history, 1), history.to(1, shown=1)],
            Cue("learns"),
            history.to(2.6, played=1),
        )
        yield self.beat(
            "history.limits", Tween(history, 1.5, steady, filed=1, shown=2), Cue("cannot"), history.to(3.2, played=2)
        )
        yield self.beat(
            "history.backpropagation",
            Tween(history, 1.5, steady, filed=2, shown=3),
            Cue("hidden"),
            history.to(2.2, played=3),
            Cue("spread"),
            [Tween(history, 1.6, steady, filed=3), history.to(2.2, unfolded=1)],
            hold=2.5,
        )
