"""Narration as a voice should say it."""

import re

from xorjax.words import Words

SIGNS = {
    "−": "minus",
    "+": "plus",
    "=": "equals",
    "·": "times",
    "×": "times",
    "/": "over",
    "²": "squared",
    "³": "cubed",
    "<": "below",
    "^": "power",
}
NAMES = ("XOR", "ReLU", "GELU", "tanh", "AND", "OR")
FUNCTIONS = ("max", "min", "sqrt", "abs", "sin", "cos", "exp", "log")  # plain words, unless a bracket follows
_NAME = re.compile(rf"\b({'|'.join(NAMES)})\b|\b({'|'.join(FUNCTIONS)})(?=\()")
_RANGE_DASH = re.compile(r"(?<=%)–(?=\d)")
_BETWEEN_FACTORS = re.compile(r"(?<=[₀-₉²³])(?=[a-z][₀-₉])")
_HIGH_POWER = re.compile(r"[⁰¹²³⁴-⁹]{2,}|[⁴-⁹]")  # squares and cubes have words of their own
_SUBSCRIPT = re.compile(r"[₀-₉]+")
_SPACED_PUNCTUATION = re.compile(r" ([,.?!:])")
_NO_BRACKETS = str.maketrans("()", "  ")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def sentences(text: str) -> list[str]:
    """The sentences of `text` that have something to say aloud."""
    return [sentence for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if re.search(r"\w", sentence)]


def spoken(text: str, words: Words) -> str:
    """`text` with its maths spelt out in `words`: x₁x₂ − 1 becomes x 1 times x 2 minus 1."""

    def say(key: str) -> str:
        return f" {words(f'spoken.{key}')[0]} "

    text = _RANGE_DASH.sub(lambda _: say("range"), text)
    text = _BETWEEN_FACTORS.sub("·", text)
    text = _HIGH_POWER.sub(lambda found: "^" + found[0].translate(_SUPERSCRIPTS), text)
    text = _SUBSCRIPT.sub(lambda found: f" {found[0].translate(_SUBSCRIPTS)} ", text)
    text = _NAME.sub(lambda found: say(found[0].lower()), text)
    text = text.translate(_NO_BRACKETS)
    text = "".join(say(SIGNS[letter]) if letter in SIGNS else letter for letter in text)
    return _SPACED_PUNCTUATION.sub(r"\1", " ".join(text.split()))
