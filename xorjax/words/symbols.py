"""A lecturer's own notation: their symbols in place of ours, in any of our maths."""

import itertools
import re
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property

from xorjax.errors import unknown
from xorjax.words.latex import latex
from xorjax.words.text import SUBSCRIPTS, Math, OwnMath, Text

# By its key in a words file, each of our symbols.
OURS = {letter: Math(letter) for letter in "abdfhnpstvwxyz"} | {
    "matrix": Math("W"),
    "loss": Math("L"),
    "rate": Math("eta", "η"),
    "penalty": Math("lambda", "λ"),
    "sigma": Math("sigma", "σ"),
}
FOLLOW_THE_INPUTS = ("x", "w")  # whose subscripts count the inputs
LIKE_OUR_INPUTS = re.compile(r"[xX]_?(\d{1,4})")  # a column's name

_KEY = re.compile(r"([a-z]+)_?(\d{0,4})")
_SUBSCRIPTED = re.compile(r"(.+?)\s*_\s*\{?\s*(\d+)\s*\}?")  # in LaTeX
_BY_TYPST = {symbol.typst: key for key, symbol in OURS.items()}
_BY_PLAIN = {symbol.plain: key for key, symbol in OURS.items()}
# In Typst: a string, or else a name that is no argument's, with any number as its subscript.
_IN_TYPST = re.compile(r'"[^"]*"|(?<![#A-Za-z.])([A-Za-z]+(?:\.[a-z]+)*)(?![A-Za-z:])(?:_(\d+)|_\((\d+)\))?')
_FROM_SUBSCRIPTS = {subscript: digit for digit, subscript in SUBSCRIPTS.items()}


def read_key(key: str) -> str:
    """The usual form of a `key` in [notation], such as w1 for W_1."""
    if key in _BY_TYPST:  # where case counts: W is the matrix
        return _BY_TYPST[key]
    found = _KEY.fullmatch(key.lower())
    if not found or found[1] not in OURS:
        raise unknown("symbol", key, ["w1", "w2", "x1", "x2", *OURS])
    return found[1] + found[2]


@dataclass(frozen=True)
class Notation:
    """What to write in place of our symbols.

    Args:
        symbols: LaTeX by keys such as `b`, `w1`, or `w` for every w whatever its subscript.
        columns: The names of the data's inputs. One that is called x0, say, keeps that name in every formula.
    """

    symbols: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence[str] = ()
    _known: dict[Math, Math] = field(default_factory=dict, compare=False, repr=False)

    def __bool__(self) -> bool:
        return bool(self.symbols or self._own_numbers)

    @cached_property
    def _own_numbers(self) -> dict[int, int]:
        """The numbers in the names of columns such as x0, by their places from 1. Empty if all are at their places."""
        found = {place: LIKE_OUR_INPUTS.fullmatch(name) for place, name in enumerate(self.columns, 1)}
        numbers = {place: int(match[1]) for place, match in found.items() if match}
        are_distinct = len(set(numbers.values())) == len(numbers)
        return numbers if are_distinct and any(place != number for place, number in numbers.items()) else {}

    def _number_of(self, place: int) -> int:
        """The subscript of the input or feature at `place`: its own, or else the next that no column has."""
        taken = self._own_numbers
        if place in taken:
            return taken[place]
        free = (number for number in itertools.count(1) if number not in taken.values())
        others_before = sum(earlier not in taken for earlier in range(1, place))
        return next(itertools.islice(free, others_before, None))

    def symbol(self, key: str, index: str = "") -> Math | None:
        """What stands for our symbol `key` with the subscript `index`, or None if it stays as it is."""
        if key + index in self.symbols:
            return latex(self.symbols[key + index])
        base = self._base(key)
        if not index:
            return base
        number = str(self._number_of(int(index))) if key in FOLLOW_THE_INPUTS and int(index) else index
        if base is None and number == index:
            return None
        base = base or OURS[key]
        return Math(f"attach({base.typst}, b: {number})", base.plain + number.translate(SUBSCRIPTS))

    def _base(self, key: str) -> Math | None:
        """The letter of a whole family. Whoever writes θ₁ and θ₂ for w₁ and w₂ means θ₃ and θ too."""
        if key in self.symbols:
            return latex(self.symbols[key])
        bases = set()
        for name, source in self.symbols.items():
            index = name.removeprefix(key)
            if index.isdigit():
                found = _SUBSCRIPTED.fullmatch(source)
                bases.add(found[1] if found and found[2] == index else None)
        base = bases.pop() if len(bases) == 1 else None
        return latex(base) if base else None

    def applied(self, maths: Math) -> Math:
        """Our `maths`, in this notation."""
        if maths not in self._known:
            typst = _IN_TYPST.sub(self._in_typst, maths.typst)
            self._known[maths] = maths if typst == maths.typst else OwnMath(typst, self._in_plain(maths))
        return self._known[maths]

    def _in_typst(self, found: re.Match[str]) -> str:
        key = _BY_TYPST.get(found[1])
        symbol = key and self.symbol(key, found[2] or found[3] or "")
        if not symbol:
            return found[0]
        is_script = found.string[: found.start()].endswith(("^", "_"))
        return f"({symbol.typst})" if is_script else symbol.typst

    def _in_plain(self, maths: Math) -> str:
        """Letters stand side by side there, so the words among them, such as max, are told by the Typst."""
        words = sorted(set(re.findall(r"[A-Za-z]{2,}", maths.typst)), key=len, reverse=True)
        pattern = "|".join([*words, f"([{''.join(_BY_PLAIN)}])([₀-₉]*)"])

        def replace(found: re.Match[str]) -> str:
            symbol = found[1] and self.symbol(_BY_PLAIN[found[1]], found[2].translate(_FROM_SUBSCRIPTS))
            return symbol.plain if symbol else found[0]

        return re.sub(pattern, replace, maths.plain)


in_force: ContextVar[Notation | None] = ContextVar("notation", default=None)


def in_notation(text: Text) -> Text:
    """`text` with our maths in the notation that is in force. The user's own maths stays as it is."""
    notation = in_force.get()
    if notation is None:
        return text
    return tuple(span if isinstance(span, str | OwnMath) else notation.applied(span) for span in text)
