"""ReLU units as folded sheets, which add up to the score surface."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.orbit import Orbit
from xorjax.model import hidden_units
from xorjax.model.picture import bending_units, has_boundary
from xorjax.story.beat import Beat
from xorjax.story.facts import class_name
from xorjax.story.slots import SMALL_PLANE
from xorjax.story.storyboard import Storyboard
from xorjax.views import Mixer, ScoreSpace, UnitPlane
from xorjax.views.parts.notation import symbol
from xorjax.words.text import Math, decimal

MOST_SHOWN = 6
WEIGHTED_SUM = Math("bold(w) dot bold(x) + b", "w·x + b")


class Fold(Storyboard):
    """One unit's sheet folds, the others are added to it, and the plane z = 0 cuts their sum."""

    name = "fold"

    def story(self) -> Iterator[Beat]:
        run = self.run
        clock = Mixer(run)
        (strongest,) = hidden_units.leading(run.final, layer=0, most=1)
        leading = hidden_units.leading(run.final, layer=0, most=MOST_SHOWN)
        shown = [strongest, *(unit for unit in leading if unit != strongest)]
        room = self.layout(SMALL_PLANE, ScoreSpace.SLOT)
        plane = UnitPlane(clock, shown, room["plane"], field=0, boundary=0, misses=0)
        space = ScoreSpace(clock, shown, room["space"], own_colour=1, dots=0, misses=0, plane=0, cut=0)
        space.match(plane, plane.axes.box)
        clock.step = run.steps
        facing = space.facing(strongest)
        overview = space.clearest_view(near=facing.azimuth)  # chosen while the sheet is still the whole sum

        yield from self._one_unit(clock, plane, space, facing)
        yield from self._sum(clock, plane, space, overview)
        yield self.beat(
            "cut" if has_boundary(run.final) else "cut.absent",
            space.to(1.2, plane=1),
            [space.to(cut=1, misses=1), plane.to(boundary=1, misses=1)],
            space.to(1.8, shadow=1),
        )
        if run.steps:
            yield self.beat("rewind", clock.play(1.6, start=run.steps, end=0))
            circling = space.turn(overview._replace(azimuth=overview.azimuth + 9), run_time=8)
            yield self.beat(self.training_key(run, about_units=True), [clock.play(8), circling], hold=0.8)
        yield self.verdict()

    def _one_unit(self, clock: Mixer, plane: UnitPlane, space: ScoreSpace, facing: Orbit) -> Iterator[Beat]:
        """The trained network's strongest unit, first at weight 1 and then at its own."""
        run = self.run
        unit = plane.units[0]
        name = symbol("h", unit + 1)
        weight = self._output_weight(unit)
        alone = clock.only([unit], bias=False)
        clock.shares = alone / (weight or 1)
        crease = np.eye(len(plane.units))[0]
        plane.lines = crease
        space.creases = crease
        space.set(**facing._asdict(), folded=0, upright_name=(WEIGHTED_SUM,))
        self.facts |= {"unit": name, "weight": decimal(weight, signed=True)}

        self.show(plane, space)
        turning = space.turn(Orbit(facing.azimuth + 8, elevation=20), run_time=2.2)
        yield self.beat("sheet" if run.steps else "sheet.given", [self.follow(clock), turning])
        folding = "fold" if bending_units(run.final)[unit] else "fold.none"
        yield self.beat(folding, space.to(2.2, folded=1, upright_name=(name,)), hold=1.6)
        favoured = 1 if weight >= 0 else 0
        yield self.beat(
            f"scale.{self._scaling(unit)}",
            [
                clock.to(alone, run_time=2.2),
                space.to(2.2, own_colour=0, upright_name=(Math("z"),)),
                plane.to(2.2, field=1),
            ],
            vote=class_name(run.data.classes[favoured], self.words),
        )

    def _sum(self, clock: Mixer, plane: UnitPlane, space: ScoreSpace, overview: Orbit) -> Iterator[Beat]:
        """The other units join one by one, and then all that is left."""
        shown = plane.units
        for count, unit in enumerate(shown[1:], 2):
            added = shown[:count]
            creases = np.isin(shown, added).astype(float)
            yield self.beat(
                f"sum.{self._contribution(unit)}",
                [
                    plane.to(0.6, lines=creases),
                    space.to(0.6, creases=creases),
                    clock.to(clock.only(added, bias=False), run_time=1.8),
                ],
                hold=1.6,
                unit=symbol("h", unit + 1),
                weight=decimal(self._output_weight(unit), signed=True),
            )
        rest = self.run.model.hidden[0] - len(shown)
        everything = [clock.to(np.ones_like(clock.shares), run_time=1.6), space.turn(overview, run_time=2.4, dots=1)]
        yield self.beat("sum.rest" if rest else "sum.bias", everything, count=rest)

    def _output_weight(self, unit: int) -> float:
        weights, _ = self.run.final.layers[-1]
        return float(weights[unit, 0])

    def _scaling(self, unit: int) -> str:
        final = self.run.final
        if hidden_units.dead(final)[unit] or hidden_units.silent(final)[unit]:
            return "none"
        return "down" if self._output_weight(unit) < 0 else "up"

    def _contribution(self, unit: int) -> str:
        final = self.run.final
        if hidden_units.dead(final)[unit]:
            return "dead"
        adds_a_fold = bending_units(final)[unit] and not hidden_units.silent(final)[unit]
        return "unit" if adds_a_fold else "flat"
