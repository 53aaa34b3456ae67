"""The choice of a worked example: which point, which weight, how much of the network, and how many decimals."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from xorjax.model.snapshot import Snapshot
from xorjax.model.worked import Trace, Weight, WorkedExample, trace

SAMPLE = 2000  # the most points that are chosen among
LEAST_GRADIENT = 0.002  # that is worth following
NEARLY_AS_LARGE = 0.5  # a gradient, against the largest
MOVING = 0.4  # likewise, a mean gradient
MOST_TRIED = 12  # points, and weights
MOST_LISTED = 4  # of a layer's units
FEWEST_LISTED = 2  # unless there is no room for them
MOST_LANES = 15  # of weights, biases and remainders, into one layer

FEWEST_PLACES = 2
USUAL_PLACES = 3  # at most
MOST_PLACES = 4
LOSS_DRIFT = 1  # how far rounding may move the loss, in units of its last decimal
GRADIENT_DRIFT = 0.03  # and the followed gradient, as a share of it
OTHERS_DRIFT = 2  # and any other gradient, in units of its last decimal
OTHERS_SHARE = 0.01  # with this share of it too
SURELY_ZERO = 1e-6
LEAST_MEAN = 0.025  # a mean gradient under this gets a further decimal


def telling_example(
    snapshot: Snapshot, rows: Sequence[int] | np.ndarray, most_lanes: int = MOST_LANES, most_places: int = MOST_PLACES
) -> WorkedExample:
    """A point that the model does badly on, and an early weight that matters to it, with as few decimals as will do.

    Args:
        snapshot: The model.
        rows: Those of the data to choose among. Any beyond the frame are passed over.
        most_lanes: How many weights, biases and remainders may be written for one layer.
        most_places: The most decimals that there is room for.
    """
    rows = np.asarray(rows)
    is_in_view = snapshot.model.data.in_view[rows]
    rows = rows[is_in_view] if is_in_view.any() else rows
    sample = rows[:: math.ceil(len(rows) / SAMPLE)]
    numbers = trace(snapshot, sample)

    def worked(point: int, weight: Weight) -> list[WorkedExample]:
        """With ever more decimals."""
        row = int(sample[point])
        own_output = int(snapshot.model.data.targets[:, row].argmax())
        listed = _listed(numbers, point, weight, own_output, most_lanes)
        has_small_mean = SURELY_ZERO < abs(numbers.gradients_of(weight).mean()) < LEAST_MEAN
        fewest = min(FEWEST_PLACES + 1 if has_small_mean else FEWEST_PLACES, most_places)
        return [WorkedExample(snapshot, row, weight, listed, places) for places in range(fewest, most_places + 1)]

    choices = [worked(point, weight) for point, weight in _candidates(numbers)]
    brief = [example for choice in choices for example in choice if example.places <= USUAL_PLACES]
    longest = [choice[-1] for choice in choices]
    return next(filter(_is_faithful, brief + longest), longest[0])


def _candidates(numbers: Trace) -> list[tuple[int, Weight]]:
    """Points, worst first, each with the earliest weight that gets a gradient. Failing that, an output's bias."""
    for layer in range(len(numbers.inputs)):
        weights = _moving_weights(numbers, layer)
        gradients = abs(np.array([numbers.gradients_of(weight) for weight in weights]))
        if gradients.max() < LEAST_GRADIENT:
            continue
        is_telling = gradients >= NEARLY_AS_LARGE * gradients.max()
        worst_first = np.argsort(-numbers.losses, kind="stable")
        points = worst_first[is_telling.any(0)[worst_first]][:MOST_TRIED]
        return [(point, weights[is_telling[:, point].argmax()]) for point in points.tolist()]
    misses = abs(numbers.at_sums[-1])
    live_inputs = np.count_nonzero(np.vstack(numbers.inputs), axis=0)
    point = int(np.lexsort([live_inputs, misses.max(0)])[-1])
    return [(point, Weight(len(numbers.inputs) - 1, len(numbers.inputs[-1]) - 1, int(misses[:, point].argmax())))]


def _moving_weights(numbers: Trace, layer: int) -> list[Weight]:
    """Some of `layer` whose mean gradients are among its largest, so that their steps will show. From the top."""
    means = abs(numbers.at_sums[layer] @ numbers.inputs[layer][:-1].T)
    least = max(MOVING * means.max(), np.sort(means, axis=None)[-MOST_TRIED:][0])
    return [Weight(layer, source, unit) for unit, source in np.argwhere(means >= least)[:MOST_TRIED].tolist()]


def _listed(numbers: Trace, point: int, weight: Weight, own_output: int, most_lanes: int) -> list[list[int]]:
    """For the inputs and each layer, the units that matter most at this `point`, with those on the weight's path."""
    sizes = [len(numbers.inputs[0]) - 1, *map(len, numbers.sums)]
    merits = [np.zeros(sizes[0]), *(abs(at_sums[:, point]) for at_sums in numbers.at_sums)]
    merits[-1][own_output] = np.inf
    merits[weight.layer + 1][weight.unit] = np.inf
    if weight.source < sizes[weight.layer]:
        merits[weight.layer][weight.source] = np.inf
    counts = _counts(sizes, most_lanes)
    return [sorted(np.argsort(-merit, kind="stable")[:count].tolist()) for merit, count in zip(merits, counts)]


def _counts(sizes: list[int], most_lanes: int) -> tuple[int, ...]:
    """How many units of each layer to write out: as many as fit."""

    def lanes(counts: tuple[int, ...]) -> int:
        each = [count + 1 + (count < size) for count, size in zip(counts, sizes)]  # with the bias, and any remainder
        return max(into_one * units for into_one, units in zip(each, counts[1:]))

    def merit(counts: tuple[int, ...]) -> tuple[int, ...]:
        has_enough = all(count >= min(size, FEWEST_LISTED) for count, size in zip(counts, sizes))
        return -max(lanes(counts), most_lanes), has_enough, counts[-1], math.prod(counts)

    fewest = [1] * (len(sizes) - 1) + [min(sizes[-1], FEWEST_LISTED)]  # a class needs a rival
    choices = [range(least, min(size, MOST_LISTED) + 1) for least, size in zip(fewest, sizes)]
    return max(itertools.product(*choices), key=merit)


def _is_faithful(example: WorkedExample) -> bool:
    """Whether rounding has left the loss and the gradients about right."""
    digit = 10.0**-example.places
    exact = map(np.outer, example.exact.inputs, example.exact.at_sums)
    [loss] = example.exact.losses
    [gradient] = example.exact.gradients_of(example.weight)
    return (
        abs(example.loss - loss) <= LOSS_DRIFT * digit
        and math.isclose(example.gradient, gradient, rel_tol=GRADIENT_DRIFT)
        and example.chain_is_exact
        and all(np.allclose(*pair, OTHERS_SHARE, OTHERS_DRIFT * digit) for pair in zip(example.gradients, exact))
    )
