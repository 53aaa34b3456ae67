"""A hidden layer bends the input plane until a straight boundary will do."""

from collections.abc import Iterator

from xorjax.geometry import warp
from xorjax.geometry.orbit import Orbit
from xorjax.model.picture import bending_units, has_boundary
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, GridPlane, HiddenPlane, HiddenSpace

ASKEW = 14  # degrees to each side of the view in which the plane is edge-on


class Warp(Storyboard):
    """The grid goes through the trained network, layer by layer. Then training is replayed."""

    name = "warp"

    def story(self) -> Iterator[Beat]:
        run = self.run
        clock = Clock(run)
        clock.step = run.steps
        dimensions = warp.Warp(run, clock.step).dimensions
        hidden_view = HiddenSpace if dimensions == 3 else HiddenPlane
        room = self.layout(GridPlane.SLOT, hidden_view.SLOT)
        plane = GridPlane(clock, room["plane"], rules=0, field=0, boundary=0, misses=0)
        space = hidden_view(clock, room["space"], stage=0, field=0, cut=0, misses=0)
        space.match(plane, plane.axes.box)
        revealing = [space.to(1.4, field=1, cut=1, misses=1)]
        circling = []
        if isinstance(space, HiddenSpace):
            space.plane = 0
            edge_on = space.cutting_plane().edge_on(near=space.azimuth)
            revealing.append(space.turn(Orbit(edge_on.azimuth + ASKEW, elevation=14), run_time=2.6, plane=1))
            circling.append(space.turn(Orbit(edge_on.azimuth - ASKEW, elevation=18), run_time=9))
        self.facts["activation"] = self.words.name_of(run.model.activation)

        self.show(plane)
        opening = "grid" if run.steps else "grid.given"
        yield self.beat(opening, [self.follow(clock), plane.to(rules=1)], self.show(space))
        for layer, width in enumerate(run.model.hidden):
            stage = 2 * layer  # each layer has two: its weighted sums, and its activation
            yield self.beat(f"linear.{self._mapping(layer, dimensions)}", space.to(2.8, stage=stage + 1), units=width)
            yield self.beat(f"activation.{self._effect(layer)}", space.to(2.8, stage=stage + 2))
        yield self.beat(f"boundary.{self._sorting()}", revealing, hold=2)
        going_back = "back" if has_boundary(run.final) else "back.absent"
        yield self.beat(going_back, plane.to(1.4, field=1, boundary=1, misses=1), hold=2)
        if run.steps:
            yield self.beat("rewind", clock.play(1.6, start=run.steps, end=0))
            yield self.beat(self.training_key(run, about_units=True), [clock.play(9), *circling], hold=0.8)
        yield self.verdict()

    def _mapping(self, layer: int, dimensions: int) -> str:
        """How this layer's weighted sums are introduced, in a picture of so many dimensions."""
        if self.run.model.hidden[layer] > dimensions:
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
        if not has_boundary(self.run.final):
            return "absent"
        return "separates" if self.judge(self.run).perfect else "fails"
