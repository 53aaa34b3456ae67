"""One option varied, over panels that share a clock and a loss chart."""

from collections.abc import Iterator, Sequence

import numpy as np

from xorjax.model.marking import Marks
from xorjax.model.run import Run
from xorjax.recipe.variation import Vary
from xorjax.story.beat import Beat
from xorjax.story.facts import describe, marking_facts
from xorjax.story.storyboard import Storyboard
from xorjax.views import Multiples
from xorjax.views.charts.measures import fair_measure
from xorjax.views.side_by_side import setting_label, side_by_side
from xorjax.words.text import Text, loss_text, percent, short

UNLIKE_LOSSES = ("data", "loss", "noise", "label", "classes")  # varying these changes what the loss measures


class Compare(Storyboard):
    """The runs start and train together, and the best is picked out if their losses can be compared."""

    name = "compare"

    def story(self) -> Iterator[Beat]:
        option, values = self.recipe.variation.vary or Vary("seed", tuple(self.recipe.seeds))
        runs = [self.attempt(**{option: value}) for value in values]
        labels = [setting_label(option, value, self.words) for value in values]
        rates = [run.settings.get("lr") for run in runs]
        own_rates = option != "lr" and len(set(rates)) > 1
        if own_rates:
            labels = [self._with_rate(label, rate) for label, rate in zip(labels, rates)]
            if not self.recipe.output.title:
                self.heading.title = self.words.label("rates_title")
        comparison = side_by_side(self, runs, labels, measure=fair_measure(runs))
        clock = comparison.clock
        panels = comparison.panels
        self.heading.subtitle = describe(runs, self.words)
        self.facts |= marking_facts(runs, panels.outcomes)

        panels.show_just_the_first()
        self.show(panels)
        yield self.beat(
            f"start.{self._start(runs, own_rates=own_rates)}",
            [self.follow(clock), panels.to(1.2, arrived=1)],
            [comparison.reveal(), *self.show(comparison.chart)],
        )
        if clock.last:
            yield self.beat(self.training_key(*runs), clock.play(10), hold=1)
        comparable = option not in UNLIKE_LOSSES
        ending = self._ending(runs, panels.outcomes, comparable=comparable)
        yield self.beat(f"result.{ending}", comparison.judge(), hold=2, loss=loss_text(runs[0].loss[-1]))
        if ending != "optimum" and comparable and runs[0].model.loss_function.measures_fit:
            yield from self._best(runs, labels, panels)

    def _best(self, runs: Sequence[Run], labels: Sequence[Text], panels: Multiples) -> Iterator[Beat]:
        """The run with the lowest loss, if one stands out."""
        measure = fair_measure(runs)
        losses = {index: getattr(run, measure)[-1] for index, run in enumerate(runs) if run.diverged is None}
        if len(losses) < 2:
            return
        best = min(losses, key=lambda index: losses[index])
        shown = [loss_text(loss) for loss in losses.values()]
        lowest = loss_text(losses[best])
        if shown.count(lowest) == 1:
            yield self.beat(
                "best.test" if measure == "test_loss" else "best.training",
                panels.to(0.8, emphasis=panels.only(best)),
                hold=2.5,
                best=labels[best],
                loss=lowest,
                accuracy=percent(panels.outcomes.accuracy[best]),
            )

    def _with_rate(self, label: Text, rate: float | None) -> Text:
        return self.words.label("with_rate", setting=label, rate=short(rate)) if rate else label

    def _start(self, runs: Sequence[Run], *, own_rates: bool) -> str:
        if own_rates:
            return "rates"
        same_weights = all(np.array_equal(run.weights[0], runs[0].weights[0]) for run in runs)
        return "same" if same_weights else "own"

    def _ending(self, runs: Sequence[Run], marks: Marks, *, comparable: bool) -> str:
        tested = fair_measure(runs) == "test_loss"
        if not marks.fair and any(run.diverged is None for run in runs):
            if tested:
                return "overlap-tested"
            return "optimum" if comparable and self._share_an_optimum(runs) else "overlap"
        if tested:
            return "tested"
        if all(marks.passed):
            return "all"
        return "some" if any(marks.passed) else "none"

    def _share_an_optimum(self, runs: Sequence[Run]) -> bool:
        same_loss = len({loss_text(run.loss[-1]) for run in runs}) == 1
        return same_loss and all(run.diverged is None and self.judge(run).at_optimum for run in runs)
