"""The files that a command reads."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from xorjax.data import images
from xorjax.errors import InputError
from xorjax.recipe.experiment_options import NAMED_DATA
from xorjax.recipe.recipe import Recipe
from xorjax.system.files import digest

SOUND_SUFFIXES = (".wav", ".flac", ".mp3", ".m4a", ".ogg", ".opus", ".aiff", ".aac")


def data_files(sources: Iterable[Any]) -> list[Path]:
    """The files behind some datasets.

    Args:
        sources: Values of the `data` option, as an Experiment holds them.
    """
    files = []
    for source in sources:
        if isinstance(source, str) and source not in NAMED_DATA:
            path = Path(source).expanduser()
            files += images.files_in(path) if path.is_dir() else [path]
    return files


def files_read_by(recipe: Recipe) -> list[Path]:
    """Every file that a recipe names.

    Args:
        recipe: That of one render, or of a whole batch.
    """
    named = filter(None, (*recipe.shown_files, recipe.run_file, *recipe.look_files))
    data = data_files(experiment.data for experiment in (recipe.experiment, *recipe.experiments))
    return [*map(Path, named), *data, *_recordings(recipe).values()]


def recording_digests(recipe: Recipe) -> dict[str, str]:
    """A digest of each recording that a recipe could play, by its name.

    Args:
        recipe: That of one render, or of a part of a lecture.
    """
    start = f"{recipe.part or recipe.scene.name}-".lower()
    if recipe.card:  # whose part is a bare number, with which its chapter's scenes start too
        start += "card"
    return {name: digest(file) for name, file in _recordings(recipe).items() if name.startswith(start)}


def recordings(folder: str) -> dict[str, Path]:
    """The sound files in `folder`, by their names in lower case and without a suffix."""
    found: dict[str, Path] = {}
    for file in sorted(Path(folder).absolute().iterdir()):
        if file.suffix.lower() not in SOUND_SUFFIXES:
            continue
        name = file.stem.lower()
        if name in found:
            raise InputError(f"--voice: {folder} holds two recordings named {file.stem}")
        found[name] = file
    return found


def _recordings(recipe: Recipe) -> dict[str, Path]:
    voice = recipe.output.voice
    if not (voice and os.path.isdir(voice)):
        return {}
    return recordings(voice)
