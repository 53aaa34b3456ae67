"""The built-in datasets."""

from collections.abc import Callable, Sequence

import numpy as np

from xorjax.data.dataset import Dataset

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
GATES = {"xor": (0, 1, 1, 0), "and": (0, 0, 0, 1), "or": (0, 1, 1, 1)}
POINTS = 200

# A shape maps each point's number, and how far along its class it lies (0 to 1), to a place and a label.
Shape = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


def gate(labels: Sequence[int], corners: np.ndarray = CORNERS) -> Dataset:
    return Dataset(corners, np.array(labels), noisy=False)


def _polar(radius: np.ndarray | float, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _clouds(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return 2 * CORNERS[index % 4] - 1, np.array(GATES["xor"])[index % 4]


def _moons(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y, arc = index % 2, _polar(1, np.pi * along)
    return np.where(y[:, None], np.array([1, 0.5]) - arc, arc), y


def _ring(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 2
    sunflower = _polar(0.6 * np.sqrt(along), 2.39996 * (index // 2))
    return np.where(y[:, None], _polar(1.4, 2 * np.pi * along), sunflower), y


def _stripes(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    band = np.array([-1.1, 0, 1.1, 0])[index % 4]
    return np.column_stack([band, 2.8 * along - 1.4]), index % 2


def _spiral(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y, out = index % 2, along**0.7
    return _polar(0.2 + 1.4 * out, 2.6 * np.pi * out + np.pi * y), y


def _blobs(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 3
    return _polar(1.1, np.pi / 2 + 2 * np.pi / 3 * y), y


SHAPES: dict[str, tuple[Shape, float]] = {  # each with its default noise
    "xor-noisy": (_clouds, 0.25),
    "moons": (_moons, 0.12),
    "ring": (_ring, 0.1),
    "stripes": (_stripes, 0.14),
    "spiral": (_spiral, 0.05),
    "blobs": (_blobs, 0.32),
}
NAMES = (*GATES, *SHAPES)


def generate(name: str, points: int | None, noise: float | None, rng: np.random.Generator) -> Dataset:
    shape, usual_noise = SHAPES[name]
    noise = usual_noise if noise is None else noise
    index = np.arange(points or POINTS)
    x, y = shape(index, (index // 2 + 0.5) / np.ceil(len(index) / 2))
    classes = tuple(map(str, range(y.max() + 1)))
    return Dataset(x + rng.normal(0, noise, x.shape), y, classes, noisy=noise > 0)


def wave() -> Dataset:
    """A curve with real targets: one input, and no classes."""
    x = np.linspace(-3, 3, 160)
    return Dataset(x[:, None], np.sin(2 * x) + 0.5 * np.cos(3.4 * x + 1), classes=(), noisy=False)
