"""One option varied, over panels that share a clock and a loss chart."""

from collections.abc import Iterator

import numpy as np

from xorjax.stage.beat import Beat
from xorjax.stage.facts import describe
from xorjax.stage.storyboard import Storyboard
from xorjax.variation import Vary
from xorjax.views.side_by_side import setting_label, side_by_side
from xorjax.words.text import loss_text, percent


class Compare(Storyboard):
    name = "compare"

    def story(self) -> Iterator[Beat]:
        option, values = self.recipe.many.vary or Vary("seed", tuple(self.recipe.seeds))
        runs = [self.attempt(**{option: value}) for value in values]
        labels = [setting_label(option, value, self.words) for value in values]
        both = side_by_side(self, runs, labels)
        clock, panels = both.clock, both.panels
        self.heading.note = describe(runs, self.words)
        self.facts |= {"count": len(runs), "solved": sum(run.solved for run in runs)}
        same_start = all(np.array_equal(run.weights[0], runs[0].weights[0]) for run in runs)

        panels.arrived = 3 / (len(runs) + 3)  # just the first
        self.show(panels)
        yield self.beat(
            "start.same" if same_start else "start.own",
            [self.follow(clock), panels.to(1.2, arrived=1)],
            [both.reveal(), *self.show(both.chart)],
        )
        if clock.last:
            yield self.beat("train", clock.play(10), hold=1)
        solved = self.facts["solved"]
        ending = "all" if solved == len(runs) else "some" if solved else "none"
        yield self.beat(f"result.{ending}", both.judge(), hold=2)

        # Losses can be ranked only if they measure the same thing.
        sound = [index for index, run in enumerate(runs) if run.diverged is None]
        if len(sound) > 1 and option not in ("data", "loss", "noise", "label") and runs[0].model.loss != "perceptron":
            tested = all(run.test_loss is not None for run in runs)
            losses = {index: runs[index].metrics[-1, 2 * tested] for index in sound}
            best = min(losses, key=lambda index: losses[index])
            if sum(loss_text(loss) == loss_text(losses[best]) for loss in losses.values()) == 1:
                yield self.beat(
                    "best.test" if tested else "best.training",
                    panels.to(0.8, emphasis=panels.only(best)),
                    hold=2.5,
                    best=labels[best],
                    loss=loss_text(losses[best]),
                    accuracy=percent(runs[best].metrics[-1, 1 + 2 * tested]),
                )
