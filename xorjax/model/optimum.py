"""The least loss that a linear model can reach. Its loss is convex, so a solver finds that from anywhere."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xorjax.model import network
from xorjax.model.model import Model
from xorjax.model.whitening import whiten

MOST_WORK = 10_000_000  # training points times parameters: past this, solving would take longer than a render
ITERATIONS = 400
LEAST_GAIN = 1e-13  # of the objective in one iteration, for the solver to go on
CORNER = 1e-4  # the size of weight under which L1's corner is rounded, as the solver needs
LEVEL = 3e-4  # the steepest slope, in whitened coordinates, at which the solver has found the bottom


class Optimum(NamedTuple):
    """The bottom of a linear model's loss."""

    loss: float  # without the penalty, as a run reports it
    objective: float  # with it


@lru_cache(maxsize=32)
def linear_optimum(model: Model, l2: float = 0, l1: float = 0) -> Optimum | None:
    """The bottom of a linear model's loss on its training points. None where it cannot be found for certain.

    On separable points with no penalty, cross-entropy has no bottom, and this is a loss close to 0.

    Args:
        model: Hidden layers give None, and so does the perceptron, whose loss is least at w = 0.
        l2: The penalty on squared weights, as in `--l2`.
        l1: The penalty on absolute weights.
    """
    training = model.data.in_training
    if model.hidden or not model.loss_function.measures_fit or training.sum() * model.parameters > MOST_WORK:
        return None
    from scipy.optimize import minimize  # slow to import

    white = whiten(model.encoded.T[training])
    targets = model.data.targets[:, training]
    sizes = (white.points.shape[1], model.data.outputs)

    def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        (layer,) = network.unflatten(flat, sizes)
        scores = network.affine(layer, white.points.T)
        slopes = model.loss_function.slopes(scores, targets) / targets.shape[1]
        loss = model.loss_function.of_points(scores, targets).mean()
        return loss, network.flatten([(white.points.T @ slopes.T, slopes.sum(1))])

    def objective_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slope = loss_and_slope(flat)
        ((white_weights, bias),) = network.unflatten(flat, sizes)
        weights = white.basis @ white_weights
        pull = l2 * weights + l1 * weights / np.hypot(weights, CORNER)
        penalty = network.penalty([(weights, bias)], l2, l1)
        return loss + penalty, slope + network.flatten([(white.basis.T @ pull, np.zeros_like(bias))])

    start = np.zeros(network.parameter_count(sizes))
    options = {"maxiter": ITERATIONS, "ftol": LEAST_GAIN}
    result = minimize(objective_and_slope, start, jac=True, method="L-BFGS-B", options=options)
    if abs(result.jac).max() > LEVEL:
        return None
    loss, _ = loss_and_slope(result.x)
    return Optimum(float(loss), float(result.fun))
