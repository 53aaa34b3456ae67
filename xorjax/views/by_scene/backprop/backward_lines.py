"""The arithmetic of the way back, of the check, and of the step. Each function gives the pieces of one line."""

from collections.abc import Callable

from xorjax.model.nudge import Nudge
from xorjax.model.worked_step import WorkedStep
from xorjax.stage.anchor import Anchor
from xorjax.views.by_scene.backprop.forward_lines import APART, added, copy_of, copy_of_weight, factor_from, label_of
from xorjax.views.by_scene.backprop.loss_curves import LossCurves
from xorjax.views.charts.laned_network import Edge
from xorjax.views.charts.worked_network import WorkedNetwork
from xorjax.views.parts.notation import upright
from xorjax.views.parts.worked_columns import LOSS, Kind, derivative, followed_symbol
from xorjax.views.text.working import ABOUT, CLOSE, EQUALS, MINUS, OPEN, PLUS, TIMES, Piece, factor, on_turn
from xorjax.words.text import Math, Text, decimal, short, whole

Line = Callable[[WorkedNetwork], list[Piece]]

BECOMES = Math("arrow.l", "←")
SLOPE_FORMULAS = {"tanh": Math("(1 - {h}^2)", "(1 − {h}²)"), "sigmoid": Math("{h} dot (1 - {h})", "{h}·(1 − {h})")}


def _gradient_by(network: WorkedNetwork, name: Math) -> Piece:
    return Piece(derivative(LOSS, name), network.theme.gradient)


def _gradient_in(network: WorkedNetwork, column: int) -> Piece:
    """The symbol for the gradient at the node on the path."""
    return _gradient_by(network, network.node_on_path(column).name)


def _result_in(network: WorkedNetwork, column: int, name: Text = ()) -> Piece:
    return Piece(upright(network.node_on_path(column).gradient), network.theme.gradient, name)


def _copy_of_gradient(network: WorkedNetwork, column: int, place: int, name: Text) -> Piece:
    number = factor(network.columns[column].nodes[place].gradient)
    return Piece(number, network.theme.gradient, name, network.gradient(column, place))


def question(network: WorkedNetwork) -> list[Piece]:
    """The gradient that is sought, for the weight that `network` follows. Its name comes a turn later."""
    symbol = _gradient_by(network, followed_symbol(network.example))
    name = network.words.label("gradient")
    sought = symbol._replace(name=name, source=network.weight(network.followed), named_later=1)
    return on_turn(0, sought, EQUALS, Math("?"))


def miss(network: WorkedNetwork) -> list[Piece]:
    """The gradient at the score on the path of `network`."""
    label = network.words.label
    loss = network.example.model.loss_function
    column = network.column_of(Kind.SCORE)
    unit = network.node_on_path(column).unit
    terms: list[Piece | Math] = []
    if loss.gives_probability:
        terms = [
            copy_of(network, column + 1, name=label("probability")),
            MINUS,
            label_of(network, unit, label("label")),
        ]
    elif loss.curvature:
        output = copy_of(network, column, name=label("output"))
        terms = [Math("2"), OPEN, output, MINUS, label_of(network, unit, label("target")), CLOSE]
    worked = [EQUALS, *terms] if terms else []
    return [
        *on_turn(0, _gradient_in(network, column), *worked),
        *on_turn(1, EQUALS, _result_in(network, column, label("miss"))),
    ]


def through_weights(network: WorkedNetwork) -> list[Piece]:
    """The gradient at the activation on the path of `network`: each miss times the weight that leads to it."""
    example = network.example
    label = network.words.label
    column = network.column_of(Kind.ACTIVATION)
    own = network.path[column]
    terms: list[Piece | Math] = []
    for place in range(len(network.columns[column + 1].nodes)):
        edge = network.edges_into(column + 1, place)[own]
        missed = _copy_of_gradient(network, column + 1, place, () if place else label("miss"))
        terms += [PLUS, missed, TIMES, copy_of_weight(network, edge, () if place else label("weight_out"))]
    if unlisted := len(example.misses) - len(network.columns[column + 1].nodes):
        rest = example.rest_of_misses[network.columns[column].nodes[own].unit]
        terms += [PLUS, Piece(factor(network.written(rest)), network.theme.muted, label("more_terms", count=unlisted))]
    return [
        *on_turn(0, _gradient_in(network, column), EQUALS, *terms[1:]),
        *on_turn(1, EQUALS, _result_in(network, column)),
    ]


def through_activation(network: WorkedNetwork) -> list[Piece]:
    """The gradient at the hidden sum on the path of `network`: that at the activation, times its slope."""
    example = network.example
    label = network.words.label
    column = network.column_of(Kind.SUM)
    place = network.path[column]
    unit = network.columns[column + 1].nodes[place]
    name = label("slope_of", activation=network.words.name_of(example.model.activation))
    so_far = _copy_of_gradient(network, column + 1, place, label("so_far"))
    slope = Piece(factor(network.written(example.slopes[unit.unit])), unit.colour, name, network.slope(place))
    worked: list[Piece] = on_turn(0, _gradient_in(network, column), EQUALS, so_far, TIMES, slope)
    if formula := SLOPE_FORMULAS.get(example.model.activation):
        output = factor(unit.value)
        written = Math(formula.typst.format(h=output.typst), formula.plain.format(h=output))
        worked[-1] = Piece(written, unit.colour, name, network.value(column + 1, place))
        worked += on_turn(1, EQUALS, Piece(so_far.writing, so_far.colour), TIMES, Piece(slope.writing, slope.colour))
    return worked + on_turn(1, EQUALS, _result_in(network, column))


def check(network: WorkedNetwork, nudge: Nudge, gradient: Anchor) -> list[Piece]:
    """What the gradient predicts of a nudge, and what the loss does.

    Args:
        network: Whose weight is nudged.
        nudge: Its numbers.
        gradient: Where the gradient comes from.
    """
    label = network.words.label
    accent = network.theme.accent

    def fine(value: float) -> Math:
        return upright(decimal(value, nudge.places))

    slope = Piece(
        factor(network.written(network.example.gradient)), network.theme.gradient, label("gradient"), gradient
    )
    size = Piece(upright(short(nudge.size)), accent, label("nudge"), network.weight(network.followed))
    after = Piece(fine(nudge.after), None, label("loss_after"), network.value(-1), gap=APART)
    before = Piece(fine(nudge.before), None, label("loss_before"), network.value(-1))
    return [
        *on_turn(0, slope, TIMES, size, EQUALS, Piece(fine(nudge.predicted), accent, label("predicted"))),
        *on_turn(1, after, MINUS, before, EQUALS, Piece(fine(nudge.measured), accent, label("measured"))),
    ]


def any_weight(network: WorkedNetwork, edge: Edge) -> list[Piece]:
    """The gradient of the weight on an `edge` of `network`, from the two numbers at its ends."""
    label = network.words.label
    value = factor_from(network, edge.column - 1, edge.source, label("its_input"))
    at_sum = _copy_of_gradient(network, edge.column, edge.node, label("at_its_sum"))
    result = Piece(upright(network.written(network.entry(network.example.gradients, edge))), network.theme.gradient)
    return [*on_turn(0, value, TIMES, at_sum), *on_turn(1, EQUALS, result._replace(name=label("its_gradient")))]


def mean(network: WorkedNetwork, step: WorkedStep, curves: LossCurves) -> list[Piece]:
    """The gradients of the points of a `step`, which come out of their `curves`, and their mean, for `network`."""
    label = network.words.label
    terms = [
        Piece(upright(network.written(term)), curves.colours[index], source=curves.tangent(index))
        for index, term in enumerate(step.terms)
    ]
    terms[0] = terms[0]._replace(name=label("our_point"))
    if unlisted := len(step.rows) - len(terms):
        terms.append(
            Piece(upright(network.written(step.rest)), network.theme.muted, label("more_terms", count=unlisted))
        )
    first, *others = added(terms)
    count = upright(whole(len(step.rows)))
    result = Piece(upright(network.written(step.example.pick(step.means))), network.theme.gradient, label("mean"))
    return [
        *on_turn(2, OPEN),
        *on_turn(0, first),
        *on_turn(1, *others),
        *on_turn(2, CLOSE, Math("div", "÷"), count, EQUALS, result),
    ]


def update(network: WorkedNetwork, step: WorkedStep, gradient: Anchor) -> list[Piece]:
    """What a `step` does to the weight that `network` follows. Its mean `gradient` comes out of that anchor."""
    label = network.words.label
    pick = step.example.pick
    accent = network.theme.accent
    before = network.weight_of(network.followed)
    after = pick(step.after)
    old = Piece(upright(network.written(before)), accent, label("old_weight"), network.weight(network.followed))
    new = Piece(upright(network.written(after)), accent, label("new_weight"))
    start: list[Piece | Math] = [Piece(followed_symbol(step.example), accent), BECOMES]
    if not step.is_plain:
        change = Piece(upright(network.written(after - before)), None, label("own_step"), gradient)
        return [*on_turn(0, *start, *added([old, change])), *on_turn(1, EQUALS, new)]
    slope: list[Piece | Math] = [
        Piece(factor(network.written(pick(step.means))), network.theme.gradient, label("mean"), gradient)
    ]
    if any(step.run.penalties):
        slope = [
            OPEN,
            *slope,
            PLUS,
            Piece(factor(network.written(pick(step.penalties))), None, label("penalty")),
            CLOSE,
        ]
    rate = Piece(upright(short(step.rate)), None, label("option_lr"))
    sign = EQUALS if after == pick(step.worked_after) else ABOUT
    return [*on_turn(0, *start, old, MINUS, rate, TIMES, *slope), *on_turn(1, sign, new)]
