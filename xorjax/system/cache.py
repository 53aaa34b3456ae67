"""Entries in the user's cache.

XORJAX_CACHE can name any folder, so an entry's name marks it as ours, and nothing else there is ever deleted.
"""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from xorjax.system.files import SCRATCH_NAME, atomic_write, cache_folder

KEY_LENGTH = 32  # hexadecimal digits
ENTRY_NAME = rf"xorjax-[0-9a-f]{{{KEY_LENGTH}}}(\.npz)?"
DAY = 86_400  # seconds


def entry(kind: str, key: str, suffix: str = "") -> Path:
    """Where an entry belongs.

    Args:
        kind: The cache's folder for such entries.
        key: A digest of all that the entry depends on.
        suffix: Nothing, or `.npz`.
    """
    return cache_folder(kind).absolute() / f"xorjax-{key[:KEY_LENGTH]}{suffix}"


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A scratch path for a file or a folder, which takes the place of whatever the entry was.

    Args:
        path: The entry.
    """
    with atomic_write(path) as scratch:
        yield scratch
        if path.is_dir() != scratch.is_dir():
            _remove(path)


def keep_newest(folder: Path, count: int) -> None:
    """Delete the entries that were written longest ago.

    Args:
        folder: Where the entries are.
        count: How many stay.
    """
    times = _times(folder, ENTRY_NAME)
    oldest_first = sorted(times, key=lambda path: times[path])
    for path in oldest_first[:-count]:
        _remove(path)


def keep_recent(folder: Path, days: float) -> None:
    """Delete old entries, and the half-written ones that a killed process left.

    Args:
        folder: Where the entries are.
        days: For how long one stays after it was last touched.
    """
    for path, touched in _times(folder, f"{ENTRY_NAME}|{SCRATCH_NAME}").items():
        if touched < time.time() - days * DAY:
            _remove(path)


def _times(folder: Path, pattern: str) -> dict[Path, float]:
    """When each path in `folder` whose name fits `pattern` was last touched."""
    try:
        return {path: path.lstat().st_mtime for path in folder.iterdir() if re.fullmatch(pattern, path.name)}
    except OSError:  # there is no such folder, or another process is tidying it
        return {}


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
