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
from xorjax.views.charts.loss_chart import fair_measure
from xorjax.views.side_by_side import setting_label, side_by_side
from xorjax.words.text import Text, loss_text, percent, short

UNLIKE_LOSSES = ("data", "loss", "noise", "label", "classes")  # varying these changes what the loss measures


class Compare(Storyboard):
    name = "compare"

    def story(self) -> Iterator[Beat]:
        option, values = self.recipe.many.vary or Vary("seed", tuple(self.recipe.seeds))
        runs = [self.attempt(**{option: value}) for value in values]
        labels = [setting_label(option, value, self.words) for value in values]
        rates = [run.settings.get("lr") for run in runs]
        own_rates = option != "lr" and len(set(rates)) > 1
        if own_rates:
            labels = [self.with_rate(label, rate) for label, rate in zip(labels, rates)]
            if not self.recipe.output.title:
                self.heading.title = self.words.label("rates_title")
        both = side_by_side(self, runs, labels, measure=fair_measure(runs))
        clock = both.clock
        panels = both.panels
        self.heading.subtitle = describe(runs, self.words)
        self.facts |= marking_facts(runs, panels.marks)
        same_start = all(np.array_equal(run.weights[0], runs[0].weights[0]) for run in runs)

        panels.arrived = 3 / (len(runs) + 3)  # just the first
        self.show(panels)
        yield self.beat(
            "start.rates" if own_rates else "start.same" if same_start else "start.own",
            [self.follow(clock), panels.to(1.2, arrived=1)],
            [both.reveal(), *self.show(both.chart)],
        )
        if clock.last:
            yield self.beat(self.training_key(*runs), clock.play(10), hold=1)
        ending = self.ending(runs, panels.marks, comparable=option not in UNLIKE_LOSSES)
        yield self.beat(f"result.{ending}", both.judge(), hold=2, loss=loss_text(runs[0].loss[-1]))
        if ending != "optimum" and option not in UNLIKE_LOSSES and runs[0].model.loss_function.measures_fit:
            yield from self.best(runs, labels, panels)

    def with_rate(self, label: Text, rate: float | None) -> Text:
        return self.words.label("with_rate", setting=label, rate=short(rate)) if rate else label

    def ending(self, runs: Sequence[Run], marks: Marks, *, comparable: bool) -> str:
        tested = fair_measure(runs) == "test_loss"
        if not marks.fair and any(run.diverged is None for run in runs):
            alike = comparable and not tested and len({loss_text(run.loss[-1]) for run in runs}) == 1
            if alike and all(run.diverged is None and self.judge(run).at_optimum for run in runs):
                return "optimum"
            return "overlap-tested" if tested else "overlap"
        if tested:
            return "tested"
        return "all" if all(marks.passed) else "some" if any(marks.passed) else "none"

    def best(self, runs: Sequence[Run], labels: Sequence[Text], panels: Multiples) -> Iterator[Beat]:
        """The run with the lowest loss, if one stands out."""
        measure = fair_measure(runs)
        losses = {index: getattr(run, measure)[-1] for index, run in enumerate(runs) if run.diverged is None}
        if len(losses) < 2:
            return
        best = min(losses, key=lambda index: losses[index])
        shown = list(map(loss_text, losses.values()))
        if shown.count(loss_text(losses[best])) == 1:
            yield self.beat(
                "best.test" if measure == "test_loss" else "best.training",
                panels.to(0.8, emphasis=panels.only(best)),
                hold=2.5,
                best=labels[best],
                loss=loss_text(losses[best]),
                accuracy=percent(panels.marks.accuracy[best]),
            )
