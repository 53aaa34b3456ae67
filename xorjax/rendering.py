"""From a recipe to its files."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from xorjax import stored_recipe
from xorjax.clip import Clip
from xorjax.core import trainer
from xorjax.errors import InputError
from xorjax.export import check_destination
from xorjax.export.notes import read_note
from xorjax.recipe import Recipe
from xorjax.workers import run_all
from xorjax.writing import write


class BatchError(Exception):
    """Some renders of a batch failed. `clip` holds the others, and `failures` the error for each missing file."""

    def __init__(self, clip: Clip, failures: dict[Path, Exception]) -> None:
        super().__init__("\n".join(f"{path}: {str(error) or type(error).__name__}" for path, error in failures.items()))
        self.clip, self.failures = clip, failures


def render(scene: str | os.PathLike[str], *, executor: Executor | None = None, **options: Any) -> Clip:
    """Train and animate. The keywords are the experiment and output options, and `run`, `seeds` and `vary`.

    A batch runs on `executor`, or else on all cores.
    """
    return produce(Recipe.build(str(scene), **options), executor)


def rerun(file: str | os.PathLike[str], *, executor: Executor | None = None, **changes: Any) -> Clip:
    """Render again what made `file`, with these options changed."""
    return produce(stored_recipe.from_file(file, changes), executor)


def produce(recipe: Recipe, executor: Executor | None = None) -> Clip:
    recipe.check()
    if recipe.output.voice:
        from xorjax.voice import check_voice

        check_voice(recipe.output.voice)
    recipe = settled(recipe)
    if not recipe.is_batch and executor is None:
        check_destination(recipe.output.kind, recipe.destination)
        if recipe.run is None:
            trainer.get_ready(None if "run" in recipe.scene.refuses else recipe.experiment, recipe.model)
        return write(recipe, recipe.destination, stored_recipe.to_note(recipe))
    return _produce_all(recipe.batch(), executor)


def settled(recipe: Recipe) -> Recipe:
    """With a number in place of a seed that was asked for by its ending."""
    if isinstance(recipe.experiment.seed, int):
        return recipe
    from xorjax.core.sweeping import settle_seed

    return replace(recipe, experiment=settle_seed(recipe.experiment))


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
            clips[path] = replace(result, files=[path.with_name(file.name) for file in result.files])
    clip = sum(clips.values(), Clip([], []))
    if failures:
        raise BatchError(clip, failures)
    return clip
