"""Four points that no line can separate."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from manim import Animation

from xorjax.geometry.box import Box
from xorjax.stage.tween import Dip, Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, View
from xorjax.views.by_scene.xor.cast import Cast
from xorjax.views.by_scene.xor.chronicle import Chronicle
from xorjax.views.by_scene.xor.eras import ERAS
from xorjax.views.by_scene.xor.shapes import Shapes
from xorjax.words.text import percent

BLUE, ORANGE = 0, 1
BRIEF = 0.8  # seconds of rest, where the next beat carries on with the same picture
COUNTING = 0.7  # seconds for which the line stays where it has three points right
WORKED_ORDER = [1, 3, 2, 0]  # the rows, of which the first is worked out slowly


class Xor(Storyboard):
    """A line is tried every way on XOR, then trained on two other shapes. The history follows."""

    name = "xor"

    def story(self) -> Iterator[Beat]:
        self.cast = Cast(self)
        self.show(self.cast.plane, self.cast.table)
        yield from self._four_points()
        yield self._score()
        yield self._sigmoid()
        yield from self._boundary()
        yield from self._search()
        yield from self._other_shapes()
        yield from self._history()

    def _resize(self, room: Box) -> Tween:
        plane = self.cast.plane
        return plane.resize(plane.axes_in(room))

    def _four_points(self) -> Iterator[Beat]:
        cast = self.cast
        table = cast.table
        yield self.beat(
            "table",
            [table.to(2.6, rows=4), cast.plane.to(2.6, focus=3), table.to(2.6, focus=3)],
            [table.unfocus(), cast.plane.unfocus()],
            Cue("true"),
            table.to(0.9, answers=cast.data.y == ORANGE),
            Cue("false"),
            table.to(0.9, answers=1),
        )
        yield self.beat(
            "points",
            self.show(cast.coordinates, run_time=0.3),
            *map(self._send_row, cast.rows),
            Cue("blue"),
            [*self.fly(*cast.answers_into_points(BLUE)), table.unfocus()],
            Cue("orange"),
            self.fly(*cast.answers_into_points(ORANGE)),
            cast.plane.to(0.3, sockets=0),
            hold=BRIEF,
        )

    def _send_row(self, row: int) -> list[Animation]:
        """Its two inputs fly side by side."""
        flights = [self.fly(journey, run_time=0.8) for journey in self.cast.row_into_coordinates(row)]
        return [self.cast.table.to(0.2, focus=row), *chain(*flights)]

    def _score(self) -> Beat:
        cast = self.cast
        working = cast.working
        first, *others = WORKED_ORDER
        working.row = first
        *weights, bias = working.weights_into_numbers()
        return self.beat(
            "score",
            [*self.hide(cast.table), self._resize(cast.beside_working), *self.show(working, cast.scores, run_time=1.3)],
            Cue("point"),
            Dip(cast.plane, "lit", 0.6, focus=first),
            Cue("inputs"),
            [working.lines_to(1, [1, 1, 0, 1]), *self.fly(*cast.coordinates_into_working(first))],
            Cue("weights"),
            self.fly(*weights, run_time=0.9),
            Cue("bias"),
            self.fly(bias, run_time=0.7),
            working.to(0.4, shown=1),
            self._give_score(first, run_time=0.9),
            Cue("others"),
            *chain(*([self._turn_to(row), self._give_score(row, run_time=0.7)] for row in others)),
            cast.plane.unfocus(),
            hold=BRIEF,
        )

    def _turn_to(self, row: int) -> list[Animation]:
        """The point of `row` is lit, and its inputs take their places in the formula."""
        return [Dip(self.cast.plane, "lit", 0.4, focus=row), *self.cast.working.turn_to(row, 0.4)]

    def _give_score(self, row: int, run_time: float) -> list[Animation]:
        """The result flies to the point of `row`, and takes the place of its coordinates."""
        cast = self.cast
        is_waiting = np.isin(cast.rows, WORKED_ORDER[WORKED_ORDER.index(row) + 1 :])
        flying = self.fly((cast.working.result(), cast.scores.term(row)), run_time=run_time)
        return [*flying, cast.coordinates.lines_to(run_time / 2, is_waiting)]

    def _sigmoid(self) -> Beat:
        cast = self.cast
        graph = cast.graph
        clearing = [*self.hide(cast.working, cast.coordinates), self._resize(cast.beside_graph)]
        return self.beat(
            "sigmoid",
            [*clearing, *self.show(cast.law, graph)],
            graph.to(0.8, drawn=1),
            Cue("scores"),
            [*self.fly(*cast.scores_into_beads(), run_time=1.6), *self.hide(cast.scores, run_time=1)],
            Cue("probability"),
            Tween(graph, 1.6, steady, risen=4),
            [
                *self.show(cast.probabilities, run_time=0.7),
                *self.fly(*cast.values_onto_plane(), run_time=1.5),
                graph.to(0.8, values=0 if cast.probabilities in self.on_stage else 1),
            ],
            Cue("colour"),
            [cast.plane.to(3, field=lambda _: 1), cast.plane.sweep(3), graph.sweep(3)],
            hold=BRIEF,
        )

    def _boundary(self) -> Iterator[Beat]:
        cast = self.cast
        plane = cast.plane
        graph = cast.graph
        yield self.beat(
            "boundary",
            [plane.settle(1.6), graph.settle(1.6)],
            Cue("half"),
            graph.to(1, half=1),
            Cue("boundary"),
            plane.to(0.7, boundary=1),
            Cue("always"),
            [cast.clock.go(cast.legs.sway, run_time=2.4), plane.to(0.3, probing=0), graph.to(0.3, values=0)],
            hold=BRIEF,
        )
        is_alone = plane not in self.on_stage  # the sigmoid is then all that there is to see, and stays
        yield self.beat(
            "separable",
            [] if is_alone else self.hide(cast.law, graph, cast.probabilities, run_time=0.4),
            [] if is_alone else [self._resize(self.body), cast.clock.go(cast.legs.sharpen)],
            Cue("side"),
            Tween(plane, 2, steady, ticked=4),
            Cue("misses"),
            plane.to(1.2, misses=1),
        )

    def _search(self) -> Iterator[Beat]:
        cast = self.cast
        plane = cast.plane
        tally = cast.tally
        go = cast.clock.go
        clearing = plane.to(field=0, boundary=0, misses=0, ticked=0)
        yield self.ask("question", [clearing, *self.hide(cast.law, cast.graph), go(cast.legs.sharpen)])
        yield self.beat(
            "search",
            [
                self._resize(cast.beside_count),
                plane.to(field=1, boundary=1, misses=1, ticked=4),
                *self.show(tally, run_time=1.3),
            ],
            self.fly(*cast.ticks_into_tally(), run_time=1),
            Cue("turn"),
            go(cast.legs.turn, run_time=3.4),
            go(cast.legs.turn, run_time=COUNTING),
            Cue("slide"),
            go(cast.legs.slide, run_time=2.6),
            go(cast.legs.slide, run_time=COUNTING),
            Cue("both"),
            go(cast.legs.roam, run_time=1.8),
            hold=BRIEF,
        )
        first_trade, second_trade = cast.legs.trades
        yield self.beat(
            "never",
            tally.to(1.4, goal=1),
            Cue("wins"),
            go(first_trade, run_time=1.5),
            Cue("again"),
            go(second_trade, run_time=1.5),
            best=max(tally.counts),
        )

    def _hand_over(self, old: View, new: View, run_time: float) -> list[Animation]:
        """`new` covers `old`, which looks the same, unless `--panels` leaves one of them out."""
        if old in self.on_stage and not self.is_left_out(new.place):
            return self.swap(old, new, run_time)
        return [*self.hide(), *self.show(new, run_time=run_time)]

    def _other_shapes(self) -> Iterator[Beat]:
        cast = self.cast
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
            clock.play(3),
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
        runs = [era.run() for era in ERAS]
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
