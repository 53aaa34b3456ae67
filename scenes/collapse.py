"""Without an activation, two layers are one."""

from collections.abc import Iterator

import numpy as np

from xorjax.geometry.layout import Slot
from xorjax.model.marking import mark
from xorjax.model.network import collapsed
from xorjax.model.picture import bending_units
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.story.beat import Beat
from xorjax.story.facts import facts
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Graph, GridPlane, HiddenPlane, Note, Notes
from xorjax.views.parts.notation import matrix
from xorjax.words.text import Math, decimal

BOLD = 2.2  # times the usual first weights, so that they reach where an activation bends
GAIN = 0.03  # in accuracy


def gains(bent: Run, linear: Run) -> bool:
    """Whether the activation made the model clearly better, on the held-out points if there are any."""
    after, before = mark([bent, linear]).accuracy
    return after >= before + GAIN and bent.loss[-1] < linear.loss[-1]


class Collapse(Storyboard):
    name = "collapse"

    def story(self) -> Iterator[Beat]:
        label, experiment, model = self.words.label, self.recipe.experiment, self.recipe.model
        # Made bolder as they are trained, on standardised columns, so that the columns' units do not matter.
        (first, first_bias), last = Snapshot(model, model.random_weights(self.recipe.seeds[0])).layers
        start = model.to_user_units([(BOLD * first, first_bias), last])
        linear = self.train(activation="linear", init=experiment.init or start)
        bent = self.train(init=linear.final.weights)
        clock = Clock(linear)
        room = self.layout(GridPlane.SLOT, HiddenPlane.SLOT)
        plane = GridPlane(clock, room["plane"], field=0, boundary=0, misses=0)
        space = HiddenPlane(clock, room["space"], stage=0, field=0, cut=0, misses=0)
        space.match(plane, plane.axes.box)
        self.facts |= facts(linear) | {"activation": self.words.name_of(model.activation)}

        self.show(plane, space)
        yield self.beat(
            "layers",
            self.annotate(linear, clock=clock),
            space.to(1.2),
            space.to(2.8, stage=1),
            space.to(0.8, stage=2),
            hold=1,
        )
        revealing = [plane.to(field=1, boundary=1, misses=1), space.to(field=1, cut=1, misses=1)]
        yield self.beat("straight", revealing, clock.play(5), hold=1.5)

        (first, _), (second, _) = layers = linear.final.layers
        weights, bias = collapsed(layers)
        product = (
            Math("W = med", "W = "),
            matrix(first),
            matrix(second),
            Math("med approx med", " ≈ "),
            matrix(weights),
        )
        shift = (Math("b = b_1 W_2 + b_2 = med", "b = b₁W₂ + b₂ = "), Math(f'"{decimal(bias[0])}"', decimal(bias[0])))
        notes = Notes(
            [
                Note(Math("z = (x W_1 + b_1) W_2 + b_2", "z = (xW₁ + b₁)W₂ + b₂"), label("two")),
                Note(
                    Math("z = x (W_1 W_2) + (b_1 W_2 + b_2) = x W + b", "z = x(W₁W₂) + (b₁W₂ + b₂) = xW + b"),
                    label("one"),
                    self.look.theme.accent,
                ),
                Note(product, label("numbers_scaled" if model.scaled else "numbers"), height=1.6),
                Note(shift),
            ],
            self.in_place_of(room["space"], name="notes"),
            shown=1,
        )
        yield self.beat("product", self.hide(space), self.show(notes, run_time=0.6), notes.to(1.2, shown=2), hold=2.5)
        yield self.beat("numbers", notes.to(2, shown=4), hold=3.5)

        curve = model.activation_function
        formula = Note(Math("h = f(bold(w) dot bold(x) + b)", "h = f(w·x + b)"), label("unit"))
        pair = self.layout(Slot("notes", 560, 600), Slot("graph", 900, 600))
        extent = [(-3, 3), (min(curve(np.array(-3.0)), 0) - 0.1, curve(np.array(3.0)) + 0.1)]
        graph = Graph(
            [(curve, self.look.theme.accent)], extent, (label("sum"), self.facts["activation"]), pair["graph"]
        )
        graph.drawn = 0
        yield self.beat(
            "activation",
            *self.cut(
                Notes([formula], pair["notes"]),
                graph,
                title=label("bent_title" if gains(bent, linear) else "bend_title"),
            ),
            graph.to(1.5, drawn=1),
            hold=2.5,
        )

        clock = Clock(bent)
        plane = GridPlane(clock, room["plane"], field=0, boundary=0, misses=0)
        space = HiddenPlane(clock, room["space"], stage=1, field=0, cut=0, misses=0)
        space.match(plane, plane.axes.box)
        self.facts |= facts(bent)
        bending = "bend" if bending_units(bent.at(0)).any() else "bend.none"
        yield self.beat(bending, *self.cut(plane, space, runs=[bent], clock=clock), space.to(2.8, stage=2), hold=1.5)
        revealing = [plane.to(field=1, boundary=1, misses=1), space.to(field=1, cut=1, misses=1)]
        yield self.beat(self.training_key(bent), revealing, clock.play(8), hold=0.8)
        yield self.verdict(bent)
