"""One video drawn on all cores. Each process plays the whole scene, and draws the segments that it claims."""

import importlib
import logging
import math
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from xorjax.core.remembering import RememberingTrainer
from xorjax.core.trainers import Trainer, can_send
from xorjax.export.opening import open_segments, video_class
from xorjax.export.screen import Screen
from xorjax.export.segments import SEGMENT_FRAMES, Claims, segment_files
from xorjax.export.slide import Slide
from xorjax.pipeline.workers import MOST_WORKERS, cancel_waiting, own_workers, usable_cores
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe
from xorjax.system.files import atomic_write

FRAMES_A_PROCESS = 400  # the fewest that repay its start, if it has to share the cores
BUSY_CORES = 2  # that one process can keep: it draws on one, and encodes on the other
USUAL_SECONDS = 60  # of a whole scene


class Helpers(NamedTuple):
    """Who may help to draw a video."""

    executor: Executor | None = None  # None is a process on each further core


def can_spread(recipe: Recipe) -> bool:
    """Whether `recipe` is for a video that can be joined from segments, and plays the same in any process."""
    output = recipe.output
    is_in_slides = output.file_format.is_deck or output.split or output.voice
    is_plain_video = output.file_format.has_tracks and output.loop != "bounce" and not is_in_slides
    return is_plain_video and not recipe.scene.is_own and can_send(recipe.model, recipe.experiment)


def write_spread(
    recipe: Recipe, screen: Screen, path: Path, metadata: str, trainer: Trainer, helpers: Helpers
) -> list[Slide]:
    """Write a silent video, with workers to help if it is long, and return its slides.

    Args:
        recipe: That of one render, which `can_spread`.
        screen: Its frames.
        path: The file to write.
        metadata: Text to store in it.
        trainer: What trains the scene's runs, once for all the processes.
        helpers: What runs the workers' shares.
    """
    from xorjax.export.film import join

    output = recipe.output
    remembering = RememberingTrainer(trainer)
    helping: list[Future[None]] = []
    with atomic_write(path.absolute(), keep=False) as folder, ExitStack() as stack:
        folder.mkdir()
        # Our own workers load Manim while this process does, so they are started on a guess at the length.
        early = [] if helpers.executor else _start_workers(_likely_frames(output, screen), stack)

        def call_workers(frames: int) -> None:
            if helpers.executor:
                workers = [helpers.executor] * _workers_for(frames, MOST_WORKERS)
            else:
                workers = early or _start_workers(frames, stack)
            stack.callback(cancel_waiting, helping)
            trained = remembering.for_worker()
            helping.extend(worker.submit(draw_share, recipe, screen, folder, trained) for worker in workers)

        slides = _play_share(recipe, screen, folder, remembering, call_workers)
        for share in helping:  # none is cancelled, since Dask would say that it had stopped one that still writes
            share.result()
        segments = [Slide("segment", clip=str(file)) for file in segment_files(folder, output.file_format.suffix)]
        join(segments, path, screen.fps, metadata, video=video_class(output.kind))
    return slides


def _play_share(
    recipe: Recipe, screen: Screen, folder: Path, trainer: Trainer, on_length: Callable[[int], None]
) -> list[Slide]:
    """Play a scene, write the segments that no other process has claimed, and return all its slides.

    Args:
        recipe: What to play.
        screen: Its frames.
        folder: Where the segments go.
        trainer: What trains the scene's runs.
        on_length: Is told how many frames there will be, once the runs are trained.
    """
    from xorjax.pipeline.performing import perform  # Manim, which a finished batch does without

    with open_segments(recipe.output.kind, folder, screen) as segments:
        return perform(recipe, Claims(segments, folder, on_length), trainer).slides


def draw_share(recipe: Recipe, screen: Screen, folder: Path, trainer: Trainer) -> None:
    """A worker's job, with the `recipe`, `screen`, `folder` and `trainer` of `_play_share`."""
    logging.disable(logging.WARNING)  # the process that called it has the same to say
    try:
        _play_share(recipe, screen, folder, trainer, on_length=lambda _: None)
    finally:
        logging.disable(logging.NOTSET)  # a caller's worker goes on to other jobs


def _likely_frames(output: Output, screen: Screen) -> int:
    """How long a video is likely to be, before its scene has been built."""
    seconds = output.duration or (0 if output.beats else USUAL_SECONDS)
    return round(seconds * screen.fps)


def _start_workers(frames: int, stack: ExitStack) -> list[Executor]:
    """Our own pool, once for each worker that so many `frames` call for. They last as long as the `stack`."""
    count = _workers_for(frames, usable_cores())
    if not count:
        return []
    pool = stack.enter_context(own_workers(count))
    for _ in range(count):
        pool.submit(_load_manim)
    return [pool] * count


def _load_manim() -> None:
    importlib.import_module("xorjax.pipeline.performing")


def _workers_for(frames: int, cores: int) -> int:
    """How many should help this process."""
    sharing_cores = min(frames // FRAMES_A_PROCESS, cores)
    with_cores_to_spare = min(math.ceil(frames / SEGMENT_FRAMES), cores // BUSY_CORES)
    return max(sharing_cores, with_cores_to_spare, 1) - 1
