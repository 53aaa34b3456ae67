"""One recipe's files: a single file, or a clip for each beat."""

from collections.abc import Sequence
from pathlib import Path

from xorjax.core.trainers import Trainer
from xorjax.export.formats import FORMATS
from xorjax.export.opening import check_destination
from xorjax.export.slide import Slide
from xorjax.pipeline.budgeting import write_fitted
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.filming import assemble, film
from xorjax.recipe.recipe import Recipe
from xorjax.system.files import atomic_write
from xorjax.system.stopping import temporary_folder
from xorjax.system.user_files import OnKept, check_output, named_like_split, replace_split, replacing


def check_files(recipe: Recipe, inputs: Sequence[Path]) -> None:
    """Refuse now a recipe whose files cannot or must not be written.

    Args:
        recipe: That of one render.
        inputs: The files that the command reads.
    """
    check_destination(recipe.output.kind, recipe.destination, inputs)
    if recipe.output.split:  # which also clears away an earlier split in another format
        suffixes = [file_format.suffix for file_format in FORMATS.values() if file_format.takes("split")]
        for file in named_like_split(recipe.destination):
            if file.suffix in suffixes:
                check_output(file, inputs)


def write(recipe: Recipe, path: Path, metadata: str, trainer: Trainer) -> Clip:
    """Render a recipe. This may run in a worker, so it is for the caller to report the clip's `kept`.

    Args:
        recipe: That of one render.
        path: Its destination.
        metadata: Text to store in each file.
        trainer: What trains the scene's runs.
    """
    kept: list[Path] = []
    write_files = _write_split if recipe.output.split else _write_single
    slides, files = write_files(recipe, path, metadata, trainer, kept.append)
    return Clip(files, captions_of(slides, recipe), recipe.seeds, kept=kept)


def captions_of(slides: list[Slide], recipe: Recipe) -> list[str]:
    """The captions that `slides` show when they are rendered by `recipe`."""
    if recipe.output.no_captions:
        return []
    return [slide.caption for slide in slides if slide.caption]


def _write_single(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, on_kept: OnKept
) -> tuple[list[Slide], list[Path]]:
    output = recipe.output
    with replacing(path, on_kept) as scratch:
        if output.file_format.is_deck or output.voice:
            with temporary_folder() as folder:
                slides = film(recipe, folder, output.clip_kind, trainer)
                assemble(slides, output, scratch, output.title or recipe.scene.name, metadata)
        else:
            slides, _ = write_fitted(recipe, scratch, metadata, trainer)
    return slides, [path]


def _write_split(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, on_kept: OnKept
) -> tuple[list[Slide], list[Path]]:
    from xorjax.export.film import join

    output = recipe.output
    with atomic_write(path, keep=False) as folder:
        folder.mkdir()
        slides = film(recipe, folder, output.kind if output.file_format.moving else None, trainer, metadata)
        for slide in slides:
            if slide.speech:
                join([slide], folder / "voiced", output.screen.fps, metadata)
                (folder / "voiced").replace(slide.clip)
        made = [Path(name) for slide in slides for name in (slide.clip, slide.poster) if name]
        sources = {path.with_name(f"{path.stem}-{file.name}"): file for file in made}
        replace_split(path, sources, on_kept)
    return slides, list(sources)
