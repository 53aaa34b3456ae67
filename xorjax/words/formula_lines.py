"""A formula's lines, and the ways in which a long one can be broken into more."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from xorjax.words.latex import latex

MOST_BREAKS = 12
DEPTH_COST = 0.15  # of a break, for each pair of brackets round it. One at the very edge of its line costs a half
SIGN_COST = 0.2  # of one at a plus or a minus, and not at a relation
PRODUCT_COST = 0.3
SHORTEST_PART = 0.08  # of a line
RELATIONS = {"=", "<", ">", *(rf"\{name}" for name in ("le", "leq", "ge", "geq", "ne", "neq", "approx", "equiv"))}
RELATIONS |= {rf"\{name}" for name in ("propto", "leftarrow", "gets", "Rightarrow", "implies", "iff")}
GAPS = (r"\quad", r"\qquad")
COSTS = dict.fromkeys([*RELATIONS, *GAPS], 0.0) | dict.fromkeys("+-", SIGN_COST)
COSTS |= dict.fromkeys((r"\cdot", r"\times", r"\sum", r"\prod"), PRODUCT_COST)
_TOKEN = re.compile(r"\\(?:left|right)(?![A-Za-z])\s*(?:\\[A-Za-z]+|\\?.)|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_OPENS = re.compile(r"\\left(?![A-Za-z])")
_CLOSES = re.compile(r"\\right(?![A-Za-z])")
# What stands round a formula that is pasted from a paper or from slides.
_WRAPPERS = (r"\{\$(.*)\$\}", r"\$\$(.*)\$\$", r"\$(.*)\$", r"\\\[(.*)\\\]", r"\\\((.*)\\\)")
_ENVIRONMENT = r"\\begin\{(equation|displaymath|align|aligned|split|gather|gathered|multline)\*?\}(.*)\\end\{\1\*?\}"
_IDLE = re.compile(r"\\(?:nonumber|notag)(?![A-Za-z])|\\label\{[^{}]*\}|(?<=\\\\)\[[\d.]+(?:pt|em|ex|mm)\]")


class _Token(NamedTuple):
    """A sign or a command that lies in no braces and in no matrix."""

    text: str
    start: int
    brackets: int  # how many are open round it
    growing: int  # how many of those are from \left


class Layout(NamedTuple):
    """One way to set a formula."""

    source: str  # in LaTeX
    lines: int


def layouts(formula: str) -> Iterator[Layout]:
    """The `formula` as it is typed, and then on more and more lines. A mistake in it is an InputError."""
    lines = _split(_unwrapped(formula), r"\\")
    lines = [line for line in lines if line] or [""]
    is_plain = len(lines) == 1 and len(_split(lines[0], "&")) == 1
    yield Layout(lines[0], 1) if is_plain else _aligned(list(map(_with_tab, lines)))

    is_table = any(len(_split(line, "&")) > 2 for line in lines)
    if is_table:
        return
    if is_plain:  # equations that stand side by side go under each other first
        lines = [each for part in _split(lines[0], r"\qquad") for each in _split(part, r"\quad") if each]
    lines = list(map(_with_tab, lines))
    if is_plain and len(lines) > 1:
        yield _aligned(lines)
    for _ in range(MOST_BREAKS):
        yield _aligned([each for line in lines for each in _flush_left(line, len(lines))])
        broken = _with_longest_broken(lines)
        if broken == lines:
            return
        lines = broken
        yield _aligned(lines)


def without_dollars(formula: str) -> str:
    """The `formula` without the signs that start and end maths."""
    return _unwrapped(formula, _WRAPPERS)


def _unwrapped(formula: str, wrappers: Sequence[str] = (*_WRAPPERS, _ENVIRONMENT, _ENVIRONMENT)) -> str:
    source = _IDLE.sub("", formula).strip()
    for wrapper in wrappers:
        if found := re.fullmatch(wrapper, source, re.DOTALL):
            source = found.groups()[-1].strip()
    return source


def _tokens(source: str) -> Iterator[_Token]:
    depth = 0
    brackets = 0
    growing = 0
    for found in _TOKEN.finditer(source):
        text = found[0]
        depth += (text in ("{", r"\begin")) - (text in ("}", r"\end"))
        if depth:
            continue
        yield _Token(text, found.start(), brackets, growing)
        change = bool(_OPENS.match(text)) - bool(_CLOSES.match(text))
        growing += change
        brackets += change + (text in ("(", "[", r"\{")) - (text in (")", "]", r"\}"))


def _split(source: str, sign: str) -> list[str]:
    places = [token.start for token in _tokens(source) if token.text == sign]
    starts = [0, *(place + len(sign) for place in places)]
    return [source[start:end].strip() for start, end in zip(starts, [*places, len(source)])]


def _with_tab(line: str) -> str:
    """A line without a & is aligned at its first relation."""
    if len(_split(line, "&")) > 1:
        return line
    place = next((token.start for token in _tokens(line) if token.text in RELATIONS and not token.brackets), 0)
    if line[:place].endswith(":"):  # as in :=
        place -= 1
    return f"{line[:place]} & {line[place:]}"


def _aligned(lines: Sequence[str]) -> Layout:
    return Layout(r"\begin{aligned}" + r" \\ ".join(map(_spaced, lines)) + r"\end{aligned}", len(lines))


def _spaced(line: str) -> str:
    """As LaTeX does it: the sign after a & keeps the space before it, and a second & starts a new column."""
    first, *cells = _split(line, "&")
    return (first or "{}") + "".join(f" & {gap} {cell}" for gap, cell in zip(cycle(["{}", r"\qquad"]), cells))


def _flush_left(line: str, count: int) -> list[str]:
    """For a narrow frame, a left side stands above the rest. Among `count` lines, one that has none stays."""
    left, right = _split(line, "&")
    return [f"& {left}", rf"& \; {right}"] if left else [rf"& \; {right}" if count > 1 else line]


def _with_longest_broken(lines: list[str]) -> list[str]:
    sides = [_split(line, "&") for line in lines]
    for index in sorted(range(len(lines)), key=lambda index: -_length(sides[index][1])):
        left, right = sides[index]
        if halves := _halves(right):
            first, second = halves
            return [*lines[:index], f"{left} & {first}", f"& {second}", *lines[index + 1 :]]
    return lines


def _length(source: str) -> int:
    return len(latex(source).plain) if source else 0


def _halves(source: str) -> tuple[str, str] | None:
    """Broken before the best sign. Brackets that grow are closed, unseen, and opened again."""
    choices = []
    for before, token in pairwise(_tokens(source)):
        share = token.start / len(source)
        follows_term = before.text not in (*COSTS, "(", "[", "^", "_", ":", r"\not") and not _OPENS.match(before.text)
        if token.text in COSTS and follows_term and SHORTEST_PART < share < 1 - SHORTEST_PART:
            choices.append((COSTS[token.text] + DEPTH_COST * token.brackets + abs(share - 0.5), token))
    if not choices:
        return None
    _, token = min(choices)
    indent = "" if token.text in (*RELATIONS, *GAPS) else r"\quad {} "
    reopened = r"\left. {} " * token.growing
    return source[: token.start] + r" \right." * token.growing, indent + reopened + source[token.start :]
