"""The one model: a stack of layers, of which logistic regression is the shortest.

Each function takes NumPy or JAX arrays, so training and pictures share one forward pass.
Points run along the last axis, where both libraries vectorise best.
"""

import itertools
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from xorjax.model.activations import ACTIVATIONS

Array = Any  # from NumPy or JAX
Layers = Sequence[tuple[Array, Array]]  # (W, b) per layer, with W shaped (inputs, outputs)

# A score this close to 0 is a tie. Training only gets near w = 0, and the residue decides nothing.
TIE = 1e-3
COLLAPSED = 1e-2  # and so is every score of a model whose largest is under this: Adam keeps jittering there


def affine(layer: tuple[Array, Array], values: Array) -> Array:
    """The weighted sums, (outputs, points), that `layer` makes of `values`, (inputs, points).

    Any axes before those of `layer` are a batch of models, and come first in the result too.
    """
    weights, bias = layer
    return weights.mT @ values + bias[..., None]


def forward(layers: Layers, inputs: Array, activation: str) -> list[Array]:
    """Every layer's output, (units, points): the inputs first, then the activations, the scores last.

    Args:
        layers: (W, b) for each layer.
        inputs: (features, points).
        activation: The name of what follows each layer but the last.
    """
    outputs = [inputs]
    for layer in layers[:-1]:
        outputs.append(ACTIVATIONS[activation](affine(layer, outputs[-1])))
    return [*outputs, affine(layers[-1], outputs[-1])]


def from_threshold(layers: Layers, threshold: float) -> Layers:
    """`layers`, changed to give scores: their outputs less the `threshold` at which the boundary lies."""
    if not threshold:
        return layers
    *hidden, (weights, bias) = layers
    return [*hidden, (weights, bias - threshold)]


def for_each_class(scores: Array, axis: int = 0) -> Array:
    """`scores` with one for each class along `axis`. A lone output is the second class's lead over the first's 0."""
    xp = scores.__array_namespace__()
    return scores if scores.shape[axis] > 1 else xp.concatenate([xp.zeros_like(scores), scores], axis)


def margins(scores: Array, targets: Array) -> Array:
    """By how much each point's own class leads the best of the others.

    Args:
        scores: (outputs, points). Two classes share one output.
        targets: Likewise: +1 for a point's own class, and -1 for the others.
    """
    if len(scores) == 1:
        return scores[0] * targets[0]
    xp = scores.__array_namespace__()
    own = xp.where(targets > 0, scores, 0).sum(0)
    best_other = xp.where(targets > 0, -xp.inf, scores).max(0)
    return own - best_other


def as_one_layer(layers: Layers) -> tuple[Array, Array]:
    """The one layer that does what `layers` do with no activation between them."""
    weights, bias = layers[0]
    for next_weights, next_bias in layers[1:]:
        weights = weights @ next_weights
        bias = bias @ next_weights + next_bias
    return weights, bias


def tie_width(lead: Array) -> Array:
    """The greatest lead that is still a tie, for a model whose `margins` are `lead`."""
    xp = lead.__array_namespace__()
    return xp.where(abs(lead).max() < COLLAPSED, COLLAPSED, TIE)


def credit(scores: Array, targets: Array, tie: float | None = None) -> Array:
    """1 for each point that is right, and 0 for a wrong one. Tied classes share the point.

    Args:
        scores: As for `margins`, and so are `targets`.
        tie: The greatest lead that is still a tie. By default, the `tie_width` of these scores.
    """
    xp = scores.__array_namespace__()
    lead = margins(scores, targets)
    if tie is None:
        tie = tie_width(lead)
    tied = 2 if len(scores) == 1 else xp.maximum((scores >= scores.max(0) - tie).sum(0), 1)
    return xp.where(lead > tie, 1.0, xp.where(lead >= -tie, 1 / tied, 0.0))


def class_accuracy(credits: Array, targets: Array) -> Array:
    """The mean of `credits` in each class that `targets` marks, or NaN for a class with no points."""
    xp = credits.__array_namespace__()
    members = xp.concatenate([targets < 0, targets > 0]) if len(targets) == 1 else targets > 0
    counts = members.sum(1)
    totals = xp.where(members, credits, 0).sum(1)
    return xp.where(counts > 0, totals / xp.maximum(counts, 1), xp.nan)


def penalty(layers: Layers, l2: Array, l1: Array) -> Array:
    """What the weights of `layers` add to the mean loss, at the strengths `l2` and `l1`. Biases are free."""
    xp = _library_of(layers)
    return sum((l2 / 2 * w * w + l1 * w * xp.sign(w)).sum((-2, -1)) for w, _ in layers)


def parameter_count(sizes: Sequence[int]) -> int:
    """How many weights and biases join layers of these `sizes`."""
    return sum((inputs + 1) * outputs for inputs, outputs in itertools.pairwise(sizes))


def flatten(layers: Layers) -> Array:
    """`layers` as one vector: each W row by row, and then its b."""
    xp = _library_of(layers)
    return xp.concatenate([part.ravel() for layer in layers for part in layer])


def unflatten(flat: Array, sizes: Sequence[int]) -> Layers:
    """The (W, b) pairs that join layers of these `sizes`, from the last axis of `flat`."""
    layers = []
    start = 0
    for inputs, outputs in itertools.pairwise(sizes):
        bias_start = start + inputs * outputs
        end = bias_start + outputs
        weights = flat[..., start:bias_start].reshape(*flat.shape[:-1], inputs, outputs)
        layers.append((weights, flat[..., bias_start:end]))
        start = end
    return layers


def _library_of(layers: Layers) -> ModuleType:
    weights, _ = layers[0]
    return weights.__array_namespace__()
