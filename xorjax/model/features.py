"""Feature expressions. Python's parser reads them, and only a small arithmetic subset is ever walked."""

import ast
import itertools
import math
import re
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown

FUNCTIONS: dict[str, Callable[..., np.ndarray]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sign": np.sign,
    "relu": lambda x: np.maximum(x, 0),
    "max": np.maximum,
    "min": np.minimum,
}
OPERATORS: dict[type, Callable[..., np.ndarray]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
TWO_ARGUMENTS = ("max", "min")  # the other functions take one
INPUT_NAME = re.compile(r"x[1-9][0-9]{0,3}")
SUGGESTED_INPUTS = 9  # that an error lists
LARGEST_CONSTANT = 1e300
MOST_MULTIPLIED = 16  # a whole power up to this is far quicker as a product
_AS_TYPED = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "²": "**2", "³": "**3", "₁": "1", "₂": "2"})


@dataclass(frozen=True)
class Feature:
    """One input to the first layer: its `text`, as Python would write it, and the checked syntax `tree` of that."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """The value at each row of `x`: NaN where the feature is undefined."""
        if isinstance(self.tree, ast.Name) and self.text != "pi":  # an input itself, many times a frame
            return _evaluate(self.tree, x)
        with np.errstate(all="ignore"):
            values = np.broadcast_to(_evaluate(self.tree, x), len(x))
        return np.where(np.isfinite(values), values, np.nan)


@lru_cache(maxsize=64)
def parse_features(text: str | None, inputs: int) -> tuple[Feature, ...]:
    """The features in a list, checked.

    Args:
        text: Such as `x1,x2,x1*x2` or `poly(3)`. None for the inputs themselves.
        inputs: How many inputs the data has.
    """
    if text is None:
        return tuple(_feature(f"x{index}") for index in range(1, inputs + 1))
    features: list[Feature] = []
    for node in _parse_list(text):
        match node:
            case ast.Call(ast.Name("poly"), [ast.Constant(int(degree))], []) if degree >= 1:
                features += _monomials(degree, inputs)
            case _:
                _check(node, inputs, depth=0)
                features.append(Feature(ast.unparse(node), node))
        if len(features) > limits.FEATURES:
            raise InputError(f"more than the limit of {limits.FEATURES:,} features")
    return tuple(features)


def _parse_list(text: str) -> list[ast.expr]:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise InputError(f"longer than the limit of {limits.EXPRESSION_LENGTH:,} characters")
    source = " ".join(text.lower().translate(_AS_TYPED).split())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = ast.Tuple([])
    nodes = tree.elts if isinstance(tree, ast.Tuple) else [tree]
    if not nodes or "#" in source:
        raise InputError(f"cannot read {quoted(text)}; write features like x1,x2,x1*x2")
    return nodes


def _feature(text: str) -> Feature:
    tree = ast.parse(text, mode="eval").body
    return Feature(ast.unparse(tree), tree)


def _monomials(degree: int, inputs: int) -> list[Feature]:
    if degree > limits.FEATURES or math.comb(degree + inputs, inputs) - 1 > limits.FEATURES:
        raise InputError(f"poly({degree}) makes more than the limit of {limits.FEATURES:,} features")
    names = [f"x{index}" for index in range(1, inputs + 1)]
    monomials = []
    for count in range(1, degree + 1):
        for factors in itertools.combinations_with_replacement(names, count):
            powers = [f"{name}**{power}" if power > 1 else name for name, power in Counter(factors).items()]
            monomials.append(_feature("*".join(powers)))
    return monomials


def _check(node: ast.expr, inputs: int, depth: int) -> None:
    if depth > limits.EXPRESSION_DEPTH:
        raise InputError(f"nested deeper than the limit of {limits.EXPRESSION_DEPTH}")
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool) and value < LARGEST_CONSTANT:
            pass
        case ast.Name(name):
            if name != "pi" and not (INPUT_NAME.fullmatch(name) and int(name[1:]) <= inputs):
                raise unknown("input", name, [f"x{index}" for index in range(1, min(inputs, SUGGESTED_INPUTS) + 1)])
        case ast.UnaryOp(operator, operand) if type(operator) in OPERATORS:
            parts = [operand]
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            parts = [left, right]
        case ast.Call(ast.Name("poly")):
            raise InputError("poly takes one whole degree and stands alone, as in poly(3)")
        case ast.Call(ast.Name(name), parts, []):
            if name not in FUNCTIONS:
                raise unknown("function", name, FUNCTIONS)
            if name in TWO_ARGUMENTS and len(parts) != 2:
                raise InputError(f"{name} takes 2 arguments, not {len(parts)}")
            if name not in TWO_ARGUMENTS and len(parts) != 1:
                raise InputError(f"{name} takes 1 argument, not {len(parts)}")
        case _:
            raise InputError(f"only numbers, x1, x2, + - * / ** and {', '.join(FUNCTIONS)} are allowed")
    for part in parts:
        _check(part, inputs, depth + 1)


def _evaluate(node: ast.expr, x: np.ndarray) -> np.ndarray:
    match node:
        case ast.Constant(value):
            return np.array(value, float)
        case ast.Name(name):
            return np.array(np.pi) if name == "pi" else x[:, int(name[1:]) - 1]
        case ast.UnaryOp(operator, operand):
            return OPERATORS[type(operator)](_evaluate(operand, x))
        case ast.BinOp(left, ast.Pow(), ast.Constant(int(power))) if 2 < power <= MOST_MULTIPLIED:
            return math.prod([_evaluate(left, x)] * power, start=np.array(1.0))
        case ast.BinOp(left, operator, right):
            return OPERATORS[type(operator)](_evaluate(left, x), _evaluate(right, x))
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*(_evaluate(argument, x) for argument in arguments))
    raise AssertionError("_check lets nothing else through")
