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
NAMES = ("XOR", "ReLU", "GELU", "tanh", "AND", "OR", "max", "min", "sqrt", "abs", "sin", "cos", "exp", "log")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if re.search(r"\w", sentence)]


def spoken(text: str, words: Words) -> str:
    """With its maths in words: x₁x₂ − 1 becomes x 1 times x 2 minus 1."""

    def say(key: str) -> str:
        return f" {words(f'spoken.{key}')[0]} "

    text = re.sub(r"(?<=%)–(?=\d)", lambda _: say("range"), text)
    text = re.sub(r"(?<=[₀-₉²³])(?=[a-z][₀-₉])", "·", text)
    text = re.sub(r"[⁰¹²³⁴-⁹]{2,}|[⁴-⁹]", lambda found: "^" + found[0].translate(_SUPERSCRIPTS), text)
    text = re.sub(r"[₀-₉]+", lambda found: f" {found[0].translate(_SUBSCRIPTS)} ", text)
    text = re.sub(
        rf"\b({'|'.join(NAMES[:6])})\b|\b({'|'.join(NAMES[6:])})(?=\()", lambda found: say(found[0].lower()), text
    )
    text = "".join(say(SIGNS[letter]) if letter in SIGNS else " " if letter in "()" else letter for letter in text)
    return re.sub(r" ([,.?!:])", r"\1", " ".join(text.split()))
