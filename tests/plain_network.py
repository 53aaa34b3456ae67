"""A two-class network in a few lines of NumPy, which share no code with xorjax."""

import numpy as np
from scipy.special import expit

ACTIVATIONS = {"sigmoid": expit, "tanh": np.tanh, "relu": lambda sums: np.maximum(sums, 0)}
NUDGE = 1e-6


def sums_of(layers, x, activation):
    """Each layer's weighted sums, (points, units), in the precision of `x`."""
    sums = []
    for weights, biases in layers:
        sums.append(x @ weights + biases)
        x = ACTIVATIONS[activation](sums[-1])
    return sums


def nudged_gradients(snapshot):
    """The mean cross-entropy's slope in each layer's weights, by central differences."""
    data = snapshot.model.data
    x = data.x[data.in_training].astype(np.longdouble)  # a vanished gradient is lost in float64's rounding
    signs = 2 * data.y[data.in_training].astype(int) - 1
    layers = [(weights.astype(np.longdouble), biases) for weights, biases in snapshot.weights]

    def loss():
        scores = sums_of(layers, x, snapshot.model.activation)[-1].ravel()
        return np.logaddexp(0, -signs * scores).mean()

    gradients = [np.zeros(weights.shape) for weights, _ in layers]
    for (weights, _), gradient in zip(layers, gradients):
        for place in np.ndindex(weights.shape):
            weights[place] += NUDGE
            higher = loss()
            weights[place] -= 2 * NUDGE
            gradient[place] = (higher - loss()) / (2 * NUDGE)
            weights[place] += NUDGE
    return gradients


def never_on(snapshot):
    """The (layer, unit) of each ReLU unit that no training point switches on, trying one point at a time."""
    model = snapshot.model
    units = {(layer, unit) for layer, width in enumerate(model.hidden) for unit in range(width)}
    for point in model.data.x[model.data.in_training]:
        sums = sums_of(snapshot.weights, point.astype(float), "relu")
        units = {(layer, unit) for layer, unit in units if sums[layer][unit] <= 0}
    return units
