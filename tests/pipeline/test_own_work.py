"""Users' own models, scenes and awkward data."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

import xorjax
from tests.helpers import BIN, InPlace, checked_beats, cli_json, decoded, program, wait_until_writing
from xorjax.recipe import catalogue

OWN_SCENE = """
from manim import FadeIn, Square
import xorjax
from xorjax.views import Clock, InputSpace

class Mine(xorjax.Stage):
    defaults = {"hidden": 3, "steps": 20}

    def construct(self):
        clock = Clock(self.run)
        self.play(FadeIn(InputSpace(clock), Square(1)))
        self.next_section("training")
        self.play(clock.play(2))
"""
OWN_STORY = """
import xorjax
from xorjax.views import Clock, InputSpace

class Told(xorjax.Storyboard):
    def story(self):
        clock = Clock(self.run)
        self.show(InputSpace(clock, self.layout(InputSpace.SLOT)["plane"]))
        yield self.beat("train", clock.play(2), caption="{steps} steps & {accuracy}")
"""


@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic"])
@pytest.mark.parametrize("names", [["apple", "Zebra"], [10, 2, 7], ["10", "2"]])
def test_predictions_match_scikit_learns_network(activation, names):
    x, y = make_blobs(90, centers=len(names), random_state=0)
    y, theirs, history = (
        np.array(names)[y],
        MLPClassifier((5, 3), activation, learning_rate_init=0.05, random_state=0),
        [],
    )
    for _ in range(8):
        theirs.partial_fit(x, y, classes=np.unique(y))
        history.append([(w.copy(), b.copy()) for w, b in zip(theirs.coefs_, theirs.intercepts_)])
    run = xorjax.from_weights(history, data=(x, y), activation=activation)
    assert run.final.predict_proba(x) == pytest.approx(theirs.predict_proba(x), abs=1e-5)
    assert run.data.classes == tuple(map(str, theirs.classes_))
    assert run.accuracy[-1] == pytest.approx(theirs.score(x, y), abs=0.012)


def test_a_logistic_regression_from_elsewhere_can_be_lifted():
    x, y = make_moons(80, noise=0.1, random_state=0)
    lifted = np.column_stack([x, x[:, 0] ** 3])
    theirs = LogisticRegression(C=100).fit(lifted, y)
    history = [[(np.zeros(3), [0])], [(theirs.coef_.T, theirs.intercept_)]]
    run = xorjax.from_weights(history, data=(x, y), features="x1,x2,x1**3", steps=[0, 50])
    assert run.final.predict_proba(x) == pytest.approx(theirs.predict_proba(lifted), abs=1e-5)
    assert "50" in "".join(checked_beats("lift", run=run)[-1].texts)


def test_two_logits_become_one_score():
    run = xorjax.from_weights([[([[0, 2], [1, 3]], [1, -2])]], data="and")
    assert run.final.flat.tolist() == [2, 2, -3]


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ([], "no weights"),
        ([[(np.ones((1, 2)), [0])]], r"\(inputs, outputs\)"),
        ([[([1, np.nan], [0])]], "not finite"),
        ([3], "give weights"),
    ],
)
def test_a_bad_history_is_explained(history, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        xorjax.from_weights(history, data="xor")


def test_exports_are_in_the_users_units(capsys, iris):
    cli_json(
        capsys,
        "train",
        "--data",
        iris,
        "--columns",
        "1,3",
        "--hidden",
        2,
        "--steps",
        9,
        "--test-fraction",
        0.2,
        "-o",
        "run.npz",
    )
    for name in ("run.csv", "run.json"):
        cli_json(capsys, "export", "run.npz", "-o", name)
    run, document = xorjax.load("run.npz"), json.loads(Path("run.json").read_text())
    (first, first_bias), (second, second_bias) = document["weights"][-1]
    assert np.maximum(run.data.x @ first + first_bias, 0) @ second + second_bias == pytest.approx(
        run.final.scores(run.data.x), abs=1e-5
    )
    last = list(csv.DictReader(Path("run.csv").read_text().splitlines()))[-1]
    assert (last["step"], float(last["w1_2_1"]), float(last["test_loss"])) == (
        "9",
        first[1][0],
        document["test_loss"][-1],
    )


def test_an_own_scene_takes_our_options_and_formats(capsys):
    Path("mine.py").write_text(OWN_SCENE)
    small = ["--size", "160x96", "--fps", 10]
    clips = [
        decoded(cli_json(capsys, "render", "mine.py", *small, *more)["files"][0])
        for more in ([], ["--data", "ring", "--duration", 5])
    ]
    assert [len(clip) for clip in clips] == [30, 50]
    assert abs(clips[0][-1].astype(int) - clips[1][-1]).mean() > 2
    assert len(cli_json(capsys, "render", "mine.py:Mine", *small, "--split")["files"]) == 4
    with pytest.raises(xorjax.InputError, match="cannot honour --beats"):
        xorjax.render("mine.py", beats="train")
    assert program("manim", "mine.py", "-s", "-r", "160,96", "--silent").returncode == 0
    assert abs(decoded(next(Path("media").rglob("*.png")))[0].astype(int) - clips[0][-1]).mean() < 3


def test_a_plain_manim_scene_renders_but_cannot_ignore_an_option():
    Path("plain.py").write_text(
        "from manim import *\nclass Plain(Scene):\n    def construct(self): self.play(Create(Circle()))"
    )
    assert len(decoded(xorjax.render("plain.py", size="160x96", fps=7).path)) == 7
    with pytest.raises(xorjax.InputError, match=r"never uses self\.run, so --hidden"):
        xorjax.render("plain.py", hidden=4)


def test_a_lecture_can_name_own_scenes():
    Path("told.py").write_text(OWN_STORY)
    Path("mine.py").write_text(OWN_SCENE)
    Path("talk.toml").write_text('[[chapter]]\nscene = "told.py"\ndata = "or"\n[[chapter]]\nscene = "mine.py"')
    assert xorjax.lecture("talk.toml", size="160x96", fps=4, executor=InPlace()).captions == ["600 steps & 100%"]


NAMES = ['price in $ <"net">', "a\\b & #c"]


def awkward_frame(classes, rows=120):
    x, y = make_blobs(rows, centers=len(classes), cluster_std=0.7, random_state=1)
    return pd.DataFrame(x * (2e5, 1e-6) + (3e6, 0), columns=NAMES).assign(kind=np.array(classes)[y])


@pytest.mark.parametrize(
    "name", [name for name, entry in catalogue.SCENES.items() if "data" not in entry.refuses and name != "images"]
)
def test_a_table_works_in_every_scene_that_takes_data(name):
    awkward_frame(["#yes", "$no"]).to_csv("own.csv", sep=";", decimal=",", index=False)
    beats = checked_beats(name, data="own.csv", steps=30, **({"beats": "result"} if name == "seeds" else {}))
    assert {"#yes", "$no"} <= {text for beat in beats for text in beat.texts}


def test_ten_classes_and_odd_units_are_drawn_as_they_are():
    classes = [f"kind {letter}" for letter in "ABCDEFGHIJ"]
    texts = checked_beats("boundary", data=awkward_frame(classes, 300), hidden=0)[-1].texts
    assert {*classes, f"x₁  {NAMES[0]}", f"x₂  {NAMES[1]}", "2,000,000", "−5e−6"} <= set(texts)


def test_more_columns_give_a_labelled_slice_judged_by_the_full_model(iris):
    run = xorjax.train(data=iris, columns="sepal length,sepal width,petal width", hidden=4)
    last = checked_beats("boundary", run=run, slice="petal width=1.3")[-1]
    assert "slice at x₃  petal width = 1.3" in last.texts
    assert (
        run.accuracy[-1]
        == pytest.approx((run.final.predict(run.data.x) == run.data.y).mean())
        == pytest.approx(0.97, abs=0.03)
    )


def test_a_hundred_thousand_rows_all_train_and_a_sample_is_drawn():
    last = checked_beats("boundary", points=100_000, steps=20)[-1]
    assert any(text.endswith("of 100,000 shown") for text in last.texts)


def test_two_renders_at_once_and_a_kill_leave_a_whole_file():
    command = [BIN / "xorjax", "render", "boundary", "--size", "320x180", "--fps", "10", "-o", "clip.mp4", "--duration"]
    with subprocess.Popen([*command, "2"]) as first, subprocess.Popen([*command, "2", "--seed", "1"]) as second:
        assert (first.wait(), second.wait(), os.listdir()) == (0, 0, ["clip.mp4"])
    with subprocess.Popen([*command, "3000"]) as doomed:
        wait_until_writing(doomed)
        doomed.kill()
    assert len(decoded("clip.mp4")) == 20
