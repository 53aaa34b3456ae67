import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_moons
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import xorjax
from tests.tables import KINDS, hulls_meet, least_loss, recalls, table
from xorjax.data.dataset import Dataset
from xorjax.model.marking import mark, passing_since, within_reach
from xorjax.model.optimum import linear_optimum
from xorjax.model.overlap import classes_overlap
from xorjax.model.separability import separable
from xorjax.model.verdict import Verdict
from xorjax.recipe.experiment import Experiment


@given(st.integers(0, 999), st.integers(3, 14), st.integers(1, 4), st.booleans())
def test_separability_agrees_with_convex_hulls(seed, rows, features, on_a_grid):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 3, (rows, features)) / 10 if on_a_grid else rng.normal(size=(rows, features))
    y = np.arange(rows) % 2
    assert separable(x * 1e-4 + 2000, y) == separable(x, y) == (not hulls_meet(x, y))


def test_one_point_among_many_decides_separability():
    x = np.random.default_rng(0).normal(size=(50_000, 2))
    y = (x @ (1, 2) > 0.3).astype(int)
    assert separable(x, y)
    y[np.argsort(abs(x @ (1, 2) - 0.3))[300]] ^= 1
    assert separable(x, y) is False


def test_what_is_known_of_the_classic_tables():
    iris, wine, cancer = (load(return_X_y=True) for load in (load_iris, load_wine, load_breast_cancer))
    assert [separable(*data) for data in (iris, wine, cancer)] == [False, True, True]
    assert separable(iris[0], iris[1] == 0)
    assert separable(np.zeros((900, 900)), np.arange(900) % 2) is None  # too large to claim anything


@settings(max_examples=12)
@given(st.sampled_from(["overlapping", "imbalanced", "curved"]), st.integers(0, 999), st.booleans())
def test_the_optimum_is_scikit_learns(kind, seed, scale):
    model = Experiment(data=table(kind, seed, off_centre=True), scale=scale).model()
    assert linear_optimum(model).loss == pytest.approx(least_loss(model.data.x, model.data.y), abs=1e-4)


def test_the_optimum_with_penalties_classes_and_squares():
    x, y = load_iris(return_X_y=True)
    model = Experiment(data=(x, y)).model()
    ridge = LogisticRegression(C=1 / (0.1 * len(y)), tol=1e-9, max_iter=9000).fit(x, y)
    assert linear_optimum(model, 0.1).loss == pytest.approx(log_loss(y, ridge.predict_proba(x)), abs=1e-4)
    x, y = make_moons(100, noise=0.3, random_state=0)
    lasso = LogisticRegression(C=0.1, l1_ratio=1, solver="saga", tol=1e-9, max_iter=9000).fit(x, y)
    found = linear_optimum(Experiment(data=(x, y)).model(), 0, 0.1)
    assert found.loss == pytest.approx(log_loss(y, lasso.predict_proba(x)), abs=1e-3)
    misses = LinearRegression().fit(x, 2 * y - 1).predict(x) - (2 * y - 1)
    assert linear_optimum(Experiment(data=(x, y), loss="squared").model()).loss == pytest.approx(np.mean(misses**2))


@pytest.mark.parametrize("name", ["xor", "xor-noisy", "moons", "ring", "stripes", "spiral", "blobs"])
def test_built_in_classes_overlap_only_with_more_noise(name):
    assert not classes_overlap(Experiment(data=name).dataset())
    assert name == "xor" or classes_overlap(Experiment(data=name, noise=0.9).dataset())


def test_naming_the_majority_is_not_solving():
    frame = table("imbalanced", rows=300)
    run = xorjax.train(data=frame)
    (tally,) = xorjax.sweep(data=frame, seeds=3)
    assert run.accuracy[-1] > 0.95
    assert (run.solved, tally.solved.any(), Verdict(run).ending) == (False, False, "one-class")


@pytest.mark.parametrize("kind", KINDS)
def test_solved_is_95_percent_of_every_class_in_runs_and_sweeps(kind):
    options = {"data": table(kind, rows=120), "hidden": 3, "steps": 150, "test_fraction": 0.3}
    runs = [xorjax.train(**options, seed=seed) for seed in range(6)]
    (tally,) = xorjax.sweep(**options, seeds=6)
    solved, passed = (
        [recalls(run, rows).min() >= 0.95 for run in runs] for rows in (runs[0].data.in_training, runs[0].data.held_out)
    )
    assert [run.solved for run in runs] == tally.solved.tolist() == solved
    assert mark(runs).passed == tally.passed.tolist() == passed
    assert tally.test_accuracy == pytest.approx([run.test_accuracy[-1] for run in runs])


def test_memorising_earns_no_tick():
    runs = [xorjax.train(data=table("overlapping"), hidden=hidden, lr=0.02, steps=2000) for hidden in (0, "32,32")]
    assert (runs[1].solved, mark(runs).fair) == (True, False)


def test_a_tick_waits_for_the_rare_class():
    x = np.random.default_rng(0).normal(size=(200, 2))
    x[:6] += 6
    run = xorjax.train(data=(x, np.arange(200) < 6), weights=(0, 0, -6), lr=0.01)
    first = next(step for step in range(601) if (run.at(step).predict(x) == run.data.y).all())
    assert run.accuracy[0] > 0.95
    assert 0 < first <= passing_since(run) <= 1.25 * first


def test_stuck_needs_a_run_that_does_better():
    options = {"data": "xor", "hidden": 2, "activation": "tanh", "lr": 0.1, "steps": 2000}
    stuck, solved = (xorjax.train(**options, seed=ending) for ending in ("stuck", "solved"))
    endings = [Verdict(stuck, lambda rivals=rivals: rivals).ending for rivals in ([], [stuck], [stuck, solved])]
    assert endings == ["level", "level", "stuck"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"data": table("overlapping")}, r"seeds 0 to 31 .* The classes overlap\. Solved means 95% of every class"),
        ({"data": "xor", "steps": 20}, "No linear model on these features separates"),
        ({"data": "and", "loss": "squared", "optimizer": "sgd", "lr": 50, "steps": 20}, "They diverge"),
    ],
)
def test_the_search_for_a_solved_seed_says_why_it_fails(options, reason):
    with pytest.raises(xorjax.InputError, match=reason):
        xorjax.train(**options, seed="solved")


def test_a_sweep_of_overlapping_classes_reports_accuracy_and_no_rate():
    sweep = xorjax.sweep(data=table("overlapping"), seeds=4)
    assert f"{xorjax.train(data=table('overlapping')).accuracy[-1]:.1%}" in str(sweep)
    assert " 0.0%" not in str(sweep)
    assert sweep.summary()[0]["within_reach"] is False


def test_a_run_whose_scores_an_outlier_keeps_small_is_not_said_to_guess():
    x = np.random.default_rng(0).normal(size=(200, 2))[:, :1]
    y = x[:, 0] > 0
    x[0], y[0] = -66, True
    verdict = Verdict(xorjax.train(data=(x, y), scale=True), list)
    assert verdict.guesses
    assert verdict.run.accuracy[-1] > 0.8
    assert verdict.ending == "best.inseparable"


def test_a_large_class_that_is_easy_does_not_hide_that_a_small_one_was_memorised():
    rng = np.random.default_rng(0)
    y = np.arange(400) < 40
    data = Dataset(rng.normal(size=(400, 2)) + 1.5 * y[:, None], y.astype(int))
    assert cross_val_score(KNeighborsClassifier(3), data.x, y, scoring="recall").mean() < 0.7
    assert within_reach([data], [True], [0.96]) == [False]
