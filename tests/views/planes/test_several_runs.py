from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import letterings, staged
from tests.views.planes.drawing import colour_at, frame_of, is_colour, line_run
from xorjax import views
from xorjax.errors import InputError
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, InputSpace, Multiples, WeightSpace
from xorjax.words.text import plain

FIRST = line_run((-2, 1, 0.5), (2, 2, -3))
SECOND = line_run((-2, -2, 1), (2, -2, -1))
OTHER_DATA = line_run((1, -2, 1), (3, 1, -0.5), name="or")
ONE_RUN_VIEWS = ["InputSpace", "PullPlane", "ScorePlane", "Count", "Equation", "Readouts", "Table"]


def at_the_end(*runs):
    clock = Clock(*runs)
    clock.step = clock.last
    return clock


@pytest.mark.parametrize("name", ONE_RUN_VIEWS)
def test_a_view_of_one_run_refuses_a_clock_of_two(name):
    with pytest.raises(InputError, match=f"{name} shows one run, but its clock has 2.*run=0"):
        getattr(views, name)(Clock(FIRST, SECOND))


@pytest.mark.parametrize("name", [*ONE_RUN_VIEWS, "WeightSpace"])
def test_a_picked_run_looks_as_it_does_alone(name):
    kind = getattr(views, name)
    attributes = {"scores": 1} if name == "Table" else {}
    alone = frame_of(kind(at_the_end(OTHER_DATA), **attributes))
    for run in (1, OTHER_DATA):
        assert np.array_equal(frame_of(kind(at_the_end(FIRST, OTHER_DATA), run=run, **attributes)), alone)


def test_multiples_shows_just_a_picked_run():
    picked = Multiples(Clock(FIRST, SECOND), ["b"], run=1)
    assert np.array_equal(frame_of(picked), frame_of(Multiples(Clock(SECOND), ["b"])))


@pytest.mark.parametrize(
    ("run", "message"), [(2, "no run '2'; choose from 0 to 1"), ("b", "no run 'b'"), (OTHER_DATA, "not on its clock")]
)
def test_a_run_that_is_not_there_is_refused(run, message):
    with pytest.raises(InputError, match=message):
        InputSpace(Clock(FIRST, SECOND), run=run)


def test_weight_space_draws_each_run_in_its_colour_and_names_its_slice():
    space = WeightSpace(at_the_end(FIRST, SECOND))
    scene, frames = staged(lambda scene: scene.add(space), size=(1280, 720))
    for index, run in enumerate([FIRST, SECOND]):
        for weights in (run.weights[-1], run.weights.mean(0)):  # its point, and the middle of its path
            place = space.to_scene(space.axes(weights[:2]))
            assert is_colour(colour_at(frames[-1], place), DARK.unit(index))
    assert "Sliced at the first run's bias" in [plain(text.block.text) for text in letterings(scene.camera)]


@pytest.mark.parametrize(
    "other",
    [
        OTHER_DATA,
        replace(SECOND, model=replace(SECOND.model, loss="squared")),
        replace(SECOND, model=replace(SECOND.model, scaled=True)),
    ],
)
def test_weight_space_refuses_runs_on_different_landscapes(other):
    with pytest.raises(InputError, match=r"same data, scaling and loss.*run=0"):
        WeightSpace(Clock(FIRST, other))
