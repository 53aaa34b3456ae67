"""A hidden layer bends the input plane until a straight boundary will do."""

from collections.abc import Iterator

from xorjax.geometry import warp
from xorjax.geometry.orbit import Orbit
from xorjax.model.picture import bending_units, has_boundary
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, GridPlane, HiddenPlane, HiddenSpace


class Warp(Storyboard):
    name = "warp"

    def story(self) -> Iterator[Beat]:
        run, clock = self.run, Clock(self.run)
        clock.step = run.steps
        way = warp.Warp(run, clock.step)
        hidden_view = HiddenSpace if way.dimensions == 3 else HiddenPlane
        room = self.layout(GridPlane.SLOT, hidden_view.SLOT)
        plane = GridPlane(clock, room["plane"], rules=0, field=0, boundary=0, misses=0)
        space = hidden_view(clock, room["space"], stage=0, field=0, cut=0, misses=0)
        space.match(plane, plane.axes.box)
        revealing, circling = [space.to(1.4, field=1, cut=1, misses=1)], []
        if isinstance(space, HiddenSpace):
            space.plane = 0
            view = space.cutting_plane().edge_on(near=space.azimuth)
            revealing.append(space.turn(Orbit(view.azimuth + 14, 14), 2.6, plane=1))
            circling.append(space.turn(Orbit(view.azimuth - 14, 18), 9))
        self.facts["activation"] = self.words.name_of(run.model.activation)

        self.show(plane)
        yield self.beat(
            "grid" if run.steps else "grid.given", [self.follow(clock), plane.to(rules=1)], self.show(space)
        )
        for layer, width in enumerate(run.model.hidden):
            kind = "projected" if width > way.dimensions else "next" if layer else "first"
            yield self.beat(f"linear.{kind}", space.to(2.8, stage=2 * layer + 1), units=width)
            yield self.beat(f"activation.{self.effect(layer)}", space.to(2.8, stage=2 * layer + 2))
        absent = not has_boundary(run.final)
        sorting = "absent" if absent else "separates" if self.judge(run).perfect else "fails"
        yield self.beat(f"boundary.{sorting}", revealing, hold=2)
        yield self.beat("back.absent" if absent else "back", plane.to(1.4, field=1, boundary=1, misses=1), hold=2)
        if run.steps:
            yield self.beat("rewind", clock.play(1.6, start=run.steps, end=0))
            yield self.beat(self.training_key(run, about_units=True), [clock.play(9), *circling], hold=0.8)
        yield self.verdict()

    def effect(self, layer: int) -> str:
        """What this layer's activation does to the grid."""
        activation = self.run.model.activation_function
        if not activation.bends:
            return "none"
        if not bending_units(self.run.final, layer).any():
            return "idle"
        return "folds" if activation.folds else "bends"
