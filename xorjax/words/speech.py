"""Narration as a voice should say it."""

import re
import unicodedata

from xorjax.words import Words

SIGNS = {
    "−": "minus",
    "+": "plus",
    "=": "equals",
    "·": "times",
    "⋅": "times",
    "×": "times",
    "/": "over",
    "²": "squared",
    "³": "cubed",
    "<": "below",
    ">": "above",
    "≤": "at_most",
    "≥": "at_least",
    "≈": "about",
    "≠": "unequal",
    "^": "power",
    "√": "sqrt",
    "∑": "sum",
    "∏": "product",
    "∂": "partial",
    "∇": "nabla",
    "∈": "in",
    "∞": "infinity",
    "←": "becomes",
    "≔": "becomes",
    "∣": "given",
    "′": "prime",
    "ᵀ": "transposed",
    "\u0302": "hat",
    "\u0304": "bar",
}
NAMES = ("XOR", "ReLU", "GELU", "tanh", "AND", "OR")
FUNCTIONS = ("max", "min", "sqrt", "abs", "sin", "cos", "exp", "log")  # plain words, unless a bracket follows
_NAME = re.compile(rf"\b({'|'.join(NAMES)})\b|\b({'|'.join(FUNCTIONS)})(?=\()")
_RANGE_DASH = re.compile(r"(?<=%)–(?=\d)")
_BETWEEN_FACTORS = re.compile(r"(?<=[₀-₉²³])(?=[a-zα-ω][₀-₉])")
_UPPER_LIMIT = re.compile(r"([∑∏]_(?:\([^)]*\)|\w+))\^")
_HIGH_POWER = re.compile(r"[⁰¹²³⁴-⁹]{2,}|[⁴-⁹]")  # squares and cubes have words of their own
_SUBSCRIPT_OR_INDEX = re.compile(r"[₀-₉]+|⁽[^⁾]*⁾")
_LONE_LETTER = r"(?<![^\W_])[^\W\d_]"
_FUNCTION_LETTER = re.compile(rf"({_LONE_LETTER})\(")  # as in J(θ)
_ACCENTED_LETTER = re.compile(rf"{_LONE_LETTER}(?![^\W_])")  # ŷ is a symbol, and the â of a word is not
_SPACED_PUNCTUATION = re.compile(r" ([,.?!:])")
_UNSPOKEN = str.maketrans("()[]_‖", "      ")


def sentences(text: str) -> list[str]:
    """The sentences of `text` that have something to say aloud."""
    return [sentence for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if re.search(r"\w", sentence)]


def spoken(text: str, words: Words) -> str:
    """`text` with its maths spelt out in `words`: x₁x₂ − 1 becomes x 1 times x 2 minus 1."""

    def say(key: str) -> str:
        return f" {words(f'spoken.{key}')[0]} "

    text = _RANGE_DASH.sub(lambda _: say("range"), text)
    text = _UPPER_LIMIT.sub(lambda found: found[1] + say("range"), text)
    text = _BETWEEN_FACTORS.sub("·", text)
    text = _FUNCTION_LETTER.sub(lambda found: found[1] + say("of"), text)
    text = _SUBSCRIPT_OR_INDEX.sub(lambda found: f" {_on_the_line(found[0])} ", text)
    text = _HIGH_POWER.sub(lambda found: "^" + _on_the_line(found[0]), text)
    text = _NAME.sub(lambda found: say(found[0].lower()), text)
    text = _ACCENTED_LETTER.sub(lambda found: _with_accent_apart(found[0]), text)
    text = text.translate(_UNSPOKEN)
    text = "".join(say(SIGNS[letter]) if letter in SIGNS else letter for letter in text)
    return _SPACED_PUNCTUATION.sub(r"\1", " ".join(text.split()))


def _on_the_line(script: str) -> str:
    return unicodedata.normalize("NFKC", script)


def _with_accent_apart(letter: str) -> str:
    apart = unicodedata.normalize("NFD", letter)
    return apart if apart[1:] in SIGNS else letter
