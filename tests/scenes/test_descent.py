import re

import numpy as np
import pandas as pd
import pytest

from tests.helpers import checked_beats
from tests.model.test_weight_slice import XOR, line_loss, streaks
from xorjax.errors import InputError
from xorjax.recipe.recipe import Recipe


def captions(**options):
    """Those of each beat, by its name. All of them pass the layout check."""
    found = {}
    for beat in checked_beats("descent", size="320x180", whole=True, **options):
        found.setdefault(beat.name, []).append(beat.caption)
    return found


def test_the_worked_step_is_the_runs_own_and_adds_up():
    (beat,) = checked_beats("descent", beats="step")
    written = "".join(beat.texts).replace("−", "-")
    pair = r"\((\S+), ?(\S+?)\)"
    numbers = np.array(re.search(rf"{pair}-0\.6×{pair}={pair}", written).groups(), float)
    start, gradient, end = numbers.reshape(3, 2)
    run = streaks()
    np.testing.assert_allclose([start, end], run.weights[:2, :2], atol=0.005)
    np.testing.assert_allclose(start - 0.6 * gradient, end, atol=0.005)
    before, after = (line_loss(run.data, flat) for flat in run.weights[:2])
    assert f"from {before:.3f} to {after:.3f}" in beat.caption


def test_three_rates_crawl_arrive_and_zigzag():
    told = captions(vary="lr 0.01 0.6 3.5", steps=100)
    assert list(told) == ["start", "train", "contours", "path", "result"]
    slow, right, fast = told["path"]
    assert "crawls" in slow
    assert "reaches the bottom" in right
    assert "Above a rate of about 2.6" in fast
    assert "rate 0.6" in told["result"][0]


def test_momentum_gains_in_the_narrow_valley():
    told = captions(vary="optimizer sgd momentum", lr=0.05, beats="path,result")
    assert "crawls" in told["path"][0]
    assert "swings back" in told["path"][1]
    assert "stay there: momentum" in told["result"][0]


def test_only_small_batches_jitter():
    whole, small = captions(vary="batch-size 200 4", lr=0.4, beats="path")["path"]
    assert whole.startswith("With all 200 points, the ball goes steadily")
    assert small.startswith("With batch size 4, the ball jitters")


def test_one_seed_solves_xor_and_the_slice_owns_up():
    told = captions(**XOR, seeds="0,1")
    assert "only a slice" in told["slice"][0]
    assert "solves" in told["path"][0]
    assert "worse valley" in told["path"][1]
    assert "one run solves the problem, and one ends in a worse valley" in told["result"][0]


def test_the_two_losses_of_a_miss_keep_clear_of_the_height_axis():
    (beat,) = checked_beats("descent", data="moons", hidden="16,16", optimizer="adam", beats="slice")
    own, surface = re.search(r"true loss is (\S+), but the surface has (\S+) there", beat.caption).groups()
    assert {f"true {own}", f"surface {surface}"} <= set(beat.texts)


def test_they_keep_clear_of_it_in_a_square_frame_too():
    (beat,) = checked_beats("descent", size="360x360", **XOR, seeds="0,1", beats="slice")
    assert {"true 0.280", "surface 0.307", "0.5"} <= set(beat.texts)


def test_a_bias_that_moves_is_owned_up_to():
    told = captions(data="and", beats="point,slice")
    assert "Leave out the bias" in told["point"][0]
    assert "training moves that too" in told["slice"][0]


@pytest.mark.parametrize(
    ("options", "beat", "said"),
    [
        ({"loss": "squared", "vary": "lr 0.05 1e30"}, "path", "flies off"),
        ({"loss": "squared", "lr": 5}, "result", "diverged"),
        ({"data": "xor", "weights": "0,0,0"}, "gradient", "there is none"),
        ({"steps": 0}, "result", "no training"),
    ],
)
def test_runs_that_go_nowhere_are_told_as_such(options, beat, said):
    assert said in captions(beats=beat, **options)[beat][-1]


@pytest.mark.parametrize("options", [{"vary": "l2 0 0.1"}, {"vary": "hidden 2 4"}, {"vary": "lr 1 2", "seeds": 2}])
def test_runs_that_cannot_share_a_surface_are_refused(options):
    with pytest.raises(InputError, match="descent scene"):
        Recipe.build("descent", **options)


def test_a_square_frame_numbers_both_edges_of_the_floor():
    """With this seed, the first weight is near 2 and the second near -2, and no other axis has such numbers."""
    (beat,) = checked_beats("descent", size="360x360", seed=3, beats="gradient")
    assert {"2.0", "2.5", "−2.0", "−2.5"} <= set(beat.texts)


def patients(inputs, classes, apart=1):
    """The options for a table with long names, whose classes lie so far `apart`."""
    names = ["Systolic blood pressure (mmHg)", "Fasting plasma glucose (mg/dL)", "Age", "Pulse"][:inputs]
    kinds = np.arange(90) % classes
    x = np.random.default_rng(0).normal(size=(90, inputs)) + apart * np.eye(classes, inputs)[kinds]
    frame = pd.DataFrame(x, columns=names).assign(kind=np.array(["healthy", "at risk", "diabetic"])[kinds])
    return {"data": frame, "columns": names, "label": "kind"}


@pytest.mark.parametrize(("inputs", "classes"), [(2, 2), (4, 3)])
def test_the_inset_has_room_for_its_names(inputs, classes):
    checked_beats("descent", whole=True, steps=5, beats="result", **patients(inputs, classes))


def test_a_ball_that_has_come_nearly_all_the_way_down_does_not_crawl():
    beats = checked_beats("descent", "160x96", vary="lr 0.01 0.6", steps=100, beats="path", **patients(4, 3, apart=2))
    assert ["crawls" in beat.caption for beat in beats] == [True, False]
