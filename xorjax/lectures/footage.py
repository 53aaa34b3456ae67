"""Each part's slides, filmed once and kept in the user's cache under a digest of all that affects them."""

import hashlib
import json
import os
import shutil
import time
from dataclasses import asdict, replace
from pathlib import Path

from xorjax import voice
from xorjax.export.slide import Slide, Speech
from xorjax.files import cache_folder, digest, whole_file
from xorjax.recipe import Recipe
from xorjax.rendering import settled
from xorjax.stored_recipe import code_version
from xorjax.writing import film

KEPT_DAYS = 30


def folder_for(recipe: Recipe, kind: str | None) -> Path:
    spoken = recipe.output.voice
    found = voice.recordings(spoken) if spoken and voice.is_recorded(spoken) else {}
    sounds = [
        (str(file), digest(file))
        for name, file in found.items()
        if name.startswith(f"{recipe.part}-{'card' * bool(recipe.card)}")
    ]
    key = json.dumps([code_version(), recipe.fingerprint, recipe.part, kind, sounds])
    return cache_folder("lecture") / hashlib.sha256(key.encode()).hexdigest()[:32]


def kept(folder: Path) -> list[Slide] | None:
    """The slides in `folder`, unless any file of theirs is gone or has changed in size."""
    try:
        manifest = json.loads((folder / "slides.json").read_text("utf-8"))
        if any((folder / name).stat().st_size != size for name, size in manifest["sizes"].items()):
            return None
        os.utime(folder)
        return [_located(Slide(**fields), folder) for fields in manifest["slides"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def shoot(recipe: Recipe, kind: str | None, folder: Path) -> None:
    with whole_file(folder) as scratch:
        scratch.mkdir()
        slides = [
            replace(slide, clip=Path(slide.clip).name, poster=Path(slide.poster).name)
            for slide in film(settled(recipe), scratch, kind)
        ]
        names = [
            name
            for slide in slides
            for name in (slide.clip, slide.poster, *(part.file for part in slide.speech))
            if name
        ]
        manifest = {
            "slides": list(map(asdict, slides)),
            "sizes": {name: (scratch / name).stat().st_size for name in names},
        }
        (scratch / "slides.json").write_text(json.dumps(manifest), "utf-8")


def forget_unused() -> None:
    for folder in cache_folder("lecture").iterdir():
        if folder.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
            shutil.rmtree(folder, ignore_errors=True)


def _located(slide: Slide, folder: Path) -> Slide:
    speech = [Speech(*part) for part in slide.speech]
    return replace(
        slide, clip=slide.clip and str(folder / slide.clip), poster=str(folder / slide.poster), speech=speech
    )
