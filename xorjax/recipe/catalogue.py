"""How to find the entry for any scene: a built-in one, a user's own, or a lecture's card or bridge."""

import copyreg
import os
from dataclasses import replace
from typing import Any

from xorjax.errors import InputError, unknown
from xorjax.recipe import own_scene
from xorjax.recipe.built_in import ENTRIES
from xorjax.recipe.entry import Entry
from xorjax.recipe.options import normal_name

SceneLike = str | os.PathLike[str] | type

SCENES = {entry.name: entry for entry in ENTRIES}
CARD = Entry("card", "", "A lecture's title or chapter card", panels=(), needs=())
BRIDGE = Entry("bridge", "", "From one part of a lecture to the next", panels=(), needs=())
_NEEDS_BEATS = ("beats", "step", "panels", "title", "no_title", "no_captions", "voice")


def entry_of(kind: type) -> Entry:
    """The entry for a user's own scene, whose class is `kind`."""
    defaults = dict(getattr(kind, "defaults", {}))
    base = SCENES.get(getattr(kind, "name", ""))
    if base:  # a scene based on a built-in one, or copied from it, keeps that one's defaults and needs
        inherited = tuple(name for name in base.two_input_defaults if name not in defaults)
        defaults = base.defaults | defaults
        base = replace(base, linear_for_one_input=base.linear_for_one_input and "hidden" not in defaults)
        return replace(base, name=kind.__name__, defaults=defaults, two_input_defaults=inherited, scene_class=kind)
    refuses = () if hasattr(kind, "story") else _NEEDS_BEATS
    return Entry(
        kind.__name__, group="", summary="", panels=(), defaults=defaults, needs=(), refuses=refuses, scene_class=kind
    )


def find(scene: SceneLike) -> Entry:
    """The entry for a `scene`: a built-in one's name, a path such as my_scene.py or my_scene.py:Name, or a class."""
    if isinstance(scene, type):
        if not hasattr(scene, "construct"):
            raise InputError(f"{scene.__name__} is not a scene; base it on xorjax.Stage")
        return entry_of(scene)
    if not isinstance(scene, str | os.PathLike):
        raise InputError(f"give a scene's name, its file or its class, not an object of type {type(scene).__name__}")
    name = os.fspath(scene)
    if own_scene.names_a_file(name):
        path, kind = own_scene.load(name)
        return replace(entry_of(kind), file=str(path), scene_class=None)  # each process loads the file for itself
    if normal_name(name) not in SCENES:
        raise unknown("scene", name, SCENES)
    return SCENES[normal_name(name)]


def _pickled(entry: Entry) -> Any:
    """A built-in's needs are lambdas, which cannot travel to a worker, so the worker looks the entry up again."""
    if entry.scene_class is not None:
        return entry_of, (entry.scene_class,)
    if SCENES.get(entry.name) is entry:
        return find, (entry.name,)
    return entry.__reduce__()


copyreg.pickle(Entry, _pickled)
