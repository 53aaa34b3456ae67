"""Each hidden unit learns a feature of its own, and the output adds them up."""

from collections.abc import Iterator
from dataclasses import replace

from manim import Animation

from xorjax.model import hidden_units
from xorjax.stage.mixer import mixed
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import View
from xorjax.views.by_scene.hidden_units.cast import Cast
from xorjax.views.parts.notation import symbol
from xorjax.views.text.columns import columns_to_explain
from xorjax.words.text import Text, decimal, percent

DIM = 0.22  # how strongly a unit shows while it is not the subject
FAINT_LINES = 0.35  # and its line, while the boundary is
ANSWER_SIZE = 40  # design pixels


class HiddenUnits(Storyboard):
    """One unit becomes a tile of the network, which trains. Each unit is shown alone, and then they are added up."""

    name = "hidden-units"

    def symbols_to_explain(self) -> list[Text]:
        return columns_to_explain(self.recipe.model.data)

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.facts["activation"] = self.words.name_of(run.model.activation)
        self.facts["units"] = sum(run.model.hidden)
        self.cast = cast = Cast(self)
        self.passing: list[View] = list(cast.numbers)  # what the next beat clears away

        self.show(cast.plane)
        yield self.beat(f"network.{self._kind_of_units()}", *self._one_unit(), *self._all_units())
        yield self._output()
        if run.steps:
            yield self.beat(self.training_key(run, about_units=True), cast.clock.play(9), hold=1)
        yield self._result()
        for unit in cast.units:
            yield self._alone(unit)
        yield self._bias()
        yield from self._add_up()
        yield self.beat(f"sum.{self._ending()}", Cue("boundary"), cast.plane.to(2, lines=0), hold=2)

    def _one_unit(self) -> list[Move | Cue]:
        """Its line, its activation, and a point that walks across the line in both pictures."""
        card = self.cast.card
        plane = self.cast.plane
        explaining = self.show(card)
        self.begun = True  # so that the network waits its turn, even with no plane on stage
        return [
            Cue("unit"),
            explaining,
            Cue("line"),
            plane.to(1.4, traced=1),
            Cue("activation"),
            [card.to(1.4, activated=1), plane.to(1.4, glows=self.cast.only([self.cast.first]))],
            [view.to(0.3, probe=1) for view in (card, plane)],
            Cue("side"),
            [view.to(2.6, walked=1) for view in (card, plane)],
        ]

    def _all_units(self) -> Iterator[Move | Cue]:
        """That picture shrinks into its place in the network, and the others follow."""
        cast = self.cast
        order = [cast.first, *(unit for unit in cast.units if unit != cast.first)]
        yield Cue("tile")
        yield [*self.hide(cast.card), cast.plane.to(0.5, probe=0)]
        yield [*self.show(cast.network), *cast.into_its_tile(order[:1], 1.3)]
        yield Cue("others")
        brisk = min(0.5, 2 / len(order))  # seconds, so that many units take no longer than a few
        for count in range(2, len(order) + 1):
            lit = order[:count]
            yield cast.plane.to(brisk, glows=cast.only(lit[-1:]), lines=cast.only(lit))
            yield cast.into_its_tile(lit, 1.5 * brisk)
        yield cast.network.to(1.2, reach=len(self.run.model.hidden))

    def _output(self) -> Beat:
        cast = self.cast
        network = cast.network
        weights, _ = self.run.at(0).layers[-1]
        heaviest = max(cast.units, key=lambda unit: abs(weights[unit]).max())
        negative = [unit for unit in cast.units if weights[unit].min() < 0]
        answering = cast.out_of_the_output(1.6)
        counting = self.show(*cast.numbers) or [self.follow(cast.clock)]  # or else in the heading
        return self.beat(
            "output",
            network.to(1.4, reach=len(self.run.model.hidden) + 1),
            Cue("answer"),
            answering,
            Cue("thick"),
            network.to(emphasis=cast.only([heaviest], DIM)),
            Cue("dashed"),
            network.to(emphasis=cast.only(negative, DIM)) if negative else [],
            [network.to(emphasis=1), cast.plane.resize(cast.plane.narrow_axes, 0.8), *counting],
            hold=0.8,
        )

    def _result(self) -> Beat:
        cast = self.cast
        pointing = self.point_at(cast.readouts.entry("accuracy"), run_time=1)
        verdict = replace(self.verdict(), hold=1)
        is_named = self.is_spoken(verdict, "loss") and "loss" in cast.readouts.cells
        at_loss = [*self.release(), *self.point_at(cast.readouts.entry("loss"), run_time=1)] if is_named else []
        return verdict.with_moves(pointing, cast.plane.to(1.8, lines=FAINT_LINES), Cue("loss"), at_loss)

    def _clearing(self) -> list[Animation]:
        """Back to a wide, empty plane."""
        clock = self.cast.clock
        plane = self.cast.plane
        emptying = [plane.to(0.6, lines=0, boundary=0, misses=0), plane.resize(plane.whole_axes, 0.6)]
        leaving = self.hide(*self.passing, run_time=0.25)
        return [*self.release(0.2), *leaving, clock.to(clock.only([], bias=False), 0.6), *emptying]

    def _alone(self, unit: int) -> Beat:
        """Its tile fills the plane, and its weight turns it into a vote."""
        cast = self.cast
        network = cast.network
        weights, _ = self.run.final.layers[-1]
        clearing = [*self._clearing(), network.to(0.6, emphasis=cast.only([unit], DIM))]
        product = cast.product(unit)
        self.passing = [product]
        unfolding = cast.out_of_its_tile(unit, 1.1)
        naming = self.show(product, run_time=0.4) or self.show()  # without it, the rest move to the middle
        return self.beat(
            self._role(unit),
            clearing,
            unfolding,
            Cue("weight"),
            [
                *naming,
                *self.fly((network.unit_weight(unit), product.term(0)), run_time=1),
                *self.fly((network.unit_name(unit), product.term(2)), run_time=1),
            ],
            Cue("vote"),
            [cast.clock.to(cast.clock.only([unit], bias=False), 1.2), cast.plane.to(1.2, glows=0)],
            hold=1,
            unit=symbol("h", unit + 1),
            weight=decimal(weights[unit, 0], signed=True),
            vote=self._class_name(hidden_units.favoured_by_unit(self.run.final, unit)),
        )

    def _bias(self) -> Beat:
        """The network lines up as a sum, of which only the bias counts."""
        cast = self.cast
        clearing = [*self._clearing(), cast.network.to(0.6, emphasis=1)]
        lining_up = cast.network_into_sum(1.2)
        favoured = hidden_units.favoured_by_bias(self.run.final)
        self.passing = []
        if favoured is not None and cast.plane in self.on_stage:
            answer = self.words.label("everywhere", name=self._class_name(favoured))
            self.passing = [cast.tag([answer], ANSWER_SIZE)]
        dimming = [cast.total.to(emphasis=DIM, rest=DIM), cast.network.to(emphasis=DIM)]
        answering = [cast.plane.to(1.4, hatched=1), *(self.show(*self.passing) if self.passing else [])]
        return self.beat(
            "sum.bias",
            clearing,
            lining_up,
            Cue("bias"),
            [*dimming, cast.clock.to(cast.clock.only([]))],
            Cue("same"),
            answering,
            [cast.plane.to(0.5, boundary=1, misses=1), cast.total.to(0.5, scored=1)],
            hold=1,
        )

    def _add_up(self) -> Iterator[Beat]:
        """Each tile takes on its weight, and is laid on the sum."""
        cast = self.cast
        for count in range(1, len(cast.units) + 1):
            added = cast.units[:count]
            lit = cast.only(added, DIM)
            weighing = [
                cast.total.to(0.6, emphasis=lit, weighted=cast.only(added[-1:])),
                cast.network.to(0.6, emphasis=lit),
            ]
            clearing = self.hide(*self.passing, run_time=0.6) if self.passing else []
            yield self._summing("sum.unit", added[:-1], added, [*weighing, *clearing], cast.onto_the_sum(added, 1.5))
        if cast.total.others:
            everything = cast.units + cast.total.others
            joining = [cast.total.to(rest=1), cast.clock.to(cast.clock.only(everything), 2)]
            yield self._summing("sum.rest", cast.units, everything, joining)

    def _summing(self, key: str, before: list[int], added: list[int], *moves: Move) -> Beat:
        cast = self.cast
        accuracy = self._accuracy_of(added)
        if accuracy == self._accuracy_of(before):
            key = self.words.variant(key, "same")
        newest = symbol("h", added[: len(cast.units)][-1] + 1)
        count = len(cast.total.others)
        return self.beat(key, *moves, Cue("landed"), hold=1, unit=newest, count=count, accuracy=accuracy)

    def _accuracy_of(self, units: list[int]) -> str:
        """With the bias and these `units` alone, as it is written."""
        return percent(mixed(self.run.final, tuple(self.cast.clock.only(units))).metrics.accuracy)

    def _class_name(self, index: int) -> Text:
        return class_name(self.run.data.classes[index], self.words)

    def _kind_of_units(self) -> str:
        model = self.run.model
        if len(model.hidden) > 1:
            return "deep"
        if not model.plain_inputs:
            return "curves"
        return "relu" if model.activation_function.folds else "lines"

    def _role(self, unit: int) -> str:
        if hidden_units.dead(self.run.final)[unit]:
            return "units.dead"
        if hidden_units.silent(self.run.final)[unit]:
            return "units.silent"
        if self.run.data.outputs > 1:
            return "units.favour"
        low, _ = self.run.model.activation_function.bounds or (0, 0)
        return self.words.variant("units.vote", "signed") if low < 0 else "units.vote"

    def _ending(self) -> str:
        if self.run.solved:
            return "whole"
        return "short" if self.judge(self.run).ending == "stuck" else "plain"
