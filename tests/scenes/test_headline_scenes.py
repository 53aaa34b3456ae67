import numpy as np
import pytest

import xorjax
from tests.helpers import all_frames, checked_beats
from xorjax.views import FeatureSpace

LIFTED = "x1,x2,x1*x2"


def captions(beats):
    return {beat.name: beat.caption for beat in beats}


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({}, "separates them"),
        ({"data": "xor"}, "separates them"),
        ({"data": "ring", "features": "x1,x2,x1**2+x2**2"}, "separates them"),
        ({"data": "xor", "features": "x1,x2,max(0,x1+x2-1)"}, "separates them"),
        ({"data": "xor", "weights": "1,1,-2,-0.5", "steps": 0}, "accuracy is 100%"),
        ({"data": "and", "weights": "1,1,0,-1.5", "steps": 0}, "accuracy is 100%"),
        ({"data": "xor", "weights": "0,0,0,0", "steps": 0}, "accuracy is 50%"),
        ({"data": "xor", "features": "x1,x2,x1**2+x2**2"}, "does not help"),
        ({"features": "x1,x2,1/x1"}, "does not help"),
        ({"data": "ring", "features": "x1,x2,x1**2"}, "not enough"),
        ({"data": "xor", "l2": 0.25}, "is enough to separate them, but these settings only reach 75%"),
        ({"lr": 1e-6}, "is enough"),
    ],
)
def test_lift_says_what_the_feature_did(options, verdict):
    assert verdict in captions(checked_beats("lift", **options))["result"]


def test_a_linear_feature_leaves_the_sheet_flat():
    assert "stays flat" in checked_beats("lift", features="x1,x2,x1+x2", beats="lift")[0].caption


def test_the_truth_table_gains_a_column():
    flat, lifted = checked_beats("lift", data="xor", beats="flat,lift")
    assert (flat.texts.count("x₃"), lifted.texts.count("x₃")) == (0, 3)  # the formula, the column and the axis


def test_the_camera_orbits_while_the_plane_trains(monkeypatch):
    steps = []
    azimuths = []
    draw = FeatureSpace.draw

    def noting(space, pen):
        steps.append(space.clock.step)
        azimuths.append(space.azimuth)
        draw(space, pen)

    monkeypatch.setattr(FeatureSpace, "draw", noting)
    all_frames("lift", beats="train", duration=2, panels="space")
    training = np.diff(steps) > 0
    assert training.sum() > 10
    assert (np.diff(azimuths)[training] < 0).all()
    assert np.ptp(azimuths) > 10


def test_the_orbit_alone_moves_the_picture():
    bare = {"panels": "space", "no_title": True, "no_captions": True}
    frames = np.array(all_frames("lift", lr=1e-9, beats="train", duration=2, **bare), int)  # the plane stands still
    clearly_changed = abs(np.diff(frames, axis=0)) > 30
    assert clearly_changed.any((1, 2, 3)).mean() > 0.7


@pytest.mark.parametrize(
    ("options", "heading"),
    [
        ({"hidden": 2}, "2 hidden units"),
        ({"hidden": 32, "data": "ring"}, "8 of 32 hidden units shown"),
        ({"hidden": "8,8,8", "activation": "tanh", "data": "spiral"}, "15 of 24 hidden units shown"),
        ({"hidden": "4,3", "data": "blobs", "features": "poly(3)", "test_fraction": 0.2}, "7 hidden units"),
    ],
)
def test_the_diagram_says_how_much_it_shows(options, heading):
    assert heading in checked_beats("hidden-units", beats="result", **options)[0].texts


def test_a_dead_unit_is_shown_and_described_as_dead():
    init = [([[1, -1, 0.1], [1, -1, 0.1]], [0, 0, -9]), ([[-1], [-1], [1]], [1])]
    beats = checked_beats("hidden-units", hidden=3, init=init, steps=40)
    assert ["is dead" in beat.caption for beat in beats if beat.name == "units"] == [False, False, True]
    assert beats[-1].texts.count("dead") == 1


def test_the_sum_is_rebuilt_with_true_accuracies():
    run = xorjax.train(hidden=3, seed=1, steps=100)
    hidden = run.final.activations(run.data.x)[0]
    weights, bias = run.final.weights[-1]
    accuracies = ((np.cumsum(hidden * weights[:, 0], 1) + bias > 0) == run.data.y[:, None]).mean(0)
    said = [beat.caption for beat in checked_beats("hidden-units", run=run) if beat.caption.startswith("Add")]
    assert [float(caption.split()[-1][:-2]) for caption in said] == pytest.approx(100 * accuracies, abs=0.51)


@pytest.mark.parametrize(
    ("options", "label"),
    [({"hidden": 2}, "h₂"), ({"hidden": 3}, "h₃"), ({"hidden": "5,9", "activation": "relu"}, "9 units, projected")],
)
def test_warp_labels_its_space(options, label):
    assert label in checked_beats("warp", **options)[-1].texts


@pytest.mark.parametrize("scene", ["lift", "hidden-units", "warp", "fold"])
def test_the_default_seed_succeeds(scene):
    assert "all 120 training points" in captions(checked_beats(scene))["result"]


@pytest.mark.parametrize(("scene", "hidden"), [("hidden-units", 2), ("warp", 2), ("fold", 3)])
def test_a_failing_seed_is_described_as_failing(scene, hidden):
    said = " ".join(xorjax.render(scene, hidden=hidden, seed="stuck", format="sheet", size="160x96").captions)
    assert not any(claim in said for claim in ("right side", "is enough", "into one boundary"))
    assert "% right" in said


@pytest.mark.parametrize(
    ("scene", "options", "need"),
    [
        ("lift", {"hidden": 4}, "linear model"),
        ("lift", {"features": "x1,x2"}, "one more feature"),
        ("lift", {"data": "blobs"}, "two classes"),
        ("hidden-units", {"hidden": 0}, "hidden layers"),
        ("warp", {"features": LIFTED}, "only features"),
        ("fold", {"activation": "tanh"}, "relu"),
    ],
)
def test_what_a_scene_cannot_show_is_an_error(scene, options, need):
    with pytest.raises(xorjax.InputError, match=need):
        xorjax.render(scene, **options)
