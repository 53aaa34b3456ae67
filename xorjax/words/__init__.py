"""Every word on screen, as templates in TOML: common.toml, and one file for each scene.

A template is plain text. Only its {placeholders} are filled in, with live numbers or maths.
A count may choose its wording: {steps|1=one step|# steps} is "one step" for 1, and otherwise the last form with
the number in place of the #.
A mark, such as {@corner}, is never shown or spoken. It stands before the word at which a move starts.
In a caption, {>corner} is a mark at which the rest of the caption takes the place of what came before.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from xorjax.words.text import Line, Math, Page, Text, joined, one_line, plain

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)(?:\|([^{}]*))?\}")
MARK = re.compile(r"\{[@>]([\w-]+)\}")
PAGE_MARK = re.compile(r" ?\{>([\w-]+)\} ?")
MARK_AND_GAP = re.compile(
    rf"(?<!\S)(?:{MARK.pattern} ?)+| ?(?:{MARK.pattern})+$|{MARK.pattern}"
)  # leaves single spaces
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
    """The values in a nested `table`, each with its dotted key after `prefix`."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def templates(name: str) -> dict[str, str]:
    """The templates in the file called `name`, by dotted keys that start with that name."""
    return {key: one_line(text) for key, text in flatten(_file(name), f"{name}.")}


def beat_names(scene: str) -> list[str]:
    """The beats that `scene` has words for, in the order of its file."""
    return [key for key, value in _file(scene).items() if isinstance(value, dict) and key not in ("labels", "spoken")]


def for_scene(reworded: Mapping[str, str], scene: str, everything: object = False) -> dict[str, str]:
    """The entries of `reworded` that `scene` can show, or all of them if `everything` is true."""
    return {key: text for key, text in reworded.items() if everything or key.startswith((f"{scene}.", "common."))}


def placeholders(template: str) -> list[str]:
    """The names in braces in `template`."""
    return [found[1] for found in PLACEHOLDER.finditer(template)]


def fill(template: str, values: Mapping[str, Any]) -> Text:
    """`template` with its placeholders filled in, and no marks. Those that `values` lacks stay as they are typed."""
    template = MARK_AND_GAP.sub("", template)
    known = {**SYMBOLS, **values}
    spans: list[str | Math] = []
    end = 0
    for found in PLACEHOLDER.finditer(template):
        name, forms = found.groups()
        spans.append(template[end : found.start()])
        spans += _spans(known[name], forms) if name in known else [found[0]]
        end = found.end()
    return joined([*spans, template[end:]])


def marks(template: str, values: Mapping[str, Any]) -> dict[str, float]:
    """The share of `template` that comes before each of its marks, by letters, once it is filled in with `values`."""
    length = max(len(plain(fill(template, values))), 1)
    shares: dict[str, float] = {}
    for found in MARK.finditer(template):
        rest = plain(fill(template[found.end() :], values)).lstrip()
        shares.setdefault(found[1], 1 - len(rest) / length)
    return shares


def line_of(caption: str, narration: str, values: Mapping[str, Any]) -> Line:
    """A beat's line from its two templates, `caption` and `narration`, filled in with `values`."""
    places = marks(caption, values) | marks(narration, values)
    first, *later = PAGE_MARK.split(caption)
    pages = [Page("", fill(first, values))]
    pages += [Page(mark, fill(text, values)) for mark, text in zip(later[::2], later[1::2])]
    return Line(fill(caption, values), fill(narration, values), places, tuple(pages) if later else ())


def _spans(value: Any, forms: str | None) -> Text:
    """What stands in for one placeholder. `forms` is what follows its name, such as `1=one step|# steps`."""
    if isinstance(value, int):
        value = f"{value:,}"
    shown = value if isinstance(value, tuple) else (value,)
    if forms is None:
        return shown
    *special, usual = forms.split("|")
    by_count = {}
    for form in special:
        count, _, wording = form.partition("=")
        by_count[count] = wording
    number = plain(shown)
    return (by_count.get(number, usual).replace("#", number),)


@dataclass(frozen=True)
class Words:
    """A scene's own templates, and the common ones behind them.

    Args:
        scene: The name of the scene's file.
        reworded: The user's own templates, by dotted keys, which replace ours.
    """

    scene: str = "common"
    reworded: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **values: Any) -> Text:
        """The template at `key`, filled in with `values`."""
        return fill(self._template(key), values)

    def line(self, key: str, /, **values: Any) -> Line:
        """The line of the beat at `key`, filled in with `values`. A mark that a user's text lacks keeps our place."""
        ours = marks(Words(self.scene)._template(f"{key}.narration"), values)
        line = line_of(self._template(f"{key}.caption"), self._template(f"{key}.narration"), values)
        return line._replace(marks={**ours, **line.marks})

    def _template(self, key: str) -> str:
        for name in (self.scene, "common"):
            full_key = f"{name}.{key}"
            if full_key in templates(name):
                return self.reworded.get(full_key, templates(name)[full_key])
        raise KeyError(f"no words for {self.scene}.{key}")

    def variant(self, key: str, case: str) -> str:
        """The key of our wording of the beat `key` for a special `case`, where we have one.

        A user who has reworded the beat, and not that case, gets their own words: `key` itself.
        """
        special = f"{key}.{case}"
        if not self.has(f"{special}.caption"):
            return key
        return key if self._is_reworded(key) and not self._is_reworded(special) else special

    def _is_reworded(self, beat: str) -> bool:
        return any(f"{self.scene}.{beat}.{part}" in self.reworded for part in ("caption", "narration"))

    def has(self, key: str) -> bool:
        """Whether the scene has words of its own for `key`."""
        return f"{self.scene}.{key}" in templates(self.scene)

    def name_of(self, variant: str) -> Text:
        """How `variant`, a loss, activation or optimiser, is shown: by its label, or else by its own name."""
        return self.label(variant) if f"common.labels.{variant}" in templates("common") else (variant,)

    def label(self, key: str, /, **values: Any) -> Text:
        """The template at `key` among the labels, filled in with `values`."""
        return self(f"labels.{key}", **values)
