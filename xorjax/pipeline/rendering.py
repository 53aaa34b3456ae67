"""From a recipe to its files."""

import os
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from xorjax.core.run_cache import CACHING
from xorjax.core.trainers import IN_PROCESS
from xorjax.export.tracks import warn_of_left_out
from xorjax.pipeline.batches import produce_all
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.spreading import Helpers, can_spread
from xorjax.pipeline.student_page import produce_page
from xorjax.pipeline.writing import check_files, write
from xorjax.recipe import own_scene, stored
from xorjax.recipe.catalogue import SceneLike
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.recipe import Recipe
from xorjax.system.user_files import report_kept
from xorjax.words.rewording import warn_of_english


def render(scene: SceneLike, *, executor: Executor | None = None, **options: Any) -> Clip:
    """Train a model and animate it.

    Args:
        scene: A built-in scene's name, a Python file of your own, or a scene class.
        executor: What renders the files of a batch, or helps to draw a long video. By default, a process on each core.
        **options: The experiment and output options, and `run`, `seeds` and `vary`.

    Example:
        xorjax.render("hidden-units", seed=3, output="units.gif")
    """
    own_scene.forget()
    return produce(Recipe.build(scene, **options), executor)


def rerun(file: str | os.PathLike[str], *, executor: Executor | None = None, **changes: Any) -> Clip:
    """Render again what made a file.

    Args:
        file: A video, GIF, PNG, SVG or PDF that xorjax rendered.
        executor: As for `render`.
        **changes: The options that are to differ.

    Example:
        xorjax.rerun("units.gif", seed="stuck", output="stuck.gif")
    """
    return produce(stored.from_file(file, changes), executor)


def produce(recipe: Recipe, executor: Executor | None = None) -> Clip:
    """Check a `recipe` and write its files. The work is shared out on `executor`, or else on all cores."""
    recipe.check()
    if recipe.output.voice:
        from xorjax.story.voice import check_voice

        check_voice(recipe.output.voice)
    is_page = recipe.output.file_format.gathers_runs
    if is_page or not recipe.is_batch:  # before the search for a seed
        check_files(recipe, files_read_by(recipe))
    # The search for a seed brings JAX into this process, and then a helper would save nothing.
    trainer = CACHING if isinstance(recipe.experiment.seed, int) else IN_PROCESS
    recipe = with_seed_settled(recipe)
    if is_page:
        return produce_page(recipe, executor)
    if recipe.is_batch or (executor is not None and not can_spread(recipe)):
        return produce_all(recipe, executor)
    if recipe.run is None:
        trainer.prepare(recipe.experiment, recipe.model, as_given="run" not in recipe.scene.refuses)
    clip = write(recipe, recipe.destination, stored.to_metadata(recipe), trainer, helpers=Helpers(executor))
    for kept in clip.kept:
        report_kept(kept)
    warn_of_left_out(recipe.output.kind, clip.left_out)
    warn_of_english(clip.english)
    return clip


def with_seed_settled(recipe: Recipe) -> Recipe:
    """The `recipe` with a number in place of a seed that was asked for by its ending."""
    if isinstance(recipe.experiment.seed, int):
        return recipe
    from xorjax.core.seed_search import settle_seed

    return replace(recipe, experiment=settle_seed(recipe.experiment))
