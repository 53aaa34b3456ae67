"""A lecture file's tables and the values in them, checked. docs/lectures.md describes the file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.recipe.experiment import PICTURE_OPTIONS, TABLE_OPTIONS
from xorjax.recipe.experiment_options import NAMED_DATA
from xorjax.recipe.options import check_names, list_of, number, whole_number
from xorjax.recipe.output import LECTURE_LOOK, PIPER_NAME
from xorjax.recipe.theme import THEMES
from xorjax.system.files import checked_file, read_toml
from xorjax.words.formula_lines import layouts, without_dollars
from xorjax.words.latex import latex, with_maths
from xorjax.words.text import one_line

VERSION = 1
SHARED_DATA = ("data", *TABLE_OPTIONS, *PICTURE_OPTIONS)  # at the top, for the scenes that name no data
TOP_KEYS = ["version", "title", "lecturer", "say", "logo", "picture", "seed", *SHARED_DATA, *LECTURE_LOOK, "chapter"]
FILE_OPTIONS = ("data", "run", "theme", "captions", "voice")  # which may name a file or a folder
CHAPTER_HEADER = r"\s*\[\[\s*chapter\s*\]\]"


def read_lecture(path: Path) -> dict[str, Any]:
    """The top table of the lecture file at `path`, with a list of tables under "chapter"."""
    top = _with_python_keys(read_toml(path))
    with errors_at(path.name):
        check_names(top, TOP_KEYS)
        version = whole_number(1, 10**6)(top.get("version", 1))
        if version > VERSION:
            raise InputError("is written for a newer xorjax; upgrade to render it")
        tables = top.get("chapter")
        if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
            raise InputError("needs at least one [[chapter]]")
        if len(tables) > limits.CHAPTERS:
            raise InputError(f"has more than the limit of {limits.CHAPTERS} chapters")
    return top | {"chapter": list(map(_with_python_keys, tables))}


def _with_python_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys as typed on the command line work too."""
    return {key.lower().lstrip("-").replace("-", "_"): value for key, value in table.items()}


def read_text(value: Any, most: int = limits.CARD_TEXT) -> str:
    """The `value` of a title, a say or a line, of at `most` so many characters, on one line."""
    if not isinstance(value, str) or len(value) > most:
        raise InputError(f"a title, say or line must be text in quotes, up to {most:,} characters: {quoted(value)}")
    with_maths(value)  # a mistake in it is reported now, with its line
    return one_line(value)


def read_paragraph(value: Any) -> str:
    """The `value` of a say that is on no card."""
    return read_text(value, limits.PARAGRAPH)


def read_formula(value: Any) -> str:
    """The `value` of a formula as a text that is all maths, which is how a words file has it."""
    with errors_at("formula"):
        if not isinstance(value, str):
            raise InputError(f"give LaTeX in 'single quotes', not {quoted(value)}")
        for escaped in re.findall(r"[\x00-\x1f][a-z]+", value):  # as "\theta" leaves, before it is taken for a space
            latex(escaped)
        latex(next(layouts(value)).source)
    return "{$ " + one_line(without_dollars(value)) + " $}"


def read_duration(table: Mapping[str, Any]) -> float | None:
    """The seconds that the slide in `table` is to last, if it says."""
    with errors_at("duration"):
        return number(0.1, limits.DURATION)(table["duration"]) if "duration" in table else None


def read_lines(table: Mapping[str, Any]) -> tuple[str, ...]:
    """The lines on the card of a chapter's `table`."""
    return list_of(read_text, limits.CARD_LINES, "\n")(table.get("lines", ()))


def read_pictures(table: Mapping[str, Any], lines: int) -> list[dict[str, Any]]:
    """The tables that name the pictures of the card in `table`: its `picture`, or one for each of its `lines`."""
    if "picture" in table and lines:
        raise InputError("a card with lines takes pictures, a list with one for each line, and not picture")
    if "pictures" in table and not lines:
        raise InputError("pictures go with a card's lines; for a card without lines, give one picture")
    pictures = [table["picture"]] if "picture" in table else table.get("pictures", [])
    if not (isinstance(pictures, list) and all(isinstance(picture, dict) for picture in pictures)):
        raise InputError('write a picture as { scene = "lift", beats = ["train"] }, and pictures as a list of those')
    if "pictures" in table and len(pictures) != lines:
        raise InputError(f"pictures needs one for each line, which is {lines}, not {len(pictures)}")
    pictures = list(map(_with_python_keys, pictures))
    if not all("scene" in picture for picture in pictures):
        raise InputError("a picture needs a scene")
    return pictures


def read_logo(path: Path, name: Any) -> str:
    """The whole path of the picture `name` beside the lecture file at `path`, or nothing without a name."""
    if not name:
        return ""
    file = checked_file(path.parent / Path(str(name)).expanduser())
    try:
        Image.open(file).load()
    except (OSError, Image.DecompressionBombError):
        raise InputError(f"logo: {file} is not a picture that can be read; save it as PNG") from None
    return str(file.absolute())


def with_files_beside(path: Path, options: Mapping[str, Any]) -> dict[str, Any]:
    """The `options`, with the files that they name looked for beside the lecture file at `path`."""
    return {name: _locate(path, value) if name in FILE_OPTIONS else value for name, value in options.items()}


def _locate(path: Path, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if value.lower() in (*NAMED_DATA, *THEMES) or re.fullmatch(PIPER_NAME, value):
        return value
    beside = path.parent / Path(value).expanduser()
    return str(beside) if beside.exists() or beside.suffix else value  # a misspelt name stays one


def places_of(path: Path, tables: Sequence[Mapping[str, Any]]) -> list[str]:
    """Where each of the chapters' `tables` is in the file at `path`, for messages."""
    lines = path.read_text("utf-8-sig").splitlines()
    starts = [index for index, line in enumerate(lines, 1) if re.match(CHAPTER_HEADER, line, re.IGNORECASE)]
    if len(starts) != len(tables):  # some are written inline
        return [f"{path.name}, [[chapter]] {index}" for index in range(1, len(tables) + 1)]
    return [f"{path.name}, [[chapter]] at line {start}" for start in starts]


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Start the message of any mistake in this block with its `place`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
