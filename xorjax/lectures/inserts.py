"""A chapter's image, video or formula, read and tried before anything renders."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xorjax import limits
from xorjax.errors import InputError, quoted
from xorjax.lectures.reading import errors_at, read_duration
from xorjax.recipe.inserts import Insert
from xorjax.recipe.options import whole_number
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import build_theme
from xorjax.system.files import checked_file
from xorjax.words.latex import with_maths

ANIMATIONS = (".gif", ".webp", ".apng")  # which are played as an image is, under either key
PICTURES = (".png", ".jpg", ".jpeg", ".pdf", ".svg")
TRIAL_SIDE = 64  # pixels
TRIAL_SECONDS = 1
DESIGN_SIDE = 1080  # design pixels along a frame's short side
FORMULA_ROOM = (0.9, 0.7)  # of the frame's width and height, about what a heading and a caption leave


def read_insert(kind: str, table: Mapping[str, Any], folder: Path) -> tuple[str, Insert]:
    """The scene that plays the `kind` of slide in `table`, and what it shows. A file is looked for from `folder`."""
    duration = read_duration(table)
    with errors_at("page"):
        page = whole_number(1, 10**6)(table.get("page", 1))
    if "page" in table and not (kind == "image" and str(table[kind]).lower().endswith(".pdf")):
        raise InputError("page goes with an image that is a PDF")
    if kind == "formula":
        return kind, Insert(duration=duration)
    with errors_at(kind):
        file = _file(table[kind], folder, limits.VIDEO_BYTES if kind == "video" else limits.FILE_BYTES)
        if kind == "video" and file.suffix.lower() in PICTURES:
            raise InputError(f"{file} is a picture; name it as image")
    scene = "image" if file.suffix.lower() in ANIMATIONS else kind
    return scene, Insert(str(file.absolute()), page, duration=duration)


def _file(name: Any, folder: Path, most_bytes: int) -> Path:
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise InputError(f"give one file's name in quotes, not {quoted(name)}")
    if re.match(r"\w\w+://", name):
        raise InputError(f"{quoted(name)} is an address; download it, and name the file")
    return checked_file(folder / Path(name).expanduser(), most_bytes)


def check_insert(recipe: Recipe) -> None:
    """Refuse a `recipe` whose file cannot be decoded, whose formula cannot be set, or whose words no font can show."""
    if not (recipe.insert or recipe.say):
        return
    from xorjax.paint.typeset import SMALLEST, typeset  # Typst and FFmpeg, which other lectures may do without

    theme = build_theme(recipe.output.theme)
    for text in filter(None, (recipe.say, recipe.output.title)):
        typeset(with_maths(text), SMALLEST, 400, theme.font)
    if recipe.insert:
        with errors_at(recipe.scene.name):
            CHECKS[recipe.scene.name](recipe, recipe.insert)


def _check_image(recipe: Recipe, insert: Insert) -> None:
    from xorjax.decoding.animations import Animation, is_animated
    from xorjax.decoding.pictures import read_picture

    file = Path(insert.file)
    if is_animated(file):
        _check_length(Animation(file, build_theme(recipe.output.theme).background).seconds, insert)
    else:
        read_picture(file, TRIAL_SIDE, insert.page)


def _check_video(recipe: Recipe, insert: Insert) -> None:
    from xorjax.decoding.own_sound import gain_for
    from xorjax.decoding.videos import VideoFile

    video = VideoFile(Path(insert.file))
    _check_length(video.seconds, insert)
    gain_for(video, TRIAL_SECONDS)  # its sound may be what cannot be decoded


def _check_length(seconds: float, insert: Insert) -> None:
    if insert.played_of(seconds) > limits.DURATION:
        raise InputError(f"{insert.file} is longer than the limit of {limits.DURATION:,} seconds; give a duration")


def _check_formula(recipe: Recipe, insert: Insert) -> None:
    from xorjax.paint.formulas import set_formula
    from xorjax.paint.typeset import SMALLEST

    size = recipe.output.screen.size
    width, height = (share * side * DESIGN_SIDE / min(size) for share, side in zip(FORMULA_ROOM, size))
    if set_formula(insert.formula, build_theme(recipe.output.theme).font, width, height).size < SMALLEST:
        raise InputError("it would be too small to read in this frame; share it out over several slides")


CHECKS = {"image": _check_image, "video": _check_video, "formula": _check_formula}
