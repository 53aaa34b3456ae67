"""Logistic regression on XOR settles on no line at all, and the loss alone cannot tell why."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xorjax.data.builtin import CORNERS, GATES, gate
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.story.beat import Beat, Cue
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.stuck.cast import Cast
from xorjax.views.by_scene.stuck.plateau_chart import PlateauChart
from xorjax.views.panels.insets import insets_of, into_panels, out_of_panels
from xorjax.views.panels.large import LargePanel, shrink_panel
from xorjax.views.panels.side_by_side import side_by_side
from xorjax.words.text import decimal, loss_text, percent

SIGNED_CORNERS = 2 * CORNERS - 1  # at ±1, around the origin
BOLD = (3, 3, 0.5)  # times the usual starting weights, so that the line is in view and has some way to fade
NEAR_ZERO = 0.02  # weights this small move no probability on screen
SLOW = {"data": "xor-noisy", "points": 120, "weights": None, "optimizer": "sgd", "lr": 0.2, "steps": 1200}
INSETS = Slot("runs", 420, 760)
BREAKS_FREE = 0.985  # a loss below this share of guessing's has left the plateau


def _end_of_plateau(run: Run, guessing_loss: float) -> int:
    """The last step before the loss breaks free, with at least one step on each side of it."""
    free = np.flatnonzero(run.loss < BREAKS_FREE * guessing_loss)
    last_level = free[0] - 1 if len(free) else run.steps
    return int(np.clip(last_level, 1, run.steps - 1))


class Stuck(Storyboard):
    """Four pulls cancel, a fifth point changes little, and a slow network looks just as stuck at first."""

    name = "stuck"

    def story(self) -> Iterator[Beat]:
        seed = self.recipe.seeds[0]
        given = self.recipe.experiment.weights
        start = given or tuple(self.recipe.model.random_weights(seed) * BOLD)
        run = self.train(data=gate(GATES["xor"], SIGNED_CORNERS), weights=start)
        if not given:  # the start came from the seed, so the heading names it
            run = replace(run, settings=run.settings | {"seed": seed})
        four = Cast(self, run)
        yield self._pulls(four)
        yield self._gather(four)
        yield self._train(four)
        yield self._result(four)
        points = gate((*GATES["xor"], 1), np.vstack([SIGNED_CORNERS, (0, 0)]))
        five = Cast(self, self.train(data=points, weights=start, optimizer="adam", lr=0.1, steps=300))
        yield from self._fifth_point(four, five)
        yield from self._stuck_or_slow(five)

    def _pulls(self, cast: Cast) -> Beat:
        """The error and the pull of the point that is most wrong are worked out, and then all four pulls grow."""
        plane = cast.plane
        working = cast.working
        worst = plane.only(cast.worst)
        plane.set(extent=plane.around_points(), field=0, boundary=0, misses=0)
        self.show(plane, cast.error_working, working)
        return self.beat(
            "pulls",
            [self.annotate(cast.run), plane.to(1.4, field=1, boundary=1, misses=1)],
            Cue("one"),
            [plane.to(1.4, extent=plane.around_pull(cast.worst), errors=worst), cast.error_working.to(1, shown=1)],
            Cue("error"),
            cast.error_working.to(0.3, shown=0),
            [working.to(0.5, shown=1), *self.fly((plane.error_tags.anchor(cast.worst), cast.error_term), run_time=0.9)],
            [plane.to(1, rails=worst), *self.fly((plane.mark(cast.worst), cast.place_term), run_time=1)],
            plane.to(1, arrows=worst),
            Cue("all"),
            plane.to(1, extent=plane.around_pulls(), errors=1, rails=1),
            plane.to(1.2, arrows=1),
            hold=1,
        )

    def _gather(self, cast: Cast) -> Beat:
        plane = cast.plane
        weights = [(cast.equation.term(index), plane.weights_tip()) for index in (0, 1)]
        return self.beat(
            "gather" if self.recipe.experiment.optimizer == "sgd" else "gather.adapted",
            [*self.hide(cast.error_working, cast.working), plane.to(0.5, errors=0, rails=0)],
            plane.to(2.6, chained=1),
            plane.to(1, extent=plane.around_chain(0)),
            Cue("sum"),
            plane.to(1, summed=1),
            Cue("weights"),
            [*self.show(*cast.companions), plane.to(1, extent=plane.around_training())],
            [*self.fly(*weights, run_time=1.4, reveals=False), plane.to(1.4, weighted=1)],
        )

    def _train(self, cast: Cast) -> Beat:
        run = cast.run
        shrinks = np.linalg.norm(run.weights[-1]) < np.linalg.norm(run.weights[0])
        key = self.training_key(run, usual="train.shrinks" if shrinks else "train.overshoots")
        return self.beat(key, cast.clock.play(5), hold=0.5)

    def _result(self, cast: Cast) -> Beat:
        """A bead runs round the chain. Then the points are read, and the loss."""
        plane = cast.plane
        run = cast.run
        settled = abs(run.final.flat).max() < NEAR_ZERO
        return self.beat(
            "result.cancel" if settled else "result.early",
            plane.to(1.2, extent=plane.around_chain(run.steps)),
            plane.to(2, traced=1),
            Cue("everywhere"),
            plane.to(1.6, extent=plane.around_points()),
            plane.to(1, chances=1, summed=0, weighted=0),
            Cue("loss"),
            self.fly((cast.chart.tip(), cast.readouts.value("loss")), reveals=False),
            self.point_at(cast.readouts.entry("loss")),
            Cue("lowest"),
            self.release(0.8),
            loss=loss_text(run.loss[-1]),
        )

    def _fifth_point(self, four: Cast, five: Cast) -> Iterator[Beat]:
        """Training runs back to its start, where the two runs have one picture, and the point drops into that."""
        run = five.run
        points = run.data
        plane = five.plane.set(extent=five.plane.around_points(), dropped=0)
        yield self.ask(
            "question",
            four.plane.to(0.8, chances=0, arrows=0, chained=0),
            four.clock.play(1.5, start=four.run.steps, end=0),
            Cue("add"),
            [*five.take_over(self, four), self.annotate(run), plane.to(1.2, dropped=1)],
        )
        yield self.beat("fifth.train", five.clock.play(4), hold=0.3)
        chances = [decimal(chance) for chance in run.final.predict_proba(points.x)[:, 1]]
        level = len(set(chances)) == 1 and self.judge(run).at_optimum
        orange = [plane.mark(row) for row in np.flatnonzero(points.y).tolist()]
        yield self.beat(
            "fifth.result" if level else "fifth.early",
            plane.to(1.2, chances=1),
            Cue("share"),
            self.point_at(*orange, run_time=1.2) if level else [],
            Cue("loss"),
            [*self.release(), *self.point_at(five.readouts.entry("loss"), run_time=0.8)],
            chance=chances[0],
            loss=loss_text(run.loss[-1]),
        )

    def _stuck_or_slow(self, five: Cast) -> Iterator[Beat]:
        """The picture splits in two. Those stand aside while their losses look alike."""
        line = self.train(**SLOW)
        network = self.train(**SLOW, hidden=4, activation="sigmoid")
        labels = [self.words.label("line"), self.words.label("small_network")]
        pair = side_by_side(self, [line, network], labels, span=line.steps)
        pair.panels.enlarged = 1
        clock = pair.clock
        clouds = LargePanel(pair.panels, 0)
        room = self.layout_around(PlateauChart.SLOT, beside=[INSETS], is_slim=True)
        chart = PlateauChart(clock, room["loss"], span=line.steps)
        insets = insets_of(self, pair.panels, room["runs"])
        has_both = not self.is_left_out(room["loss"]) and not self.is_left_out(room["runs"])
        pause = _end_of_plateau(network, line.model.guessing_loss or 0)

        clearing = [*self.release(), *self.hide(*five.companions), five.plane.to(0.5, chances=0, field=0, misses=0)]
        yield self.beat(
            "alike",
            [*clearing, self.annotate(clock=clock)],
            self.become(five.plane, clouds, run_time=1),
            shrink_panel(self, clouds, pair.panels),
            pair.reveal(),
            Cue("losses"),
            [*self.show(chart, run_time=1.2), *(out_of_panels(self, pair.panels, insets) if has_both else [])],
            clock.play(3, end=pause),
            hold=0.5,
            steps=pause,
        )
        yield self.ask("guess", Cue("one"), self.point_at(chart.tip(0), chart.tip(1), run_time=1.2))
        yield self.beat(
            "apart.solved" if network.solved else "apart.short",
            [*self.release(), clock.play(4, start=pause)],
            Cue("same"),
            [*self.hide(chart), *into_panels(self, insets, pair.panels)] if has_both else [],
            pair.judge(),
            hold=2,
            accuracy=percent(network.accuracy[-1]),
        )
