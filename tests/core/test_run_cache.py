from unittest import mock

import numpy as np
import pytest

from xorjax.core.run_cache import CachingTrainer
from xorjax.core.trainers import IN_PROCESS
from xorjax.export.sink import Sink
from xorjax.pipeline.performing import perform
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.recipe import Recipe


@pytest.fixture
def trainer():
    return CachingTrainer(mock.Mock(wraps=IN_PROCESS))


def four_inputs():
    rng = np.random.default_rng(0)
    x = rng.normal(40, 5, (200, 4))
    return x, x[:, 0] + rng.normal(0, 4, 200) > x[:, 2]


@pytest.mark.parametrize(
    ("options", "diverges"),
    [
        ({"data": "moons", "hidden": 3, "test_fraction": 0.2}, False),
        ({"data": "moons", "hidden": 3, "loss": "mse", "optimizer": "sgd", "lr": 50}, True),
    ],
)
def test_a_kept_run_is_the_one_that_training_gives(trainer, options, diverges):
    experiment = Experiment(steps=40, **options)
    model = experiment.model()
    fresh = IN_PROCESS.fit(experiment, model)
    assert (fresh.diverged is not None) == diverges
    trainer.fit(experiment, model)
    kept = trainer.fit(experiment, model)
    assert trainer.trainer.fit.call_count == 1
    assert (kept.diverged, kept.settings) == (fresh.diverged, fresh.settings)
    for name in ("kept", "weights", "metrics"):
        np.testing.assert_array_equal(getattr(kept, name), getattr(fresh, name), strict=True)


def test_one_changed_point_or_label_is_trained_afresh(trainer):
    x, y = four_inputs()
    moved = x.copy()
    moved[7, 3] += 1
    flipped = y.copy()
    flipped[7] ^= True
    for data in ((x, y), (moved, y), (x, flipped), (x, y)):
        experiment = Experiment(data=data, steps=2)
        trainer.fit(experiment, experiment.model())
    assert trainer.trainer.fit.call_count == 3


def test_a_large_run_is_not_kept(trainer):
    experiment = Experiment(data="xor", hidden=(200, 200), steps=40)
    for _ in range(2):
        trainer.fit(experiment, experiment.model())
    assert trainer.trainer.fit.call_count == 2


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        ("linear-family", {}),
        ("overfit", {"steps": 30, "hidden": 4}),
        ("overfit", {"steps": 30, "hidden": 4, "data": four_inputs()}),
        ("hidden-units", {"steps": 30, "data": four_inputs()}),
    ],
)
def test_a_scene_plays_again_without_its_trainer(trainer, scene, options):
    def play():
        recipe = Recipe.build(scene, size="160x96", **options)
        trainer.prepare(recipe.experiment, recipe.model, as_given=True)
        return perform(recipe, Sink.nowhere(recipe.output.screen), trainer).slides

    first = play()
    assert trainer.trainer.prepare.called
    assert trainer.trainer.fit.called
    trainer.trainer.reset_mock()
    assert play() == first
    assert not trainer.trainer.method_calls
