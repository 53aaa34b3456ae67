import re

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from xorjax.data.builtin import wave
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering
from xorjax.recipe.theme import DARK
from xorjax.views import Clock
from xorjax.views.by_scene.approximate.fit_chart import FitChart
from xorjax.words import Words
from xorjax.words.text import plain


@pytest.fixture(scope="module", params=["tanh", "relu"])
def run(request):
    return xorjax.train(data=wave(), loss="squared", hidden=4, activation=request.param, lr=0.05, steps=400)


def chart_of(run, step, **attributes):
    clock = Clock(run)
    clock.step = step
    return FitChart(clock, "four", Box.centred(0, 0, 1728, 770), **attributes)


def test_the_sum_starts_flat_gains_one_piece_at_a_time_and_ends_as_the_output(run):
    sums = [chart_of(run, run.steps, counted=count).fitted() for count in range(5)]
    pieces, _ = chart_of(run, run.steps).curves()
    assert np.ptp(sums[0]) == 0
    assert np.diff(sums, axis=0) == pytest.approx(pieces, abs=1e-5)
    assert sums[-1] == pytest.approx(run.final.scores(run.data.x), abs=1e-4)


def test_no_piece_leaves_the_chart(run):
    training = [chart_of(run, step, opened=1) for step in (0, 7, 55, 170, 333, 400)]
    adding = chart_of(run, run.steps, opened=1)
    for chart in [*training, adding]:
        pieces, _ = chart.curves()
        assert abs(pieces).max() < chart.axes.extent[1, 1]
    assert abs(adding.curves()[1]).max() < adding.axes.extent[1, 1]


def test_it_ends_on_all_four_with_the_errors_that_the_caption_gave():
    result, catch = checked_beats("approximate", steps=100, beats="result,catch")
    assert {"2 units", "4 units", "8 units", "32 units"} <= set(catch.texts)
    errors = [word.strip(",") for word in result.caption.split() if word.startswith("0.")]
    assert len(errors) == 2
    assert all(f"{error}error" in "".join(catch.texts) for error in errors)


@pytest.mark.parametrize(("seed", "is_even"), [(0, True), (3, False)])
def test_more_pieces_are_said_to_fit_closer_only_if_each_width_does(seed, is_even):
    [result] = checked_beats("approximate", seed=seed, beats="result")
    errors = re.findall(r"(\d\.\d{3})error", "".join(result.texts))
    assert len(errors) == 4
    widths = [int(text.split()[0]) for text in result.texts if re.fullmatch(r"\d+ units", text)]
    by_width = [float(error) for _, error in sorted(zip(widths, errors))]
    assert (np.diff(by_width) <= 0).all() == is_even
    assert ("More pieces fit closer" in result.caption) == is_even


def test_a_network_that_waits_to_train_shows_no_error(run):
    pen = Pen(DARK)
    chart = chart_of(run, 0)
    chart.words = Words("approximate")
    chart.draw(pen)
    assert [plain(stroke.block.text) for stroke in pen.strokes if isinstance(stroke, Lettering)] == ["not trained yet"]


def test_the_narrower_network_that_is_said_to_win_shows_the_smaller_error():
    [result] = checked_beats("approximate", seed=3, beats="result")
    errors = map(float, re.findall(r"(\d\.\d{3})error", "".join(result.texts)))
    widths = [int(text.split()[0]) for text in result.texts if re.fullmatch(r"\d+ units", text)]
    error_of = dict(zip(widths, errors, strict=True))
    fewer, more = map(int, re.search(r"(\d+) units beat (\d+)", result.caption).groups())
    assert fewer < more
    assert error_of[fewer] < error_of[more]
