import re

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats, letterings, staged, texts_by_frame
from xorjax.geometry.polyline import first_part
from xorjax.recipe.theme import DARK
from xorjax.stage.mixer import mixed
from xorjax.views import Box, Mixer, NetworkDiagram
from xorjax.views.by_scene.hidden_units.probe import walk_across
from xorjax.views.by_scene.hidden_units.unit_card import UnitCard
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.points import Points
from xorjax.views.planes.units import unit_lines
from xorjax.words.text import plain


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text.replace("−", "-").replace(" ", ""))]


def shown(view):
    """The camera, once it has drawn the view that `view` makes."""

    def construct(scene):
        scene.add(view())
        scene.wait(0.1)

    scene, _ = staged(construct)
    return scene.camera


@pytest.mark.parametrize(("data", "rounding"), [("xor-noisy", 0.0051), ("blobs", 0.051)])
def test_each_unit_is_multiplied_by_its_trained_weights(data, rounding):
    run = xorjax.train(data=data, hidden=2, lr=0.1, steps=30)
    beats = checked_beats("hidden-units", run=run, beats="units", panels="readouts,loss", no_captions=True)
    weights, _ = run.final.weights[-1]
    for beat, row in zip(beats, weights, strict=True):
        assert numbers_in("".join(beat.texts)) == pytest.approx(row, abs=rounding)


def test_the_first_units_formula_gives_the_value_at_the_walking_point():
    run = xorjax.train(data="moons", hidden=2, activation="tanh", steps=0)
    camera = shown(lambda: UnitCard(Mixer(run), 1, (1, 0, 0), probe=1, walked=0.7))
    *weights, bias, value = numbers_in("".join(plain(text.block.text) for text in letterings(camera)))
    point, _ = walk_across(run.final, 1).at(0.7)
    assert value == pytest.approx(run.final.activations([point])[0][0, 1], abs=0.006)
    assert value == pytest.approx(np.tanh(point @ weights + bias), abs=0.03)


@pytest.mark.parametrize("data", ["moons", "blobs"])
def test_edges_leave_from_the_tiles(data):
    run = xorjax.train(data=data, hidden=2, steps=0)
    weights, bias = run.final.weights[-1]
    positive = xorjax.train(data=data, hidden=2, steps=0, init=[run.final.weights[0], (np.ones_like(weights), bias)])
    views = []

    def diagram():
        views.append(NetworkDiagram(Mixer(positive), Box.centred(0, 0, 900, 790)))
        return views[0]

    pixels = shown(diagram).pixel_array[..., :3]
    for unit in range(2):
        x, y, _ = views[0].unit(unit).get_right() * 45  # pixels in one of Manim's units
        beside = pixels[round(180 - y), round(320 + x) + 2 : round(320 + x) + 12]
        assert (beside.max(1) > 100).all()


def test_a_line_is_traced_by_its_length():
    corner = np.array([[0, 0], [3, 0], [3, 1]])
    assert first_part(corner, 0.5).tolist() == [[0, 0], [2, 0]]
    assert first_part(corner, 0.875).tolist() == [[0, 0], [3, 0], [3, 0.5]]
    assert not len(first_part(corner, 0))


@pytest.mark.parametrize(
    "options",
    [
        {"size": "900x300", "test_fraction": 0.2},
        {"test_fraction": 0.2, "data": "blobs"},
        {"size": "360x360", "hidden": 32},
        {"size": "360x640", "hidden": "8,8", "data": "blobs"},
    ],
)
def test_nothing_is_cut_and_the_sum_is_shown_in_any_frame(options):
    beats = checked_beats("hidden-units", whole=True, steps=5, **options)
    assert any(text.startswith("z =") for text in beats[-1].texts)


@pytest.mark.parametrize(("size", "tiles"), [("640x360", 8), ("360x360", 5), ("360x640", 7)])
def test_a_wide_layer_has_the_beats_that_recordings_are_numbered_by(size, tiles):
    names = [beat.name for beat in checked_beats("hidden-units", size, hidden=16, steps=20)]
    assert (names.count("units"), names.count("sum")) == (tiles, tiles + 3)


def test_the_sum_is_written_with_the_trained_weights_and_the_bias_names_its_class():
    run = xorjax.train(hidden=2, lr=0.1, steps=30)
    beats = checked_beats("hidden-units", run=run, beats="sum", size="320x180", no_captions=True)
    weights, bias = run.final.weights[-1]
    assert numbers_in("".join(beats[-1].texts)) == pytest.approx([*bias, *weights[:, 0]], abs=0.0051)
    assert f"class {int(bias[0] > 0)} everywhere" in beats[0].texts


def test_a_bias_of_zero_names_no_class():
    init = [([[1, -1], [1, 1]], [0, 0]), ([[-1], [1]], [0])]
    bias, *_ = checked_beats("hidden-units", hidden=2, init=init, steps=0, beats="sum", size="160x96")
    assert not any("everywhere" in text for text in bias.texts if text != bias.caption)


def with_a_slight_bias(bias):
    """Its one unit is off wherever x1 is negative, so the bias alone decides there."""
    return xorjax.train(hidden=1, activation="relu", points=120, steps=0, init=[([[1], [0]], [0]), ([[2]], [bias])])


@pytest.mark.parametrize("bias", [0, 0.0005, -0.0014, 0.003, -0.007, 0.02])
def test_a_bias_decides_alone_just_as_it_does_where_no_unit_fires(bias):
    run = with_a_slight_bias(bias)
    alone = mixed(run.final, (0, 1))
    is_off = run.data.x[:, 0] < 0
    assert alone.credit[is_off].tolist() == run.final.credit[is_off].tolist()
    sample = Points(run.data, DARK, 400, 30)
    assert sample.credit(alone).tolist() == alone.credit[sample.rows].tolist()


@pytest.mark.parametrize(("bias", "written", "name"), [(-0.0014, -0.001, "class 0"), (0.007, 0.01, "class 1")])
def test_a_slight_bias_that_decides_names_its_class_and_is_not_written_as_zero(bias, written, name):
    options = {"beats": "sum", "size": "160x96", "no_captions": True}
    first, *_ = checked_beats("hidden-units", run=with_a_slight_bias(bias), **options)
    assert f"{name} everywhere" in first.texts
    assert numbers_in("".join(first.texts).split("z =")[1])[0] == written


@pytest.mark.parametrize(("hidden", "activation"), [(3, "tanh"), ("4,3", "tanh")])
def test_a_units_line_is_true_beyond_the_datas_square(hidden, activation):
    snapshot = xorjax.train(hidden=hidden, activation=activation, steps=20).final
    axes = Axes(Box(0, 0, 1200, 400), [[-6, 6], [-2, 2]])
    lines = [axes.inverse(np.vstack(unit_lines(axes, snapshot, unit))) for unit in range(3)]
    for unit, line in enumerate(lines):
        assert snapshot.activations(line)[-1][:, unit] == pytest.approx(0, abs=0.02)
    assert abs(np.vstack(lines)[:, 0]).max() > 3


@pytest.mark.parametrize(("activation", "has_two_sides"), [("tanh", True), ("relu", False), ("sigmoid", False)])
def test_a_unit_votes_against_only_if_it_can_be_negative(activation, has_two_sides):
    first, _ = checked_beats("hidden-units", hidden=2, activation=activation, steps=0, beats="units", size="160x96")
    assert ("against" in first.caption) == has_two_sides


def test_the_captions_accuracy_is_never_ahead_of_the_readout():
    frames = texts_by_frame("hidden-units", beats="sum", steps=60)
    both = [re.findall(r"[\d.]+%", frame) for frame in frames if re.search("Accuracy now|is still", frame)]
    assert len({caption for _, caption in both}) > 1
    assert all(readout == caption for readout, caption in both)


@pytest.mark.parametrize(("hidden", "count"), [(1, "one hidden unit."), (5, "5 hidden units"), ("4,3", "7 hidden")])
def test_the_first_caption_counts_the_units(hidden, count):
    [beat] = checked_beats("hidden-units", hidden=hidden, steps=0, beats="network", size="160x96")
    assert count in beat.caption


def test_a_unit_that_leaves_the_accuracy_as_it_was_says_still():
    init = [([[0, 1], [0, 1]], [0, -1.5]), ([[1], [-4]], [1])]  # a dead unit, and then one that mends a corner
    run = xorjax.train(data="xor", hidden=2, activation="relu", steps=0, init=init)
    _, dead, useful, _ = checked_beats("hidden-units", run=run, beats="sum", size="160x96")
    assert "still 50%" in dead.caption
    assert "now: 75%" in useful.caption
