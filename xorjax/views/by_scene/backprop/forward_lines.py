"""The arithmetic of the way forward. Each function gives the pieces of one line, for a WorkedNetwork."""

import numpy as np

from xorjax.stage.anchor import Anchor
from xorjax.story.facts import class_name
from xorjax.views.charts.laned_network import Edge
from xorjax.views.charts.worked_network import WorkedNetwork
from xorjax.views.parts.notation import upright
from xorjax.views.parts.worked_columns import LOSS, Kind
from xorjax.views.text.working import CLOSE, EQUALS, MINUS, OPEN, PLUS, SQUARED, TIMES, Piece, factor, on_turn
from xorjax.words.text import Math, Text, decimal

APART = 1.2  # between two statements on one line, in multiples of the type's size


def name_of(network: WorkedNetwork, column: int) -> Piece:
    """The symbol of the node of `network` that is on the path in `column`."""
    node = network.node_on_path(column)
    return Piece(node.name, node.colour)


def result_in(network: WorkedNetwork, column: int, name: Text = ()) -> Piece:
    """The value of that node of `network` in `column`, with a `name` under it."""
    node = network.node_on_path(column)
    return Piece(upright(node.value), node.colour, name)


def copy_of(network: WorkedNetwork, column: int, place: int | None = None, name: Text = ()) -> Piece:
    """A value that flies out of a node.

    Args:
        network: Whose it is.
        column: The node's.
        place: Its place in that column. By default, on the path.
        name: What is written under it.
    """
    place = network.path[column] if place is None else place
    node = network.columns[column].nodes[place]
    return Piece(upright(node.value), node.colour, name, network.value(column, place))


def factor_from(network: WorkedNetwork, column: int, place: int | None, name: Text = ()) -> Piece:
    """As `copy_of`, with the same `network`, `column`, `place` and `name`, but in brackets if it is negative."""
    piece = copy_of(network, column, place, name)
    return piece._replace(writing=factor(str(piece.writing)))


def copy_of_weight(network: WorkedNetwork, edge: Edge, name: Text = ()) -> Piece:
    """The weight that flies off an `edge` of `network`, with a `name` under it."""
    return Piece(factor(network.written(network.weight_of(edge))), network.colour_of(edge), name, network.weight(edge))


def _class_of(network: WorkedNetwork, output: int) -> Text:
    return class_name(network.example.model.data.classes[output], network.words)


def label_of(network: WorkedNetwork, output: int, name: Text = ()) -> Piece:
    """What an `output` of `network` should have been, as a copy of its label, with a `name` under it."""
    return Piece(factor(decimal(network.example.labels[output], 0)), network.wanted.colour, name, network.label())


def added(terms: list[Piece]) -> list[Piece | Math]:
    """`terms`, whose writings are numbers, with each one's sign standing between it and the last."""
    pieces: list[Piece | Math] = [terms[0]]
    for term in terms[1:]:
        number = str(term.writing)
        sign = MINUS if number.startswith("−") else PLUS
        pieces += [sign, term._replace(writing=upright(number.removeprefix("−")))]
    return pieces


def the_point(network: WorkedNetwork, point: Anchor) -> list[Piece]:
    """The inputs that `network` shows, and then the label, which all come out of a `point` of the plane."""
    pieces = []
    for node in network.columns[0].nodes:
        pieces += [Piece(node.name, gap=APART), Piece(EQUALS), Piece(upright(node.value), source=point)]
    name, value, colour = network.wanted
    called = network.words.label("label")
    if len(network.example.labels) > 1:  # the symbol's number alone does not say which class
        called = network.words.label("class_label", name=_class_of(network, network.example.own_output))
    label = Piece(upright(value), colour, called, point)
    return pieces + on_turn(1, Piece(name, colour, gap=APART), EQUALS, label)


def weighted_sum(network: WorkedNetwork, column: int) -> list[Piece]:
    """Of the unit of `network` on the path in `column`: inputs times weights, then the products, then their sum."""
    terms: list[Piece | Math] = [name_of(network, column)]
    products: list[Piece] = []
    for edge in network.edges_into(column, network.path[column]):
        terms += [PLUS if products else EQUALS, *_term(network, edge)]
        products.append(Piece(upright(network.written(network.product_of(edge))), source=len(terms) - 1))
    return [*on_turn(0, *terms), *on_turn(1, EQUALS, *added(products)), *on_turn(2, EQUALS, result_in(network, column))]


def _term(network: WorkedNetwork, edge: Edge) -> list[Piece | Math]:
    label = network.words.label
    if edge.weight is None:
        count = network.example.layers[network.columns[edge.column].layer or 0].unlisted
        number = factor(network.written(network.product_of(edge)))
        return [Piece(number, network.theme.muted, label("more_terms", count=count), network.weight(edge))]
    weight = copy_of_weight(network, edge)
    if edge.source is None:
        return [weight._replace(name=label("bias"))]
    value = factor_from(network, edge.column - 1, edge.source)
    if edge.source == 0:
        is_hidden = network.columns[edge.column - 1].kind is Kind.ACTIVATION
        value = value._replace(name=label("activation" if is_hidden else "input"))
        weight = weight._replace(name=label("weight"))
    return [value, TIMES, weight]


def activation(network: WorkedNetwork) -> list[Piece]:
    """What the hidden unit on the path of `network` makes of its sum."""
    column = network.column_of(Kind.ACTIVATION)
    function = Piece(network.words.name_of(network.example.model.activation))
    argument = copy_of(network, column - 1, name=network.words.label("own_sum"))
    result = copy_of(network, column, name=network.words.label("activation"))
    return on_turn(0, name_of(network, column), EQUALS, function, OPEN, argument, CLOSE, EQUALS, result)


def probability(network: WorkedNetwork) -> list[Piece]:
    """The sigmoid of the score of `network`, or the softmax of its scores."""
    column = network.column_of(Kind.PROBABILITY)
    score = copy_of(network, column - 1)
    called = network.words.label("probability")
    if len(network.example.misses) == 1:
        general: list[Piece | Math] = [
            Piece(network.words.name_of("sigmoid")),
            OPEN,
            name_of(network, column - 1),
            CLOSE,
            EQUALS,
        ]
        negated = factor(str(score.writing))
        fraction = _fraction(Math("1"), [Math("1"), _power(Math(f"-{negated.typst}", f"−{negated}"))])
    else:
        general = []
        output = network.node_on_path(column).unit
        called = network.words.label("class_chance", name=_class_of(network, output))
        powers = [_power(upright(node.value)) for node in network.columns[column - 1].nodes]
        others = [Math("dots.c", "⋯")] if len(powers) < len(network.example.misses) else []
        fraction = _fraction(powers[network.path[column]], powers + others)
    return [
        *on_turn(0, name_of(network, column), EQUALS, *general, score._replace(writing=fraction)),
        *on_turn(1, EQUALS, result_in(network, column, called)),
    ]


def _power(exponent: Math) -> Math:
    return Math(f"e^({exponent.typst})", f"e^({exponent})")


def _fraction(top: Math, terms: list[Math]) -> Math:
    bottom = Math(" + ".join(term.typst for term in terms), " + ".join(map(str, terms)))
    return Math(f"display(frac({top.typst}, {bottom.typst}))", f"{top}/({bottom})")


def loss(network: WorkedNetwork) -> list[Piece]:
    """That of the point of `network`, by whichever loss its model has."""
    function = network.example.model.loss_function
    if function.gives_probability:
        terms = _cross_entropy(network)
    elif function.curvature:
        terms = _squares(network)
    else:
        terms = _perceptron(network)
    result = result_in(network, -1, network.words.label("own_loss"))
    return [*on_turn(0, Piece(LOSS), EQUALS, *terms), *on_turn(1, EQUALS, result)]


def _cross_entropy(network: WorkedNetwork) -> list[Piece | Math]:
    example = network.example
    column = network.column_of(Kind.PROBABILITY)
    place = [node.unit for node in network.columns[column].nodes].index(example.own_output)
    is_own = bool(example.labels[example.own_output])
    chance = copy_of(network, column, place, network.words.label("own_chance" if is_own else "other_chance"))
    if example.chance is None:  # it rounds to too few digits to work on from
        chance = chance._replace(writing=network.columns[column].nodes[place].name)
    return [Piece((MINUS, "ln")), OPEN, *([] if is_own else [Math("1 -", "1 −")]), chance, CLOSE]


def _squares(network: WorkedNetwork) -> list[Piece | Math]:
    example = network.example
    label = network.words.label
    column = network.column_of(Kind.SCORE)
    terms: list[Piece | Math] = []
    for place, node in enumerate(network.columns[column].nodes):
        output = copy_of(network, column, place, () if place else label("output"))
        target = label_of(network, node.unit, () if place else label("target"))
        terms += [PLUS, OPEN, output, MINUS, target, SQUARED]
    last = example.layers[-1]
    if unlisted := len(last.sums) - len(last.units):
        rest = example.loss - example.round(np.sum((last.sums - example.labels)[last.units] ** 2))
        terms += [PLUS, Piece(upright(network.written(rest)), network.theme.muted, label("more_terms", count=unlisted))]
    return terms[1:]


def _perceptron(network: WorkedNetwork) -> list[Piece | Math]:
    example = network.example
    label = network.words.label
    column = network.column_of(Kind.SCORE)
    last = example.layers[-1]

    def score(unit: int, name: str) -> Piece:
        return factor_from(network, column, last.units.index(unit), label(name))

    if len(last.sums) == 1:
        wrongness: list[Piece | Math] = [MINUS, label_of(network, 0, label("label")), TIMES, score(0, "score")]
    else:
        rival = max((unit for unit in last.units if unit != example.own_output), key=lambda unit: last.sums[unit])
        wrongness = [score(rival, "rival_score"), MINUS, score(example.own_output, "own_score")]
    return [Piece("max"), OPEN, Math("0,"), *wrongness, CLOSE]
