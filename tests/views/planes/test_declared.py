import numpy as np
import pytest

import xorjax
from tests.helpers import staged
from tests.views.planes.drawing import frame_of, line_run
from xorjax import views
from xorjax.errors import InputError
from xorjax.stage.attributes import Numbers
from xorjax.views import Clock, Mixer, Note

SMALL = (320, 180)


@pytest.fixture(scope="module")
def build():
    line = Clock(line_run((-2, 1, 0.5), (2, 2, -3)))
    line.step = 1
    wrong = line_run((2, 2, -1))
    lifted = Clock(line_run((1, 1, -3, -0.5), name="xor", features="x1,x2,x1*x2"))
    mixer = Mixer(xorjax.train(data="ring", hidden=3, activation="tanh", steps=5))
    arguments = {
        "InputSpace": [Clock(wrong)],
        "HyperbolaPlane": [lifted],
        "SegmentPlane": [line, [[(0, 0), (1, 1)]], [0]],
        "UnitPlane": [mixer, [0, 1, 2]],
        "UnitSum": [mixer, [0, 1]],
        "Multiples": [Clock(line_run((2, 2, -3)), wrong, wrong), ["a", "b", "c"], views.Box(-800, -200, 1600, 400)],
        "Table": [lifted],
        "Notes": [[Note("one"), Note("two")]],
    }
    return lambda name, **attributes: getattr(views, name)(*arguments.get(name, [line]), **attributes)


CHANGES = {
    "InputSpace": {"dots": 0, "field": 0, "boundary": 0, "misses": 0, "focus": 2},
    "PullPlane": {"arrows": 0, "gathered": 1},
    "HyperbolaPlane": {"guides": 0},
    "SegmentPlane": {"drawn": 1, "midpoint": 1, "both": 1},
    "ScorePlane": {"scores": 0},
    "UnitPlane": {"lines": 0},
    "WeightSpace": {"contours": 0, "path": 0, "point": 0, "shaded": 2, "region": 1, "single": 1},
    "Multiples": {"arrived": 0.5, "enlarged": 1, "solved": 1, "stuck": 1, "emphasis": [1, 0, 1], "misses": 0},
    "Table": {"features": 0, "scores": 1, "rows": 2, "focus": 1},
    "Equation": {"align": 1},
    "Notes": {"shown": 1, "emphasis": [1, 0.2]},
    "Count": {"opacity": 0.5},
    "Readouts": {"opacity": 0.5},
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_keyword_draws_what_setting_the_attribute_does(build, name):
    plain = frame_of(build(name), size=SMALL)
    for attribute, value in CHANGES[name].items():
        changed = build(name)
        setattr(changed, attribute, value)
        given = frame_of(build(name, **{attribute: value}), size=SMALL)
        assert np.array_equal(given, frame_of(changed, size=SMALL)), attribute
        assert not np.array_equal(given, plain), attribute


@pytest.mark.parametrize(
    ("name", "attribute", "others"),
    [
        ("UnitPlane", "lines", {}),
        ("SegmentPlane", "drawn", {}),
        ("SegmentPlane", "segments", {"drawn": 1}),
        ("Multiples", "emphasis", {"solved": 1}),
        ("Notes", "emphasis", {}),
    ],
)
def test_a_change_in_place_is_drawn(build, name, attribute, others):
    view = build(name, **others)

    def construct(scene):
        scene.add(view)
        scene.wait(0.1)
        getattr(view, attribute)[...] = 0.3
        scene.wait(0.1)

    _, (before, after) = staged(construct, size=SMALL)
    fresh = build(name, **others)
    setattr(fresh, attribute, 0.3)
    assert abs(after - frame_of(fresh, size=SMALL)).max() <= 8
    assert not np.array_equal(before, after)


def test_a_subclass_may_move_the_points_in_place():
    class Loose(views.InputSpace):
        spots = Numbers(lambda view: view.places, "where the points are drawn")

        def draw(self, pen):
            self.scatter.draw(pen, self.spots)

    view = Loose(Clock(line_run((1, 1, 0))))

    def construct(scene):
        scene.add(view)
        scene.wait(0.1)
        view.spots[0] += 60
        scene.wait(0.1)

    _, (before, after) = staged(construct, size=SMALL)
    assert not np.array_equal(before, after)


@pytest.mark.parametrize(
    ("name", "attributes", "message"),
    [
        ("InputSpace", {"field": 2}, "InputSpace.field must be from 0 to 1"),
        ("UnitPlane", {"lines": [1, 0]}, "UnitPlane.lines must be a number, or 3 of them"),
        ("Table", {"rows": "all"}, "Table.rows must be a number"),
    ],
)
def test_a_bad_value_is_refused(build, name, attributes, message):
    with pytest.raises(InputError, match=message):
        build(name, **attributes)


def test_shading_more_points_than_there_are_shades_them_all(build):
    beyond = frame_of(build("WeightSpace", shaded=9, settled=1), size=SMALL)
    assert np.array_equal(beyond, frame_of(build("WeightSpace", shaded=4, settled=1), size=SMALL))
