"""Words files: all text out, and a lecturer's own text back in."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from xorjax.errors import InputError, quoted, unknown
from xorjax.system.files import read_toml
from xorjax.words import LANGUAGE, NOTATION, SYMBOLS, count_forms, flatten, mark_names, placeholders, templates
from xorjax.words.language import PLURAL_FORMS, read_language
from xorjax.words.latex import MATHS, latex, with_maths
from xorjax.words.symbols import read_key
from xorjax.words.text import one_line

log = logging.getLogger("xorjax")
MOST_LISTED = 60  # keys in one warning
LECTURE = "lecture"  # its table is keyed by the text it replaces, since a lecture file can say anything
LONGEST = 2000  # characters in one entry
BEAT_TEXTS = (".caption", ".narration")  # these share their placeholders, and may be empty
PREFACE = """# The words that xorjax shows and speaks. Change any, delete the rest, and pass this file to --captions.
# Names in {braces} are filled in from the run. Everything else appears exactly as typed.
# A count may choose its wording: {steps|1=one step|# steps} takes the last form unless another names the number.
# A mark such as {@corner} is never shown or spoken: a move starts at the word after it. Keep it before that word.
# In a caption, {>corner} also starts a new page there.
# {$ … $} is LaTeX maths. Put such a text in 'single quotes', where a backslash stays as it is.

# language = "de"   # how numbers and plurals are written. A render then lists what it had to show in English

# [notation]        # in LaTeX. Each replaces its symbol everywhere
# w = '\\theta'
# b = '\\theta_0'

"""


def all_templates() -> dict[str, str]:
    """Every template that xorjax has, by dotted keys."""
    names = sorted(
        file.name.removesuffix(".toml") for file in files("xorjax.words").iterdir() if file.name.endswith(".toml")
    )
    return {key: text for name in names for key, text in templates(name).items()}


def export(scenes: Iterable[str], lecture_texts: Iterable[str] = ()) -> str:
    """The text of a words file: the words of `scenes`, the common ones, and a lecture's own `lecture_texts`."""
    import tomli_w

    tables: dict[str, Any] = {LECTURE: {text: text for text in lecture_texts}}
    for name in (*scenes, "common"):
        for key, text in templates(name).items():
            *path, last = key.split(".")
            table = tables
            for part in path:
                table = table.setdefault(part, {})
            table[last] = text
    return PREFACE + tomli_w.dumps({name: table for name, table in tables.items() if table})


def read_words(value: Any) -> dict[str, str]:
    """The words that `value`, a words file's path or a mapping, changes, by dotted keys."""
    known = all_templates()
    changed = {}
    for key, text in flatten(value if isinstance(value, Mapping) else read_toml(value)):
        if not isinstance(text, str) or len(text) > LONGEST:
            raise InputError(f"{quoted(key)} must be text of at most {LONGEST:,} characters")
        if key.lower() == LANGUAGE:
            changed[LANGUAGE] = read_language(text)
        elif key.lower().startswith(NOTATION):
            changed[NOTATION + read_key(key[len(NOTATION) :])] = _read_symbol(key, text)
        else:
            changed |= _read_entry(key, text, known)
    return changed


def _read_symbol(key: str, text: str) -> str:
    """Its LaTeX, without the dollar signs that people put round it."""
    source = MATHS.sub(r"\1", text).strip(" $")
    with _errors_in(key):
        latex(source)
    return source


def _read_entry(key: str, text: str, known: Mapping[str, str]) -> dict[str, str]:
    """The entry, if it changes anything."""
    with _errors_in(key):
        with_maths(text)
    text = one_line(text)
    if not key.startswith(f"{LECTURE}."):
        key = key.lower()
        _check(key, text, known)
    original = known.get(key, key.removeprefix(f"{LECTURE}."))
    return {key: text} if text != original else {}


@contextmanager
def _errors_in(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def warn_of_english(keys: Collection[str]) -> None:
    """Say which entries, by their `keys`, were shown in English because a translation lacks them."""
    if distinct := list(dict.fromkeys(keys)):
        rest = f", and {len(distinct) - MOST_LISTED} more" if len(distinct) > MOST_LISTED else ""
        log.warning(
            f"--captions: shown in English, for want of a translation: {', '.join(distinct[:MOST_LISTED])}{rest}"
        )


def _check(key: str, text: str, known: Mapping[str, str]) -> None:
    if key not in known:
        raise unknown("entry", key, known)
    beat = key.rpartition(".")[0]
    relatives = [beat + ending for ending in BEAT_TEXTS] if key.endswith(BEAT_TEXTS) else [key]
    offered = sorted({name for relative in relatives for name in placeholders(known[relative])})
    for name in placeholders(text):
        if name not in offered and name not in SYMBOLS:
            raise InputError(f"{key}: {unknown('placeholder', name, offered or SYMBOLS)}")
    our_marks = sorted({name for relative in relatives for name in mark_names(known[relative])})
    for name in mark_names(text):
        if not our_marks:
            raise InputError(f"{key}: unknown mark {quoted(name)}. This entry has none.")
        if name not in our_marks:
            raise InputError(f"{key}: {unknown('mark', name, our_marks)}")
    for form in count_forms(text):
        if not form.isdecimal() and form not in PLURAL_FORMS:
            raise InputError(
                f"{key}: a count's form is for a number or one of {', '.join(PLURAL_FORMS)}, not {quoted(form)}"
            )
    if not text and not key.endswith(BEAT_TEXTS):
        raise InputError(f"{key} cannot be empty")
