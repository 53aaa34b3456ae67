"""A lecturer's LaTeX maths. latex2mathml parses it, so no TeX runs, and nothing in it can name a file or a program."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.words.mathml import written
from xorjax.words.text import Math, OwnMath, Text, joined, one_line, plain

MATHS = re.compile(r"\{\$(.*?)\$\}", re.DOTALL)
ENVIRONMENTS = ("align*", "array", "cases", "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix")
# Definitions can swell without bound, and the parser misreads the rest.
_REFUSED = re.compile(
    r"\\(?:(?:re)?newcommand|(?:re)?newenvironment|[egx]?def|let|DeclareMathOperator|substack|not)(?![A-Za-z])"
)
_SPELLINGS = {  # what the parser lacks, as it does take it
    r"\{(?:aligned|align|split)\}": "{align*}",
    r"\\not\s*=": r"\\neq ",
    r"\\not\s*\\in(?![A-Za-z])": r"\\notin ",
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    ":=": "≔",
    r"(?<!\\)%": r"\\%",  # which would start a comment
}
# What is left of \beta, \frac, \theta, \rho or \nabla between double quotes.
_SWALLOWED_BACKSLASH = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|\t(?:heta|au|imes|ext|op|ilde|anh)|\r(?:ho|ight)|\nabla"
)
_TALL = {"mfrac", "mtable", "munder", "munderover", "msubsup", "mstyle"}
_MISTAKES = {  # by the name of the parser's exception, which has no message
    "ExtraLeftOrMissingRightError": "\\left and \\right do not pair up",
    "MissingSuperScriptOrSubscriptError": "a ^ or _ has nothing after it",
    "DoubleSubscriptsError": "two subscripts in a row need braces",
    "DoubleSuperscriptsError": "two superscripts in a row need braces",
    "MissingEndError": "a \\begin has no \\end",
}


def with_maths(text: str) -> Text:
    """`text` with each {$ … $} in it as maths. All the rest stays as it is typed."""
    spans: list[str | Math] = []
    for place, part in enumerate(MATHS.split(text)):
        if place % 2:
            spans.append(latex(part))
        elif "{$" in part:
            raise InputError(f"the maths {quoted(part[part.index('{$') :])} has no closing $}}")
        else:
            spans.append(part)
    return joined(spans)


def as_plain(text: str) -> str:
    """`text` with each {$ … $} in it in its plain form, as for subtitles and notes."""
    return plain(with_maths(text))


def displayed(source: str) -> OwnMath:
    """The LaTeX in `source` as a formula on a line of its own, with full-sized fractions and sums."""
    inline = latex(source)
    return OwnMath(f"display({inline.typst})", inline.plain, is_tall=True)


@lru_cache(maxsize=512)
def latex(source: str) -> OwnMath:
    """The maths that `source` is in LaTeX. A mistake in it is an InputError."""
    try:
        if _SWALLOWED_BACKSLASH.search(source):
            raise InputError("a backslash was read as an escape; use 'single quotes' in TOML, or r'…' in Python")
        tree = _parse(source.strip())
        maths = written(tree)
    except InputError as error:
        raise InputError(f"in the maths {quoted(source.strip())}: {error}") from None
    reading = re.sub(r" (?=[(),])(?<=[a-z] )|(?<=\() ", "", one_line(maths.plain))  # as in log(x)
    return OwnMath(maths.typst, reading, is_tall=any(element.tag in _TALL for element in tree.iter()))


def _parse(source: str) -> Element:
    from latex2mathml.converter import convert_to_element

    for lacking, known in _SPELLINGS.items():
        source = re.sub(lacking, known, source)
    _check_source(source)
    try:
        tree = convert_to_element(source)
    except Exception as error:  # its exceptions have no common base, and some are Python's own
        raise InputError(_MISTAKES.get(type(error).__name__, "a command lacks its argument")) from None
    _check_tree(tree)
    return tree


def _check_source(source: str) -> None:
    if not source:
        raise InputError("it is empty")
    if len(source) > limits.MATHS_LENGTH:
        raise InputError(f"it is longer than the limit of {limits.MATHS_LENGTH:,} characters")
    if refused := _REFUSED.search(source):
        raise InputError(f"{refused[0]} is not supported")
    for name in re.findall(r"\\begin\s*\{([^}]*)\}", source):
        if name not in ENVIRONMENTS:
            raise InputError(f"the environment {quoted(name)} is not one of aligned, {', '.join(ENVIRONMENTS)}")
    depth = 0
    for sign in re.sub(r"\\.", "", source):
        depth += {"{": 1, "}": -1}.get(sign, 0)
        if depth < 0:
            raise InputError("a } has no { before it")
        if depth > limits.MATHS_DEPTH:
            raise _too_deep()
    if depth:
        raise InputError("a { is not closed")


def _check_tree(element: Element, depth: int = 0) -> None:
    """The parser lets a command that lacks an argument pass, and nests without braces too."""
    if depth > 2 * limits.MATHS_DEPTH:  # a command and its braces are a level each
        raise _too_deep()
    is_pair = element.tag in ("mfrac", "mroot", "msub", "msup", "munder", "mover")
    if (is_pair and len(element) != 2) or (element.tag in ("msubsup", "munderover") and len(element) != 3):
        raise InputError("a command lacks its argument")
    for part in element:
        _check_tree(part, depth + 1)


def _too_deep() -> InputError:
    return InputError(f"it is nested deeper than the limit of {limits.MATHS_DEPTH}")
