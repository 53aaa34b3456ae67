import colorsys
from unittest import mock

import numpy as np
import pytest

import xorjax
from tests.views.looking import at_step
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import Orbit
from xorjax.model.snapshot import grid
from xorjax.paint.marks import Mark, sprite
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Path, Stamps
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, FeatureSpace
from xorjax.views.parts.shading import pack
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.shot import Shot

WIDE = Box(-864, -485, 1728, 970)
ORANGE = np.array([0.8, 0.42, 0.12])
LEVEL_SHEET = np.dstack([grid(np.array([[-1, 1], [-1, 1]]), 9), np.zeros((9, 9))])


@pytest.fixture(scope="module")
def clock():
    run = xorjax.train(features="x1,x2,x1*x2")
    return at_step(Clock(run), run.steps)


def shot_of(space):
    with mock.patch.object(space, "draw_on_sheet") as drawn:
        space.draw(Pen(DARK))
    return drawn.call_args.args[0]


def colours_at(shot, points):
    columns, rows = (shot.lens(points)[:, :2] - (shot.box.left, shot.box.top)).astype(int).T
    return shot.pixels[rows, columns, None].view(np.uint8)[:, :3].astype(int)


def orange_sheet(light):
    shot = Shot(Pen(DARK), Lens(Orbit(0, 40), 50, (60, 60), convergence=0.15), Box(0, 0, 120, 120))
    shot.sheet(LEVEL_SHEET, light, pack(np.tile(ORANGE, (2, 2, 1))), 1)
    return shot


def test_orange_in_the_shade_is_darker_redder_and_purer():
    hue, saturation, value = colorsys.rgb_to_hsv(*ORANGE)
    (shaded,) = colours_at(orange_sheet(light=0.4), np.zeros((1, 3)))
    shaded_hue, shaded_saturation, shaded_value = colorsys.rgb_to_hsv(*shaded / 255)
    assert shaded_value < 0.85 * value
    assert shaded_hue < 0.95 * hue
    assert shaded_saturation > saturation


def test_only_a_point_on_the_sheet_casts_a_contact_shadow():
    shot = orange_sheet(light=1)
    on_it, far_behind, _ = points = np.array([[-0.5, 0, 0], [0.5, 0.8, -0.7], [np.nan] * 3])
    shot.contact_shadows(points, radius=5, strength=1)
    under_it, before_the_other = colours_at(shot, np.array([on_it, far_behind]))
    assert under_it[0] < 0.85 * 255 * ORANGE[0]
    assert before_the_other == pytest.approx(255 * ORANGE, abs=1.5)


@pytest.mark.parametrize("shape", range(10))
def test_a_solid_is_lit_from_the_upper_left(shape):
    surface = sprite(Mark(shape, 20, (1, 0.6, 0.2), (0, 0, 0), 0, relief=1), 0)
    side = surface.get_width()
    brightness = np.ndarray((side, side, 4), np.uint8, surface.get_data())[..., :3].sum(2)
    centre = side // 2
    assert (
        brightness[centre - 8 : centre, centre - 8 : centre].mean()
        > 1.15 * brightness[centre : centre + 8, centre : centre + 8].mean()
    )


def test_nearer_points_are_larger_and_from_the_top_all_are_the_flat_markers(clock):
    def drawn(space):
        *_, stamps = (stroke for stroke in shot_of(space).pen.strokes if isinstance(stroke, Stamps))
        return [stamps.marks[int(index)] for index in np.frombuffer(stamps.places).reshape(-1, 4)[:, 2]]

    radii = [mark.radius for mark in drawn(FeatureSpace(clock))]  # from back to front
    assert radii == sorted(radii)
    assert 1.1 < radii[-1] / radii[0] < 1.5
    top = FeatureSpace(clock, azimuth=0, elevation=90)
    assert drawn(top) == [top.scatter.marks[index].scaled(1) for index in top.scatter.which]


def test_the_grid_runs_through_every_tick(clock):
    space = FeatureSpace(clock, WIDE, lift=0, field=0, dots=0, plane=0, rules=1, azimuth=-10, elevation=40)
    shot = shot_of(space)
    for along, axis in enumerate(space.axes()[:2]):
        for _, label in axis.marks():
            value = float(label.replace("−", "-"))
            on_line, beside = np.roll([(value, 0.25), (value + 0.1, 0.25)], along, axis=1)
            line, plain = colours_at(shot, space.embed(np.array([on_line, beside])))
            assert line[0] > plain[0] + 50


def test_the_fallen_boundary_is_seen_on_the_floor_between_its_colours(clock):
    space = FeatureSpace(clock, WIDE, azimuth=-20, elevation=25, shadow=1, plane=0)
    shot = shot_of(space)
    points = np.random.default_rng(0).uniform(*0.97 * space.data.extent.T, (3000, 2))
    scores = clock.snapshot().scores(points)
    places = space.on_floor(points, space.floor)
    seen = shot.clearness(places) == 1
    assert seen[abs(scores) < 0.5].mean() > 0.7

    red, _, blue = colours_at(shot, places).T
    assert ((red > blue) == (scores > 0))[seen & (abs(scores) > 0.8)].mean() > 0.985
    assert any(stroke.dash for stroke in shot.pen.strokes if isinstance(stroke, Path))


def test_a_subclass_may_move_the_floor(clock):
    class Raised(FeatureSpace):
        floor = 0.5

    shot = shot_of(Raised(clock, sheet=0, plane=0))
    raised, usual = colours_at(shot, np.array([[0, 0.5, 0.5], [0, -0.5, -0.8]]))
    assert raised == pytest.approx(255 * np.array(DARK.panel), abs=1.5)
    assert not usual.any()
