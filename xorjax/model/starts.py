"""The ways to start a model's weights. To add one, add its record here and name it in docs/options.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

CONSTANT = 0.5
SMALL = 0.01  # standard deviations
LARGE = 3.0

Shape = tuple[int, int]  # of a layer's weights: inputs and outputs


@dataclass(frozen=True)
class Start:
    """How a layer's weights and biases begin.

    Args:
        weights: Draws the weights, from a generator and their shape.
        draws_biases: Whether the biases are drawn as the weights are. If not, they are 0.
        is_random: Whether the seed makes any difference.
    """

    weights: Callable[[np.random.Generator, Shape], np.ndarray]
    draws_biases: bool = False
    is_random: bool = True

    def layer(self, rng: np.random.Generator, shape: Shape) -> tuple[np.ndarray, np.ndarray]:
        """(W, b) for a layer of this `shape`, drawn from `rng`."""
        inputs, outputs = shape
        weights = self.weights(rng, shape)
        biases = rng.uniform(-1, 1, outputs) * inputs**-0.5 if self.draws_biases else np.zeros(outputs)
        return weights, biases


STARTS = {
    "uniform": Start(lambda rng, shape: rng.uniform(-1, 1, shape) * shape[0] ** -0.5, draws_biases=True),
    "zeros": Start(lambda rng, shape: np.zeros(shape), is_random=False),
    "constant": Start(lambda rng, shape: np.full(shape, CONSTANT), is_random=False),
    "small": Start(lambda rng, shape: rng.normal(0, SMALL, shape)),
    "large": Start(lambda rng, shape: rng.normal(0, LARGE, shape)),
    "glorot": Start(lambda rng, shape: rng.uniform(-1, 1, shape) * math.sqrt(6 / sum(shape))),
    "he": Start(lambda rng, shape: rng.normal(0, math.sqrt(2 / shape[0]), shape)),
}
