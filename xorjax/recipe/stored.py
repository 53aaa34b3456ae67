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
from xorjax.export.formats import SUFFIXES
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import NAMED_DATA, Experiment
from xorjax.recipe.inputs import recording_digests
from xorjax.recipe.metadata import read_metadata
from xorjax.recipe.options import check_names
from xorjax.recipe.output import CLASHES, FORMAT_OPTIONS, PIPER_NAME, Output
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import THEMES
from xorjax.recipe.variation import Variation
from xorjax.system.digests import code_version, digest_of
from xorjax.system.files import digest, readable
from xorjax.words import own_share

VERSION = 2
FORMAT_1_RATES = {"sgd": 0.5, "momentum": 0.1}
STORED = {*Experiment.names(), *Output.names(), *Variation.names(), "run"} - {"output", "init"}


class Unstorable(Exception):
    """Its message names what a recipe cannot hold."""


def to_metadata(recipe: Recipe) -> str:
    note: dict[str, Any] = {"xorjax": VERSION, "scene": recipe.scene.name}
    try:
        note["options"] = _options(recipe)
    except Unstorable as reason:
        note["unstorable"] = str(reason)
    made_from = digest_of([recipe.fingerprint, recording_digests(recipe)])
    return json.dumps(note | {"made": [made_from[:32], code_version()]})


def _options(recipe: Recipe) -> dict[str, Any]:
    options = recipe.output.settings() | {"format": recipe.output.kind}
    if recipe.scene.file:
        raise Unstorable("a scene file of its own")
    if recipe.output.captions:
        options["captions"] = own_share(recipe.output.captions, recipe.scene.name)
    if recipe.output.voice and not re.fullmatch(PIPER_NAME, recipe.output.voice):
        options["voice"] = {"recordings": True}
    if recipe.run is not None:
        if recipe.run_file is None:
            raise Unstorable("a run passed from Python")
        options["run"] = _reference(recipe.run_file)
    else:
        options |= {name: _plain(name, value) for name, value in recipe.experiment.settings().items()}
    if seeds := recipe.many.seeds:
        options["seeds"] = list(seeds)
    if vary := recipe.many.vary:
        options["vary"] = [vary.option, [_plain(vary.option, value) for value in vary.values]]
        options.pop(vary.option, None)
    return {name: value for name, value in options.items() if name in STORED}


def _plain(name: str, value: Any) -> Any:
    if name == "data" and not isinstance(value, str):
        raise Unstorable(f"{'a data frame' if sources.is_frame(value) else 'arrays'} passed from Python")
    if name == "optimizer" and not isinstance(value, str):
        raise Unstorable("an Optax optimizer passed from Python")
    if name == "init":
        raise Unstorable("starting weights passed from Python")
    return _reference(value) if name == "data" and value not in NAMED_DATA else value


def _reference(path: str) -> dict[str, str]:
    return {"file": Path(path).absolute().name, "sha256": _digest(Path(path).expanduser())}


def _digest(path: Path) -> str:
    return digest(readable(images.files_in(path)[0] if path.is_dir() else path, 2**62))


def from_file(path: str | os.PathLike[str], changes: dict[str, Any]) -> Recipe:
    """The recipe that made the render at `path`, with `changes`."""
    file = Path(os.fspath(path) if isinstance(path, os.PathLike) else str(path)).expanduser()
    changes = {name: value for name, value in changes.items() if value is not None}
    note = _parse(file)
    stored = _for_format(note["options"], changes)
    for pair in CLASHES:  # a new option replaces a stored one that it cannot go with
        if set(pair) & set(changes):
            stored = {name: value for name, value in stored.items() if name not in pair}
    if "run" in stored and "run" not in changes and (asked := set(changes) & set(Experiment.names())):
        raise InputError(f"{file} shows a saved run, which is already trained, so --{asked.pop()} cannot apply")
    if "voice" in stored and "voice" not in changes and not re.fullmatch(PIPER_NAME, str(stored["voice"])):
        raise InputError(f"{file} was spoken from recordings; name their folder with --voice")
    try:
        for name in {"data", "run"} & set(stored) - set(changes):
            stored[name] = _locate(stored[name], name, file)
        match stored.get("vary"):
            case None:
                pass
            case [str(name), list(values)] if name in STORED:
                located = (
                    [_locate(value, name, file) for value in values]
                    if name == "data" and "vary" not in changes
                    else values
                )
                stored["vary"] = [name, located]
            case _:
                raise InputError("its recipe is damaged")
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    recipe = Recipe.build(note["scene"], stored, **changes)
    if not {"seeds", "vary"} & set(changes) and recipe.is_batch:  # one file is made by one file's recipe
        raise InputError(f"{file}: its recipe is damaged")
    return recipe


def _for_format(stored: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Without the options that a newly chosen format has no use for."""
    output = Output(output=changes.get("output"), format=changes.get("format"), step=changes.get("step"))
    chosen = "format" in changes or "step" in changes
    if not chosen and (output.folder or SUFFIXES[output.kind] == SUFFIXES.get(str(stored.get("format")))):
        return dict(stored)
    kind = output.kind
    unfit = {"format"} | {name for name, kinds in FORMAT_OPTIONS.items() if kind not in kinds}
    if kind == "gif" and stored.get("format") != "gif":
        unfit.add("fps")
    return {name: value for name, value in stored.items() if name not in unfit}


def _parse(file: Path) -> dict[str, Any]:
    text = read_metadata(file)
    try:
        note = json.loads(text)
    except (ValueError, RecursionError):
        note = None
    match note:
        case {"xorjax": int(version)} if version > VERSION:
            raise InputError(f"{file} was made by a newer xorjax, in recipe format {version}; upgrade to rerun it")
        case {"xorjax": 1 | 2, "lecture": str(name)}:
            source = f"the lecture file {quoted(name)}" if name else "the built-in lecture"
            raise InputError(f"{file} was made from {source}; remake it with xorjax lecture, which takes --seed too")
        case {"xorjax": 1 | 2, "unstorable": str(reason)}:
            raise InputError(
                f"{file} was made with {quoted(reason)[1:-1]}, which a recipe cannot hold; run that code again"
            )
        case {"xorjax": 1 | 2, "scene": str(scene), "options": dict(options)}:
            theme = options.get("theme", "dark")
            try:  # nothing in it may name a file, but through _locate
                check_names(options, sorted(STORED))
                if scene not in catalogue.SCENES or not (isinstance(theme, dict) or theme in tuple(THEMES)):
                    raise InputError("it names a scene or a theme that is not built in")
                if not isinstance(options.get("captions", {}), dict):
                    raise InputError("it names a words file")
            except InputError as error:
                raise InputError(f"{file}: cannot use its recipe: {error}") from None
            return _from_format_1(note) if note["xorjax"] == 1 else note
    raise InputError(f"{file} carries no xorjax recipe; was it edited or converted since it was rendered?")


def _from_format_1(note: dict[str, Any]) -> dict[str, Any]:
    """In format 1, a missing rate meant the optimiser's usual one even for squared error."""
    options = note["options"]
    optimizer = str(options.get("optimizer"))
    if options.get("loss") == "squared" and optimizer in FORMAT_1_RATES:
        options = {"lr": FORMAT_1_RATES[optimizer]} | options
    return note | {"options": options}


def _locate(value: Any, option: str, render: Path) -> str:
    """A built-in's name as it is, or the file of this name and hash, here or beside the render."""
    match value:
        case str(name) if option == "data" and name in NAMED_DATA:
            return name
        case {"file": str(name), "sha256": str(wanted)} if (
            name == Path(name).name and name.strip(".") and name.isprintable()
        ):
            found = [place for place in (Path.cwd() / name, render.parent / name) if os.path.exists(place)]
            for place in found:
                if _digest(place) == wanted:
                    return str(place.absolute())
            state = "has changed since" if found else "is not here or beside it"
            raise InputError(f"it was made from {quoted(name)}, which {state}. Name the file to use with --{option}.")
    raise InputError("its recipe is damaged")
