"""The backprop scene: every line adds up as it is written, and says what the run did."""

import ast
import math
import operator
import re
from itertools import pairwise

import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats, staged
from xorjax.model import network
from xorjax.model.snapshot import Snapshot
from xorjax.paint.pen import as_text
from xorjax.views import ChainRule, WorkedNetwork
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


@pytest.fixture
def play(monkeypatch):
    """Gives the scene's beats by name, its lines of arithmetic, and its network."""
    made = []
    for kind in (Working, WorkedNetwork):

        def noting(view, *arguments, build=kind.__init__, **settings):
            build(view, *arguments, **settings)
            made.append(view)

        monkeypatch.setattr(kind, "__init__", noting)

    def play(**options):
        beats = checked_beats("backprop", **{"size": "256x144", "steps": 3} | options)
        shown, *lines = made
        made.clear()
        return {beat.name: beat for beat in beats}, lines, shown

    return play


def slope_by_differences(run, rows, weight):
    """Of the mean loss of some rows, in a weight of the last two layers."""
    model = run.model

    def loss(change):
        flat = run.weights[0].astype(float)
        weights, biases = network.unflatten(flat, model.sizes)[-2:][weight.layer]
        (biases if weight.source == len(weights) else weights[weight.source])[weight.unit] += change
        scores = Snapshot(model, flat).forward(model.encoded[:, rows].astype(float))[-1]
        return model.loss_function.of_points(scores, model.data.targets[:, rows]).mean()

    return (loss(1e-6) - loss(-1e-6)) / 2e-6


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
def test_the_lines_add_up_and_the_gradients_are_the_slopes_of_the_loss(play, options):
    _, lines, shown = play(beats="update", **options)
    assert sums_checked(lines) >= 8
    example = shown.example
    step = shown.step
    slack = 3 * 10.0**-example.places
    assert example.gradient
    for edge in (edge for edge in shown.edges if edge.weight):
        own = slope_by_differences(step.run, [example.row], edge.weight)
        mean = slope_by_differences(step.run, step.rows, edge.weight)
        assert shown.entry(example.gradients, edge) == pytest.approx(own, abs=slack)
        assert shown.entry(step.means, edge) == pytest.approx(mean, abs=slack)
    for worked, (weights, biases) in zip(step.after, step.run.at(1).weights[-2:]):
        assert worked == pytest.approx(np.vstack([weights, biases]), abs=slack)


def test_the_worked_example_of_the_lesson(play):
    beats, lines, _ = play(beats="chain", **LESSON)
    assert {"0.716", "−0.380", "0.264", "1.332", "−0.736", "0.883", "−0.515", "0.430", "−0.441"} <= {
        *beats["chain"].texts
    }
    assert sums_checked(lines)


@pytest.mark.parametrize("steps", [0, 3])
def test_the_textbooks_network_has_nothing_to_mend(play, steps):
    beats, _, shown = play(steps=steps, beats="loss,result", **TEXTBOOK)
    assert beats["result"].caption == "The loss is 0, with 100% right. There is nothing to mend."
    assert shown.example.layers[0].outputs.tolist() == [2, 1]
    assert shown.example.loss == 0


def test_a_batch_is_the_runs_own_first(play):
    beats, _, shown = play(beats="average", data="moons", batch_size=5)
    step = shown.step
    weight = shown.example.weight
    (before, _), (after, _) = (step.run.at(moment).weights[0] for moment in (0, 1))
    moved = (before - after)[weight.source, weight.unit] / step.rate
    assert "first batch has 5 points" in beats["average"].caption
    assert slope_by_differences(step.run, step.rows, weight) == pytest.approx(moved, abs=1e-5)


def test_adams_step_is_not_called_the_rate_times_the_gradient(play):
    beats, lines, shown = play(beats="update", optimizer="adam")
    assert "Adam divides" in beats["update"].caption
    assert "rate" not in beats["update"].texts
    assert abs(shown.example.pick(shown.step.after) - shown.weight_of(shown.followed)) == pytest.approx(0.05, abs=0.011)
    assert sums_checked(lines[-1:]) == 1


def test_a_large_network_says_what_it_leaves_out(play):
    beats, _, _ = play(beats="score", hidden=(3, 9), data="moons")
    assert "Not shown: the first hidden layer, 6 hidden units" in beats["score"].texts
    assert "6 more" in beats["score"].texts


def test_the_views_work_alone():
    def construct(scene):
        start = xorjax.train(activation="tanh", steps=0, **LESSON).at(0)
        shown = WorkedNetwork(start, rows=[2], forward=0, back=0, blamed=0)
        chain = ChainRule(shown, reached=0)
        scene.add(shown, chain)
        scene.play(shown.to(forward=6, back=6, lit=1), chain.to(reached=chain.turns))
        assert statements(chain) == ["∂L/∂w=(−0.736)·(−1.200)·0.487·1=0.430"]

    _, frames = staged(construct, size=(160, 96), fps=2)
    assert not np.array_equal(frames[0], frames[-1])
