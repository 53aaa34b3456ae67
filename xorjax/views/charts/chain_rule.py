"""One weight's gradient as a product, with a factor from each place on the way back from the loss."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Share
from xorjax.stage.tween import window
from xorjax.views.charts.worked_network import WorkedNetwork
from xorjax.views.parts.notation import upright
from xorjax.views.parts.worked_columns import LOSS, Kind, derivative, followed_symbol
from xorjax.views.text.working import ABOUT, APPEARING, EQUALS, TIMES, Piece, Working, factor, on_turn
from xorjax.words.text import Math

# Stretches of a factor's turn.
GIVING_WAY = (0.5, 0.8)  # its symbol goes
LANDING = (0.9, 1)  # its number comes
SYMBOL_SCALE = 0.72  # of the type, so that a fraction stays clear of its brace
SYMBOL_RISE = 0.3  # in multiples of the type's size


class ChainRule(Working):
    """The gradient of the weight whose path a WorkedNetwork lights. Each factor has its place's colour, and a name.

    Its first turn brings the left side, each of the next a factor, and the last the product.

    Args:
        network: Whose numbers these are.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.

    Example:
        chain = ChainRule(network, reached=1)
        yield self.beat("first", [*self.fly(*chain.journeys(1), reveals=False), chain.to(1.2, reached=2)], caption="…")
    """

    symbols = Share(1, "how many of the factors stand as derivatives until their numbers come, from the left")

    def __init__(self, network: WorkedNetwork, box: Box | None = None, **attributes: Any) -> None:
        example = network.example
        colour = network.theme.gradient
        pieces = on_turn(0, Piece(derivative(LOSS, followed_symbol(example)), colour), EQUALS)
        factors = list(_factors(network))
        for turn, piece in enumerate(factors, 1):
            pieces += on_turn(turn, piece) if turn == 1 else on_turn(turn, TIMES, piece)
        product = Piece(upright(network.written(example.gradient)), colour)
        pieces += on_turn(len(factors) + 1, EQUALS if example.chain_is_exact else ABOUT, product)
        super().__init__(pieces, box, **attributes)
        self.derivatives = [derivative(of, by) for of, by in pairwise(_links(network))]

    def _draw_piece(self, pen: Pen, index: int) -> None:
        piece = self.pieces[index]
        if not 0 < piece.turn <= len(self.derivatives):
            super()._draw_piece(pen, index)
            return
        box = self._placed[index]
        come = self.reached - piece.turn
        announced = window(*APPEARING, self.symbols * len(self.derivatives) - piece.turn + 1)
        either = pen.faded(max(announced, window(*APPEARING, come)))
        if piece.writing is TIMES:
            self._write(either, self.terms[index], box)
            return
        self._draw_name(either, index)
        self._write(pen.faded(window(*LANDING, come)), self.terms[index], box)
        ink = pen.faded(announced * (1 - window(*GIVING_WAY, come)))
        size = round(SYMBOL_SCALE * self.size)
        ink.text(
            self.derivatives[piece.turn - 1], box.x, box.y - SYMBOL_RISE * self.size, size, piece.colour, align=0.5
        )


def _links(network: WorkedNetwork) -> list[Math]:
    """What depends on what, from the loss back to the weight."""
    example = network.example
    kinds = [Kind.SCORE]
    if example.follows_hidden_unit:
        kinds = [Kind.ACTIVATION, Kind.SUM] if len(example.misses) > 1 else [Kind.SCORE, Kind.ACTIVATION, Kind.SUM]
    columns = map(network.column_of, kinds)
    names = [network.columns[column].nodes[network.path[column]].name for column in columns]
    return [LOSS, *names, followed_symbol(example)]


def _factors(network: WorkedNetwork) -> Iterator[Piece]:
    example = network.example
    label = network.words.label
    followed = network.followed
    numbers = [factor(network.written(value)) for value in example.factors]
    scores = network.column_of(Kind.SCORE)
    output = network.path[scores]
    gradient = network.theme.gradient
    unit_colour = network.columns[followed.column].nodes[followed.node].colour

    if example.follows_hidden_unit and len(example.misses) > 1:
        yield Piece(numbers[0], gradient, label("weighted_misses"), network.gradient(scores - 1, followed.node))
    else:
        yield Piece(numbers[0], gradient, label("miss"), network.gradient(scores, output))
        if example.follows_hidden_unit:
            onwards = network.edges_into(scores, output)[followed.node]
            yield Piece(numbers[1], unit_colour, label("weight_out"), network.weight(onwards))
    if example.follows_hidden_unit:
        name = label("slope_of", activation=network.words.name_of(example.model.activation))
        yield Piece(numbers[-2], unit_colour, name, network.slope(followed.node))
    if followed.source is None:
        yield Piece(upright("1"), None, label("bias_input"))
    else:
        node = network.columns[followed.column - 1].nodes[followed.source]
        yield Piece(
            factor(node.value), node.colour, label("input"), network.value(followed.column - 1, followed.source)
        )
