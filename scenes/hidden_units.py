"""Each hidden unit learns a feature of its own, and the output adds them up."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.model import hidden_units
from xorjax.stage.mixer import mixed
from xorjax.story.beat import Beat
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import InputSpace, LossChart, Mixer, NetworkDiagram, Readouts, UnitPlane, UnitSum
from xorjax.views.parts.notation import symbol
from xorjax.words.text import decimal, percent

DIM = 0.22


class HiddenUnits(Storyboard):
    name = "hidden-units"

    def story(self) -> Iterator[Beat]:
        run, clock = self.run, Mixer(self.run)
        training = [Slot("readouts", 340, 220, strip=True, extra=True), Slot("loss", 340, 540, extra=True)]
        diagram = NetworkDiagram.slot(run.model)
        room = self.layout(diagram._replace(width=diagram.width + 380 * self.square), InputSpace.SLOT, training)
        network = NetworkDiagram(clock, room["network"], tiles=0, edges=0)
        shown = network.units[-1]
        plane = UnitPlane(clock, shown, room["plane"], field=0, boundary=0, misses=0)
        progress = Readouts(clock, room["readouts"]), LossChart(clock, room["loss"])
        total = UnitSum(clock, shown, self.in_place_of(room["readouts"], room["loss"]))
        plane.lines, total.scored = np.zeros(len(shown)), 0
        everything = np.ones(len(shown))

        self.facts["activation"] = self.words.name_of(run.model.activation)
        self.show(network, plane)
        line = "relu" if run.model.activation_function.folds else "lines"
        depth = "deep" if len(run.model.hidden) > 1 else line if run.model.plain_inputs else "curves"
        yield self.beat(f"network.{depth}", network.to(edges=1), [network.to(tiles=1), plane.to(lines=everything)])
        yield self.beat("output", plane.to(field=1, boundary=1, misses=1), self.show(*progress) or self.follow(clock))
        if run.steps:
            yield self.beat(self.training_key(run, about_units=True), clock.play(10), hold=1)
        yield self.verdict()

        weights, dead = run.final.layers[-1][0], hidden_units.dead(run.final)
        silent = hidden_units.silent(run.final)
        voting = "units.vote" if run.data.outputs == 1 else "units.favour"
        for place, unit in enumerate(shown):
            alone = np.eye(len(shown))[place]
            vote = int(weights[unit, 0] > 0) if run.data.outputs == 1 else int(weights[unit].argmax())
            yield self.beat(
                "units.dead" if dead[unit] else "units.silent" if silent[unit] else voting,
                [*self.hide(*progress), plane.to(0.5, boundary=0, misses=0)] if place == 0 else [],
                [
                    clock.to(clock.only([unit], bias=False), 0.7),
                    network.to(0.7, emphasis=np.maximum(alone, DIM)),
                    plane.to(0.7, lines=alone),
                    *(self.show(total, run_time=0.7) if place == 0 else []),
                ],
                unit=symbol("h", unit + 1),
                weight=decimal(weights[unit, 0], signed=True),
                vote=class_name(run.data.classes[vote], self.words),
            )

        yield self.beat(
            "sum.bias",
            [clock.to(clock.only([])), network.to(emphasis=DIM * everything), plane.to(lines=0 * everything)],
            [plane.to(0.5, boundary=1, misses=1), total.to(0.5, scored=1)],
        )
        for count in range(1, len(shown) + 1 + bool(total.others)):
            rest = count > len(shown)
            shares = clock.only(shown[:count] + total.others * rest)
            added = (np.arange(len(shown)) < count).astype(float)
            yield self.beat(
                "sum.rest" if rest else "sum.unit",
                [clock.to(shares, 1.5), network.to(emphasis=np.maximum(added, DIM)), plane.to(lines=added)],
                hold=1.5,
                unit=symbol("h", shown[min(count, len(shown)) - 1] + 1),
                count=len(total.others),
                accuracy=percent(mixed(run.final, tuple(shares)).metrics.accuracy),
            )
        unsolved = "sum.short" if self.judge(run).ending == "stuck" else "sum.plain"
        yield self.beat("sum.whole" if run.solved else unsolved, hold=2.4)
