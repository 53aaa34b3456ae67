"""The activations. To add one, add its record here and name it in docs/options.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

Array = Any  # from NumPy or JAX
LEAK = 0.01  # a leaky ReLU's slope below zero
GELU_SCALE = math.sqrt(2 / math.pi)
GELU_CUBIC = 0.044715


@dataclass(frozen=True)
class Activation:
    """What a hidden unit does to its weighted sum.

    Args:
        formula: Takes the array library, NumPy or JAX, and the sums.
        slope: Its derivative at some sums, in NumPy. At a corner, that from below.
        bounds: Its lowest and highest output, if it has both.
        bends: Whether it is anything but a straight line.
        folds: Whether it is zero below zero and straight above, so that a unit is a folded sheet.
        aliases: Other libraries' names for it.
    """

    formula: Callable[[ModuleType, Array], Array]
    slope: Callable[[np.ndarray], np.ndarray]
    bounds: tuple[float, float] | None = None
    bends: bool = True
    folds: bool = False
    aliases: tuple[str, ...] = ()

    def __call__(self, sums: Array) -> Array:
        return self.formula(sums.__array_namespace__(), sums)


def _relu(xp: ModuleType, z: Array) -> Array:
    """Its slope at 0 is 0, as in PyTorch. `maximum` would give a half."""
    return z * (z > 0)


def _leaky_relu(xp: ModuleType, z: Array) -> Array:
    return xp.where(z > 0, z, LEAK * z)


def _sigmoid(xp: ModuleType, z: Array) -> Array:
    return 0.5 + 0.5 * xp.tanh(0.5 * z)


def _tanh_slope(z: np.ndarray) -> np.ndarray:
    """1 − tanh², in a form that keeps its digits where tanh is all but 1."""
    small = np.exp(-2 * abs(z))
    return 4 * small / (1 + small) ** 2


def _gelu(xp: ModuleType, z: Array) -> Array:
    """In its tanh form."""
    return 0.5 * z * (1 + xp.tanh(GELU_SCALE * (z + GELU_CUBIC * z * z * z)))


def _gelu_slope(z: np.ndarray) -> np.ndarray:
    inner = GELU_SCALE * (z + GELU_CUBIC * z**3)
    inner_slope = GELU_SCALE * (1 + 3 * GELU_CUBIC * z**2)
    return 0.5 * (1 + np.tanh(inner) + z * _tanh_slope(inner) * inner_slope)


ACTIVATIONS = {
    "relu": Activation(_relu, lambda z: np.where(z > 0, 1.0, 0.0), folds=True),
    "leaky-relu": Activation(_leaky_relu, lambda z: np.where(z > 0, 1.0, LEAK), aliases=("leaky_relu", "leakyrelu")),
    "tanh": Activation(lambda xp, z: xp.tanh(z), _tanh_slope, bounds=(-1, 1)),
    "sigmoid": Activation(_sigmoid, lambda z: _tanh_slope(z / 2) / 4, bounds=(0, 1), aliases=("logistic",)),
    "gelu": Activation(_gelu, _gelu_slope),
    "linear": Activation(lambda xp, z: z, np.ones_like, bends=False, aliases=("identity",)),
}
