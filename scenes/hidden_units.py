"""Each hidden unit learns a feature of its own, and the output adds them up."""

from collections.abc import Iterator, Sequence

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.model import hidden_units
from xorjax.stage.mixer import mixed
from xorjax.story.beat import Beat
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import InputSpace, LossChart, Mixer, NetworkDiagram, Readouts, UnitPlane, UnitSum, View
from xorjax.views.parts.notation import symbol
from xorjax.words.text import decimal, percent

DIM = 0.22  # how strongly a unit shows while it is not the subject
SIDE_WIDTH = 340
READOUTS_SLOT = Slot("readouts", SIDE_WIDTH, 220, strip=True, extra=True)
LOSS_SLOT = Slot("loss", SIDE_WIDTH, 540, extra=True)
SPARE_WIDTH = 380  # what the diagram gains in a square frame, which leaves those two out


class HiddenUnits(Storyboard):
    """The network trains, each unit is shown alone, and then they are added up again."""

    name = "hidden-units"

    def story(self) -> Iterator[Beat]:
        run = self.run
        clock = Mixer(run)
        diagram = NetworkDiagram.slot(run.model)
        if self.square:
            diagram = diagram._replace(width=diagram.width + SPARE_WIDTH)
        room = self.layout(diagram, InputSpace.SLOT, [READOUTS_SLOT, LOSS_SLOT])
        network = NetworkDiagram(clock, room["network"], tiles=0, edges=0)
        shown = network.units[-1]
        plane = UnitPlane(clock, shown, room["plane"], field=0, boundary=0, misses=0, lines=0)
        progress = [Readouts(clock, room["readouts"]), LossChart(clock, room["loss"])]
        total = UnitSum(clock, shown, self.in_place_of(room["readouts"], room["loss"]), scored=0)
        self.facts["activation"] = self.words.name_of(run.model.activation)

        self.show(network, plane)
        lighting = [network.to(tiles=1), plane.to(lines=np.ones(len(shown)))]
        yield self.beat(f"network.{self._kind_of_units()}", network.to(edges=1), lighting)
        counting_steps = self.show(*progress) or self.follow(clock)  # in the heading, if there are no readouts
        yield self.beat("output", plane.to(field=1, boundary=1, misses=1), counting_steps)
        if run.steps:
            yield self.beat(self.training_key(run, about_units=True), clock.play(10), hold=1)
        yield self.verdict()
        yield from self._one_by_one(network, plane, total, progress)
        yield from self._add_up(network, plane, total)

    def _one_by_one(
        self, network: NetworkDiagram, plane: UnitPlane, total: UnitSum, progress: Sequence[View]
    ) -> Iterator[Beat]:
        run = self.run
        clock = plane.clock
        weights, _ = run.final.layers[-1]
        for place, unit in enumerate(plane.units):
            alone = np.eye(len(plane.units))[place]
            clearing = []
            arriving = []
            singling_out = [
                clock.to(clock.only([unit], bias=False), run_time=0.7),
                network.to(0.7, emphasis=np.maximum(alone, DIM)),
                plane.to(0.7, lines=alone),
            ]
            if place == 0:
                clearing = [*self.hide(*progress), plane.to(0.5, boundary=0, misses=0)]
                arriving = self.show(total, run_time=0.7)
            yield self.beat(
                f"units.{self._role(unit)}",
                clearing,
                [*singling_out, *arriving],
                unit=symbol("h", unit + 1),
                weight=decimal(weights[unit, 0], signed=True),
                vote=class_name(self._favoured_class(weights[unit]), self.words),
            )

    def _add_up(self, network: NetworkDiagram, plane: UnitPlane, total: UnitSum) -> Iterator[Beat]:
        clock = plane.clock
        shown = plane.units
        nothing = np.zeros(len(shown))
        yield self.beat(
            "sum.bias",
            [clock.to(clock.only([])), network.to(emphasis=np.maximum(nothing, DIM)), plane.to(lines=nothing)],
            [plane.to(0.5, boundary=1, misses=1), total.to(0.5, scored=1)],
        )

        def summing(key: str, units: list[int], newest: int) -> Beat:
            shares = clock.only(units)
            added = np.isin(shown, units).astype(float)
            return self.beat(
                key,
                [clock.to(shares, run_time=1.5), network.to(emphasis=np.maximum(added, DIM)), plane.to(lines=added)],
                hold=1.5,
                unit=symbol("h", newest + 1),
                count=len(total.others),
                accuracy=percent(mixed(self.run.final, tuple(shares)).metrics.accuracy),
            )

        for count, unit in enumerate(shown, 1):
            yield summing("sum.unit", shown[:count], newest=unit)
        if total.others:
            yield summing("sum.rest", shown + total.others, newest=shown[-1])
        yield self.beat(f"sum.{self._ending()}", hold=2.4)

    def _kind_of_units(self) -> str:
        model = self.run.model
        if len(model.hidden) > 1:
            return "deep"
        if not model.plain_inputs:
            return "curves"
        return "relu" if model.activation_function.folds else "lines"

    def _role(self, unit: int) -> str:
        if hidden_units.dead(self.run.final)[unit]:
            return "dead"
        if hidden_units.silent(self.run.final)[unit]:
            return "silent"
        return "vote" if self.run.data.outputs == 1 else "favour"

    def _favoured_class(self, output_weights: np.ndarray) -> str:
        classes = self.run.data.classes
        if self.run.data.outputs > 1:
            return classes[output_weights.argmax()]
        return classes[1] if output_weights[0] > 0 else classes[0]

    def _ending(self) -> str:
        if self.run.solved:
            return "whole"
        return "short" if self.judge(self.run).ending == "stuck" else "plain"
