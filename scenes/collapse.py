"""Without an activation, two layers are one."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.model.marking import mark
from xorjax.model.network import as_one_layer
from xorjax.model.picture import bending_units
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.story.beat import Beat, Move
from xorjax.story.facts import facts
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Graph, GridPlane, HiddenPlane, Note, Notes
from xorjax.views.parts.notation import matrix
from xorjax.words.text import Math, decimal

BOLD = 2.2  # times the usual first weights, so that they reach where an activation bends
GAIN = 0.03  # in accuracy
REACH = 3.0  # of the activation's graph, on each side of 0
GRAPH_MARGIN = 0.1  # above and below its curve
FORMULA_SLOT = Slot("notes", 560, 600)
GRAPH_SLOT = Slot("graph", 900, 600)

TWO_LAYERS = Math("z = (x W_1 + b_1) W_2 + b_2", "z = (xW₁ + b₁)W₂ + b₂")
ONE_LAYER = Math("z = x (W_1 W_2) + (b_1 W_2 + b_2) = x W + b", "z = x(W₁W₂) + (b₁W₂ + b₂) = xW + b")
WEIGHTS_ARE = Math("W = med", "W = ")
ABOUT = Math("med approx med", " ≈ ")
BIAS_IS = Math("b = b_1 W_2 + b_2 = med", "b = b₁W₂ + b₂ = ")
UNIT = Math("h = f(bold(w) dot bold(x) + b)", "h = f(w·x + b)")


def gains(bent: Run, linear: Run) -> bool:
    """Whether `bent` is clearly better than `linear`, on the held-out points if there are any."""
    after, before = mark([bent, linear]).accuracy
    return after >= before + GAIN and bent.loss[-1] < linear.loss[-1]


def _reveal(plane: GridPlane, space: HiddenPlane) -> Move:
    return [plane.to(field=1, boundary=1, misses=1), space.to(field=1, cut=1, misses=1)]


class Collapse(Storyboard):
    """Two linear layers train and multiply into one. Then the same weights get an activation."""

    name = "collapse"

    def story(self) -> Iterator[Beat]:
        linear = self._train_linear()
        bent = self.train(init=linear.final.weights)
        self.facts["activation"] = self.words.name_of(self.recipe.model.activation)
        yield from self._straight(linear)
        yield self._activation(helps=gains(bent, linear))
        yield from self._bent(bent)

    def _straight(self, run: Run) -> Iterator[Beat]:
        clock = Clock(run)
        plane, space = self._panels(clock, stage=0)
        notes = Notes(self._algebra(run), self.in_place_of(space.place, name="notes"), shown=1)
        self.facts |= facts(run)

        self.show(plane, space)
        pause = space.to(run_time=1.2)
        yield self.beat(
            "layers", self.annotate(run, clock=clock), pause, space.to(2.8, stage=1), space.to(0.8, stage=2), hold=1
        )
        yield self.beat("straight", _reveal(plane, space), clock.play(5), hold=1.5)
        yield self.beat("product", self.hide(space), self.show(notes, run_time=0.6), notes.to(1.2, shown=2), hold=2.5)
        yield self.beat("numbers", notes.to(2, shown=4), hold=3.5)

    def _activation(self, *, helps: bool) -> Beat:
        label = self.words.label
        curve = self.recipe.model.activation_function
        room = self.layout(FORMULA_SLOT, GRAPH_SLOT)
        formula = Notes([Note(UNIT, label("unit"))], room["notes"])
        lowest = min(curve(np.array(-REACH)), 0)
        highest = curve(np.array(REACH))
        extent = [(-REACH, REACH), (lowest - GRAPH_MARGIN, highest + GRAPH_MARGIN)]
        axis_names = (label("sum"), self.facts["activation"])
        graph = Graph([(curve, self.look.theme.accent)], extent, axis_names, room["graph"], drawn=0)
        title = label("bent_title" if helps else "bend_title")
        return self.beat("activation", *self.cut(formula, graph, title=title), graph.to(1.5, drawn=1), hold=2.5)

    def _bent(self, run: Run) -> Iterator[Beat]:
        clock = Clock(run)
        plane, space = self._panels(clock, stage=1)
        self.facts |= facts(run)

        bending = "bend" if bending_units(run.at(0)).any() else "bend.none"
        yield self.beat(bending, *self.cut(plane, space, runs=[run], clock=clock), space.to(2.8, stage=2), hold=1.5)
        yield self.beat(self.training_key(run), _reveal(plane, space), clock.play(8), hold=0.8)
        yield self.verdict(run)

    def _train_linear(self) -> Run:
        model = self.recipe.model
        # Made bolder as they are trained, on standardised columns, so that the columns' units do not matter.
        (weights, bias), last_layer = Snapshot(model, model.random_weights(self.recipe.seeds[0])).layers
        start = model.to_user_units([(BOLD * weights, bias), last_layer])
        return self.train(activation="linear", init=self.recipe.experiment.init or start)

    def _panels(self, clock: Clock, stage: int) -> tuple[GridPlane, HiddenPlane]:
        room = self.layout(GridPlane.SLOT, HiddenPlane.SLOT)
        plane = GridPlane(clock, room["plane"], field=0, boundary=0, misses=0)
        space = HiddenPlane(clock, room["space"], stage=stage, field=0, cut=0, misses=0)
        space.match(plane, plane.axes.box)
        return plane, space

    def _algebra(self, run: Run) -> list[Note]:
        """Two layers written as one: in letters, and then in the run's own numbers."""
        label = self.words.label
        (first, _), (second, _) = run.final.layers
        weights, bias = as_one_layer(run.final.layers)
        product = (WEIGHTS_ARE, matrix(first), matrix(second), ABOUT, matrix(weights))
        shift = decimal(bias[0])
        return [
            Note(TWO_LAYERS, label("two")),
            Note(ONE_LAYER, label("one"), self.look.theme.accent),
            Note(product, label("numbers_scaled" if self.recipe.model.scaled else "numbers"), height=1.6),
            Note((BIAS_IS, Math(f'"{shift}"', shift))),
        ]
