"""The direction of the stuck scene: the chain is the gradient, and its numbers are the run's."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import expit

from tests.helpers import checked_beats
from xorjax.data.builtin import CORNERS, GATES, gate
from xorjax.model.run import Run
from xorjax.views import Box, Clock
from xorjax.views.by_scene.stuck.chain_plane import ChainPlane, chain, chain_order
from xorjax.words.text import decimal

XOR = gate(GATES["xor"], 2 * CORNERS - 1)
weights = st.tuples(*[st.floats(-2, 2)] * 3)


def summed_loss(flat):
    return np.logaddexp(0, (1 - 2 * XOR.y) * (XOR.x @ flat[:2] + flat[2])).sum()


def chain_from(start):
    snapshot = Run.by_hand(XOR, [start]).at(0)
    return chain(snapshot, chain_order(snapshot))


@given(weights)
@example((-1.76, -1.12, 0.21))
def test_the_chain_winds_inwards_and_its_sum_leaves_the_first_pull_clear(start):
    joints = chain_from(start)
    links = np.diff(joints, axis=0)
    first, second, third, fourth = np.linalg.norm(links, axis=1)
    assert (links[:-1] * links[1:]).sum(1) == pytest.approx(0, abs=1e-5)
    assert third <= first + 1e-5
    assert fourth <= second + 1e-5
    assert joints[-1] @ links[0] / first <= joints[-1] @ links[1] / second + 1e-4


@given(weights)
def test_the_chain_ends_at_minus_the_gradient(start):
    joints = chain_from(start)
    assert joints[-1] == pytest.approx(-approx_fprime(np.array(start), summed_loss)[:2], abs=1e-4)


def test_with_no_weights_the_chain_is_a_closed_square():
    joints = chain_from((0, 0, 0))
    np.testing.assert_allclose(joints, [(0, 0), (0.5, -0.5), (1, 0), (0.5, 0.5), (0, 0)], atol=1e-6)


@settings(max_examples=10)
@example((-1.76, -1.12, 0.21), (1300, 660))
@given(weights, st.sampled_from([(1300, 660), (970, 1100)]))
def test_a_close_up_keeps_one_scale_and_holds_the_points_the_chain_and_the_weights(start, size):
    run = Run.by_hand(XOR, [start, (0, 0, 0)])
    plane = ChainPlane(Clock(run), Box(0, 0, *size))
    plane.extent = plane.around_training()
    arrows = np.vstack([chain(run.at(0), plane.order), chain(run.final, plane.order), start[:2], XOR.x])
    assert ((plane.extent[:, 0] < arrows) & (arrows < plane.extent[:, 1])).all()
    assert plane.axes.scale[0] == pytest.approx(-plane.axes.scale[1])


def test_the_pull_that_is_worked_out_is_that_of_the_worst_point():
    start = np.array([1.5, 0.5, 0.25])
    errors = XOR.y - expit(XOR.x @ start[:2] + start[2])
    [beat] = checked_beats("stuck", weights=tuple(start), beats="pulls", size="320x180")
    written = "".join(beat.texts)
    assert f"={decimal(errors[3])}×(1, 1)" in written
    assert all(decimal(error, signed=True) in written for error in errors)


def test_every_point_ends_with_the_share_of_orange_points():
    four, _, five = checked_beats("stuck", beats="result,fifth", no_captions=True, size="320x180")
    assert "".join(four.texts).count("p = 0.50") == 4
    assert "".join(five.texts).count("p = 0.60") == 5
    assert "Loss" in four.texts
    assert "Accuracy" not in four.texts
