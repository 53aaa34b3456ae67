"""The parts that each of a lecture file's tables gives: a card, a scene, or a slide of the lecturer's own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from xorjax.errors import InputError
from xorjax.export.slide import file_name
from xorjax.geometry.cards import picture_size
from xorjax.lectures.inserts import read_insert
from xorjax.lectures.reading import (
    SHARED_DATA,
    errors_at,
    read_duration,
    read_formula,
    read_lines,
    read_logo,
    read_paragraph,
    read_pictures,
    read_text,
    with_files_beside,
)
from xorjax.lectures.wording import reworded
from xorjax.recipe import catalogue, own_scene
from xorjax.recipe.experiment_options import ENDINGS
from xorjax.recipe.inserts import INSERTS
from xorjax.recipe.options import check_names, normal_name
from xorjax.recipe.output import LECTURE_LOOK, Output, look_files
from xorjax.recipe.recipe import OPTIONS, PICTURE, Card, Recipe
from xorjax.words.latex import as_plain
from xorjax.words.rewording import read_words

SUBJECTS = ["scene", *INSERTS]  # a table has at most one
CARD_KEYS = ["lines", "picture", "pictures"]
CHAPTER_KEYS = ["title", "say", "heading", "captions", "page", *SUBJECTS, *CARD_KEYS]
SCENE_OPTIONS = [name for name in OPTIONS if name not in Output.names()] + ["beats", "panels", "duration"]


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

    @property
    def has_picture(self) -> bool:
        """Whether it has one for a card to borrow."""
        return not self.recipe.card and self.recipe.scene is not INSERTS["formula"]


class Planner:
    """Goes through a lecture file's tables in order, and collects their parts.

    Args:
        path: The file.
        top: Its top table.
        changes: The command line's options.
        output: The look of the whole lecture.
    """

    def __init__(self, path: Path, top: Mapping[str, Any], changes: Mapping[str, Any], output: Output) -> None:
        self.path = path
        self.top = top
        self.changes = changes
        self.screen = output.screen
        self.lectures_words = output.captions or {}
        self.rewordings = self.lectures_words  # for the latest table
        self.chapters_words: list[dict[str, str]] = []  # what each table's own file changes
        self.words_files: list[str] = []
        self.look = {name: value for name, value in output.settings().items() if name in LECTURE_LOOK}
        self.total = len([table for table in top["chapter"] if "title" in table])
        self.title = ""
        self.logo = ""
        self.chapter = 0  # the number of the latest
        self.parts: list[Part] = []

    def add_title_card(self) -> None:
        """The card that opens the lecture, if it has a title."""
        self.title = self._reworded(self.top.get("title", ""))
        self.logo = read_logo(self.path, self.top.get("logo"))
        say = self._reworded(self.top.get("say", ""))
        byline = read_text(self.top.get("lecturer", ""))
        if self.title:
            self._add_card(Card(self.title, say, byline=byline, logo=self.logo), self.top, self.path.name)
        elif "picture" in self.top:
            raise InputError("picture belongs to the title card, so it needs a title")

    def add_table(self, table: Mapping[str, Any], place: str) -> None:
        """The [[chapter]] `table` at `place` gives a card if it has a title, and then its scene or its slide."""
        check_names(table, CHAPTER_KEYS + SCENE_OPTIONS)
        subject = _subject_of(table)
        self._use_words_of(table)
        say = ""
        if "title" in table:
            self._start_chapter(table, place)
        elif misplaced := [key for key in CARD_KEYS if key in table]:
            raise InputError(f"{misplaced[0]} belongs to a chapter's card, so it needs a title")
        else:
            say = reworded(read_paragraph(table.get("say", "")), self.rewordings)
        if subject == "scene":
            self._add_scene(table, place, say)
        elif subject:
            self._add_insert(subject, table, place, say)

    def _use_words_of(self, table: Mapping[str, Any]) -> None:
        """Its own words file lies over the lecture's, until the next table."""
        own = {}
        if "captions" in table:
            located = with_files_beside(self.path, {"captions": table["captions"]})
            with errors_at("captions"):
                own = read_words(located["captions"])
            self.words_files += look_files(located)
            self.chapters_words.append(own)
        self.rewordings = self.lectures_words | own
        self.look["captions"] = self.rewordings or None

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

    def _add_scene(self, table: Mapping[str, Any], place: str, say: str) -> None:
        heading = {"title": self._reworded(table["heading"])} if "heading" in table else {}
        duration = read_duration(table) if say else None
        options = {key: value for key, value in table.items() if not (duration and key == "duration")}
        recipe = self._scene(options, self.look, **heading)
        if say and "voice" in recipe.scene.refuses:
            raise InputError(f"say needs a scene with beats; base {recipe.scene.name} on xorjax.Storyboard")
        name = self._name_part(file_name(recipe.scene.name))
        self.parts.append(Part(replace(recipe, part=name, say=say, say_duration=duration), place, self.chapter))

    def _add_insert(self, kind: str, table: Mapping[str, Any], place: str, say: str) -> None:
        scene, insert = read_insert(kind, table, self.path.parent)
        if kind == "formula":
            insert = insert._replace(formula=reworded(read_formula(table[kind]), self.rewordings))
        keeps_captions = self.changes.get("no_captions", self.top.get("no_captions")) is False
        insert = insert._replace(may_fill=not keeps_captions)
        heading = self._reworded(table.get("heading", ""))
        blank = Recipe.build(INSERTS[scene], **self.look, title=heading or None, no_title=not heading)
        # Named after its file, so that a slide which is put in before it does not take its recording.
        name = file_name(f"{kind}-{Path(insert.file).stem}")
        name = self._name_part(f"{name}-page-{insert.page}" if "page" in table else name)
        self.parts.append(Part(replace(blank, part=name, say=say, insert=insert), place, self.chapter))

    def _scene(self, table: Mapping[str, Any], look: Mapping[str, Any], **more: Any) -> Recipe:
        """The scene that `table` names, with its options, `more` of them, and as much of `look` as it can honour."""
        scene = str(table["scene"])
        entry = catalogue.find(str(self.path.parent / scene) if own_scene.names_a_file(scene) else scene)
        options = {name: table[name] for name in table if name in SCENE_OPTIONS}
        if "data" not in (*options, *entry.refuses) and "run" not in options:
            options = {name: self.top[name] for name in SHARED_DATA if name in self.top} | options
        options = with_files_beside(self.path, options)
        honoured = {name: value for name, value in look.items() if name not in entry.refuses}
        build = partial(Recipe.build, entry, **options, **more, **honoured)
        seed = self.changes.get("seed", None if "seed" in options else self.top.get("seed"))
        takes_seed = seed is not None and "seed" not in entry.refuses and options.keys().isdisjoint(("run", "seeds"))
        if takes_seed and normal_name(str(seed)) in ENDINGS:
            takes_seed = _seed_decides(build())
        recipe = build(seed=seed) if takes_seed else build()
        if recipe.is_batch:
            raise InputError(f"the {entry.name} scene shows one run; use compare or seeds for several")
        return recipe

    def _name_part(self, subject: str) -> str:
        """Recordings are named after this. A `subject` that comes again in its chapter is numbered."""
        first = f"{self.chapter:02}-{subject}"
        taken = {part.recipe.part for part in self.parts}
        return next(name for name in chain([first], (f"{first}-{use}" for use in count(2))) if name not in taken)

    def _reworded(self, value: Any) -> str:
        return reworded(read_text(value), self.rewordings)


def _seed_decides(recipe: Recipe) -> bool:
    """Whether `recipe` shows one run, which some seeds solve and others do not. A linear model ends alike from all."""
    has_several_runs = "run" in recipe.scene.refuses or recipe.variation.vary
    return bool(recipe.experiment.hidden) and not has_several_runs


def _subject_of(table: Mapping[str, Any]) -> str:
    """Which of SUBJECTS the `table` has, if any, once its other keys are known to suit that."""
    subjects = [key for key in SUBJECTS if key in table]
    if len(subjects) > 1:
        raise InputError(f"has both {subjects[0]} and {subjects[1]}; give each a [[chapter]] of its own")
    options = [key for key in table if key in (*SCENE_OPTIONS, "page")]
    if not subjects:
        if options or "title" not in table:
            raise InputError("needs a scene, an image, a video or a formula")
        return ""
    (subject,) = subjects
    allowed = SCENE_OPTIONS if subject == "scene" else ["duration", "page"]
    if misplaced := [key for key in options if key not in allowed]:
        raise InputError(f"{misplaced[0]} does not apply to this {subject}")
    return subject
