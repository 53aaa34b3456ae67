from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xorjax
from tests.views.looking import at_step
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import CORNERS
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, FeatureSpace

WIDE = Box(-864, -485, 1728, 970)
BOXES = [WIDE, Box(-864, -398, 1728, 796), Box(-500, -395, 1000, 790), Box(-486, -700, 972, 1400)]


@cache
def clock():
    return at_step(Clock(xorjax.train(features="x1,x2,x1*x2", steps=60)), 60)


@settings(max_examples=60)
@given(st.sampled_from(BOXES), st.floats(-180, 180), st.floats(0, 45), st.sampled_from([0, 1]))
def test_the_world_and_its_labels_stay_in_the_box_and_under_the_heading(box, azimuth, elevation, shadow):
    space = FeatureSpace(clock(), box, azimuth=azimuth, elevation=elevation, shadow=shadow)
    floor = CORNERS * (1, 1, 0) + (0, 0, space.floor)
    world = Box.around(space.lens(np.vstack([CORNERS, floor]))[:, :2])
    pen = Pen(DARK)
    space.draw(pen)
    heading, *labels = (stroke.bounds for stroke in pen.strokes if isinstance(stroke, Lettering))
    assert world.top > heading.bottom
    for part in (world, *labels):
        assert part.overlap(space.box.grown(1)) == pytest.approx(part)


@pytest.mark.parametrize("box", BOXES[:3])
def test_from_the_top_the_labels_stay_in_the_box(box):
    space = FeatureSpace(clock(), box, azimuth=0, elevation=90, heading=())
    pen = Pen(DARK)
    space.draw(pen)
    assert max(stroke.bounds.bottom for stroke in pen.strokes if isinstance(stroke, Lettering)) <= space.box.bottom + 2


def test_the_world_fills_a_wide_box_and_keeps_its_size_as_the_camera_circles():
    space = FeatureSpace(clock(), WIDE)
    assert np.ptp(space.lens(CORNERS)[:, 0]) > 1250
    upright = np.array([[0, 0, -0.5], [0, 0, 0.5]])
    before = space.lens(upright)
    space.azimuth = 3
    assert space.lens(upright) == pytest.approx(before)


@pytest.mark.parametrize(
    ("elevation", "perspective", "converges"), [(22, 1, True), (22, 0, False), (0, 2, False), (90, 2, False)]
)
def test_the_near_edge_is_longer_except_from_the_top_and_the_level(elevation, perspective, converges):
    space = FeatureSpace(clock(), azimuth=0, elevation=elevation, perspective=perspective)
    near, far = space.lens(np.array([[1, -1, 0], [1, 1, 0]]))[:, 0] - space.lens(np.zeros(3))[0]
    assert near > 1.2 * far if converges else near == pytest.approx(far)
