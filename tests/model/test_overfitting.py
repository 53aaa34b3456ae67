import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier

import xorjax
from xorjax.data.dataset import Dataset
from xorjax.data.subset import nested_subsets
from xorjax.model import overfitting
from xorjax.model.needs import FEWEST_TO_SPARE


@pytest.fixture(scope="module")
def run():
    noisy = {"data": "moons", "points": 300, "noise": 0.35, "test_fraction": 0.7}
    return xorjax.train(**noisy, hidden=(16, 16), activation="tanh", lr=0.02, steps=600)


def sklearn_loss(snapshot, rows):
    data = snapshot.model.data
    scores = snapshot.scores(data.x[rows]).astype(float)
    return log_loss(data.y[rows], 1 / (1 + np.exp(-scores)), labels=[0, 1])


def test_the_stop_is_the_step_with_the_lowest_held_out_loss(run):
    losses = [sklearn_loss(run.at(step), run.data.held_out) for step in run.kept[:200]]
    stopped = overfitting.stopped_early(run)
    assert 0 < stopped.steps == run.kept[np.argmin(losses)] < run.kept[199]
    assert overfitting.held_out_loss(stopped) == pytest.approx(min(losses), abs=1e-5)
    assert np.array_equal(stopped.final.flat, run.at(stopped.steps).flat)


def test_the_example_is_a_stray_won_and_a_neighbour_lost(run):
    data = run.data
    rows = list(overfitting.find_example(run))
    stray, victim = rows
    before = overfitting.stopped_early(run).final
    assert data.in_training[rows].tolist() == [True, False]
    assert (before.predict(data.x[rows]) == data.y[rows]).tolist() == [False, True]
    assert run.final.predict(data.x[rows]).tolist() == [data.y[stray]] * 2
    assert data.y[victim] != data.y[stray]

    scaled = data.x / np.ptp(data.extent, axis=1)
    neighbours = KNeighborsClassifier(5).fit(scaled[data.held_out], data.y[data.held_out])
    assert neighbours.predict(scaled[[stray]]) != data.y[stray]
    assert overfitting.point_loss(before, stray) == pytest.approx(sklearn_loss(before, [stray]), rel=1e-4)


def test_a_straight_boundary_has_no_tendril():
    line = xorjax.train(data="moons", points=100, noise=0.35, hidden=0, steps=100)
    assert not any(overfitting.is_in_tendril(line.final, row) for row in range(100))


def test_the_squared_weights_leave_out_the_biases(run):
    squares = sum(np.sum(weights**2) for weights, _ in run.final.weights)
    assert overfitting.squared_weights(run.final) == pytest.approx(squares, rel=1e-5)


@given(st.integers(FEWEST_TO_SPARE, 1_000_000))
def test_the_counts_grow_to_all_the_points(available):
    first, between, last = overfitting.growing_counts(available)
    assert FEWEST_TO_SPARE / 2 <= first < between < last == available


@given(st.lists(st.integers(7, 90), min_size=3, max_size=6), st.integers(0, 99))
def test_subsets_are_nested_keep_every_class_and_share_the_held_out_points(sizes, seed):
    rng = np.random.default_rng(seed)
    y = np.concatenate([np.repeat(np.arange(len(sizes)), sizes), np.zeros(5, int)])
    x = rng.normal(size=(len(y), 2))
    data = Dataset(x, y, tuple("abcdef"[: len(sizes)]), held_out=np.arange(sum(sizes), len(y)))
    counts = overfitting.growing_counts(sum(sizes))
    earlier = set()
    for count, subset in zip(counts, nested_subsets(data, counts, rng)):
        trained_on = set(map(tuple, subset.x[subset.in_training]))
        shares = np.bincount(subset.y[subset.in_training], minlength=len(sizes))
        assert len(trained_on) == count
        assert earlier < trained_on
        assert np.array_equal(subset.x[subset.held_out], x[-5:])
        assert shares.min() > 0
        assert abs(shares - count * np.array(sizes) / sum(sizes)).max() < len(sizes)
        earlier = trained_on
