"""The one rule for every file that xorjax writes where the user sees it.

An input of the command is never written over: `check_output` refuses that before any work. Anything else in the
way is kept under another name, unless xorjax wrote it and it has not changed since: `replacing` sees to that.
"""

import hashlib
import itertools
import logging
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from xorjax.errors import InputError
from xorjax.system import ledger
from xorjax.system.files import LONGEST_NAME, atomic_write, check_writable, digest

log = logging.getLogger("xorjax")
SPLIT_ENDING = r"-\d{2,}-[\w-]+\.\w+"  # of a clip or poster, after the stem
EMPTY = hashlib.sha256().hexdigest()  # the contents of a file or a folder that holds nothing

OnKept = Callable[[Path], None]


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]] = (), *, folder: bool = False) -> None:
    """Refuse a destination that cannot be written, or that is one of the command's inputs.

    Args:
        path: The destination.
        inputs: The files that the command reads.
        folder: Whether a folder will be written there, in place of all that it holds.
    """
    check_writable(path, folder=folder)
    if not os.path.exists(path):
        return
    for source in filter(os.path.isfile, map(os.path.expanduser, inputs)):
        if path.samefile(source) or path.samefile(Path(source).resolve().parent):
            raise InputError(f"writing {path} would replace {source}, which this command reads; give -o another name")


def report_kept(kept: Path) -> None:
    """Tell the user of a file that was in the way.

    Args:
        kept: Its new name.
    """
    log.warning(f"Kept the earlier version as {kept}, since xorjax did not write it or it has changed.")


@contextmanager
def replacing(path: Path, on_kept: OnKept = report_kept, names: Sequence[str] = ()) -> Iterator[Path]:
    """A scratch path to write a file or a folder at. It takes its place if the block ends well.

    What is in the way is judged only then, so that an edit made during the work survives.

    Args:
        path: The destination.
        on_kept: Called with the new name of what was in the way, if that had to be kept.
        names: What the ledger notes with it.
    """
    path = path.resolve()
    with atomic_write(path) as scratch:
        yield scratch
        new = _contents(scratch)
        ledger.remember(_key(path, new), names)  # first, or a command that ends just after would take it for the user's
        old = _contents(path)
        would_be_lost = os.path.exists(path) and old not in (new, EMPTY)
        if would_be_lost and ledger.look_up(_key(path, old)) is None:
            _keep_aside(path, on_kept)


def is_untouched(path: Path) -> bool:
    """Whether xorjax wrote this, and it has not changed since.

    Args:
        path: A file or a folder of frames, which need not exist.
    """
    return _noted(path) is not None


def named_like_split(path: Path) -> list[Path]:
    """The files that a split could write over or remove.

    Args:
        path: The split's destination, whose stem starts each name.
    """
    beside = path.parent.iterdir() if path.parent.is_dir() else ()
    pattern = re.escape(path.stem) + SPLIT_ENDING
    return sorted(file for file in beside if re.fullmatch(pattern, file.name) and file.is_file())


def replace_split(path: Path, sources: Mapping[Path, Path], on_kept: OnKept = report_kept) -> None:
    """Move a split's files into place, and clear away the rest of the last split of that name.

    Args:
        path: The split's destination, whose stem starts each name.
        sources: For each file to write, the finished file to move there.
        on_kept: Called with the new name of each file that had to be kept.
    """
    for file in sources:
        check_output(file)
    leftovers = [file for file in _last_split(path) if file not in sources]
    names = [path.stem, *(file.name for file in sources)]
    with ExitStack() as stack:
        for file, source in sources.items():
            shutil.move(source, stack.enter_context(replacing(file, on_kept, names)))
    ledger.remember(_split_key(path), names)
    for file in leftovers:
        if is_untouched(file):
            file.unlink()
        else:
            _keep_aside(file, on_kept)


def _last_split(path: Path) -> list[Path]:
    """The files that are left of the last split to `path`.

    Its names are noted under its path, and with each of its files in case the folder moves.
    """
    names = set(_split_names(ledger.look_up(_split_key(path)), path))
    unnoted = []
    untouched = []
    for file in named_like_split(path):
        note = _noted(file)
        if note is None:
            unnoted.append(file)
        elif siblings := _split_names(note, path):
            untouched.append(file)
            names.update(siblings)
    edited = [file for file in unnoted if file.name in names]
    return edited + untouched


def _split_names(note: list[str] | None, path: Path) -> list[str]:
    """The names of the files in a `note`, if it is of a split to `path`."""
    if not note:
        return []
    stem, *names = note
    return names if stem == path.stem else []


def _split_key(path: Path) -> str:
    return str(path.parent.resolve() / path.stem)


def _key(path: Path, contents: str | None) -> str:
    """A file's key in the ledger.

    It leaves out the folder, which may move. It holds the name, since a copy under another is the user's own.
    """
    return f"{contents} {path.name}"


def _noted(path: Path) -> list[str] | None:
    """The ledger's note for `path` with the contents that it has, if there is one."""
    contents = _contents(path)
    return ledger.look_up(_key(path.resolve(), contents)) if contents else None


def _contents(path: Path) -> str | None:
    """A digest of a file or of all in a folder, or None where that cannot be read."""
    try:
        if not path.is_dir():
            return digest(path) if path.is_file() else None
        files = sorted(file for file in path.iterdir() if file.name != ".DS_Store")  # which Finder adds on a look
        listing = b"".join(os.fsencode(_key(file, _contents(file))) for file in files)
        return hashlib.sha256(listing).hexdigest()
    except OSError:
        return None


def _keep_aside(path: Path, on_kept: OnKept) -> None:
    for kept in _kept_names(path):
        if _claim(kept, for_folder=path.is_dir()):
            path.replace(kept)
            on_kept(kept)
            return


def _claim(name: Path, *, for_folder: bool) -> bool:
    """Whether a name is free, such that two commands at once cannot both take it."""
    if for_folder:  # moving a folder never replaces anything
        return not os.path.lexists(name)
    try:
        name.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _kept_names(path: Path) -> Iterator[Path]:
    """clip.kept-1.mp4, clip.kept-2.mp4 and so on, cut to the length that a name may have."""
    suffix = "" if path.is_dir() else path.suffix
    stem = os.fsencode(path.name.removesuffix(suffix))
    for number in itertools.count(1):
        ending = f".kept-{number}{suffix}"
        room = LONGEST_NAME - len(os.fsencode(ending))
        yield path.with_name(stem[:room].decode(errors="ignore") + ending)
