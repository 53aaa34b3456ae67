"""The gradient by layer and the dead units, against finite differences and brute force."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.plain_network import never_on, nudged_gradients
from xorjax.model.flow import are_alike, dead_units, flow_of, idle_weights
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.experiment import Experiment

SEEDS = st.integers(0, 10_000)
LAYERS = st.lists(st.integers(1, 4), min_size=1, max_size=4).map(tuple)


def starts(seeds, **options):
    experiment = Experiment(**options)
    model = experiment.model()
    return [Snapshot(model, experiment.start(model, seed)) for seed in seeds]


@pytest.mark.parametrize(
    ("activation", "init", "median"), [("sigmoid", "uniform", 4e-5), ("relu", "uniform", 0.03), ("relu", "he", 0.4)]
)
def test_the_share_of_the_gradient_that_reaches_the_first_of_six_layers(activation, init, median):
    sizes = [
        flow_of(start).sizes
        for start in starts(range(40), data="moons", hidden=(8,) * 6, activation=activation, init=init)
    ]
    assert np.median([first / last for first, *_, last in sizes]) == pytest.approx(median, rel=0.35)


@settings(max_examples=20)
@given(SEEDS, LAYERS, st.sampled_from(["sigmoid", "tanh", "relu"]))
def test_each_layers_gradient_is_the_training_losss_slope(seed, hidden, activation):
    (start,) = starts([seed], data="moons", points=20, test_fraction=0.3, hidden=hidden, activation=activation)
    for found, nudged in zip(flow_of(start).gradients, nudged_gradients(start), strict=True):
        assert found == pytest.approx(nudged, rel=1e-3, abs=1e-8)


@settings(max_examples=30)
@given(SEEDS, LAYERS, st.sampled_from(["he", "uniform"]))
def test_dead_units_are_off_at_every_training_point_and_get_no_gradient(seed, hidden, init):
    (start,) = starts([seed], data="moons", points=12, test_fraction=0.5, hidden=hidden, init=init)
    found = {(layer, unit) for layer, dead in enumerate(dead_units(start)) for unit in np.flatnonzero(dead)}
    assert found == never_on(start)
    for layer, gradient in enumerate(flow_of(start).gradients):
        assert not gradient[idle_weights(start, layer)].any()


def test_only_units_with_the_same_weights_are_alike():
    assert are_alike(*starts([0], hidden=4, init="constant"))
    assert not are_alike(*starts([0], hidden=4, init="small"))
