"""A worked example is true as it is written, and close to the model that it is about."""

from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest

import xorjax
from tests.differences import slopes_by_differences
from xorjax.model.nudge import nudge
from xorjax.model.snapshot import Snapshot
from xorjax.model.telling import telling_example
from xorjax.model.worked import Weight, WorkedExample


def test_the_worked_example_of_the_lesson_to_five_places():
    weights = "0.8,0.4,0.1,-0.6,0.9,0.2,-1.2,0.7,0.1"
    start = xorjax.train(data="xor", hidden=2, activation="tanh", weights=weights, steps=0).at(0)
    example = WorkedExample(start, 2, Weight(0, 0, 0), [[0, 1], [0, 1], [0]], places=5)
    hidden, output = example.layers
    assert hidden.inputs.tolist() == [1, 0, 1]
    assert hidden.outputs == pytest.approx([0.7163, -0.3799], abs=6e-5)
    assert [*output.outputs, example.loss] == pytest.approx([0.26395, 1.33198], abs=2.1e-5)
    backwards = [*example.misses, *example.at_activations, *example.at_sums[0]]
    assert backwards == pytest.approx([-0.73605, 0.88326, -0.51523, 0.43007, -0.44085], abs=2.1e-5)


@pytest.mark.parametrize(
    "options",
    [
        {"data": "moons", "hidden": 0},
        {"data": "moons", "hidden": 3, "activation": "relu", "loss": "mse"},
        {"data": "blobs", "hidden": 4, "activation": "tanh"},
        {"data": "blobs", "hidden": (3, 7), "activation": "sigmoid"},
    ],
    ids=["logistic", "relu", "softmax", "deep"],
)
def test_with_any_weights_sums_are_exact_in_decimals_and_gradients_are_slopes(options):
    model = xorjax.train(steps=0, points=24, **options).model
    random = np.random.default_rng(0)
    for _ in range(8):
        snapshot = Snapshot(model, random.normal(0, 0.7, model.parameters))
        example = telling_example(snapshot, range(len(model.data.x)))
        digit = Decimal(10) ** -example.places

        def written(number, places=example.places):
            return Decimal(f"{number:.{places}f}")

        for layer in example.layers:
            for unit in layer.units:
                pairs = [(layer.inputs[source], layer.weights[source, unit]) for source in [*layer.sources, layer.bias]]
                products = [
                    (written(value) * written(weight)).quantize(digit, ROUND_HALF_UP) for value, weight in pairs
                ]
                assert sum(products) + written(layer.rest[unit]) == written(layer.sums[unit])

        slopes = slopes_by_differences(snapshot, [example.row])
        for worked, true in zip(example.gradients, slopes):
            assert worked == pytest.approx(true, abs=2 * float(digit) + 0.03 * abs(true).max())
        check = nudge(example)
        assert check.is_close
        assert check.measured / check.size == pytest.approx(example.pick(slopes), rel=0.1)
