"""Every word on screen, as templates in TOML: common.toml, and one file for each scene.

A template is plain text. Only its {placeholders} are filled in, with live numbers or maths.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from xorjax.words.text import Math, Text, one_line

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")
SYMBOLS = {
    "x1": Math("x_1", "x₁"),
    "x2": Math("x_2", "x₂"),
    "x3": Math("x_3", "x₃"),
    "w1": Math("w_1", "w₁"),
    "w2": Math("w_2", "w₂"),
    "w3": Math("w_3", "w₃"),
    "b": Math("b", "b"),
    "z": Math("z", "z"),
    "p": Math("p", "p"),
}


@cache
def _file(name: str) -> dict[str, Any]:
    source = files(__name__) / f"{name}.toml"
    return tomllib.loads(source.read_text("utf-8")) if source.is_file() else {}


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def templates(name: str) -> dict[str, str]:
    """One file's templates, by dotted keys that start with its name."""
    return {key: one_line(text) for key, text in flatten(_file(name), f"{name}.")}


def beat_names(scene: str) -> list[str]:
    return [key for key, value in _file(scene).items() if isinstance(value, dict) and key not in ("labels", "spoken")]


def own_share(reworded: Mapping[str, str], scene: str, everything: object = False) -> dict[str, str]:
    """What of `reworded` one scene can show."""
    return {key: text for key, text in reworded.items() if everything or key.startswith((f"{scene}.", "common."))}


def fill(template: str, values: Mapping[str, Any]) -> Text:
    known = {**SYMBOLS, **values}
    text: list[str | Math] = []
    for index, part in enumerate(PLACEHOLDER.split(template)):
        value = known.get(part, f"{{{part}}}") if index % 2 else part
        for span in value if isinstance(value, tuple) else [value]:
            span = f"{span:,}" if isinstance(span, int) else span
            if isinstance(span, str) and text and isinstance(text[-1], str):
                text[-1] += span
            elif span:
                text.append(span)
    return tuple(text)


@dataclass(frozen=True)
class Words:
    """A scene's own templates, and the common ones behind them."""

    scene: str = "common"
    reworded: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **values: Any) -> Text:
        for name in (self.scene, "common"):
            if (full_key := f"{name}.{key}") in templates(name):
                return fill(self.reworded.get(full_key, templates(name)[full_key]), values)
        raise KeyError(f"no words for {self.scene}.{key}")

    def label(self, key: str, /, **values: Any) -> Text:
        return self(f"labels.{key}", **values)
