import csv
import io

import numpy as np
import pytest
from scipy.stats import binomtest

import xorjax
from tests.helpers import checked_beats, cli_json
from xorjax.cli import main
from xorjax.core import run_cache, sweeping
from xorjax.core.trainers import IN_PROCESS
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.variation import Variation

LESSON = {"data": "xor", "activation": "tanh", "lr": 0.1, "steps": 2000}
FLAGS = [f"--{name}={value}" for name, value in LESSON.items()]


def test_the_lessons_rates():
    sweep = xorjax.sweep(**LESSON, seeds=1000, vary={"hidden": [2, 3, 4, 8]})
    assert [tally.rate for tally in sweep] == pytest.approx([0.45, 0.81, 0.96, 1], abs=0.04)
    for tally in sweep:
        wilson = binomtest(int(tally.solved.sum()), 1000).proportion_ci(method="wilson")
        assert tally.interval == pytest.approx(wilson, abs=1e-6)
    assert np.percentile(sweep[2].loss, 10) < 3e-5 < np.percentile(sweep[2].loss, 90)  # near 2e-5


@pytest.mark.parametrize(
    "options", [LESSON | {"hidden": 2}, {"hidden": 3, "points": 40, "batch_size": 16, "steps": 150, "lr": 0.03}]
)
def test_seed_k_in_a_sweep_is_the_run_of_seed_k(options, monkeypatch):
    monkeypatch.setattr(sweeping, "MOST_IN_CHUNK", 32)  # several chunks, the last one padded
    (tally,) = xorjax.sweep(**options, seeds="5-105")
    runs = [xorjax.train(**options, seed=seed) for seed in range(5, 106)]
    assert tally.solved.tolist() == [run.solved for run in runs]
    assert 0 < tally.rate < 1
    assert np.median(abs(tally.loss - [run.loss[-1] for run in runs])) < 1e-5
    took = {run.settings["seed"]: np.argmax(run.accuracy >= 0.95) for run in runs if run.solved}
    examples = tally.examples
    assert (took[examples["fastest"]], took[examples["slowest"]]) == (min(took.values()), max(took.values()))
    assert examples["stuck"] not in took


def test_diverged_seeds_are_counted_apart():
    calm, wild = xorjax.sweep(data="and", loss="squared", optimizer="sgd", seeds=3, vary="lr 0.1 50")
    assert (calm.solved.sum(), wild.solved.sum(), wild.diverged.sum(), wild.examples["stuck"]) == (3, 0, 3, None)


@pytest.mark.parametrize("ending", ["solved", "stuck"])
def test_a_seed_can_be_asked_for_by_its_ending(capsys, caplog, ending):
    report = cli_json(capsys, "train", *FLAGS, "--hidden", 2, "--seed", ending)
    assert report["solved"] == (ending == "solved") == xorjax.train(**LESSON, hidden=2, seed=report["seed"]).solved
    assert f"Seed {report['seed']} " in caplog.text


def test_no_such_seed_is_an_error():
    with pytest.raises(xorjax.InputError, match="none of seeds"):
        xorjax.train(data="xor", steps=20, seed="solved")


def test_json_and_csv_agree(capsys):
    arguments = ["seeds", "--data", "xor", "--seeds", "0-9", "--vary", "features", "x1,x2", "x1,x2,x1*x2"]
    rows = cli_json(capsys, *arguments)
    assert [(row["value"], row["runs"], row["solved"]) for row in rows] == [("x1,x2", 10, 0), ("x1,x2,x1*x2", 10, 10)]
    main([*arguments, "--csv"])
    assert [row["solved"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))] == ["0", "10"]


@pytest.mark.parametrize(
    ("given", "seeds"), [("2-4", [2, 3, 4]), ("1, 4,7-8", [1, 4, 7, 8]), ("3", [0, 1, 2]), ([9], [9])]
)
def test_ways_to_name_seeds(given, seeds):
    assert list(Variation(given).seeds) == seeds


@pytest.mark.parametrize("seeds", ["9-1", "0-9999999", "a-b", "-3", 0, range(-1, 3), []])
def test_bad_seeds(seeds):
    with pytest.raises(xorjax.InputError, match="--seeds"):
        Variation(seeds)


@pytest.mark.parametrize("count", [4, 20, 100])
def test_the_wall_counts_what_the_sweep_counts(count):
    (tally,) = xorjax.sweep(scene="seeds", seeds=count, steps=300)
    (result,) = checked_beats("seeds", seeds=count, steps=300, beats="result")
    assert result.caption.startswith(f"{tally.solved.sum()} of {count} solve")


@pytest.mark.parametrize(
    ("vary", "label"),
    [
        ("hidden 0 4,4", "4 + 4 units, 37\u00a0parameters"),
        ("activation relu tanh linear", "ReLU"),
        ("optimiser sgd momentum rmsprop adam", "RMSprop, rate\u00a00.01"),
        ("l2 0 0.001 0.01 0.1 1", "L2 0.001"),
        ("features x1,x2 x1,x2,x1*x2", "x₁, x₂, x₁x₂, 21\u00a0parameters"),
        ("data xor moons ring stripes spiral blobs", "spiral, 17\u00a0parameters"),
    ],
)
def test_compare_labels_each_panel(vary, label):
    beats = checked_beats("compare", vary=vary, steps=40)
    assert label in beats[0].texts
    assert ("very same weights" in beats[0].caption) == vary.startswith(("activation", "l2"))


def test_a_run_that_diverges_in_a_comparison_is_shown_as_such():
    beats = checked_beats("compare", vary="lr 0.05 30", optimizer="sgd", loss="squared", steps=60)
    assert any(text.startswith("diverged at step") for text in beats[-1].texts)


def test_kept_tallies_equal_fresh_ones_and_follow_the_settings(monkeypatch):
    options = {"data": "xor", "hidden": 2, "activation": "tanh", "steps": 150}
    (fresh,) = xorjax.sweep(seeds=12, **options)
    run_cache.cached_tally(IN_PROCESS, [Experiment(**options)], range(12))
    monkeypatch.setattr(sweeping, "tally", None)
    (kept,) = run_cache.cached_tally(IN_PROCESS, [Experiment(**options, seed=5)], range(12))
    assert kept.summary() | {"value": None} == fresh.summary()
    for experiment, seeds in [(Experiment(**options, lr=0.2), range(12)), (Experiment(**options), range(13))]:
        with pytest.raises(TypeError, match="not callable"):  # it has to train
            run_cache.cached_tally(IN_PROCESS, [experiment], seeds)
