"""The direction of the features scene: what is worked out on screen is true as written."""

import re
from functools import cache

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import xorjax
from tests.helpers import checked_beats
from xorjax.geometry.box import Box
from xorjax.model.features import parse_features
from xorjax.model.run import Run
from xorjax.views import Clock
from xorjax.views.by_scene.features.hand_plane import HandPlane
from xorjax.words import fill

ROWS = [(0, 0), (0, 1), (1, 0), (1, 1)]


@cache
def written():
    """All the text at the end of each beat but the caption and the title, by the beat's name."""
    texts = {}
    for beat in checked_beats("features", size="320x180", no_title=True, no_captions=True):
        texts.setdefault(beat.name, []).append("".join(beat.texts))
    return texts


def value_of(arithmetic):
    [constant] = parse_features(arithmetic, 2)
    return constant(np.zeros((1, 2)))[0]


def test_each_rows_numbers_meet_the_weights():
    for (x1, x2), text in zip(ROWS, written()["rows"], strict=True):
        arithmetic, result = re.search(r"z=([^=]+)=([+−]\d\.\d)", text).groups()
        assert re.findall(r"×(\d)", arithmetic) == [str(x1), str(x2), str(x1 * x2)]
        assert value_of(arithmetic) == value_of(result) == (0.5 if x1 != x2 else -0.5)


def test_the_asymptotes_are_where_the_score_ignores_the_other_input():
    found = re.findall(r"x[₁₂] = (−\d\.\d / \(−\d\.\d\)) = (\d\.\d\d)", written()["asymptotes"][0])
    assert len(found) == 2
    for division, place in found:
        assert value_of(division) == pytest.approx(float(place), abs=0.005)
        assert 1 - 3 * float(place) == pytest.approx(0, abs=0.015)


def test_the_hinge_is_cut_off_at_each_corner():
    found = re.findall(r"(max\(0, −?\d\)) = (\d)", written()["hinge"][0])
    assert [value_of(call) for call, _ in found] == [int(value) for _, value in found] == [0, 0, 0, 1]


def test_the_penalty_shrinks_the_weights_to_scikit_learns():
    inputs = [(x1, x2, x1 * x2) for x1, x2 in ROWS]
    best = LogisticRegression(C=1).fit(inputs, [0, 1, 1, 0])
    weights = re.search(r"z=([\d.]+)x₁\+ ([\d.]+)x₂(− [\d.]+)x₁x₂", written()["penalty"][0]).groups()
    assert [float(value_of(weight)) for weight in weights] == pytest.approx(best.coef_[0].tolist(), rel=0.25)


@pytest.mark.parametrize(("width", "height"), [(1728, 680), (972, 580), (972, 1240)])
def test_the_upright_asymptote_runs_through_neither_equation(width, height):
    run = Run.by_hand(xorjax.train(data="xor", steps=0).data, [(1, 1, -3, -0.5)], "x1,x2,x1*x2")
    plane = HandPlane(Clock(run), Box.centred(0, 0, width, height))
    upright, _ = plane.axes((1 / 3, 1 / 3))
    for index in (0, 1):
        equation = plane.guide(index).part.locate()
        assert not equation.left <= upright <= equation.right


def test_a_product_in_a_caption_is_one_formula_so_no_line_breaks_it():
    _, product = fill("the product {x1}{x2}", {})
    assert product.plain == "x₁x₂"
