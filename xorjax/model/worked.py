"""One point's way through a model and back, as it would be worked by hand.

Each number is rounded as it is written down, and the next is worked out from that, so every line is true as written.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, softmax

from xorjax.model import network
from xorjax.model.backprop import Pass, forward_and_back
from xorjax.model.model import Model
from xorjax.model.snapshot import Snapshot

MOST_LAYERS = 2  # of weights that are worked through: the last ones
HALF = 0.5 + 1e-9  # a product that ends in 5 may be stored as a hair less
LOSS_TOLERANCE = 0.05  # the share by which a loss from a rounded probability may be off

# Slopes that textbooks work out from a unit's output, and not from its sum.
SLOPE_FROM_OUTPUT = {"tanh": lambda h: 1 - h**2, "sigmoid": lambda h: h * (1 - h)}


def round_to(values: Any, places: int) -> Any:
    """`values` to so many decimal `places`, with halves away from zero, as at school."""
    scale = 10.0**places
    return np.sign(values) * np.floor(np.abs(values) * scale + HALF) / scale + 0.0  # adding 0 turns −0 into 0


class Weight(NamedTuple):
    """A weight's `layer` among those worked through, its `source` and its `unit`. The last source is the bias."""

    layer: int
    source: int
    unit: int


class Trace(NamedTuple):
    """The exact numbers in a model's last layers, for some points. Lists go layer by layer, in the units of training.

    Args:
        weights: Each is (sources, units), with the biases as its last row.
        inputs: (sources, points), with a last row of ones for the bias.
        sums: (units, points). The last are the outputs, with any threshold still in them.
        at_sums: The slope of each point's loss in each of `sums`.
        losses: Each point's.
    """

    weights: list[np.ndarray]
    inputs: list[np.ndarray]
    sums: list[np.ndarray]
    at_sums: list[np.ndarray]
    losses: np.ndarray

    def gradients_of(self, weight: Weight) -> np.ndarray:
        """Each point's gradient for one `weight`."""
        return self.inputs[weight.layer][weight.source] * self.at_sums[weight.layer][weight.unit]


def last_weights(snapshot: Snapshot) -> list[np.ndarray]:
    """The `weights` of a Trace of `snapshot`."""
    layers = network.unflatten(snapshot.flat.astype(float), snapshot.model.sizes)
    return [np.vstack(layer) for layer in layers[-MOST_LAYERS:]]


def trace(snapshot: Snapshot, rows: Any) -> Trace:
    """The numbers of `snapshot` for these `rows` of the data."""
    model = snapshot.model
    whole: Pass = forward_and_back(model, snapshot.layers, model.encoded[:, rows], model.data.targets[:, rows])
    inputs = [np.vstack([values, np.ones(len(rows))]) for values in whole.inputs[-MOST_LAYERS:]]
    *hidden, scores = whole.sums[-MOST_LAYERS:]
    sums = [*hidden, scores + model.loss_function.threshold]
    return Trace(last_weights(snapshot), inputs, sums, whole.at_sums[-MOST_LAYERS:], whole.losses)


class WorkedLayer(NamedTuple):
    """One layer's numbers on the way forward.

    Args:
        sources: The inputs that are written out. The bias is too, and is not listed.
        units: The units that are.
        inputs: All of them, and a last 1 for the bias.
        weights: (inputs, units).
        products: Each input times its weight.
        rest: For each unit, what the inputs that are not written out add.
        sums: Each unit's.
        outputs: Each unit's activation or, in the last layer, its probability if it has one.
    """

    sources: list[int]
    units: list[int]
    inputs: np.ndarray
    weights: np.ndarray
    products: np.ndarray
    rest: np.ndarray
    sums: np.ndarray
    outputs: np.ndarray

    @property
    def bias(self) -> int:
        """The source that stands for the bias."""
        return len(self.inputs) - 1

    @property
    def unlisted(self) -> int:
        """How many inputs are not written out."""
        return self.bias - len(self.sources)


@dataclass(frozen=True, eq=False)
class WorkedExample:
    """The numbers of one point, rounded. Of a deep network, only the last hidden layer and the output are worked.

    Args:
        snapshot: The model.
        row: The point's, in the data.
        weight: The one that is followed.
        listed: Which are written out: of the inputs, of the hidden units if there are any, and of the outputs.
        places: How many decimals each number has.
    """

    snapshot: Snapshot
    row: int
    weight: Weight
    listed: Sequence[list[int]]
    places: int

    @property
    def model(self) -> Model:
        return self.snapshot.model

    @cached_property
    def exact(self) -> Trace:
        """The same numbers without rounding."""
        return trace(self.snapshot, [self.row])

    def round(self, values: Any) -> Any:
        """`values` as they are written."""
        return round_to(values, self.places)

    @property
    def earlier_layers(self) -> int:
        """How many hidden layers come before those that are worked."""
        return max(len(self.model.hidden) + 1 - MOST_LAYERS, 0)

    @property
    def own_output(self) -> int:
        """The output for the point's class. Two classes share one."""
        return int(self._targets.argmax())

    @property
    def _targets(self) -> np.ndarray:
        return self.model.data.targets[:, [self.row]].astype(float)

    @property
    def labels(self) -> np.ndarray:
        """What each output should be: 0 or 1, or ±1 for a loss on scores."""
        loss = self.model.loss_function
        targets = self._targets[:, 0]
        return (targets > 0).astype(float) if loss.gives_probability else loss.threshold + loss.aim * targets

    # Forward

    @cached_property
    def layers(self) -> list[WorkedLayer]:
        """The hidden layer, if there is one, and the output layer."""
        layers = []
        inputs = self.round(self.exact.inputs[0][:, 0])
        for index in range(len(self.exact.weights)):
            layers.append(self._work_out(index, inputs))
            inputs = np.append(layers[-1].outputs, 1)
        return layers

    def _work_out(self, index: int, inputs: np.ndarray) -> WorkedLayer:
        sources, units = self.listed[index : index + 2]
        written = [*sources, len(inputs) - 1]
        weights = self.round(self.exact.weights[index])
        products = self.round(inputs[:, None] * weights)
        exact_products = self.exact.inputs[index] * self.exact.weights[index]
        rest = self.round(np.delete(exact_products, written, axis=0).sum(0))
        sums = self.round(products[written].sum(0) + rest)
        return WorkedLayer(sources, units, inputs, weights, products, rest, sums, self.round(self.respond(index, sums)))

    def respond(self, layer: int, sums: np.ndarray) -> np.ndarray:
        """What the units of `layer` make of their `sums`, unrounded."""
        if layer < len(self.exact.weights) - 1:
            return self.model.activation_function(sums)
        if not self.model.loss_function.gives_probability:
            return sums
        return expit(sums) if len(sums) == 1 else softmax(sums, axis=0)

    @property
    def _scores(self) -> np.ndarray:
        return self.layers[-1].sums[:, None] - self.model.loss_function.threshold

    @cached_property
    def chance(self) -> float | None:
        """The probability of the point's own class. None if there is none, or it is too small to work on from."""
        if not self.model.loss_function.gives_probability:
            return None
        output = self.layers[-1].outputs[self.own_output]
        chance = output if self.labels[self.own_output] else 1 - output
        loss = self.exact.losses[0]
        is_usable = chance > 0 and abs(np.log(chance) + loss) <= LOSS_TOLERANCE * max(loss, 1)
        return float(chance) if is_usable else None

    @cached_property
    def loss(self) -> float:
        """The point's."""
        if self.chance is not None:
            return float(self.round(-np.log(self.chance)))
        return float(self.round(self.model.loss_function.of_points(self._scores, self._targets)[0]))

    # And back

    @cached_property
    def misses(self) -> np.ndarray:
        """The gradient at each output's sum."""
        if self.model.loss_function.gives_probability:
            return self.round(self.layers[-1].outputs - self.labels)
        return self.round(self.model.loss_function.slopes(self._scores, self._targets)[:, 0])

    @cached_property
    def rest_of_misses(self) -> np.ndarray:
        """What the outputs that are not written out send back to each hidden unit."""
        sent = self.exact.weights[-1][:-1] * self.exact.at_sums[-1][:, 0]
        return self.round(np.delete(sent, self.layers[-1].units, axis=1).sum(1))

    @cached_property
    def at_activations(self) -> np.ndarray:
        """The gradient at each hidden unit's output."""
        last = self.layers[-1]
        return self.round(last.weights[:-1, last.units] @ self.misses[last.units] + self.rest_of_misses)

    @cached_property
    def slopes(self) -> np.ndarray:
        """The activation's, at each hidden unit."""
        hidden = self.layers[0]
        if formula := SLOPE_FROM_OUTPUT.get(self.model.activation):
            return self.round(formula(hidden.outputs))
        return self.round(self.model.activation_function.slope(hidden.sums))

    @cached_property
    def at_sums(self) -> list[np.ndarray]:
        """The gradient at each unit's sum, layer by layer."""
        if not self.model.hidden:
            return [self.misses]
        return [self.round(self.at_activations * self.slopes), self.misses]

    @cached_property
    def gradients(self) -> list[np.ndarray]:
        """Each weight's: its input times the gradient at its unit's sum."""
        return [self.round(np.outer(layer.inputs, slopes)) for layer, slopes in zip(self.layers, self.at_sums)]

    # The weight that is followed

    def pick(self, by_layer: Sequence[np.ndarray]) -> float:
        """The followed weight's entry in arrays, `by_layer`, that are shaped like the weights."""
        layer, source, unit = self.weight
        return float(by_layer[layer][source, unit])

    @property
    def gradient(self) -> float:
        """That of the followed weight."""
        return self.pick(self.gradients)

    @property
    def follows_hidden_unit(self) -> bool:
        """Whether the followed weight leads into a hidden unit, and not straight into an output."""
        return self.weight.layer < len(self.layers) - 1

    @property
    def follows_bias(self) -> bool:
        """Whether the followed weight is a bias."""
        return self.weight.source == self.layers[self.weight.layer].bias

    @property
    def factors(self) -> list[float]:
        """Those of the chain rule, from the loss back to the followed weight. Several outputs' make one."""
        layer, source, unit = self.weight
        own_input = self.layers[layer].inputs[source]
        if not self.follows_hidden_unit:
            return [self.misses[unit], own_input]
        if len(self.misses) > 1:
            return [self.at_activations[unit], self.slopes[unit], own_input]
        return [self.misses[0], self.layers[-1].weights[unit, 0], self.slopes[unit], own_input]

    @property
    def chain_is_exact(self) -> bool:
        """Whether the factors, multiplied in one go, round to the gradient that was worked out a factor at a time."""
        return bool(self.round(np.prod(self.factors)) == self.gradient)
