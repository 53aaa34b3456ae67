"""The same network from many starts, and how often it succeeds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xorjax.core.kept_runs import tally_once
from xorjax.geometry.layout import Slot
from xorjax.stage.beat import Beat
from xorjax.stage.facts import describe
from xorjax.stage.storyboard import Storyboard
from xorjax.theme import mix
from xorjax.variation import Vary
from xorjax.views import Bars, Clock, LossChart, Multiples
from xorjax.views.side_by_side import setting_label
from xorjax.words.text import percent

WALL, COUNTED = 20, 200
WIDTHS = Vary("hidden", ((2,), (3,), (4,), (8,)))


class Seeds(Storyboard):
    name = "seeds"

    def story(self) -> Iterator[Beat]:
        first, theme = self.recipe.seeds[0], self.look.theme
        seeds = self.recipe.many.seeds or range(first, first + WALL)
        runs = [self.attempt(seed=seed) for seed in seeds]
        clock, solved = Clock(*runs), np.array([run.solved for run in runs])
        room = self.layout(
            Slot("runs", 1000, 760 if self.landscape else 1100),
            Slot("loss", 660, 760 if self.landscape else 400, extra=True),
        )
        labels = [self.words.label("seed", seed=str(seed)) for seed in seeds]
        wall = Multiples(clock, labels, room["runs"], arrived=3 / (len(runs) + 3), solved=1)
        chart = LossChart(clock, room["loss"], colours=[theme.muted] * len(runs))
        self.heading.note = describe(runs, self.words)
        self.facts |= {"count": len(runs), "solved": int(solved.sum()), "failed": int((~solved).sum())}

        self.show(wall)
        yield self.beat("wall", [self.follow(clock), wall.to(2, arrived=1)], self.show(chart))
        if clock.last:
            yield self.beat("train", clock.play(9), hold=0.8)
        verdicts = [theme.right if each else theme.wrong for each in solved]
        yield self.beat(
            "result.all" if solved.all() else "result.some" if solved.any() else "result.none",
            [
                wall.to(0.8, stuck=1),
                chart.to(0.8, colours=lambda share: [mix(theme.muted, end, share) for end in verdicts]),
            ],
            hold=2.5,
        )
        if self.wants("rates") and (not self.recipe.output.panels or "bars" in self.recipe.output.panels):
            yield from self.rates(range(COUNTED))  # the rates belong to the settings, not to this wall

    def rates(self, seeds: range) -> Iterator[Beat]:
        option, values = self.recipe.many.vary or WIDTHS
        experiments = [replace(self.recipe.experiment, **{option: value}) for value in values]
        tallies = tally_once(experiments, seeds)
        labels, rates = [setting_label(option, value, self.words) for value in values], [each.rate for each in tallies]
        bars = Bars(
            labels,
            rates,
            self.words.label("rates", count=len(seeds)),
            self.layout(Bars.SLOT)["bars"],
            intervals=[each.interval for each in tallies],
            footnote=self.words.label("intervals"),
        )
        bars.grown = np.zeros(len(values))
        yield self.beat("rates.question", [*self.hide(), self.annotate()], self.show(bars), count=len(seeds))
        for index, label in enumerate(labels):
            yield self.beat(
                "rates.bar", bars.to(1.2, grown=bars.growing([index])), setting=label, rate=percent(rates[index])
            )
        wider_wins = (
            option == "hidden" and sum(values[-1]) > sum(values[0]) and tallies[-1].interval[0] > tallies[0].interval[1]
        )
        yield self.beat(
            ("rates.wider" if rates[0] else "rates.too-few") if wider_wins else "rates.range",
            hold=3,
            setting=labels[0],
            low=percent(min(rates)),
            high=percent(max(rates)),
        )
