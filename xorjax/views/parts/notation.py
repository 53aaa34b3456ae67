"""Features as typeset maths. The markup is built from a checked syntax tree, never from the user's text."""

import ast

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model.features import Feature
from xorjax.words.text import Math, Text, decimal

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUM, PRODUCT, POWER, ATOM = range(4)


def symbol(letter: str, index: int) -> Math:
    return Math(f"{letter}_({index})", letter + str(index).translate(_SUBSCRIPTS))


def input_name(data: Dataset, index: int) -> Text:
    """An axis's label: the column's name, if any, and the symbol that equations use for it."""
    name = symbol("x", index + 1)
    return (
        (name, f"  {data.columns[index]}")
        if data.columns and data.columns[index].lower() != f"x{index + 1}"
        else (name,)
    )


def notation(feature: Feature, *, as_factor: bool = False) -> Math:
    """With `as_factor`, in brackets if it needs them after a coefficient."""
    written = _write(feature.tree, PRODUCT if as_factor else SUM)
    return Math(f"({written.typst})", f"({written})") if as_factor and written.plain[0].isdigit() else written


def _write(node: ast.expr, least: int) -> Math:
    typst, plain, binding = _parts(node)
    return Math(typst, plain) if binding >= least else Math(f"({typst})", f"({plain})")


def _parts(node: ast.expr) -> tuple[str, str, int]:
    match node:
        case ast.Constant(int(value) | float(value)):
            return f'"{value:g}"', f"{value:g}", ATOM
        case ast.Name("pi"):
            return "pi", "π", ATOM
        case ast.Name(name):
            written = symbol("x", int(name[1:]))
            return written.typst, written.plain, ATOM
        case ast.UnaryOp(operator, operand):
            sign, inner = "−" if isinstance(operator, ast.USub) else "+", _write(operand, PRODUCT)
            return sign + inner.typst, sign + inner.plain, SUM
        case ast.BinOp(left, ast.Pow(), right):
            base, power = _write(left, ATOM), _write(right, SUM)
            raised = power.plain.translate(_SUPERSCRIPTS) if power.plain.isdigit() else f"^({power})"
            return f"{base.typst}^({power.typst})", base.plain + raised, POWER
        case ast.BinOp(left, ast.Mult() | ast.Div() as operator, right):
            dividing = isinstance(operator, ast.Div)
            after_slash = isinstance(left, ast.BinOp) and isinstance(left.op, ast.Div)
            first, second = _write(left, POWER if after_slash else PRODUCT), _write(right, POWER)
            typst, plain = ("\\/", "/") if dividing else ("dot", "·") if second.plain[0].isdigit() else ("", "")
            return f"{first.typst} {typst} {second.typst}", f"{first}{plain}{second}", PRODUCT
        case ast.BinOp(left, operator, right):
            sign = "+" if isinstance(operator, ast.Add) else "−"
            first = _write(left, SUM)
            second = _write(right, PRODUCT)
            return f"{first.typst} {sign} {second.typst}", f"{first} {sign} {second}", SUM
        case ast.Call(ast.Name(name), arguments):
            parts = [_write(argument, SUM) for argument in arguments]
            function = name if name in ("abs", "sqrt") else f'op("{name}")'
            return (
                f"{function}({', '.join(part.typst for part in parts)})",
                f"{name}({', '.join(map(str, parts))})",
                ATOM,
            )
    raise AssertionError("a parsed feature holds nothing else")


def matrix(values: np.ndarray) -> Math:
    rows = [list(map(decimal, row)) for row in values]
    cells = "; ".join(", ".join(f'"{cell}"' for cell in row) for row in rows)
    return Math(f"mat(align: #right, {cells})", "[" + "; ".join(" ".join(row) for row in rows) + "]")
