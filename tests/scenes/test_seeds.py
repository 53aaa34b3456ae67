from unittest import mock

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from xorjax.views import Box
from xorjax.views.by_scene.seeds.seed_bars import SeedBars
from xorjax.views.panels.large import LargePanel

QUICK = {"size": "320x180", "steps": 200}


def made(kind, **options):
    """Each view of this kind that the scene makes."""
    with mock.patch.object(kind, "__init__", autospec=True, side_effect=kind.__init__) as making:
        checked_beats("seeds", **QUICK, **options)
    return [call.args[0] for call in making.call_args_list]


def test_the_walls_badges_go_to_the_bar_that_counts_those_very_runs():
    (bars,) = made(SeedBars, seeds="0,1,5,7,300", vary="hidden 3 2", beats="rates")
    assert sorted(bars.known) == [(1, 0), (1, 1), (1, 5), (1, 7)]


def test_badges_stay_behind_if_no_bar_has_their_setting():
    (bars,) = made(SeedBars, seeds=4, vary="hidden 3 4", beats="rates")
    assert not bars.known


def test_the_run_that_is_looked_at_is_one_that_failed():
    _, looked_at = made(LargePanel, seeds="0,5,7,9", beats="result")
    assert [run.solved for run in looked_at.clock.runs] == [True, True, False, True]
    assert looked_at.run.settings["seed"] == 7


@pytest.mark.parametrize("box", [Box(0, 0, 1728, 770), Box(0, 0, 972, 1460)])
def test_the_ticks_stack_as_high_as_their_bar(box):
    (tally,) = xorjax.sweep(scene="seeds", seeds=200, steps=200)
    bars = SeedBars(["a"], [tally], "", box, ranked=1).set(grown=1)
    bar = bars.bar(0).part.locate()
    column = bars.column(0).part.locate()
    ticks = bars.seed_places(0)[tally.solved]
    row_height = column.height * bars.across / 200
    assert len(np.unique(ticks, axis=0)) == tally.solved.sum()
    assert bar.height / column.height == pytest.approx(tally.rate)
    assert abs(ticks[:, 1].min() - bar.top) <= row_height / 2


def test_where_classes_overlap_each_seed_goes_to_its_accuracy():
    (tally,) = xorjax.sweep(data="moons", noise=0.8, hidden=0, seeds=20, steps=3)
    bars = SeedBars(["a"], [tally], "", Box(0, 0, 900, 700), ranked=1)
    column = bars.column(0).part.locate()
    assert (column.bottom - bars.seed_places(0)[:, 1]) / column.height == pytest.approx(tally.accuracy)
