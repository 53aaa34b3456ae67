"""The loss surface, and what is said of the ways down it, against arithmetic that shares no code with them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import xorjax
from xorjax.geometry.terrain import Terrain, lattice
from xorjax.geometry.trail import Trail
from xorjax.model.descent_step import Rule, first_step
from xorjax.model.divergence import Diverged
from xorjax.model.gait import Gait, arrival, gait_of
from xorjax.model.rate_limit import exceeded_limit, rate_limit
from xorjax.model.weight_slice import WeightSlice

STREAKS = {"data": "streaks", "optimizer": "sgd", "lr": 0.6, "steps": 150, "init": "he", "seed": 6}
XOR = {"data": "xor", "hidden": 2, "activation": "tanh", "optimizer": "sgd", "lr": 1, "steps": 1000, "init": "he"}


def streaks(**changes):
    try:
        return xorjax.train(**STREAKS | changes)
    except Diverged as error:
        return error.run


def with_ones(data):
    return np.column_stack([data.x, np.ones(len(data.x))])


def line_loss(data, flat, l2=0):
    scores = with_ones(data) @ flat
    return np.mean(np.logaddexp(0, scores) - data.y * scores) + l2 / 2 * flat[:2] @ flat[:2]


def xor_loss(data, flat):
    hidden = np.tanh(data.x @ flat[:4].reshape(2, 2) + flat[4:6])
    return log_loss(data.y, expit(hidden @ flat[6:8] + flat[8]))


def best_line(data):
    fitted = LogisticRegression(C=np.inf, tol=1e-10).fit(data.x, data.y)
    return np.append(fitted.coef_, fitted.intercept_)


@pytest.fixture(scope="module")
def valleys():
    return WeightSlice([xorjax.train(**XOR, seed=seed) for seed in (0, 1)])


@pytest.mark.parametrize("l2", [0, 0.1])
def test_the_ground_is_the_loss_at_its_two_weights(l2):
    run = streaks(l2=l2)
    terrain = Terrain(WeightSlice([run]), breadth=1.5)
    places = terrain.places(lattice(*terrain.losses.shape[::-1]))[::20, ::20]
    expected = [[line_loss(run.data, np.append(place, 0), l2) for place in row] for row in places]
    np.testing.assert_allclose(terrain.losses[::20, ::20], expected, rtol=1e-4)


@given(across=st.floats(-8, 2), back=st.floats(-2, 6))
def test_a_networks_slice_has_the_networks_loss(valleys, across, back):
    place = np.array([[across, back]])
    expected = xor_loss(valleys.model.data, valleys.weights(place)[0])
    assert valleys.heights(place)[0] == pytest.approx(expected, rel=1e-3)


def test_a_slice_keeps_distances_and_holds_both_valleys(valleys):
    np.testing.assert_allclose(valleys.directions @ valleys.directions.T, np.eye(2), atol=1e-9)
    ends = np.array([run.weights[-1] for run in valleys.runs])
    np.testing.assert_allclose(valleys.heights(valleys.places(ends)), [0.003, np.log(2) / 2], atol=0.003)
    assert [gait_of(run, valleys) for run in valleys.runs] == [Gait.STEADY, Gait.STUCK]


def test_the_miss_is_the_true_loss_against_that_of_its_shadow(valleys):
    run = valleys.runs[0]
    miss = Trail(Terrain(valleys, breadth=1.5), run).largest_miss()
    flat = run.at(miss.step).flat.astype(float)
    shares, *_ = np.linalg.lstsq(valleys.directions.T, flat - valleys.origin)
    assert not valleys.is_exact
    assert miss.own == pytest.approx(xor_loss(run.data, flat), rel=1e-4)
    assert miss.surface == pytest.approx(xor_loss(run.data, valleys.origin + shares @ valleys.directions), rel=1e-4)
    assert abs(miss.own - miss.surface) > 0.01


def test_the_bottom_and_the_arrival_there_are_scikit_learns():
    run = streaks()
    among = WeightSlice([run])
    best = best_line(run.data)
    np.testing.assert_allclose(among.bottom, best[:2], atol=0.01)
    excess = run.loss / line_loss(run.data, best) - 1
    step = arrival(run, among)
    assert excess[step:].max() < 0.0031
    assert excess[step - 1] > 0.003
    assert arrival(streaks(lr=0.01), among) is None


def test_the_bias_stays_only_on_the_whole_of_mirrored_data():
    assert WeightSlice([streaks()]).bias_stays
    assert not WeightSlice([streaks(batch_size=4)]).bias_stays


def test_the_first_step_is_the_rate_times_the_finite_difference():
    run = streaks(l2=0.1)
    step = first_step(run)
    nudges = 1e-5 * np.eye(3)
    rises = [line_loss(run.data, step.start + by, 0.1) - line_loss(run.data, step.start - by, 0.1) for by in nudges]
    np.testing.assert_allclose(step.gradient, np.divide(rises, 2e-5), atol=1e-5)
    assert step.rule == Rule.PLAIN
    assert first_step(streaks(batch_size=4)).rule == Rule.BATCH


def test_the_limit_is_two_over_the_curvature_at_the_bottom():
    run = streaks()
    points = with_ones(run.data)
    chances = expit(points @ best_line(run.data))
    curvature = np.linalg.eigvalsh(points.T * chances * (1 - chances) @ points / len(points)).max()
    under = streaks(lr=1.9 / curvature)
    over = streaks(lr=2.3 / curvature)
    among = WeightSlice([run, under, over])
    assert rate_limit(run, among) == pytest.approx(2 / curvature, rel=0.01)
    assert exceeded_limit(under, among) is None
    assert arrival(under, among) is not None
    assert exceeded_limit(over, among) == 2.6
    assert np.linalg.norm(np.diff(under.weights[-20:], axis=0), axis=1).max() < 0.001
    assert np.linalg.norm(np.diff(over.weights[-20:], axis=0), axis=1).min() > 0.01


@pytest.fixture(scope="module")
def squared_curvature():
    points = with_ones(streaks().data)
    return np.linalg.eigvalsh(2 * points.T @ points / len(points)).max()


@settings(max_examples=25)
@given(share=st.floats(0.01, 0.99) | st.floats(1.7, 1.97) | st.floats(2.25, 6))
def test_a_quadratic_zigzags_only_above_one_over_its_curvature_and_flies_off_above_two(squared_curvature, share):
    run = streaks(loss="squared", lr=share / squared_curvature)
    among = WeightSlice([run])
    gait = gait_of(run, among)
    assert rate_limit(run, among) == pytest.approx(2 / squared_curvature, rel=1e-3)
    assert (exceeded_limit(run, among) is not None) == (share > 2)
    if share < 1:
        assert gait in (Gait.CRAWL, Gait.STEADY)
    elif share < 2:
        assert gait == Gait.ZIGZAG
    else:
        assert gait in (Gait.THROWN, Gait.DIVERGED)


@pytest.mark.parametrize(("share", "settles"), [(3.6, True), (4.0, False)])
def test_momentum_raises_the_limit(squared_curvature, share, settles):
    run = streaks(loss="squared", optimizer="momentum", lr=share / squared_curvature)
    among = WeightSlice([run])
    assert rate_limit(run, among) == pytest.approx(3.8 / squared_curvature, rel=1e-3)
    assert (arrival(run, among) is not None) == settles
