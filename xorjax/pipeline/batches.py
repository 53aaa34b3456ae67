"""One recipe spread over many files, rendered on all cores."""

import re
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from xorjax import limits
from xorjax.core.trainers import IN_PROCESS
from xorjax.errors import InputError
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.workers import run_all
from xorjax.pipeline.writing import check_files, write
from xorjax.recipe import own_scene, stored
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.metadata import read_metadata
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.variation import Variation, Vary, display_value
from xorjax.system.user_files import is_untouched, report_kept


class BatchError(Exception):
    """Some renders of a batch failed. `clip` holds the others, and `failures` the error for each missing file."""

    def __init__(self, clip: Clip, failures: dict[Path, Exception]) -> None:
        super().__init__("\n".join(f"{path}: {str(error) or type(error).__name__}" for path, error in failures.items()))
        self.clip, self.failures = clip, failures


def members(recipe: Recipe) -> list[Recipe]:
    """One recipe for each file. What the scene does not show together is spread over files."""
    if not recipe.is_batch:
        return [recipe]
    seeds = None if recipe.shows_seeds else recipe.many.seeds
    vary = None if "vary" in recipe.scene.together else recipe.many.vary
    experiments = recipe.experiments if vary else [recipe.experiment]
    if (count := len(seeds or [0]) * len(experiments)) > limits.BATCH:
        raise InputError(f"a batch writes at most {limits.BATCH:,} files, not {count:,}")
    together = Variation(None if seeds else recipe.many.seeds, None if vary else recipe.many.vary)
    found = []
    for index, experiment in enumerate(experiments):
        setting = replace(recipe, experiment=experiment, many=together, tag=_tag(vary, index))
        for seed in seeds or [int(experiment.seed)]:
            output = replace(recipe.output, output=_path(recipe.output, setting.tag, seed))
            found.append(replace(setting, experiment=replace(experiment, seed=seed), output=output))
            vars(found[-1])["model"] = setting.model  # the seed does not change the data: read it once
    return found


def _tag(vary: Vary | None, index: int) -> str:
    """What tells one varied value's files from the others'."""
    label = f"{vary.option}-{display_value(vary.values[index])}" if vary and vary.option != "seed" else ""
    safe = re.sub(r"[^\w.,+-]+", "_", label)[:60]
    return safe if safe == label else f"{safe}-{index + 1}"


def _path(output: Output, tag: str, seed: int) -> str | None:
    if output.folder is not None:
        return output.output
    path = Path(output.output or "")
    return str(path.with_name("-".join(filter(None, [path.stem, tag, f"seed{seed}"])) + path.suffix))


def produce_all(batch: Recipe, executor: Executor | None) -> Clip:
    clips, jobs = {}, {}
    inputs = files_read_by(batch)
    for recipe in members(batch):
        path, note = recipe.destination, stored.to_metadata(recipe)
        check_files(recipe, inputs)
        clips[path] = Clip([path], [], recipe.seeds, [path])
        if not _is_finished(recipe, path, note):
            jobs[path] = (recipe, path.absolute(), note)
    failures = {}
    for path, result in zip(jobs, run_all(_write_afresh, list(jobs.values()), executor, "rendering")):
        if isinstance(result, BaseException):
            failures[path] = result
            del clips[path]
        else:
            clips[path] = replace(result, files=[path.with_name(file.name) for file in result.files])
    clip = sum(clips.values(), Clip([], []))
    for kept in clip.kept:
        report_kept(kept)
    if failures:
        raise BatchError(clip, failures)
    return clip


def _is_finished(recipe: Recipe, path: Path, note: str) -> bool:
    if recipe.scene.file:  # a user's own scene may read anything
        return False
    try:
        return read_metadata(path) == note and is_untouched(path)
    except InputError:  # no such file yet, or not one of ours
        return False


def _write_afresh(recipe: Recipe, path: Path, note: str) -> Clip:
    own_scene.forget()  # a worker may have run an earlier version of it
    return write(recipe, path, note, IN_PROCESS)
