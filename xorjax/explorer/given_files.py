"""The files on the command line. The page knows each only by a stamp: its name and a digest of its contents."""

from functools import lru_cache
from pathlib import Path

from xorjax.errors import quoted
from xorjax.explorer.mistakes import Mistake, Remedy
from xorjax.recipe.inputs import data_files
from xorjax.recipe.options import flag_of
from xorjax.system.digests import digest_of
from xorjax.system.files import digest

FILE = "file"  # a setting's value that stands for the one given on the command line
STAMPS = {"data": "data_file", "theme": "theme_file", "captions": "captions_file"}  # the setting with each one's stamp
DIGEST_LENGTH = 10  # hexadecimal digits


class GivenFile:
    """The file, or the folder of pictures, at `path`, which was given for `option`."""

    def __init__(self, option: str, path: str) -> None:
        self.option = option
        self.path = path
        self.name = Path(path).absolute().name

    def stamp(self) -> str:
        """That of its contents at this moment."""
        try:
            digests = [_digest(file, _last_change(file)) for file in data_files([self.path])]
        except OSError as error:
            raise Mistake(f"cannot read {self.name}: {error.strerror}", [self.option]) from None
        return f"{self.name}.{digest_of(digests)[:DIGEST_LENGTH]}"

    def checked_stamp(self, expected: str) -> str:
        """Its stamp, unless the settings were made for a file with another, which is `expected`."""
        stamp = self.stamp()
        if expected in ("", stamp):
            return stamp
        if _name_in(expected) == self.name:
            message = f"{self.name} has changed since these settings were made, so the picture would differ."
            label = "Use it as it is now"
        else:
            message = f"these settings were made for {quoted(_name_in(expected))}, and the explorer has {self.name}."
            label = f"Use {self.name}"
        raise Mistake(message, [self.option], Remedy(label, {STAMPS[self.option]: stamp}))


def not_given(option: str, expected: str, remedy: Remedy) -> Mistake:
    """The error for settings that need a file which the command line lacks.

    Args:
        option: The one that would give it.
        expected: The file's stamp, if the settings have it.
        remedy: The way on without it.
    """
    name = quoted(_name_in(expected)) if expected else "a file"
    advice = f"Start it again as 'xorjax explore {flag_of(option)} FILE'."
    return Mistake(f"these settings were made for {name}, which the explorer was not given. {advice}", [option], remedy)


def _name_in(stamp: str) -> str:
    return stamp.rpartition(".")[0]


def _last_change(file: Path) -> tuple[int, ...]:
    status = file.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=16)
def _digest(file: Path, _version: tuple[int, ...]) -> str:
    """Every picture asks, so a file is read again only when it has been written to."""
    return digest(file)
