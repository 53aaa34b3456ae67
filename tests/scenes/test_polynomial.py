"""The direction of the polynomial scene: its tiles are the model's columns, and its counts are true."""

import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import xorjax
from tests.helpers import checked_beats, overlap, texts_by_frame
from tests.tables import table
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock
from xorjax.views.by_scene.polynomial.input_pyramid import InputPyramid
from xorjax.views.by_scene.polynomial.pyramids import DegreePyramid, columns
from xorjax.views.planes.scored_planes import SamplePlane, ScoredPlane

BOX = Box(0, 0, 1200, 760)
COLOURS = [DARK.text] * 11
QUICK = {"size": "320x180", "points": 120, "steps": 30}


def powers_on(pyramid, rows, inputs):
    tiles = [pyramid.factors(row, place) for row in range(rows) for place in range(row + 1)]
    return sorted([factors.count(number) for number in range(1, inputs + 1)] for factors in tiles)


def scikit_learns(inputs, degree):
    return sorted(PolynomialFeatures(degree).fit(np.zeros((1, inputs))).powers_.tolist())


@pytest.mark.parametrize("count", [1, 2, 3, 10])
def test_the_tiles_are_scikit_learns_columns(count):
    by_degree = powers_on(DegreePyramid(COLOURS, BOX), count + 1, inputs=2)
    by_input = powers_on(InputPyramid({2: ("two",)}, COLOURS, BOX), count + 1, inputs=count)
    assert by_degree == scikit_learns(2, count)
    assert by_input == scikit_learns(count, 2)
    assert len(by_degree) == columns(2, count) == len(by_input) == columns(count, 2)


def test_the_sample_stays_where_it_was_among_all_the_points():
    run = xorjax.train(data="moons", points=600, steps=0)
    few = run.data.small_sample(10, np.random.default_rng(0))
    everything = ScoredPlane(Clock(run), BOX)
    sample = SamplePlane(Clock(xorjax.train(data=few, steps=0)), run.data, BOX)
    distances = np.linalg.norm(sample.places[:, None] - everything.places, axis=-1)
    assert distances.min(1).max() < 1e-3


def test_what_is_written_is_what_is_said():
    beats = {beat.name: beat for beat in checked_beats("polynomial", no_title=True, **QUICK)}
    assert len({text for text in beats["degrees"].texts if text[0] == "x"}) == 65
    training, held_out, modest = re.findall(r"[\d.]+%", beats["overfit"].caption)
    assert f"{training}training{held_out}held out" in "".join(beats["overfit"].texts)
    assert f"degree 3{modest}" in "".join(beats["overfit"].texts)
    assert "Columns up to degree 2308,505" in "".join(beats["explode"].texts)
    assert "Columns up to degree 2?" in "".join(beats["question"].texts)
    assert "Columns up to degree 211,329,565,185" in "".join(beats["answer"].texts)


@pytest.mark.parametrize("panels", ["bars", "bars,columns"])
def test_bars_show_every_count_when_asked_for(panels):
    [beat] = checked_beats("polynomial", panels=panels, beats="answer", whole=True, **QUICK)
    assert {"6", "5,151", "308,505", "11,329,565,185"} <= set(beat.texts)


def test_the_caption_gives_the_count_once_the_counter_has():
    frames = texts_by_frame("polynomial", beats="answer", **QUICK)
    assert {frame.count("11,329,565,185") for frame in frames if "We need" in frame} == {2}


@pytest.mark.parametrize("rows", [2.2, 3.5, 7.9])
def test_a_growing_row_covers_no_tile(rows):
    pyramid = DegreePyramid(COLOURS, BOX, rows=rows)
    tiles = [pyramid.tile(row, place).part.locate() for row in range(int(rows) + 1) for place in range(row + 1)]
    assert not any(overlap(*pair) for pair in combinations(tiles, 2))


@pytest.mark.parametrize("data_seed", range(4))
def test_degree_3_is_held_up_as_the_better_only_if_it_is(data_seed):
    options = {"data": "moons", "noise": 0.45, "data_seed": data_seed, "beats": "overfit"}
    [beat] = checked_beats("polynomial", **options, **QUICK)
    _, wild, *modest = (float(share) for share in re.findall(r"([\d.]+)%", beat.caption))
    assert not modest or ("no better" in beat.caption) == (modest[0] <= wild)


def test_four_equal_scores_are_given_once():
    frame = table("separable", rows=120)
    frame["a"] += 20 * (frame["kind"] == "yes")
    [beat] = checked_beats("polynomial", size="320x180", data=frame, steps=200, beats="result")
    assert re.findall(r"[\d.]+%", beat.caption) == ["100%"]
