"""ReLU units as folded sheets, which add up to the score surface."""

from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.model import hidden_units
from xorjax.model.picture import bending_units, has_boundary
from xorjax.story.beat import Beat, Cue
from xorjax.story.facts import class_name
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.fold.cast import TOP, Cast
from xorjax.views.parts.notation import symbol
from xorjax.words.text import Math, decimal

STEEPENED = 1.3  # the axis makes room for a scaled sheet, which would otherwise look no steeper
LOOKING = 1.8  # seconds to take in a new shape
OVER_THE_CUT = 36  # degrees of elevation, from which the boundary's shape can be read


class Fold(Storyboard):
    """The flat picture tilts, one unit's sheet folds, the others are laid on it, and the plane z = 0 cuts their sum."""

    name = "fold"

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.cast = cast = Cast(self)
        self._speak_of(cast.units[0])

        self.show(cast.space if self.is_left_out(cast.plane.place) else cast.plane)
        yield self._tilt()
        yield self._fold()
        yield self._scale()
        for place in range(1, len(cast.units)):
            yield self._add(place)
        yield self._complete_the_sum()
        yield self._cut()
        if run.steps:
            rewinding = cast.clock.play(2.2, start=run.steps, end=0)
            yield self.beat("rewind", [rewinding, *self._in_space(2.2, **cast.overview._asdict())])
            yield self.beat(self.training_key(run, about_units=True), cast.clock.play(6), hold=1.2)
        yield self.verdict().with_moves(*self._rise_to_the_top())

    def _tilt(self) -> Beat:
        cast = self.cast
        return self.beat(
            "sheet" if self.run.steps else "sheet.given",
            [self.follow(cast.clock), cast.plane.to(1.4, traced=1), cast.space.to(1.4, creases=cast.creases(1))],
            self.swap(cast.plane, cast.space, run_time=0.6) if cast.has_both_pictures else [],
            Cue("tilt"),
            [*self._in_space(1.8, **cast.facing._asdict(), own_colour=1), *self.show(cast.unit_formula, run_time=1.8)],
            Cue("height"),
            self._in_space(1.6, risen=1, dots=0, plane=1),
            hold=LOOKING,
        )

    def _fold(self) -> Beat:
        cast = self.cast
        return self.beat(
            "fold" if bending_units(self.run.final)[cast.units[0]] else "fold.none",
            cast.unit_formula.to(1.2, shown=1),
            Cue("below"),
            self._in_space(2.2, folded=1, plane=0, upright_name=(self.facts["unit"],)),
            hold=LOOKING,
        )

    def _scale(self) -> Beat:
        cast = self.cast
        first = cast.units[0]
        favoured = 1 if cast.output_weight(first) >= 0 else 0
        return self.beat(
            f"scale.{self._scaling(first)}",
            [
                *self.show(cast.sum_formula, run_time=0.2),
                *self.fly((cast.unit_formula.unit_name(), cast.sum_formula.unit_term(0))),
                *self.hide(cast.unit_formula),
                *self._in_space(1.2, room=cast.places.whole_sum),
            ],
            Cue("slope"),
            [
                cast.clock.to(cast.clock.only([first], bias=False), run_time=2),
                *self._in_space(2, heightened=STEEPENED, upright_name=self.words.label("so_far")),
            ],
            Cue("vote"),
            [*self._in_space(0.9, own_colour=0, field=1), cast.plane.to(0.9, field=1), *self.show(cast.key)],
            vote=class_name(self.run.data.classes[favoured], self.words),
            hold=LOOKING,
        )

    def _add(self, place: int) -> Beat:
        """The sheet of the unit at this `place` is scaled, carried over, and laid on the sum."""
        cast = self.cast
        stack = cast.stack
        index = place - 1  # in the stack
        so_far = np.arange(len(stack.cells)) <= index
        creases = cast.creases(place + 1)
        self._speak_of(cast.units[place])
        return self.beat(
            f"sum.{self._contribution(cast.units[place])}",
            self._bring_the_stack() if place == 1 else [],
            stack.to(1, scaled=so_far) if cast.has_space else [],
            Cue("add"),
            [stack.to(1.2, carried=so_far), *self.fly((stack.name_of(index), cast.sum_formula.unit_term(place)))],
            [
                cast.clock.to(cast.clock.only(cast.units[: place + 1], bias=False), run_time=1.4),
                cast.space.to(1.4, creases=creases),
                cast.plane.to(0.6, lines=creases),
            ],
            hold=LOOKING,
        )

    def _bring_the_stack(self) -> list[Animation]:
        cast = self.cast
        return [
            *self._in_space(2, **cast.overview._asdict(), room=cast.places.beside_the_stack, heightened=1),
            *self.hide(cast.key),  # the stack takes its room
            *self.show(cast.stack, run_time=2),
        ]

    def _complete_the_sum(self) -> Beat:
        cast = self.cast
        formula = cast.sum_formula
        rest = self.run.model.hidden[0] - len(cast.units)
        return self.beat(
            "sum.rest" if rest else "sum.bias",
            [
                *self.hide(cast.stack),
                cast.clock.to(np.ones_like(cast.clock.shares), run_time=1.6),
                formula.to(1, shown=formula.all_but_the_name()),
                *self._in_space(1.6, **cast.overview._asdict(), room=cast.places.whole_sum, heightened=1),
            ],
            Cue("score"),
            [formula.to(1, shown=1), *self._in_space(0.1, upright_name=(Math("z"),))],
            Cue("points"),
            [*self._in_space(1, dots=1), *self.show(cast.key)],
            count=rest,
            hold=LOOKING,
        )

    def _cut(self) -> Beat:
        return self.beat(
            "cut" if has_boundary(self.run.final) else "cut.absent",
            self._in_space(1.2, plane=1),
            Cue("cut"),
            [*self._in_space(1, cut=1, misses=1), self.cast.plane.to(boundary=1, misses=1), self.cast.key.to(misses=1)],
            Cue("boundary"),
            self._in_space(1.6, elevation=self.cast.space.raised(OVER_THE_CUT)),
            hold=LOOKING,
        )

    def _rise_to_the_top(self) -> list[list[Animation]]:
        cast = self.cast
        if not cast.has_space:
            return []
        rising = [*self._in_space(2.8, **TOP._asdict(), plane=0), *self.hide(cast.sum_formula, cast.key)]
        if not cast.has_both_pictures:
            return [rising]
        widening = cast.plane.to(1, opacity=1)  # for as long as the square takes to go
        return [rising, [*self.swap(cast.space, cast.plane, run_time=1), widening]]

    def _in_space(self, run_time: float, **targets: object) -> list[Animation]:
        """A move of the space's, which takes no time if `--panels` leaves the space out."""
        return [self.cast.space.to(run_time, **targets)] if self.cast.has_space else []

    def _speak_of(self, unit: int) -> None:
        self.facts |= {"unit": symbol("h", unit + 1), "weight": decimal(self.cast.output_weight(unit), signed=True)}

    def _scaling(self, unit: int) -> str:
        final = self.run.final
        if hidden_units.dead(final)[unit] or hidden_units.silent(final)[unit]:
            return "none"
        return "down" if self.cast.output_weight(unit) < 0 else "up"

    def _contribution(self, unit: int) -> str:
        final = self.run.final
        if hidden_units.dead(final)[unit]:
            return "dead"
        adds_a_fold = bending_units(final)[unit] and not hidden_units.silent(final)[unit]
        return "unit" if adds_a_fold else "flat"
