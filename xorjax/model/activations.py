"""The activations. To add one, add its record here and name it in docs/options.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

Array = Any  # from NumPy or JAX


@dataclass(frozen=True)
class Activation:
    """What a hidden unit does to its weighted sum.

    Args:
        formula: Takes the array library, NumPy or JAX, and the sums.
        bounds: Its lowest and highest output, if it has both.
        bends: Whether it is anything but a straight line.
        folds: Whether it is zero below zero and straight above, so that a unit is a folded sheet.
        aliases: Other libraries' names for it.
    """

    formula: Callable[[ModuleType, Array], Array]
    bounds: tuple[float, float] | None = None
    bends: bool = True
    folds: bool = False
    aliases: tuple[str, ...] = ()

    def __call__(self, sums: Array) -> Array:
        return self.formula(sums.__array_namespace__(), sums)


def _relu(xp: ModuleType, z: Array) -> Array:
    """Its slope at 0 is 0, as in PyTorch. `maximum` would give a half."""
    return z * (z > 0)


def _gelu(xp: ModuleType, z: Array) -> Array:
    """In its tanh form."""
    return 0.5 * z * (1 + xp.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z * z * z)))


ACTIVATIONS = {
    "relu": Activation(_relu, folds=True),
    "tanh": Activation(lambda xp, z: xp.tanh(z), bounds=(-1, 1)),
    "sigmoid": Activation(lambda xp, z: 0.5 + 0.5 * xp.tanh(0.5 * z), bounds=(0, 1), aliases=("logistic",)),
    "gelu": Activation(_gelu),
    "linear": Activation(lambda xp, z: z, bends=False, aliases=("identity",)),
}
