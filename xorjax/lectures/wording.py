"""A lecture file's own texts, and the words files that change them."""

import difflib
import logging
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from xorjax.errors import quoted
from xorjax.lectures.reading import (
    errors_at,
    places_of,
    read_formula,
    read_lecture,
    read_lines,
    read_paragraph,
    read_text,
)

log = logging.getLogger("xorjax")
WORDS_PREFIX = "lecture."  # of the keys in a words file that reword a lecture file's own text


def texts(*paths: Path) -> list[str]:
    """All that the lecture files at these `paths` themselves show or say, each once."""
    found = []
    for path in paths:
        top = read_lecture(path)
        for table, place in zip((top, *top["chapter"]), (path.name, *places_of(path, top["chapter"]))):
            with errors_at(place):
                found += texts_in(table)
    return list(dict.fromkeys(found))


def texts_in(table: Mapping[str, Any]) -> list[str]:
    """Those of one `table`. A formula is among them, since it may hold words."""
    readers = {"title": read_text, "say": read_paragraph, "heading": read_text, "formula": read_formula}
    return [*(read(table[key]) for key, read in readers.items() if table.get(key)), *read_lines(table)]


def reworded(text: str, rewordings: Mapping[str, str]) -> str:
    """What the `rewordings` of a words file have for a lecture's `text`, or else that itself."""
    return rewordings.get(WORDS_PREFIX + text, text)


def warn_of_unused(rewordings: Mapping[str, str], known: Collection[str], built_in: Collection[Path]) -> None:
    """Warn of `rewordings` for a text that is neither `known` nor in a `built_in` lecture.

    It is no error, since one words file may serve several lectures.
    """
    keys = [key.removeprefix(WORDS_PREFIX) for key in rewordings if key.startswith(WORDS_PREFIX)]
    exported = texts(*built_in) if keys else []  # `xorjax words` puts them all in one file
    unlike_any = []
    for key in keys:
        if key in known or key in exported:
            continue
        if nearest := difflib.get_close_matches(key, known, n=1):
            log.warning(f"--captions: [lecture] {key!r} is not in this lecture. Did you mean {nearest[0]!r}?")
        else:
            unlike_any.append(key)
    if unlike_any:
        others = f", nor {len(unlike_any) - 1} more of its keys" if len(unlike_any) > 1 else ""
        log.warning(f"--captions: [lecture] {quoted(unlike_any[0])} is not in this lecture{others}.")
