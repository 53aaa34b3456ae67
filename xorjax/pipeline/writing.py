"""One recipe's files: a single file, or a clip for each beat."""

from collections.abc import Sequence
from pathlib import Path

from xorjax.core.trainers import Trainer
from xorjax.export.formats import FORMATS
from xorjax.export.opening import check_destination
from xorjax.export.slide import Slide
from xorjax.export.subtitles import Cue, cues, subcaption_cues, to_srt
from xorjax.export.tracks import add_tracks, left_out
from xorjax.pipeline.budgeting import write_fitted
from xorjax.pipeline.chrome import english_controls
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.filming import assemble, film
from xorjax.pipeline.spreading import Helpers
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe
from xorjax.system.files import atomic_write
from xorjax.system.stopping import temporary_folder
from xorjax.system.user_files import OnKept, check_output, named_like_split, replace_split, replacing
from xorjax.words.latex import as_plain


def check_files(recipe: Recipe, inputs: Sequence[Path]) -> None:
    """Refuse now a recipe whose files cannot or must not be written.

    Args:
        recipe: That of one render.
        inputs: The files that the command reads.
    """
    check_destination(recipe.output.kind, recipe.destination, inputs)
    subtitle_file = _subtitle_file(recipe.output, recipe.destination)
    if subtitle_file and recipe.scene.is_own:  # only a user's own scene has subcaptions
        check_output(subtitle_file, inputs)
    if recipe.output.split:  # which also clears away an earlier split in another format
        suffixes = [file_format.suffix for file_format in FORMATS.values() if file_format.takes("split")]
        for file in named_like_split(recipe.destination):
            if file.suffix in suffixes:
                check_output(file, inputs)


def write(recipe: Recipe, path: Path, metadata: str, trainer: Trainer, *, helpers: Helpers | None = None) -> Clip:
    """Render a recipe. This may run in a worker, so it is for the caller to report the clip's `kept` and `left_out`.

    Args:
        recipe: That of one render.
        path: Its destination.
        metadata: Text to store in each file.
        trainer: What trains the scene's runs.
        helpers: Who may help to draw it, if anyone.
    """
    kept: list[Path] = []
    if recipe.output.split:
        slides, files = _write_split(recipe, path, metadata, trainer, kept.append)
    else:
        slides, files = _write_single(recipe, path, metadata, trainer, kept.append, helpers)
    lost = left_out(recipe.output.kind, slides, has_subtitle_file=_subtitle_file(recipe.output, path) is not None)
    english = english_in(slides, recipe.output)
    return Clip(files, captions_of(slides, recipe), recipe.seeds, kept=kept, left_out=lost, english=english)


def captions_of(slides: list[Slide], recipe: Recipe) -> list[str]:
    """The captions that `slides` show when they are rendered by `recipe`."""
    if recipe.output.no_captions:
        return []
    return [slide.caption for slide in slides if slide.caption]


def english_in(slides: Sequence[Slide], output: Output) -> list[str]:
    """The keys of what `slides` and their `output` show in English because a translation lacks it, each once."""
    shown = [key for slide in slides for key in slide.english]
    return list(dict.fromkeys([*shown, *english_controls(output)]))


def sound_files(slides: Sequence[Slide]) -> list[str]:
    """The files that `slides` play. They are inputs too, though that shows only once the scene has been played."""
    return [sound.file for slide in slides for sound in slide.sounds]


def _write_single(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, on_kept: OnKept, helpers: Helpers | None
) -> tuple[list[Slide], list[Path]]:
    with replacing(path, on_kept) as scratch:
        slides, lines = _write_file(recipe, scratch, metadata, trainer, helpers)
        if sounds := sound_files(slides):
            check_output(path, sounds, folder=recipe.output.file_format.is_folder)
    subtitle_file = _subtitle_file(recipe.output, path)
    if not (subtitle_file and any(slide.subcaptions for slide in slides)):
        return slides, [path]
    with replacing(subtitle_file, on_kept) as scratch:
        scratch.write_text(to_srt(lines), "utf-8")
    return slides, [path, subtitle_file]


def _write_file(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, helpers: Helpers | None
) -> tuple[list[Slide], list[Cue]]:
    """Returns the file's slides, and its subtitles."""
    output = recipe.output
    if output.file_format.is_deck or output.voice:
        with temporary_folder() as folder:
            slides = film(recipe, folder, output.clip_kind, trainer)
            assemble(slides, output, path, as_plain(output.title or recipe.scene.name), metadata)
        return slides, cues(slides, output.screen.fps)
    slides, screen = write_fitted(recipe, path, metadata, trainer, helpers=helpers)
    return slides, subcaption_cues(slides, screen.fps)


def _write_split(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, on_kept: OnKept
) -> tuple[list[Slide], list[Path]]:
    output = recipe.output
    with atomic_write(path, keep=False) as folder:
        folder.mkdir()
        slides = film(recipe, folder, output.kind if output.file_format.moving else None, trainer, metadata)
        for slide in slides:
            if output.file_format.has_tracks:
                add_tracks(output.kind, Path(slide.clip), [slide], output.screen.fps)
        made = [Path(name) for slide in slides for name in (slide.clip, slide.poster) if name]
        sources = {path.with_name(f"{path.stem}-{file.name}"): file for file in made}
        for file in sources:
            check_output(file, sound_files(slides))
        replace_split(path, sources, on_kept)
    return slides, list(sources)


def _subtitle_file(output: Output, path: Path) -> Path | None:
    """Where subcaptions go beside a render, if it is one that plays from start to end."""
    file_format = output.file_format
    if output.split or file_format.is_deck or file_format.gathers_runs or not file_format.moving:
        return None
    stem = path.name if file_format.is_folder else path.stem
    return path.parent / f"{stem}.srt"
