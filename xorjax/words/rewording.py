"""Words files: all text out, and a lecturer's own text back in."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

from xorjax.errors import InputError, quoted, unknown
from xorjax.system.files import read_toml
from xorjax.words import MARK, SYMBOLS, flatten, placeholders, templates
from xorjax.words.text import one_line

LECTURE = "lecture"  # its table is keyed by the text it replaces, since a lecture file can say anything
LONGEST = 2000  # characters in one entry
BEAT_TEXTS = (".caption", ".narration")  # these share their placeholders, and may be empty
PREFACE = """# The words that xorjax shows and speaks. Change any, delete the rest, and pass this file to --captions.
# Names in {braces} are filled in from the run. Everything else appears exactly as typed.
# A count may choose its wording: {steps|1=one step|# steps} takes the last form unless another names the number.
# A mark such as {@corner} is never shown or spoken: a move starts at the word after it. Keep it before that word.
# In a caption, {>corner} also starts a new page there.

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
        text = one_line(text)
        if not key.startswith(f"{LECTURE}."):
            key = key.lower()
            _check(key, text, known)
        original = known.get(key, key.removeprefix(f"{LECTURE}."))
        if text != original:
            changed[key] = text
    return changed


def _check(key: str, text: str, known: Mapping[str, str]) -> None:
    if key not in known:
        raise unknown("entry", key, known)
    beat = key.rpartition(".")[0]
    relatives = [beat + ending for ending in BEAT_TEXTS] if key.endswith(BEAT_TEXTS) else [key]
    offered = sorted({name for relative in relatives for name in placeholders(known[relative])})
    for name in placeholders(text):
        if name not in offered and name not in SYMBOLS:
            raise InputError(f"{key}: {unknown('placeholder', name, offered or SYMBOLS)}")
    our_marks = sorted({name for relative in relatives for name in MARK.findall(known[relative])})
    for name in MARK.findall(text):
        if not our_marks:
            raise InputError(f"{key}: unknown mark {quoted(name)}. This entry has none.")
        if name not in our_marks:
            raise InputError(f"{key}: {unknown('mark', name, our_marks)}")
    if not text and not key.endswith(BEAT_TEXTS):
        raise InputError(f"{key} cannot be empty")
