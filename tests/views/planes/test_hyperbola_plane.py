import pytest

from tests.views.planes.drawing import frame_of, line_run
from xorjax.errors import InputError
from xorjax.views import Clock, HyperbolaPlane


def test_with_no_weight_on_the_product_there_are_no_asymptotes():
    clock = Clock(line_run((1, 1, 0, -0.5), name="xor", features="x1,x2,x1*x2"))
    plane = HyperbolaPlane(clock)
    assert (frame_of(plane, plane.guide(0)) == frame_of(HyperbolaPlane(clock, guides=0))).all()


def test_a_model_with_no_third_feature_is_refused():
    with pytest.raises(InputError, match="HyperbolaPlane needs"):
        HyperbolaPlane(Clock(line_run((1, 1, -0.5))))
