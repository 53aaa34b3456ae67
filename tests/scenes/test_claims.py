"""What the scenes say, held against checks that share no code with them."""

import re
import tomllib
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

import xorjax
from tests.helpers import ROOT, Memory, checked_beats
from tests.tables import KINDS, hulls_meet, least_loss, recalls, table
from xorjax import words
from xorjax.pipeline.performing import perform
from xorjax.recipe import catalogue
from xorjax.recipe.recipe import Recipe
from xorjax.stage.stage import Stage
from xorjax.views.panels import panel
from xorjax.words.rewording import all_templates, read_words
from xorjax.words.text import plain


def told(scene, **options):
    """All that the scene shows and speaks, by beat, and the runs that it trained for that."""
    runs = []
    attempt = Stage.attempt

    def noting(stage, **changes):
        runs.append(attempt(stage, **changes))
        return runs[-1]

    recipe = Recipe.build(scene, size="160x96", **options)
    with mock.patch.object(Stage, "attempt", noting):
        slides = perform(recipe, Memory(recipe.output.screen, moving=False)).slides
    said = {}
    for slide in slides:
        said[slide.name] = f"{said.get(slide.name, '')} {slide.caption} {slide.narration}"
    return said, runs


def features(run):
    rows = run.data.in_training
    return np.column_stack([feature(run.data.x[rows]) for feature in run.model.features]), run.data.y[rows]


def inseparable(run):
    return hulls_meet(*features(run))


def all_right(run):
    return recalls(run, run.data.in_training).min() == 1


def mixed(run):
    x = StandardScaler().fit_transform(run.data.x)
    y = run.data.y
    guessed = cross_val_predict(KNeighborsClassifier(3), x, y, cv=LeaveOneOut())
    return min(np.mean(guessed[y == label] == label) for label in np.unique(y)) < 0.95


def beaten(run):
    """Whether the same model ends with a much lower loss from some other seed."""
    settings = {name: run.settings[name] for name in ("activation", "optimizer", "lr", "steps", "l2")}
    same = {"data": run.data, "scale": run.model.scaled, "hidden": run.model.hidden, **settings}
    return any(xorjax.train(**same, seed=seed).loss[-1] < 0.8 * run.loss[-1] for seed in range(9))


def entropy(run):
    shares = np.bincount(features(run)[1]) / run.data.in_training.sum()
    return -(shares * np.log(shares)).sum()


def moved(run):
    return abs(run.weights - run.weights[0]).max() / abs(run.weights[0]).max()


CLAIMS = {  # each about the last run that the scene trained
    r"all \d+ training points|plane separates them|flat boundary is enough": all_right,
    r"nearly all of every class": lambda run: recalls(run, run.data.in_training).min() >= 0.95,
    r"[Nn]o (line|linear model[^.]*) has a lower loss": lambda run: (
        run.model.loss != "cross-entropy" or any(run.penalties) or run.loss[-1] < least_loss(*features(run)) + 1e-3
    ),
    r"Training stopped short": lambda run: run.loss[-1] > least_loss(*features(run)) + 4e-4,
    r"[Nn]o line separates|None separates|is not enough|no flat plane separates": inseparable,
    r"is enough to separate|line would separate|line can separate|Some .* separates": lambda run: not inseparable(run),
    r"classes overlap": mixed,
    r"It is stuck|Another seed does better": beaten,
    r"calls every training point": lambda run: len(set(run.final.predict(run.data.x[run.data.in_training]))) == 1,
    r"level of guessing": lambda run: run.loss[-1] == pytest.approx(entropy(run), rel=0.031),
    r"worse than guessing": lambda run: run.loss[-1] > entropy(run),
    r"still falling": lambda run: run.loss[-1] < run.loss[int(0.8 * run.steps)],
    r"levelled off": lambda run: np.ptp(run.loss[int(0.85 * run.steps) :]) < 0.06 * run.loss[-1],
    r"weights (have )?hardly move": lambda run: moved(run) < 0.2,
    r"Each step nudges|Training (moves|tilts|slides|shapes|walks)": lambda run: moved(run) > 0.005,
    r"It overfits": lambda run: run.test_loss[-1] > 1.2 * run.test_loss.min(),
    r"trained \w+ network|finished network": lambda run: run.steps > 0,
}


def check_claims(said, runs):
    everything = " ".join(said.values())
    run = runs[-1]
    assert not re.search(r"[{}]|\b1 (steps|points|units|hidden units)|\b[Aa]ll 2\b|nan", everything)
    for claim, holds in CLAIMS.items():
        assert not re.search(claim, everything) or holds(run), f"{claim!r} is untrue in: {said}"
    if "All three separate" in everything:
        assert all(map(all_right, runs))
    if stated := re.search(r"(\d+)% of the training points are", said.get("result", "")):
        right = run.final.predict(run.data.x) == run.data.y
        assert int(stated[1]) == pytest.approx(100 * right[run.data.in_training].mean(), abs=0.51)


SCENES = [
    ("boundary", {"hidden": 0}),
    ("boundary", {"hidden": 2}),
    ("lift", {"features": "x1,x2,x1**2+x2**2"}),
    ("linear-family", {}),
    ("weight-space", {"beats": "train,result"}),
    ("hidden-units", {"hidden": 2}),
    ("warp", {"hidden": 2}),
    ("fold", {"hidden": 2}),
]
TRAINING = [{}, {"steps": 1}, {"lr": 1e-7}, {"lr": 0.002}, {"test_fraction": 0.3}]


@pytest.mark.parametrize(("scene", "options"), SCENES)
@settings(max_examples=7)
@given(st.sampled_from(KINDS), st.integers(0, 99), st.booleans(), st.sampled_from(TRAINING))
def test_every_claim_holds_on_any_table(scene, options, kind, seed, off_centre, training):
    data = table(kind, seed, off_centre=off_centre)
    check_claims(*told(scene, data=data, seed=seed, **options, **training))


def test_the_best_line_on_overlapping_classes_is_called_that():
    data = table("overlapping")
    loss = least_loss(data[["a", "b"]], data.kind)
    said = told("boundary", data=data, hidden=0)[0]["result"]
    assert f"No line has a lower loss: {loss:.3f}" in said
    assert "The classes overlap" in said


@pytest.fixture
def badges(monkeypatch):
    """Whether each badge that gets drawn is a tick, by its place."""
    drawn = {}
    monkeypatch.setattr(panel, "draw_badge", lambda pen, x, y, radius, solved: drawn.update({(y, x): solved}))
    return drawn


def test_optimisers_show_their_rates_and_get_no_crosses_at_the_optimum(badges):
    beats = checked_beats("compare", data=table("overlapping"), hidden=0, vary="optimizer sgd momentum adam")
    shown = " ".join(text for beat in beats for text in beat.texts).replace("\u00a0", " ")
    assert all(label in shown for label in ("SGD, rate 0.5", "momentum, rate 0.1", "Adam, rate 0.05"))
    assert not re.search("Only one setting|One thing changed", shown)
    assert beats[-1].caption.startswith("All 3 reach the optimum")
    assert not badges


def test_a_comparison_goes_by_its_held_out_points(badges):
    options = {"data": "moons", "points": 80, "test_fraction": 0.4, "hidden": "32,32", "lr": 0.01, "steps": 2000}
    beats = checked_beats("compare", **options, noise=0.35, vary="l2 0 0.01 0.3")
    assert any(text.startswith("Held-out loss") for text in beats[-1].texts)
    assert "held-out points: L2 0.01" in beats[-1].caption
    assert not badges
    said, runs = told("compare", **options, noise=0.1, vary="l2 0 0.01 0.3", beats="result")
    passed = [recalls(run, run.data.held_out).min() >= 0.95 for run in runs]
    assert [badges[place] for place in sorted(badges)] == passed
    assert f"held-out points, {sum(passed)} of the 3" in said["result"]


def test_seeds_on_overlapping_classes_show_numbers(badges):
    said, runs = told("seeds", data=table("overlapping"), seeds=4, steps=100, vary="hidden 2 3")
    (tally,) = xorjax.sweep(scene="seeds", data=table("overlapping"), seeds=200, steps=100)
    assert f"With 2 units, a typical seed gets {np.median(tally.accuracy):.0%}" in said["rates"]
    assert f"{max(run.accuracy[-1] for run in runs):.0%} of the training points" in said["result"]
    assert not badges
    assert "tick" not in said["train"]


def test_a_feature_is_not_blamed_for_training_that_stopped_short():
    x = np.random.default_rng(0).uniform(100, 180, (100, 2))
    radius = np.hypot(*(x - 140).T)
    said = told("lift", data=(x, radius > np.median(radius)), scale=True, features="x1,x2,x1**2+x2**2")[0]
    assert "This feature is enough" in said["result"]


def test_collapse_does_not_depend_on_the_columns_units():
    plain_runs, moved_runs = (told("collapse", data=table("curved", off_centre=off))[1] for off in (False, True))
    for first, second in zip(plain_runs, moved_runs, strict=True):
        assert second.loss == pytest.approx(first.loss, abs=2e-3)


@pytest.mark.parametrize(
    ("options", "gains"),
    [({}, True), ({"data": table("separable")}, False), ({"seed": 4}, False)],
    ids=["solved", "no need", "stuck"],
)
def test_collapse_claims_a_gain_only_where_there_is_one(options, gains):
    assert ("The activation adds the power" in checked_beats("collapse", **options)[-1].texts) == gains


def test_an_imported_fit_is_not_called_untrained():
    data = table("overlapping")
    fitted = LogisticRegression().fit(data[["a", "b"]].to_numpy(), data.kind)
    said = told("boundary", run=xorjax.from_weights([[(fitted.coef_.T, fitted.intercept_)]], data=data))[0]
    assert "With these weights, the accuracy" in said["result"]
    assert not re.search("[Nn]o training|ourselves", " ".join(said.values()))


ALWAYS_ON = [([[1, 0.5], [0.5, -1]], [9, 9]), ([[1], [-1]], [0])]
DEAD = [(np.zeros((2, 2)), [0, 0]), (np.zeros((2, 1)), [2])]


@pytest.mark.parametrize(
    ("scene", "options", "untrue", "true"),
    [
        ("warp", {"steps": 0}, "trained|learned", "through this tanh network"),
        ("fold", {"steps": 0}, "finished", "unit of this network"),
        ("fold", {"hidden": 2, "init": ALWAYS_ON, "steps": 0}, "sheet folds|one more fold", "has no fold"),
        ("warp", {"hidden": 2, "init": ALWAYS_ON, "steps": 0, "activation": "relu"}, "grid folds", "adds no bend to"),
        ("hidden-units", {"hidden": 2, "init": DEAD}, "moves the units|moves their lines", "hidden units hardly move"),
        ("stuck", {"optimizer": "adam"}, "along the sum", "optimiser turns the sum"),
        ("stuck", {"weights": "900,900,0"}, "everywhere, for a loss", "no line gets all five"),
        ("lift", {"noise": 0}, "with noise", "Give each point a height"),
        ("boundary", {"steps": 1, "data": "and", "weights": "9,9,-14"}, "1 steps", "After one step"),
        ("compare", {"vary": "hidden 8 9"}, "All 2", "Both solve it"),
        (
            "boundary",
            {"weights": "0,0,-9,0", "features": "x1,x2,x1*x2", "l2": 0.5},
            "overshoot",
            "With this penalty|After",
        ),
    ],
)
def test_no_caption_speaks_of_what_did_not_happen(scene, options, untrue, true):
    everything = " ".join(told(scene, **options)[0].values())
    assert re.search(true, everything)
    assert not re.search(untrue, everything)


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        ("weight-space", {"loss": "squared"}),
        ("weight-space", {"loss": "squared", "data": table("overlapping")}),
        *(("approximate", {"optimizer": name}) for name in ("sgd", "momentum")),
        ("approximate", {"optimizer": "sgd", "activation": "relu"}),
    ],
)
def test_no_scene_diverges_at_its_own_rate(scene, options):
    assert all(run.loss[-1] < run.loss[0] for run in told(scene, **options)[1])


def test_a_count_chooses_its_wording():
    template = "{n|0=no steps|1=one step|# steps} #1 {unknown|a|b}"
    filled = [plain(words.fill(template, {"n": count})) for count in (0, 1, 2000)]
    assert filled == [f"{count} #1 {{unknown|a|b}}" for count in ("no steps", "one step", "2,000 steps")]


def test_the_words_of_the_first_release_still_fit():
    stored = ROOT / "tests/samples/words-0.1.0.toml"
    keys = {key for key, _ in words.flatten(tomllib.loads(stored.read_text())) if not key.startswith("lecture.")}
    assert keys <= set(all_templates())
    assert read_words(stored)
    said = told("boundary", captions=stored, data="xor", hidden=2, activation="tanh", lr=0.1, steps=2000, seed=1)[0]
    assert "It is stuck: the loss has levelled off at 0." in said["result"]


CLASSICS = {
    "iris": (load_iris, "petal length (cm),petal width (cm)"),
    "wine": (load_wine, "alcohol,proline"),
    "cancer": (load_breast_cancer, "mean radius,mean smoothness"),
}
TAKE_TABLES = [name for name, entry in catalogue.SCENES.items() if "data" not in entry.refuses and name != "images"]


@pytest.mark.parametrize("scene", TAKE_TABLES)
@pytest.mark.parametrize("name", CLASSICS)
def test_the_classic_tables_in_every_scene(name, scene):
    load, columns = CLASSICS[name]
    load(as_frame=True).frame.to_csv("table.csv", index=False)
    options = {"data": "table.csv", "columns": columns, "label": "target"}
    if name != "cancer" and scene in ("linear-family", "weight-space", "lift", "collapse", "fold"):
        options["classes"] = "1,2"
    if scene == "seeds":
        options |= {"seeds": 4, "steps": 100, "vary": "hidden 2 3"}
    several = scene in ("compare", "seeds", "polynomial")
    said, runs = told(scene, **options, beats="result" if several else None)
    if several and (count := re.search(r"(?:Solved: |All )(\d+)", said["result"])):
        assert int(count[1]) == sum(recalls(run, run.data.judged).min() >= 0.95 for run in runs)
    check_claims({"result": said["result"]} if several else said, runs)
