"""A feature worked out for one point, as in "= 1.2 × 1.3 = 1.56"."""

import math
import re
import unicodedata
from typing import Any

import numpy as np

from xorjax.geometry.box import Box
from xorjax.model.features import Feature
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.anchor import Anchor
from xorjax.stage.look import current_look
from xorjax.views.by_scene.lift.examples import Example
from xorjax.views.parts.notation import notation, upright
from xorjax.views.parts.rounding import written
from xorjax.views.text.formula import SPACE, Formula, Term
from xorjax.words.text import Math

INPUTS = ("x₁", "x₂")
UNNAMED = "f(x₁, x₂)"  # stands for a feature that is too long to write out
POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TOKEN = re.compile(rf"( ?)(x[₁₂]|[{POWERS}]+|[a-z]+\(|[0-9.]+(?:e[-+][0-9]+)?|\S)")
# Factors stand side by side in algebra, but numbers need a sign between them.
BETWEEN_FACTORS = re.compile(rf"(?<=[₁₂0-9π){POWERS}])(?=x[₁₂]|π|\(|[a-z]+\()")


def number(value: float) -> Math:
    """A rounded `value` as maths."""
    return upright(written(value))


class Working(Formula):
    """A feature with a point's numbers put in for its inputs, and the result.

    Args:
        feature: What is worked out.
        example: The point.
        box: Its size and its place from the frame's centre, in design pixels.
        **settings: Those of a Formula.
    """

    def __init__(self, feature: Feature, example: Example, box: Box, **settings: Any) -> None:
        theme = current_look().theme
        is_exact = math.isclose(feature(example.inputs[None])[0], example.height, rel_tol=1e-12, abs_tol=1e-15)
        result = [Term(Math("=") if is_exact else Math("approx", "≈")), Term(number(example.height), theme.accent)]
        for expression in (notation(feature).plain, UNNAMED):
            terms, places = _substituted(expression, example.inputs)
            terms += result
            if _least_width(terms, Pen(theme)) <= box.width:
                break
        super().__init__([terms], box, align=0, **settings)
        self.places = places

    def inputs(self) -> list[tuple[int, Anchor]]:
        """For each number that was put in: which input it is, from 0, and an anchor around it."""
        return [(which, self.term(place)) for place, which in self.places.items()]

    def result(self) -> Anchor:
        """An anchor around the result."""
        return self.term(len(self.terms) - 1)


def _least_width(terms: list[Term], pen: Pen) -> float:
    spaces = sum(not term.tight for term in terms)
    return sum(pen.measure(term.now(), SMALLEST) for term in terms) + spaces * SPACE * SMALLEST


def _substituted(expression: str, inputs: np.ndarray) -> tuple[list[Term], dict[int, int]]:
    """The terms of "= `expression`" with numbers for its inputs, and which input stands at which of their indices."""
    terms = [Term(Math("="))]
    places = {}
    for space, token in TOKEN.findall(" " + BETWEEN_FACTORS.sub(" × ", expression).replace("·", " × ")):
        tight = not space
        if token in INPUTS:
            which = INPUTS.index(token)
            places[len(terms)] = which
            text = written(inputs[which])
            needs_brackets = inputs[which] < 0 or "e" in text
            terms.append(Term(upright(f"({text})" if needs_brackets else text), tight=tight))
        elif token[0] in POWERS:
            terms.append(Term(Math(f'""^({unicodedata.normalize("NFKC", token)})', token), tight=True))
        else:
            terms.append(Term(upright(token), tight=tight))
    return terms, places
