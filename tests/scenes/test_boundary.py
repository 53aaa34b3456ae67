import numpy as np
import pytest
from scipy.spatial import KDTree

import xorjax
from tests.helpers import ROOT, all_frames, checked_beats, decoded, program, staged, texts_by_frame
from xorjax.model.snapshot import grid
from xorjax.views import Box, Clock, InputSpace
from xorjax.words.text import percent


@pytest.mark.parametrize(
    "options",
    [
        {"hidden": 8},
        {"data": "spiral", "hidden": "16,16"},
        {"data": "blobs", "hidden": 5, "activation": "tanh"},
        {"data": "xor", "features": "x1,x2,x1*x2", "weights": "1,1,-3,-0.5", "steps": 0},
    ],
)
def test_the_drawn_boundary_is_within_a_pixel_of_zero(options):
    run = xorjax.train(**options)
    clock = Clock(run)
    clock.step = 0.31 * run.steps
    plane = InputSpace(clock, Box(-400, -400, 800, 800), dots=0, field=0, misses=0)
    _, (frame,) = staged(lambda scene: scene.add(plane), size=(1080, 1080))
    left, top, side = (
        int(value) for value in (plane.axes.box.left + 140, plane.axes.box.top + 140, plane.axes.box.width)
    )
    inked = np.argwhere(frame[top : top + side, left : left + side, 0] > 130) + 0.5

    # Independently: where the predicted class changes, on a grid twice as fine as the pixels.
    classes = (
        clock.snapshot().predict(grid(run.data.extent, 2 * side + 1)[::-1].reshape(-1, 2)).reshape(2 * side + 1, -1)
    )
    changes = [np.argwhere(np.diff(classes, axis=axis)) + 0.5 * np.eye(2)[axis] for axis in (0, 1)]
    zeros = np.vstack(changes) / 2
    assert KDTree(zeros).query(inked)[0].max() < 2.5 + 1  # half the stroke's width, and a pixel
    assert KDTree(inked).query(zeros)[0].max() < 1


def test_no_boundary_is_drawn_at_zero_weights():
    clock = Clock(xorjax.train(data="xor"))
    clock.step = 600
    plane = InputSpace(clock, dots=0, misses=0)
    _, (frame,) = staged(lambda scene: scene.add(plane))
    assert np.ptp(frame[90:270, 240:420], axis=(0, 1)).max() <= 1


def test_two_seeds_in_a_row_give_different_frames():
    first, second, again = (
        np.array(all_frames("boundary", seed=seed, beats="train", duration=1)) for seed in (3, 4, 3)
    )
    assert np.array_equal(first, again)
    assert (first != second)[:, 40:150].mean() > 0.02


def test_two_seeds_differ_under_manim_and_match_our_own_render():
    clips = []
    for seed in (3, 4):
        arguments = ["--seed", seed, "-r", "320,180", "--fps", 2, "--silent"]
        result = program("manim", ROOT / "scenes/boundary.py", "Boundary", *arguments)
        assert result.returncode == 0, result.stderr
        assert "tpu" not in result.stdout + result.stderr
        clips.append(np.array(decoded("media/videos/boundary/180p2/Boundary.mp4"), int))
    ours = np.array(decoded(xorjax.render("boundary", seed=4, size="320x180", fps=2).path))
    assert abs(clips[1] - ours).mean() < 0.1 < abs(clips[0] - ours).mean()


def test_iris_is_drawn_in_its_own_names_and_units(iris):
    last = checked_beats("boundary", data=iris, columns="petal length,petal width", label="species", hidden=8)[-1]
    assert {"setosa", "versicolor", "virginica", "x₁  petal length", "x₂  petal width", "6", "2.5"} <= set(last.texts)
    assert "guessing: ln 3" in last.texts
    assert "96% right" in last.caption


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({}, "all 200 training points"),
        ({"data": "xor", "hidden": 0}, "every point is undecided"),
        ({"hidden": 0}, "level of guessing"),
        ({"data": "moons", "hidden": 0}, "No line has a lower loss"),
        ({"data": "spiral", "steps": 30}, "still falling"),
        ({"data": "xor", "hidden": 0, "loss": "perceptron", "batch_size": 1, "optimizer": "sgd"}, "not settled"),
        ({"data": "and", "weights": "1,1,-1.5", "steps": 0}, "no training, the accuracy is 100%"),
        ({"data": "moons", "test_fraction": 0.25, "features": "poly(10)", "hidden": 0}, "50 points it never"),
        ({"data": "ring", "features": "1/x1,log(x2+1.8),x1**2+x2**2", "hidden": 0}, "training points"),
        ({"data": "blobs", "hidden": 0, "loss": "squared", "points": 5000}, "training points"),
    ],
)
@pytest.mark.parametrize("size", ["640x360", "360x360", "360x640"])
def test_the_caption_tells_how_the_run_ended(options, verdict, size):
    assert verdict in checked_beats("boundary", size=size, **options)[-1].caption


def test_a_still_shows_that_steps_numbers_and_equation():
    run = xorjax.train(data="moons")
    (still,) = checked_beats("boundary", run=run, step=7)
    first, second, bias = run.weights[7]
    shown = "".join(still.texts).replace(" ", "").replace("−", "-")
    assert f"7{run.loss[7]:.3f}{percent(run.accuracy[7])}" in shown
    assert f"z={first:.2f}x₁{second:+.2f}x₂{bias:+.2f}" in shown


def test_panels_fill_the_frame_alone():
    last = checked_beats("boundary", size="270x270", panels="plane", no_title=True, no_captions=True)[-1]
    assert "Loss" not in last.texts
    assert (last.pixels != last.pixels[0, 0]).any(2).mean() > 0.6


def test_the_training_beat_moves_throughout_and_lasts_as_asked():
    frames = all_frames("boundary", beats="train", duration=3.3)
    assert len(frames) == 33
    assert np.diff(frames, axis=0).any((1, 2, 3)).mean() > 0.8


@pytest.mark.parametrize(
    "options",
    [
        {"size": "900x300", "test_fraction": 0.2, "data": "blobs", "hidden": 0},
        {"size": "480x360", "test_fraction": 0.2, "data": "blobs", "hidden": 0},
        {"size": "360x360", "test_fraction": 0.2, "data": "blobs", "hidden": 0},
        {"panels": "plane,loss", "loss": "perceptron"},
        {"panels": "readouts,loss"},
        {"data": "xor", "hidden": 0, "weights": "0,0,0"},
        {"steps": 1},
    ],
)
def test_nothing_is_cut_in_awkward_frames_and_runs(options):
    beats = checked_beats("boundary", whole=True, **{"steps": 120} | options)
    assert {"start", "train", "result"} <= {beat.name for beat in beats}


@pytest.mark.parametrize(("steps", "last_page"), [(5, "Wrong points pull"), (0, "Their average")])
def test_the_start_ends_on_the_page_for_its_last_step(steps, last_page):
    *_, last_frame = texts_by_frame("boundary", beats="start", steps=steps, fps=1)
    assert last_page in last_frame
    assert "The model starts" not in last_frame


@pytest.mark.parametrize("loss", ["cross-entropy", "perceptron"])
def test_right_points_are_said_to_push_only_if_they_move_the_weights(loss):
    all_right = xorjax.train(data="and", weights="2,2,-3", loss=loss, steps=1)
    they_push = not np.array_equal(*all_right.weights)
    [start] = checked_beats("boundary", size="160x96", beats="start", loss=loss, steps=2)
    assert "Wrong points pull" in start.caption
    assert ("Right ones push" in start.caption) == they_push
