"""Enough simple pieces add up to any curve."""

from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.data.builtin import wave
from xorjax.stage.tween import Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock
from xorjax.views.by_scene.approximate.fit_chart import ERROR_PLACES, IN_FRONT, FitChart, cells_in
from xorjax.words.text import decimal

WIDTHS = (2, 4, 8, 32)
EXAMPLE = WIDTHS.index(8)  # the network that is taken apart
SLOWLY_ADDED = 2  # pieces
EARLY_STEPS = 0.45  # of the playback: these only find the target's level, and go by quickly


class Approximate(Storyboard):
    """One network's pieces add up to a wave. Then four widths train on it in turn, and are compared."""

    name = "approximate"

    def story(self) -> Iterator[Beat]:
        runs = [self.train(data=wave(), loss="squared", hidden=width) for width in WIDTHS]
        body = self.in_place_of(self.body, name="curves")
        self.cells = cells_in(body, len(WIDTHS), columns=2 if self.landscape or self.square else 1)
        self.charts = [
            FitChart(Clock(run), self.words.label("width", units=width), body, room=cell)
            for run, width, cell in zip(runs, WIDTHS, self.cells)
        ]
        errors = [run.loss[-1] ** 0.5 for run in runs]
        self.facts |= {"narrow": decimal(errors[0], ERROR_PLACES), "wide": decimal(errors[-1], ERROR_PLACES)}
        self.facts |= {"few": WIDTHS[0], "many": WIDTHS[-1]}

        yield from self._take_one_apart(self.charts[EXAMPLE])
        yield self.beat(self.training_key(*runs), *self._train_each(), hold=0.8)
        yield self._compare(errors)
        yield from self._state_the_theorem(min(self.charts, key=lambda chart: chart.run.loss[-1]))

    def _compare(self, errors: list[float]) -> Beat:
        """What is true of all the widths, whose `errors` these are."""
        moves: list[Move | Cue] = [
            [chart.to(1.6, gaps=1) for chart in self.charts],
            Cue("narrow"),
            self.point_at(self.charts[0].error(), run_time=1),
            Cue("wide"),
            self.point_at(self.charts[-1].error(), run_time=1),
        ]
        rises = np.diff(np.round(errors, ERROR_PLACES))  # only one that shows can be spoken of
        if not errors[-1] < errors[0] / 2:
            return self.beat("result.plain", *moves, hold=1.6)
        if rises.max() <= 0:
            return self.beat("result.closer", *moves, hold=1.6)
        fewer = int(rises.argmax())
        pair = [chart.error() for chart in self.charts[fewer : fewer + 2]]
        moves += [Cue("uneven"), [*self.release(), *self.point_at(*pair, run_time=1)]]
        key = self.words.variant("result.plain", "uneven")
        return self.beat(key, *moves, hold=1.6, fewer=WIDTHS[fewer], more=WIDTHS[fewer + 1])

    def _take_one_apart(self, chart: FitChart) -> Iterator[Beat]:
        chart.clock.step = chart.clock.last
        chart.set(room=chart.box, traced=0, drawn=0, total=0, counted=0, z_index=IN_FRONT)
        units = len(chart.order)

        self.show(chart)
        yield self.beat("target", [self.annotate(chart.run, clock=chart.clock), chart.to(3, traced=1)])
        yield self.beat(
            "pieces",
            chart.to(1.2, opened=1),
            Cue("one"),
            chart.to(1.8, drawn=np.arange(units) == chart.largest),
            Cue("others"),
            chart.to(2, drawn=1),
        )
        yield self.beat(
            "sum",
            chart.to(1, total=1, dimmed=1),
            Cue("add"),
            Tween(chart, 2 * SLOWLY_ADDED, steady, counted=SLOWLY_ADDED),
            Tween(chart, units - SLOWLY_ADDED, steady, counted=units),
            Cue("output"),
            chart.to(1.5, opened=0),
        )

    def _train_each(self) -> list[Move | Cue]:
        """All four start side by side. Each in turn covers the others, trains, and goes back to its place."""
        example = self.charts[EXAMPLE]
        self.show(*self._others(example))  # they wait behind it
        moves: list[Move | Cue] = [
            example.clock.play(1.4, start=example.clock.last, end=0),
            Cue("widths"),
            [*self._uncover(example, run_time=1.6), example.to(1, dimmed=0), self._describe_all()],
            Cue("train"),
        ]
        for chart in self.charts:
            clock = chart.clock
            early = clock.pace.step_at(EARLY_STEPS)
            moves.append([*self._cover(chart), chart.to(1, opened=1), self.annotate(chart.run, clock=clock)])
            moves += [clock.play(0.8, end=early), clock.play(2.2, start=early)]
            moves.append([*self._uncover(chart), chart.to(1, opened=0)])
        return [*moves, self._describe_all()]

    def _describe_all(self) -> Animation:
        return self.annotate(*(chart.run for chart in self.charts), clock=self.charts[-1].clock)

    def _others(self, chart: FitChart) -> list[FitChart]:
        return [other for other in self.charts if other is not chart]

    def _cover(self, chart: FitChart, run_time: float = 1) -> list[Animation]:
        """`chart` grows over the others, until it fills the frame."""
        return [chart.cover(run_time), *(other.give_way(run_time) for other in self._others(chart))]

    def _uncover(self, chart: FitChart, run_time: float = 1) -> list[Animation]:
        """`chart` shrinks into its place among the others."""
        cell = self.cells[self.charts.index(chart)]
        return [chart.to(run_time, room=cell), *(other.to(run_time, opacity=1) for other in self._others(chart))]

    def _state_the_theorem(self, closest: FitChart) -> Iterator[Beat]:
        yield self.beat(
            "theorem",
            [*self.release(), *self._cover(closest, run_time=1.6), closest.to(1, gaps=0, drawn=0)],
            Cue("wide"),
            closest.to(0.5, opened=1),
            closest.to(2, drawn=1),
            Cue("bends"),
            closest.to(1, lit_piece=1),
            Cue("match"),
            closest.to(1.8, opened=0, tube=1),
            Cue("closely"),
            closest.to(2, narrowed=1),
        )
        yield self.beat(
            "catch", closest.to(1, tube=0, gaps=1), Cue("found"), self._uncover(closest, run_time=1.6), hold=2.4
        )
