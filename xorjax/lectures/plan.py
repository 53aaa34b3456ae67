"""A lecture file turned into a recipe for each part."""

import difflib
import logging
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown
from xorjax.export.slide import file_name
from xorjax.geometry.cards import picture_size
from xorjax.lectures.reading import (
    errors_at,
    places_of,
    read_lecture,
    read_lines,
    read_logo,
    read_pictures,
    read_text,
    with_files_beside,
)
from xorjax.recipe import catalogue, own_scene
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.options import check_names, list_of, normal_name
from xorjax.recipe.output import LECTURE_LOOK, Output, look_files
from xorjax.recipe.recipe import OPTIONS, PICTURE, Card, Recipe
from xorjax.words import Words
from xorjax.words.latex import as_plain

log = logging.getLogger("xorjax")
BUILT_IN = {name: Path(str(files(__package__) / f"{name}.toml")) for name in ("xor", "learning")}
USUAL = "xor"  # of those, for a command that names none
CHAPTER_KEYS = ["title", "say", "scene", "heading", "lines", "picture", "pictures"]
SCENE_OPTIONS = [name for name in OPTIONS if name not in Output.names()] + ["beats", "panels", "duration"]
WORDS_PREFIX = "lecture."  # of the keys in a words file that reword a lecture file's own text


@dataclass(frozen=True)
class Part:
    """A card or a scene of a lecture, which is filmed on its own."""

    recipe: Recipe
    place: str  # in the lecture file, for messages
    chapter: int  # 0 for the title
    starts: str = ""  # the title of the chapter that it opens
    pictures: tuple[Recipe, ...] = ()  # for a card: the footage beside its title, or beside each of its lines

    @property
    def recipes(self) -> tuple[Recipe, ...]:
        return self.recipe, *self.pictures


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


def texts(*paths: Path) -> list[str]:
    """All that the lecture files at these `paths` themselves show or say, each once."""
    tables = [table for top in map(read_lecture, paths) for table in (top, *top["chapter"])]
    found = [table.get(key) for table in tables for key in ("title", "say", "heading")]
    found += [line for table in tables for line in read_lines(table)]
    return list(dict.fromkeys(read_text(text) for text in found if text))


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

    planner = _Planner(path, top, changes, output)
    with errors_at(path.name):
        planner.add_title_card()
    for table, place in zip(top["chapter"], places_of(path, top["chapter"])):
        with errors_at(place):
            planner.add_table(table, place)
    _warn_of_unused(output.captions or {}, texts(path))

    inputs = [path, *map(Path, look_files(settings) + look_files(changes))]
    if planner.logo:
        inputs.append(Path(planner.logo))
    for part in planner.parts:
        with errors_at(part.place):
            inputs += [file for recipe in part.recipes for file in files_read_by(recipe)]

    chosen = _chosen(chapters, planner.parts, planner.total)
    parts = [part for part in planner.parts if part.chapter in chosen]
    for part in parts:
        with errors_at(part.place):
            for recipe in part.recipes:
                recipe.check()
    return Plan(as_plain(planner.title), output, parts, inputs, _english_in(parts, output))


def _english_in(parts: Sequence[Part], output: Output) -> list[str]:
    """A lecturer's own texts are in their language already."""
    if not Words(reworded=output.captions or {}).are_translated:
        return []
    cards = [part.recipe.card for part in parts if part.recipe.card]
    shown = {text for card in cards for text in (card.title, card.say, *card.lines)}
    shown |= {part.recipe.output.title or "" for part in parts}
    return [f'{WORDS_PREFIX}"{text}"' for text in texts(*BUILT_IN.values()) if text in shown]


def _output(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> Output:
    """The changes, over those of the file's settings that still apply."""
    file_format = Output(output=changes.get("output"), format=changes.get("format")).file_format
    overruled = ("size", "fps") if "quality" in changes else ()
    kept = {name: value for name, value in settings.items() if file_format.takes(name) and name not in overruled}
    chosen = kept | dict(changes)
    # In a film, the picture gets the whole frame and the words go to the subtitles. A deck shows none.
    if Output.among(chosen).voice and not file_format.is_deck:
        chosen.setdefault("no_captions", True)
    return Output.among(chosen)


class _Planner:
    """Goes through a lecture file's tables in order, and collects their parts."""

    def __init__(self, path: Path, top: Mapping[str, Any], changes: Mapping[str, Any], output: Output) -> None:
        self.path = path
        self.top = top
        self.changes = changes
        self.screen = output.screen
        self.rewordings = output.captions or {}
        self.look = {name: value for name, value in output.settings().items() if name in LECTURE_LOOK}
        self.total = len([table for table in top["chapter"] if "title" in table])
        self.title = ""
        self.logo = ""
        self.chapter = 0  # the number of the latest
        self.parts: list[Part] = []
        self.uses = Counter[str]()  # of each part's name

    def add_title_card(self) -> None:
        self.title = self._reworded(self.top.get("title", ""))
        self.logo = read_logo(self.path, self.top.get("logo"))
        say = self._reworded(self.top.get("say", ""))
        byline = read_text(self.top.get("lecturer", ""))
        if self.title:
            self._add_card(Card(self.title, say, byline=byline, logo=self.logo), self.top, self.path.name)
        elif "picture" in self.top:
            raise InputError("picture belongs to the title card, so it needs a title")

    def add_table(self, table: Mapping[str, Any], place: str) -> None:
        """A [[chapter]] gives a card if it has a title, and then its scene if it has one."""
        check_names(table, CHAPTER_KEYS + SCENE_OPTIONS)
        if "title" in table:
            self._start_chapter(table, place)
        elif misplaced := {"say", "lines", "picture", "pictures"} & set(table):
            raise InputError(f"{misplaced.pop()} belongs to a chapter's card, so it needs a title")
        if "scene" in table:
            self._add_scene(table, place)
        elif set(table) & set(SCENE_OPTIONS) or "title" not in table:
            raise InputError("needs a scene")

    def _start_chapter(self, table: Mapping[str, Any], place: str) -> None:
        self.chapter += 1
        title = self._reworded(table["title"])
        lines = tuple(map(self._reworded, read_lines(table)))
        say = self._reworded(table.get("say", ""))
        self._add_card(Card(title, say, number=self.chapter, total=self.total, lines=lines), table, place)

    def _add_card(self, card: Card, table: Mapping[str, Any], place: str) -> None:
        blank = Recipe.build(catalogue.CARD, **self.look, no_title=True)
        recipe = replace(blank, part=f"{self.chapter:02}", card=card)
        pictures = tuple(self._picture(each, card) for each in read_pictures(table, len(card.lines)))
        self.parts.append(Part(recipe, place, self.chapter, starts=as_plain(card.title), pictures=pictures))

    def _picture(self, table: Mapping[str, Any], card: Card) -> Recipe:
        """A scene with no words, at the size that it has on the card."""
        size = picture_size(*self.screen.size, is_list=card.is_list)
        bare = {"no_title": True, "no_captions": True, "voice": None, "quality": None}
        with errors_at("picture"):
            check_names(table, ["scene", *SCENE_OPTIONS])
            recipe = self._scene(table, self.look | bare | {"size": size, "fps": self.screen.fps})
        return replace(recipe, part=PICTURE)

    def _add_scene(self, table: Mapping[str, Any], place: str) -> None:
        heading = {"title": self._reworded(table["heading"])} if "heading" in table else {}
        recipe = self._scene(table, self.look, **heading)
        self.parts.append(Part(replace(recipe, part=self._name_part(recipe.scene.name)), place, self.chapter))

    def _scene(self, table: Mapping[str, Any], look: Mapping[str, Any], **more: Any) -> Recipe:
        """The scene that `table` names, with its options, `more` of them, and as much of `look` as it can honour."""
        scene = str(table["scene"])
        entry = catalogue.find(str(self.path.parent / scene) if own_scene.names_a_file(scene) else scene)
        options = with_files_beside(self.path, {name: table[name] for name in table if name in SCENE_OPTIONS})
        if "seed" not in entry.refuses and "run" not in options and "seeds" not in options:
            seed_in_file = options.get("seed", self.top.get("seed"))
            options["seed"] = self.changes.get("seed", seed_in_file)
        honoured = {name: value for name, value in look.items() if name not in entry.refuses}
        recipe = Recipe.build(entry, **options, **more, **honoured)
        if recipe.is_batch:
            raise InputError(f"the {entry.name} scene shows one run; use compare or seeds for several")
        return recipe

    def _name_part(self, scene: str) -> str:
        """Recordings are named after this. A scene that comes again in its chapter is numbered."""
        name = f"{self.chapter:02}-{file_name(scene)}"
        self.uses[name] += 1
        return name if self.uses[name] == 1 else f"{name}-{self.uses[name]}"

    def _reworded(self, value: Any) -> str:
        text = read_text(value)
        return self.rewordings.get(WORDS_PREFIX + text, text)


def _warn_of_unused(rewordings: Mapping[str, str], known: Collection[str]) -> None:
    """Not an error, since one words file may serve several lectures."""
    keys = [key.removeprefix(WORDS_PREFIX) for key in rewordings if key.startswith(WORDS_PREFIX)]
    exported = texts(*BUILT_IN.values()) if keys else []  # `xorjax words` puts them all in one file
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


def _chosen(chapters: Any, parts: Sequence[Part], total: int) -> set[int]:
    """The numbers of the chapters that --chapters asks for."""
    existing = {part.chapter for part in parts}
    if chapters is None:
        return existing
    chosen: set[int] = set()
    for item in list_of(str, limits.CHAPTERS)(chapters):
        found = _numbers_of(item, parts)
        if not found & existing or max(found) > total:
            raise InputError(f"--chapters: there is no chapter {quoted(item)}; give a number up to {total}, or a scene")
        chosen |= found
    return chosen


def _numbers_of(item: str, parts: Sequence[Part]) -> set[int]:
    """The chapters that a number, a range, a scene or a title stands for."""
    if match := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item):
        first, last = match.groups()
        return set(range(int(first), int(last or first) + 1))
    return {part.chapter for part in parts if item.lower() in (part.recipe.scene.name, part.starts.lower())}
