"""Show a class how a model learns: JAX trains it, Manim animates it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xorjax.core.sweeping import sweep as sweep
    from xorjax.core.training import train as train
    from xorjax.errors import InputError as InputError
    from xorjax.lectures.making import lecture as lecture
    from xorjax.model.divergence import Diverged as Diverged
    from xorjax.model.loading import load as load
    from xorjax.model.run import Run as Run
    from xorjax.model.snapshot import Snapshot as Snapshot
    from xorjax.pipeline.batches import BatchError as BatchError
    from xorjax.pipeline.clip import Clip as Clip
    from xorjax.pipeline.rendering import render as render
    from xorjax.pipeline.rendering import rerun as rerun
    from xorjax.recipe.importing import from_weights as from_weights
    from xorjax.stage.stage import Stage as Stage
    from xorjax.story.beat import Cue as Cue
    from xorjax.story.storyboard import Storyboard as Storyboard

# JAX and Manim take seconds to import, so each name loads on first use.
_HOMES = {
    "BatchError": "pipeline.batches",
    "Clip": "pipeline.clip",
    "Cue": "story.beat",
    "Diverged": "model.divergence",
    "InputError": "errors",
    "Run": "model.run",
    "Snapshot": "model.snapshot",
    "Stage": "stage.stage",
    "Storyboard": "story.storyboard",
    "from_weights": "recipe.importing",
    "lecture": "lectures.making",
    "load": "model.loading",
    "render": "pipeline.rendering",
    "rerun": "pipeline.rendering",
    "sweep": "core.sweeping",
    "train": "core.training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'xorjax' has no attribute {name!r}")
    module = importlib.import_module(f"xorjax.{_HOMES[name]}")
    return getattr(module, name)


def __dir__() -> list[str]:
    return __all__
