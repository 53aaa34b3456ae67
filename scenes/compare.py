"""One option varied, over panels that share a clock and a loss chart."""

from collections.abc import Iterator, Sequence

import numpy as np

from xorjax.model.common_plane import on_common_plane
from xorjax.model.marking import Marks
from xorjax.model.overlap import classes_overlap
from xorjax.model.run import Run
from xorjax.model.verdict import shared_failing
from xorjax.recipe.variation import Vary
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import describe, marking_facts
from xorjax.story.storyboard import Storyboard
from xorjax.views.charts.measures import fair_measure
from xorjax.views.panels.large import LargePanel, shrink_panel
from xorjax.views.panels.side_by_side import SideBySide, setting_label, side_by_side
from xorjax.words.text import Text, loss_text, percent, short

UNLIKE_LOSSES = ("data", "loss", "noise", "label", "classes")  # varying these changes what the loss measures
NO_WINNER = ("optimum", "all-one-class", "all-lopsided")  # endings after which no run is singled out


class Compare(Storyboard):
    """One run is pulled back from. They all train together, and the best grows if their losses can be compared."""

    name = "compare"

    def story(self) -> Iterator[Beat]:
        option, values = self.recipe.variation.vary or Vary("seed", tuple(self.recipe.seeds))
        runs = on_common_plane([self.attempt(**{option: value}) for value in values])
        labels = [setting_label(option, value, self.words) for value in values]
        rates = [run.settings.get("lr") for run in runs]
        own_rates = option != "lr" and len(set(rates)) > 1
        if own_rates:
            labels = [self._with_rate(label, rate) for label, rate in zip(labels, rates)]
            if not self.recipe.output.title:
                self.heading.title = self.words.label("rates_title")
        comparison = side_by_side(
            self,
            runs,
            self._with_sizes(labels, runs),
            measure=fair_measure(runs),
            tags=self._last_losses(runs),
            tagged=0,
        )
        clock, panels, chart = comparison
        self.heading.subtitle = describe(runs, self.words)
        self.facts |= marking_facts(runs, panels.outcomes)

        yield self.beat(f"start.{self._start(runs, own_rates=own_rates)}", *self._opening(comparison), hold=0.8)
        if clock.last:
            yield self.beat(self.training_key(*runs), clock.play(10), hold=0.6)
        comparable = option not in UNLIKE_LOSSES
        ending = self._ending(runs, panels.outcomes, comparable=comparable)
        yield self.beat(
            f"result.{ending}",
            panels.to(0.7, solved=1),
            [comparison.judge(), chart.to(tagged=1)],
            loss=loss_text(runs[0].loss[-1]),
        )
        if ending not in NO_WINNER and comparable and runs[0].model.loss_function.measures_fit:
            yield from self._best(comparison, labels)

    def _opening(self, comparison: SideBySide) -> list[Move | Cue]:
        """From the first run to them all. The setting that differs comes forward, and then each model's first guess."""
        clock, panels, chart = comparison
        if self.is_left_out(panels.place):
            return [[self.follow(clock), *self.show(chart)]]
        panels.enlarged = 1
        plane = LargePanel(panels, 0)
        self.show(plane)
        return [
            [self.follow(clock), *shrink_panel(self, plane, panels, run_time=1.8)],
            Cue("setting"),
            panels.to(1.8, announced=1),
            Cue("weights"),
            panels.to(1.2, announced=0),
            comparison.reveal(),
            comparison.make_room(self),
        ]

    def _last_losses(self, runs: Sequence[Run]) -> list[str]:
        """What to write at the end of each curve, where the curves are losses."""
        if not any(run.model.loss_function.measures_fit for run in runs):
            return []
        return [loss_text(getattr(run, fair_measure(runs))[-1]) if run.diverged is None else "" for run in runs]

    def _best(self, comparison: SideBySide, labels: Sequence[Text]) -> Iterator[Beat]:
        """The run with the lowest loss grows, if one stands out."""
        clock, panels, chart = comparison
        runs = clock.runs
        measure = fair_measure(runs)
        losses = {index: getattr(run, measure)[-1] for index, run in enumerate(runs) if run.diverged is None}
        if len(losses) < 2:
            return
        best = min(losses, key=lambda index: losses[index])
        shown = [loss_text(loss) for loss in losses.values()]
        lowest = loss_text(losses[best])
        if shown.count(lowest) == 1 and self.judge(runs[best]).only_class is None:
            yield self.beat(
                "best.test" if measure == "test_loss" else self._closest_fit_key(runs[best]),
                chart.to(0.8, emphasis=panels.only(best)),
                Cue("winner"),
                comparison.grow(self, comparison.large(best), run_time=2.2),
                hold=1.8,
                best=labels[best],
                loss=lowest,
                accuracy=percent(panels.outcomes.accuracy[best]),
            )

    def _closest_fit_key(self, run: Run) -> str:
        """Where the classes overlap, the lowest training loss may only be the best memory."""
        return self.words.variant("best.training", "overlap") if classes_overlap(run.data) else "best.training"

    def _with_sizes(self, labels: Sequence[Text], runs: Sequence[Run]) -> Sequence[Text]:
        """With each model's count of parameters, if those differ."""
        counts = [run.model.parameters for run in runs]
        if len(set(counts)) == 1:
            return labels
        return [self.words.label("with_size", setting=label, count=count) for label, count in zip(labels, counts)]

    def _with_rate(self, label: Text, rate: float | None) -> Text:
        return self.words.label("with_rate", setting=label, rate=short(rate)) if rate else label

    def _start(self, runs: Sequence[Run], *, own_rates: bool) -> str:
        if own_rates:
            return "rates"
        same_weights = all(np.array_equal(run.weights[0], runs[0].weights[0]) for run in runs)
        return "same" if same_weights else "own"

    def _ending(self, runs: Sequence[Run], marks: Marks, *, comparable: bool) -> str:
        tested = fair_measure(runs) == "test_loss"
        if failing := shared_failing(runs):
            return failing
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
