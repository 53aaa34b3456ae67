"""The direction of the warp scene: its numbers are true, and its pictures are one picture."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xorjax
from tests.helpers import all_frames, checked_beats
from tests.tables import table
from tests.views.looking import at_step
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering, Path
from xorjax.recipe.theme import DARK
from xorjax.story.player import Player
from xorjax.views import Box, Clock, GridPlane, HiddenPlane, HiddenSpace
from xorjax.views.by_scene.warp.bending_space import TOP, BendingSpace
from xorjax.views.by_scene.warp.journey import clearest_journey
from xorjax.views.planes.grid_plane import grid_colour
from xorjax.views.spaces.moving_plane import MovingPlane
from xorjax.words.text import plain

WIDE = Box.centred(0, 0, 1728, 720)


def read(numbers):
    return np.array([float(number.replace("−", "-")) for number in numbers])


def run_on(units, offset=0.0, hidden=3):
    x = units * (np.random.default_rng(0).normal(size=(30, 2)) + offset)
    return xorjax.train(data=(x, np.arange(30) % 2), hidden=hidden, activation="tanh", scale=True, steps=0)


@pytest.fixture(scope="module")
def run():
    return xorjax.train(hidden=3, activation="tanh", points=120, steps=30)


def test_the_default_needs_no_projection():
    beats = checked_beats("warp", size="320x180", beats="linear,activation,boundary")
    assert {"a₁", "a₂", "a₃"} <= set(beats[0].texts)
    assert {"h₁", "h₂", "h₃"} <= set(beats[1].texts)
    assert not any("project" in text for beat in beats for text in (beat.caption, *beat.texts))


@pytest.mark.parametrize("hidden", ["4,3", "4,2", "2,4"])
def test_just_the_stages_that_are_projected_say_so(hidden):
    beats = checked_beats("warp", size="320x180", hidden=hidden, steps=0, beats="linear,activation")
    projected = [width == "4" for width in hidden.split(",") for _ in ("linear", "activation")]
    assert ["4 units, projected" in beat.texts for beat in beats] == projected


@settings(max_examples=6)
@given(st.sampled_from([0.01, 1, 3000]), st.sampled_from([0, 50]), st.sampled_from(["3", "5,2"]))
def test_each_number_of_the_point_follows_from_those_before_it(units, offset, hidden):
    run = run_on(units, offset, hidden)
    row, stations = clearest_journey(run.final)
    values = [read(station.numbers) for station in stations]
    assert values[0] == pytest.approx(run.data.x[row], abs=0.005 * np.ptp(run.data.x))
    for (weights, bias), before, sums in zip(run.final.weights, values[::2], values[1::2], strict=True):
        assert sums == pytest.approx(before @ weights + bias, abs=0.0051)
    for sums, outputs in zip(values[1::2], values[2::2]):
        assert outputs == pytest.approx(np.tanh(sums), abs=0.0051)


@pytest.mark.parametrize("stage", [1, 2])
def test_the_point_lies_where_the_axes_have_its_numbers(run, stage):
    space = BendingSpace(at_step(Clock(run), run.steps), stage=stage)
    row, stations = clearest_journey(run.final)
    [world] = space.embed(run.data.x[[row]]) / (1, 1, 0.8)
    spans = np.array([axis.span for axis in space.axes()])
    assert spans.mean(1) + world * np.ptp(spans, axis=1) / 2 == pytest.approx(read(stations[stage].numbers), abs=0.04)


def test_from_the_top_the_space_has_each_point_where_the_wide_plane_has_it(run):
    clock = Clock(run)
    plane = GridPlane(clock, WIDE, fills=True)
    space = BendingSpace(clock, WIDE.inset(right=500), stage=0, **TOP._asdict())
    space.lie_on(plane)
    assert space.c2p(*run.data.x.T) == pytest.approx(plane.c2p(*run.data.x.T), abs=1e-4)


def test_the_plane_fills_the_frame_whatever_the_units():
    frame = table("overlapping", off_centre=True)
    for beat in checked_beats("warp", size="320x180", data=frame, steps=30, beats="grid,back"):
        row = beat.pixels[90].astype(int)
        assert (abs(row - row[0]).max(1) > 2).mean() > 0.7


def test_a_boundary_that_fails_for_a_bad_start_says_so():
    [beat] = checked_beats("warp", size="160x96", seed=1, beats="boundary")
    assert "stuck" in beat.caption


def test_the_space_leaves_room_for_a_caption_of_two_lines():
    with mock.patch.object(Player, "__init__", autospec=True, side_effect=Player.__init__) as playing:
        checked_beats("warp", size="160x96", steps=0, beats="grid")
    _, scene, _ = playing.call_args.args
    assert scene.cast.space.place.bottom <= scene.body.bottom


def test_the_tilting_sheet_keeps_above_the_caption():
    frames = np.array(all_frames("warp", beats="linear", fps=4)[:10], int)  # while the first page shows
    caption = frames[:, 160:]
    assert abs(caption - caption[0]).max() < 8


FLAT_VIEWS = {
    "square": lambda clock: GridPlane(clock),
    "wide": lambda clock: GridPlane(clock, WIDE, fills=True),
    "hidden": lambda clock: HiddenPlane(clock, stage=0),
    "moving": lambda clock: MovingPlane(clock, WIDE, stage=0),
}


@pytest.mark.parametrize("kind", FLAT_VIEWS)
@settings(max_examples=8)
@given(st.floats(0.1, 30), st.floats(0.1, 30), st.floats(-3, 3))
def test_every_tick_has_a_line_of_the_grid(kind, across, up, offset):
    view = FLAT_VIEWS[kind](Clock(run_on(np.array([across, up]), offset, hidden=2)))
    pen = Pen(DARK)
    view.draw_still(pen)
    view.draw(pen)
    grid = next(stroke for stroke in pen.strokes if isinstance(stroke, Path) and stroke.colour == grid_colour(DARK))
    lines = np.split(np.frombuffer(grid.points).reshape(-1, 2), np.cumsum(grid.sizes)[:-1])
    plot = view.main_area
    numbers = [
        stroke for stroke in pen.strokes if isinstance(stroke, Lettering) and plain(stroke.block.text)[-1].isdecimal()
    ]
    labels = [[each for each in numbers if each.bounds.y > plot.bottom], []]
    labels[1] = [each for each in numbers if each.bounds.x < plot.left and plot.top < each.bounds.y < plot.bottom]
    for axis, ticks in enumerate(labels):
        crossings = np.array([line[0, axis] for line in lines if np.ptp(line[:, axis]) < 0.01])
        values = read(plain(tick.block.text).replace(",", "") for tick in ticks)
        places = view.c2p(values, values)[:, axis]
        drawn = view.to_scene(np.column_stack([crossings, crossings]))[:, axis]
        assert len(ticks) and abs(places[:, None] - drawn).min(1).max() < 1e-3


@settings(max_examples=8)
@given(st.floats(0.1, 30), st.floats(-3, 3))
def test_every_tick_on_the_floor_has_a_line_of_the_sheet(units, offset):
    space = HiddenSpace(Clock(run_on(units, offset)), stage=0)
    for axis, lines in zip(space.axes(), space.ruled()):
        values = read(label.replace(",", "") for _, label in axis.marks())
        assert abs(values[:, None] - lines).min(1).max() < 1e-9
