import functools
import hashlib
import http.server
import itertools
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.metrics import log_loss

import xorjax
from tests.helpers import checked_beats
from xorjax.core import fitting
from xorjax.data import images
from xorjax.data.builtin import CORNERS, GATES, gate, wave
from xorjax.geometry.half_planes import intersection
from xorjax.model import network
from xorjax.model.run import Run
from xorjax.views import Clock, WeightSpace
from xorjax.views.charts.curve_fits import pieces_of
from xorjax.views.planes.hyperbola_plane import asymptotes
from xorjax.views.planes.pull_plane import pulls

weights = st.floats(-5, 5, width=32)


def said(scene, **options):
    return " ".join(beat.caption for beat in checked_beats(scene, **options))


@pytest.mark.parametrize(
    ("scene", "claims"),
    [
        ("xor", ["never passes 3 of 4", "No line fits"]),
        ("gates", ["AND and OR each find a line", "14 of the 16. The only"]),
        ("stuck", ["pulls cancel. The lowest loss, 0.693", "p = 0.60 everywhere, for a loss of 0.673", "breaks free"]),
        ("linear-family", ["All three fail"]),
        ("features", ["is −0.5: below", "is +0.5: above", "decoy", "hides the fix: 75% right, against 100%"]),
        ("polynomial", ["3 and 10 score about the same", "overfits", "150,528", "11,329,565,185"]),
        ("collapse", ["all 120 training points"]),
        ("approximate", ["More pieces fit closer"]),
        ("seeds", ["Spare units"]),
    ],
)
def test_the_default_run_makes_the_lessons_claims(scene, claims):
    captions = said(scene)
    assert [claim for claim in claims if claim not in captions] == []


@pytest.mark.parametrize(
    ("scene", "options", "claim"),
    [
        ("gates", {"steps": 2}, "In fact, 14 have one"),
        ("stuck", {"steps": 2}, "have not cancelled"),
        ("stuck", {"lr": 100}, "do not shrink"),
        ("boundary", {"lr": 30, "data": "spiral"}, "some overshoot"),
        ("boundary", {"lr": 30, "data": "spiral"}, "worse than guessing"),
        ("boundary", {"lr": 1e-6}, "hardly moved"),
        ("boundary", {"data": "moons", "points": 40, "noise": 0.6, "hidden": 32, "test_fraction": 0.5}, "It overfits"),
        ("weight-space", {"data": "xor", "lr": 30}, "overshoot the valley"),
        ("lift", {"weights": "0,0,0.1,5", "steps": 0}, "misses the sheet"),
        ("warp", {"steps": 3, "seed": 61}, "misses the grid"),
        ("seeds", {"data": "moons", "seeds": 4, "steps": 400, "vary": "hidden 1 8"}, "too few units"),
        ("linear-family", {"data": "and", "steps": 1}, "A line would separate"),
        ("features", {"steps": 2}, "did not get both there"),
        ("linear-family", {"data": "or"}, "All three separate"),
        ("approximate", {"activation": "linear", "steps": 300}, "The error is"),
    ],
)
def test_other_runs_get_other_captions(scene, options, claim):
    assert claim in said(scene, **options)


def test_training_finds_a_line_exactly_where_linear_programming_does():
    for labels in itertools.product((0, 1), repeat=4):
        signed = (2 * np.array(labels)[:, None] - 1) * np.column_stack([CORNERS, np.ones(4)])
        separable = linprog(np.zeros(3), -signed, -np.ones(4), bounds=(None, None)).success
        assert xorjax.train(data=gate(labels), lr=0.1, steps=200).solved == separable


@given(weights, weights, weights)
def test_no_line_gets_four_and_no_slice_has_room(first, second, bias):
    run = Run.by_hand(gate(GATES["xor"]), [(first, second, bias)])
    assert run.accuracy[0] <= 0.75
    assert len(WeightSpace(Clock(run), reach=50).suiting(slice(None), bias)) == 0


def test_and_leaves_a_triangle():
    signs = np.array([-1, -1, -1, 1])
    corners = intersection(np.array([[-9, 9], [-9, 9]]), signs[:, None] * CORNERS, -3 * signs)
    assert sorted(map(tuple, corners.round(6))) == [(0, 3), (3, 0), (3, 3)]


def test_the_loss_contours_agree_with_scikit_learn():
    space = WeightSpace(Clock(xorjax.train(data="moons", steps=20)))
    for row, column in [(3, 30), (20, 20), (38, 1)]:
        chances = 1 / (1 + np.exp(-(space.data.x @ space.grid[row, column] + 0.7)))
        assert space.losses(0.7)[row, column] == pytest.approx(log_loss(space.data.y, chances), rel=1e-4)


def test_weight_space_takes_a_users_file(iris):
    iris.write_text("".join(line for line in iris.open() if "setosa" not in line))
    beats = checked_beats("weight-space", data=iris, columns="petal length,petal width", beats="train")
    assert {"versicolor", "Loss contours (standardised)"} <= set(beats[0].texts)


def test_the_pulls_add_up_to_the_step_taken():
    run = xorjax.train(data=gate(GATES["xor"], 2 * CORNERS - 1), weights=(1, -2, 0.3), optimizer="sgd", lr=0.5)
    assert 0.5 * pulls(run.at(0)).mean(0) == pytest.approx((run.weights[1] - run.weights[0])[:2], abs=1e-6)
    assert pulls(run.final).sum(0) == pytest.approx(0, abs=1e-5)
    assert abs(pulls(run.final)) == pytest.approx(0.5, abs=1e-5)


def test_the_boundary_nears_its_asymptotes():
    snapshot = Run.by_hand(gate(GATES["xor"]), [(1, 2, -3, -0.5)], "x1,x2,x1*x2").final
    upright, level = asymptotes(snapshot)
    for near, beyond in [((upright - 0.01, 1e3), (upright + 0.01, 1e3)), ((1e3, level - 0.01), (1e3, level + 0.01))]:
        assert snapshot.predict([near, beyond]).tolist() == [1, 0]


def test_the_flat_plane_on_signed_corners():
    corners = {"data": gate(GATES["xor"], 2 * CORNERS - 1), "features": "x1,x2,x1*x2"}
    chances = xorjax.train(**corners, weights=(0, 0, -1, 0), steps=0).final.predict_proba(2 * CORNERS - 1)[:, 1]
    assert chances == pytest.approx([0.27, 0.73, 0.73, 0.27], abs=0.005)
    first, second, product, bias = xorjax.train(**corners, weights=(0.7, -0.45, 0, 0.15), optimizer="sgd").final.flat
    assert max(abs(first), abs(second), abs(bias)) < 0.02 * -product


def test_linear_layers_multiply_into_one():
    run = xorjax.train(data="moons", hidden="3,2", activation="linear", steps=20)
    weights, bias = network.as_one_layer(run.final.weights)
    assert (run.data.x @ weights + bias)[:, 0] == pytest.approx(run.final.scores(run.data.x), abs=1e-5)


def test_a_second_render_of_images_does_not_train(idx_folder, monkeypatch):
    options = {"data": idx_folder, "steps": 30, "hidden": 16, "lr": 0.01}
    first = said("images", **options)
    monkeypatch.setattr(fitting, "fit", None)
    assert said("images", **options) == first
    assert "100% for the linear model" in first


@pytest.mark.skipif(not images.DEBIAN.is_dir(), reason="needs Debian's dataset-fashion-mnist")
def test_the_figures_for_fashion_mnist():
    beats = checked_beats("images", l2=0)
    assert any("Zalando" in text for text in beats[0].texts)
    assert {"Linear model: 7,850 parameters", "256 hidden units: 203,530 parameters"} <= set(beats[-1].texts)
    flat, deep = (float(word[:-1]) for word in beats[-1].caption.split() if word.endswith("%"))
    assert (flat, deep) == pytest.approx((85.6, 88.7), abs=1.2)
    assert "26 times" in beats[-1].caption


def test_images_are_downloaded_once_and_checked(idx_folder, monkeypatch, tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=idx_folder)
    sums = {file.name: "md5:" + hashlib.md5(file.read_bytes()).hexdigest() for file in idx_folder.iterdir()}
    monkeypatch.setattr(images, "DEBIAN", tmp_path / "absent")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setattr(images, "SOURCE", f"http://127.0.0.1:{server.server_port}/")
        try:
            with pytest.raises(xorjax.InputError, match="could not download"):  # the real checksums do not match
                images.load(images.FASHION)
            monkeypatch.setattr(images, "CHECKSUMS", sums)
            images.load(images.FASHION)
        finally:
            server.shutdown()
    assert images.load(images.FASHION).x.shape == (300, 784)


def test_the_pieces_add_up_to_the_networks_output():
    run = xorjax.train(wave(), loss="squared", hidden=5, activation="tanh", steps=50)
    start, pieces = pieces_of(run.final)
    assert start + pieces.sum(0) == pytest.approx(run.final.scores(run.data.x), abs=1e-5)


def test_the_counter_shows_a_move_only_while_playback_lingers():
    clock = Clock(xorjax.train(hidden=8, steps=2000))
    shown = []
    for clock.step in (0, 2.46, 3, 1500.5):
        shown.append(clock.counter)
    assert shown == ["0", "2→3", "3", "1,500"]
