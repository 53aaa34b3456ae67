"""The same network from many starts, and how often it succeeds."""

from collections.abc import Iterator, Sequence

from xorjax.core.run_cache import cached_tally
from xorjax.geometry.layout import Slot
from xorjax.model.marking import Marks
from xorjax.model.run import Run
from xorjax.model.tally import Tally, wilson_interval
from xorjax.recipe.theme import mix
from xorjax.recipe.variation import Vary
from xorjax.story.beat import Beat
from xorjax.story.facts import describe, marking_facts
from xorjax.story.storyboard import Storyboard
from xorjax.views import Bars, Clock, LossChart, Multiples
from xorjax.views.charts.measures import fair_measure
from xorjax.views.side_by_side import setting_label
from xorjax.words.text import Text, percent

WALL = 20  # seeds that are shown
COUNTED = 200  # seeds behind each bar
WIDTHS = Vary("hidden", ((2,), (3,), (4,), (8,)))
WALL_SLOT = Slot("runs", 1000, 760)
LOSS_SLOT = Slot("loss", 660, WALL_SLOT.height, extra=True)
STACKED_SLOTS = (WALL_SLOT._replace(height=1100), LOSS_SLOT._replace(height=400))  # for a frame that is not landscape


class Seeds(Storyboard):
    """A wall of seeds trains at once. Then many more are counted, with a bar for each setting."""

    name = "seeds"

    def story(self) -> Iterator[Beat]:
        yield from self._wall()
        panels = self.recipe.output.panels
        if self.wants("rates") and (not panels or "bars" in panels):
            yield from self._count_many()

    def _wall(self) -> Iterator[Beat]:
        theme = self.look.theme
        first = self.recipe.seeds[0]
        seeds = self.recipe.variation.seeds or range(first, first + WALL)
        runs = [self.attempt(seed=seed) for seed in seeds]
        clock = Clock(*runs)
        room = self.layout(WALL_SLOT, LOSS_SLOT) if self.landscape else self.layout(*STACKED_SLOTS)
        labels = [self.words.label("seed", seed=str(seed)) for seed in seeds]
        wall = Multiples(clock, labels, room["runs"], solved=1)
        wall.show_just_the_first()
        chart = LossChart(clock, room["loss"], colours=[theme.muted] * len(runs), measure=fair_measure(runs))
        marks = wall.outcomes
        self.heading.subtitle = describe(runs, self.words)
        self.facts |= marking_facts(runs, marks)

        self.show(wall)
        yield self.beat("wall", [self.follow(clock), wall.to(2, arrived=1)], self.show(chart))
        if clock.last:
            training = self.training_key(*runs, usual="train" if marks.fair else "train.unmarked")
            yield self.beat(training, clock.play(9), hold=0.8)
        judging = [wall.to(0.8, stuck=1)]
        if marks.fair:
            verdicts = [theme.right if passed else theme.wrong for passed in marks.passed]
            judging.append(chart.to(0.8, colours=lambda share: [mix(theme.muted, end, share) for end in verdicts]))
        yield self.beat(f"result.{self._ending(runs, marks)}", judging, hold=2.5)

    def _count_many(self) -> Iterator[Beat]:
        """The bars belong to the settings, not to the seeds on the wall."""
        vary = self.recipe.variation.vary or WIDTHS
        experiments = self.recipe.experiments_for(vary)
        tallies = cached_tally(self.trainer, experiments, range(COUNTED))
        labels = [setting_label(vary.option, value, self.words) for value in vary.values]
        if all(tally.within_reach for tally in tallies):
            yield from self._rates(vary, labels, tallies)
        else:
            yield from self._accuracies(labels, tallies)

    def _rates(self, vary: Vary, labels: Sequence[Text], tallies: Sequence[Tally]) -> Iterator[Beat]:
        rates = [float(tally.passed.mean()) for tally in tallies]
        intervals = [wilson_interval(tally.passed) for tally in tallies]
        heading = "rates_tested" if tallies[0].tested else "rates"
        bars = self._bars(labels, rates, intervals, heading, footnote="intervals")

        yield self.beat("rates.question", [*self.hide(), self.annotate()], self.show(bars), count=COUNTED)
        for index, (label, rate) in enumerate(zip(labels, rates)):
            yield self.beat("rates.bar", bars.to(1.2, grown=bars.growing([index])), setting=label, rate=percent(rate))
        widens = vary.option == "hidden" and sum(vary.values[-1]) > sum(vary.values[0])
        clearly_higher = min(intervals[-1]) > max(intervals[0])
        lesson = "rates.range"
        if widens and clearly_higher:
            lesson = "rates.wider" if rates[0] else "rates.too-few"
        yield self.beat(lesson, hold=3, setting=labels[0], low=percent(min(rates)), high=percent(max(rates)))

    def _accuracies(self, labels: Sequence[Text], tallies: Sequence[Tally]) -> Iterator[Beat]:
        """Where no seed can be expected to solve it, a rate would only say 0%."""
        lows, medians, highs = zip(*(tally.accuracy_range for tally in tallies))
        heading = "accuracies_tested" if tallies[0].tested else "accuracies"
        bars = self._bars(labels, medians, list(zip(lows, highs)), heading, footnote="ranges")
        bars.colour = self.look.theme.accent

        yield self.beat("rates.how-well", [*self.hide(), self.annotate()], self.show(bars), count=COUNTED)
        for index, (label, tally) in enumerate(zip(labels, tallies)):
            growing = bars.to(1.2, grown=bars.growing([index]))
            key = "rates.diverged" if tally.diverged.all() else "rates.typical"
            yield self.beat(key, growing, setting=label, accuracy=percent(medians[index]))

    def _bars(
        self,
        labels: Sequence[Text],
        heights: Sequence[float],
        whiskers: Sequence[tuple[float, float]],
        heading: str,
        footnote: str,
    ) -> Bars:
        """Bars that have yet to grow. `heading` and `footnote` are keys of the scene's labels."""
        label = self.words.label
        room = self.layout(Bars.SLOT)["bars"]
        title = label(heading, count=COUNTED)
        return Bars(labels, heights, title, room, intervals=whiskers, footnote=label(footnote), grown=0)

    def _ending(self, runs: Sequence[Run], marks: Marks) -> str:
        if all(run.diverged is not None for run in runs):
            return "none"
        tested = len(self.recipe.model.data.held_out) > 0
        if not marks.fair:
            return "overlap-tested" if tested else "overlap"
        if tested:
            return "tested"
        if all(marks.passed):
            return "all"
        return "some" if any(marks.passed) else "none"
