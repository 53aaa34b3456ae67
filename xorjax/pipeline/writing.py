"""One recipe's files: a clip, a clip that fits a budget, a clip for each beat, or a deck."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xorjax.core.trainers import Trainer
from xorjax.errors import InputError
from xorjax.export.budget import describe, slower, smaller
from xorjax.export.formats import DECKS, SUFFIXES
from xorjax.export.opening import check_destination, open_sink, open_split
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.split import slide_stem
from xorjax.pipeline.clip import Clip
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import build_theme, hex_code
from xorjax.system.files import atomic_write
from xorjax.system.stopping import temporary_folder
from xorjax.system.user_files import OnKept, check_output, named_like_split, replace_split, replacing

log = logging.getLogger("xorjax")
GIF_BYTES, GIF_FRAMES = 15_000_000, 1000  # what slide tools take


def check_files(recipe: Recipe, inputs: Sequence[Path]) -> None:
    """Refuse now a recipe whose files cannot or must not be written.

    Args:
        recipe: That of one render.
        inputs: The files that the command reads.
    """
    check_destination(recipe.output.kind, recipe.destination, inputs)
    if recipe.output.split:
        for file in named_like_split(recipe.destination):
            check_output(file, inputs)


def write(recipe: Recipe, path: Path, note: str, trainer: Trainer) -> Clip:
    """Render a recipe. This may run in a worker, so it is for the caller to report the clip's `kept`.

    Args:
        recipe: That of one render.
        path: Its destination.
        note: What goes into the file's metadata.
    """
    output = recipe.output
    kept: list[Path] = []
    if output.split:
        slides, files = _write_split(recipe, path, note, trainer, kept.append)
    else:
        files = [path]
        writer = _write_joined if output.kind in DECKS or output.voice else _write_fitted
        with replacing(path, kept.append) as scratch:
            slides = writer(recipe, scratch, note, trainer)
    return Clip(files, captions_of(slides, recipe), recipe.seeds, kept=kept)


def captions_of(slides: list[Slide], recipe: Recipe) -> list[str]:
    return [] if recipe.output.no_captions else [slide.caption for slide in slides if slide.caption]


def film(recipe: Recipe, folder: Path, kind: str | None, trainer: Trainer, note: str = "") -> list[Slide]:
    """Fill `folder` with a poster for each beat and, in the format `kind`, a clip."""
    from xorjax.pipeline.performing import perform  # Manim, which a cached lecture does without

    with open_split(kind, folder, recipe.output.screen, note) as sink:
        slides = perform(recipe, sink, trainer).slides
    stems = [folder / slide_stem(index, slide.name) for index, slide in enumerate(slides)]
    return [
        # Each clip but the first repeats the frame before it.
        replace(
            slide,
            poster=f"{stem}.png",
            clip=f"{stem}{SUFFIXES[kind]}" if kind else "",
            frames=slide.frames + (index > 0),
        )
        for index, (slide, stem) in enumerate(zip(slides, stems))
    ]


def _write_split(
    recipe: Recipe, path: Path, note: str, trainer: Trainer, on_kept: OnKept
) -> tuple[list[Slide], list[Path]]:
    from xorjax.export.film import join

    kind = recipe.output.kind
    with atomic_write(path, keep=False) as folder:
        folder.mkdir()
        slides = film(recipe, folder, None if kind == "png" else kind, trainer, note)
        for slide in filter(lambda slide: slide.speech, slides):
            join([slide], folder / "voiced", recipe.output.screen.fps, note)
            (folder / "voiced").replace(slide.clip)
        made = [Path(name) for slide in slides for name in (slide.clip, slide.poster) if name]
        sources = {path.with_name(f"{path.stem}-{file.name}"): file for file in made}
        replace_split(path, sources, on_kept)
    return slides, list(sources)


def _write_joined(recipe: Recipe, path: Path, note: str, trainer: Trainer) -> list[Slide]:
    from xorjax.export.decks import Deck, write_deck
    from xorjax.export.film import join
    from xorjax.export.subtitles import cues

    output, screen = recipe.output, recipe.output.screen
    with temporary_folder() as folder:
        slides = film(recipe, folder, output.clip_kind, trainer)
        if output.kind in DECKS:
            title = output.title or recipe.scene.name
            write_deck(output.kind, Deck(title, slides, screen, hex_code(build_theme(output.theme).background)), path)
        else:
            join(slides, path, screen.fps, note, list(cues(slides, screen.fps)))
    return slides


def _write_fitted(recipe: Recipe, path: Path, note: str, trainer: Trainer) -> list[Slide]:
    """Go down the ladder of what shows least until the file fits."""
    from xorjax.pipeline.performing import perform

    output, full = recipe.output, recipe.output.screen
    by_default = output.kind == "gif" and not (output.max_size or output.size or output.fps or output.quality)
    budget, screen = GIF_BYTES if by_default else output.max_size, full
    while True:
        with open_sink(output.kind, path, screen, note, output.loop == "bounce") as sink:
            slides = perform(_on(screen, recipe), sink, trainer).slides
        size = path.stat().st_size
        if budget and size > budget:
            next_try = smaller(output.kind, full, screen, size / budget, keep_size=by_default)
        elif by_default and (frames := _gif_frames(path)) >= GIF_FRAMES:
            next_try = slower(screen, frames / GIF_FRAMES)
        else:
            break
        if next_try is None and by_default:  # as near as it comes: nobody asked for a budget
            break
        if next_try is None:
            raise InputError(
                f"--max-size: the least it comes to is {size / 1e6:.2f} MB, with {describe(screen, full)}. "
                "Try fewer --beats or --panels, a shorter --duration, or a larger budget."
            )
        screen = next_try
    if screen != full and not by_default:
        log.warning(f"Fitted into {size / 1e6:.2f} MB with {describe(screen, full)}.")
    return slides


def _on(screen: Screen, recipe: Recipe) -> Recipe:
    if screen == recipe.output.screen:
        return recipe
    return recipe.with_output(size=screen[:2], fps=screen.fps)


def _gif_frames(path: Path) -> int:
    from PIL import Image

    with Image.open(path) as gif:
        return getattr(gif, "n_frames", 1)
