"""What xorjax has written for the user, noted in the cache. A note that is lost only makes a file count as theirs."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from xorjax.errors import InputError
from xorjax.system import cache

MOST_IN_FOLDER = 200  # of 256 folders, so that tidying after each note stays quick
SEPARATOR = "/"  # which no file's name holds


def remember(key: str, names: Sequence[str] = ()) -> None:
    """Remember something, if the cache can be written.

    Args:
        key: What to remember.
        names: File names to remember with it.
    """
    path = _entry(key)
    with suppress(InputError, OSError), cache.writing(path) as scratch:
        scratch.write_bytes(os.fsencode(SEPARATOR.join(names)))
    cache.keep_newest(path.parent, MOST_IN_FOLDER)


def look_up(key: str) -> list[str] | None:
    """The names noted with a key, or None if there is no such note.

    Args:
        key: As given to `note`.
    """
    try:
        text = os.fsdecode(_entry(key).read_bytes())
    except (OSError, ValueError):
        return None
    return text.split(SEPARATOR) if text else []


def _entry(key: str) -> Path:
    code = hashlib.sha256(os.fsencode(key)).hexdigest()
    folder = code[:2]  # one of 256
    return cache.entry(f"written/{folder}", code)
