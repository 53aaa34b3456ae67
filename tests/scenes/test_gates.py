import itertools

import numpy as np
import pytest
from xorjax.scenes.gates import LABELLINGS

import xorjax
from tests.helpers import checked_beats
from tests.views.planes.drawing import frame_of
from xorjax.views import Box, Clock, LossChart
from xorjax.views.by_scene.gates.gate_panels import GatePanels
from xorjax.views.charts.end_labels import PITCH, kept_apart

BARE = {"fills": True, "field": 0, "boundary": 0, "misses": 0}
BOX = Box(-800, -300, 1600, 600)


@pytest.fixture(scope="module")
def runs():
    return [xorjax.train(data=name, hidden=0, steps=2, seed=3) for name in ("and", "or", "xor")]


def test_the_wall_has_every_labelling_once():
    assert sorted(LABELLINGS) == list(itertools.product((0, 1), repeat=4))


def test_copies_have_the_originals_labels_until_they_are_relabelled(runs):
    def frame(runs, relabelled):
        return frame_of(GatePanels(Clock(*runs), (), BOX, origin=2, relabelled=relabelled, **BARE), size=(320, 180))

    assert np.array_equal(frame(runs, 0), frame([runs[2]] * 3, 1))
    assert abs(frame(runs, 0.9999) - frame(runs, 1)).max() <= 2
    assert not np.array_equal(frame(runs, 0), frame(runs, 1))


def test_the_discs_areas_are_the_losses_whose_average_starts_each_curve(runs):
    clock = Clock(*runs)
    panels = GatePanels(clock, (), BOX, origin=2, **BARE)
    chart = LossChart(clock)
    radius = panels.panels[0].scatter(panels.theme, panels.places()[0].plot).radius
    areas = np.array([[(panels.disc(i, row).part.locate().width / 2) ** 2 for row in range(4)] for i in range(3)])
    chances = np.array([run.at(0).predict_proba(run.data.x)[range(4), run.data.y] for run in runs])
    losses = -np.log(chances)
    assert (areas - radius**2) / (areas - radius**2).max() == pytest.approx(losses / losses.max(), rel=1e-4)
    for index in range(3):
        assert chart.tip(index).get_center() == pytest.approx(chart.c2p(0, losses[index].mean()), abs=1e-4)


def test_tags_keep_their_curves_order_and_keep_apart():
    heights = kept_apart([500, 100, 495, 499], lowest=490)
    assert list(np.argsort(heights)) == [1, 2, 3, 0]
    assert np.diff(np.sort(heights)).min() >= PITCH
    assert (heights[1], heights.max()) == (100, 490)


def test_the_chart_alone_leaves_out_the_beats_that_have_none():
    beats = checked_beats("gates", size="320x180", panels="loss", steps=3)
    assert [beat.name for beat in beats] == ["loss", "train", "result"]
