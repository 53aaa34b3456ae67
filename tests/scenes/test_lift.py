"""The direction of the lift scene: its numbers are true, and its pictures are one picture."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xorjax
from tests.helpers import all_frames, checked_beats, letterings
from xorjax.export.sink import Sink
from xorjax.model.features import parse_features
from xorjax.model.picture import classes_in_view, has_boundary
from xorjax.pipeline.performing import perform
from xorjax.recipe.recipe import PICTURE, Recipe
from xorjax.stage.tween import ease
from xorjax.views import Box, Clock, InputSpace
from xorjax.views.by_scene.lift.examples import clearest_example, every_row
from xorjax.views.by_scene.lift.rising_space import RisingSpace
from xorjax.views.by_scene.lift.working import Working
from xorjax.views.planes.resizing_plane import ResizingPlane

FEATURES = ["x1*x2", "x1**2+x2**2", "2*x1*x2-x2**3", "abs(x1)*abs(x2)", "max(0,x1-x2)", "x1*(x2+1)/3", "x1*pi", "-x1"]
QUICK = {"steps": 30, "size": "320x180"}


def lifted_run(feature, seed=0, unit=1.0, offset=0.0, points=30):
    x = unit * (np.random.default_rng(seed).normal(size=(points, 2)) + offset)
    return xorjax.train(data=(x, np.arange(points) % 2), features=f"x1,x2,{feature}", scale=True, steps=0)


def value_of(arithmetic):
    """Of what is written on screen, read as a new feature with no inputs."""
    [constant] = parse_features(re.sub(r"(?<=\d),(?=\d{3})", "", arithmetic).replace("π", "pi"), 2)
    return constant(np.zeros((1, 2)))[0]


@pytest.mark.parametrize("feature", FEATURES)
@settings(max_examples=4)
@given(st.integers(0, 99), st.sampled_from([0.01, 1, 300]), st.sampled_from([0, -4, 50]))
def test_the_working_is_true_as_written_and_close_to_the_point(feature, seed, unit, offset):
    run = lifted_run(feature, seed, unit, offset)
    third = run.model.features[2]
    example = clearest_example(run)
    working = Working(third, example, Box(0, 0, 3000, 70))
    _, *arithmetic, sign, result = [("" if term.tight else " ") + str(term.now()) for term in working.terms]
    worked_out = value_of("".join(arithmetic))
    _, _, decimals = result.partition(".")
    slack = 0.5001 * 10.0 ** -len(decimals) if sign == " ≈" else 0
    assert worked_out == pytest.approx(value_of(result), abs=slack, rel=1e-9)
    heights = third(run.data.x)
    assert value_of(result) == pytest.approx(heights[example.row], abs=0.02 * np.ptp(heights))


def test_a_point_goes_ahead_from_height_0_to_where_the_sheet_will_meet_it():
    run = lifted_run("x1*x2", points=8)
    space = RisingSpace(Clock(run), every_row(run), lift=0, risen=np.arange(8) == 3)
    zero = space.plane_of(np.array([0, 0, 1.0]), 0)
    x = run.data.x
    expected = np.where(np.arange(8) == 3, x[:, 0] * x[:, 1], 0)
    assert zero.side(space.embed(space.scatter.x)) == pytest.approx(expected, abs=1e-5)
    space.lift = 1
    assert zero.side(space.embed(space.scatter.x)) == pytest.approx(x[:, 0] * x[:, 1], abs=1e-5)


@pytest.mark.parametrize("size", ["320x180", "240x240", "180x320", "450x150"])
@pytest.mark.parametrize("options", [{"points": 8}, {"test_fraction": 0.3}], ids=["table", "held-out"])
def test_nothing_overprints_or_is_cut(size, options):
    assert checked_beats("lift", size=size, whole=True, steps=30, **options)[-1].name == "top"


def test_the_new_column_is_true_of_the_numbers_beside_it():
    [beat] = checked_beats("lift", points=8, beats="lift", panels="table", no_title=True, no_captions=True, **QUICK)
    first, second, third = (beat.texts[beat.texts.index(name) + 1 :][:8] for name in ("x₁", "x₂", "x₃"))
    products = [value_of(f"({a})*({b})") for a, b in zip(first, second)]
    assert list(map(value_of, third)) == pytest.approx(products, abs=0.00501)


def test_it_ends_on_the_picture_that_it_began_with():
    beats = checked_beats("lift", no_title=True, no_captions=True, **QUICK)

    def outline(beat):
        ink = (beat.pixels != beat.pixels[0, 0]).any(2)
        return [np.flatnonzero(ink.any(axis))[[0, -1]] for axis in (0, 1)]

    np.testing.assert_allclose(outline(beats[0]), outline(beats[-1]), atol=1)


def test_the_picture_never_fades_as_it_tilts():
    frames = np.array(
        all_frames("lift", data="xor", beats="lift", no_title=True, no_captions=True, fps=4, **QUICK), int
    )
    orange = (frames[..., 0] > 200) & (frames[..., 0] - frames[..., 2] > 80)
    assert orange.sum((1, 2)).min() > 10


def test_both_pictures_are_spoken_of_only_where_both_show():
    assert "Both" in checked_beats("lift", beats="train", **QUICK)[0].caption
    assert "Both" not in checked_beats("lift", beats="train", panels="space", **QUICK)[0].caption


@pytest.mark.parametrize("panels", ["plane,space", "space,table", "equation,space", "plane,equation,table"])
def test_any_panels_go_together(panels):
    assert checked_beats("lift", data="xor", panels=panels, whole=True, **QUICK)[-1].name == "top"


def test_a_handful_of_points_is_told_in_other_words_than_the_clouds():
    handful, clouds = (
        {beat.caption for beat in checked_beats("lift", data=data, beats="lift,plane,train,result", size="160x96")}
        for data in ("xor", "xor-noisy")
    )
    assert len(handful) == 4
    assert not handful & clouds


@pytest.mark.parametrize(
    ("theirs", "shown"),
    [
        ({"caption": "Un plano."}, "Un plano."),
        ({"caption": "Un plano.", "table": {"caption": "Un corte."}}, "Un corte."),
    ],
)
def test_a_translation_of_the_general_words_serves_for_a_handful(theirs, shown):
    [beat] = checked_beats("lift", data="xor", beats="plane", captions={"lift": {"plane": theirs}}, **QUICK)
    assert beat.caption == shown


@pytest.mark.parametrize(("weights", "is_curved"), [("0,0,1,-0.3", True), ("1,1,0,0.2", False), ("0,0,0,1", False)])
def test_the_top_speaks_of_a_curve_only_if_there_is_one(weights, is_curved):
    [beat] = checked_beats("lift", weights=weights, steps=0, beats="top", size="160x96")
    assert ("curved" in beat.caption) == is_curved


def test_a_line_is_in_view_if_it_crosses_what_the_plot_shows():
    line = xorjax.train(hidden=0, weights=(1, 0, -3), steps=0).final  # x1 = 3
    assert not has_boundary(line)
    assert has_boundary(line, np.array([[-4, 4], [-1, 1]]))
    assert classes_in_view(line, np.array([[3.5, 4], [-1, 1]])) == [1]


def test_the_space_has_no_words_on_a_lectures_card_and_keeps_its_labels_anywhere_else():
    bare = Recipe.build("lift", beats="train", panels="space", no_title=True, no_captions=True, **QUICK)
    for recipe in (bare, replace(bare, part=PICTURE)):
        scene = perform(recipe, Sink.nowhere(recipe.output.screen))
        assert bool(letterings(scene.renderer.camera)) != recipe.is_picture


@settings(max_examples=25)
@given(st.floats(-180, 180), st.floats(0, 45), st.floats(0, 1), st.sampled_from([(1250, 800), (970, 1100)]))
def test_the_sheet_and_the_floor_stay_in_the_box_and_nearly_fill_it(azimuth, elevation, shadow, size):
    run = lifted_run("x1*x2")
    space = RisingSpace(Clock(run), [clearest_example(run)], Box(0, 0, *size), plane=0, labelled=False)
    space.set(azimuth=azimuth, elevation=elevation, shadow=shadow)
    world = np.vstack([space.embed(space.sheet_points), space.on_floor(space.sheet_points, space.floor)])
    seen = space.lens(world)[:, :2]
    assert ((seen > -3) & (seen < np.add(size, 3))).all()
    assert (np.ptp(seen, axis=0) / size).max() > 0.99


@pytest.mark.parametrize("narrowed", [0.3, 1])
def test_a_narrowing_plane_keeps_one_scale_and_lands_on_the_square(narrowed):
    clock = Clock(xorjax.train(steps=0))
    square = InputSpace(clock, Box(-800, -400, 900, 800))
    plane = ResizingPlane(clock, Box(-800, -400, 1600, 800))
    wide = plane.point(5)
    narrowing = plane.resize(plane.axes_of(square))
    narrowing.begin()
    narrowing.interpolate(narrowed)
    assert plane.axes.scale[0] == pytest.approx(-plane.axes.scale[1])
    assert plane.point(5) == pytest.approx(wide + ease(narrowed) * (square.point(5) - wide))
