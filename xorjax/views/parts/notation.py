"""Features as typeset maths. The markup is built from a checked syntax tree, never from the user's text."""

import ast
from enum import IntEnum
from typing import NamedTuple

from xorjax.data.dataset import Dataset
from xorjax.data.table import UNNAMED
from xorjax.model.features import Feature
from xorjax.paint.pen import Writing
from xorjax.words.language import list_mark, localised
from xorjax.words.symbols import LIKE_OUR_INPUTS
from xorjax.words.text import SUBSCRIPTS, SUPERSCRIPTS, Math, Text, listed

# The symbols of a step of gradient descent.
ALL_WEIGHTS = Math("bold(w)", "w")
RATE = Math("eta", "η")
LOSS_GRADIENT = Math("nabla L", "∇L")
PENALTY = Math("lambda", "λ")
SQUARED_WEIGHTS = Math("sum w^2", "Σw²")


class _Binding(IntEnum):
    """How tightly an expression holds together, which decides where it needs brackets."""

    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


class _Expression(NamedTuple):
    typst: str
    plain: str
    binding: _Binding


def upright(text: str) -> Math:
    """Digits or punctuation, `text`, as maths. It is never the user's."""
    return Math(f'"{text}"', text)


def digits(number: str) -> list[Writing]:
    """A written `number` as maths, in pieces that need no typesetting when it changes."""
    return [upright(digit) for digit in number]


def symbol(letter: str, index: int) -> Math:
    """A `letter` with `index` as its subscript."""
    return Math(f"{letter}_({index})", letter + str(index).translate(SUBSCRIPTS))


def input_name(data: Dataset, index: int) -> Text:
    """The label for the input of `data` at `index`: the symbol that equations use, and the column's name, if any."""
    name = symbol("x", index + 1)
    column = data.columns[index] if data.columns else ""
    # A column that is called x0 gives the symbol its number, through the notation.
    is_telling = column and not (LIKE_OUR_INPUTS.fullmatch(column) or UNNAMED.fullmatch(column))
    return (name, f"  {column}") if is_telling else (name,)


def notation(feature: Feature, *, as_factor: bool = False) -> Math:
    """A `feature` as maths. With `as_factor`, it is in brackets if it needs them after a coefficient."""
    if not as_factor:
        return _write(feature.tree, _Binding.SUM)
    written = _write(feature.tree, _Binding.PRODUCT)
    return _bracketed(written) if written.plain[0].isdigit() else written


def _bracketed(written: Math) -> Math:
    return Math(f"({written.typst})", f"({written.plain})")


def _write(node: ast.expr, least: _Binding) -> Math:
    """In brackets, if it binds less tightly than `least`."""
    typst, plain, binding = _expression(node)
    written = Math(typst, plain)
    return written if binding >= least else _bracketed(written)


def _expression(node: ast.expr) -> _Expression:
    match node:
        case ast.Constant(int(value) | float(value)):
            number = localised(f"{value:g}")
            return _Expression(f'"{number}"', number, _Binding.ATOM)
        case ast.Name("pi"):
            return _Expression("pi", "π", _Binding.ATOM)
        case ast.Name(name):
            written = symbol("x", int(name.removeprefix("x")))
            return _Expression(written.typst, written.plain, _Binding.ATOM)
        case ast.UnaryOp(operator, operand):
            sign = "−" if isinstance(operator, ast.USub) else "+"
            written = _write(operand, _Binding.PRODUCT)
            return _Expression(sign + written.typst, sign + written.plain, _Binding.SUM)
        case ast.BinOp(left, ast.Pow(), right):
            return _power(left, right)
        case ast.BinOp(left, ast.Mult() | ast.Div() as operator, right):
            return _product(left, operator, right)
        case ast.BinOp(left, operator, right):
            return _sum(left, operator, right)
        case ast.Call(ast.Name(name), arguments):
            return _call(name, arguments)
    raise AssertionError("a parsed feature holds nothing else")


def _power(left: ast.expr, right: ast.expr) -> _Expression:
    base = _write(left, _Binding.ATOM)
    power = _write(right, _Binding.SUM)
    raised = power.plain.translate(SUPERSCRIPTS) if power.plain.isdigit() else f"^({power})"
    return _Expression(f"{base.typst}^({power.typst})", base.plain + raised, _Binding.POWER)


def _product(left: ast.expr, operator: ast.operator, right: ast.expr) -> _Expression:
    after_slash = isinstance(left, ast.BinOp) and isinstance(left.op, ast.Div)
    first = _write(left, _Binding.POWER if after_slash else _Binding.PRODUCT)
    second = _write(right, _Binding.POWER)
    if isinstance(operator, ast.Div):
        sign = Math("\\/", "/")
    elif second.plain[0].isdigit():
        sign = Math("dot", "·")
    else:
        sign = Math("", "")
    return _Expression(f"{first.typst} {sign.typst} {second.typst}", f"{first}{sign}{second}", _Binding.PRODUCT)


def _sum(left: ast.expr, operator: ast.operator, right: ast.expr) -> _Expression:
    sign = "+" if isinstance(operator, ast.Add) else "−"
    first = _write(left, _Binding.SUM)
    second = _write(right, _Binding.PRODUCT)
    return _Expression(f"{first.typst} {sign} {second.typst}", f"{first} {sign} {second}", _Binding.SUM)


def _call(name: str, arguments: list[ast.expr]) -> _Expression:
    written = [_write(argument, _Binding.SUM) for argument in arguments]
    function = name if name in ("abs", "sqrt") else f'op("{name}")'
    typst = f" \\{list_mark()} ".join(argument.typst for argument in written)
    plain = listed(argument.plain for argument in written)
    return _Expression(f"{function}({typst})", f"{name}({plain})", _Binding.ATOM)
