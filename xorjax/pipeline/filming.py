"""A scene filmed as a clip for each beat, and such clips put together as a deck or a film."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from xorjax.core.trainers import Trainer
from xorjax.export.figure import FIGURE_SUFFIX
from xorjax.export.footage import Footage
from xorjax.export.formats import FIGURE_KIND, FORMATS
from xorjax.export.mp4_boxes import switch_subtitles_off
from xorjax.export.opening import open_split
from xorjax.export.slide import Slide, regrouped
from xorjax.export.split import POSTER_SUFFIX, slide_stem
from xorjax.export.subtitles import Cue, cues
from xorjax.pipeline.chrome import chrome_for
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe

if TYPE_CHECKING:
    from xorjax.stage.stage import Stage


def film(recipe: Recipe, folder: Path, kind: str | None, trainer: Trainer, metadata: str = "") -> list[Slide]:
    """Write a poster and a silent clip for each beat, and return the slides that name them.

    Args:
        recipe: That of one render.
        folder: Where the files go.
        kind: The format of the clips, FIGURE_KIND for figures in their place, or None for posters alone.
        trainer: What trains the scene's runs.
        metadata: Text to store in each file.
    """
    return _slides_of(_played(recipe, folder, kind, trainer, metadata), folder, kind)


def film_part(recipe: Recipe, folder: Path, kind: str | None, trainer: Trainer) -> Footage:
    """As `film`, with the same `recipe`, `folder`, `kind` and `trainer`, and with the first and last frame too."""
    from xorjax.stage.composition import Composition

    scene = _played(recipe, folder, kind, trainer, "")
    opening = scene.renderer.opening.save(folder, "opening")
    closing = Composition(scene.renderer.camera).save(folder, "closing")
    return Footage(_slides_of(scene, folder, kind), opening, closing)


def _played(recipe: Recipe, folder: Path, kind: str | None, trainer: Trainer, metadata: str) -> "Stage":
    from xorjax.pipeline.performing import perform  # Manim, which a cached lecture does without

    with open_split(kind, folder, recipe.output.screen, metadata) as sink:
        return perform(recipe, sink, trainer)


def _slides_of(scene: "Stage", folder: Path, kind: str | None) -> list[Slide]:
    screen = scene.recipe.output.screen
    slides = []
    for index, slide in enumerate(regrouped(scene.slides, screen.fps)):
        if index > 0:  # its clip starts on the last frame of the one before
            slide = replace(slide, frames=slide.frames + 1).delayed(1 / screen.fps)
        stem = folder / slide_stem(index, slide.name)
        clip = f"{stem}{_suffix_of(kind)}" if kind else ""
        slides.append(replace(slide, clip=clip, poster=f"{stem}{POSTER_SUFFIX}"))
    return slides


def _suffix_of(kind: str) -> str:
    return FIGURE_SUFFIX if kind == FIGURE_KIND else FORMATS[kind].suffix


def assemble(
    slides: Sequence[Slide], output: Output, path: Path, title: str, metadata: str, chapters: Sequence[Cue] = ()
) -> None:
    """Write filmed slides as one file: a deck if the format is one, or else a film with subtitles.

    Args:
        slides: From `film`, in the format `output.clip_kind`.
        output: The format and the look.
        path: The file to write.
        title: A deck's title.
        metadata: Text to store in a film or a PDF.
        chapters: A film's chapter marks.
    """
    from xorjax.export.decks import Deck  # FFmpeg's libraries, which a still does without
    from xorjax.export.film import join

    screen = output.screen
    if load_writer := output.file_format.deck_writer:
        write_deck = load_writer()
        shown = [slide for slide in slides if not slide.passing]
        write_deck(Deck(title, shown, screen, chrome_for(output), metadata), path)
    else:
        join(slides, path, screen.fps, metadata, cues(slides, screen.fps), chapters)
        repeats_the_captions = not output.no_captions and not any(slide.subcaptions for slide in slides)
        if repeats_the_captions and output.file_format.has_track_switch:
            switch_subtitles_off(path)
