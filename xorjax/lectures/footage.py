"""Each part's slides, filmed once and kept in the user's cache under a digest of all that affects them."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from xorjax.core.trainers import IN_PROCESS
from xorjax.errors import InputError
from xorjax.export.slide import Slide, Speech
from xorjax.pipeline.rendering import settled
from xorjax.pipeline.writing import film
from xorjax.recipe import own_scene
from xorjax.recipe.inputs import recording_digests
from xorjax.recipe.recipe import Recipe
from xorjax.system import cache
from xorjax.system.digests import code_version, digest_of
from xorjax.system.files import cache_folder, check_writable, digest

KEPT_DAYS = 30


def folder_for(recipe: Recipe, kind: str | None, spare: Path) -> Path:
    """Where a part's footage is, or goes.

    Args:
        recipe: The part's.
        kind: The format of its clips, or None for posters alone.
        spare: A folder that lasts for this render only. It takes what the cache cannot, and a user's own scene,
            which may read anything and so is never known to be up to date.
    """
    key = digest_of([code_version(), recipe.fingerprint, recipe.part, kind, recording_digests(recipe)])
    folder = cache.entry("lecture", key)
    return spare / folder.name if recipe.scene.file or not _is_writable(folder.parent) else folder


def kept(folder: Path) -> list[Slide] | None:
    """The slides in a folder, unless their manifest or any file of theirs is gone or has changed.

    Args:
        folder: From `folder_for`.
    """
    try:
        slides, digests, seal = json.loads((folder / "slides.json").read_text("utf-8"))
        if seal != digest_of([folder.name, slides, digests]):
            return None
        if any(digest(folder / name) != wanted for name, wanted in digests.items()):
            return None
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    with suppress(OSError):
        os.utime(folder)
    return [_located(Slide(**fields), folder) for fields in slides]


def shoot(recipe: Recipe, kind: str | None, folder: Path) -> None:
    """Film a part, as a worker's job.

    Args:
        recipe: The part's.
        kind: The format of its clips, or None for posters alone.
        folder: From `folder_for`.
    """
    own_scene.forget()
    with cache.writing(folder) as scratch:
        scratch.mkdir()
        slides = [
            replace(slide, clip=Path(slide.clip).name, poster=Path(slide.poster).name)
            for slide in film(settled(recipe), scratch, kind, IN_PROCESS)
        ]
        digests = {
            name: digest(scratch / name)
            for slide in slides
            for name in (slide.clip, slide.poster, *(part.file for part in slide.speech))
            if name
        }
        manifest = [list(map(asdict, slides)), digests]
        seal = digest_of([folder.name, *manifest])
        (scratch / "slides.json").write_text(json.dumps([*manifest, seal]), "utf-8")


def forget_unused() -> None:
    cache.keep_recent(cache_folder("lecture"), KEPT_DAYS)


def _is_writable(folder: Path) -> bool:
    try:
        check_writable(folder / "part")
    except InputError:
        return False
    return True


def _located(slide: Slide, folder: Path) -> Slide:
    speech = [Speech(*part) for part in slide.speech]
    return replace(
        slide, clip=slide.clip and str(folder / slide.clip), poster=str(folder / slide.poster), speech=speech
    )
