"""Finding the scene in a user's Python file."""

import hashlib
import importlib.util
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from xorjax.errors import InputError, unknown
from xorjax.system.files import checked_file, digest

_loaded: dict[tuple[Path, str], "_SceneFile"] = {}  # one at most, since two scenes' helpers may share a name
_first_seen: WeakKeyDictionary[ModuleType, str] = WeakKeyDictionary()  # digests of modules that the caller imported


def names_a_file(scene: str) -> bool:
    """Whether `scene` names a Python file, and not a built-in scene."""
    return scene.lower().endswith(".py") or ".py:" in scene.lower()


def load(scene: str) -> tuple[Path, type]:
    """The file and the class that `scene` names, as `my_scene.py` or `my_scene.py:Name`."""
    name, wanted = _split(scene)
    scene_file = _scene_file(name)
    module = scene_file.run()
    defined = (
        value for value in vars(module).values() if isinstance(value, type) and value.__module__ == module.__name__
    )
    scenes = {kind.__name__: kind for kind in defined if hasattr(kind, "construct")}
    if not scenes:
        raise InputError(f"{name} defines no scene; write a class based on xorjax.Stage")
    if not wanted and len(scenes) > 1:
        raise InputError(f"{name} defines {', '.join(scenes)}; choose one, as in {name}:{next(iter(scenes))}")
    if wanted and wanted not in scenes:
        raise unknown("scene", wanted, scenes)
    return scene_file.path, scenes[wanted or next(iter(scenes))]


def manim_config(scene: str) -> Any:
    """Manim's configuration as the file that `scene` names leaves it, with such settings as its background."""
    name, _ = _split(scene)
    scene_file = _scene_file(name)
    scene_file.run()
    return scene_file.config


def _split(scene: str) -> tuple[str, str]:
    """The file's name, and the class's if there is one."""
    if scene.lower().endswith(".py"):
        return scene, ""
    name, _, wanted = scene.rpartition(":")
    return name, wanted


def _scene_file(name: str) -> "_SceneFile":
    path = checked_file(name).absolute()
    key = (path, digest(path))
    if key not in _loaded:
        forget()
        _loaded[key] = _SceneFile(path)
    return _loaded[key]


def forget() -> None:
    """Have the next `load` run the scene's file again, and the modules that it imports from its folder."""
    while _loaded:
        _, scene_file = _loaded.popitem()
        scene_file.unload()


class _SceneFile:
    """A scene's file, and what running it adds to this process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = "xorjax_scene_" + hashlib.sha256(bytes(path)).hexdigest()[:12]
        self.module: ModuleType | None = None
        self.callers_modules = self._unedited_neighbours()
        sys.path.append(str(path.parent))  # for its own helpers
        importlib.invalidate_caches()

    def run(self) -> ModuleType:
        import manim  # as the file itself is about to

        if self.module is None:
            spec = importlib.util.spec_from_file_location(self.name, self.path)
            assert spec and spec.loader
            module = importlib.util.module_from_spec(spec)
            sys.modules[self.name] = module
            with manim.tempconfig({}):  # what one file sets must not reach the next scene
                spec.loader.exec_module(module)
                self.config = manim.config.copy()
            self.module = module
        return self.module

    def unload(self) -> None:
        for name in {self.name, *self._neighbours()} - self.callers_modules:
            _drop(name)
        with suppress(ValueError):
            sys.path.remove(str(self.path.parent))

    def _unedited_neighbours(self) -> set[str]:
        """Modules that the caller has imported stay, with whatever it has set in them, until one is edited."""
        neighbours = self._neighbours()
        first = {name: _first_seen.setdefault(sys.modules[name], version) for name, version in neighbours.items()}
        if first == neighbours:
            return set(neighbours)
        for name in neighbours:
            _drop(name)
        return set()

    def _neighbours(self) -> dict[str, str]:
        """A digest of each module that was imported from the scene's folder. An environment in there does not count."""
        folder = self.path.parent.resolve()
        names = {entry.stem for entry in folder.glob("*")} - {"xorjax", "__main__"}
        found = {}
        for name, module in list(sys.modules.items()):
            package = name.partition(".")[0]
            if package not in names:
                continue
            file = getattr(module, "__file__", None)
            for place in map(Path, [file] if file else getattr(module, "__path__", ())):
                homes = [home for home in (place, *place.parents) if home.stem == package]
                if any(home.parent.resolve() == folder for home in homes):
                    found[name] = digest(place) if place.is_file() else ""
        return found


def _drop(name: str) -> None:
    file = getattr(sys.modules.pop(name, None), "__file__", None)
    if file and file.endswith(".py"):
        # Python would trust the bytecode after an edit that keeps the file's length and falls in the same second.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(file)).unlink()
