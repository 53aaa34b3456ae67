"""The direction of the convexity scene: its segments and its algebra are true."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import checked_beats
from xorjax.data.builtin import GATES, gate
from xorjax.geometry.lines import line, segments_behind
from xorjax.model.run import Run
from xorjax.views import Clock
from xorjax.views.by_scene.convexity.cast import HOLDS_BLUE, HOLDS_ORANGE
from xorjax.views.by_scene.convexity.diagonal_plane import DiagonalPlane

XOR = gate(GATES["xor"])
DIAGONALS = [XOR.x[XOR.y == label] for label in (0, 1)]


def plane_of(weights):
    return DiagonalPlane(Clock(Run.by_hand(XOR, [weights])), DIAGONALS, [0, 1], drawn=1)


@settings(max_examples=20)
@given(st.integers(0, 9999), st.sampled_from([(0.85, 0.85), (0.85, 1.6), (5, 0.85)]))
def test_there_are_always_segments_in_view_and_on_the_blue_side(seed, reach):
    weights = line(*HOLDS_BLUE, XOR)
    segments = segments_behind(weights, 0.5 + np.outer(reach, (-1, 1)), np.random.default_rng(seed))
    assert len(segments) == 3
    assert (segments @ weights[:2] + weights[2] < 0).all()
    assert (abs(segments - 0.5) < reach).all()


@pytest.mark.parametrize(("held", "place"), [(0, HOLDS_BLUE), (1, HOLDS_ORANGE)])
def test_a_line_that_holds_one_diagonal_loses_the_crossing_of_the_other(held, place):
    plane = plane_of(line(*place, XOR))
    assert len(plane.stray_part(held)) == 0
    start, end = plane.stray_part(1 - held)
    assert np.linalg.norm(start - 0.5) + np.linalg.norm(end - 0.5) == pytest.approx(np.linalg.norm(start - end))


def test_a_diagonal_strays_from_where_it_meets_the_boundary():
    assert plane_of((1, 3, -1)).stray_part(0) == pytest.approx(np.array([(1, 1), (0.25, 0.25)]))


@pytest.mark.parametrize("size", ["320x180", "450x150"])
def test_every_term_arrives_and_the_conclusions_contradict_each_other(size):
    *_, end = checked_beats("convexity", size=size, whole=True, beats="algebra", no_title=True, no_captions=True)
    written = "".join(end.texts).replace(" ", "")
    assert "z(0,0)<0z(0,1)≥0z(1,0)≥0z(1,1)<0" in written
    assert "z(0,0)+z(1,1)=b+(w₁+w₂+b)=2b+w₁+w₂=2z(½,½)<0" in written
    assert "z(0,1)+z(1,0)=(w₂+b)+(w₁+b)=2b+w₁+w₂=2z(½,½)≥0" in written
    assert "0≤2z(½,½)<00<0" in written
