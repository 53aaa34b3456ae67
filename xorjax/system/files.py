"""Files that appear whole or not at all, and files that are checked before they are read."""

import hashlib
import os
import secrets
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from xorjax import limits
from xorjax.errors import InputError
from xorjax.system.stopping import never_left

LONGEST_NAME = 255  # bytes
MOST_TOML_BYTES = 2_000_000
QUOTED_NAME_LENGTH = 40  # characters of an overlong name that its error shows
SCRATCH_NAME = r"\.xorjax-[0-9a-f]{12}\.(part|old)"  # of what `atomic_write` has not finished with


def checked_file(path: str | os.PathLike[str], most_bytes: int = limits.FILE_BYTES) -> Path:
    """`path` with `~` expanded, once it is known to be a readable file of at most `most_bytes`."""
    file = Path(str(path)).expanduser()
    if os.path.isdir(file):
        raise InputError(f"{file} is a folder, not a file")
    if not os.path.isfile(file):
        raise InputError(f"there is no file {file}")
    if not os.access(file, os.R_OK):
        raise InputError(f"no permission to read {file}")
    if file.stat().st_size > most_bytes:
        raise InputError(f"{file} is larger than the limit of {most_bytes / 1e6:g} MB")
    return file


def read_toml(path: Any) -> dict[str, Any]:
    """The table in the user's TOML file at `path`."""
    file = checked_file(str(path), most_bytes=MOST_TOML_BYTES)
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{file}: save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: {error}") from None


def write_new(path: Path, text: str) -> None:
    """Write `text` at `path`, where nothing may be yet: the user goes on to edit it, and must never lose that."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists; name another file with -o")
    with atomic_write(path) as scratch:
        scratch.write_text(text, "utf-8")


def source_folders() -> list[Path]:
    """The package's folder and, in a checkout, the top-level scenes/ that a wheel would hold inside it."""
    package = Path(__file__).parents[1]
    is_checkout = (package.parent / "pyproject.toml").exists()
    return [package, package.parent / "scenes"] if is_checkout else [package]


def cache_folder(name: str) -> Path:
    """The folder `name` in the user's cache, or under XORJAX_CACHE. Whatever is in it can be made again."""
    return Path(os.environ.get("XORJAX_CACHE") or platformdirs.user_cache_dir("xorjax")) / name


def digest(path: Path) -> str:
    """The SHA-256 of the file at `path`, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Refuse a destination now that would fail after the work. Creates nothing.

    Args:
        path: The destination.
        folder: Whether a folder will be written there, and not a file.
    """
    if len(os.fsencode(path.name)) > LONGEST_NAME:
        raise InputError(f"the name {path.name[:QUOTED_NAME_LENGTH]}... is too long for a file")
    is_right_kind = os.path.isdir(path) if folder else os.path.isfile(path)
    if os.path.exists(path) and not is_right_kind:
        raise InputError(f"cannot write {path}: it exists and is not a {'folder' if folder else 'plain file'}")
    parent = next(above for above in path.absolute().parents if os.path.exists(above))
    if not parent.is_dir():
        raise InputError(f"cannot write {path}: {parent} is not a folder")
    if not os.access(parent, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: no permission to write in {parent}")


@contextmanager
def atomic_write(path: Path, *, keep: bool = True) -> Iterator[Path]:
    """A scratch path to write a file or a folder at. It takes its place only if the block ends well.

    Args:
        path: The destination. The scratch path is beside it.
        keep: If false, what was written is thrown away in any case.
    """
    path = path.resolve()  # write through a link, as any other program would
    scratch = path.with_name(f".xorjax-{secrets.token_hex(6)}.part")
    replaced = scratch.with_suffix(".old")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()  # to fail before the work, if it cannot be written
        scratch.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        with never_left(scratch):
            yield scratch
        if keep:
            if scratch.is_dir() and path.is_dir():  # a folder cannot be moved over one that holds anything
                path.rename(replaced)
            scratch.replace(path)
    finally:
        for leftover in (scratch, replaced):
            if leftover.is_dir():
                shutil.rmtree(leftover)
            leftover.unlink(missing_ok=True)
