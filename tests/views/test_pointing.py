import numpy as np
import pytest
from scipy import ndimage

import xorjax
from tests.helpers import marker_colour
from tests.views.looking import Viewer, bounds_of, coloured, moved
from tests.views.planes.drawing import line_run
from xorjax.data.builtin import wave
from xorjax.errors import InputError
from xorjax.recipe.theme import DARK
from xorjax.views import (
    Clock,
    CurveFits,
    Equation,
    FoldingPlane,
    Graph,
    HiddenPlane,
    HiddenSpace,
    InputSpace,
    LossChart,
    Multiples,
    Surface,
    WeightSpace,
)

LINE = line_run((-2, 1, 0.5), (2, 2, -3))
WITH_AXES = {
    "InputSpace": lambda: InputSpace(Clock(LINE)),
    "WeightSpace": lambda: WeightSpace(Clock(LINE)),
    "Multiples": lambda: Multiples(Clock(LINE), ["a"]),
    "LossChart": lambda: LossChart(Clock(LINE)),
    "Graph": lambda: Graph([(np.sin, DARK.accent)], [(-3, 3), (-1, 1)], ("x", "y")),
    "CurveFits": lambda: CurveFits(Clock(xorjax.train(data=wave(), loss="squared", hidden=2, steps=1)), ["a"]),
    "Surface": lambda: Surface(Clock(LINE), lambda points: points.prod(1)),
    "HiddenPlane": lambda: HiddenPlane(Clock(xorjax.train(data="xor", hidden=2, steps=1))),
    "FoldingPlane": lambda: FoldingPlane(Clock(xorjax.train(data="moons", hidden=3, activation="relu", steps=1))),
}


@pytest.fixture(scope="module", params=WITH_AXES)
def view(request):
    return WITH_AXES[request.param]()


def test_c2p_takes_arrays_as_it_does_numbers(view):
    across = [0, 0.5, 1]
    up = [0.25, 0.75]
    one_by_one = np.array([[view.c2p(x, y) for x in across] for y in up])
    assert one_by_one.shape == (2, 3, 3)
    assert view.c2p(across, np.array(up)[:, None]) == pytest.approx(one_by_one, abs=1e-5)
    assert view.c2p(across, up[0]) == pytest.approx(one_by_one[0], abs=1e-5)


def test_c2p_refuses_anything_else(view):
    for x in ("1", None, np.nan, [0, np.inf], 1j, [[0, 1], [0]], [0, 0.5, 1]):
        with pytest.raises(InputError, match=f"^{type(view).__name__}.c2p takes"):
            view.c2p(x, [0, 1])


@pytest.mark.parametrize("kind", [InputSpace, HiddenPlane, HiddenSpace])
def test_a_mark_taken_once_follows_its_marker(kind):
    hidden = 3 if kind is HiddenSpace else 2
    clock = Clock(xorjax.train(data="xor", hidden=hidden, activation="tanh", lr=0.05, steps=10))
    bare = {"sheet": 0, "plane": 0, "cut": 0} if kind is HiddenSpace else {"field": 0}
    view = kind(clock, misses=0, **bare)
    changes = [lambda: moved(view)]
    if kind is not InputSpace:
        changes.append(lambda: setattr(clock, "step", 10))
    if kind is HiddenSpace:
        changes.append(lambda: view.set(azimuth=40, elevation=35))
    row = 1
    anchor = view.mark(row)
    viewer = Viewer(960, 540)
    for change in changes:
        before = viewer.bounds(anchor)
        change()
        assert abs(viewer.bounds(anchor) - before).max() > 10
        shaded_or_not = coloured(viewer.frame(view), marker_colour(view.data.y[row]), within=110)
        markers, _ = ndimage.label(shaded_or_not)
        x, y = viewer.pixel(anchor.get_center()).astype(int)
        assert viewer.bounds(anchor) == pytest.approx(bounds_of(markers == markers[y, x]), abs=6)


def test_a_term_taken_once_holds_the_ink_of_its_weight():
    clock = Clock(line_run((1, 1.11, 1), (1, -8.88, 1)))
    equation = Equation(clock)
    anchor = equation.term(1)
    viewer = Viewer(960, 540)
    before = viewer.frame(moved(equation))
    clock.step = 1
    left, top, right, bottom = bounds_of(abs(viewer.frame(equation) - before).max(2) > 40)
    corners = viewer.bounds(anchor)
    assert (corners[:2] <= (left, top)).all()
    assert (corners[2:] >= (right, bottom)).all()
    assert anchor.get_left()[0] > equation.term(0).get_center()[0]
    assert anchor.get_right()[0] < equation.term(2).get_center()[0]
