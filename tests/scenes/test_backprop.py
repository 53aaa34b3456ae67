"""The backprop scene: every line adds up as it is written, and says what the run did."""

import ast
import math
import operator
import re
from itertools import pairwise
from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest

import xorjax
from tests.differences import slopes_by_differences
from tests.helpers import Memory, checked_beats, staged
from xorjax.geometry.box import Box
from xorjax.paint.pen import as_text
from xorjax.pipeline.performing import perform
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import DARK, LIGHT
from xorjax.story.player import Player
from xorjax.views import ChainRule, Clock, WorkedNetwork
from xorjax.views.parts.worked_columns import Kind, columns_of
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.views.text.working import Working
from xorjax.words.text import plain

LESSON = {"data": "xor", "hidden": 2, "weights": "0.8,0.4,0.1,-0.6,0.9,0.2,-1.2,0.7,0.1"}
TEXTBOOK = {"data": "xor", "hidden": 2, "activation": "relu", "loss": "mse", "weights": "1,1,0,1,1,-1,1,-2,0"}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
FUNCTIONS = {
    "ln": math.log,
    "max": max,
    "tanh": math.tanh,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "ReLU": lambda z: max(z, 0),
    "leakyReLU": lambda z: max(z, z / 100),
    "GELU": lambda z: z * (1 + math.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))) / 2,
    "linear": lambda z: z,
}
SIGNS = str.maketrans({"−": "-", "·": "*", "÷": "/", "²": "**2", "^": "**", " ": ""})


def value_of(node):
    match node:
        case ast.Constant(number):
            return number
        case ast.Name("e"):
            return math.e
        case ast.UnaryOp(ast.USub(), operand):
            return -value_of(operand)
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](value_of(left), value_of(right))
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*map(value_of, arguments))
    raise SyntaxError


def statements(line):
    """The statements of a line as they read. A gap parts two."""
    text = "".join(("\n" if piece.gap else "") + plain(as_text(piece.writing)) for piece in line.pieces)
    return text.strip().split("\n")


def sides_in_numbers(statement):
    """Each side that has no symbols, with its value."""
    for side in re.split("[=←]", statement):
        python = re.sub(r"(?<=[1-9\d]),(?=\d{3})", "", side).translate(SIGNS).replace("2(", "2*(")
        try:
            yield side, value_of(ast.parse(python, mode="eval").body)
        except SyntaxError:
            continue


def sums_checked(lines):
    """How many equations there are between numbers. Fails if one is not true as it is rounded."""
    count = 0
    for statement in (statement for line in lines for statement in statements(line)):
        sides = list(sides_in_numbers(statement))
        for (_, worked), (result, value) in pairwise(sides):
            # Where the next side is still a sum or a product, each of its numbers has been rounded.
            numbers = re.findall(r"\d\.(\d+)", result)
            half_a_digit = 0.5001 * 10.0 ** -len(numbers[-1])
            size = max(abs(float(number)) for number in re.findall(r"\d+\.\d+", result)) if "·" in result else 1
            assert abs(worked - value) <= len(numbers) * half_a_digit * max(size, 1), statement
            count += 1
    return count


class Story(NamedTuple):
    """The scene's captions by beat, its lines of arithmetic, and its network."""

    captions: dict[str, str]
    lines: list[Working]
    network: WorkedNetwork


def story(**options):
    """Told, but not drawn."""
    recipe = Recipe.build("backprop", **{"size": "256x144", "steps": 3} | options)
    told = []

    class Told(Exception):
        pass

    def note(player, stage, beats):
        told.extend(beats)
        raise Told(stage.network)

    with mock.patch.object(Player, "__init__", note), pytest.raises(Told) as stop:
        perform(recipe, Memory(recipe.output.screen))
    subjects = [getattr(animation, "subject", None) for beat in told for move in beat.moves for animation in move]
    lines = [line for line in dict.fromkeys(subjects) if isinstance(line, Working)]
    return Story({beat.name: plain(beat.line.caption) for beat in told}, lines, *stop.value.args)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hidden": 0, "data": "moons", "loss": "perceptron"},
        {"hidden": 4, "data": "blobs", "activation": "sigmoid", "l2": 0.1},
        {"hidden": (5, 9), "data": "blobs", "activation": "relu", "loss": "mse"},
    ],
    ids=["default", "perceptron", "softmax", "deep"],
)
def test_the_lines_add_up_and_the_gradients_are_the_slopes_of_the_loss(options):
    captions, lines, shown = story(**options)
    assert sums_checked(lines) >= 8
    example = shown.example
    step = shown.step
    close = {"abs": 3 * 10.0**-example.places, "rel": 0.02}
    own = slopes_by_differences(example.snapshot, [example.row])
    means = slopes_by_differences(example.snapshot, step.rows)
    for edge in shown.edges:
        assert shown.entry(example.gradients, edge) == pytest.approx(shown.entry(own, edge), **close)
        assert shown.entry(step.means, edge) == pytest.approx(shown.entry(means, edge), **close)
    for worked, layer in zip(step.after, step.run.at(1).weights[-2:]):
        assert worked == pytest.approx(np.vstack(layer), **close)
    assert ("the loss rises" if example.pick(own) > 0 else "the loss falls") in captions["chain"]


def test_the_worked_example_of_the_lesson():
    [chain] = checked_beats("backprop", size="256x144", steps=0, beats="chain", **LESSON)
    assert {"0.716", "−0.380", "0.264", "1.332", "−0.736", "0.883", "−0.515", "0.430", "−0.441"} <= {*chain.texts}


def test_numbers_that_are_not_those_on_the_axes_are_called_standardised():
    assert "standardised" in story(scale=True, steps=0).captions["point"]
    assert "standardised" not in story(steps=0).captions["point"]


@pytest.mark.parametrize(("hidden", "said"), [(0, "2 weights and a bias"), (2, "6 weights and 3 biases")])
def test_weights_and_biases_are_counted_apart(hidden, said):
    assert said in story(hidden=hidden, steps=0).captions["network"]


@pytest.mark.parametrize("data", ["xor-noisy", "moons", "blobs"])
def test_ticks_reach_the_ends_of_a_plane_that_has_made_room(data):
    plane = ResizingPlane(Clock(xorjax.train(data=data, steps=0)), Box(-860, -400, 1720, 800))
    spacing = plane.across[1][0] - plane.across[0][0]
    plane.set_axes(plane.axes_in(Box(-860, -400, 1720, 500)))
    values = [value for value, _ in plane.across]
    low, high = plane.axes.extent[0]
    assert np.diff(values) == pytest.approx(spacing)
    assert 0 <= values[0] - low < spacing
    assert 0 <= high - values[-1] < spacing


def test_a_nudge_shows_in_every_score_that_it_changes():
    options = {"data": "blobs", "hidden": 4, "steps": 0}
    shown = story(**options).network
    _, source, unit = shown.example.weight
    first, last = (np.vstack(layer).astype(float) for layer in shown.example.snapshot.weights)
    point = np.append(shown.example.model.data.x[shown.example.row], 1)
    total = point @ first[:, unit]
    changes = last[unit] * (np.tanh(total + 0.01 * point[source]) - np.tanh(total))
    [nudge] = checked_beats("backprop", size="256x144", beats="nudge", **options)
    assert {f"{change:+.4f}".replace("-", "−") for change in changes} <= {*nudge.texts}


def test_the_seed_changes_the_example():
    assert statements(story().lines[1]) != statements(story(seed=1).lines[1])


@pytest.mark.parametrize("steps", [0, 3])
def test_the_textbooks_network_has_nothing_to_mend(steps):
    captions, lines, shown = story(steps=steps, **TEXTBOOK)
    assert captions["result"] == "The loss is 0, with 100% right. There is nothing to mend."
    assert not {"nudge", "update", "step"} & {*captions}
    assert shown.example.layers[0].outputs.tolist() == [2, 1]
    assert shown.example.loss == 0
    assert sums_checked(lines) >= 6


def test_a_penalty_moves_even_the_textbooks_network():
    captions, _, _ = story(l2=0.1, **TEXTBOOK)
    assert "nothing to mend" not in captions["result"]
    assert "leaves every weight" not in captions["train"]


@pytest.mark.parametrize(("size", "said"), [(5, "first batch has 5 points"), (1, "this point alone")])
def test_a_batch_is_the_runs_own_first(size, said):
    captions, lines, shown = story(batch_size=size)
    step = shown.step
    example = shown.example
    before, after = ([np.vstack(layer) for layer in step.run.at(moment).weights] for moment in (0, 1))
    moved = (example.pick(before) - example.pick(after)) / step.rate
    assert said in captions["average"]
    assert example.pick(slopes_by_differences(example.snapshot, step.rows)) == pytest.approx(moved, abs=1e-5)
    assert f")÷{size}=" in statements(lines[-2])[0]


def test_the_mean_of_one_point_is_written_out():
    [average] = checked_beats("backprop", size="256x144", steps=3, beats="average", batch_size=1)
    assert "mean gradient" in average.texts


def test_adams_step_is_not_called_the_rate_times_the_gradient():
    captions, lines, shown = story(optimizer="adam")
    assert "Adam divides" in captions["update"]
    assert statements(lines[-1]) == ["w←0.50−0.05=0.45"]
    assert shown.example.pick([weights for weights, _ in shown.step.run.at(1).weights]) == pytest.approx(
        0.45, abs=0.005
    )


def test_a_large_network_says_what_it_leaves_out():
    [score] = checked_beats("backprop", size="256x144", steps=0, beats="score", hidden=(3, 9), data="moons")
    assert "Not shown: the first hidden layer, 6 hidden units" in score.texts
    assert "6 more" in score.texts


def test_four_units_and_three_classes_fit_whole_and_none_looks_like_a_gradient():
    start = xorjax.train(data="blobs", hidden=4, steps=0).at(0)

    def construct(scene):
        shown = WorkedNetwork(start)
        assert not shown.left_out
        assert len(shown.edges) == start.model.parameters
        for theme in (DARK, LIGHT):
            [units] = [column.nodes for column in columns_of(shown.example, theme) if column.kind is Kind.SUM]
            assert len({node.colour for node in units}) == 4
            assert min(math.dist(node.colour, theme.gradient) for node in units) > 0.25
        scene.wait(0.5)

    staged(construct, size=(160, 96), fps=2)


def test_the_views_work_alone():
    def construct(scene):
        start = xorjax.train(activation="tanh", steps=0, **LESSON).at(0)
        shown = WorkedNetwork(start, rows=[2], forward=0, back=0, blamed=0)
        chain = ChainRule(shown, reached=0)
        scene.add(shown, chain)
        scene.play(shown.animate.set(forward=6, back=6, lit=1), chain.to(reached=chain.turns))
        assert statements(chain) == ["∂L/∂w=(−0.736)·(−1.200)·0.487·1=0.430"]

    _, frames = staged(construct, size=(160, 96), fps=2)
    assert not np.array_equal(frames[0], frames[-1])
