"""The built-in datasets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from xorjax.data.dataset import Dataset

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
GATES = {"xor": (0, 1, 1, 0), "and": (0, 0, 0, 1), "or": (0, 1, 1, 1)}
POINTS = 200

WAVE_POINTS = 160
GOLDEN_ANGLE = 2.39996  # radians between a sunflower's seeds, which fill a disc evenly
STREAK_LENGTH = 10
STREAK_GAP = 1.8  # between the middles of the two
STREAK_ANGLE = 1.0  # radians from the first axis


class Shape(NamedTuple):
    """A generated dataset.

    Args:
        place: Maps each point's number, and how far along its class it lies (0 to 1), to its place and its label.
        usual_noise: The default of `--noise`.
        mirrored: Whether each odd point is scattered just opposite to the one before it.
    """

    place: Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
    usual_noise: float
    mirrored: bool = False


def gate(labels: Sequence[int], corners: np.ndarray = CORNERS) -> Dataset:
    """A truth table, which gives one of `labels`, 0 or 1, to each of `corners`."""
    return Dataset(corners, np.array(labels), noisy=False)


def _polar(radius: np.ndarray | float, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _clouds(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    corner = index % len(CORNERS)
    return 2 * CORNERS[corner] - 1, np.array(GATES["xor"])[corner]


def _moons(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 2
    upper = _polar(1, np.pi * along)
    lower = np.array([1, 0.5]) - upper
    return np.where(y[:, None], lower, upper), y


def _ring(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 2
    disc = _polar(radius=0.6 * np.sqrt(along), angle=GOLDEN_ANGLE * (index // 2))
    ring = _polar(radius=1.4, angle=2 * np.pi * along)
    return np.where(y[:, None], ring, disc), y


def _stripes(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    band = np.array([-1.1, 0, 1.1, 0])[index % 4]
    length = 2.8
    return np.column_stack([band, length * along - length / 2]), index % 2


def _spiral(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 2
    outwards = along**0.7  # the outer turns are longer, so they get more points
    return _polar(radius=0.2 + 1.4 * outwards, angle=2.6 * np.pi * outwards + np.pi * y), y


def _blobs(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    y = index % 3
    return _polar(radius=1.1, angle=np.pi / 2 + 2 * np.pi / 3 * y), y


def _streaks(index: np.ndarray, along: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two long clouds side by side. Each is the other turned about the origin, so the best line has no bias."""
    y = index % 2
    lengthwise = _polar(radius=STREAK_LENGTH * (along - 0.5), angle=np.full(len(index), STREAK_ANGLE))
    sideways = STREAK_GAP / 2 * np.array([np.sin(STREAK_ANGLE), -np.cos(STREAK_ANGLE)])
    second = lengthwise + sideways
    return np.where(y[:, None], second, -second), y


SHAPES = {
    "xor-noisy": Shape(_clouds, usual_noise=0.25),
    "moons": Shape(_moons, usual_noise=0.12),
    "ring": Shape(_ring, usual_noise=0.1),
    "stripes": Shape(_stripes, usual_noise=0.14),
    "spiral": Shape(_spiral, usual_noise=0.05),
    "blobs": Shape(_blobs, usual_noise=0.32),
    "streaks": Shape(_streaks, usual_noise=0.95, mirrored=True),
}
NAMES = (*GATES, *SHAPES)


def generate(name: str, points: int | None, noise: float | None, rng: np.random.Generator) -> Dataset:
    """Points scattered about a shape.

    Args:
        name: One of SHAPES.
        points: How many, over all classes. None for the default.
        noise: The standard deviation of the scatter. None for the shape's own.
        rng: Draws the scatter.
    """
    shape = SHAPES[name]
    if noise is None:
        noise = shape.usual_noise
    index = np.arange(points or POINTS)
    along = (index // 2 + 0.5) / np.ceil(len(index) / 2)
    x, y = shape.place(index, along)
    classes = tuple(map(str, range(y.max() + 1)))
    scatter = rng.normal(0, noise, x.shape)
    if shape.mirrored:
        scatter[1::2] = -scatter[:-1:2]
    return Dataset(x + scatter, y, classes, noisy=noise > 0)


def wave() -> Dataset:
    """A curve with real targets: one input, and no classes."""
    x = np.linspace(-3, 3, WAVE_POINTS)
    return Dataset(x[:, None], np.sin(2 * x) + 0.5 * np.cos(3.4 * x + 1), classes=(), noisy=False)
