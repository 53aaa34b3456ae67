"""A lecture file turned into a recipe for each part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from xorjax.errors import unknown
from xorjax.lectures.choosing import chosen_chapters
from xorjax.lectures.inserts import check_insert
from xorjax.lectures.parts import Part, Planner
from xorjax.lectures.reading import errors_at, places_of, read_lecture, with_files_beside
from xorjax.lectures.wording import WORDS_PREFIX, texts, warn_of_unused
from xorjax.recipe import own_scene
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.options import normal_name
from xorjax.recipe.output import Output, look_files
from xorjax.words.latex import as_plain

BUILT_IN = {name: Path(str(files(__package__) / f"{name}.toml")) for name in ("xor", "learning")}
USUAL = "xor"  # of those, for a command that names none


@dataclass(frozen=True)
class Plan:
    """A lecture that has been checked, and is ready to film."""

    title: str
    output: Output
    parts: list[Part]
    inputs: list[Path]  # every file that the lecture reads, in any chapter
    english: list[str]  # the keys of the built-in lectures' texts that it shows, and that a translation lacks


def built_in_name(source: object) -> str:
    """The built-in lecture that `source` asks for, or "" if it is a user's file. A file wins over a lecture's name."""
    name = normal_name(str(source or USUAL))
    return name if name in BUILT_IN and not (source and Path(str(source)).is_file()) else ""


def lecture_file(source: object) -> Path:
    """The file for a `source`: a path, the name of a built-in lecture, or None for the usual one."""
    if name := built_in_name(source):
        return BUILT_IN[name]
    path = Path(str(source)).expanduser()
    if path.name == str(source) and not path.suffix and not path.exists():
        raise unknown("lecture", source, BUILT_IN)
    return path


def plan(path: Path, changes: Mapping[str, Any], chapters: Any = None) -> Plan:
    """Read a lecture file, and refuse whatever in it would fail later.

    Args:
        path: The file.
        changes: The command line's options, which override the file's.
        chapters: Numbers, ranges, titles or scenes to keep, or None for all.
    """
    own_scene.forget()
    top = read_lecture(path)
    settings = with_files_beside(path, top)
    with errors_at(path.name):
        Output.among(settings)
    output = _output(settings, changes)

    planner = Planner(path, top, changes, output)
    with errors_at(path.name):
        planner.add_title_card()
    for table, place in zip(top["chapter"], places_of(path, top["chapter"])):
        with errors_at(place):
            planner.add_table(table, place)
    known = texts(path)
    for rewordings in (planner.lectures_words, *planner.chapters_words):
        warn_of_unused(rewordings, known, BUILT_IN.values())

    inputs = [path, *map(Path, look_files(settings) + look_files(changes)), *map(Path, planner.words_files)]
    if planner.logo:
        inputs.append(Path(planner.logo))
    for part in planner.parts:
        with errors_at(part.place):
            inputs += [file for recipe in part.recipes for file in files_read_by(recipe)]

    chosen = chosen_chapters(chapters, planner.parts, planner.total)
    parts = [part for part in planner.parts if part.chapter in chosen]
    for part in parts:
        with errors_at(part.place):
            for recipe in part.recipes:
                recipe.check()
            check_insert(part.recipe)
    return Plan(as_plain(planner.title), output, parts, inputs, _english_in(parts))


def _english_in(parts: Sequence[Part]) -> list[str]:
    """A lecturer's own texts are in their language already."""
    translated = [part.recipe for part in parts if part.recipe.output.new_words().are_translated]
    if not translated:
        return []
    cards = [recipe.card for recipe in translated if recipe.card]
    shown = {text for card in cards for text in (card.title, card.say, *card.lines)}
    shown |= {recipe.output.title or "" for recipe in translated}
    return [f'{WORDS_PREFIX}"{text}"' for text in texts(*BUILT_IN.values()) if text in shown]


def _output(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> Output:
    """The changes, over those of the file's settings that still apply."""
    file_format = Output(output=changes.get("output"), format=changes.get("format")).file_format
    overruled = ("size", "fps") if "quality" in changes else ()
    kept = {name: value for name, value in settings.items() if file_format.takes(name) and name not in overruled}
    chosen = kept | dict(changes)
    if file_format.lecture_screen and chosen.keys().isdisjoint(("quality", "size", "fps")):
        chosen["size"], chosen["fps"] = file_format.lecture_screen
    # In a film, the picture gets the whole frame and the words go to the subtitles. A deck shows none.
    if Output.among(chosen).voice and not file_format.is_deck:
        chosen.setdefault("no_captions", True)
    return Output.among(chosen)
