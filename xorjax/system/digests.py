"""Digests that tell whether finished work is still up to date."""

import hashlib
import json
import os
from functools import cache
from importlib.metadata import distributions
from typing import Any

import numpy as np

from xorjax.system.files import digest, source_folders

LIBRARIES = (  # those that train, draw, speak or encode
    *("jax", "jaxlib", "optax", "numpy", "scipy"),
    *("manim", "pycairo", "contourpy", "numba", "typst", "fontpkg-inter"),
    *("piper-tts", "onnx", "onnxruntime"),
    *("av", "pillow"),
)
VERSION_LENGTH = 16  # hexadecimal digits


def digest_of(value: Any) -> str:
    """The SHA-256 of a value.

    Args:
        value: What JSON can hold, and arrays. Anything else, such as an Optax transformation, cannot be compared,
            so it never gives the same digest twice.
    """
    return hashlib.sha256(json.dumps(value, default=_stand_in).encode()).hexdigest()


def _stand_in(value: Any) -> Any:
    """What is hashed in place of a `value` that JSON cannot hold."""
    if not isinstance(value, np.ndarray):
        return os.urandom(16).hex()
    by_columns = value.flags.f_contiguous  # as images are, which are too large to copy
    cells = value.ravel("F" if by_columns else "C")
    return [value.dtype.str, value.shape, by_columns, hashlib.sha256(cells.data).hexdigest()]


@cache
def code_version() -> str:
    """A digest of every file of xorjax, and of the versions of the libraries that shape its results."""
    files = [
        (file.relative_to(folder).as_posix(), digest(file))
        for folder in source_folders()
        for file in sorted(folder.rglob("[!.]*"))
        if file.parent.name != "__pycache__" and file.is_file()
    ]
    versions = {name: [found.version for found in distributions(name=name)][:1] for name in LIBRARIES}
    return digest_of([files, versions])[:VERSION_LENGTH]
