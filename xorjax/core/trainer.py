"""Training on request, here or in a helper process.

Importing JAX and compiling take as long as importing Manim. A helper does them on the other core meanwhile.
"""

import gc
import importlib
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from xorjax.experiment import Experiment
from xorjax.files import cache_folder
from xorjax.model.model import Model
from xorjax.model.run import Run

_helper: Any = None
_ahead: dict[Experiment, Any] = {}


@contextmanager
def helping(ahead: Experiment | None) -> Iterator[None]:
    """Train in a helper within this block, starting at once on `ahead`. Only a program that owns its process may."""
    global _helper
    with multiprocessing.get_context("spawn").Pool(1, _start) as pool:
        _helper = pool
        if ahead:
            _ahead[ahead] = pool.apply_async(_call, ("training:fit", ahead))
        try:
            yield
        finally:
            _helper = None
            _ahead.clear()


def fit(experiment: Experiment, model: Model | None = None) -> Run:
    """The run of `experiment`, cut short if it diverges."""
    waiting = next(
        (
            result
            for early, result in _ahead.items()
            if isinstance(experiment.data, str) and experiment.init is None and early == experiment
        ),
        None,
    )
    run = waiting.get() if waiting else call("training:fit", experiment, model)
    return replace(run, model=model) if model else run  # views share their grids through the model's identity


def call(function: str, *arguments: Any) -> Any:
    """A function of the core, as `module:name`."""
    return _helper.apply(_call, (function, *arguments)) if _helper else _call(function, *arguments)


def _call(function: str, *arguments: Any) -> Any:
    return resolve_name(f"xorjax.core.{function}")(*arguments)


def _start() -> None:
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which would outlive this process
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends it
    gc.set_threshold(100_000, 20, 100)
    # Compiled programs are kept on disk. One that cannot be read or written is just compiled again.
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(cache_folder("compiled")))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")
    warnings.filterwarnings("ignore", "Error (reading|writing) persistent compilation cache")
    importlib.import_module("xorjax.core.training")
