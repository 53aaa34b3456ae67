"""One point's way from scores to probabilities, in numbers that are true as they are written."""

from typing import NamedTuple

import numpy as np

from xorjax.model.snapshot import Snapshot
from xorjax.views.parts.rounding import LARGE, PLACES, rounded_weights

TELLING = 0.7  # the winner's probability at which the others can still be seen
PLAIN_SCORES = (0, np.log(LARGE))  # a highest score between these gives powers that need no other notation
LEAST_LEAD = 0.02  # in probability, for a winner that the rounded numbers show


class SoftmaxExample(NamedTuple):
    """Each column is worked out from the one before, as that is rounded. Arrays go class by class.

    Args:
        row: The point's, in the data.
        scores: Its scores.
        shift: What is taken from every score first, to keep the powers short. It changes no probability.
        powers: Their exponentials.
        probabilities: Each of those over their sum.
    """

    row: int
    scores: np.ndarray
    shift: int
    powers: np.ndarray
    probabilities: np.ndarray

    @property
    def winner(self) -> int:
        """The most probable class."""
        return int(self.probabilities.argmax())


def telling_example(snapshot: Snapshot, rows: np.ndarray) -> SoftmaxExample | None:
    """The best example among these `rows` of the data, or None if `snapshot` has a clear winner at none of them."""
    chances = np.sort(snapshot.predict_proba(snapshot.model.data.x[rows]), axis=1)
    is_clear = chances[:, -1] - chances[:, -2] >= LEAST_LEAD
    best_first = rows[is_clear][np.argsort(abs(chances[is_clear, -1] - TELLING), kind="stable")]
    examples = (_worked(snapshot, int(row)) for row in best_first)
    return next((example for example in examples if np.isclose(example.probabilities.sum(), 1)), None)


def _worked(snapshot: Snapshot, row: int) -> SoftmaxExample:
    scores = np.round(snapshot.data_scores[:, row].astype(float), PLACES)
    low, high = PLAIN_SCORES
    shift = 0 if low <= scores.max() <= high else int(np.floor(scores.max()))
    powers = rounded_weights(np.exp(scores - shift))
    return SoftmaxExample(row, scores, shift, powers, np.round(powers / powers.sum(), PLACES))
