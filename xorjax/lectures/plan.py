"""A lecture file, checked and turned into a recipe for each part. docs/lectures.md describes the file."""

import difflib
import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from PIL import Image

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.export.slide import file_name
from xorjax.recipe import catalogue, own_scene
from xorjax.recipe.experiment import NAMED_DATA
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.options import check_names, list_of, whole_number
from xorjax.recipe.output import LECTURE_LOOK, PIPER_NAME, Output, look_files
from xorjax.recipe.recipe import OPTIONS, Card, Recipe
from xorjax.recipe.theme import THEMES
from xorjax.system.files import read_toml, readable
from xorjax.words.text import one_line

log = logging.getLogger("xorjax")
VERSION = 1
BUILT_IN = Path(str(files(__package__) / "xor.toml"))
TOP = ["version", "title", "lecturer", "say", "logo", "seed", *LECTURE_LOOK, "chapter"]
OWN = ["title", "say", "scene", "heading", "lines"]
SCENE_OPTIONS = [name for name in OPTIONS if name not in Output.names()] + ["beats", "panels", "duration"]


@dataclass(frozen=True)
class Part:
    recipe: Recipe
    place: str  # for messages
    chapter: int  # 0 for the title
    starts: str = ""  # the title of the chapter that it opens


@dataclass(frozen=True)
class Plan:
    title: str
    output: Output
    parts: list[Part]
    inputs: list[Path]  # every file that the lecture reads, in any chapter


def texts(path: Path) -> list[str]:
    """All that the lecture file itself shows or says."""
    top = _read(path)
    tables = [top, *top["chapter"]]
    found = [table.get(key) for table in tables for key in ("title", "say", "heading")]
    found += [line for table in tables for line in _lines(table)]
    return list(dict.fromkeys(_text(text) for text in found if text))


def plan(path: Path, changes: Mapping[str, Any], chapters: Any = None) -> Plan:
    """`changes` are the command line's, over the file's."""
    own_scene.forget()
    top = _read(path)
    with _at(path.name):
        Output.among(_beside(path, top))
    look = _beside(path, top) | dict(changes)
    if "quality" in changes:
        look = {name: value for name, value in look.items() if name not in ("size", "fps") or name in changes}
    if Output(output=look.get("output"), format=look.get("format")).kind in ("pdf", "script"):  # silent and still
        look = {name: value for name, value in look.items() if name not in ("voice", "fps") or name in changes}
    output = Output.among(look)
    shared = {name: value for name, value in output.settings().items() if name in LECTURE_LOOK}

    def said(text: Any) -> str:
        return (output.captions or {}).get(f"lecture.{_text(text)}", _text(text))

    def card(key: str, **content: Any) -> Recipe:
        made = Recipe.build(catalogue.CARD, **shared, no_title=True)
        return replace(made, part=key, card=Card(**content))

    with _at(path.name):
        title, logo = said(top.get("title", "")), _logo(path, top.get("logo"))
        opening = card(
            "00", title=title, say=said(top.get("say", "")), byline=_text(top.get("lecturer", "")), logo=logo
        )
        parts = [Part(opening, path.name, 0, title)] if title else []
    total, number, heading = sum("title" in table for table in top["chapter"]), 0, title
    keys: list[str] = []
    for table, place in zip(top["chapter"], _places(path, top["chapter"])):
        with _at(place):
            check_names(table, OWN + SCENE_OPTIONS)
            if "title" in table:
                number, heading = number + 1, said(table["title"])
                lines = tuple(map(said, _lines(table)))
                content = card(
                    f"{number:02}",
                    title=heading,
                    say=said(table.get("say", "")),
                    number=number,
                    total=total,
                    lines=lines,
                )
                parts.append(Part(content, place, number, heading))
            elif misplaced := {"say", "lines"} & set(table):
                raise InputError(f"{misplaced.pop()} belongs to a chapter's card, so it needs a title")
            options = _beside(path, {name: value for name, value in table.items() if name in SCENE_OPTIONS})
            if "scene" not in table:
                if options or "title" not in table:
                    raise InputError("needs a scene")
                continue
            scene = str(table["scene"])
            entry = catalogue.find(str(path.parent / scene) if own_scene.is_own(scene) else scene)
            seed = changes.get("seed", options.get("seed", top.get("seed")))
            if "seed" not in entry.refuses and not {"run", "seeds"} & set(options):
                options["seed"] = seed
            options["title"] = said(table["heading"]) if "heading" in table else None
            recipe = Recipe.build(
                entry, **options, **{name: value for name, value in shared.items() if name not in entry.refuses}
            )
            if recipe.is_batch:
                raise InputError(f"the {entry.name} scene shows one run; use compare or seeds for several")
            keys.append(key := f"{number:02}-{file_name(entry.name)}")
            parts.append(Part(replace(recipe, part=key + f"-{keys.count(key)}" * (keys.count(key) > 1)), place, number))
    _warn_of_unused(output.captions or {}, texts(path))
    inputs = [path, *map(Path, look_files(_beside(path, top)) + look_files(changes))]
    if logo:
        inputs.append(Path(logo))
    for part in parts:
        with _at(part.place):
            inputs += files_read_by(part.recipe)
    chosen = _chosen(chapters, parts, total)
    for part in (parts := [part for part in parts if part.chapter in chosen]):
        with _at(part.place):
            part.recipe.check()
    return Plan(title, output, parts, inputs)


def _read(path: Path) -> dict[str, Any]:
    top = _normal(read_toml(path))
    with _at(path.name):
        check_names(top, TOP)
        if whole_number(1, 10**6)(top.get("version", 1)) > VERSION:
            raise InputError("is written for a newer xorjax; upgrade to render it")
        tables = top.get("chapter")
        if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
            raise InputError("needs at least one [[chapter]]")
        if len(tables) > limits.CHAPTERS:
            raise InputError(f"has more than the limit of {limits.CHAPTERS} chapters")
    return top | {"chapter": list(map(_normal, tables))}


def _normal(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys as typed on the command line work too."""
    return {key.lower().lstrip("-").replace("-", "_"): value for key, value in table.items()}


def _text(value: Any) -> str:
    if not isinstance(value, str) or len(value) > limits.CARD_TEXT:
        raise InputError(
            f"a title, say or line must be text in quotes, up to {limits.CARD_TEXT} characters: {quoted(value)}"
        )
    return one_line(value)


def _lines(table: Mapping[str, Any]) -> tuple[str, ...]:
    return list_of(_text, limits.CARD_LINES, "\n")(table.get("lines", ()))


def _warn_of_unused(reworded: Mapping[str, str], known: Collection[str]) -> None:
    """Not an error, since one words file may serve several lectures."""
    keys = [key.removeprefix("lecture.") for key in reworded if key.startswith("lecture.")]
    unlike_any = []
    for key in keys:
        if key in known:
            continue
        if nearest := difflib.get_close_matches(key, known, n=1):
            log.warning(f"--captions: [lecture] {key!r} is not in this lecture. Did you mean {nearest[0]!r}?")
        else:
            unlike_any.append(key)
    if unlike_any:
        others = f", nor {len(unlike_any) - 1} more of its keys" if len(unlike_any) > 1 else ""
        log.warning(f"--captions: [lecture] {quoted(unlike_any[0])} is not in this lecture{others}.")


def _beside(path: Path, options: Mapping[str, Any]) -> dict[str, Any]:
    """With the files that they name looked for beside the lecture file."""

    def locate(name: str, value: Any) -> Any:
        names_file = name in ("data", "run", "theme", "captions", "voice") and isinstance(value, str)
        if not names_file or value.lower() in (*NAMED_DATA, *THEMES) or re.fullmatch(PIPER_NAME, value):
            return value
        beside = path.parent / Path(value).expanduser()
        return str(beside) if beside.exists() or beside.suffix else value  # a misspelt name stays one

    return {name: locate(name, value) for name, value in options.items()}


def _logo(path: Path, name: Any) -> str:
    if not name:
        return ""
    file = readable(path.parent / Path(str(name)).expanduser())
    try:
        Image.open(file).load()
    except (OSError, Image.DecompressionBombError):
        raise InputError(f"logo: {file} is not a picture that can be read; save it as PNG") from None
    return str(file.absolute())


def _places(path: Path, tables: Sequence[Mapping[str, Any]]) -> list[str]:
    lines = path.read_text("utf-8-sig").splitlines()
    starts = [
        number for number, line in enumerate(lines, 1) if re.match(r"\s*\[\[\s*chapter\s*\]\]", line, re.IGNORECASE)
    ]
    if len(starts) != len(tables):
        return [f"{path.name}, [[chapter]] {index}" for index in range(1, len(tables) + 1)]
    return [f"{path.name}, [[chapter]] at line {start}" for start in starts]


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _chosen(chapters: Any, parts: Sequence[Part], total: int) -> set[int]:
    """From numbers, ranges and scene names."""
    chosen: set[int] = set()
    for item in list_of(str, limits.CHAPTERS)(f"0-{total}" if chapters is None else chapters):
        if match := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item):
            found = set(range(int(match[1]), int(match[2] or match[1]) + 1))
        else:
            found = {part.chapter for part in parts if item.lower() in (part.recipe.scene.name, part.starts.lower())}
        if not found & {part.chapter for part in parts} or max(found) > total:
            raise InputError(f"--chapters: there is no chapter {quoted(item)}; give a number up to {total}, or a scene")
        chosen |= found
    return chosen
