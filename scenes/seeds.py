"""The same network from many starts, and how often it succeeds."""

from collections.abc import Iterator, Sequence

from xorjax.core.run_cache import cached_tally
from xorjax.geometry.box import Box
from xorjax.model.common_plane import on_common_plane
from xorjax.model.marking import Marks
from xorjax.model.run import Run
from xorjax.model.tally import Tally
from xorjax.model.verdict import shared_failing
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.theme import mix
from xorjax.recipe.variation import Vary
from xorjax.stage.tween import Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import describe, marking_facts
from xorjax.story.storyboard import FINAL_HOLD, Storyboard
from xorjax.views import Bars, Clock, LossChart, Multiples
from xorjax.views.by_scene.seeds.seed_bars import SeedBars
from xorjax.views.charts.measures import fair_measure
from xorjax.views.panels.large import LargePanel, shrink_panel
from xorjax.views.panels.side_by_side import SideBySide, charted_panels, setting_label
from xorjax.words.text import percent

WALL = 20  # seeds that are shown
COUNTED = 200  # seeds behind each bar
WIDTHS = Vary("hidden", ((2,), (3,), (4,), (8,)))


class Seeds(Storyboard):
    """One run is pulled back from, to a wall of seeds. Then many more are counted, with a bar for each setting."""

    name = "seeds"

    def story(self) -> Iterator[Beat]:
        yield from self._wall()
        panels = self.recipe.output.panels
        if self.wants("rates") and (not panels or "bars" in panels):
            yield from self._count_many()

    def _wall(self) -> Iterator[Beat]:
        first = self.recipe.seeds[0]
        self.seeds = self.recipe.variation.seeds or range(first, first + WALL)
        runs = on_common_plane([self.attempt(seed=seed) for seed in self.seeds])
        clock = Clock(*runs)
        labels = [self.words.label("seed", seed=str(seed)) for seed in self.seeds]
        wall, chart_box = charted_panels(self, clock, labels, Multiples, solved=1)
        chart = LossChart(clock, chart_box, colours=[self.look.theme.muted] * len(runs), measure=fair_measure(runs))
        self.trial = SideBySide(clock, wall, chart)
        marks = wall.outcomes
        self.heading.subtitle = describe(runs, self.words)
        self.facts |= marking_facts(runs, marks)

        yield self._pull_back()
        if clock.last:
            training = self.training_key(*runs, usual="train" if marks.fair else "train.unmarked")
            yield self.beat(training, clock.play(6), hold=0.5)
        ending = self._ending(runs, marks)
        replay = self._look_at_a_failure() if ending == "some" else []  # only those words speak of one run
        yield self.beat(f"result.{ending}", self._judge(), *replay, hold=0.8 if replay else FINAL_HOLD)

    def _pull_back(self) -> Beat:
        """From the first run to them all, whose seeds then come forward."""
        clock, wall, chart = self.trial
        if self.is_left_out(wall.place):
            return self.beat("wall", [self.follow(clock), *self.show(chart)])
        plane = LargePanel(wall, 0, field=0, boundary=0, misses=0)
        self.show(plane)
        return self.beat(
            "wall",
            [self.follow(clock), plane.to(1.4, field=1, boundary=1, misses=1)],
            Cue("many"),
            shrink_panel(self, plane, wall, chart, run_time=2.8),
            Cue("seed"),
            *([wall.to(1.3, announced=1), wall.to(1, announced=0)] if wall.shows_labels else []),
            hold=0.5,
        )

    def _judge(self) -> Move:
        """Crosses join the ticks, and the curves take their colours."""
        _, wall, chart = self.trial
        theme = self.look.theme
        judging = [wall.to(1.2, stuck=1)]
        if wall.outcomes.fair:
            verdicts = [theme.right if passed else theme.wrong for passed in wall.outcomes.passed]
            judging.append(chart.to(1.2, colours=lambda share: [mix(theme.muted, end, share) for end in verdicts]))
        return judging

    def _look_at_a_failure(self) -> list[Move | Cue]:
        """The first run that neither passed nor blew up grows, trains once more, and goes back."""
        clock, wall, _ = self.trial
        marks = wall.outcomes
        failures = [index for index, run in enumerate(clock.runs) if not marks.passed[index] and run.diverged is None]
        if not (failures and clock.last and wall in self.on_stage):
            return []
        plane = self.trial.large(failures[0])
        return [
            Cue("stuck"),
            self.trial.grow(self, plane),
            [clock.play(0.7, start=clock.last, end=0), plane.to(0.3, stuck=0)],
            Cue("start"),
            clock.play(2.2),
            plane.to(0.5, stuck=1),
            self.trial.shrink(self, plane),
        ]

    def _count_many(self) -> Iterator[Beat]:
        vary = self.recipe.variation.vary or WIDTHS
        experiments = self.recipe.experiments_for(vary)
        tallies = cached_tally(self.trainer, experiments, range(COUNTED))
        bars = self._bars(vary, tallies)
        if bars.counts:
            bars.known = self._known_seeds(experiments, tallies)

        bars.gathered = 0 if self.on_stage else 1
        leaving = [*self.hide(run_time=0.9), self.annotate()]
        gathering = [*self.show(bars, run_time=0.01), Tween(bars, 3, steady, gathered=1)]
        yield self.beat(
            "rates.question" if bars.counts else "rates.how-well",
            [*leaving, *gathering],
            count=COUNTED,
            shown=len(self.seeds),
            first=bars.labels[0],
            last=bars.labels[-1],
        )
        for index, tally in enumerate(tallies):
            accuracy_key = "rates.diverged" if tally.diverged.all() else "rates.typical"
            share = percent(bars.heights[index])
            yield self.beat(
                "rates.bar" if bars.counts else accuracy_key,
                Tween(bars, 0.9, steady, tried=bars.up_to(index)),
                Tween(bars, 1.1, steady, ranked=bars.up_to(index)),
                bars.to(0.8, grown=bars.up_to(index)),
                hold=0.7,
                setting=bars.labels[index],
                rate=share,
                accuracy=share,
            )
        if bars.counts:
            yield self._lesson(vary, bars)

    def _bars(self, vary: Vary, tallies: Sequence[Tally]) -> SeedBars:
        """Where no seed can be expected to solve it, a rate would only say 0%, so they show accuracies."""
        label = self.words.label
        counts = all(tally.within_reach for tally in tallies)
        heading = "rates" if counts else "accuracies"
        return SeedBars(
            [setting_label(vary.option, value, self.words) for value in vary.values],
            tallies,
            label(f"{heading}_tested" if tallies[0].tested else heading, count=COUNTED),
            self.layout_around(Bars.SLOT)["bars"],
            footnote=label("intervals" if counts else "ranges"),
        )

    def _known_seeds(self, experiments: Sequence[Experiment], tallies: Sequence[Tally]) -> dict[tuple[int, int], Box]:
        """The wall's ticks and crosses are counted in a bar only if that bar has those very runs."""
        wall = self.trial.panels
        if wall not in self.on_stage or not wall.outcomes.fair or self.recipe.experiment not in experiments:
            return {}
        bar = experiments.index(self.recipe.experiment)
        return {
            (bar, seed): wall.badge(index).part.in_frame()
            for index, seed in enumerate(self.seeds)
            if seed < COUNTED and tallies[bar].passed[seed] == wall.outcomes.passed[index]
        }

    def _lesson(self, vary: Vary, bars: SeedBars) -> Beat:
        rates = bars.heights
        widens = vary.option == "hidden" and sum(vary.values[-1]) > sum(vary.values[0])
        key = "rates.range"
        if widens and bars.is_clearly_rising:
            key = "rates.wider" if rates[0] else "rates.too-few"
        showing: Move = [bars.to(2.4, level=1)] if 0 < min(rates) < max(rates) else []
        if key == "rates.too-few":
            showing = self.point_at(bars.column(0), run_time=1.6)
        return self.beat(
            key, showing, hold=1.4, setting=bars.labels[0], low=percent(min(rates)), high=percent(max(rates))
        )

    def _ending(self, runs: Sequence[Run], marks: Marks) -> str:
        if all(run.diverged is not None for run in runs):
            return "none"
        tested = len(self.recipe.model.data.held_out) > 0
        if not marks.fair and (failing := shared_failing(runs)):
            return failing
        if not marks.fair:
            return "overlap-tested" if tested else "overlap"
        if tested:
            return "tested"
        if all(marks.passed):
            return "all"
        return "some" if any(marks.passed) else "none"
