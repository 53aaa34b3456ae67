"""A view at eight times its size, which is what a camera that pushes in makes of it."""

from functools import cache

import manim
import numpy as np
import pytest
from scipy.spatial import KDTree

import xorjax
from tests.views.planes.drawing import SIZE, frame_of, is_colour, line_run, places_of
from xorjax.paint.colours import ramp
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, InputSpace, Mixer, Multiples, UnitPlane, WeightSpace
from xorjax.views.parts.field import field_of, visible_field
from xorjax.views.planes.loss_map import LEVELS

ZOOM = 8
PIXEL = 8 / SIZE[1]  # in Manim's units
MAGNIFIED = ZOOM * SIZE[1] / 1080  # device pixels for a design pixel
UNIT = 0  # one that bends, in the second layer of the spiral's network
BARE = {"dots": 0, "misses": 0}


@cache
def trained(data, hidden, activation="relu"):
    mixer = Mixer(xorjax.train(data=data, hidden=hidden, activation=activation, steps=300))
    mixer.step = mixer.last
    return mixer


def pushed_in(view, x, y):
    return view.scale(ZOOM).shift(-view.c2p(x, y))


def on_the_boundary(clock):
    """The sharpest bend of the longest piece."""
    line = max(field_of(clock.snapshot(), Pen(DARK), 660).boundary, key=len)
    headings = np.unwrap(np.arctan2(*np.diff(line, axis=0).T))
    return line[abs(np.diff(headings)).argmax() + 1]


def coordinates_of(view, pixels):
    return view.p2c((pixels - np.divide(SIZE, 2)) * (PIXEL, -PIXEL))


def changes(view, classify, margin=0):
    """Where `classify` changes inside the plot, in pixels, from a grid as fine as they are."""
    pixels = np.stack(np.meshgrid(*(np.arange(-margin, side + margin) + 0.5 for side in SIZE)), -1)
    points = coordinates_of(view, pixels)
    classes = classify(points.reshape(-1, 2)).reshape(points.shape[:2])
    down = pixels[:-1][np.diff(classes, axis=0) != 0] + (0, 0.5)
    across = pixels[:, :-1][np.diff(classes, axis=1) != 0] + (0.5, 0)
    found = np.vstack([down, across])
    low, high = (view.axes.extent if isinstance(view, WeightSpace) else view.data.extent).T
    points = coordinates_of(view, found)
    return found[((low < points) & (points < high)).all(1)]


def farthest(points, others):
    return KDTree(others).query(points)[0].max()


@pytest.mark.parametrize("model", [("spiral", "16,16"), ("blobs", 5, "tanh")])
def test_the_boundary_is_where_the_prediction_changes(model):
    clock = trained(*model)
    plane = pushed_in(InputSpace(clock, field=0, **BARE), *on_the_boundary(clock))
    ink = places_of(frame_of(plane)[..., 0] > 130)
    half_width = 2.5 * MAGNIFIED
    assert farthest(ink, changes(plane, clock.snapshot().predict, margin=10)) < half_width + 1.5
    assert farthest(changes(plane, clock.snapshot().predict), ink) < 1


def test_the_field_has_the_colour_of_the_prediction_at_each_pixel():
    clock = trained("spiral", "16,16")
    plane = pushed_in(InputSpace(clock, boundary=0, **BARE), *on_the_boundary(clock))
    pixels = places_of(np.ones(SIZE[::-1], bool))
    points = coordinates_of(plane, pixels)
    chance = clock.snapshot().predict_proba(points)[:, 1:]
    for_0, for_1 = (ramp(DARK.panel, colour, DARK.tint * abs(2 * chance[:, 0] - 1)) for colour in DARK.classes[:2])
    expected = 255 * np.where(chance > 0.5, for_1, for_0)
    low, high = plane.axes.extent.T
    within = ((low + 0.01 < points) & (points < high - 0.01)).all(1)
    assert abs(frame_of(plane).reshape(-1, 3) - expected)[within].max() < 9


def unit_plane():
    plane = UnitPlane(trained("spiral", "16,16"), [UNIT], field=0, boundary=0, **BARE)
    return pushed_in(plane, *plane.p2c(plane.unit(UNIT)))


def test_a_bent_line_is_where_its_unit_switches():
    plane = unit_plane()
    ink = places_of(is_colour(frame_of(plane), DARK.unit(0), 90))
    switches = changes(plane, lambda points: plane.clock.snapshot().activations(points)[-1][:, UNIT] > 0, margin=10)
    assert farthest(ink, switches) < 1.5 * MAGNIFIED + 1.5
    in_frame = switches[((switches > 30) & (switches < np.subtract(SIZE, 30))).all(1)]
    assert 2 * MAGNIFIED < farthest(in_frame, ink) < 6 * MAGNIFIED  # the middle of a gap between dashes


def weight_space():
    return pushed_in(WeightSpace(Clock(line_run((1, 1, -3))), reach=12, path=0, point=0), 2.5, 2.2)


def test_contours_are_where_the_loss_has_their_level():
    space = weight_space()
    signs = 2 * space.data.y - 1

    def band(weights):
        return np.searchsorted(LEVELS, np.logaddexp(0, -signs * (weights @ space.data.x.T - 3)).mean(1))

    ink = places_of(frame_of(space)[..., 0] > 85)
    assert farthest(ink, changes(space, band, margin=10)) < 0.75 * MAGNIFIED + 1.5
    contours = changes(space, band)
    clear_of_the_axes = (abs(coordinates_of(space, contours)) > 0.1).all(1)
    assert farthest(contours[clear_of_the_axes], ink) < 1


def input_space():
    clock = trained("spiral", "16,16")
    return pushed_in(InputSpace(clock, **BARE), *on_the_boundary(clock))


@pytest.mark.parametrize("build", [input_space, unit_plane, weight_space])
def test_a_pan_only_moves_the_picture(build):
    view = build()
    before = frame_of(view)
    after = frame_of(view.shift(PIXEL * (37 * manim.LEFT + 23 * manim.UP)))
    difference = abs(after[:-23, :-37] - before[23:, 37:]).max(-1)
    assert difference.max() < 25  # on an edge, a tenth of a pixel
    assert (difference > 8).mean() < 0.001


def test_a_faint_boundary_is_as_faint_up_close():
    clock = Clock(line_run((0.05, 0.05, -0.05)))
    natural = frame_of(InputSpace(clock, field=0, **BARE), size=(1280, 720))[300:420, 600:720, 0].max()
    for place in [(0.5, 0.5), (-0.2, 1.2)]:
        close = frame_of(pushed_in(InputSpace(clock, field=0, **BARE), *place))[170:190, 310:330, 0].max()
        assert close == pytest.approx(natural, abs=1)
    assert 60 < natural < 200


@pytest.mark.parametrize(("zoom", "most"), [(8, 1.2), (500, 4.5)])
def test_the_samples_do_not_grow_with_the_magnification(zoom, most):
    snapshot = trained("blobs", 5, "tanh").snapshot()
    plot = Box(0, 0, 660, 660)
    natural = visible_field(snapshot, Pen(DARK, screen=plot), plot)
    close = visible_field(snapshot, Pen(DARK, (zoom, 0, 0, zoom, -300 * zoom, -300 * zoom), screen=plot), plot)
    assert natural is field_of(snapshot, Pen(DARK), 660)
    assert natural.scores.size <= close.scores.size < most * natural.scores.size


@pytest.mark.parametrize("build", [input_space, unit_plane, weight_space])
def test_a_magnified_view_outside_the_frame_draws_nothing(build):
    assert is_colour(frame_of(build().shift(100 * manim.RIGHT + 100 * manim.DOWN)), DARK.background, 1).all()


def test_a_panel_of_multiples_is_as_sharp():
    clock = trained("spiral", "16,16")
    panels = Multiples(Clock(clock.run, clock.run), [], Box(0, 0, 700, 400), field=0, misses=0)
    panels.clock.step = clock.step
    ink = places_of(is_colour(frame_of(pushed_in(panels, *on_the_boundary(clock))), DARK.text, 60))
    assert farthest(changes(panels, clock.snapshot().predict), ink) < 1
    assert farthest(ink, changes(panels, clock.snapshot().predict, margin=10)) < 2 * MAGNIFIED + 1
