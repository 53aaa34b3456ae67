"""From a recipe to its files."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from xorjax import stored_recipe
from xorjax.clip import Clip
from xorjax.errors import InputError
from xorjax.export import check_destination, open_sink
from xorjax.export.notes import read_note
from xorjax.recipe import Recipe
from xorjax.workers import run_all

if TYPE_CHECKING:
    from xorjax.export.sink import Sink
    from xorjax.stage.storyboard import Storyboard


class BatchError(Exception):
    """Some renders of a batch failed. `clip` holds the others, and `failures` the error for each missing file."""

    def __init__(self, clip: Clip, failures: dict[Path, Exception]) -> None:
        super().__init__("\n".join(f"{path}: {str(error) or type(error).__name__}" for path, error in failures.items()))
        self.clip, self.failures = clip, failures


def render(scene: str, *, executor: Executor | None = None, **options: Any) -> Clip:
    """Train and animate. The keywords are the experiment and output options, and `run`, `seeds` and `vary`.

    A batch runs on `executor`, or else on all cores.
    """
    return produce(Recipe.build(scene, **options), executor)


def rerun(file: str | os.PathLike[str], *, executor: Executor | None = None, **changes: Any) -> Clip:
    """Render again what made `file`, with these options changed."""
    return produce(stored_recipe.from_file(file, changes), executor)


def produce(recipe: Recipe, executor: Executor | None = None) -> Clip:
    recipe.check()
    if isinstance(recipe.experiment.seed, str):
        from xorjax.core.sweeping import settle_seed

        recipe = replace(recipe, experiment=settle_seed(recipe.experiment))
    if not recipe.is_batch and executor is None:
        check_destination(recipe.output.kind, recipe.destination)
        return write(recipe, recipe.destination, stored_recipe.to_note(recipe))
    return _produce_all(recipe.batch(), executor)


def _produce_all(recipes: list[Recipe], executor: Executor | None) -> Clip:
    clips, jobs = {}, {}
    for recipe in recipes:
        path, note = recipe.destination, stored_recipe.to_note(recipe)
        check_destination(recipe.output.kind, path)
        clips[path] = Clip([path], [], recipe.seeds, [path])
        with suppress(InputError):  # no such file yet, or not one of ours
            if read_note(path) == note:
                continue
        jobs[path] = (recipe, path.absolute(), note)
    failures = {}
    for path, result in zip(jobs, run_all(write, list(jobs.values()), executor, "rendering")):
        if isinstance(result, BaseException):
            failures[path] = result
            del clips[path]
        else:
            clips[path] = replace(result, files=[path])
    clip = sum(clips.values(), Clip([], []))
    if failures:
        raise BatchError(clip, failures)
    return clip


def write(recipe: Recipe, path: Path, note: str) -> Clip:
    with open_sink(recipe.output.kind, path, recipe.output.screen, note) as sink:
        scene = perform(recipe, sink)
    return Clip([path], scene.captions, recipe.seeds)


def perform(recipe: Recipe, sink: "Sink") -> "Storyboard":
    """Play the recipe's scene into `sink`."""
    from xorjax.stage.settings import configured

    scene_class = resolve_name(recipe.scene.home)
    with configured(recipe.output.screen):
        scene = scene_class(recipe, sink)
        scene.render()
    return scene
