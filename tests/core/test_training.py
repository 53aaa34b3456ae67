import json
import math

import numpy as np
import optax
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron

import xorjax
from tests.helpers import ROOT
from xorjax.core import loop, weight_history
from xorjax.data import builtin

LIFTED = {"data": "xor", "features": "x1,x2,x1*x2"}


@pytest.mark.parametrize(("width", "solved"), [(2, 7), (3, 17), (4, 19), (8, 20)])
def test_agrees_with_pytorch_seed_for_seed(width, solved):
    recorded = json.loads((ROOT / "tests/samples/pytorch_xor_runs.json").read_text())["runs"]
    count = 0
    for theirs in (run for run in recorded if run["hidden"] == [width]):
        ours = xorjax.train(data="xor", hidden=width, activation="tanh", lr=0.1, steps=2000, init=theirs["init"])
        assert ours.solved == theirs["solved"]
        for step, loss in theirs["loss"].items():
            assert ours.loss[int(step)] == pytest.approx(loss, abs=1e-4)
        count += ours.solved
    assert count == solved


@pytest.mark.parametrize(
    ("c", "weights", "accuracy"),
    [(1, [0.0429, 0.0429, -0.4304, 0.0643], 0.75), (10, [0.8901, 0.8901, -2.5793, -0.2576], 1)],
)
def test_a_penalty_can_hide_the_fix(c, weights, accuracy):
    run = xorjax.train(**LIFTED, l2=1 / (c * 4), optimizer="sgd", lr=1, steps=3000)
    assert run.final.flat == pytest.approx(weights, abs=2e-3)
    assert run.accuracy[-1] == accuracy


def test_softmax_agrees_with_scikit_learn():
    run = xorjax.train(data="blobs", noise=0.8, l2=0.01, optimizer="momentum", steps=3000)
    theirs = LogisticRegression(C=1 / (0.01 * 200), tol=1e-8).fit(run.data.x, run.data.y)
    assert run.final.predict_proba(run.data.x) == pytest.approx(theirs.predict_proba(run.data.x), abs=1e-3)
    assert run.accuracy[-1] == pytest.approx(theirs.score(run.data.x, run.data.y))


def test_l1_agrees_with_scikit_learn():
    run = xorjax.train(data="moons", l1=0.02, optimizer="sgd", steps=3000)
    theirs = LogisticRegression(C=1 / (0.02 * 200), l1_ratio=1, solver="saga", tol=1e-8, max_iter=9999)
    theirs.fit(run.data.x, run.data.y)
    assert run.final.flat == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-3)


def test_squared_loss_is_linear_regression():
    run = xorjax.train(data="moons", loss="squared", optimizer="sgd", lr=0.1, steps=2000)
    theirs = LinearRegression().fit(run.data.x, 2 * run.data.y - 1)
    assert run.final.flat == pytest.approx([*theirs.coef_, theirs.intercept_], abs=1e-4)


def test_the_perceptron_starts_from_zero_and_solves_and():
    run = xorjax.train(data="and", loss="perceptron", weights="0,0,0", optimizer="sgd", lr=1, batch_size=1)
    assert run.solved
    assert list(run.final.predict(run.data.x)) == list(Perceptron().fit(run.data.x, run.data.y).predict(run.data.x))


@pytest.mark.parametrize("seed", range(4))
def test_a_line_on_xor_ends_undecided_at_ln_2(seed):
    run = xorjax.train(data="xor", seed=seed)
    assert run.loss[-1] == pytest.approx(math.log(2), abs=1e-6)
    assert run.accuracy[-1] == 0.5
    assert (run.final.credit == 0.5).all()


def test_a_line_on_noisy_xor_is_near_guessing():
    run = xorjax.train(data="xor-noisy", points=800)
    assert math.log(2) - 0.01 < run.loss[-1] < math.log(2)
    assert abs(run.accuracy[-1] - 0.5) < 0.12


def test_a_fifth_point_moves_p_to_three_fifths():
    run = xorjax.train(data=([*builtin.CORNERS, [0.5, 0.5]], [0, 1, 1, 0, 1]))
    assert run.final.predict_proba([[0, 0], [3, -2]])[:, 1] == pytest.approx(0.6, abs=1e-3)
    assert run.loss[-1] == pytest.approx(0.673, abs=1e-3)


def test_the_decoy_fails_and_the_relu_feature_helps():
    assert not xorjax.train(data="xor", features="x1,x2,x1**2+x2**2").solved
    assert xorjax.train(data="xor", features="x1,x2,max(0,x1+x2-1)").solved


@pytest.mark.parametrize(("degree", "accuracy"), [(1, 0.88), (2, 0.88), (3, 0.96), (10, 0.96)])
def test_polynomials_on_moons(degree, accuracy):
    options = {"data": "moons", "points": 1000, "noise": 0.2, "test_fraction": 0.3, "l2": 1 / 700}
    run = xorjax.train(**options, features=f"poly({degree})", steps=2000)
    assert run.test_accuracy[-1] == pytest.approx(accuracy, abs=0.03)
    assert degree < 10 or run.model.parameters == 66


def test_the_loss_of_guessing(iris):
    guesses = [xorjax.train(data=data, steps=0).model.guessing_loss for data in ("xor", "and")]
    flowers = xorjax.train(data=iris, columns="petal length,petal width", steps=0).model.guessing_loss
    assert [*guesses, flowers] == pytest.approx([math.log(2), 0.562, math.log(3)], abs=1e-3)


def test_hand_set_weights_are_left_alone():
    run = xorjax.train(**LIFTED, weights="1,1,-2,-0.5", steps=0)
    assert list(run.final.scores(builtin.CORNERS)) == [-0.5, 0.5, 0.5, -0.5]
    assert run.solved


@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid", "gelu", "linear"])
def test_row_k_holds_the_metrics_of_its_own_weights(activation):
    run = xorjax.train(data="blobs", hidden="5,3", activation=activation, batch_size=48, test_fraction=0.25, steps=20)
    for step in (0, 1, 20):
        assert run.metrics[step] == pytest.approx(run.at(step).metrics, abs=1e-5)


def test_each_epoch_visits_every_point_once():
    x, y = np.eye(5), [0, 1, 0, 1, 1]  # each point alone can move its own weight
    run = xorjax.train(data=(x, y), optimizer="sgd", batch_size=2, steps=6)
    moved = np.diff(run.weights[:, :5], axis=0) != 0
    assert moved.sum(1).tolist() == [2, 2, 1, 2, 2, 1]
    assert moved[:3].any(0).all()
    assert moved[3:].any(0).all()


def test_the_seed_changes_the_start_and_not_the_data():
    first, again, other = (xorjax.train(hidden=4, batch_size=16, steps=30, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first.weights, again.weights)
    assert not np.array_equal(first.weights[0], other.weights[0])
    assert np.array_equal(first.data.x, other.data.x)
    assert not np.array_equal(first.data.x, xorjax.train(steps=0, data_seed=1).data.x)


def test_a_new_seed_or_rate_compiles_nothing():
    xorjax.train(hidden=3, steps=17)
    compiled = loop.record._cache_size(), loop.begin._cache_size()
    xorjax.train(hidden=3, steps=17, seed=5, lr=0.3, l2=0.1, data_seed=2)
    assert (loop.record._cache_size(), loop.begin._cache_size()) == compiled


def test_takes_any_optax_transformation():
    named, given = xorjax.train(steps=30, lr=0.2), xorjax.train(steps=30, optimizer=optax.adam(0.2))
    assert given.weights == pytest.approx(named.weights, abs=1e-5)
    assert xorjax.train(data="and", optimizer=optax.lbfgs(), steps=8).solved


def test_divergence_names_the_step_and_a_mend():
    with pytest.raises(xorjax.Diverged, match=r"diverged at step \d+.*--lr 0\.1\b") as caught:
        xorjax.train(loss="squared", optimizer="sgd", lr=50)
    assert np.isfinite(caught.value.run.weights).all()
    assert caught.value.run.steps == caught.value.run.diverged - 1


def test_a_million_steps_keep_a_bounded_record():
    run = xorjax.train(data="xor", hidden=4, optimizer="sgd", steps=1_000_000)
    assert len(run.loss) == 1_000_001
    assert len(run.kept) <= weight_history.MOST_SNAPSHOTS
    assert list(run.kept[:100]) == list(range(100))
    assert run.final.metrics.loss == pytest.approx(run.loss[-1], abs=1e-6)


def test_a_late_breakthrough_is_kept_densely():
    steps = np.arange(200_001)
    weights = np.tanh((steps[:, None] - 150_000) / 200).astype(np.float32)
    kept = weight_history.WeightHistory(200_000, 1)
    for first in range(0, len(steps), 7000):
        kept.add(first, weights[first : first + 7000], np.zeros(len(steps[first : first + 7000])))
    assert np.interp(steps, kept.steps, np.ravel(kept.weights)) == pytest.approx(weights[:, 0], abs=1e-3)


@pytest.mark.parametrize("name", [name for name in builtin.NAMES if name != "streaks"])
def test_a_network_solves_every_built_in_dataset_whose_classes_do_not_overlap(name):
    assert xorjax.train(data=name, hidden="16,16", activation="tanh", lr=0.02).solved


@pytest.mark.parametrize("optimizer", ["sgd", "momentum"])
@pytest.mark.parametrize("hidden", [0, 8, "16,16"])
@pytest.mark.parametrize("data", ["and", "moons", "cancer"])
def test_squared_loss_falls_at_the_default_rate(data, hidden, optimizer):
    source = {"data": load_breast_cancer(return_X_y=True), "scale": True} if data == "cancer" else {"data": data}
    run = xorjax.train(**source, hidden=hidden, optimizer=optimizer, loss="squared", steps=150)
    assert run.loss[-1] < 0.8 * run.model.guessing_loss


def test_a_default_rate_that_is_stable_stays():
    assert xorjax.train(data="xor-noisy", optimizer="sgd", loss="squared", steps=1).settings["lr"] == 0.5


def test_a_network_that_would_not_fit_in_memory_is_refused():
    with pytest.raises(xorjax.InputError, match="over all layers"):
        xorjax.train(points=1_000_000, hidden=[200] * 8, steps=1)
