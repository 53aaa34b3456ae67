"""Every word on screen, as templates in TOML: common.toml, and one file for each scene.

A template is plain text. Only its {placeholders} are filled in, with live numbers or maths, and {$ … $} is LaTeX.
A count may choose its wording: {steps|1=one step|# steps} is "one step" for 1, and otherwise the last form with
the number in place of the #. A form may also be named for one of the language's plurals, as in few=# kroki.
A mark, such as {@corner}, is never shown or spoken. It stands before the word at which a move starts.
In a caption, {>corner} is a mark at which the rest of the caption takes the place of what came before.
"""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from xorjax.words import language, symbols
from xorjax.words.latex import MATHS, latex, with_maths
from xorjax.words.text import Line, Math, Page, Text, joined, one_line, plain, whole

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
    "w": Math("bold(w)", "w"),
    "t": Math("t", "t"),
    "f": Math("f", "f"),
    "y_hat": Math("hat(y)", "ŷ"),
}
LANGUAGE = "language"  # the key in a words file
NOTATION = "notation."  # and the prefix of those for symbols
NAMING_THE_LOSS = ("loss", "test_loss", "training_loss", "surface_height")  # labels, which its symbol follows
# Labels that read the same in most languages.
NAMES = ("relu", "leaky-relu", "tanh", "sigmoid", "gelu", "softmax_function", "sgd", "momentum", "rmsprop", "adam")

_HIDING = str.maketrans("{}", "\ufdd0\ufdd1")  # Unicode keeps these for a program's own use
_REVEALING = str.maketrans("\ufdd0\ufdd1", "{}")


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
    shown = (f"{scene}.", "common.", NOTATION, LANGUAGE)
    return {key: text for key, text in reworded.items() if everything or key.startswith(shown)}


def _shielded(template: str) -> str:
    """`template` with the braces of its LaTeX hidden, so that none is taken for a placeholder or a mark."""
    return MATHS.sub(lambda found: found[0].translate(_HIDING), template)


def mark_names(template: str) -> list[str]:
    """The names of the marks in `template`."""
    return MARK.findall(_shielded(template))


def count_forms(template: str) -> list[str]:
    """What the special wordings of the counts in `template` are for: numbers, or plurals such as `few`."""
    counts = [found[2].split("|") for found in PLACEHOLDER.finditer(_shielded(template)) if found[2]]
    return [form.partition("=")[0] for *special, _ in counts for form in special]


def placeholders(template: str) -> list[str]:
    """The names in braces in `template`."""
    return [found[1] for found in PLACEHOLDER.finditer(_shielded(template))]


def fill(template: str, values: Mapping[str, Any]) -> Text:
    """`template` with its placeholders filled in, and no marks. Those that `values` lacks stay as they are typed."""
    template = MARK_AND_GAP.sub("", _shielded(template))
    known = {**SYMBOLS, **values}
    spans: list[str | Math] = []
    end = 0
    for found in PLACEHOLDER.finditer(template):
        name, forms = found.groups()
        spans += _typed(template[end : found.start()])
        spans += _spans(known[name], forms) if name in known else [found[0]]
        end = found.end()
    return symbols.in_notation(joined([*spans, *_typed(template[end:])]))


def _typed(part: str) -> Text:
    """A `part` of a shielded template that has no placeholders."""
    return with_maths(part.translate(_REVEALING))


def marks(template: str, values: Mapping[str, Any]) -> dict[str, float]:
    """The share of `template` that comes before each of its marks, by letters, once it is filled in with `values`."""
    template = _shielded(template)
    length = max(len(plain(fill(template, values))), 1)
    shares: dict[str, float] = {}
    for found in MARK.finditer(template):
        rest = plain(fill(template[found.end() :], values)).lstrip()
        shares.setdefault(found[1], 1 - len(rest) / length)
    return shares


def line_of(caption: str, narration: str, values: Mapping[str, Any]) -> Line:
    """A beat's line from its two templates, `caption` and `narration`, filled in with `values`."""
    places = marks(caption, values) | marks(narration, values)
    first, *later = PAGE_MARK.split(_shielded(caption))
    pages = [Page("", fill(first, values))]
    pages += [Page(mark, fill(text, values)) for mark, text in zip(later[::2], later[1::2])]
    return Line(fill(caption, values), fill(narration, values), places, tuple(pages) if later else ())


def _spans(value: Any, forms: str | None) -> Text:
    """What stands in for one placeholder. `forms` is what follows its name, such as `1=one step|# steps`."""
    is_count = isinstance(value, int)
    shown = value if isinstance(value, tuple) else (whole(value) if is_count else value,)
    if forms is None:
        return shown
    *special, usual = forms.split("|")
    wordings = {}
    for form in special:
        name, _, wording = form.partition("=")
        wordings[name] = wording
    number = plain(shown)
    chosen = wordings.get(str(int(value)) if is_count else number)
    if chosen is None and is_count and not wordings.keys().isdisjoint(language.PLURAL_FORMS):
        chosen = wordings.get(language.plural_form(value))
    return _typed((usual if chosen is None else chosen).replace("#", number))


def _has_words(template: str) -> bool:
    """Whether there is anything to translate in `template`."""
    own_text = PLACEHOLDER.sub(lambda found: found[2] or "", MARK.sub("", template))
    return re.search("[a-z]{2}", own_text) is not None


@dataclass(frozen=True)
class Words:
    """A scene's own templates, and the common ones behind them.

    Args:
        scene: The name of the scene's file.
        reworded: The user's own templates, by dotted keys, which replace ours. Their language and notation too.
        columns: The names of the data's inputs, which the notation may follow.
    """

    scene: str = "common"
    reworded: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence[str] = ()
    # For a translation: by each key that it lacks, the English that was given out.
    _english: dict[str, set[str]] = field(default_factory=dict, compare=False, repr=False)

    def __call__(self, key: str, /, **values: Any) -> Text:
        """The template at `key`, filled in with `values`."""
        text = fill(self._template(key), values)
        self._note_if_english(key, text)
        return text

    @cached_property
    def notation(self) -> symbols.Notation:
        """The user's symbols."""
        own = {key.removeprefix(NOTATION): text for key, text in self.reworded.items() if key.startswith(NOTATION)}
        return symbols.Notation(own, self.columns)

    @property
    def are_translated(self) -> bool:
        """Whether the user's language is other than English."""
        return self.language.partition("_")[0] != "en"

    @property
    def language(self) -> str:
        """The user's, such as de or pt_BR."""
        return self.reworded.get(LANGUAGE, "en")

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """In this block, numbers are written in the user's language, and maths in their notation."""
        language_token = language.in_force.set(self.reworded.get(LANGUAGE, ""))
        notation_token = symbols.in_force.set(self.notation or None)
        try:
            yield
        finally:
            symbols.in_force.reset(notation_token)
            language.in_force.reset(language_token)

    def _note_if_english(self, key: str, *texts: Text) -> None:
        if not self.are_translated or key.removeprefix("labels.") in NAMES:
            return
        full_key, ours = self._entry(key)
        if full_key not in self.reworded and _has_words(ours):
            self._english.setdefault(full_key, set()).update(map(plain, texts))

    def english_among(self, shown: Collection[str], narration: str) -> list[str]:
        """The keys that a translation lacks, and whose English is in the texts `shown` or is the `narration`."""
        everything = "\n".join([*shown, narration])

        def was_used(key: str, text: str) -> bool:
            if key.endswith(".narration"):
                return text == narration
            return text in everything and re.search(rf"(?<!\w){re.escape(text)}(?!\w)", everything) is not None

        return [key for key, texts in self._english.items() if any(was_used(key, text) for text in texts)]

    def line(self, key: str, /, **values: Any) -> Line:
        """The line of the beat at `key`, filled in with `values`. A mark that a user's text lacks keeps our place."""
        ours = marks(Words(self.scene)._template(f"{key}.narration"), values)
        spoken = self._spoken_key(key)
        line = line_of(self._template(f"{key}.caption"), self._template(spoken), values)
        self._note_if_english(f"{key}.caption", line.caption, *(page.text for page in line.pages))
        self._note_if_english(spoken, line.narration)
        return line._replace(marks={**ours, **line.marks})

    def _spoken_key(self, beat: str) -> str:
        """That of the narration of `beat`. If a translation has only the caption, that is better than our English."""
        caption, _ = self._entry(f"{beat}.caption")
        narration, _ = self._entry(f"{beat}.narration")
        has_only_caption = self.reworded.get(caption) and narration not in self.reworded
        return f"{beat}.caption" if self.are_translated and has_only_caption else f"{beat}.narration"

    def _template(self, key: str) -> str:
        full_key, ours = self._entry(key)
        return self.reworded.get(full_key, ours)

    def _entry(self, key: str) -> tuple[str, str]:
        """The full key that `key` stands for, and our template there."""
        for name in (self.scene, "common"):
            full_key = f"{name}.{key}"
            if full_key in templates(name):
                return full_key, templates(name)[full_key]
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

    def controls(self, table: str) -> dict[str, str]:
        """The plain labels in the common `table` for a web page's controls, by their names."""
        return {name: plain(self(f"{table}.{name}")) for name in _file("common")[table]}

    def label(self, key: str, /, **values: Any) -> Text:
        """The template at `key` among the labels, filled in with `values`."""
        label = self(f"labels.{key}", **values)
        if key in NAMING_THE_LOSS and "loss" in self.notation.symbols:
            return joined([*label, " ", latex(self.notation.symbols["loss"])])
        return label
