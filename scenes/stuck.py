"""Logistic regression on XOR settles on no line at all, and the loss alone cannot tell why."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xorjax.data.builtin import CORNERS, GATES, gate
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, InputSpace, LossChart, PullPlane, Readouts, View
from xorjax.views.side_by_side import side_by_side
from xorjax.words.text import decimal, loss_text, percent

SIGNED_CORNERS = 2 * CORNERS - 1  # at ±1, around the origin
BOLD = (3, 3, 0.5)  # times the usual starting weights, so that the line is in view and has some way to fade
NEAR_ZERO = 0.02  # weights this small move no probability on screen
SLOW = {"data": "xor-noisy", "points": 120, "weights": None, "optimizer": "sgd", "lr": 0.2, "steps": 1200}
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
        yield from self._pulls(run)
        yield from self._fifth_point(start)
        yield from self._stuck_or_slow()

    def _pulls(self, run: Run) -> Iterator[Beat]:
        clock = Clock(run)
        plane, progress = self._panels(clock, PullPlane)
        plane.set(arrows=0)

        self.show(plane)
        yield self.beat("pulls", self.annotate(run), plane.to(1.5, arrows=1), hold=3)
        gathering = "gather" if self.recipe.experiment.optimizer == "sgd" else "gather.adapted"
        yield self.beat(gathering, plane.to(2, gathered=1), self.show(*progress), hold=2)
        shrinks = np.linalg.norm(run.weights[-1]) < np.linalg.norm(run.weights[0])
        training = self.training_key(run, usual="train.shrinks" if shrinks else "train.overshoots")
        yield self.beat(training, clock.play(8), hold=0.8)
        settled = abs(run.final.flat).max() < NEAR_ZERO
        yield self.beat("result.cancel" if settled else "result.early", hold=3.5, loss=loss_text(run.loss[-1]))

    def _fifth_point(self, start: tuple[float, ...]) -> Iterator[Beat]:
        five = gate((*GATES["xor"], 1), np.vstack([SIGNED_CORNERS, (0, 0)]))
        run = self.train(data=five, weights=start, optimizer="adam", lr=0.1, steps=300)
        clock = Clock(run)
        plane, progress = self._panels(clock, InputSpace)
        plane.focus = len(five.x) - 1

        yield self.ask("question", *self.cut(plane, *progress, runs=[run]))
        yield self.beat("fifth.train", clock.play(4), hold=0.3)
        chances = [decimal(chance) for chance in run.final.predict_proba(five.x)[:, 1]]
        level = len(set(chances)) == 1 and self.judge(run).at_optimum
        ending = "fifth.result" if level else "fifth.early"
        yield self.beat(ending, hold=3, chance=chances[0], loss=loss_text(run.loss[-1]))

    def _stuck_or_slow(self) -> Iterator[Beat]:
        line = self.train(**SLOW)
        network = self.train(**SLOW, hidden=4, activation="sigmoid")
        labels = [self.words.label("line"), self.words.label("small_network")]
        pair = side_by_side(self, [line, network], labels, span=SLOW["steps"])
        pause = _end_of_plateau(network, line.model.guessing_loss or 0)

        arriving = self.cut(*pair.views, clock=pair.clock)
        yield self.beat("alike", *arriving, pair.reveal(), pair.clock.play(3, end=pause), steps=pause)
        yield self.ask("guess")
        yield self.beat(
            "apart.solved" if network.solved else "apart.short",
            pair.clock.play(5, start=pause),
            pair.judge(),
            hold=2.5,
            accuracy=percent(network.accuracy[-1]),
        )

    def _panels(self, clock: Clock, kind: type[InputSpace]) -> tuple[InputSpace, list[View]]:
        """A plane of this kind, and the panels that show its progress."""
        room = self.layout(InputSpace.SLOT, [Readouts.SLOT, Equation.slot(clock.run.model), LossChart.SLOT])
        progress: list[View] = [
            Readouts(clock, room["readouts"]),
            Equation(clock, room["equation"]),
            LossChart(clock, room["loss"]),
        ]
        return kind(clock, room["plane"]), progress
