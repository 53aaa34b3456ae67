import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from scipy.special import softmax

import xorjax
from tests.helpers import checked_beats, staged
from xorjax.model.blame import point_losses, pull_strengths
from xorjax.model.snapshot import grid
from xorjax.views import Box, Clock, InputSpace
from xorjax.views.by_scene.boundary.learning_plane import LearningPlane
from xorjax.words.text import plain

WIDE = Box(-600, -380, 1200, 760)
TALL = Box(-300, -500, 600, 1000)


def built(kind, run, box=WIDE, step=0, **attributes):
    clock = Clock(run)
    clock.step = step
    return kind(clock, box, **attributes)


@pytest.mark.parametrize("box", [WIDE, TALL])
def test_a_filling_plot_keeps_one_scale_and_its_boundary_is_true_to_its_edges(box):
    run = xorjax.train(hidden=8, steps=40)
    plane = built(InputSpace, run, box, step=40, fills=True, dots=0, field=0, misses=0)
    plot = plane.axes.box
    assert plot.width * plot.height > 0.75 * box.width * box.height
    assert plane.axes.scale[0] == pytest.approx(-plane.axes.scale[1])
    assert np.ptp(plane.places, axis=0).max() > 0.85 * min(plot.width, plot.height)

    _, (frame,) = staged(lambda scene: scene.add(plane), size=(1920, 1080))
    left = 960 + box.left + plot.left
    top = 540 + box.top + plot.top
    inked = np.argwhere(frame[top : top + plot.height, left : left + plot.width, 0] > 130)[:, ::-1] + 0.5
    points = grid(plane.axes.extent, 1200)
    classes = run.final.predict(points.reshape(-1, 2)).reshape(1200, 1200)
    changes = np.vstack([points[1:][classes[1:] != classes[:-1]], points[:, 1:][classes[:, 1:] != classes[:, :-1]]])
    zeros = plane.axes(changes) - (plot.left, plot.top)
    assert KDTree(zeros).query(inked)[0].max() < 4.5
    assert KDTree(inked).query(zeros)[0].max() < 2


@pytest.mark.parametrize(
    ("loss", "slope"),
    [
        ("cross-entropy", lambda margin: 1 / (1 + np.exp(margin))),
        ("squared", lambda margin: 2 * (1 - margin)),
        ("perceptron", lambda margin: 1.0 * (margin <= 0)),
    ],
)
def test_a_pull_is_the_slope_of_the_loss(loss, slope):
    run = xorjax.train(data="moons", loss=loss, steps=0)
    margins = run.final.scores(run.data.x) * (2 * run.data.y - 1)
    assert pull_strengths(run.final, np.arange(len(margins))) == pytest.approx(slope(margins), abs=1e-4)


def test_with_three_classes_the_losses_average_to_the_loss_and_pulls_are_against_the_rival():
    run = xorjax.train(data="blobs", hidden=4, steps=0)
    rows = np.arange(len(run.data.y))
    chances = softmax(run.final.scores(run.data.x), axis=1)
    own = chances[rows, run.data.y]
    chances[rows, run.data.y] = 0
    assert point_losses(run.final, rows).mean() == pytest.approx(run.loss[0], rel=1e-5)
    assert pull_strengths(run.final, rows) == pytest.approx((1 - own + chances.max(1)) / 2, abs=1e-4)


@pytest.mark.parametrize("bias", [0.3, 50], ids=["in view", "far away"])
def test_wrong_points_pull_a_line_squarely_towards_themselves(bias):
    run = xorjax.train(data="moons", hidden=0, weights=(1, 2, bias), steps=0)
    plane = built(LearningPlane, run)
    pulls = plane.pulling.at(plane.field_for(plane.pen))
    assert len(pulls) > 5
    for row, _, grip, arrow in pulls:
        assert run.final.predict(run.data.x[row]) != run.data.y[row]
        down_the_score = np.array([-1, 2]) / 5**0.5  # on screen, where y runs downwards
        expected = down_the_score if run.data.y[row] else -down_the_score
        assert arrow / np.hypot(*arrow) == pytest.approx(expected, abs=0.01)
        assert (grip is None) == (bias == 50)
        if grip is not None:
            assert run.final.scores(plane.axes.inverse(grip)) == pytest.approx(0, abs=1e-3)


def test_a_line_that_leaves_the_plot_is_still_pulled_squarely():
    run = xorjax.train(data="moons", hidden=0, weights=(1, 1, -2.6), steps=0)  # it cuts off one corner
    plane = built(LearningPlane, run)
    pulls = plane.pulling.at(plane.field_for(plane.pen))
    assert len(pulls) > 5
    assert [abs(across / down) for *_, (across, down) in pulls] == pytest.approx([1] * len(pulls), abs=0.02)


def test_contours_lie_at_powers_of_ten_in_the_odds():
    run = xorjax.train(data="moons", hidden=0, weights=(3, 4, -1), steps=0)
    plane = built(InputSpace, run, fills=True)
    powers = run.final.scores(np.vstack(plane.field_for(plane.pen).contours)) / np.log(10)
    assert set(powers.astype(float).round(2)) >= {-2, -1, 1, 2}
    assert powers == pytest.approx(powers.round(), abs=0.01)


@pytest.mark.parametrize(
    ("options", "is_claimed"),
    [({}, True), ({"steps": 0}, False), ({"data": "and", "hidden": 0, "weights": "1,1,-1.5"}, False)],
)
def test_the_start_speaks_of_pulls_only_if_it_shows_some(options, is_claimed):
    (start,) = checked_beats("boundary", size="320x180", beats="start", **{"steps": 5} | options)
    assert ("pull" in start.caption) == is_claimed
    assert any("pull" in text for text in start.texts) == is_claimed


@pytest.mark.parametrize("seed", range(5))
def test_pulls_are_of_one_kind_and_do_not_pile_up(seed):
    plane = built(LearningPlane, xorjax.train(hidden=8, seed=seed, steps=0))
    pulls = plane.pulling.at(plane.field_for(plane.pen))
    assert len({grip is None for _, _, grip, _ in pulls}) == 1
    assert pdist([place if grip is None else grip for _, place, grip, _ in pulls]).min(initial=np.inf) > 30


@pytest.mark.parametrize("data", ["moons", "blobs"])
def test_a_label_says_how_sure_the_model_is_at_its_dot(data):
    run = xorjax.train(data=data, hidden=0, lr=0.1, steps=200)
    plane = built(LearningPlane, run)
    labels = plane.sureness.labels
    assert [plain(label.text) for label in labels] == ["90% sure", "99.9% sure"]
    doubts = 1 - run.final.predict_proba(plane.axes.inverse([label.dot for label in labels])).max(1)
    assert doubts == pytest.approx([0.1, 0.001], rel=0.03)
