"""Gradients, starts and the textbook's loss, against JAX, finite differences, least squares and worked examples."""

import itertools

import jax
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import xorjax
from xorjax.model import network
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.losses import LOSSES
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.experiment import Experiment

TEXTBOOK = {"data": "xor", "hidden": 2, "loss": "mse", "weights": "1,1,0, 1,1,-1, 1,-2,0"}


def start_of(seed=0, **options):
    experiment = Experiment(**options)
    model = experiment.model()
    return Snapshot(model, experiment.start(model, seed))


def lopsided_table(classes, seed):
    rng = np.random.default_rng(seed)
    return rng.normal([50, -3, 0], [10, 0.1, 1], (30, 3)), np.minimum(np.arange(30) // 4, classes - 1)


def test_the_worked_example():
    weights = (0.8, 0.4, 0.1, -0.6, 0.9, 0.2, -1.2, 0.7, 0.1)
    start = start_of(data="xor", hidden=2, activation="tanh", weights=weights)
    row = start.model.data.x.tolist().index([1, 0])
    passed = start.backpropagate([row])
    assert passed.inputs[1].ravel() == pytest.approx([0.7163, -0.3799], abs=5e-5)
    assert passed.losses == pytest.approx([1.33198], abs=5e-6)
    assert passed.at_sums[1].ravel() == pytest.approx([-0.73605], abs=5e-6)
    assert passed.at_inputs[1].ravel() == pytest.approx([0.88326, -0.51523], abs=5e-6)
    (first, bias), _ = start.gradients(point=row)
    assert bias == pytest.approx([0.43007, -0.44085], abs=5e-6)
    assert first.ravel() == pytest.approx([0.43007, -0.44085, 0, 0], abs=5e-6)


@settings(max_examples=40)
@given(
    st.sampled_from(list(ACTIVATIONS)),
    st.sampled_from(list(LOSSES)),
    st.sampled_from([0, 3, (3, 2)]),
    st.integers(2, 4),
    st.integers(0, 1000),
)
def test_gradients_are_the_slopes_of_the_training_loss_in_the_users_units(activation, loss, hidden, classes, seed):
    table = lopsided_table(classes, seed)
    start = start_of(seed, data=table, scale=True, test_fraction=0.3, hidden=hidden, activation=activation, loss=loss)
    model = start.model
    training = model.data.in_training

    def mean_loss(flat):
        outputs = network.forward(network.unflatten(flat, model.sizes), model.data.x[training].T, activation)[-1]
        return LOSSES[loss].of_points(outputs - 0.5 * (loss == "mse"), model.data.targets[:, training]).mean()

    flat = network.flatten(start.weights).astype(float)
    slopes = [(mean_loss(flat + nudge) - mean_loss(flat - nudge)) / 2e-8 for nudge in 1e-8 * np.eye(len(flat))]
    assert network.flatten(start.gradients()) == pytest.approx(slopes, rel=1e-4, abs=1e-5)
    by_point = [network.flatten(start.gradients(point=row)) for row in np.flatnonzero(training)]
    assert np.mean(by_point, 0) == pytest.approx(network.flatten(start.gradients()))


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_an_activations_slope_is_the_one_that_training_uses_even_at_a_corner(name):
    sums = np.array([-9, -1.3, 0, 0.4, 5], np.float32)
    by_jax = np.asarray(jax.vmap(jax.grad(ACTIVATIONS[name]))(sums))
    assert ACTIVATIONS[name].slope(sums) == pytest.approx(by_jax, abs=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_step_of_plain_descent_is_the_rate_times_the_gradient(loss):
    run = xorjax.train(data=lopsided_table(3, 0), init="zeros", loss=loss, optimizer="sgd", lr=1e-4, steps=1)
    assert run.weights[1] == pytest.approx(-1e-4 * network.flatten(run.at(0).gradients()), rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("point", [4, -1, 1.5, True, "a"])
def test_a_point_that_is_no_row_is_refused(point):
    with pytest.raises(xorjax.InputError, match="from 0 to 3"):
        start_of(data="xor").gradients(point=point)


def test_the_textbooks_xor_network_is_exactly_right_and_stays_so():
    run = xorjax.train(**TEXTBOOK, steps=5)
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert run.at(0).activations(corners)[0].tolist() == [[0, 0], [1, 0], [1, 0], [2, 1]]
    assert run.final.scores(corners).tolist() == [0, 1, 1, 0]
    assert run.loss.tolist() == [0] * 6
    assert run.accuracy.tolist() == [1] * 6
    assert run.final.weights[-1][1].tolist() == [0]
    run.save("book.npz")
    assert xorjax.load("book.npz").final.predict(corners).tolist() == [0, 1, 1, 0]
    assert Run.through(run.model, [run.final.weights]).loss.tolist() == [0]


def test_mse_on_a_linear_model_is_least_squares_against_0_and_1():
    xor = xorjax.train(data="xor", loss="mse", optimizer="sgd", steps=400)
    assert network.flatten(xor.final.weights) == pytest.approx([0, 0, 0.5], abs=1e-4)
    assert xor.loss[-1] == pytest.approx(xor.model.guessing_loss) == 0.25
    x, y = lopsided_table(2, 1)
    run = xorjax.train(data=(x, y), scale=True, loss="mse", optimizer="sgd", steps=400)
    best, *_ = np.linalg.lstsq(np.column_stack([x, np.ones(len(x))]), y)
    assert network.flatten(run.final.weights) == pytest.approx(best, abs=1e-3)
    assert run.final.predict(x).tolist() == (x @ best[:-1] + best[-1] > 0.5).tolist()


@pytest.mark.parametrize(
    ("init", "deviation"),
    [("uniform", 600**-0.5), ("small", 0.01), ("large", 3), ("glorot", (2 / 300) ** 0.5), ("he", 0.1)],
)
def test_each_start_has_its_spread(init, deviation):
    _, (weights, bias), _ = start_of(hidden=(200, 100), init=init).weights
    assert weights.std() == pytest.approx(deviation, rel=0.02)
    assert bias.any() == (init == "uniform")


def test_a_seed_keeps_its_uniform_start():
    bounds = [2**-0.5] * 9 + [3**-0.5] * 4
    assert (
        start_of(7, hidden=3).flat.tolist() == np.float32(np.random.default_rng(7).uniform(-1, 1, 13) * bounds).tolist()
    )


def test_units_that_start_alike_stay_alike_and_from_zeros_only_the_last_bias_moves():
    options = {"data": "and", "hidden": 3, "activation": "tanh", "optimizer": "sgd", "steps": 30}
    (weights, _), _ = xorjax.train(init="constant", **options).final.weights
    assert all(np.allclose(one, other) for one, other in itertools.combinations(weights.T, 2))
    assert not np.allclose(weights, 0.5)
    assert np.flatnonzero(xorjax.train(init="zeros", **options).weights[-1]).tolist() == [12]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"init": "hee"}, "Did you mean 'he'"),
        ({"init": "he", "weights": "1,1,0"}, "leave one out"),
        ({"hidden": 2, "weights": "1,1,0"}, "needs 9 numbers, not 3: for layers of 2–2–1"),
        ({"weights": TEXTBOOK["weights"]}, "give --hidden too"),
    ],
)
def test_a_start_that_cannot_be_is_refused(options, message):
    with pytest.raises(xorjax.InputError, match=message):
        xorjax.train(**options)


def test_starts_can_be_varied_and_are_stored_in_a_render():
    small = {"steps": 5, "size": "160x96", "beats": "result"}
    clip = xorjax.render("compare", vary="init zeros he", output="starts.png", **small)
    assert np.array_equal(Image.open(xorjax.rerun(clip.path, output="again.png").path), Image.open(clip.path))
    one = xorjax.render("boundary", init="large", output="large.png", **small)
    assert np.array_equal(Image.open(xorjax.rerun(one.path, output="again.png").path), Image.open(one.path))
