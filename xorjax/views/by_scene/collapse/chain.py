"""Two layers as a line of algebra, in a run's numbers or in letters, and the one layer that they come to."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.network import Layers, as_one_layer
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.theme import Colour
from xorjax.stage.anchor import Anchor
from xorjax.stage.attributes import Share
from xorjax.stage.clock import Clock
from xorjax.stage.look import current_look
from xorjax.views.by_scene.collapse.morph import Morph, Piece, Script
from xorjax.views.by_scene.collapse.pieces import ROW_PITCH, ActivationFrame, Arrow, Matrix, Symbol
from xorjax.views.parts.notation import upright
from xorjax.views.parts.rounding import rounded_weights, weight_text
from xorjax.words.text import Math

LANDMARKS = 30  # moments of training at which the weights are measured, to leave room for them

# The forms, in the order in which one turns into the next.
GATED = 0  # with an activation between the layers
APART = 1
TOGETHER = 2  # with the brackets multiplied out
MERGED = 3

PRODUCTS = {"W1": "W", "W2": "W", "b1": "b", "times-W2": "b", "+2": "b", "b2": "b"}
LAST_FORMS = ["x in W1 W2 +1 b1 times-W2 +2 b2 out z", "x in W +1 b out z"]
TWO_LAYERS = "x in W1 +1 b1 on W2 +2 b2 out z"
WITH_GATE = "x in W1 +1 b1 on gate past W2 +2 b2 out z"
IN_LETTERS = ["z= ( x W1 +1 b1 ) W2 +2 b2"] * 2 + ["z= x W1 W2 +1 b1 times-W2 +2 b2", "z= x W +1 b"]
HOPPERS = ("+1", "b1")
LETTER_HOP = 1.9  # against the type's size: enough to pass under a matrix
MATRIX_HOP = 2.7  # and so is this, for a row with its name above it
NAMES = {
    "W1": Math("W_1", "W₁"),
    "W2": Math("W_2", "W₂"),
    "b1": Math("b_1", "b₁"),
    "b2": Math("b_2", "b₂"),
    "W": Math("W"),
    "b": Math("b"),
}


def written_layers(snapshot: Snapshot) -> dict[str, np.ndarray]:
    """Both layers of `snapshot` as they are written, and the one layer that those very numbers come to."""
    layers: Layers = [(rounded_weights(weights), rounded_weights(bias)) for weights, bias in snapshot.layers]
    parts = [part for layer in (*layers, as_one_layer(layers)) for part in layer]
    return {name: np.atleast_2d(part) for name, part in zip(("W1", "b1", "W2", "b2", "W", "b"), parts)}


class Chain(Morph):
    """From x through each layer's live weights to z. A weight has the colour of its hidden unit.

    Args:
        clock: Holds the training step to show, of a network with two hidden units and one output.
        box: Its size and its place from the frame's centre, in design pixels.
        biases: Whether they are given as numbers too, and not as letters. Then it must show the last step.
        gated: Whether it can take the form GATED.
        **settings: Those of a `Morph`.
    """

    SLOT = Slot("notes", 1000, 132, strip=True)

    filled = Share(0, "how strongly the activation's graph shows in its frame")

    def __init__(self, clock: Clock, box: Box, *, biases: bool = False, gated: bool = False, **settings: Any) -> None:
        look = current_look()
        model = clock.run.model
        self.clock = clock
        pieces: dict[str, Piece] = {
            **_letters(),
            **dict.fromkeys(("in", "on", "past", "out"), Arrow()),
            "x": Symbol(Math("x"), name=look.words.label("standardised") if model.scaled else ()),
            "gate": ActivationFrame(
                model.activation_function, look.words.name_of(model.activation), lambda: self.filled
            ),
            **_matrices(clock, ["W1", "W2", "W", *(["b1", "b2", "b"] if biases else [])]),
        }
        forms = [WITH_GATE if gated else TWO_LAYERS, TWO_LAYERS, *LAST_FORMS]
        hop = MATRIX_HOP if biases else LETTER_HOP
        script = Script([form.split() for form in forms], PRODUCTS, HOPPERS, hop=hop, gap=0.26, reach=2.05)
        super().__init__(pieces, script, box, **settings)

    def watched(self) -> Hashable:
        return self.clock.moment

    def part(self, name: str) -> Anchor:
        """An anchor around a matrix, by its `name` such as "W1", or around the "gate"."""
        return self.piece(name, height=ROW_PITCH * (1 if name.startswith("b") else 2))


class Letters(Morph):
    """The same algebra as a `Chain`'s, as a formula with brackets.

    Args:
        box: Its size and its place from the frame's centre, in design pixels.
        **settings: Those of a `Morph`.
    """

    def __init__(self, box: Box, **settings: Any) -> None:
        label = current_look().words.label
        script = Script([form.split() for form in IN_LETTERS], PRODUCTS, HOPPERS, gap=0.04)
        plus = Symbol(Math("med + med", " + "))
        pieces = _letters() | {"+1": plus, "+2": plus}
        super().__init__(pieces, script, box, headings=[*[label("two")] * MERGED, label("one")], **settings)


def _letters() -> dict[str, Piece]:
    accent = current_look().theme.accent
    letters = {name: Symbol(letter, accent if name in ("W", "b") else None) for name, letter in NAMES.items()}
    plain = {name: Symbol(Math(name)) for name in "xz"}
    brackets = {name: Symbol(upright(name)) for name in "()"}
    plus = Symbol(Math("+"))
    equals = Symbol(Math("z = thick", "z = "))
    return {**letters, **plain, **brackets, "times-W2": letters["W2"], "+1": plus, "+2": plus, "z=": equals}


def _matrices(clock: Clock, names: list[str]) -> dict[str, Piece]:
    theme = current_look().theme
    units = [theme.unit(0), theme.unit(1)]
    colours: dict[str, list[list[Colour]]] = {
        "W1": [units, units],
        "b1": [units],
        "W2": [[colour] for colour in units],
        "b2": [[theme.text]],
        "W": [[theme.accent]] * 2,
        "b": [[theme.accent]],
    }
    history = [written_layers(moment) for moment in (*clock.run.landmarks(LANDMARKS), clock.run.final)]

    def live(name: str) -> Callable[[], np.ndarray]:
        return lambda: written_layers(clock.snapshot())[name]

    def widest(name: str) -> str:
        if name.startswith("b"):  # they are shown only once training is over
            return max(map(weight_text, history[-1][name].flat), key=len)
        return max((weight_text(-abs(value)) for layers in history for value in layers[name].flat), key=len)

    return {name: Matrix(live(name), colours[name], widest(name), NAMES[name]) for name in names}
