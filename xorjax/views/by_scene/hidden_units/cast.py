"""The views of the hidden-units scene, each in its place, and the flights between its tiles and its plane."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.paint.pen import Writing
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.tween import Tween, window
from xorjax.story.storyboard import Storyboard
from xorjax.views import InputSpace, LossChart, Mixer, NetworkDiagram, Readouts, Term, View
from xorjax.views.by_scene.hidden_units.glow_plane import GlowPlane
from xorjax.views.by_scene.hidden_units.plated_formula import PlatedFormula, emptiest_place
from xorjax.views.by_scene.hidden_units.probe import walk_across
from xorjax.views.by_scene.hidden_units.tile_sum import TIMES, TileSum
from xorjax.views.by_scene.hidden_units.unfolding import Picture, Unfolding
from xorjax.views.by_scene.hidden_units.unit_card import UnitCard
from xorjax.views.by_scene.hidden_units.unit_pictures import draw_glow, draw_prediction
from xorjax.views.charts.network_diagram import weight_text
from xorjax.views.parts.notation import symbol

# Each tile has beats of its own, which users' recordings are numbered by. So these counts must stay.
PORTRAIT_TILES = 7
SQUARE_TILES = 5

# Stretches of a vote's flight, as shares of its time. Its picture goes as it comes to count in the plane's.
LANDING = partial(window, 0, 0.55)
THINNING = partial(window, 0.45, 0.8)
SINKING = partial(window, 0.5, 1)

# In design pixels.
PLANE_SLOT = Slot("plane", 700, 790)
LOSS_SLOT = Slot("loss", 340, 400)
STRIP_SLOT = Readouts.SLOT._replace(wide=True)
PORTRAIT_NETWORK = Slot("network", 750, 540)
READOUT_ROW = 106
SQUARE_WIDENING = 100  # of the diagram, so that its tiles can be seen
PANORAMIC = 2400  # the width from which the readouts fit in one row
PRODUCT_SIZE = 60


class Cast:
    """A large plane beside a column, which holds one unit's card, then the network, and last the sum.

    The plane draws in while the numbers stand beside it.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        self.stage = stage
        self.clock = clock = Mixer(stage.run)
        room = self._rooms()
        self.network = NetworkDiagram(clock, room["network"], most_tiles=self._most_tiles(), reach=0, emphasis=0)
        self.units = self.network.units[-1]
        self.first = max(self.units, key=lambda unit: walk_across(stage.run.at(0), unit).crosses)
        self.card = UnitCard(clock, self.first, self.colour(self.first), room["network"], activated=0)
        narrow = InputSpace(clock, room["plane"], fills=True)
        self.plane = GlowPlane(clock, self.units, room["wide"], narrow, field=0, boundary=0, misses=0, traced=0)
        self.plane.set(probed=self.first, lines=self.only([self.first]))
        self.readouts = Readouts(clock, room["readouts"])
        self.numbers: list[View] = [self.readouts]
        if "loss" in room:
            self.numbers.append(LossChart(clock, room["loss"]))
        self.total = TileSum(clock, self.units, room["sum"], scored=0)
        self.has_total = not stage.is_left_out(room["sum"])

    # Layout

    def _most_tiles(self) -> int | None:
        if self.stage.landscape:
            return None
        return SQUARE_TILES if self.stage.square else PORTRAIT_TILES

    def _training_rooms(self) -> dict[str, Box]:
        """The numbers stand in a column in a wide frame, and otherwise in a strip."""
        stage = self.stage
        diagram = NetworkDiagram.slot(stage.run.model)
        panels = stage.recipe.output.panels or ()
        if stage.landscape or "loss" in panels:
            rows = 4 if len(stage.run.data.held_out) else 3
            column = Slot("readouts", LOSS_SLOT.width, rows * READOUT_ROW, strip=True)
            is_roomy = stage.body.width > PANORAMIC or set(panels) == {"readouts", "loss"}
            return stage.layout(diagram, PLANE_SLOT, [Readouts.SLOT if is_roomy else column, LOSS_SLOT])
        if stage.square:
            diagram = diagram._replace(width=diagram.width + SQUARE_WIDENING)
        elif stage.run.model.hidden[-1] <= SQUARE_TILES:
            diagram = PORTRAIT_NETWORK
        return stage.layout(diagram, PLANE_SLOT, STRIP_SLOT)

    def _rooms(self) -> dict[str, Box]:
        """Those, and where the sum and the wide plane stand once the numbers have gone."""
        stage = self.stage
        room = self._training_rooms()
        numbers = stage.in_place_of(*(room[name] for name in ("readouts", "loss") if name in room))
        plane = room["plane"]
        if stage.is_left_out(numbers):
            return room | {"sum": numbers, "wide": plane}
        if stage.is_left_out(room["network"]):
            is_strip = numbers.height < 2 * READOUT_ROW  # which has no room for tiles
            return room | {"sum": stage.in_place_of(numbers, name="sum") if is_strip else numbers, "wide": plane}
        return room | {"sum": room["network"], "wide": plane if stage.is_left_out(plane) else _spread(plane, numbers)}

    def tag(self, terms: Sequence[Term | Writing], size: int = PRODUCT_SIZE) -> PlatedFormula:
        """A label of these `terms`, in type of at most this `size`: on the plane, or else in the sum's place."""
        if not self.stage.is_left_out(self.plane.place):
            box, align = emptiest_place(self.plane)
            return PlatedFormula([terms], box, size=size, align=align)
        is_free = self.stage.is_left_out(self.network.place)
        return PlatedFormula([terms], self.total.place if is_free else self.plane.place, size=size)

    def product(self, unit: int) -> PlatedFormula:
        """A label of three terms: the weight of `unit`, a times sign, and its name."""
        colour = self.colour(unit)
        weight = self.total.written_weight(unit)
        if self.stage.run.data.outputs == 1:  # as the network writes it, so that a copy lands on its own shape
            weights, _ = self.stage.run.final.layers[-1]
            weight = list(weight_text(weights[unit, 0]))
        name = symbol("h", unit + 1)
        return self.tag([Term(weight, colour), Term(TIMES, colour, tight=True), Term(name, colour, tight=True)])

    # Units

    def colour(self, unit: int) -> Colour:
        """That of `unit` in every panel."""
        return self.network.theme.unit(self.units.index(unit))

    def only(self, chosen: Sequence[int], others: float = 0) -> np.ndarray:
        """A strength for each unit that has a tile: full for those `chosen`, and that of the `others` for the rest."""
        return np.where(np.isin(self.units, chosen), 1, others)

    # Moves

    def into_its_tile(self, placed: Sequence[int], run_time: float) -> list[Animation]:
        """The last of the units `placed` leaves the plane for the network, in `run_time` seconds."""
        unit = placed[-1]
        flight = self._flight(self.network.unit(unit), self._glow(unit), self.colour(unit), run_time, outwards=False)
        return [
            *flight,
            Tween(self.plane, run_time, _at_once if flight else SINKING, glows=0),
            Tween(self.network, run_time, _at_last if flight else SINKING, emphasis=self.only(placed)),
        ]

    def out_of_its_tile(self, unit: int, run_time: float) -> list[Animation]:
        """The output of `unit` comes to fill the plane, in `run_time` seconds."""
        flight = self._flight(self.network.unit(unit), self._glow(unit), self.colour(unit), run_time)
        alone = self.only([unit])
        return [*flight, Tween(self.plane, run_time, _at_last if flight else SINKING, glows=alone, lines=alone)]

    def out_of_the_output(self, run_time: float) -> list[Animation]:
        """What the network first predicts comes to fill the plane, in `run_time` seconds."""
        picture = partial(draw_prediction, snapshot=self.stage.run.at(0))
        flight = self._flight(self.network.output(0), picture, self.plane.theme.muted, run_time, sinks=True)
        return [*flight, Tween(self.plane, run_time, SINKING, field=1, boundary=1, misses=1)]

    def onto_the_sum(self, added: Sequence[int], run_time: float) -> list[Animation]:
        """The vote of the last of the units `added` is laid on the plane, and counts there, in `run_time` seconds."""
        unit = added[-1]
        tile = self.total.tile(unit) if self.has_total else self.network.unit(unit)
        return [
            *self._flight(tile, partial(self.total.draw_vote, unit=unit), self.colour(unit), run_time, sinks=True),
            Tween(self.clock, run_time, SINKING, shares=self.clock.only(added)),
            Tween(self.plane, run_time, SINKING, lines=self.only(added), hatching=0),
            self.total.to(run_time / 3, weighted=0),  # beside its weight, the tile is the unit alone
        ]

    def network_into_sum(self, run_time: float) -> list[Animation]:
        """The tiles, with their names, leave the network and line up as a sum, in `run_time` seconds."""
        stage = self.stage
        network = self.network
        total = self.total
        if not self.has_total:
            return []
        moves = stage.show(total, run_time=run_time)  # the weights come in place, as their way is over the tiles
        for unit in self.units:
            moves += stage.fly((network.unit(unit), total.tile(unit)), run_time=run_time)
            moves += stage.fly((network.unit_name(unit), total.unit_name(unit)), run_time=run_time)
        return [*moves, *stage.hide(network, run_time=run_time / 3)]

    def _glow(self, unit: int) -> Picture:
        return lambda pen, axes: draw_glow(pen, axes, self.clock.unmixed(), unit, self.colour(unit))

    def _flight(
        self,
        tile: Anchor,
        picture: Picture,
        rim: Colour,
        run_time: float,
        *,
        outwards: bool = True,
        sinks: bool = False,
    ) -> list[Animation]:
        """Nothing, unless both ends are on stage. One that `sinks` fades into what the plane shows."""
        stage = self.stage
        if tile.part.view not in stage.on_stage or self.plane not in stage.on_stage:
            return []
        copy = Unfolding(stage.design_frame, tile, self.plane, picture, rim)
        stage.add(copy)
        copy.unfolded = 0 if outwards else 1
        showing = copy.to(run_time, opacity=_under_way)
        if sinks:
            return [showing, Tween(copy, run_time, LANDING, unfolded=1), Tween(copy, run_time, THINNING, filled=0)]
        return [showing, copy.to(run_time, unfolded=1 - copy.unfolded)]


def _spread(plane: Box, numbers: Box) -> Box:
    """`plane`, grown over the `numbers` that stand at its right or under it."""
    if numbers.left >= plane.right:
        return plane._replace(width=numbers.right - plane.left)
    return plane._replace(height=max(numbers.bottom, plane.bottom) - plane.top)


def _at_once(share: float) -> float:
    return 1 if share > 0 else 0


def _at_last(share: float) -> float:
    return 1 if share >= 1 else 0


def _under_way(share: float) -> float:
    return 1 if 0 < share < 1 else 0
