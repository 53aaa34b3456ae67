"""Gradients by finite differences, from the forward pass alone."""

import numpy as np

from xorjax.model import network
from xorjax.model.snapshot import Snapshot

STEP = 1e-6


def slopes_by_differences(snapshot, rows):
    """Of the mean loss of some rows, for each of the last two layers, with the biases as the last row."""
    model = snapshot.model
    inputs = model.encoded[:, rows].astype(float)

    def loss(change):
        scores = Snapshot(model, snapshot.flat.astype(float) + change).forward(inputs)[-1]
        return model.loss_function.of_points(scores, model.data.targets[:, rows]).mean()

    slopes = np.array([(loss(change) - loss(-change)) / (2 * STEP) for change in STEP * np.eye(model.parameters)])
    return [np.vstack(layer) for layer in network.unflatten(slopes, model.sizes)[-2:]]
