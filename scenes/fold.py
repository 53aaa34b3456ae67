"""ReLU units as folded sheets, which add up to the score surface."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.geometry.orbit import Orbit
from xorjax.model import hidden_units
from xorjax.model.picture import bending_units, has_boundary
from xorjax.story.beat import Beat
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views import Mixer, ScoreSpace, UnitPlane
from xorjax.views.parts.notation import symbol
from xorjax.words.text import Math, decimal

MOST_SHOWN = 6


class Fold(Storyboard):
    name = "fold"

    def story(self) -> Iterator[Beat]:
        run, clock = self.run, Mixer(self.run)
        (first,) = hidden_units.leading(run.final, 0, 1)
        shown = [first, *(unit for unit in hidden_units.leading(run.final, 0, MOST_SHOWN) if unit != first)]
        room = self.layout(Slot("plane", 680, 720, square=True), ScoreSpace.SLOT)
        plane = UnitPlane(clock, shown, room["plane"], field=0, boundary=0, misses=0)
        space = ScoreSpace(clock, shown, room["space"], own_colour=1, dots=0, misses=0, plane=0, cut=0)
        space.match(plane, plane.axes.box)
        weight, each = float(run.final.layers[-1][0][first, 0]), np.eye(len(shown))
        clock.step, view = run.steps, space.facing(first)
        overview = space.clearest_view(near=view.azimuth)

        # The story opens on the trained network's strongest unit, at weight 1.
        clock.shares = clock.only([first], bias=False) / (weight or 1)
        plane.lines = space.creases = each[0]
        space.configure(**view._asdict(), folded=0, upright_name=(Math("bold(w) dot bold(x) + b", "w·x + b"),))
        self.facts |= {"unit": symbol("h", first + 1), "weight": decimal(weight, signed=True)}
        self.show(plane, space)
        folds = bending_units(run.final)
        dead = hidden_units.dead(run.final)
        silent = hidden_units.silent(run.final)
        yield self.beat(
            "sheet" if run.steps else "sheet.given", [self.follow(clock), space.turn(Orbit(view.azimuth + 8, 20), 2.2)]
        )
        yield self.beat(
            "fold" if folds[first] else "fold.none",
            space.to(2.2, folded=1, upright_name=(self.facts["unit"],)),
            hold=1.6,
        )
        yield self.beat(
            "scale.none" if dead[first] or silent[first] else "scale.down" if weight < 0 else "scale.up",
            [
                clock.to(clock.only([first], bias=False), 2.2),
                space.to(2.2, own_colour=0, upright_name=(Math("z"),)),
                plane.to(2.2, field=1),
            ],
            vote=class_name(run.data.classes[weight >= 0], self.words),
        )
        for count, unit in enumerate(shown[1:], 2):
            creases = each[:count].sum(0)
            yield self.beat(
                "sum.dead" if dead[unit] else "sum.unit" if folds[unit] and not silent[unit] else "sum.flat",
                [
                    plane.to(0.6, lines=creases),
                    space.to(0.6, creases=creases),
                    clock.to(clock.only(shown[:count], bias=False), 1.8),
                ],
                hold=1.6,
                unit=symbol("h", unit + 1),
                weight=decimal(run.final.layers[-1][0][unit, 0], signed=True),
            )
        rest = run.model.hidden[0] - len(shown)
        everything = [clock.to(np.ones_like(clock.shares), 1.6), space.turn(overview, 2.4, dots=1)]
        yield self.beat("sum.rest" if rest else "sum.bias", everything, count=rest)
        yield self.beat(
            "cut" if has_boundary(run.final) else "cut.absent",
            space.to(1.2, plane=1),
            [space.to(cut=1, misses=1), plane.to(boundary=1, misses=1)],
            space.to(1.8, shadow=1),
        )
        if run.steps:
            yield self.beat("rewind", clock.play(1.6, start=run.steps, end=0))
            circling = space.turn(overview._replace(azimuth=overview.azimuth + 9), 8)
            yield self.beat(self.training_key(run, about_units=True), [clock.play(8), circling], hold=0.8)
        yield self.verdict()
