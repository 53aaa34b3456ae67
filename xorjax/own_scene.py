"""Finding the scene in a user's Python file."""

import hashlib
import importlib.util
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from xorjax.errors import InputError, unknown
from xorjax.files import digest, readable


def is_own(scene: str) -> bool:
    return scene.lower().endswith(".py") or ".py:" in scene.lower()


def load(scene: str) -> tuple[Path, type]:
    """The file and class of `my_scene.py` or `my_scene.py:Name`."""
    name, _, wanted = (scene, "", "") if scene.lower().endswith(".py") else scene.rpartition(":")
    path = readable(name).absolute()
    module = _module(path, digest(path))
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
    return path, scenes[wanted or next(iter(scenes))]


@lru_cache(maxsize=16)
def _module(path: Path, version: str) -> Any:
    name = "xorjax_scene_" + hashlib.sha256(f"{path}{version}".encode()).hexdigest()[:12]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # for its own helpers
    spec.loader.exec_module(module)
    return module
