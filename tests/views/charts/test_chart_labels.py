from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import xorjax
from xorjax.model.snapshot import Metrics
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, HeldOutChart, LossChart
from xorjax.views.by_scene.stuck.plateau_chart import PlateauChart

STEPS = 300


@pytest.fixture(scope="module")
def run():
    return xorjax.train(data="moons", hidden=0, steps=STEPS, test_fraction=0.5)


def with_losses(run, training, held_out):
    metrics = run.metrics.copy()
    metrics[:, Metrics._fields.index("loss")] = training
    metrics[:, Metrics._fields.index("test_loss")] = held_out
    return replace(run, metrics=metrics)


def zigzag(low, high):
    return np.where(np.arange(STEPS + 1) % 2, low, high)


def written(chart, monkeypatch):
    """Each text of a chart, with its box."""
    texts = []
    write = Pen.text

    def record(pen, writing, *args, **options):
        box = write(pen, writing, *args, **options)
        texts.append((str(writing), box))
        return box

    with monkeypatch.context() as patch:
        patch.setattr(Pen, "text", record)
        chart.draw_still(Pen(DARK))
        chart.draw(Pen(DARK))
    return texts


def is_crossed(box, chart):
    across = np.linspace(box.left, box.right, 5000)
    heights = np.array([np.interp(across, *curve.places.T) for curve in (*chart.curves, chart.test_curve)])
    return ((box.top < heights) & (heights < box.bottom)).any()


def assert_legible(chart, monkeypatch):
    texts = written(chart, monkeypatch)
    for (one, box), (other, other_box) in combinations(texts, 2):
        shared = box.overlap(other_box)
        assert not (shared.width and shared.height), (one, other)
    (guessing,) = [box for text, box in texts if "guessing" in text]
    assert not is_crossed(guessing, chart)


@pytest.mark.parametrize("kind", [LossChart, PlateauChart, HeldOutChart])
@pytest.mark.parametrize("size", [(420, 420), (500, 600), (960, 300)])
def test_guessing_is_named_clear_of_ticks_and_curves(run, kind, size, monkeypatch):
    rng = np.random.default_rng(0)
    for _ in range(20):
        low = 10 ** rng.uniform(-0.7, 0.7)
        losses = zigzag(low, low * rng.uniform(1, 4))
        losses[0] *= 10 ** rng.uniform(0.3, 3)
        clock = Clock(with_losses(run, losses, losses * rng.uniform(1, 1.5)))
        marked = {"lowest": 1} if kind is HeldOutChart else {}
        assert_legible(kind(clock, Box.centred(0, 0, *size), **marked), monkeypatch)


def test_a_plot_full_of_curves_names_guessing_in_its_heading(run, monkeypatch):
    losses = zigzag(0.01, 5)
    assert_legible(LossChart(Clock(with_losses(run, losses, losses))), monkeypatch)


def test_no_spike_is_too_thin_to_be_avoided(run, monkeypatch):
    for step in range(STEPS - 40, STEPS - 30):
        losses = np.full(STEPS + 1, 0.3)
        losses[step] = 1.2
        assert_legible(LossChart(Clock(with_losses(run, losses, losses)), Box.centred(0, 0, 600, 520)), monkeypatch)
