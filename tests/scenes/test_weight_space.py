"""The direction of the weight-space scene: things land where the algebra says, and the proof adds up."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import log_loss

import xorjax
from tests.helpers import checked_beats, texts_by_frame
from tests.tables import table
from xorjax.data.builtin import GATES, gate
from xorjax.geometry.half_planes import Cell, cells
from xorjax.model import tours
from xorjax.model.tours import Stop
from xorjax.paint.pen import Pen
from xorjax.views import Box, Clock
from xorjax.views.by_scene.weight_space.allowed_plane import AllowedPlane
from xorjax.views.by_scene.weight_space.clash import Clash
from xorjax.views.by_scene.weight_space.proof import SUMS, Proof
from xorjax.views.by_scene.weight_space.weight_plane import Scope, WeightPlane

BOX = Box(0, 0, 1200, 760)
XOR = gate(GATES["xor"])


def untrained(seed, unit=1.0, offset=0.0):
    x = unit * (np.random.default_rng(seed).normal(size=(12, 2)) + offset)
    return xorjax.from_weights([[(np.array([0.3, -0.2]) / unit, [0.1])]], data=(x, np.arange(12) % 2))


@settings(max_examples=15)
@given(st.integers(0, 99), st.sampled_from([0.1, 1, 30]), st.sampled_from([0, -5]), st.integers(0, 11))
def test_the_weights_are_on_a_points_edge_when_the_line_is_on_the_point(seed, unit, offset, row):
    run = untrained(seed, unit, offset)
    clock = Clock(tours.around_a_point(run, row, largest=2))
    view = AllowedPlane(clock, BOX, Scope.around(clock.run), [row])
    point = run.data.x[row]

    pin = view.axes.inverse(view.half_plane(row).pin)
    assert pin @ run.model.encoded[:, row] / view.bias == pytest.approx(-1, abs=1e-4)
    for step in np.linspace(Stop.ON_THE_POINT, Stop.PIVOTED, 4):
        assert clock.run.at(step).scores([point])[0] / view.bias == pytest.approx(0, abs=1e-4)
    assert clock.run.at(Stop.WRONG_SIDE).predict([point]) != run.data.y[row]
    assert clock.run.at(Stop.RIGHT_SIDE).predict([point]) == run.data.y[row]
    assert clock.run.weights[-1] == pytest.approx(run.weights[0], rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("name", ["and", "xor"])
@pytest.mark.parametrize("bias", [-3, -0.7, 1.3])
def test_each_piece_of_the_plane_counts_the_points_that_its_weights_get_right(name, bias):
    data = gate(GATES[name])
    signs = 2 * data.y - 1
    pieces = cells(np.array([[-5, 6], [-4, 5]]), signs[:, None] * data.x, signs * bias)
    assert len(pieces) == 7  # three lines in general position
    assert [cell.within for cell in pieces] == [sum((data.x @ cell.middle + bias > 0) == data.y) for cell in pieces]


def test_the_counts_on_screen_reach_four_for_and_alone():
    feasible, sweep = checked_beats("weight-space", beats="feasible,sweep", steps=2)
    assert feasible.texts.count("4 of 4") == 1
    assert sweep.texts.count("3 of 4") == 3
    assert "4 of 4" not in sweep.texts
    assert "None suit all four" in sweep.texts


def test_each_terrace_ends_where_the_loss_has_its_level():
    run = xorjax.train(data="moons", points=60, steps=20)
    view = WeightPlane(Clock(run), BOX, Scope.around(run))
    losses = view.losses(view.bias)
    pen = Pen(view.theme)
    view.terraces.draw(pen, losses, grown=1)
    contours = [stroke for stroke in pen.strokes if stroke.width]
    assert len(contours) > 8
    for contour, level in zip(contours, view.terraces.levels(losses), strict=True):
        weights = view.axes.inverse(np.frombuffer(contour.points)[:2])
        chances = 1 / (1 + np.exp(-(run.data.x @ weights + view.bias)))
        assert log_loss(run.data.y, chances) == pytest.approx(level, rel=0.01)


def as_written(proof, line):
    """How many of w₁, w₂ and b a tidied line holds, and its sign."""
    kept = [
        str(term.now())
        for cell, term in zip(proof.cells, proof.terms)
        if cell[0] == line and not proof.is_dropped(*cell)
    ]
    *left, sign, zero = kept
    assert zero == "0"
    assert left[1::2] == ["+"] * (len(left) // 2)
    return np.array([left.count("w₁"), left.count("w₂"), left.count("b") + 2 * left.count("2b")]), sign


def test_each_demand_is_its_points_and_each_sum_is_that_of_its_class():
    proof = Proof(XOR, BOX)
    for label, sign in enumerate("<≥"):
        points = np.column_stack([XOR.x, np.ones(4)])[XOR.y == label]
        lines = [*np.flatnonzero(XOR.y == label), SUMS[label]]
        for line, expected in zip(lines, [*points, points.sum(0)], strict=True):
            counts, written_sign = as_written(proof, line)
            assert (counts.tolist(), written_sign) == (expected.tolist(), sign)


def test_the_number_that_is_tried_is_the_sum_of_either_class_and_tells_which_has_a_wrong_point():
    clock = Clock(tours.one_turn(XOR))
    clash = Clash(clock, BOX)
    for step in np.linspace(0, clock.last, 23):
        clock.step = step
        scores = clock.snapshot().scores(XOR.x)
        assert [scores[XOR.y == label].sum() for label in (0, 1)] == pytest.approx([clash.number] * 2, abs=1e-5)
        failing = int(clash.number < 0)
        assert (clock.snapshot().predict(XOR.x[XOR.y == failing]) != failing).any()


@pytest.mark.parametrize(
    "options",
    [
        {"size": "450x150", "test_fraction": 0.3, "data": "moons", "points": 40},
        {"weights": "30,-20,50", "steps": 0},
        {"data": table("overlapping"), "size": "240x240"},
        {"panels": "weights,notes", "size": "180x320"},
    ],
)
def test_nothing_overprints_or_is_cut(options):
    assert checked_beats("weight-space", whole=True, **{"size": "320x180", "steps": 5} | options)[-1].name == "proof"


@pytest.mark.parametrize(("data", "leaves"), [("and", False), (table("overlapping"), True)], ids=["and", "table"])
def test_it_says_when_it_leaves_the_data_for_a_gate(data, leaves):
    setting, *_ = checked_beats("weight-space", data=data, steps=2, beats="allowed")
    assert ("leave this data" in setting.caption) == leaves


def test_a_count_has_room_only_if_its_corners_are_in_its_cell():
    triangle = Cell(np.array([[0.0, 0], [3, 0], [3, 0], [0, 3]]), within=1)
    assert triangle.room_around(np.array([1.5, 0.5])) == pytest.approx(0)
    assert triangle.room_around(np.array([0.5, 0.5])) == pytest.approx(0.5 / np.sqrt(2))


def test_the_gates_bias_is_not_named_while_the_runs_shows():
    frames = texts_by_frame("weight-space", beats="allowed", fps=2)
    naming = [text for text in frames if "what does each point allow" in text]
    assert naming
    assert not any("b = −5" in text for text in naming[1:])  # in the first, the old picture is on its way out
