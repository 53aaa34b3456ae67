"""A worked example as columns of nodes: their symbols, their colours and their numbers."""

import math
from enum import Enum, auto
from itertools import cycle
from typing import NamedTuple

from xorjax.model.worked import WorkedExample
from xorjax.recipe.theme import Colour, Theme
from xorjax.views.parts.notation import notation, symbol
from xorjax.words import SYMBOLS, Words
from xorjax.words.text import Math, Text, decimal

LOSS = Math("L")
LABEL = Math("y")
WEIGHT = Math("w")
PREDICTION = Math("hat(y)", "ŷ")
LONGEST_FEATURE = 5  # in letters, to be a node's name
ALIKE = 0.2  # two colours this close in RGB would be taken for one


class Kind(Enum):
    """What a column holds."""

    INPUT = auto()
    SUM = auto()
    ACTIVATION = auto()
    SCORE = auto()
    PROBABILITY = auto()
    LOSS = auto()


class Node(NamedTuple):
    """One number of the forward pass.

    Args:
        unit: Its index in its layer.
        name: Its symbol.
        colour: Its own, wherever it is written.
        value: As it is written.
        gradient: The loss's at this number, if that is written.
    """

    unit: int
    name: Math
    colour: Colour
    value: str
    gradient: str = ""


class Column(NamedTuple):
    """Some `nodes` of one `kind`. If weights lead into them, `layer` says which, among those that are worked."""

    kind: Kind
    nodes: list[Node]
    layer: int | None = None


class Target(NamedTuple):
    """What the output for a point's own class should be: its symbol, `name`, its `value`, and the class's `colour`."""

    name: Math
    value: str
    colour: Colour


def target_of(example: WorkedExample, theme: Theme) -> Target:
    """The target for the point of `example`, in the colours of `theme`."""
    name = numbered(LABEL, example.own_output) if len(example.labels) > 1 else LABEL
    own_class = example.model.data.y[example.row]
    return Target(name, decimal(example.labels[example.own_output], 0), theme.classes[own_class])


def derivative(of: Math, by: Math) -> Math:
    """The partial derivative `of` one symbol `by` another, as a tall fraction."""
    return Math(f"display(frac(partial {of.typst}, partial {by.typst}))", f"∂{of}/∂{by}")


def followed_symbol(example: WorkedExample) -> Math:
    """The symbol of the weight which `example` follows."""
    return SYMBOLS["b"] if example.follows_bias else WEIGHT


def columns_of(example: WorkedExample, theme: Theme) -> list[Column]:
    """The columns of `example` from the inputs to the loss, in the colours of `theme`."""
    loss = Node(0, LOSS, theme.text, decimal(example.loss, example.places))
    hidden = _hidden(example, theme) if example.model.hidden else []
    return [_inputs(example, theme), *hidden, *_outputs(example, theme), Column(Kind.LOSS, [loss])]


def _inputs(example: WorkedExample, theme: Theme) -> Column:
    first = example.layers[0]
    places = example.places if (first.inputs % 1).any() else 0
    nodes = [
        Node(index, _input_name(example, index), theme.text, decimal(first.inputs[index], places))
        for index in first.sources
    ]
    return Column(Kind.INPUT, nodes)


def _input_name(example: WorkedExample, index: int) -> Math:
    if example.earlier_layers:
        unit = symbol("h", index + 1)
        return Math(f"{unit.typst}^(({example.earlier_layers}))", unit.plain)
    feature = notation(example.model.features[index])
    return feature if len(feature.plain) <= LONGEST_FEATURE else symbol("f", index + 1)


def _hidden(example: WorkedExample, theme: Theme) -> list[Column]:
    layer = example.layers[0]
    colours = [colour for colour in theme.units if math.dist(colour, theme.gradient) > ALIKE] or theme.units

    def nodes(letter: str, values: list[float], gradients: list[float]) -> list[Node]:
        return [
            Node(unit, symbol(letter, unit + 1), colour, *_written(example, values[unit], gradients[unit]))
            for unit, colour in zip(layer.units, cycle(colours))
        ]

    return [
        Column(Kind.SUM, nodes("s", layer.sums.tolist(), example.at_sums[0].tolist()), layer=0),
        Column(Kind.ACTIVATION, nodes("h", layer.outputs.tolist(), example.at_activations.tolist())),
    ]


def _outputs(example: WorkedExample, theme: Theme) -> list[Column]:
    layer = example.layers[-1]
    loss = example.model.loss_function

    def node(unit: int, name: Math, *numbers: float) -> Node:
        if len(layer.sums) == 1:  # a lone output speaks for the second class
            return Node(unit, name, theme.classes[1], *_written(example, *numbers))
        return Node(unit, numbered(name, unit), theme.classes[unit], *_written(example, *numbers))

    score = PREDICTION if loss.threshold else SYMBOLS["z"]
    scores = [node(unit, score, layer.sums[unit], example.misses[unit]) for unit in layer.units]
    columns = [Column(Kind.SCORE, scores, layer=len(example.layers) - 1)]
    if loss.gives_probability:
        chances = [node(unit, SYMBOLS["p"], layer.outputs[unit]) for unit in layer.units]
        columns.append(Column(Kind.PROBABILITY, chances))
    return columns


def numbered(name: Math, index: int) -> Math:
    """`name` with a subscript for the thing at `index`, which counts from 0."""
    return Math(symbol(name.typst, index + 1).typst, symbol(name.plain, index + 1).plain)


def _written(example: WorkedExample, *numbers: float) -> list[str]:
    return [decimal(number, example.places) for number in numbers]


def left_out(example: WorkedExample, words: Words) -> Text:
    """What of the model the columns of `example` do not show, in these `words`. It is empty if they show all."""
    model = example.model
    sizes = model.sizes[-len(example.listed) :]
    inputs = "earlier_units" if example.earlier_layers else "inputs"
    kinds = [inputs, "units", "outputs"] if model.hidden else [inputs, "outputs"]
    counts = {"layers": example.earlier_layers}
    counts |= {kind: size - len(listed) for kind, size, listed in zip(kinds, sizes, example.listed)}
    parts = [words.label(f"unshown_{kind}", count=count) for kind, count in counts.items() if count]
    spans = [span for part in parts for span in (", ", *part)]
    return words.label("unshown", parts=tuple(spans[1:])) if parts else ()
