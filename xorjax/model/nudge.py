"""What a change to one weight does to the loss: the check on a gradient."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xorjax.model.worked import Trace, WorkedExample, round_to

SIZE_PLACES = (2, 3, 4)  # a nudge is 1 in the last of so many decimals
AGREEMENT = 0.06  # the share by which a prediction may be off and still be close


class Nudge(NamedTuple):
    """A small rise in the followed weight. The model is run afresh, and only the results are rounded.

    Args:
        size: The rise.
        places: The decimals that give the loss's change two digits.
        predicted: The worked gradient times the size.
        before: The point's loss.
        after: The same with the nudge.
        changes: In each layer's sums, and then in its outputs.
    """

    size: float
    places: int
    predicted: float
    before: float
    after: float
    changes: list[np.ndarray]

    @property
    def measured(self) -> float:
        """The change in the loss."""
        return float(round_to(self.after - self.before, self.places))

    @property
    def is_close(self) -> bool:
        """Whether the prediction is about right. It is not if the loss has a corner within the nudge."""
        return abs(self.measured - self.predicted) <= max(AGREEMENT * abs(self.predicted), 1.5 * 10.0**-self.places)


def nudge(example: WorkedExample) -> Nudge:
    """The largest nudge whose effect the gradient of `example`, which must not be 0, predicts well."""
    nudges = [_nudge_by(example, 10.0**-places) for places in SIZE_PLACES]
    return next((each for each in nudges if each.is_close), nudges[0])


def _nudge_by(example: WorkedExample, size: float) -> Nudge:
    predicted = example.gradient * size
    places = max(1 - math.floor(math.log10(abs(predicted))), example.places)
    before, after = (list(_forward(example, example.exact, [example.row], by)) for by in (0, size))
    *changes, _ = [round_to(new - old, places)[..., 0] for old, new in zip(before, after)]
    losses = round_to(np.append(before[-1], after[-1]), places).tolist()
    return Nudge(size, places, float(round_to(predicted, places)), losses[0], losses[1], changes)


def losses_with(example: WorkedExample, numbers: Trace, rows: np.ndarray, change: float) -> np.ndarray:
    """Some points' losses when the followed weight is changed.

    Args:
        example: Says which weight.
        numbers: The points' own, without the change.
        rows: Theirs in the data.
        change: What is added to the weight.
    """
    *_, losses = _forward(example, numbers, rows, change)
    return losses


def _forward(example: WorkedExample, numbers: Trace, rows: np.ndarray | list[int], by: float) -> Iterator[np.ndarray]:
    """Each layer's sums and outputs, and last the losses."""
    layer, source, unit = example.weight
    sums = [values.copy() for values in numbers.sums]
    sums[layer][unit] += by * numbers.inputs[layer][source]
    if example.follows_hidden_unit:
        gain = example.respond(0, sums[0][unit]) - numbers.inputs[1][unit]
        sums[1] += np.outer(numbers.weights[1][unit], gain)
    for index, values in enumerate(sums):
        yield values
        yield example.respond(index, values)
    loss = example.model.loss_function
    yield loss.of_points(sums[-1] - loss.threshold, example.model.data.targets[:, rows])
