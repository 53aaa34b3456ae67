"""Which way text runs, for scripts such as Hebrew and Arabic."""

import re
import unicodedata

from xorjax.words.text import Math, Text

RIGHT_TO_LEFT = ("R", "AL")  # Unicode's classes of such letters
ISOLATE = "\u2066"  # what follows runs left to right, as one piece
END_ISOLATE = "\u2069"
MATHS = "\ufffc"  # stands for a span of maths, which has no say in the direction

# Formulas are sought in an outline of the text, where each letter is `a` or `R` by its direction, and each digit `0`.
_OUTLINE = {"L": "a", "R": "R", "AL": "R", "EN": "0"}
_OPERATORS = "-−+=<>≤≥≈×·*/^"
_WORDS = r"a(?:[^R()\[\]]*a)?"  # a phrase stays whole, as it would unmarked
_NUMBER = r"0+(?:[.,]0+)*%?"
_BRACKETS = r"[(\[][^R()\[\]]+[)\]]"
_OPERAND = rf"(?:{_WORDS}|{_NUMBER}|{_BRACKETS}|{MATHS})+"
_SIGN = r"(?:[−+]|(?<!\w)-)?"  # after a letter, a hyphen joins a prefix to a number
_LINK = rf"(?: ?[{_OPERATORS}] ?|(?<=[a{MATHS}]) | (?=a))"
_FORMULA = re.compile(rf"{_SIGN}{_OPERAND}(?:{_LINK}{_SIGN}{_OPERAND})*")
_NEEDS_ISOLATING = re.compile(rf"[{_OPERATORS}(\[{MATHS}]")


def is_right_to_left(text: Text) -> bool:
    """Whether the first letter of `text` with a direction runs so: rule P2 of Unicode's bidirectional algorithm."""
    depth = 0  # of isolates, which the rule skips
    for kind in map(unicodedata.bidirectional, _letters(text)):
        if kind in ("LRI", "RLI", "FSI"):
            depth += 1
        elif kind == "PDI":
            depth = max(depth - 1, 0)
        elif depth == 0 and kind in ("L", *RIGHT_TO_LEFT):
            return kind in RIGHT_TO_LEFT
    return False


def with_formulas_isolated(text: Text) -> Text:
    """Right-to-left `text`, marked so that −2, (0, 1) and a sum of several spans of maths are not turned round."""
    letters = _letters(text)
    outline = "".join(_OUTLINE.get(unicodedata.bidirectional(letter), letter) for letter in letters)
    for formula in reversed(list(_FORMULA.finditer(outline))):
        if _NEEDS_ISOLATING.search(formula[0]):
            start, end = formula.span()
            letters = letters[:start] + ISOLATE + letters[start:end] + END_ISOLATE + letters[end:]
    maths = (span for span in text if isinstance(span, Math))
    return tuple(next(maths) if part == MATHS else part for part in re.split(f"({MATHS})", letters) if part)


def _letters(text: Text) -> str:
    return "".join(MATHS if isinstance(span, Math) else span.replace(MATHS, "") for span in text)
