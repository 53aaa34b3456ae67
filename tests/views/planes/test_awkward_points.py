"""Limits, outliers, points at one place, dense clouds, rare classes and the key, against counts made by hand."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import checked_beats, overlap
from tests.views.planes.drawing import colour_at, frame_of, is_colour
from xorjax.data import builtin
from xorjax.data.dataset import Dataset
from xorjax.data.presenting import presented
from xorjax.data.sampling import sample_of
from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.model.run import Run
from xorjax.model.telling import telling_example
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering, Picture, Stamps
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, InputSpace, Multiples
from xorjax.views.parts.markers import class_mark
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.words.text import plain

BOX = Box.centred(0, 0, 1400, 900)
SIZE = (1920, 1080)


def clouds(count, seed=0, apart=2):
    y = np.arange(count) % 2
    return Dataset(np.random.default_rng(seed).normal(size=(count, 2)) + apart * y[:, None], y)


def plane_of(data, weights=(1, 1, -2), kind=InputSpace, box=BOX, **settings):
    fills = {"fills": True} if kind is InputSpace else {}
    return kind(Clock(Run.by_hand(data, [weights])), box, **fills, **settings)


def strokes_of(view, kind):
    pen = Pen(DARK)
    view.draw_still(pen)
    view.draw(pen)
    return [stroke for stroke in pen.strokes if isinstance(stroke, kind)]


def texts_of(view):
    return [plain(stroke.block.text) for stroke in strokes_of(view, Lettering)]


@pytest.mark.parametrize("seed", range(6))
def test_limits_frame_the_plane_exactly_and_the_key_counts_the_rest(seed):
    rng = np.random.default_rng(seed)
    low, high = rng.uniform(-1, 0), rng.uniform(1, 3)
    data = replace(clouds(150, seed), xlim=(low, high), ylim=(low, high))
    inside = [row for row, (x, y) in enumerate(data.x) if low <= x <= high and low <= y <= high]
    plane = plane_of(data, misses=0)
    assert plane.axes.extent.tolist() == [[low, high]] * 2
    assert f"{150 - len(inside)} beyond the frame" in texts_of(plane)
    assert sorted(plane.scatter.rows) == inside
    assert all(stroke.bounds.top > plane.axes.box.top - 20 for stroke in strokes_of(plane, Stamps)[3:])
    assert telling_example(plane.run.final, range(150)).row in inside


def test_limits_that_leave_nothing_in_view_are_refused():
    with pytest.raises(InputError, match="no point lies within"):
        presented(clouds(20), None, (50, 60), None, None)


@pytest.mark.parametrize("seed", range(8))
def test_a_few_outliers_are_left_at_the_edge(seed):
    rng = np.random.default_rng(seed)
    data = clouds(int(rng.integers(40, 500)), seed)
    data.x[[0, 1, 2], rng.integers(2, size=3)] = rng.choice([-1, 1], 3) * 10 ** rng.uniform(1.7, 6, 3)
    assert np.flatnonzero(~data.in_view).tolist() == [0, 1, 2]
    assert (np.ptp(data.x[3:], axis=0) > 0.4 * np.ptp(data.extent, axis=1)).all()


def test_an_outlier_has_an_arrowhead_level_with_it():
    data = clouds(100)
    data.x[1] = (900, -1.5)
    plane = plane_of(data, field=0)
    frame = frame_of(plane, size=SIZE)
    right = plane.axes.extent[0, 1]
    beside_edge = [colour_at(frame, plane.c2p(right - step, -1.5)) for step in np.linspace(0, 0.2, 60)]
    assert is_colour(np.array(beside_edge), class_mark(DARK, 1, 1).fill).any()


def test_ordinary_data_heavy_tails_and_a_far_class_stay_in_view():
    rng = np.random.default_rng(0)
    y = np.arange(300) % 2
    for _ in range(20):
        for x in (rng.lognormal(size=(300, 2)), rng.standard_t(3, (300, 2)), rng.exponential(size=(300, 2))):
            assert Dataset(x, y).in_view.all()
        assert not any(builtin.generate(name, None, None, rng).is_cropped for name in builtin.SHAPES)
    is_far = np.arange(300) < 4
    assert Dataset(rng.normal(size=(300, 2)) + 100 * is_far[:, None], is_far.astype(int)).in_view.all()


def stacked(count, seed):
    rng = np.random.default_rng(seed)
    x = np.column_stack([rng.integers(2, size=count), rng.integers(3, size=count)]).astype(float)
    return Dataset(x, (rng.random(count) < 0.2 + 0.25 * x[:, 1]).astype(int), columns=("a", "b"))


@pytest.mark.parametrize(("count", "seed"), [(150, 0), (300, 1), (5000, 2)])
def test_points_at_one_place_show_their_numbers_their_mix_and_their_mistakes(count, seed):
    data = stacked(count, seed)
    counts = Counter(zip(*data.x.T.tolist(), data.y.tolist()))
    plane = plane_of(data, weights=(1, 0, -0.5))
    frame = frame_of(plane, size=SIZE)
    written = "".join(texts_of(plane))
    assert [label for _, label in plane.across] == ["0", "1"]
    assert [label for _, label in plane.up] == ["0", "1", "2"]
    turns = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    circle = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]) / 135
    for x, y in itertools.product(range(2), range(3)):
        first, second = counts[x, y, 0], counts[x, y, 1]
        assert f"{first}+{second}" in written
        around = np.array([[colour_at(frame, at) for at in plane.c2p(x, y) + far * circle] for far in range(12, 60)])
        blue, orange = (is_colour(around, class_mark(DARK, index, 1).fill).sum(1) for index in (0, 1))
        fullest = (blue + orange).argmax()
        assert orange[fullest] / (blue + orange)[fullest] == pytest.approx(second / (first + second), abs=0.05)
        wrong = (first if x else second) / (first + second)
        assert is_colour(around, DARK.wrong).any(0).mean() == pytest.approx(wrong, abs=0.05)


def test_a_small_panel_still_holds_every_row_of_a_stack():
    data = stacked(300, 0)
    panels = Multiples(Clock(*[Run.by_hand(data, [(1, 0, -0.5)]) for _ in range(16)]), ())
    scatter = panels.panels[0].scatter(DARK, Box(0, 0, 150, 150))
    assert len(scatter.rows) < 300
    assert sorted(scatter.stacks.sizes) == sorted(Counter(zip(*data.x.T, data.y)).values())


@pytest.mark.parametrize("count", [1000, 100_000])
def test_a_dense_cloud_leaves_the_whole_boundary_in_sight(count):
    plane = plane_of(clouds(count, apart=0.3), weights=(1, 0, 0))
    frame = frame_of(plane, size=SIZE)
    assert is_colour(np.array([colour_at(frame, plane.c2p(0, y)) for y in np.linspace(-2, 2, 300)]), DARK.text).all()


def test_a_rare_class_is_all_in_the_sample_and_on_top():
    data = replace(clouds(50_000), y=(np.arange(50_000) < 20).astype(int))
    rows = sample_of(data).rows
    assert len(rows) <= 1000
    assert sorted(rows[-20:]) == list(range(20))
    assert any("over-represented" in text for text in texts_of(plane_of(data)))
    assert not any("over-represented" in text for text in texts_of(plane_of(clouds(5000))))


@pytest.mark.parametrize("bias", [-1.5, -30])
def test_the_result_says_how_a_rare_class_fared(bias):
    y = (np.arange(200) < 8).astype(int)
    x = np.random.default_rng(0).normal(size=(200, 2)) + 2 * y[:, None]
    right = sum(first + bias > 0 for first in x[:8, 0])
    *_, result = checked_beats("boundary", data=(x, y), hidden=0, weights=[1, 0, bias], steps=0, beats="result")
    assert result.caption.endswith(f"Of class 1, which is rare, it gets {right} of 8 right.")


def test_the_scale_has_the_colour_of_the_field_at_each_probability():
    plane = plane_of(clouds(100), weights=(2, 0, -2), dots=0, misses=0, boundary=0)
    frame = frame_of(plane, size=SIZE)
    bar = strokes_of(plane, Picture)[0].bounds.grown(-1)
    for chance in (0.1, 0.3, 0.7, 0.9):
        on_scale = colour_at(frame, plane.to_scene((bar.left + chance * bar.width, bar.y)))
        in_field = colour_at(frame, plane.c2p(1 + np.log(chance / (1 - chance)) / 2, 1))
        assert abs(on_scale - in_field).max() <= 6
    assert "probability of class 1:" in texts_of(plane)
    assert not strokes_of(plane.set(field=0), Picture)


@pytest.mark.parametrize("width", [450, 750, 1400])
def test_the_scale_costs_the_plane_no_height(width):
    class Unscaled(InputSpace):
        KEYS_SHADING = False

    box = Box.centred(0, 0, width, 790)
    assert plane_of(clouds(50), box=box).axes.box == plane_of(clouds(50), kind=Unscaled, box=box, fills=True).axes.box


def test_long_names_in_the_key_wrap_clear_of_each_other_and_of_the_plot():
    names = tuple(
        f"Patientinnen und Patienten {word} eine seit vielen Jahren bestehende Erkrankung" for word in ("für", "ohne")
    )
    plane = plane_of(replace(clouds(50), classes=names), box=Box.centred(0, 0, 600, 800))
    assert set(names) <= set(texts_of(plane))
    boxes = [stroke.bounds for stroke in strokes_of(plane, Lettering)]
    assert not any(overlap(*pair) for pair in itertools.combinations([*boxes, plane.axes.box], 2))
    assert max(box.right for box in boxes) <= 601


def test_ticks_keep_apart_as_a_plane_narrows():
    data = clouds(50)
    plane = plane_of(replace(data, x=1e5 * data.x, columns=("a", "b")), kind=ResizingPlane)
    narrow = plane.axes_in(BOX.inset(right=1000, bottom=620))
    for share in np.linspace(0, 1, 9):
        plane.set_axes(plane.whole_axes.towards(narrow, share))
        boxes = [stroke.bounds for stroke in strokes_of(plane, Lettering)]
        assert not any(overlap(*pair) for pair in itertools.combinations(boxes, 2))
