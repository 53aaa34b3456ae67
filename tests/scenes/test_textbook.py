"""The textbook's XOR network, typed in by hand, and its squared error against 0 and 1."""

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from xorjax.views import Clock, FeatureSpace

BY_HAND = {
    "data": "xor",
    "hidden": 2,
    "activation": "relu",
    "loss": "mse",
    "weights": "1,1,0,1,1,-1,1,-2,0",
    "steps": 0,
}


@pytest.mark.parametrize("scene", ["boundary", "hidden-units", "warp", "fold"])
def test_it_gets_every_point_right(scene):
    [result] = checked_beats(scene, beats="result", **BY_HAND)
    assert "100%" in result.caption
    assert any("z = ŷ − ½" in text for text in result.texts)


def test_a_linear_models_equation_has_the_textbooks_bias():
    [result] = checked_beats("boundary", beats="result", data="xor", hidden=0, loss="mse", optimizer="sgd")
    assert "ŷ = 0.00x₁ + 0.00x₂ + 0.50" in "".join(result.texts)


def test_the_lifts_plane_is_where_the_output_is_a_half():
    run = xorjax.train(data="xor", features="x1,x2,x1*x2", loss="mse", weights="1,1,-2,0", steps=0)
    space = FeatureSpace(Clock(run))
    on_the_boundary = space.embed(np.array([[0.5, 0.1], [0.9, 0.5]]))
    assert space.cutting_plane(run.final).side(on_the_boundary) == pytest.approx([0, 0], abs=1e-5)


def test_scenes_about_a_boundary_at_zero_name_the_loss_to_use():
    with pytest.raises(xorjax.InputError, match="--loss squared in place of mse"):
        xorjax.render("weight-space", loss="mse")
