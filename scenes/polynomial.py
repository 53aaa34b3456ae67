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

DEGREES, FEW = (1, 2, 3, 10), 30
INPUTS = {"two": 2, "hundred": 100, "small_image": 28 * 28, "photo": 224 * 224 * 3}


def columns(inputs: int, degree: int) -> int:
    """Counting the constant."""
    return math.comb(inputs + degree, degree)


class Polynomial(Storyboard):
    name = "polynomial"

    def story(self) -> Iterator[Beat]:
        data, label = self.recipe.model.data, self.words.label
        penalty = 1 / data.in_training.sum()  # scikit-learn's default, C = 1
        runs = [self.train(features=f"poly({degree})", l2=penalty) for degree in DEGREES]
        four, scores = self.beside(runs, DEGREES), [float(run.metrics[-1, 3]) for run in runs]

        four.panels.enlarged = 1
        self.show(four.panels)
        yield self.beat("degrees", self.annotate(*runs, clock=four.clock), hold=3.5)
        yield self.beat(self.training_key(*runs), four.make_room(self), four.reveal(), four.clock.play(8), hold=0.8)
        level = abs(scores[3] - scores[2]) < 0.025 < scores[2] - scores[0]
        named = {f"degree_{degree}": percent(score) for degree, score in zip(DEGREES, scores)}
        yield self.beat("result.level" if level else "result.plain", hold=3.5, **named)

        # Standardised and with no penalty, nothing holds the high powers back.
        few = data.keeping(FEW, np.random.default_rng(self.recipe.experiment.data_seed))
        runs = [
            self.train_beside(
                data=few, features=f"poly({degree})", scale=True, lr=0.1, steps=4000, seed=self.recipe.seeds[0]
            )
            for degree in (3, 10)
        ]
        two, (modest, wild) = self.beside(runs, (3, 10)), runs
        self.facts |= {"points": int(few.in_training.sum()), "training": percent(wild.accuracy[-1])}
        self.facts |= {"test": percent(wild.metrics[-1, 3]), "modest": percent(modest.metrics[-1, 3])}
        yield self.beat(
            "small",
            *self.cut(*two.views, runs=runs, clock=two.clock),
            two.reveal(),
            two.clock.play(2.5, end=60),
            two.clock.play(5, start=60),
        )
        yield self.beat(
            "overfit.clear" if wild.accuracy[-1] - wild.metrics[-1, 3] > 0.04 else "overfit.lucky", hold=3.5
        )

        counts = [columns(inputs, 2) for inputs in INPUTS.values()]
        bars = Bars(
            [label(name, inputs=inputs) for name, inputs in INPUTS.items()],
            [math.log(count, counts[-1]) for count in counts],
            label("count"),
            self.layout(Bars.SLOT)["bars"],
            texts=[f"{count:,}" for count in counts],
            footnote=label("logarithmic"),
        )
        bars.grown = np.zeros(len(counts))
        self.facts |= {"inputs": INPUTS["photo"], "columns": counts[-1]}
        yield self.beat("explode", *self.cut(bars), bars.to(3.5, grown=bars.growing([0, 1, 2])), hold=1.5)
        yield self.ask("question")
        yield self.beat("answer", bars.to(2, grown=bars.growing([3])), hold=3)

    def beside(self, runs: list[Run], degrees: tuple[int, ...]) -> SideBySide:
        labels = [
            self.words.label("degree", degree=degree, columns=run.model.sizes[0] + 1)
            for degree, run in zip(degrees, runs)
        ]
        return side_by_side(self, runs, labels, list(map(DEGREES.index, degrees)), measure="test_percent")
