"""The optimisers, with PyTorch's constants. To add one, add its record here and name it in docs/options.md."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

MOMENTUM = 0.9


@dataclass(frozen=True)
class Optimizer:
    """How gradients become steps.

    Args:
        build: Gives its Optax transformation, from the `optax` module and the rate. Only the core imports that.
        usual_rate: Its default learning rate.
        stable_below: The rate times the loss's curvature at which it diverges. None if it scales its own steps.
    """

    build: Callable[[ModuleType, Any], Any]
    usual_rate: float
    stable_below: float | None = None


OPTIMIZERS = {
    "sgd": Optimizer(lambda optax, rate: optax.sgd(rate), 0.5, stable_below=2),
    "momentum": Optimizer(lambda optax, rate: optax.sgd(rate, MOMENTUM), 0.1, stable_below=2 + 2 * MOMENTUM),
    "rmsprop": Optimizer(lambda optax, rate: optax.rmsprop(rate, decay=0.99, eps_in_sqrt=False), 0.01),
    "adam": Optimizer(lambda optax, rate: optax.adam(rate), 0.05),
}
