"""The recipe inside a render: versioned JSON that leaks nothing and can be trusted with nothing.

docs/formats.md describes it.
"""

import json
import os
import re
from pathlib import Path
from typing import Any

from xorjax.data import images, sources
from xorjax.errors import InputError, quoted
from xorjax.export.formats import FORMATS
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import PICTURE_OPTIONS, Experiment
from xorjax.recipe.experiment_options import NAMED_DATA
from xorjax.recipe.inputs import recording_digests
from xorjax.recipe.metadata import ANY_SIZE, read_metadata
from xorjax.recipe.options import check_names
from xorjax.recipe.output import CLASHES, PIPER_NAME, Output
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import THEMES
from xorjax.recipe.variation import Variation
from xorjax.system.digests import code_version, digest_of
from xorjax.system.files import checked_file, digest
from xorjax.words import for_scene
from xorjax.words.text import SUBSCRIPTS

VERSION = 2
FORMAT_1_RATES = {"sgd": 0.5, "momentum": 0.1}
STORED = {*Experiment.names(), *Output.names(), *Variation.names(), "run"} - {"output"}


class Unstorable(Exception):
    """Its message names what a recipe cannot hold."""


def to_metadata(recipe: Recipe) -> str:
    """The text to store in the file that `recipe` makes."""
    metadata: dict[str, Any] = {"xorjax": VERSION, "scene": recipe.scene.name}
    try:
        metadata["options"] = _options(recipe)
    except Unstorable as reason:
        metadata["unstorable"] = str(reason)
    made_from = digest_of([recipe.fingerprint, recording_digests(recipe)])
    return json.dumps(metadata | {"made": [made_from[:32], code_version()]})


def _options(recipe: Recipe) -> dict[str, Any]:
    options = recipe.output.settings() | {"format": recipe.output.kind}
    if recipe.scene.is_own:
        raise Unstorable("a scene of its own")
    if recipe.output.captions:
        options["captions"] = for_scene(recipe.output.captions, recipe.scene.name)
    if recipe.output.voice and not re.fullmatch(PIPER_NAME, recipe.output.voice):
        options["voice"] = {"recordings": True}
    if recipe.run is not None:
        if recipe.run_file is None:
            raise Unstorable("a run passed from Python")
        options["run"] = _reference(recipe.run_file)
        options |= {name: value for name, value in recipe.experiment.settings().items() if name in PICTURE_OPTIONS}
    else:
        options |= {name: _plain(name, value) for name, value in recipe.experiment.settings().items()}
    if seeds := recipe.variation.seeds:
        options["seeds"] = list(seeds)
    if vary := recipe.variation.vary:
        options["vary"] = [vary.option, [_plain(vary.option, value) for value in vary.values]]
        options.pop(vary.option, None)
    return {name: value for name, value in options.items() if name in STORED}


def _plain(name: str, value: Any) -> Any:
    """An option's value as JSON can hold it."""
    if name == "data" and not isinstance(value, str):
        raise Unstorable(f"{'a data frame' if sources.is_frame(value) else 'arrays'} passed from Python")
    if name == "optimizer" and not isinstance(value, str):
        raise Unstorable("an Optax optimizer passed from Python")
    if name == "init" and not isinstance(value, str):
        raise Unstorable("starting weights passed from Python")
    if name == "data" and value not in NAMED_DATA:
        return _reference(value)
    return value


def _reference(path: str) -> dict[str, str]:
    """What identifies a file without telling where it is."""
    return {"file": Path(path).absolute().name, "sha256": _digest(Path(path).expanduser())}


def _digest(path: Path) -> str:
    file = images.files_in(path)[0] if path.is_dir() else path
    return digest(checked_file(file, ANY_SIZE))


def from_file(path: str | os.PathLike[str], changes: dict[str, Any]) -> Recipe:
    """The recipe that made a render.

    Args:
        path: The render.
        changes: Options to use in place of the stored ones. None leaves one as it was.
    """
    file = Path(os.fspath(path) if isinstance(path, os.PathLike) else str(path)).expanduser()
    changes = {name: value for name, value in changes.items() if value is not None}
    metadata = _parse(file)
    unfit = _unfit_for_format(metadata["options"], changes) | _clashing(changes)
    stored = {name: value for name, value in metadata["options"].items() if name not in unfit}
    _check_changes(stored, changes, file)
    try:
        stored = _with_files_located(stored, changes, file)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    recipe = Recipe.build(metadata["scene"], stored, **changes)
    asks_for_batch = "seeds" in changes or "vary" in changes
    if recipe.is_batch and not asks_for_batch:  # one file is made by one file's recipe
        raise InputError(f"{file}: its recipe is damaged")
    return recipe


def _unfit_for_format(stored: dict[str, Any], changes: dict[str, Any]) -> set[str]:
    """The stored options that a newly chosen format has no use for."""
    output = Output(output=changes.get("output"), format=changes.get("format"), step=changes.get("step"))
    new = output.file_format
    old = FORMATS.get(str(stored.get("format")))
    is_named = "format" in changes or "step" in changes
    has_same_suffix = old is not None and old.suffix == new.suffix
    if not is_named and (output.folder or has_same_suffix):
        return set()
    unfit = {"format"} | {name for name in stored if not new.takes(name)}
    if new.most_fps and new is not old:
        unfit.add("fps")
    return unfit


def _clashing(changes: dict[str, Any]) -> set[str]:
    """The stored options that a new one replaces, since it cannot go with them."""
    return {name for pair in CLASHES if set(pair) & set(changes) for name in pair}


def _check_changes(stored: dict[str, Any], changes: dict[str, Any], file: Path) -> None:
    unchanged = set(stored) - set(changes)
    about_training = set(changes) & set(Experiment.names()) - set(PICTURE_OPTIONS)
    if "run" in unchanged and about_training:
        flag = f"--{about_training.pop()}"
        raise InputError(f"{file} shows a saved run, which is already trained, so {flag} cannot apply")
    if "voice" in unchanged and not re.fullmatch(PIPER_NAME, str(stored["voice"])):
        raise InputError(f"{file} was spoken from recordings; name their folder with --voice")


def _with_files_located(stored: dict[str, Any], changes: dict[str, Any], file: Path) -> dict[str, Any]:
    """With a path for each reference to a file, unless a change replaces it."""
    located = dict(stored)
    for name in ("data", "run"):
        if name in stored and name not in changes:
            located[name] = _locate(stored[name], name, file)
    match stored.get("vary"):
        case None:
            pass
        case [str(name), list(values)] if name in STORED:
            if name == "data" and "vary" not in changes:
                located["vary"] = [name, [_locate(value, name, file) for value in values]]
        case _:
            raise InputError("its recipe is damaged")
    return located


def _parse(file: Path) -> dict[str, Any]:
    """A render's metadata, in today's format, if it holds a recipe that can be used."""
    text = read_metadata(file)
    try:
        metadata = json.loads(text)
    except (ValueError, RecursionError):
        metadata = None
    match metadata:
        case {"xorjax": int(version)} if version > VERSION:
            raise InputError(f"{file} was made by a newer xorjax, in recipe format {version}; upgrade to rerun it")
        case {"xorjax": 1 | 2, "lecture": str(name)}:
            built_in = metadata.get("built_in", "xor")  # format 1 had no other
            source = f"the lecture file {quoted(name)}" if name else f"the built-in lecture {quoted(built_in)}"
            raise InputError(f"{file} was made from {source}; remake it with xorjax lecture, which takes --seed too")
        case {"xorjax": 1 | 2, "unstorable": str(reason)}:
            shortened = quoted(reason)[1:-1]  # without its quotation marks
            raise InputError(f"{file} was made with {shortened}, which a recipe cannot hold; run that code again")
        case {"xorjax": 1 | 2, "scene": str(scene), "options": dict(options)}:
            try:
                _check_names_no_file(scene, options)
            except InputError as error:
                raise InputError(f"{file}: cannot use its recipe: {error}") from None
            return _from_format_1(metadata) if metadata["xorjax"] == 1 else metadata
    raise InputError(f"{file} carries no xorjax recipe; was it edited or converted since it was rendered?")


def _check_names_no_file(scene: str, options: dict[str, Any]) -> None:
    """A stored recipe may lead to a file only through `_locate`."""
    check_names(options, sorted(STORED))
    theme = options.get("theme", "dark")
    is_safe_theme = isinstance(theme, dict) or theme in tuple(THEMES)
    if scene not in catalogue.SCENES or not is_safe_theme:
        raise InputError("it names a scene or a theme that is not built in")
    if not isinstance(options.get("captions", {}), dict):
        raise InputError("it names a words file")


def _from_format_1(metadata: dict[str, Any]) -> dict[str, Any]:
    """In format 1, a missing rate meant the optimiser's usual one even for squared error, and x1 was never a name."""
    options = metadata["options"]
    if isinstance(options.get("features"), str) and isinstance(options.get("data"), dict):
        subscripted = re.sub(r"\b[xX]\d+", lambda name: name[0].translate(SUBSCRIPTS), options["features"])
        options = options | {"features": subscripted}
    optimizer = str(options.get("optimizer"))
    if options.get("loss") == "squared" and optimizer in FORMAT_1_RATES:
        options = {"lr": FORMAT_1_RATES[optimizer]} | options
    return metadata | {"options": options}


def _locate(value: Any, option: str, render: Path) -> str:
    """A built-in's name as it is, or the file of this name and hash, here or beside the render."""
    match value:
        case str(name) if option == "data" and name in NAMED_DATA:
            return name
        case {"file": str(name), "sha256": str(wanted)} if _is_bare_name(name):
            found = [place for place in (Path.cwd() / name, render.parent / name) if os.path.exists(place)]
            for place in found:
                if _digest(place) == wanted:
                    return str(place.absolute())
            state = "has changed since" if found else "is not here or beside it"
            raise InputError(f"it was made from {quoted(name)}, which {state}. Name the file to use with --{option}.")
    raise InputError("its recipe is damaged")


def _is_bare_name(name: str) -> bool:
    """Whether it names a file in a folder, and leads to no other folder."""
    return name == Path(name).name and name.strip(".") != "" and name.isprintable()
