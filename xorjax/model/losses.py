"""The losses. To add one, add its record here and name it in docs/options.md.

Scores and targets are (outputs, points), from NumPy or JAX. A target is +1 for a point's own class and -1 for others.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from xorjax.model.network import Array, margins


@dataclass(frozen=True)
class Loss:
    """How wrong a model is. It must be convex in the scores.

    Args:
        of_points: Each point's loss, from the scores and the targets.
        slopes: The derivative of that in each score, in NumPy.
        of_guessing: The least mean loss of a model that ignores its inputs, from the targets. None for a loss that
            falls to 0 as the weights merely shrink, and so says nothing of the fit.
        gives_probability: Whether a score is the log of the odds.
        curvature: Its second derivative in a score, if that is constant. Plain descent then has a rate past which
            it diverges.
        threshold: The output at which the boundary lies. A score is the output less this, so it is 0 there.
        aim: The size of score that it asks of a point, if it gives no probability.
    """

    of_points: Callable[[Array, Array], Array]
    slopes: Callable[[np.ndarray, np.ndarray], np.ndarray]
    of_guessing: Callable[[np.ndarray], float] | None
    gives_probability: bool = False
    curvature: float | None = None
    threshold: float = 0
    aim: float = 1

    @property
    def measures_fit(self) -> bool:
        """Whether a lower loss means a better model. Where not, mistakes are counted in its place."""
        return self.of_guessing is not None

    def of_margin(self, margin: Array) -> Array:
        """The loss for two classes at each `margin`, which is target times score."""
        scores = margin[None]
        return self.of_points(scores, scores.__array_namespace__().ones_like(scores))


def _cross_entropy(scores: Array, targets: Array) -> Array:
    xp = scores.__array_namespace__()
    if len(scores) > 1:
        shifted = scores - scores.max(0)
        return xp.log(xp.exp(shifted).sum(0)) - xp.where(targets > 0, shifted, 0).sum(0)
    margin = margins(scores, targets)
    if xp is np:  # whose logaddexp is several times slower. JAX's has the right slope at 0.
        return xp.maximum(-margin, 0) + xp.log1p(xp.exp(-abs(margin)))
    return xp.logaddexp(0, -margin)


def _cross_entropy_slopes(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The probability less the label."""
    if len(scores) == 1:
        return -targets * np.exp(-np.logaddexp(0, scores * targets))
    odds = np.exp(scores - scores.max(0))
    return odds / odds.sum(0) - (targets > 0)


def _entropy(targets: np.ndarray) -> float:
    shares = (targets > 0).mean(1)
    if len(targets) == 1:
        shares = np.append(1 - shares, shares)
    shares = shares[shares > 0]
    return float(-(shares * np.log(shares)).sum())


def _squared_error(aim: float, threshold: float = 0) -> Loss:
    """The loss of outputs that should lie `aim` above `threshold` for a point's class, and as far below for others."""
    return Loss(
        of_points=lambda scores, targets: ((scores - aim * targets) ** 2).sum(0),
        slopes=lambda scores, targets: 2 * (scores - aim * targets),
        of_guessing=lambda targets: float((aim * targets).var(1).sum()),
        curvature=2,
        threshold=threshold,
        aim=aim,
    )


def _perceptron(scores: Array, targets: Array) -> Array:
    xp = scores.__array_namespace__()
    margin = margins(scores, targets)
    return xp.where(margin <= 0, -margin, 0)  # a point on the boundary pulls too, or w = 0 would never move


def _perceptron_slopes(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    is_mistake = margins(scores, targets) <= 0
    if len(scores) == 1:
        return -targets * is_mistake
    others = np.where(targets > 0, -np.inf, scores)
    rivals = others == others.max(0)
    return (rivals / rivals.sum(0) - (targets > 0)) * is_mistake


LOSSES = {
    "cross-entropy": Loss(_cross_entropy, _cross_entropy_slopes, _entropy, gives_probability=True),
    "mse": _squared_error(aim=0.5, threshold=0.5),  # against 0 and 1
    "squared": _squared_error(aim=1),
    "perceptron": Loss(_perceptron, _perceptron_slopes, None),
}
