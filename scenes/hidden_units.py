"""Each hidden unit learns a feature of its own, and the output adds them up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import GAP, Slot
from xorjax.model import hidden_units
from xorjax.paint.pen import Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.mixer import mixed
from xorjax.stage.tween import Tween, window
from xorjax.story.beat import Beat, Cue, Move, sort_out
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import Formula, InputSpace, LossChart, Mixer, NetworkDiagram, Readouts, Term, UnitSum, View
from xorjax.views.parts.notation import symbol
from xorjax.views.units.glow_plane import GlowPlane
from xorjax.views.units.probe import walk_across
from xorjax.views.units.unit_card import UnitCard
from xorjax.views.units.vote import TIMES, Vote
from xorjax.words.text import decimal, percent

DIM = 0.22  # how strongly a unit shows while it is not the subject
FAINT_LINES = 0.4  # and its line, while the boundary is
TAKING_OFF = partial(window, 0, 0.3)  # the stretch of a flight in which what it leaves fades
LANDING = partial(window, 0.92, 1)  # and that in which what it lands as takes over
SINKING = partial(window, 0.35, 1)  # and that in which a vote that is laid on the sum comes to count
LAYING = 1.8  # seconds
LANDSCAPE_TILES = 8
PORTRAIT_TILES = 7
SQUARE_TILES = 5

# In design pixels.
SIDE_WIDTH = 360
READOUT_ROW = 106
LOSS_SLOT = Slot("loss", SIDE_WIDTH, 400)
STRIP_SLOT = Readouts.SLOT._replace(wide=True)
NETWORK_NARROWING = 60  # what the diagram gives up to the plane
SQUARE_WIDENING = 240  # and what it gains in a square frame, so that its tiles can be seen
PORTRAIT_NETWORK = Slot("network", 750, 540)
WIDEST_CARD = 900
PANORAMIC = 2400  # the width from which the readouts fit in one row
PRODUCT_SIZE = 64


class HiddenUnits(Storyboard):
    """One unit becomes a tile of the network, which trains. Each unit is shown alone, and then they are added up."""

    name = "hidden-units"

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.facts["activation"] = self.words.name_of(run.model.activation)
        self.clock = Mixer(run)
        room = self._rooms()
        self.network = NetworkDiagram(self.clock, room["network"], most_tiles=self._most_tiles(), reach=0, emphasis=0)
        self.units = self.network.units[-1]
        bare = GlowPlane(self.clock, self.units, room["plane"], field=0, boundary=0, misses=0, lines=0, traced=0)
        self.plane = GlowPlane(self.clock, self.units, room["plane"])
        self.total = UnitSum(self.clock, self.units, room["sum"], scored=0)
        readouts = Readouts(self.clock, room["readouts"])
        self.beside: list[View] = [readouts]  # all that stands where the sum will
        if "loss" in room:
            self.beside.append(LossChart(self.clock, room["loss"]))

        yield self._one_unit_then_all(bare, room["card"])
        yield self._output(bare)
        if run.steps:
            yield self.beat(self.training_key(run, about_units=True), self.clock.play(10), hold=1)
        pointing = self.point_at(readouts.entry("accuracy"), run_time=1)
        moves, _ = sort_out([self.plane.to(1.6, lines=FAINT_LINES), pointing], marks={})
        yield replace(self.verdict(), moves=moves)
        yield from self._one_by_one()
        yield from self._add_up()

    def _most_tiles(self) -> int:
        """Each has beats of its own, which users' recordings are numbered by. So these counts must stay."""
        if self.landscape:
            return LANDSCAPE_TILES
        return SQUARE_TILES if self.square else PORTRAIT_TILES

    def _rooms(self) -> dict[str, Box]:
        """A box for each panel. The numbers stand in a column in a wide frame, and otherwise in a strip."""
        diagram = NetworkDiagram.slot(self.run.model)
        panels = self.recipe.output.panels or ()
        if self.landscape or "loss" in panels:
            rows = 4 if len(self.run.data.held_out) else 3
            column = Slot("readouts", SIDE_WIDTH, rows * READOUT_ROW, strip=True)
            is_roomy = self.body.width > PANORAMIC or set(panels) == {"readouts", "loss"}
            numbers = [Readouts.SLOT if is_roomy else column, LOSS_SLOT]
            room = self.layout(diagram._replace(width=diagram.width - NETWORK_NARROWING), InputSpace.SLOT, numbers)
            room["sum"] = self.in_place_of(room["readouts"], room["loss"])
        else:
            widened = diagram._replace(width=diagram.width + SQUARE_WIDENING)
            upright = diagram if self.run.model.hidden[-1] > SQUARE_TILES else PORTRAIT_NETWORK
            room = self.layout(widened if self.square else upright, InputSpace.SLOT, STRIP_SLOT)
            room["sum"] = room["readouts"]
        card = room["network"]
        if self.landscape and not self.is_left_out(card):  # it takes the width that the numbers will have
            width = min(WIDEST_CARD, self.body.width - room["plane"].width - GAP)
            card = card.inset(left=min(card.width - width, 0))
        return room | {"card": card}

    def _among_units(self, chosen: Sequence[int], others: float = 0) -> np.ndarray:
        """A strength for each unit that has a tile: full for those `chosen`, and that of the `others` for the rest."""
        return np.where(np.isin(self.units, chosen), 1, others)

    def _one_unit_then_all(self, plane: GlowPlane, room: Box) -> Beat:
        start = self.clock.unmixed()
        first = max(self.units, key=lambda unit: walk_across(start, unit).crosses)
        order = [first, *(unit for unit in self.units if unit != first)]
        card = UnitCard(self.clock, first, self._colour(first), room, activated=0)
        plane.set(probed=first, lines=self._among_units([first]))
        self.show(plane)
        explaining = self.show(card)
        self.begun = True  # so that the network waits its turn, even with no plane on stage
        moves: list[Move | Cue] = [
            Cue("unit"),
            explaining,
            Cue("line"),
            plane.to(1.4, traced=1),
            Cue("activation"),
            [card.to(1.4, activated=1), plane.to(1.4, glows=self._among_units([first]))],
            [view.to(0.3, probe=1) for view in (card, plane)],
            Cue("side"),
            [view.to(3, walked=1) for view in (card, plane)],
            Cue("tile"),
            [*self.hide(card), plane.to(0.5, probe=0)],
            self.show(self.network, run_time=0.7),
            self._becoming_a_tile(plane, order[:1], 1.3),
            Cue("others"),
        ]
        brisk = min(0.5, 2 / len(order))  # seconds, so that many units take no longer than a few
        for count in range(2, len(order) + 1):
            lit = order[:count]
            moves.append(plane.to(brisk, glows=self._among_units(lit[-1:]), lines=self._among_units(lit)))
            moves.append(self._becoming_a_tile(plane, lit, 1.5 * brisk))
        wiring = self.network.to(1.2, reach=len(self.run.model.hidden))
        return self.beat(f"network.{self._kind_of_units()}", *moves, wiring)

    def _becoming_a_tile(self, plane: GlowPlane, placed: Sequence[int], run_time: float) -> Move:
        """The last of the units `placed` leaves the plane for the network."""
        unit = placed[-1]
        return [
            *self.fly((plane.glow(unit), self.network.unit(unit)), run_time=run_time, reveals=False),
            Tween(plane, run_time, TAKING_OFF, glows=0),
            Tween(self.network, run_time, LANDING, emphasis=self._among_units(placed)),
        ]

    def _output(self, bare: GlowPlane) -> Beat:
        """The prediction grows out of the output's node, over the `bare` plane."""
        network = self.network
        return self.beat(
            "output",
            network.to(1.4, reach=len(self.run.model.hidden) + 1),
            Cue("answer"),
            self.grow(network.output(0), self.plane, 1.6),
            self.hide(bare, run_time=0.3),
            *self._telling_edges_apart(),
            [network.to(emphasis=1), *(self.show(*self.beside) or [self.follow(self.clock)])],  # or in the heading
        )

    def _telling_edges_apart(self) -> Iterator[Move | Cue]:
        weights, _ = self.clock.unmixed().layers[-1]
        heaviest = max(self.units, key=lambda unit: abs(weights[unit]).max())
        negative = [unit for unit in self.units if weights[unit].min() < 0]
        for mark, units in (("thick", [heaviest]), ("dashed", negative)):
            if units:
                yield Cue(mark)
                yield self.network.to(emphasis=self._among_units(units, DIM))

    def _one_by_one(self) -> Iterator[Beat]:
        """Each tile fills the plane, and its weight turns it into a vote."""
        clock = self.clock
        network = self.network
        weights, _ = self.run.final.layers[-1]
        for unit in self.units:
            alone = self._among_units([unit])
            colour = self._colour(unit)
            name = symbol("h", unit + 1)
            terms = [Term([*self._written_weight(unit), TIMES], colour), Term(name, colour, tight=True)]
            product = Formula([terms], self.total.place, size=PRODUCT_SIZE)
            clearing = [
                *self.release(0.2),
                *self.hide(*self.beside),
                clock.to(clock.only([], bias=False), run_time=0.5),
                self.plane.to(0.5, lines=0, boundary=0, misses=0),
                network.to(0.5, emphasis=self._among_units([unit], DIM)),
            ]
            self.beside.append(product)
            flying_out = [
                *(self.show(product, run_time=0.3) or self.show()),  # without it, the rest move to the middle
                *self.fly((network.unit(unit), self.plane.glow(unit)), run_time=1.1, reveals=False),
                *self.fly((network.unit_name(unit), product.term(1)), run_time=1.1),
                Tween(self.plane, 1.1, LANDING, glows=alone, lines=alone),
            ]
            yield self.beat(
                f"units.{self._role(unit)}",
                clearing,
                flying_out,
                Cue("weight"),
                self.fly((network.unit_weight(unit), product.term(0)), run_time=1),
                Cue("vote"),
                [clock.to(clock.only([unit], bias=False), run_time=1.4), self.plane.to(1.4, glows=0)],
                unit=name,
                weight=decimal(weights[unit, 0], signed=True),
                vote=class_name(self._favoured_class(weights[unit]), self.words),
            )

    def _add_up(self) -> Iterator[Beat]:
        clock = self.clock
        network = self.network
        plane = self.plane
        total = self.total
        emptying = [clock.to(clock.only([], bias=False)), network.to(emphasis=DIM), plane.to(lines=0)]
        yield self.beat(
            "sum.bias",
            [*self.hide(*self.beside), *emptying],
            self.show(total, run_time=0.4),
            Cue("bias"),
            [*self.fly((network.output(0), total.bias())), clock.to(clock.only([]), run_time=1.2)],
            [plane.to(0.5, boundary=1, misses=1), total.to(0.5, scored=1)],
        )
        for count, unit in enumerate(self.units, 1):
            yield self._summing("sum.unit", self.units[:count], *self._laying_on(self.units[:count]), newest=unit)
        if total.others:
            everything = self.units + total.others
            joining = [*self.fly((network.output(0), total.unit(total.others[0]))), clock.to(clock.only(everything), 2)]
            yield self._summing("sum.rest", everything, joining, newest=self.units[-1])
        yield self.beat(f"sum.{self._ending()}", Cue("boundary"), plane.to(2, lines=0), hold=2.4)

    def _laying_on(self, added: list[int]) -> list[Move]:
        """The last of the units `added` flies out, takes on its weight, and is laid on the sum as its term joins it."""
        unit = added[-1]
        network = self.network
        vote = Vote(self.clock, unit, self._colour(unit), self._written_weight(unit), network.place)
        flying_out = [*self.grow(network.unit(unit), vote, 0.8), network.to(0.8, emphasis=DIM)]
        weighing = [vote.to(1, weighted=1)] if vote in self.on_stage else []
        laying = [
            *self.fly((vote.term(), self.total.unit(unit)), run_time=LAYING),
            Tween(self.clock, LAYING, SINKING, shares=self.clock.only(added)),
            Tween(self.plane, LAYING, SINKING, lines=self._among_units(added)),
            network.to(emphasis=self._among_units(added, DIM)),
        ]
        leaving = self.hide(vote)
        if leaving and self.plane in self.on_stage:
            leaving = vote.gliding(self.home_of(vote), self.home_of(self.plane), LAYING)
        return [flying_out, weighing, [*laying, *leaving]]

    def _summing(self, key: str, added: list[int], *moves: Move, newest: int) -> Beat:
        accuracy = mixed(self.run.final, tuple(self.clock.only(added))).metrics.accuracy
        name = symbol("h", newest + 1)
        return self.beat(key, *moves, hold=1, unit=name, count=len(self.total.others), accuracy=percent(accuracy))

    def _written_weight(self, unit: int) -> list[Writing]:
        weights, _ = self.run.final.layers[-1]
        return self.total.written_weight(unit, weights)

    def _colour(self, unit: int) -> Colour:
        return self.network.theme.unit(self.units.index(unit))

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
