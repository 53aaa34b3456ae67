"""The gradients scene's numbers and claims, against finite differences and brute force."""

import re
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from scipy.special import expit

import xorjax
from tests.helpers import checked_beats, texts_by_frame
from tests.plain_network import never_on, nudged_gradients, sums_of
from xorjax.model.run import Run
from xorjax.recipe.experiment import Experiment
from xorjax.story.player import Player
from xorjax.views import ActivationCurve, Clock
from xorjax.views.by_scene.gradients import findings
from xorjax.views.by_scene.gradients.victim import victim_of
from xorjax.words import Words
from xorjax.words.text import plain

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
SMALL = {"hidden": "4,4,4", "points": 40, "steps": 300}  # one shape, so that it is compiled once


def film(**options):
    """Each beat's `caption` and the `written` text at its end, with the scene's `trials`, `victim` and `beats`."""
    with mock.patch.object(Player, "__init__", autospec=True, side_effect=Player.__init__) as playing:
        ends = checked_beats("gradients", whole=True, **options)
    _, scene, beats = playing.call_args.args
    return SimpleNamespace(
        caption={end.name: end.caption for end in ends},
        written={end.name: "".join(end.texts) for end in ends},
        trials=scene.trials,
        victim=scene.cast.victim,
        beats=beats,
    )


@pytest.fixture(scope="module")
def small():
    return film(seed=1, **SMALL)


def as_written(size):
    """To two digits, with its power of ten brought down to the line."""
    if size >= 0.001 or not size:
        return f"{size:.2g}"
    mantissa, exponent = f"{size:.1e}".split("e")
    return f"{mantissa}×10{int(exponent)}"


def nudged_sizes(snapshot):
    return [np.linalg.norm(gradient) for gradient in nudged_gradients(snapshot)]


def number_before(words, caption):
    return float(re.search(rf"([\d,.]+)%? {words}", caption)[1].replace(",", ""))


def test_the_default_tells_the_whole_story():
    default = film()
    claims = {
        "together": "Four act as one",
        "apart": "goes its own way",
        "fade": "fades layer by layer",
        "stall": "settles for guessing",
        "through": "Far more gets back",
        "he": "The first layer has",
        "train": "every layer change",
        "kill": "are dead: off at every training point",
        "dead": "no sum is left above 0",
        "result": "all 200 training points",
    }
    assert [name for name, claim in claims.items() if claim not in default.caption[name]] == []
    assert 100 < sum(beat.seconds for beat in default.beats) < 115
    *own, _verdict = default.beats
    assert [beat.name for beat in own if set(beat.turns) != set(beat.line.marks)] == []


def test_the_sizes_on_the_bars_are_finite_differences(small):
    trials = small.trials
    moments = {
        "fade": trials.sigmoid.at(0),
        "stall": trials.sigmoid.final,
        "through": trials.restarting.at(0),
        "kill": trials.wild.final,
        "recover": trials.relu.final,
    }
    for name, snapshot in moments.items():
        assert "".join(map(as_written, nudged_sizes(snapshot))) in small.written[name].translate(RAISED), name


def test_the_captions_ratios_are_those_of_finite_differences(small):
    first, *_, last = nudged_sizes(small.trials.sigmoid.at(0))
    assert number_before("times smaller", small.caption["fade"]) == pytest.approx(last / first, rel=0.1)
    first, *_, last = nudged_sizes(small.trials.restarting.at(0))
    assert number_before("of the output", small.caption["through"]) == pytest.approx(100 * first / last, rel=0.1)


def test_the_units_that_start_alike_show_one_gradient_and_end_alike(small):
    run = small.trials.alike
    size, *_ = np.linalg.norm(nudged_gradients(run.at(0))[0], axis=0)
    assert small.written["alike"].count(f"{size:.3f}") == 4
    (weights, _), _ = run.final.weights
    assert np.ptp(weights, axis=1).max() < 1e-4 < abs(weights - 0.5).max()


def test_the_slopes_are_the_sigmoids_own(small):
    start = small.trials.sigmoid.at(0)

    def slopes(factor):
        layers = [(factor * weights, factor * biases) for weights, biases in start.weights]
        outputs = expit(np.hstack(sums_of(layers, start.model.data.x, "sigmoid")[:-1]))
        return outputs * (1 - outputs)

    mean = round(float(slopes(1).mean()), 2)
    assert f"averages {mean:.2f}" in small.caption["slope"]
    assert f"{mean:.2f}³ = {mean**3:.2g}" in small.written["slope"]
    assert f"{(slopes(10) < 0.05).mean():.0%} are saturated" in small.caption["saturate"]


@pytest.mark.parametrize("seed", range(2, 6))
def test_the_dead_are_counted_by_brute_force_whatever_the_seed(seed):
    shown = film(seed=seed, beats="kill,dead,recover", **SMALL)
    wild = shown.trials.wild
    dead = len(never_on(wild.final))
    assert re.search(rf"(Now|ones is) {dead}\b", shown.caption["kill"])
    assert f"of 12 dead{dead}" in shown.written["kill"]
    assert ("switch units off" in shown.caption["kill"]) == (dead - len(never_on(wild.at(0))) > 1)
    assert f"ends with {len(never_on(shown.trials.relu.final)) or 'none'} dead" in shown.caption["recover"]

    unit, layer, dead_from = shown.victim
    is_dead = [(layer, unit) in never_on(wild.at(step)) for step in range(wild.steps + 1)]
    assert is_dead[dead_from - 1 :] == [False] + [True] * (wild.steps + 1 - dead_from)
    assert f"unit {unit + 1} of layer {layer + 1}" in shown.written["dead"]
    assert "mean slope0.00" in shown.written["dead"]


def test_a_rate_too_small_to_matter_claims_nothing():
    said = film(seed=1, lr=1e-6, **SMALL).caption
    assert "hardly move" in said["together"]
    assert re.search("(little|no) help", said["apart"])
    assert "hardly move" in said["train"]
    assert "Long steps can kill" in said["kill"]
    assert "throw" not in said["dead"]


def test_a_boundary_that_features_can_bend_is_not_called_straight():
    run = xorjax.train(data="ring", features="x1,x2,x1^2,x2^2", hidden=4, activation="tanh", init="constant")
    assert run.accuracy[-1] > 0.9  # which no straight line gets
    assert findings.together(run).key == "together.features"


def test_the_smaller_rate_is_shown_from_the_start_and_revives_nothing():
    frames = texts_by_frame("gradients", beats="recover", seed=2, **SMALL)
    steps = [int(found[1]) for frame in frames if (found := re.search(r"step (\d+)", frame))]
    turn = steps.index(min(steps))
    assert (max(steps[:turn]), steps[turn], steps[-1]) == (24, 0, 300)
    assert steps[turn:] == sorted(steps[turn:])


def one_unit_a_layer(*biases):
    """A run of three ReLU layers on XOR, in which the middle unit has each of `biases` in turn."""
    model = Experiment(data="xor", hidden=(1, 1, 1)).model()
    first = (np.ones((2, 1)), np.ones(1))
    later = (np.ones((1, 1)), np.ones(1))
    return Run.through(model, [[first, (np.ones((1, 1)), np.array([bias])), later, later] for bias in biases])


@pytest.mark.parametrize(
    ("biases", "dead_from", "key"),
    [((0, -9, 0, -9, -9), 3, "dead"), ((-9, -9), 0, "dead.always"), ((0, -9, -2), None, "dead.alive")],
)
def test_a_unit_is_said_to_die_only_if_it_stays_dead(biases, dead_from, key):
    victim = victim_of(one_unit_a_layer(*biases))
    assert victim == (0, 1, dead_from)
    assert findings.dead(victim) == key


def test_a_dead_layer_is_said_to_block_the_gradient():
    run = one_unit_a_layer(0, -9)
    assert findings.he(run.at(0)).key == "he"
    assert findings.he(run.final).key == "he.blocked"
    assert findings.through(run.final, run.at(0)).key == "through.blocked"
    assert findings.through(run.at(0), run.at(0)).key == "through.no-better"
    assert findings.fade(run.at(0)).key == "fade.little"
    assert findings.fade(run.final).key == "fade.wholly"


def test_what_cannot_be_shown_is_refused():
    with pytest.raises(xorjax.InputError, match="three or more hidden layers"):
        xorjax.render("gradients", hidden="8,8")
    with pytest.raises(xorjax.InputError, match="has no unit"):
        ActivationCurve(Clock(one_unit_a_layer(0, 0)), unit=1)


def test_a_random_start_that_ties_gives_the_accuracy_once():
    run = xorjax.train(steps=0)
    key, values = findings.apart(run, run, Words("gradients"))
    assert plain(Words("gradients").line(key, **values).caption).count("%") == 1
