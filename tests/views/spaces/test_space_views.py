from unittest import mock

import numpy as np
import pytest
from scipy import ndimage

import xorjax
from tests.helpers import letterings, psnr, staged
from tests.views.looking import Viewer, at_step, bounds_of, coloured, midpoints, moved, pushed_in
from xorjax.errors import InputError
from xorjax.paint.strokes import Picture
from xorjax.recipe.theme import DARK
from xorjax.stage.attributes import Numbers
from xorjax.views import Clock, FeatureSpace, GridPlane, HiddenPlane, HiddenSpace, Mixer, ScoreSpace, Space, Surface
from xorjax.views.spaces.shot import Shot
from xorjax.words.text import plain

CARRIERS = [FeatureSpace, ScoreSpace, HiddenSpace, HiddenPlane]


@pytest.fixture(scope="module")
def makers():
    lifted = xorjax.train(data="ring", features="x1,x2,x1**2+x2**2", lr=0.1, steps=80)
    three = xorjax.train(data="ring", hidden=3, activation="relu", lr=0.1, steps=80)
    two = xorjax.train(data="moons", hidden=2, activation="tanh", lr=0.1, steps=80)
    return {
        FeatureSpace: lambda **attributes: FeatureSpace(at_step(Clock(lifted), 80), **attributes),
        ScoreSpace: lambda **attributes: ScoreSpace(at_step(Mixer(three), 80), range(3), **attributes),
        HiddenSpace: lambda **attributes: HiddenSpace(at_step(Clock(three), 80), **attributes),
        HiddenPlane: lambda **attributes: HiddenPlane(at_step(Clock(two), 80), **attributes),
        GridPlane: lambda **attributes: GridPlane(Clock(two), **attributes),
    }


@pytest.fixture(scope="module")
def xor():
    return xorjax.train(data="xor", hidden=2, activation="tanh", steps=30)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        *((FeatureSpace, name, 0.5) for name in ("azimuth", "elevation", "zoom", "lift", "sheet", "dots", "cut")),
        *((FeatureSpace, name, 0.5) for name in ("perspective", "shadow", "plane", "field", "rules")),
        (FeatureSpace, "heading", ("Lifted",)),
        (FeatureSpace, "upright_name", ("height",)),
        (ScoreSpace, "folded", 0.5),
        (ScoreSpace, "own_colour", 1),
        (ScoreSpace, "creases", [1, 0, 0]),
        (HiddenSpace, "stage", 1),
        (HiddenSpace, "sheet", 1),
        *((HiddenPlane, name, 0) for name in ("stage", "field", "cut", "misses")),
        (GridPlane, "rules", 0),
    ],
)
def test_a_keyword_draws_what_setting_the_attribute_does(makers, kind, name, value):
    viewer = Viewer(160, 96)
    view = makers[kind]()
    usual = viewer.frame(view)
    setattr(view, name, value)
    changed = viewer.frame(view)
    assert (changed != usual).any()
    assert (Viewer(160, 96).frame(makers[kind](**{name: value})) == changed).all()


def test_a_subclass_writes_only_embed_and_is_redrawn_after_a_change_in_place(xor):
    class Ramp(Space):
        slopes = Numbers(lambda view: [0.3, 0.3], "along each input")

        def embed(self, points):
            return self.on_floor(points, self.on_floor(points)[:, :2] @ self.slopes)

    viewer = Viewer(160, 96)
    ramp = Ramp(Clock(xor))
    before = viewer.frame(ramp)
    ramp.slopes[0] = -0.3
    after = viewer.frame(ramp)
    assert (after != before).any()
    assert (after == Viewer(160, 96).frame(Ramp(Clock(xor), slopes=[-0.3, 0.3]))).all()


@pytest.mark.parametrize("kind", [Surface, HiddenPlane])
def test_a_point_is_where_its_marker_is_as_the_view_moves_and_trains(xor, kind):
    clock = Clock(xor)
    if kind is Surface:
        view = Surface(clock, lambda points: points[:, 0] * points[:, 1], sheet=0, cut=0, misses=0)
        changes = {"azimuth": 25, "elevation": 35, "lift": 0.8}
    else:
        view = HiddenPlane(clock, field=0, cut=0, misses=0)
        changes = {"stage": 0.4}
    viewer = Viewer()
    viewer.frame(view)
    moved(view).set(**changes)
    clock.step = 20
    frame = viewer.frame(view)
    for row, label in enumerate(xor.data.y):
        red, _, blue = np.moveaxis(frame, 2, 0)
        markers, _ = ndimage.label(red - blue > 30 if label else blue - red > 35)  # however it is lit
        markers = ndimage.label(ndimage.binary_fill_holes(markers))[0]  # with its highlight
        x, y = viewer.pixel(view.point(row))
        marker = markers == markers[int(y), int(x)]
        assert np.argwhere(marker).mean(0) + 0.5 == pytest.approx([y, x], abs=0.6)
        assert viewer.bounds(view.mark(row)) == pytest.approx(bounds_of(marker), abs=3.5)
        assert view.c2p(*xor.data.x[row]) == pytest.approx(view.point(row))


def test_a_bad_place_is_refused(xor):
    root = Surface(Clock(xor), lambda points: np.sqrt(points[:, 0]))
    with pytest.raises(InputError, match=r"no sheet at \(-0.1, 0\)"):
        root.c2p(-0.1, 0)
    with pytest.raises(InputError, match="no row '4'; choose from 0 to 3"):
        root.mark(4)
    crowd = Surface(Clock(xorjax.train(data="ring", points=1100, hidden=0, steps=1)), lambda points: points[:, 0])
    unshown = min(set(range(1100)) - set(crowd.scatter.rows))
    with pytest.raises(InputError, match=f"does not show row {unshown}"):
        crowd.point(unshown)
    with pytest.raises(InputError, match="stage runs from 0 to 2"):
        Viewer().frame(HiddenPlane(Clock(xor), stage=3))


@pytest.mark.parametrize(
    ("data", "hidden", "able", "unable"),
    [
        ("ring", "3", HiddenSpace, HiddenPlane),
        ("ring", "2", HiddenPlane, HiddenSpace),
        ("ring", "3,4", HiddenPlane, HiddenSpace),
        ("blobs", "3", HiddenPlane, HiddenSpace),
    ],
)
def test_a_view_that_cannot_show_a_layer_names_the_one_that_can(data, hidden, able, unable):
    clock = Clock(xorjax.train(data=data, hidden=hidden, steps=1))
    assert not coloured(Viewer(160, 96).frame(able(clock)), DARK.background).all()
    with pytest.raises(InputError, match=f"^{unable.__name__} .*; use {able.__name__}$"):
        Viewer(160, 96).frame(unable(clock))


@pytest.mark.parametrize(
    ("kind", "attributes"),
    [
        (FeatureSpace, {"shadow": 1}),
        (FeatureSpace, {"elevation": 90, "azimuth": 0}),
        (ScoreSpace, {"own_colour": 0.5}),
        (HiddenSpace, {}),
        (HiddenPlane, {}),
    ],
)
def test_six_times_the_size_looks_like_a_frame_of_six_times_the_pixels(makers, kind, attributes):
    view = makers[kind](**attributes)
    view.shift(-view.c2p(0.4, -0.4))
    reference = Viewer(1920, 1080).frame(view)[450:630, 800:1120]
    close_up = Viewer(320, 180).frame(view.scale(6, about_point=(0, 0, 0)))
    assert psnr(close_up, reference) > 36


@pytest.mark.parametrize("times", [6, 16])
@pytest.mark.parametrize("kind", CARRIERS)
def test_a_close_up_is_sampled_finely_and_over_no_more_than_the_frame(makers, kind, times):
    view = makers[kind]()
    pen = pushed_in(view, view.carried(np.array([[0.4, -0.4]]))[0], times)
    (picture,) = (stroke for stroke in pen.strokes if isinstance(stroke, Picture))
    assert picture.matrix[0] < 3.5  # device pixels to a sample
    assert max(picture.pixels.value.shape) <= 550


def test_a_close_up_mesh_has_facets_no_larger_than_usual(makers):
    def longest_side(times):
        view = makers[FeatureSpace]()
        with mock.patch.object(Shot, "sheet", autospec=True) as painted:
            pushed_in(view, view.carried(np.array([[0.4, -0.4]]))[0], times)
        _, mesh, *_ = painted.call_args.args
        return times * np.nanmax(abs(np.diff(view.lens(mesh)[..., :2], axis=0)))

    assert longest_side(6) <= 1.05 * longest_side(1)


def test_a_close_up_cut_keeps_to_the_true_boundary(makers):
    view = makers[FeatureSpace](azimuth=0, elevation=90, plane=0)
    (w1, w2, w3), bias = (np.ravel(part) for part in view.run.final.weights[0])
    centre = -np.array([w1, w2]) / (2 * w3)
    radius = np.sqrt(centre @ centre - bias[0] / w3)
    middle, right, top = view.carried(centre + radius * np.array([[0, 0], [1, 0], [0, 1]]))
    radii = np.array([right[0] - middle[0], middle[1] - top[1]])
    drawn = midpoints(pushed_in(view, right), DARK.text)
    assert 6 * radii[0] * abs(np.hypot(*((drawn - middle) / radii).T) - 1).max() < 0.1


@pytest.mark.parametrize("kind", CARRIERS)
def test_a_close_up_of_somewhere_else_is_empty(makers, kind):
    assert coloured(Viewer(160, 96).frame(makers[kind]().scale(6).shift((60, 0, 0))), DARK.background, 2).all()


@pytest.mark.parametrize(("azimuth", "named"), [(0, {"x₁"}), (-40, set()), (90, {"x₂"})])
def test_a_level_view_labels_only_an_axis_that_can_be_read_off_it(azimuth, named):
    clock = Clock(xorjax.train(features="x1,x2,x1*x2", steps=0))
    scene, _ = staged(lambda scene: scene.add(FeatureSpace(clock, azimuth=azimuth, elevation=0)))
    assert {plain(text.block.text) for text in letterings(scene.camera)} & {"x₁", "x₂"} == named
