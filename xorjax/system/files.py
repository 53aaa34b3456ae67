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
SCRATCH_NAME = r"\.xorjax-[0-9a-f]{12}\.(part|old)"  # of what `atomic_write` has not finished with


def readable(path: str | os.PathLike[str], most_bytes: int = limits.FILE_BYTES) -> Path:
    file = Path(str(path)).expanduser()
    if not os.path.isfile(file):
        raise InputError(f"{file} is a folder, not a file" if os.path.isdir(file) else f"there is no file {file}")
    if not os.access(file, os.R_OK):
        raise InputError(f"no permission to read {file}")
    if file.stat().st_size > most_bytes:
        raise InputError(f"{file} is larger than the limit of {most_bytes / 1e6:g} MB")
    return file


def read_toml(path: Any) -> dict[str, Any]:
    file = readable(str(path), most_bytes=2_000_000)
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{file}: save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: {error}") from None


def write_new(path: Path, text: str) -> None:
    """For a file that the user goes on to edit, and so must never lose."""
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
    """A folder in the user's cache, or under XORJAX_CACHE. Whatever is in it can be made again."""
    return Path(os.environ.get("XORJAX_CACHE") or platformdirs.user_cache_dir("xorjax")) / name


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Refuse a destination now that would fail after the work. Creates nothing."""
    if len(os.fsencode(path.name)) > LONGEST_NAME:
        raise InputError(f"the name {path.name[:40]}... is too long for a file")
    if os.path.exists(path) and not (path.is_dir() if folder else path.is_file()):
        raise InputError(f"cannot write {path}: it exists and is not a {'folder' if folder else 'plain file'}")
    parent = next(above for above in path.absolute().parents if os.path.exists(above))
    if not parent.is_dir():
        raise InputError(f"cannot write {path}: {parent} is not a folder")
    if not os.access(parent, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: no permission to write in {parent}")


@contextmanager
def atomic_write(path: Path, *, keep: bool = True) -> Iterator[Path]:
    """A scratch path beside `path`, to write a file or a folder at. To `keep` it puts it in place on success."""
    path = path.resolve()  # write through a link, as any other program would
    scratch = path.with_name(f".xorjax-{secrets.token_hex(6)}.part")
    replaced = scratch.with_suffix(".old")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        scratch.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        with never_left(scratch):
            yield scratch
        if keep and scratch.is_dir() and path.is_dir():
            path.rename(replaced)
        if keep:
            scratch.replace(path)
    finally:
        for leftover in (scratch, replaced):
            if leftover.is_dir():
                shutil.rmtree(leftover)
            leftover.unlink(missing_ok=True)
