"""Adding every product works in two dimensions, and nowhere near a real image."""

import math
from collections.abc import Iterator

import numpy as np

from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Bars
from xorjax.views.side_by_side import SideBySide, side_by_side
from xorjax.words.text import percent

MODEST = 3
WILD = 10
DEGREES = (1, 2, MODEST, WILD)
LEVEL = 0.025  # accuracies closer than this are about level
FEW = 30  # training points, in the small sample
EARLY_STEPS = 60  # these get time of their own on screen
OVERFIT = 0.04  # training accuracy this far above the held-out one is a clear overfit
INPUTS = {"two": 2, "hundred": 100, "small_image": 28 * 28, "photo": 224 * 224 * 3}


def columns(inputs: int, degree: int) -> int:
    """How many products of up to `degree` of the `inputs` there are, counting the constant."""
    return math.comb(inputs + degree, degree)


def _held_out_accuracy(run: Run) -> float:
    assert run.test_accuracy is not None, "the scene needs held-out points"
    return float(run.test_accuracy[-1])


class Polynomial(Storyboard):
    """Four degrees on plenty of points, two on a few, and then the number of columns for larger inputs."""

    name = "polynomial"

    def story(self) -> Iterator[Beat]:
        yield from self._many_points()
        yield from self._few_points()
        yield from self._many_inputs()

    def _many_points(self) -> Iterator[Beat]:
        penalty = 1 / self.recipe.model.data.in_training.sum()  # scikit-learn's default, C = 1
        runs = [self.train(features=f"poly({degree})", l2=penalty) for degree in DEGREES]
        four = self._side_by_side(runs, DEGREES)
        four.panels.enlarged = 1

        self.show(four.panels)
        yield self.beat("degrees", self.annotate(*runs, clock=four.clock), hold=3.5)
        yield self.beat(self.training_key(*runs), four.make_room(self), four.reveal(), four.clock.play(8), hold=0.8)
        scores = {degree: _held_out_accuracy(run) for degree, run in zip(DEGREES, runs)}
        beats_a_line = scores[MODEST] - scores[1] > LEVEL
        levels_off = abs(scores[WILD] - scores[MODEST]) < LEVEL
        named = {f"degree_{degree}": percent(score) for degree, score in scores.items()}
        yield self.beat("result.level" if beats_a_line and levels_off else "result.plain", hold=3.5, **named)

    def _few_points(self) -> Iterator[Beat]:
        few = self.recipe.model.data.small_sample(FEW, np.random.default_rng(self.recipe.experiment.data_seed))
        # Standardised and with no penalty, nothing holds the high powers back.
        unchecked = {"data": few, "scale": True, "lr": 0.1, "steps": 4000, "seed": self.recipe.seeds[0]}
        modest = self.train_beside(features=f"poly({MODEST})", **unchecked)
        wild = self.train_beside(features=f"poly({WILD})", **unchecked)
        two = self._side_by_side([modest, wild], (MODEST, WILD))
        self.facts |= {"points": int(few.in_training.sum()), "training": percent(wild.accuracy[-1])}
        self.facts |= {"test": percent(_held_out_accuracy(wild)), "modest": percent(_held_out_accuracy(modest))}

        yield self.beat(
            "small",
            *self.cut(*two.views, runs=[modest, wild], clock=two.clock),
            two.reveal(),
            two.clock.play(2.5, end=EARLY_STEPS),
            two.clock.play(5, start=EARLY_STEPS),
        )
        overfits = wild.accuracy[-1] - _held_out_accuracy(wild) > OVERFIT
        yield self.beat("overfit.clear" if overfits else "overfit.lucky", hold=3.5)

    def _many_inputs(self) -> Iterator[Beat]:
        label = self.words.label
        counts = [columns(inputs, degree=2) for inputs in INPUTS.values()]
        bars = Bars(
            [label(name, inputs=inputs) for name, inputs in INPUTS.items()],
            [math.log(count, counts[-1]) for count in counts],
            label("count"),
            self.layout(Bars.SLOT)["bars"],
            texts=[f"{count:,}" for count in counts],
            footnote=label("logarithmic"),
            grown=0,
        )
        self.facts |= {"inputs": INPUTS["photo"], "columns": counts[-1]}

        *smaller, photo = range(len(counts))
        yield self.beat("explode", *self.cut(bars), bars.to(3.5, grown=bars.growing(smaller)), hold=1.5)
        yield self.ask("question")
        yield self.beat("answer", bars.to(2, grown=bars.growing([photo])), hold=3)

    def _side_by_side(self, runs: list[Run], degrees: tuple[int, ...]) -> SideBySide:
        labels = [
            self.words.label("degree", degree=degree, columns=run.model.sizes[0] + 1)
            for degree, run in zip(degrees, runs)
        ]
        colour_order = [DEGREES.index(degree) for degree in degrees]  # a degree keeps its colour throughout
        return side_by_side(self, runs, labels, colour_order, measure="test_percent")
