import manim
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import xorjax
from tests.helpers import marker_colour
from tests.views.planes.drawing import colour_at, fits_snugly, frame_of, is_colour, line_run, pixel_of, places_of
from xorjax.data.builtin import GATES, gate
from xorjax.errors import InputError
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, InputSpace, Mixer, Multiples, UnitPlane, WeightSpace

AND = line_run((-2, 1, 0.5), (2, 2, -3))
XOR = line_run((-2, -2, 1), (2, -2, -1), name="xor")
BARE = {"field": 0, "boundary": 0, "misses": 0}


def moved(view):
    return view.scale(0.8).rotate(0.2).shift(1.5 * manim.LEFT + 0.3 * manim.UP)


def blob_at(frame, point, colour):
    """The patch of this colour under the point."""
    labels, _ = ndimage.label(is_colour(frame, colour, 60))
    label = colour_at(labels, point)
    assert label
    return labels == label


def network(*units):
    """A mixer for one hidden layer of these (w1, w2, b)."""
    weights = np.array(units, float).T
    model = Model(gate(GATES["xor"]), hidden=(len(units),))
    return Mixer(Run.through(model, [[(weights[:2], weights[2]), (np.ones(len(units)), [0])]]))


def test_each_marker_is_at_its_point_and_inside_its_mark():
    plane = moved(InputSpace(Clock(XOR), **BARE))
    frame = frame_of(plane)
    for row, label in enumerate(XOR.data.y):
        marker = blob_at(frame, plane.point(row), marker_colour(label))
        assert places_of(marker).mean(0) == pytest.approx(pixel_of(plane.point(row)), abs=0.5)
        assert fits_snugly(marker, plane.mark(row), slack=7)
        assert plane.c2p(*XOR.data.x[row]) == pytest.approx(plane.point(row))


@pytest.mark.parametrize("enlarged", [0, 0.6])
def test_the_places_of_multiples_follow_its_panels(enlarged):
    panels = Multiples(Clock(AND, XOR), ["a", "b"], Box(-600, -200, 1200, 400), enlarged=enlarged, **BARE)
    frame = frame_of(panels.scale(1.1).shift(manim.LEFT), size=(1280, 720))
    for index, run in enumerate([AND, XOR]):
        for row, label in enumerate(run.data.y):
            point = panels.point(row, run=index)
            assert fits_snugly(blob_at(frame, point, marker_colour(label)), panels.mark(row, run=run), slack=14)
            assert panels.c2p(*run.data.x[row], run=index) == pytest.approx(point)
            assert panels.p2c(point, run=index) == pytest.approx(run.data.x[row])
        grounds, _ = ndimage.label(is_colour(frame, DARK.panel, 2))
        ground = grounds == colour_at(grounds, panels.c2p(0.5, 0.5, run=index))
        assert fits_snugly(ground, panels.panel(index), slack=2)


@given(st.floats(-5, 5), st.floats(-5, 5), st.floats(0.2, 5), st.floats(-3, 3))
def test_p2c_undoes_c2p(x, y, factor, angle):
    plane = InputSpace(Clock(AND)).scale(factor).rotate(angle).stretch(1.3, 0).shift(manim.UP)
    assert plane.p2c(plane.c2p(x, y)) == pytest.approx((x, y), abs=1e-9)
    assert plane.p2c(plane.c2p([x, 0], y)) == pytest.approx(np.array([(x, y), (0, y)]), abs=1e-9)


def test_the_weights_point_follows_training():
    clock = Clock(AND, line_run((-2, -2, 1), (2, -2, -1)))
    space = moved(WeightSpace(clock, path=0))
    for step in (0, 0.25):
        clock.step = step
        frame = frame_of(space)
        for index in (0, 1):
            assert is_colour(colour_at(frame, space.weights_point(index)), DARK.unit(index))
    assert space.p2c(space.weights_point()) == pytest.approx((-1, 1.25))


def test_a_unit_is_in_the_middle_of_its_line():
    plane = moved(UnitPlane(network((1, 0, -0.2), (1, 1, -1.5), (1, 1, 9)), [2, 1], dots=0, **BARE))
    assert plane.p2c(plane.unit(1)) == pytest.approx((0.75, 0.75))
    ink = places_of(is_colour(frame_of(plane, size=(1280, 720)), DARK.unit(1), 25))
    assert (ink.min(0) + ink.max(0)) / 2 == pytest.approx(pixel_of(plane.unit(1), (1280, 720)), abs=4)
    assert plane.p2c(plane.unit(2)) == pytest.approx((-0.5, -0.5))  # the corner nearest to a line outside the plot


def test_the_middle_of_a_bent_line_is_where_the_unit_switches():
    mixer = Mixer(xorjax.train(data="ring", hidden="4,3", activation="tanh", steps=100))
    mixer.step = 100
    plane = UnitPlane(mixer, [0, 1, 2])
    for unit in plane.units:
        output = mixer.snapshot().activations(plane.p2c(plane.unit(unit)))[-1][0, unit]
        assert output == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: InputSpace(Clock(AND)).point(4), "InputSpace has no row '4'; choose from 0 to 3"),
        (lambda: InputSpace(Clock(AND)).mark(1.5), "no row '1.5'"),
        (lambda: frame_of(InputSpace(Clock(AND), focus=7)), "no row '7'"),
        (lambda: Multiples(Clock(AND, XOR), []).mark(-5), "no row '-5'"),
        (lambda: Multiples(Clock(AND, XOR), []).point(0, run=2), "no run '2'"),
        (lambda: Multiples(Clock(AND, XOR), []).panel(2), "no panel '2'"),
        (lambda: WeightSpace(Clock(AND)).weights_point(1), "no run '1'"),
        (lambda: UnitPlane(network((1, 0, 0), (0, 1, 0)), [1]).unit(0), "does not show unit 0, only '1'"),
    ],
)
def test_a_place_that_is_not_there_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()
