"""A hidden layer bends the input plane until a flat boundary will do."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from manim import Animation, Wait

from xorjax.model.picture import bending_units, has_boundary
from xorjax.stage.tween import Tween, steady, window
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.warp.cast import Cast

LANDING = partial(window, 0.9, 1)  # the stretch of a flight in which what it lands as takes over
COLOURED = {"field": 1, "boundary": 1, "misses": 1, "ringed": 0, "tagged": 0}


class Warp(Storyboard):
    """The grid goes through the trained network, is cut, and carries the cut back. Then training is replayed."""

    name = "warp"

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.facts["activation"] = self.words.name_of(run.model.activation)
        self.cast = Cast(self)

        self.show(self.cast.front)
        yield self._grid()
        for layer, width in enumerate(run.model.hidden):
            sums = 2 * layer + 1  # each layer has two stages: its weighted sums, and its activation
            yield self.beat(f"linear.{self._mapping(layer)}", *self._go_to(sums), hold=1.5, units=width)
            yield self.beat(f"activation.{self._effect(layer)}", *self._go_to(sums + 1), hold=1.8)
        yield self.beat(self._sorting(), *self._cut(), hold=2.5)
        yield self.beat("back" if has_boundary(run.final) else "back.absent", *self._go_back(), hold=2)
        if run.steps:
            rewinding = self.cast.clock.play(1.4, start=run.steps, end=0)
            yield self.beat("rewind", *self._bend_again(), Cue("back"), rewinding, hold=1)
            yield self.beat(self.training_key(run, about_units=True), self.cast.clock.play(6), hold=1.4)
        yield self.verdict().with_moves(*self._check_the_sides())

    def _grid(self) -> Beat:
        front = self.cast.front
        return self.beat(
            "grid" if self.run.steps else "grid.given",
            [self.follow(self.cast.clock), front.to(2.2, traced=1)],
            Cue("point"),
            front.to(0.7, ringed=1),
            front.to(0.7, tagged=1),
            hold=1,
        )

    def _go_to(self, stage: int) -> Iterator[Move | Cue]:
        """The point's next numbers are worked out, the grid moves, and the point is found to be there."""
        cast = self.cast
        space = cast.space
        if not cast.has_space:
            return
        if stage == 1:
            yield from self._leave_the_plane()
        yield Cue("numbers")
        yield [*self._work_out(stage), *(cast.lie_down(1.6) if stage == 1 else [])]
        yield Cue("move")
        yield [space.to(2.6, stage=stage), *cast.look_at(stage, 2.6)]
        # A flight for each, so that they land together.
        journeys = zip(cast.ladder.numbers(stage), space.coordinates(stage))
        flights = [self.fly(journey, run_time=1, reveals=False) for journey in journeys]
        yield [*chain(*flights), Tween(space, 1, LANDING, tagged=1)]

    def _leave_the_plane(self) -> Iterator[Move]:
        """The point's numbers go to the top of the ladder as the space takes over."""
        cast = self.cast
        if narrowing := cast.narrow():  # the tag would jump about, to keep clear of the moving points
            yield [*narrowing, cast.plane.to(0.2, tagged=0)]
            yield cast.plane.to(0.4, tagged=1)
        entering = self.show(cast.ladder, run_time=0.6)
        flying = self.fly(*zip(cast.front.coordinates(0), cast.ladder.numbers(0)), run_time=1)
        yield [*entering, *flying, cast.front.to(0.3, tagged=0), *self._swap_in_the_space()]

    def _work_out(self, rung: int) -> list[Animation]:
        return [Tween(self.cast.ladder, 1.3, steady, reached=rung), self.cast.space.to(0.5, tagged=0)]

    def _cut(self) -> Iterator[Move | Cue]:
        """In 3D the boundary comes in as a line, seen from the side, and turns out to be a plane."""
        cast = self.cast
        space = cast.space
        if not cast.has_space:
            return
        last = space.warp.last
        yield space.to(0.3, tagged=0)
        yield cast.look_along_the_cut(1.8)
        yield Cue("cut")
        yield [*cast.glass(1, 0.7), space.to(0.7, cut=1)]
        yield space.to(1, field=1, misses=1)
        yield Cue("last")
        yield [*self._work_out(last + 1), *cast.look_at(last, 2.2)]

    def _go_back(self) -> Iterator[Move | Cue]:
        """The layers are undone, and the cut rides on the grid."""
        cast = self.cast
        space = cast.space
        if not cast.has_space:
            yield cast.plane.to(1.4, **COLOURED)
            return
        clearing = [*self.hide(cast.ladder), space.to(0.5, ringed=0), cast.plane.to(0.5, **COLOURED)]
        yield [*clearing, *cast.glass(0, 0.7)]
        yield Cue("unbend")
        yield [space.to(2, stage=1), *cast.look_at(1, 2)]
        yield Cue("home")
        yield [space.to(2, stage=0), *cast.look_at(0, 2)]
        yield self.swap(space, cast.plane, 1) if cast.front is cast.plane else self.show()
        yield cast.widen()

    def _bend_again(self) -> Iterator[Move]:
        """The plane leaves a flat copy of itself, and goes through all the layers."""
        cast = self.cast
        space = cast.space
        if not cast.has_space:
            return
        last = space.warp.last
        yield cast.narrow()
        yield self._swap_in_the_space()
        yield [*self.grow(space.anchor(lambda: space.main_area), cast.inset, 1.1), *cast.lie_down(1.1)]
        yield [space.to(2, stage=last), *cast.look_at(last, 2)]
        yield cast.glass(1, 0.5)

    def _check_the_sides(self) -> Iterator[Move]:
        """A look along the trained plane shows which side each point is on."""
        if self.run.steps and (looking := self.cast.look_along_the_cut(1.5)):
            yield looking
            yield Wait(1.4)
            yield self.cast.look_at(self.cast.space.warp.last, 1.5)

    def _swap_in_the_space(self) -> list[Animation]:
        return self.swap(self.cast.plane, self.cast.space, 0.6)

    def _mapping(self, layer: int) -> str:
        """How this layer's weighted sums are introduced."""
        if self.run.model.hidden[layer] > self.cast.dimensions:
            return "projected"
        return "first" if layer == 0 else "next"

    def _effect(self, layer: int) -> str:
        """What this layer's activation does to the grid."""
        activation = self.run.model.activation_function
        if not activation.bends:
            return "none"
        if not bending_units(self.run.final, layer).any():
            return "idle"
        return "folds" if activation.folds else "bends"

    def _sorting(self) -> str:
        """How well the flat boundary does. A lecture may leave out the result, so a bad start is named here."""
        if not has_boundary(self.run.final):
            return "boundary.absent"
        verdict = self.judge(self.run)
        if verdict.perfect:
            return "boundary.separates"
        return self.words.variant("boundary.fails", verdict.ending)
