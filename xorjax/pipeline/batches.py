"""One recipe spread over many files, rendered on all cores."""

import re
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from xorjax import limits
from xorjax.core.trainers import IN_PROCESS
from xorjax.errors import InputError
from xorjax.export.tracks import warn_of_left_out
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
from xorjax.words.rewording import warn_of_english

LONGEST_TAG = 60  # characters


class BatchError(Exception):
    """Some renders of a batch failed.

    Args:
        clip: The others.
        failures: The error for each missing file.

    Example:
        try:
            clip = xorjax.render("boundary", seeds=8)
        except xorjax.BatchError as error:
            clip = error.clip
    """

    def __init__(self, clip: Clip, failures: dict[Path, Exception]) -> None:
        lines = [f"{path}: {str(error) or type(error).__name__}" for path, error in failures.items()]
        super().__init__("\n".join(lines))
        self.clip = clip
        self.failures = failures


def spread_over_files(recipe: Recipe) -> Variation:
    """The seeds and the values of `recipe` that its scene does not show together."""
    seeds = None if recipe.shows_seeds else recipe.variation.seeds
    vary = None if "vary" in recipe.scene.shows_together else recipe.variation.vary
    return Variation(seeds=seeds, vary=vary)


def members(recipe: Recipe) -> list[Recipe]:
    """A recipe for each file of `recipe`. What the scene does not show together is spread over files."""
    if not recipe.is_batch:
        return [recipe]
    spread = spread_over_files(recipe)
    shown_together = Variation(
        seeds=None if spread.seeds else recipe.variation.seeds, vary=None if spread.vary else recipe.variation.vary
    )
    experiments = recipe.experiments if spread.vary else [recipe.experiment]
    count = len(experiments) * (len(spread.seeds) if spread.seeds else 1)
    if count > limits.BATCH:
        raise InputError(f"a batch writes at most {limits.BATCH:,} files, not {count:,}")
    found = []
    for index, experiment in enumerate(experiments):
        setting = replace(recipe, experiment=experiment, variation=shown_together, tag=_tag(spread.vary, index))
        for seed in spread.seeds or [int(experiment.seed)]:
            found.append(_with_seed(setting, seed))
    return found


def _with_seed(setting: Recipe, seed: int) -> Recipe:
    output = replace(setting.output, output=_path(setting.output, setting.tag, seed))
    member = replace(setting, experiment=replace(setting.experiment, seed=seed), output=output)
    vars(member)["model"] = setting.model  # the seed does not change the data: read it once
    return member


def _tag(vary: Vary | None, index: int) -> str:
    """What tells one varied value's files from the others'."""
    if not vary or vary.option == "seed":
        return ""
    label = f"{vary.option}-{display_value(vary.values[index])}"
    safe = re.sub(r"[^\w.,+-]+", "_", label)[:LONGEST_TAG]
    return safe if safe == label else f"{safe}-{index + 1}"  # two labels may have become one


def _path(output: Output, tag: str, seed: int) -> str | None:
    """The user's path, with what tells a member from the rest. In a folder, each gets its usual name."""
    if output.folder is not None:
        return output.output
    path = Path(output.output or "")
    stem = "-".join(filter(None, [path.stem, tag, f"seed{seed}"]))
    return str(path.with_name(stem + path.suffix))


def produce_all(batch: Recipe, executor: Executor | None) -> Clip:
    """Render each member of `batch` that is not finished already, on `executor` or else on all cores."""
    clips = {}
    jobs = {}
    inputs = files_read_by(batch)
    for recipe in members(batch):
        path = recipe.destination
        metadata = stored.to_metadata(recipe)
        check_files(recipe, inputs)
        clips[path] = Clip([path], [], recipe.seeds, skipped=[path])
        if not _is_finished(recipe, path, metadata):
            jobs[path] = (recipe, path.absolute(), metadata)  # a worker may be in another folder
    results = run_all(_write_afresh, list(jobs.values()), executor, "rendering", _report_kept_files)
    failures = {}
    for path, result in zip(jobs, results):
        if isinstance(result, BaseException):
            failures[path] = result
            del clips[path]
        else:
            clips[path] = replace(result, files=[path.with_name(file.name) for file in result.files])
    clip = sum(clips.values(), Clip([], []))
    warn_of_left_out(batch.output.kind, clip.left_out)
    warn_of_english(clip.english)
    if failures:
        raise BatchError(clip, failures)
    return clip


def _report_kept_files(clip: Clip) -> None:
    for kept in clip.kept:
        report_kept(kept)


def _is_finished(recipe: Recipe, path: Path, metadata: str) -> bool:
    if recipe.scene.is_own:  # a user's own scene may read anything
        return False
    try:
        return read_metadata(path) == metadata and is_untouched(path)
    except InputError:  # no such file yet, or not one of ours
        return False


def _write_afresh(recipe: Recipe, path: Path, metadata: str) -> Clip:
    own_scene.forget()  # a worker may have run an earlier version of it
    return write(recipe, path, metadata, IN_PROCESS)
