"""The chain rule, factor by factor, over the one forward pass and the loss that training uses."""

from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.model import Model
from xorjax.model.network import Layers


class Pass(NamedTuple):
    """Every number on some points' way forward and back. Arrays are (units, points), and lists go layer by layer.

    Args:
        inputs: What each layer takes: the features, and then each hidden layer's activations.
        sums: Each layer's weighted sums. The last are the scores, which are 0 on the boundary.
        losses: Each point's.
        at_sums: The slope of each point's loss in each of `sums`.
        at_inputs: Likewise, in each of `inputs`.
    """

    inputs: list[np.ndarray]
    sums: list[np.ndarray]
    losses: np.ndarray
    at_sums: list[np.ndarray]
    at_inputs: list[np.ndarray]

    @property
    def gradients(self) -> Layers:
        """(dW, db) per layer, of the mean of the points' losses."""
        count = len(self.losses)
        return [(inputs @ slopes.T / count, slopes.mean(1)) for inputs, slopes in zip(self.inputs, self.at_sums)]


def forward_and_back(model: Model, layers: Layers, features: np.ndarray, targets: np.ndarray) -> Pass:
    """Take some points through a network, and their losses' slopes back.

    Args:
        model: Gives the activation and the loss.
        layers: (W, b) per layer, as in `Snapshot.layers`.
        features: What the first of those takes, (features, points).
        targets: (outputs, points), as in `Dataset.targets`.
    """
    *inputs, scores = network.forward(layers, features.astype(float), model.activation)
    sums = [network.affine(layer, values) for layer, values in zip(layers, inputs)]
    at_sums = [model.loss_function.slopes(scores, targets)]
    at_inputs = []
    for index in reversed(range(len(layers))):
        weights, _ = layers[index]
        at_inputs.append(weights @ at_sums[-1])
        if index:
            at_sums.append(at_inputs[-1] * model.activation_function.slope(sums[index - 1]))
    return Pass(inputs, sums, model.loss_function.of_points(scores, targets), at_sums[::-1], at_inputs[::-1])
