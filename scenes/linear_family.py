"""Three classic models share one score, so they share its limits."""

from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.model.marking import Marks
from xorjax.model.overlap import classes_overlap
from xorjax.model.run import Run
from xorjax.stage.clock import Playback
from xorjax.stage.tween import steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.panels import AT_ONCE
from xorjax.story.storyboard import Storyboard
from xorjax.views import InputSpace
from xorjax.views.by_scene.linear_family.cast import FORMULAS, Cast
from xorjax.views.by_scene.linear_family.line_panels import LinePanels
from xorjax.views.by_scene.linear_family.visit import Visit
from xorjax.views.charts.measures import fair_measure
from xorjax.views.panels.large import shrink_panel
from xorjax.views.panels.side_by_side import SideBySide, side_by_side
from xorjax.words.text import percent

PERCEPTRON = list(FORMULAS).index("perceptron")
SLOW_STEPS = 6  # the first, which play one by one
MOST_LIT_STEPS = 80  # in a longer run, the light would only flicker after the slow ones

# In seconds.
SLOW_STEP = 0.75
TRAINING_TIME = 8


class LinearFamily(Storyboard):
    """One point's score, what each loss makes it pay, and then the three models in training."""

    name = "linear-family"

    def story(self) -> Iterator[Beat]:
        runs = self._three_runs()
        self.cast = Cast(self, runs[PERCEPTRON])
        self.show(self.cast.plane, self.cast.score)
        yield self._score()
        yield from self._losses()

        labels = [self.words.label(loss) for loss in FORMULAS]
        family = side_by_side(self, runs, labels, kind=LinePanels, measure=fair_measure(runs, "mistakes"))
        yield self.beat(self.training_key(*runs), *self._training(family), hold=0.6)
        separating = len([run for run in runs if self.judge(run).perfect])
        best = percent(max(run.accuracy[-1] for run in runs))
        ending = self._ending(runs, separating, family.panels.outcomes)
        yield self.beat(f"result.{ending}", *self._judging(family), hold=2, solved=separating, best=best)

    def _three_runs(self) -> list[Run]:
        # The perceptron's rule is one example at a time. Squared loss curves more steeply, so it takes smaller steps.
        rate = self.recipe.experiment.rate(self.recipe.model)
        changes: dict[str, dict[str, float | None]] = {
            "squared": {"lr": rate / 8 or None},
            "perceptron": {"batch_size": 1, "lr": rate / 32 or None},
        }
        return [self.train(loss=loss, **changes.get(loss, {})) for loss in FORMULAS]

    def _score(self) -> Beat:
        cast = self.cast
        plane = cast.plane
        naming: list[Move | Cue] = []
        for index, loss in enumerate(FORMULAS):
            naming += [Cue(loss), cast.score.to(0.6, shown=cast.named(index))]
        return self.beat(
            "score",
            *naming,
            Cue("point"),
            plane.to(0.4, lit=1),
            self.fly(*((plane.mark(cast.row), term) for term in cast.inputs()), run_time=1.3, reveals=False),
            [*self.fly((cast.score.term(0), plane.score()), run_time=1), plane.to(1, tagged=1)],
            Cue("side"),
            cast.slide("wrong", 2),
            hold=0.8,
        )

    def _losses(self) -> Iterator[Beat]:
        cast = self.cast
        yield self.beat(
            "losses.squared",
            *self._onto_the_graph(),
            Cue("curve"),
            *self._onto_curve(0),
            Cue("slide"),
            cast.slide("on target", 1.5),
            cast.slide("beyond", 1.5),
        )
        yield self.beat(
            "losses.perceptron",
            *self._onto_curve(1, cast.slide("just right", 1.3)),
            Cue("slide"),
            cast.slide("very wrong", 1.8),
        )
        yield self.beat(
            "losses.cross-entropy",
            *self._onto_curve(2),
            Cue("slide"),
            cast.slide("sure", 2.6),
            Cue("all"),
            [cast.graph.to(0.8, faded=0), cast.slide("wrong again", 1.8)],
        )

    def _onto_the_graph(self) -> list[Move | Cue]:
        """The plane makes way. The names, the score and the point itself each go to their place."""
        cast = self.cast
        graph = cast.graph
        target, score = cast.tallied(0)
        arriving = self.show(graph, cast.tally, run_time=1.4)
        names = [(cast.name(index), graph.label(index)) for index in range(len(FORMULAS))]
        carrying = [*self.fly(*names, run_time=1.8), *self.fly((cast.plane.score(), score), run_time=1.6)]
        leaving = [*self.reshape(cast.plane, cast.inset, 1.4), *self.hide(cast.score, run_time=0.4)]
        leaving.append(cast.plane.to(AT_ONCE, tagged=0))  # the score in flight takes its place
        point = cast.inset.mark(cast.row)
        return [
            [*arriving, *carrying, *leaving],
            Cue("target"),
            self.fly((point, target), (point, graph.marker()), run_time=1.9),
        ]

    def _onto_curve(self, index: int, *meanwhile: Animation) -> list[Move]:
        """A loss's curve is traced, a bead rises to it from the point, and its height joins the tally."""
        graph = self.cast.graph
        formula, cost = self.cast.tallied(index + 1)
        return [
            [graph.to(0.5, chosen=graph.only(index), faded=1), graph.to(1.1, traced=graph.up_to(index))],
            graph.to(0.6, climbed=graph.up_to(index)),
            [*self.fly((graph.formula(index), formula), (graph.bead(index), cost), run_time=1.3), *meanwhile],
        ]

    def _training(self, family: SideBySide) -> list[Move | Cue]:
        """The perceptron's first steps are slow enough to follow its point from one to the next."""
        clock = family.clock
        if self.is_left_out(family.panels.place):
            return [*self.cut(family.chart, runs=clock.runs, clock=clock), clock.play(TRAINING_TIME)]
        splitting = self._splitting(family)
        slow = min(SLOW_STEPS, clock.last)
        light = Visit(self.design_frame, family.panels, PERCEPTRON, self._visits(clock.runs[PERCEPTRON]))
        self.add(light)
        return [
            *splitting,
            Cue("point"),
            light.to(0.3, opacity=1),
            Playback(clock, SLOW_STEP * slow, steady, step=slow),
            Cue("chart"),
            family.make_room(self),
            clock.play(TRAINING_TIME, start=slow) if slow < clock.last else [],
        ]

    def _splitting(self, family: SideBySide) -> list[Move | Cue]:
        """The one picture grows again, with the weights that all three start from, and is one of three."""
        cast = self.cast
        panels = family.panels
        panels.enlarged = 1
        whole = InputSpace(family.clock, panels.place, fills=True, run=PERCEPTRON)
        clearing = self.hide(cast.graph, cast.tally)
        if cast.inset in self.on_stage:
            clearing += [cast.inset.to(0.5, lit=0), cast.clock.go(cast.clock.last, 0.6)]
        return [
            clearing,
            [*self.reshape(cast.inset, whole, 1), self.annotate(*panels.runs, clock=family.clock)],
            Cue("three"),
            shrink_panel(self, whole, panels),
        ]

    def _visits(self, run: Run) -> np.ndarray:
        """The rows of the data that the perceptron's updates use, for as long as they can be followed."""
        rows = np.flatnonzero(run.data.in_training)
        lit = run.steps if run.steps <= MOST_LIT_STEPS else SLOW_STEPS
        return rows[self.trainer.first_visits(int(self.recipe.experiment.seed), len(rows), lit)]

    def _judging(self, family: SideBySide) -> list[Move | Cue]:
        """The verdicts come, and the three pictures have the frame to themselves again."""
        if family.panels not in self.on_stage:
            return []
        return [family.judge(), Cue("lines"), [*self.hide(family.chart), family.panels.to(1.4, enlarged=1)]]

    def _ending(self, runs: list[Run], separating: int, marks: Marks) -> str:
        if separating:
            return "all" if separating == len(runs) else "some"
        separable = self.judge(runs[0]).separable
        if separable is None:
            return "plain"
        if separable:
            return "short"
        best = max(runs, key=lambda run: run.accuracy[-1])
        if self.judge(best).only_class is not None:
            return "majority"
        if classes_overlap(runs[0].data):
            return "overlap"
        return "close" if any(marks.passed) or any(run.solved for run in runs) else "none"
