"""The rule of one step, with the first step's own numbers."""

from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.stage.anchor import Anchor
from xorjax.views.by_scene.descent.ball_readouts import pair
from xorjax.views.by_scene.descent.surveyed_surface import SurveyedSurface
from xorjax.views.parts.notation import ALL_WEIGHTS, LOSS_GRADIENT, RATE
from xorjax.views.parts.rounding import rounded_weights
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math, short, shortened

SIZE = 52
NARROW = 720  # design pixels, under which the type is larger if the answer has a line of its own
MINUS = Math("-", "−")
TIMES = Math("times", "×")
EQUALS = Math("=")
ABOUT = Math("approx", "≈")  # where the rounding of the numbers before it shows
BECOMES = Math("arrow.l", "←")

# The parts of the rule, in the order in which they are told. Each has its terms in both lines.
PARTS = {"start": (0, 1, 2, 6), "gradient": (3, 5, 7, 10), "rate": (4, 8, 9), "result": (11, 12)}
SYMBOLS = {"start": 2, "gradient": 5}


class StepFormula(Formula):
    """In symbols and then, if the ball's place is its two weights, in numbers.

    Args:
        surface: Gives the step and the ball's colour.
        box: Its size and its place from the frame's centre, in design pixels.
        **attributes: First values for its declared attributes.
    """

    HEIGHT = 150

    def __init__(self, surface: SurveyedSurface, box: Box, **attributes: Any) -> None:
        colour = surface.colours[0]
        rate_colour = surface.theme.unit(0)
        gradient_colour = surface.theme.gradient
        weights = Term(ALL_WEIGHTS, colour)
        change = [Term(RATE, rate_colour), Term(LOSS_GRADIENT, gradient_colour)]
        lines = [[weights, Term(BECOMES), weights, Term(MINUS), *change]]
        if surface.slice.has_own_axes:
            step = surface.first
            start = rounded_weights(step.start[:2])
            gradient = rounded_weights(step.gradient[:2])
            rate = short(step.rate)
            result = rounded_weights((step.start + step.move)[:2])
            as_written = rounded_weights(start - shortened(step.rate) * gradient)
            relation = EQUALS if np.array_equal(result, as_written) else ABOUT
            product = [Term(rate, rate_colour), Term(TIMES), Term(pair(gradient), gradient_colour)]
            working = [Term(pair(start), colour), Term(MINUS), *product]
            answer = [Term(relation), Term(pair(result), colour)]
            lines += [working, answer] if box.width < NARROW else [working + answer]
        super().__init__(lines, box, size=SIZE, **attributes)

    def told_up_to(self, part: str) -> np.ndarray:
        """A value for `shown`, once this `part` of the rule has been told."""
        told = list(PARTS)[: list(PARTS).index(part) + 1]
        return np.isin(np.arange(len(self.terms)), [index for name in told for index in PARTS[name]]).astype(float)

    def symbol(self, part: str) -> Anchor:
        """An anchor around the symbol of the `part` that is called "start" or "gradient"."""
        return self.term(SYMBOLS[part])
