"""The direction of the linear-family scene: the followed point's numbers, and the perceptron's light."""

import math
import re
from unittest import mock

import numpy as np
import pytest

import xorjax
from tests.helpers import Memory, checked_beats
from tests.tables import table
from xorjax.model import tours
from xorjax.pipeline.performing import perform
from xorjax.recipe.recipe import Recipe
from xorjax.views import Box, Clock
from xorjax.views.by_scene.linear_family.cast import FORMULAS, STOPS
from xorjax.views.by_scene.linear_family.followed import row_to_follow
from xorjax.views.by_scene.linear_family.line_panels import LinePanels
from xorjax.views.by_scene.linear_family.loss_curves import LossCurve, LossCurves
from xorjax.views.by_scene.linear_family.visit import Visit
from xorjax.views.panels.multiples import Multiples

COSTS = [lambda m: (1 - m) ** 2, lambda m: max(0, -m), lambda m: math.log(1 + math.exp(-m))]


@pytest.mark.parametrize("data", ["xor", table("overlapping")], ids=["xor", "table"])
def test_the_point_stands_at_its_score_and_each_bead_at_its_cost(data):
    run = xorjax.train(data=data, steps=0)
    row = row_to_follow(run)
    margins = [1.9, -0.6, 2.85]
    clock = Clock(tours.past_a_point(run, row, margins))
    curves = [LossCurve(loss, formula, (1, 1, 1), (0, 0)) for loss, formula in FORMULAS.items()]
    graph = LossCurves(clock, Box(0, 0, 1200, 760), curves, row, climbed=1)

    def place(anchor):
        box = anchor.part.locate()
        return graph.axes.inverse((box.x, box.y))

    for step, margin in enumerate(margins):
        clock.step = step
        assert clock.snapshot().scores([run.data.x[row]])[0] == pytest.approx(margin, abs=1e-3)
        assert place(graph.marker()) == pytest.approx((margin, 0))
        for index, cost in enumerate(COSTS):
            assert place(graph.bead(index)) == pytest.approx((margin, cost(margin)))


def test_the_tally_is_true_as_written():
    beats = checked_beats("linear-family", beats="losses", panels="notes", no_title=True, no_captions=True, steps=2)
    for count, beat in enumerate(beats, 1):
        target, score, *costs = map(float, re.findall(r"= ([-+]?[\d.]+)", "".join(beat.texts).replace("−", "-")))
        assert costs == [round(cost(target * score), 2) for cost in COSTS[:count]]
    assert count == 3


@pytest.mark.parametrize("options", [{"seed": 3}, {"data": "moons", "points": 14, "test_fraction": 0.3, "steps": 25}])
def test_the_lit_point_is_the_one_that_makes_each_update(options):
    recipe = Recipe.build("linear-family", size="160x96", beats="train", **options)
    with mock.patch.object(Visit, "__init__", autospec=True, side_effect=Visit.__init__) as made:
        perform(recipe, Memory(recipe.output.screen, moving=False))
    light, _, panels, index, _ = made.call_args.args
    run = panels.runs[index]

    markers = [panels.mark(row, index).part.in_frame() for row in range(len(run.data.y))]
    places = np.array([(box.x, box.y) for box in markers])

    weights = run.weights[0].astype(float)
    for step in range(run.steps):  # Rosenblatt's rule, on whichever point the ring is around
        panels.clock.step = step + 0.5
        ring = light.ring()
        row = np.linalg.norm(places - (ring.x, ring.y), axis=1).argmin()
        signed = (2 * run.data.y[row] - 1) * np.append(run.data.x[row], 1)
        if weights @ signed <= 0:
            weights += 0.1 * signed
        assert run.weights[step + 1] == pytest.approx(weights, abs=1e-5)
    assert len(np.unique(run.weights, axis=0)) > 3


@pytest.mark.parametrize(
    "options",
    [
        {"size": "450x150", "test_fraction": 0.3, "data": "moons", "points": 40},
        {"data": table("overlapping"), "size": "240x240"},
        {"panels": "notes,graph,loss", "size": "180x320"},
        {"panels": "plane,runs"},
    ],
)
def test_nothing_overprints_or_is_cut(options):
    assert checked_beats("linear-family", whole=True, **{"size": "320x180", "steps": 5} | options)[-1].name == "result"


@pytest.mark.parametrize("kind", ["overlapping", "curved", "nearly"])
@pytest.mark.parametrize("seed", range(3))
def test_the_line_stays_among_the_points_as_it_slides(kind, seed):
    run = xorjax.train(data=table(kind, seed, off_centre=True), steps=0)
    tour = tours.past_a_point(run, row_to_follow(run), list(STOPS.values()))
    for step in range(len(STOPS)):
        assert 0 < (tour.at(step).data_scores > 0).mean() < 1


def test_a_panel_whose_line_has_gone_says_why():
    [result] = checked_beats("linear-family", beats="result", seed=3)
    assert result.texts.count("weights ≈ 0: no line") == 2


def test_the_note_on_a_short_panel_hides_no_point():
    trained, *_ = checked_beats("linear-family", size="540x540", beats="train")
    with mock.patch.object(LinePanels, "_draw_plane", Multiples._draw_plane):
        bare, *_ = checked_beats("linear-family", size="540x540", beats="train")
    covered = bare.pixels[(trained.pixels != bare.pixels).any(2)]
    assert len(covered)
    assert covered.max() < 80  # only the dark ground
