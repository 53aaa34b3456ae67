"""A budget's screen is chosen before the file is written, and the file is still measured."""

import logging
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import xorjax
from xorjax.export.budget import Ladder, Limits
from xorjax.export.formats import FORMATS
from xorjax.export.sampling import MovingFrames
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch
from xorjax.pipeline.budgeting import Take
from xorjax.pipeline.forecasting import Forecast

CLIP = {"size": "320x180", "beats": "train", "duration": 8}


@pytest.fixture
def passes(monkeypatch):
    """The screen of each whole pass."""
    screens = []
    play = Take.play
    monkeypatch.setattr(Take, "play", lambda take, screen: (screens.append(screen), play(take, screen)))
    return screens


@pytest.mark.parametrize(("suffix", "fps"), [("gif", 25), ("mp4", 50), ("webm", 50)])
def test_a_budget_takes_one_pass(passes, suffix, fps):
    budget = 0.8 * xorjax.render("boundary", output=f"full.{suffix}", fps=fps, **CLIP).path.stat().st_size
    passes.clear()
    fitted = xorjax.render("boundary", output=f"fit.{suffix}", fps=fps, max_size=int(budget), **CLIP).path
    assert len(passes) == 1
    assert 0.5 * budget < fitted.stat().st_size <= budget


def test_a_wrong_forecast_costs_a_pass_and_not_the_budget(passes, monkeypatch, caplog):
    def wrong(forecast, budget):
        logging.getLogger("xorjax").warning("Said on every play.")
        logging.getLogger("xorjax").warning("Said on every play.")
        return forecast.full

    short = CLIP | {"duration": 2}
    budget = int(0.9 * xorjax.render("boundary", output="full.gif", **short).path.stat().st_size)
    passes.clear()
    monkeypatch.setattr(Forecast, "for_budget", wrong)
    assert xorjax.render("boundary", output="fit.gif", max_size=budget, **short).path.stat().st_size <= budget
    assert len(passes) > 1
    assert caplog.text.count("Said on every play.") == 1


def test_a_default_gif_finds_its_rate_before_it_is_written(passes, monkeypatch):
    monkeypatch.setitem(FORMATS, "gif", replace(FORMATS["gif"], size=(160, 96), limits=Limits(10**9, frames=100)))
    path = xorjax.render("boundary", output="a.gif", beats="train", duration=7, loop="bounce").path
    assert len(passes) == 1
    assert 60 < Image.open(path).n_frames < 100


@given(st.integers(0, 10**6))
def test_moving_frames_are_counted_from_a_few(seed):
    lengths = np.random.default_rng(seed).integers(30, 90, 24)
    moves = np.repeat(np.arange(len(lengths)) % 2 == 0, lengths)
    sampler = MovingFrames(Screen(2, 2, 25))
    sampler.expect(len(moves))
    drawn = 0
    for frame, is_moving in enumerate(moves):
        if sampler.wants(frame):
            sampler.write([Patch(0, 0, sampler.frame)] if is_moving else [])
            drawn += 1
    assert drawn < 0.15 * len(moves)
    assert sampler.estimate() == pytest.approx(moves.sum(), abs=0.12 * len(moves))


def test_colours_that_show_are_given_up_after_the_rate():
    ladder = Ladder((1, 0.8, 0.6), rates=(20, 10), unseen_levels=2)
    screen = full = Screen(960, 540, 25)
    steps = []
    while screen := ladder.smaller(full, screen, 1, keep_size=True):
        steps.append((screen.coarseness, screen.fps))
    assert steps == [(1, 25), (1, 20), (1, 10), (2, 10)]
