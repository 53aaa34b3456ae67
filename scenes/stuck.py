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

BOLD = (3, 3, 0.5)  # times the usual starting weights, so that the line is in view and has some way to fade
NEAR_ZERO = 0.02  # weights this small move no probability on screen


class Stuck(Storyboard):
    name = "stuck"

    def story(self) -> Iterator[Beat]:
        experiment, seed = self.recipe.experiment, self.recipe.seeds[0]
        start = experiment.weights or tuple(self.recipe.model.random_weights(seed) * BOLD)
        run = self.train(data=gate(GATES["xor"], 2 * CORNERS - 1), weights=start)
        run = run if experiment.weights else replace(run, settings=run.settings | {"seed": seed})
        clock, plane, progress = self.watch(run, PullPlane)
        plane.configure(arrows=0)
        settled = abs(run.final.flat).max() < NEAR_ZERO

        self.show(plane)
        yield self.beat("pulls", self.annotate(run), plane.to(1.5, arrows=1), hold=3)
        yield self.beat(
            "gather" if experiment.optimizer == "sgd" else "gather.adapted",
            plane.to(2, gathered=1),
            self.show(*progress),
            hold=2,
        )
        shrinks = np.linalg.norm(run.weights[-1]) < np.linalg.norm(run.weights[0])
        training = self.training_key(run, usual="train.shrinks" if shrinks else "train.overshoots")
        yield self.beat(training, clock.play(8), hold=0.8)
        yield self.beat("result.cancel" if settled else "result.early", hold=3.5, loss=loss_text(run.loss[-1]))

        five = gate((*GATES["xor"], 1), np.vstack([run.data.x, (0, 0)]))
        run = self.train(data=five, weights=start, optimizer="adam", lr=0.1, steps=300)
        clock, plane, progress = self.watch(run, InputSpace)
        plane.focus = 4
        yield self.ask("question", *self.cut(plane, *progress, runs=[run]))
        chances = run.final.predict_proba(five.x)[:, 1]
        yield self.beat("fifth.train", clock.play(4), hold=0.3)
        level = len(set(map(decimal, chances))) == 1 and self.judge(run).at_optimum
        yield self.beat(
            "fifth.result" if level else "fifth.early", hold=3, chance=decimal(chances[0]), loss=loss_text(run.loss[-1])
        )

        slow = {"data": "xor-noisy", "points": 120, "weights": None, "optimizer": "sgd", "lr": 0.2, "steps": 1200}
        line, network = self.train(**slow), self.train(**slow, hidden=4, activation="sigmoid")
        pair = side_by_side(
            self, [line, network], [self.words.label("line"), self.words.label("small_network")], span=slow["steps"]
        )
        pause = int(np.argmax(np.append(network.loss, 0) < 0.985 * (line.model.guessing_loss or 0))) - 1
        pause = int(np.clip(pause, 1, network.steps - 1))
        yield self.beat(
            "alike", *self.cut(*pair.views, clock=pair.clock), pair.reveal(), pair.clock.play(3, end=pause), steps=pause
        )
        yield self.ask("guess")
        yield self.beat(
            "apart.solved" if network.solved else "apart.short",
            pair.clock.play(5, start=pause),
            pair.judge(),
            hold=2.5,
            accuracy=percent(network.accuracy[-1]),
        )

    def watch(self, run: Run, kind: type[InputSpace]) -> tuple[Clock, InputSpace, list[View]]:
        clock = Clock(run)
        room = self.layout(InputSpace.SLOT, [Readouts.SLOT, Equation.slot(run.model), LossChart.SLOT])
        progress: list[View] = [
            Readouts(clock, room["readouts"]),
            Equation(clock, room["equation"]),
            LossChart(clock, room["loss"]),
        ]
        return clock, kind(clock, room["plane"]), progress
