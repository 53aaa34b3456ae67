"""The direction of the xor scene: what flies is the model's own number, and lands where the maths says."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

import xorjax
from tests.helpers import checked_beats, layout_faults, letterings, staged
from xorjax.data.builtin import CORNERS, GATES, gate
from xorjax.geometry.search import search
from xorjax.model.run import Run
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, Table
from xorjax.views.by_scene.xor.backed_tags import BackedTags
from xorjax.views.by_scene.xor.gate_plane import GatePlane
from xorjax.views.by_scene.xor.score_working import NUMBERS, ScoreWorking
from xorjax.views.by_scene.xor.shapes import chord, nearest_corners
from xorjax.views.by_scene.xor.sigmoid import Sigmoid
from xorjax.words.text import plain

XOR = gate(GATES["xor"])
LINE = (4, 3, -2)
SCORES = CORNERS @ LINE[:2] + LINE[2]
BARE = {"no_title": True, "no_captions": True, "size": "320x180"}


def clock_of(weights=LINE):
    return Clock(Run.by_hand(XOR, [weights]))


def are_right(weights):
    return (weights[..., :2] @ CORNERS.T + weights[..., 2:] > 0) == XOR.y


@pytest.mark.parametrize("weights", [LINE, (2, 5, 1)])
@pytest.mark.parametrize("row", range(4))
def test_the_working_is_true_as_written(weights, row):
    working = ScoreWorking(clock_of(weights).snapshot(), Box(0, 0, 900, 500), row=row)
    _, w1, _, x1, _, w2, _, x2, bias = (str(term.now()).replace("−", "-") for term in working.lines[NUMBERS])
    result = str(working.lines[NUMBERS + 1][0].now()).removeprefix("z = ").replace("−", "-")
    assert [float(x1), float(x2)] == CORNERS[row].tolist()
    assert (float(w1), float(w2), float(bias)) == weights
    assert float(w1) * float(x1) + float(w2) * float(x2) + float(bias) == float(result)


def test_each_point_gets_its_own_score_and_then_its_probability():
    score, sigmoid = checked_beats("xor", beats="score,sigmoid", panels="plane", **BARE)
    assert [text for text in score.texts if text.startswith("z =")] == ["z = −2", "z = 1", "z = 2", "z = 5"]
    _, *probabilities = "".join(sigmoid.texts).split("p =")
    assert list(map(float, probabilities)) == pytest.approx(expit(SCORES), abs=0.005)


@pytest.mark.parametrize("risen", [0, 4])
def test_a_bead_lands_at_its_score_and_rises_to_its_probability(risen):
    graph = Sigmoid(clock_of(), Box(0, 0, 700, 500), risen=risen)
    for row, score in enumerate(SCORES):
        height = expit(score) if risen else 0
        assert graph.bead(row).get_center() == pytest.approx(graph.c2p(score, height), abs=1e-5)


@pytest.mark.parametrize("level", [-3, 0, 3.5])
def test_the_sweep_has_coloured_just_the_scores_below_its_line(level):
    plane = GatePlane(clock_of(), Box.centred(0, 0, 1200, 800), coloured_to=level, dots=0, boundary=0, misses=0)

    def construct(scene):
        scene.add(plane)
        scene.wait(0.1)

    _, [frame] = staged(construct)
    for score in (level - 0.6, level + 0.6):
        x, y, _ = plane.c2p(*(0.5 + (score - 1.5) * np.array(LINE[:2]) / 25))
        pixel = frame[round(180 - 45 * y), round(320 + 45 * x)]
        is_bare = abs(pixel - 255 * np.array(DARK.panel)).max() < 3
        assert is_bare == (score > level)


def tagged_and_swept(level, tag):
    """The camera and the frame, with `tag` at each point and the line at this score."""
    box = Box.centred(0, 0, 1000, 800)
    plane = GatePlane(clock_of(), box, level=level, probing=1, field=0, boundary=0, misses=0)
    tags = BackedTags(plane, box, [[tag]] * 4)

    def construct(scene):
        scene.add(plane, tags)
        scene.wait(0.1)

    scene, [frame] = staged(construct)
    return scene.renderer.camera, frame


def test_the_line_passes_behind_a_tag():
    _, frame = tagged_and_swept(1.3, "p = 0.73")
    camera, bare = tagged_and_swept(-20, "p = 0.73")
    boxes = [text.bounds for text in letterings(camera) if plain(text.block.text) == "p = 0.73"]
    change = abs(frame.astype(int) - bare).max(2)
    behind = max(change[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].max() for box in boxes)
    assert 0 < behind < change.max() / 4


@pytest.mark.parametrize("level", [-4.5, -3.5, 0, 7])
def test_the_score_of_the_line_keeps_clear_of_the_tags(level):
    camera, _ = tagged_and_swept(level, "p = 0.12")
    assert not list(layout_faults(camera))


@settings(max_examples=8)
@given(st.integers(0, 999))
def test_each_trade_wins_the_missing_point_and_loses_another(seed):
    weights, legs = search(XOR, np.random.default_rng(seed))
    assert are_right(weights).sum(1).max() == 3
    for step in (0, legs.sway, legs.sharpen):
        assert weights[step] * LINE[0] / weights[step, 0] == pytest.approx(LINE)
    assert are_right(weights[[legs.turn, legs.slide]]).sum(1).tolist() == [3, 3]
    stops = are_right(weights[[legs.roam, *legs.trades]])
    assert stops.sum(1).tolist() == [3, 3, 3]
    assert (stops[:-1] | stops[1:]).all()


@pytest.mark.parametrize("weights", [LINE, (-4, -3, 5), (3, -4, -1), (-1, 5, 0.5)])
def test_a_tick_is_further_onto_its_points_side_than_the_point(weights):
    plane = GatePlane(clock_of(weights), Box.centred(0, 0, 1200, 800))
    for row in np.flatnonzero(are_right(np.array(weights))).tolist():
        gain = (plane.p2c(plane.tick(row).get_center()) - CORNERS[row]) @ weights[:2]
        assert (gain > 0) == XOR.y[row]


@pytest.mark.parametrize("name", ["ring", "stripes"])
@pytest.mark.parametrize("seed", range(3))
def test_points_keep_their_class_and_the_chord_crosses_the_other(name, seed):
    data = xorjax.train(data=name, seed=seed, steps=0).data
    assert (XOR.y[nearest_corners(data.x, data.y, XOR)] == data.y).all()
    first, second = chord(data)
    middle = data.x[[first, second]].mean(0)
    nearest = np.linalg.norm(data.x - middle, axis=1).argmin()
    assert data.y[first] == data.y[second] != data.y[nearest]


def test_a_marker_of_the_table_lies_in_its_cell():
    table = Table(clock_of())
    for row in range(4):
        mark = table.mark(row).part.locate()
        cell = table.cell(row, "y").part.locate()
        assert cell.left < mark.x < cell.right
        assert mark.y == pytest.approx(cell.y)


def test_nothing_is_cut_in_a_very_wide_frame():
    assert checked_beats("xor", size="450x150", whole=True)[-1].name == "history"
