from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics import log_loss

import xorjax
from tests.helpers import checked_beats
from tests.tables import table
from xorjax.core.trainers import IN_PROCESS
from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.model.snapshot import Metrics
from xorjax.recipe.recipe import Recipe
from xorjax.views import Clock, HeldOutChart, HeldOutPlane, SettingChart
from xorjax.views.by_scene.overfit.trials import Trials

CHART = Box.centred(0, 0, 500, 600)


def trials_of(**options):
    recipe = Recipe.build("overfit", **options)

    def train(**changes):
        experiment = recipe.experiment.changed(**changes)
        return IN_PROCESS.fit(experiment, experiment.model())

    return Trials(SimpleNamespace(recipe=recipe, train=train))


@pytest.fixture(scope="module")
def trials():
    return trials_of()


@pytest.fixture(scope="module")
def beats():
    return {beat.name: beat for beat in checked_beats("overfit", size="320x180")}


def held_out_loss(run, whole):
    """By scikit-learn, on the held-out points of the `whole` data."""
    scores = run.final.scores(whole.x[whole.held_out]).astype(float)
    return log_loss(whole.y[whole.held_out], 1 / (1 + np.exp(-scores)))


def test_every_remedy_is_scored_on_the_same_held_out_points(trials, beats):
    whole = Recipe.build("overfit").model.data
    plain, stopped, penalised, grown = (f"{held_out_loss(run, whole):.2f}" for run in (trials.plain, *trials.remedies))
    assert f"It is {stopped}, in place of {plain}" in beats["stop"].caption
    assert f"loss of {penalised}" in beats["best"].caption
    assert f"from {plain} to {grown}" in beats["all"].caption
    assert {plain, stopped, penalised, grown} <= set(beats["compare"].texts)


def test_the_default_tells_the_whole_story(beats):
    said = {
        "train": "tendrils",
        "victim": "same tendril",
        "result": "overfitting",
        "fair": "no longer a fair test",
        "stronger": "melts away",
        "best": "underfits",
        "compare": "all three remedies help",
    }
    assert {name: words for name, words in said.items() if words in beats[name].caption} == said


def test_the_rewind_ends_on_the_marked_step(trials, beats):
    step = np.argmin(trials.plain.test_loss)
    assert f"lowest: step {step}" in beats["stop"].texts
    assert f"{trials.plain.test_loss[step]:.2f}" in "".join(beats["stop"].texts)


def test_each_penalty_goes_on_from_where_the_last_one_ended(trials):
    for earlier, later in pairwise(trials.penalised):
        assert np.array_equal(later.weights[0], earlier.weights[-1])


def test_a_late_still_has_the_later_caption():
    (still,) = checked_beats("overfit", size="320x180", step=900)
    assert "Then the boundary grows tendrils" in "".join(still.texts)


def test_a_line_is_not_said_to_overfit_nor_a_remedy_to_help():
    said = " ".join(beat.caption for beat in checked_beats("overfit", size="320x180", hidden=0))
    assert "does not clearly overfit" in said
    assert "no remedy clearly helps" in said
    assert not any(claim in said for claim in ("tendril", "That is overfitting", "is down from", "in place of"))


@pytest.mark.parametrize("kind", ["overlapping", "imbalanced", "separable"])
def test_the_wordings_are_true_of_random_tables(kind):
    for seed in range(4):
        trials = trials_of(data=table(kind, seed, rows=100, off_centre=True), hidden=8, steps=300, lr=0.05)
        plain = trials.plain
        wordings = (trials.stopping, trials.penalising, trials.growing)
        for run, wording in zip(trials.remedies, wordings):
            gain = plain.test_loss[-1] - run.test_loss[-1]
            if wording in ("helps", "overdone", "still"):
                assert round(float(run.test_loss[-1]), 2) < round(float(plain.test_loss[-1]), 2)
            elif wording != "first":
                assert gain < 0.1 * plain.test_loss[-1] + 0.011
        if trials.result == "overfit":
            assert plain.test_loss[-1] > 1.2 * plain.test_loss.min()
        if trials.growing == "helps":
            assert trials.grown[-1].test_loss[-1] < 1.3 * trials.grown[-1].test_loss.min() + 0.05
        assert (trials.stopping == "first") == (plain.test_loss.argmin() == 0)
        assert (trials.stopping == "last") == (plain.test_loss.argmin() == plain.steps)


def test_no_remedy_is_praised_where_the_labels_are_random():
    noise = table("imbalanced", rows=100, off_centre=True)
    noise["kind"] = np.random.default_rng(0).permutation(["no", "yes"] * 50)
    trials = trials_of(data=noise, hidden=8, steps=300, lr=0.05)
    assert trials.helped
    assert trials.comparing == "guessing"


def climbing(run, times):
    """`run` with the climb of its held-out loss so many `times` as high."""
    metrics = run.metrics.copy()
    column = Metrics._fields.index("test_loss")
    lowest = run.test_loss.argmin()
    metrics[lowest:, column] += (times - 1) * (run.test_loss[lowest:] - run.test_loss[lowest])
    return replace(run, metrics=metrics)


@pytest.mark.parametrize("times", [1, 3, 10, 1000])
def test_the_dip_stays_visible_under_a_climb_of_any_height(trials, times):
    run = climbing(trials.plain, times)
    chart = HeldOutChart(Clock(run), CHART)
    plot = chart.axes.box
    places = chart.test_curve.places
    x, y = places[places[:, 1].argmax()]
    assert y - places[0, 1] > 0.12 * plot.height
    assert x - plot.left > 0.25 * plot.width
    assert places[:, 1].min() >= plot.top


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"test_fraction": 0}, "--test-fraction above 0"),
        ({"points": 20}, "at least 20 training points"),
        ({"l2": 0.1}, "--l2"),
        ({"loss": "perceptron", "hidden": 0}, "not perceptron"),
    ],
)
def test_what_cannot_be_shown_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        checked_beats("overfit", **options)


def test_the_views_refuse_what_they_cannot_show(trials):
    untested = Clock(xorjax.train(steps=1))
    with pytest.raises(InputError, match="HeldOutChart needs a --test-fraction"):
        HeldOutChart(untested)
    with pytest.raises(InputError, match="SettingChart needs a --test-fraction"):
        SettingChart([untested], ["0"], "penalty")
    with pytest.raises(InputError, match="at most two points"):
        HeldOutPlane(Clock(trials.plain), followed=[0, 1, 2])
