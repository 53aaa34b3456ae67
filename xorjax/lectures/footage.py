"""Each part's slides, filmed once and kept in the user's cache under a digest of all that affects them."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from xorjax.core.trainers import IN_PROCESS
from xorjax.errors import InputError
from xorjax.export.footage import Footage, Keyframe
from xorjax.export.slide import Slide, Sound, Speech, Subcaption
from xorjax.pipeline.filming import film_part
from xorjax.pipeline.rendering import with_seed_settled
from xorjax.recipe import own_scene
from xorjax.recipe.inputs import recording_digests
from xorjax.recipe.inserts import Insert
from xorjax.recipe.recipe import Recipe
from xorjax.system import cache
from xorjax.system.digests import code_version, digest_of
from xorjax.system.files import cache_folder, check_writable, digest

KEPT_DAYS = 30
MANIFEST = "slides.json"  # a part's footage, a digest of each of its files, and a digest of both as a seal


def folder_for(recipe: Recipe, kind: str | None, spare: Path) -> Path:
    """Where a part's footage is, or goes.

    Args:
        recipe: The part's.
        kind: The format of its clips, or None for posters alone.
        spare: A folder that lasts for this render only. It takes what the cache cannot, and a user's own scene,
            which may read anything and so is never known to be up to date.
    """
    borrowed = recipe.borrowed.contents()
    key = digest_of([code_version(), recipe.fingerprint, recipe.part, kind, recording_digests(recipe), borrowed])
    folder = cache.entry("lecture", key)
    if recipe.scene.is_own or not _is_writable(folder.parent):
        return spare / folder.name
    return folder


def load(folder: Path) -> Footage | None:
    """The footage in a folder, unless its manifest or any file of it is gone or has changed.

    Args:
        folder: From `folder_for`.
    """
    try:
        stored, digests, seal = json.loads((folder / MANIFEST).read_text("utf-8"))
        if seal != digest_of([folder.name, stored, digests]):
            return None
        if any(digest(folder / name) != wanted for name, wanted in digests.items()):
            return None
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    with suppress(OSError):
        os.utime(folder)  # so that it counts as used
    slides, *keyframes = stored
    opening, closing = (Keyframe(*fields).within(folder) for fields in keyframes)
    return Footage([_from_stored(fields, folder) for fields in slides], opening, closing)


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
        filmed = film_part(with_seed_settled(recipe), scratch, kind, IN_PROCESS)
        slides = [_portable(slide) for slide in filmed.slides]
        if recipe.insert:
            slides = [_with_sound_copied(slide, recipe.insert, scratch) for slide in slides]
        names = [name for slide in slides for name in _files_of(slide)]
        digests = {name: digest(scratch / name) for name in [*names, *filmed.opening.files, *filmed.closing.files]}
        stored = [[asdict(slide) for slide in slides], filmed.opening, filmed.closing]
        seal = digest_of([folder.name, stored, digests])
        (scratch / MANIFEST).write_text(json.dumps([stored, digests, seal]), "utf-8")


def forget_unused() -> None:
    """Delete the footage that no lecture has used for KEPT_DAYS."""
    cache.keep_recent(cache_folder("lecture"), KEPT_DAYS)


def _is_writable(folder: Path) -> bool:
    try:
        check_writable(folder / "part")
    except InputError:
        return False
    return True


def _portable(slide: Slide) -> Slide:
    """With numbers that JSON takes, and paths that hold after its folder has moved and in another process."""
    sounds = [Sound(os.path.abspath(file), float(start), float(gain)) for file, start, gain in slide.sounds]
    subcaptions = [Subcaption(text, float(start), float(end)) for text, start, end in slide.subcaptions]
    return replace(
        slide, clip=Path(slide.clip).name, poster=Path(slide.poster).name, sounds=sounds, subcaptions=subcaptions
    )


def _with_sound_copied(slide: Slide, insert: Insert, folder: Path) -> Slide:
    """A video's own sound goes into the part's folder, for as long as the video plays."""
    if not slide.sounds:
        return slide
    from xorjax.decoding.own_sound import in_pieces  # FFmpeg, which a cached handout does without
    from xorjax.decoding.videos import VideoFile

    (sound,) = slide.sounds
    video = VideoFile(Path(insert.file))
    return replace(slide, sounds=in_pieces(video, insert.played_of(video.seconds), sound, folder))


def _files_of(slide: Slide) -> list[str]:
    """What is in the part's folder by its name there, and all else that it plays by a whole path."""
    names = [slide.clip, slide.poster]
    names += [speech.file for speech in slide.speech]
    names += [sound.file for sound in slide.sounds]
    return [name for name in names if name]


def _from_stored(fields: dict[str, Any], folder: Path) -> Slide:
    slide = Slide(**fields)
    return replace(
        slide,
        clip=str(folder / slide.clip) if slide.clip else "",
        poster=str(folder / slide.poster),
        speech=[Speech(*values) for values in slide.speech],
        sounds=[Sound(str(folder / file), start, gain) for file, start, gain in slide.sounds],
        subcaptions=[Subcaption(*values) for values in slide.subcaptions],
    )
