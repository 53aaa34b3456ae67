import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from tests.tables import table
from tests.views.looking import polylines
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Path
from xorjax.recipe.theme import DARK
from xorjax.views import Mixer, UnitPlane
from xorjax.views.by_scene.fold.folding_space import FoldingSpace
from xorjax.views.by_scene.fold.formulas import SumFormula
from xorjax.views.by_scene.fold.stack import SheetStack

BODY = Box.centred(0, 0, 1728, 770)


def trained(**options):
    clock = Mixer(xorjax.train(data="moons", steps=60, lr=0.05, **options))
    clock.step = clock.last
    return clock


@pytest.fixture
def clock():
    return trained(hidden=3, activation="relu")


def in_data_units(world, data):
    return data.extent.mean(1) + world[:, :2] * np.ptp(data.extent, axis=1) / 2


def test_the_written_sum_gives_the_score(clock):
    run = clock.run
    units = [2, 0, 1]
    _, *terms, bias = (term.now() for term in SumFormula(clock, units, BODY, rows=1).terms)

    def number(pieces):
        return float("".join(map(str, pieces[:5])).replace("−", "-"))

    (outputs,) = run.final.activations(run.data.x)
    total = outputs[:, units] @ [number(term) for term in terms] + number(bias)
    assert (abs(total - run.final.scores(run.data.x)) <= 0.0051 * (1 + outputs.sum(1))).all()


def test_only_the_whole_sum_is_called_z():
    beats = checked_beats("fold", hidden=3, steps=40, beats="sheet,fold,scale,sum")
    assert [bool({"z", "z ="} & set(beat.texts)) for beat in beats] == [False] * 5 + [True]


def test_a_sheet_waits_as_its_units_term_and_lands_on_the_new_sum(clock):
    run = clock.run
    space = FoldingSpace(clock, [0, 1, 2], BODY)
    stack = SheetStack(space, space.box.cells(2, 1), scaled=1)
    reach = space.reach()
    weights, _ = run.final.weights[1]

    def terms(world):
        (outputs,) = run.final.activations(in_data_units(world, run.data))
        return outputs * weights[:, 0]

    clock.shares = clock.only([0], bias=False)
    waiting = np.vstack(stack.facets(0))
    assert waiting[:, 2] * reach / HEIGHT == pytest.approx(terms(waiting)[:, 1], abs=1e-3)
    stack.carried = 1
    clock.shares = clock.only([0, 1], bias=False)
    landed = np.vstack(stack.facets(0))
    assert landed[:, 2] * space.reach() / HEIGHT == pytest.approx(terms(landed)[:, :2].sum(1), abs=1e-3)


def test_from_the_top_the_space_is_the_wide_flat_picture(clock):
    plane = UnitPlane(clock, [0], BODY, fills=True)
    space = FoldingSpace(clock, [0], BODY, azimuth=0, elevation=90)
    space.lie_on(plane)
    x, y = clock.run.data.x.T
    assert space.c2p(x, y) == pytest.approx(plane.c2p(x, y), abs=1e-4)


@pytest.mark.parametrize("azimuth", range(-180, 180, 40))
def test_the_surface_keeps_to_its_room_from_any_side(clock, azimuth):
    room = Box(100, 50, 900, 600)
    space = FoldingSpace(clock, [0], BODY, room=room, azimuth=azimuth)
    seen = Box.around(space.carried(grid(space.data.extent, 40).reshape(-1, 2)))
    assert seen.overlap(room.grown(10)) == pytest.approx(seen)


@pytest.mark.parametrize("zoom", [1, 8])
@pytest.mark.parametrize("hidden", ["3", "4,3"])
def test_a_wide_plane_draws_a_units_line_beyond_the_datas_square(hidden, zoom):
    clock = trained(hidden=hidden, activation="tanh")
    run = clock.run
    plane = UnitPlane(clock, [0, 1, 2], BODY, fills=True)
    plot = plane.axes.box

    def drawn(pen):
        plane.draw_under(pen)
        return np.vstack([line for stroke in pen.strokes if isinstance(stroke, Path) for line in polylines(stroke)])

    whole = drawn(Pen(DARK))
    outermost = whole[abs(whole[:, 0] - plot.x).argmax()]
    assert abs(plane.axes.inverse(outermost)[0] - run.data.extent[0].mean()) > 0.52 * np.ptp(run.data.extent[0])

    screen = Box.centred(*(zoom * outermost), 1920, 1080)
    places = drawn(Pen(DARK, (zoom, 0, 0, zoom, 0, 0), screen=screen)) / zoom
    assert np.hypot(*(places - outermost).T).min() < 25
    outputs = run.final.activations(plane.axes.inverse(places))[-1]
    assert abs(outputs).min(1).max() < 0.05  # tanh is zero on a unit's line


def test_from_the_top_a_tables_space_is_as_wide_as_its_flat_picture():
    clock = Mixer(xorjax.train(data=table("overlapping", off_centre=True), hidden=2, activation="relu", steps=0))
    plane = UnitPlane(clock, [0], BODY, fills=True)
    space = FoldingSpace(clock, [0], BODY, azimuth=0, elevation=90)
    space.lie_on(plane)
    x, y = clock.run.data.x.T
    assert space.c2p(x, y) == pytest.approx(plane.c2p(x, y), abs=1e-3)


@pytest.mark.parametrize("size", ["320x180", "180x320", "240x240"])
def test_the_space_names_a_tables_columns(size):
    data = table("overlapping").rename(columns={"a": "written", "b": "oral"})
    for beat in checked_beats("fold", size=size, data=data, hidden=2, steps=40, beats="scale,sum,cut"):
        assert {"x₁  written", "x₂  oral"} <= set(beat.texts)


@pytest.mark.parametrize("size", ["320x180", "180x320"])
def test_the_class_that_a_slope_votes_for_is_in_a_key(size):
    [scale] = checked_beats("fold", size=size, hidden=2, steps=40, beats="scale", no_captions=True)
    assert {"class 0", "class 1"} <= set(scale.texts)
