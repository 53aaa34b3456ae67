"""No point, count or boundary is buried, and a key speaks of just what is drawn."""

from dataclasses import replace

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from tests.views.planes.drawing import colour_at, frame_of, is_colour
from tests.views.planes.test_awkward_points import BOX, SIZE, clouds, plane_of, strokes_of, texts_of
from xorjax.data.dataset import Dataset
from xorjax.model.run import Run
from xorjax.paint.strokes import Lettering
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, FeatureSpace, MeasuredSpace
from xorjax.views.by_scene.boundary.learning_plane import LearningPlane
from xorjax.views.by_scene.hidden_units.plated_formula import PADDING, emptiest_place
from xorjax.views.parts.markers import class_mark
from xorjax.views.parts.stacks import draw_pie_icon
from xorjax.views.spaces.measured_data import in_space
from xorjax.views.text.corners import ClassKey


def holds(box, places):
    return (abs(places - (box.x, box.y)) < (box.width / 2, box.height / 2)).all(1)


@pytest.mark.parametrize("wrong", [0, 1])
def test_a_ring_stands_around_the_point_that_is_wrong(wrong):
    x = np.array([(2, 2), (2.001, 2), (-2, -2), (-1, 3)])
    plane = plane_of(Dataset(x, np.array([wrong, 1 - wrong, 0, 1])), weights=(1, 1, 0))
    assert is_colour(colour_at(frame_of(plane), plane.c2p(2, 2)), class_mark(DARK, 0, 1).fill)


def test_a_tag_goes_between_stacks_and_their_counts():
    rng = np.random.default_rng(0)
    x = np.column_stack([rng.integers(3, size=300), rng.integers(4, size=300)]).astype(float)
    plane = plane_of(Dataset(x, rng.integers(2, size=300), columns=("a", "b")), box=Box(0, 0, 1100, 790))
    plate = emptiest_place(plane)[0].grown(PADDING)
    written = np.vstack([stroke.bounds.corners for stroke in strokes_of(plane, Lettering)])
    assert "+" in texts_of(plane)
    assert not holds(plate, written).any()
    assert not holds(plate.grown(plane.scatter.stacks.radii.min()), plane.places).any()


@pytest.mark.parametrize("seed", range(6))
def test_the_labels_of_sureness_hide_no_point_and_no_arrowhead(seed):
    data = replace(clouds(120, seed), xlim=(0, 2), ylim=(-3, 5))
    plane = LearningPlane(Clock(Run.by_hand(data, [(1, 2, -3)])), BOX)
    at_edge = plane.axes(data.x.clip(*data.extent.T)).clip(plane.axes.box.left + 25, plane.axes.box.right - 25)
    assert plane.sureness.labels
    assert not any(holds(label.box, at_edge).any() for label in plane.sureness.labels)


@pytest.mark.parametrize("twin", [2, 1])
def test_the_key_shows_a_pie_only_if_the_picture_has_one(twin):
    data = clouds(20)
    data.x[twin] = data.x[0]
    icons = [entry.icon for entry, _, _ in plane_of(data).key.placed if entry.icon]
    assert [icon is draw_pie_icon for icon in icons] == [data.y[twin] != data.y[0]]


@pytest.mark.parametrize("seed", range(3))
def test_three_inputs_leave_out_and_count_the_outliers_of_each(seed):
    y = np.arange(100) % 2
    x = np.random.default_rng(seed).normal(size=(100, 3)) + y[:, None]
    x[[0, 1, 2], [0, 1, 2]] = (60, -80, 500)
    clock = Clock(Run.by_hand(Dataset(x, y), [(1, 1, 0, -1)]))
    space = MeasuredSpace(clock)
    assert sorted(space.scatter.rows) == list(range(3, 100))
    assert np.ptp(space.spans[2]) < 10
    key = ClassKey(clock, Box(0, 0, 500, 200), in_space(clock.run.data))
    assert "3 beyond the frame" in texts_of(key)
    assert not key.key.has_tiles


def test_a_dense_cloud_does_not_bury_the_cut():
    run = Run.by_hand(clouds(1000, apart=0), [(1, 0, 0, 0)], "x1,x2,x1*x2")
    space = FeatureSpace(Clock(run), Box.centred(0, 0, 1400, 900), plane=0, elevation=50)
    frame = frame_of(space, size=SIZE)
    along = np.array([colour_at(frame, space.c2p(0, y)) for y in np.linspace(-1, 1, 40)])
    assert is_colour(along, DARK.text, within=40).all()


def test_a_feature_that_gets_far_more_right_is_not_called_no_help(tmp_path):
    data = clouds(200)
    data.x[:3] = [(300, 1), (0, -90), (80, 120)]
    data.y[:3] = (0, 1, 0)
    path = tmp_path / "outliers.csv"
    np.savetxt(path, np.column_stack([data.x, data.y]), "%g", ",", header="a,b,c", comments="")
    line, lifted = (xorjax.train(data=path, hidden=0, features=features) for features in (None, "x1,x2,x1*x2"))
    assert lifted.accuracy[-1] > line.accuracy[-1] + 0.1
    assert not any("does not help" in end.caption for end in checked_beats("lift", data=str(path)))
