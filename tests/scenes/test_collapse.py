"""The direction of the collapse scene: the merged layer is true as written, and makes the move of both."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xorjax
from tests.helpers import all_frames, checked_beats, letterings, overlap, staged
from xorjax.model.snapshot import Snapshot
from xorjax.views import Box, Clock
from xorjax.views.by_scene.collapse.chain import MERGED, Chain, written_layers
from xorjax.views.parts.rounding import weight_text
from xorjax.views.spaces.moving_plane import MovingPlane

QUICK = {"steps": 30, "size": "320x180"}
WIDE = Box.centred(0, 0, 1728, 600)


@pytest.fixture(scope="module")
def linear():
    return xorjax.train(hidden=2, activation="linear", points=120, steps=0, seed=1)


def read(number):
    return float(number.replace("−", "-"))


def test_the_three_numbers_on_screen_are_what_the_nine_come_to():
    [beat] = checked_beats("collapse", data="moons", beats="numbers", panels="notes", no_title=True, **QUICK)
    digits = "".join(text if re.fullmatch(r"[−\d.]", text) else " " for text in beat.texts)
    numbers = np.array([read(number) for number in re.findall(r"−?\d+\.\d\d", digits)])
    first, first_bias, second, second_bias, weights, bias = np.split(numbers, [4, 6, 8, 9, 11])
    assert weights == pytest.approx(first.reshape(2, 2) @ second, abs=0.00501)
    assert bias == pytest.approx(first_bias @ second + second_bias, abs=0.00501)
    assert abs(weights).max() > 0.1


@settings(max_examples=30)
@given(st.lists(st.floats(-9, 9, width=32), min_size=9, max_size=9))
def test_the_product_is_that_of_the_numbers_as_they_are_written(linear, flat):
    layers = written_layers(Snapshot(linear.model, np.float32(flat)))
    shown = {name: np.vectorize(lambda value: read(weight_text(value)))(values) for name, values in layers.items()}
    assert shown["W"] == pytest.approx(shown["W1"] @ shown["W2"], abs=0.00501, rel=0.005)
    assert shown["b"] == pytest.approx(shown["b1"] @ shown["W2"] + shown["b2"], abs=0.00501, rel=0.005)


@pytest.mark.parametrize("biases", [False, True])
def test_no_piece_is_written_over_another_as_the_line_changes(linear, biases):
    faults = []

    def construct(scene):
        line = Chain(Clock(linear), WIDE, size=60, biases=biases, gated=True)
        scene.add(line)
        for form in np.linspace(0, MERGED, 46):
            line.form = form
            scene.wait(0.1)
            boxes = [text.bounds.grown(-2.5) for text in letterings(scene.camera)]  # less a scaled mask's margin
            faults.extend(form for pair in combinations(boxes, 2) if overlap(*pair))

    staged(construct, size=(960, 540))
    assert not faults


@pytest.mark.parametrize("stage", [0, 1], ids=["at once", "by the second layer"])
def test_each_point_lands_at_its_score(linear, stage):
    plane = MovingPlane(Clock(linear), WIDE, stage=stage, flattened=1)
    x, y = plane.carried(linear.data.x).T
    (first, first_bias), (second, second_bias) = linear.final.weights
    scores = (linear.data.x @ first + first_bias) @ second + second_bias
    low, high = plane.warp.score_extent(linear.final)
    assert low + (high - low) * (x - plane.flat.left) / plane.flat.width == pytest.approx(scores[:, 0], abs=1e-4)
    assert y == pytest.approx(plane.flat.y)


@settings(max_examples=10)
@given(st.floats(0, 2), st.floats(0, 1))
def test_without_an_activation_a_line_is_straight_in_every_frame(linear, stage, flattened):
    plane = MovingPlane(Clock(linear), WIDE, stage=stage, flattened=flattened)
    start, middle, end = plane.carried(np.array([(-2, 1), (0.5, 0), (3, -1)]))
    assert middle == pytest.approx((start + end) / 2, abs=0.01)


@pytest.mark.parametrize(("panels", "axis"), [("space,plane", "x₁"), ("plane", "x₁"), ("space", "h₁")])
def test_it_ends_on_the_input_plane_where_that_is_wanted(panels, axis):
    [beat] = checked_beats("collapse", beats="result", panels=panels, **QUICK)
    assert {"x₁", "h₁"} & set(beat.texts) == {axis}


def test_the_picture_goes_on_where_the_numbers_are_left_out():
    options = {"no_title": True, "no_captions": True, "fps": 5, **QUICK}
    product = all_frames("collapse", beats="product", **options)
    both = np.array(all_frames("collapse", beats="product,activation", **options), int)
    jump = abs(both[len(product)] - both[len(product) - 1]).max(2)
    assert (jump > 60).mean() < 0.02
