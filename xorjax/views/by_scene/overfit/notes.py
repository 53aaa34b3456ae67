"""The live numbers over the overfit scene's charts."""

from collections.abc import Callable

from xorjax.geometry.box import Box
from xorjax.model.overfitting import squared_weights
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.stage.look import Look
from xorjax.views.parts.notation import PENALTY, SQUARED_WEIGHTS, digits
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, decimal, short

SIZE = 42  # of the type, in design pixels
COUNT_SIZE = 46
RING_ROOM = 0.3  # before a number that is pointed at, in multiples of the type's size
WHOLE_FROM = 10  # a smaller sum of squares gets a decimal
PLUS = Term(Math("+"))
TIMES = Term(Math("dot", "·"))
HALF = Term(Math('"½"', "½"))


class LossNote(Formula):
    """The two losses, in the colours of their curves.

    Args:
        clock: Holds the run and the step.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """

    def __init__(self, clock: Clock, box: Box, look: Look) -> None:
        accent = look.theme.accent
        training = Term(lambda: list(decimal(clock.metrics().loss)), accent, gap=RING_ROOM)
        held_out = Term(lambda: list(decimal(clock.metrics().test_loss)), gap=RING_ROOM)
        lines = [
            [Term(look.words.label("training_loss"), accent), training],
            [Term(look.words.label("test_loss")), held_out],
        ]
        super().__init__(lines, box, size=SIZE, align=1)

    def training(self) -> Anchor:
        """An anchor around the training loss."""
        return self.term(1)

    def held_out(self) -> Anchor:
        """An anchor around the held-out loss."""
        return self.term(3)


class PenaltyNote(Formula):
    """What training lowers: in symbols, and in the numbers of the model that a plane shows.

    Args:
        plane: Whose run it follows.
        widest: The run that starts with the longest numbers, which the type is sized for.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """

    def __init__(self, plane: InputSpace, widest: Run, box: Box, look: Look) -> None:
        self._clock: Callable[[], Clock] = lambda: Clock(widest)  # a formula fits its lines as they first read
        loss = look.theme.accent
        strength = look.theme.unit(0)
        size = look.theme.unit(1)
        symbols = [Term(look.words.label("loss_term"), loss), PLUS, HALF, Term(PENALTY, strength)]
        numbers = [Term(self._loss, loss), PLUS, HALF, TIMES, Term(self._strength, strength), TIMES]
        lines = [[*symbols, Term(SQUARED_WEIGHTS, size)], [*numbers, Term(self._size, size)]]
        super().__init__(lines, box, size=SIZE, align=0)
        self._clock = lambda: plane.clock
        self.set(shown=[term.colour == loss for term in self.terms])

    def loss(self) -> Anchor:
        """An anchor around the training loss."""
        return self.term(len(self.lines[0]))

    def _loss(self) -> list[Writing]:
        return digits(decimal(self._clock().metrics().loss))

    def _strength(self) -> list[Writing]:
        l2, _ = self._clock().run.penalties
        return digits(short(l2))

    def _size(self) -> list[Writing]:
        size = squared_weights(self._clock().snapshot())
        return digits(decimal(size, 0 if size >= WHOLE_FROM else 1))


class CountNote(Formula):
    """How many points the model that a plane shows is trained on.

    Args:
        plane: Whose run it follows.
        box: Its size and its place from the frame's centre, in design pixels.
        look: Gives the colours and the words.
    """

    def __init__(self, plane: InputSpace, box: Box, look: Look) -> None:
        count = Term(lambda: look.words.label("count", points=int(plane.data.in_training.sum())), look.theme.accent)
        super().__init__([[count]], box, size=COUNT_SIZE)
