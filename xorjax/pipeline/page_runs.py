"""The runs of a students' page. Every one is rehearsed, so that all can be filmed at the same steps."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xorjax.core.remembering import RememberingTrainer
from xorjax.core.trainers import IN_PROCESS, Trainer, can_send
from xorjax.export.opening import open_sink
from xorjax.export.screen import Screen
from xorjax.export.sink import Sink
from xorjax.geometry.pacing import Pace, shared_steps
from xorjax.model.divergence import Diverged
from xorjax.pipeline.workers import results_of
from xorjax.recipe import own_scene
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe
from xorjax.words.text import plain

SECONDS = 8  # that the training plays for, unless --duration says
BITS_A_SECOND = 9_600_000  # shared by the runs, so that a page takes under 15 MB
MOST_SHARING = 12  # runs; more make the page larger, and not coarser
MOST_RUN_BYTES = 4_000_000  # that a rehearsal passes on, since this process holds those of every run


class Rehearsal(NamedTuple):
    """What a run turns out to be, before it is filmed."""

    title: str
    model: str
    caption: str
    paces: Sequence[Pace]
    english: Sequence[str]  # the keys of its words that a translation lacks
    trainer: Trainer  # to film it with


class Filmed(NamedTuple):
    """A page's runs. The lists have an item for each."""

    rehearsals: list[Rehearsal | Diverged]
    clips: list[Path | None]  # None for one that diverged
    steps: Sequence[float]  # that each frame shows, in all the clips
    english: list[str]  # the keys of what they show and say that a translation lacks


def film_runs(runs: Sequence[Recipe], folder: Path, executor: Executor) -> Filmed:
    """Write a clip of each of the `runs` into `folder`, on `executor`. It is an error if they all diverge."""
    rehearsals = results_of(_rehearse, [(run,) for run in runs], executor, "training")
    sound = {index: each for index, each in enumerate(rehearsals) if isinstance(each, Rehearsal)}
    if not sound:
        raise next(each for each in rehearsals if isinstance(each, Diverged))

    output = runs[0].output
    frames = max(round((output.duration or SECONDS) * output.screen.fps), 2)
    steps = shared_steps([pace for each in sound.values() for pace in each.paces], frames)
    screen = _within_budget(output, len(sound))
    clips = [folder / f"{index}.mp4" if index in sound else None for index in range(len(runs))]
    jobs = [
        (replace(runs[index], steps_shown=steps), screen, clips[index], each.trainer) for index, each in sound.items()
    ]
    english = [key for keys in results_of(_film, jobs, executor, "rendering") for key in keys]
    english += [key for each in sound.values() for key in each.english]
    return Filmed(rehearsals, clips, steps, english)


def _rehearse(recipe: Recipe) -> Rehearsal | Diverged:
    """In a worker. A run that diverges is no failure here: students should see that it does."""
    from xorjax.pipeline.performing import perform  # Manim, which `--help` does without
    from xorjax.story.storyboard import Storyboard

    own_scene.forget()  # a worker may have run an earlier version of it
    trainer = RememberingTrainer(IN_PROCESS)  # not for a user's own scene, which may change its runs in place
    try:
        stage = perform(recipe, Sink.nowhere(recipe.output.screen), IN_PROCESS if recipe.scene.is_own else trainer)
    except Diverged as diverged:
        return diverged
    assert isinstance(stage, Storyboard)
    title = plain(stage.heading.title)
    model = plain(stage.heading.subtitle)
    caption = stage.slides[0].caption
    paces = [clock.pace for clock in stage.training_clocks]
    english = stage.words.english_among([title, model, caption], "")
    is_small = can_send(recipe.model, recipe.experiment) and trainer.run_bytes <= MOST_RUN_BYTES
    return Rehearsal(title, model, caption, paces, english, trainer if is_small else IN_PROCESS)


def _within_budget(output: Output, runs: int) -> Screen:
    """The frames of each of so many `runs`. Larger frames than usual may take more, in proportion."""
    enlargement = math.prod(output.screen.size) / math.prod(output.file_format.size)
    ceiling = max(enlargement, 1) * BITS_A_SECOND / min(runs, MOST_SHARING)
    return output.screen._replace(most_bits_a_second=round(ceiling))


def _film(recipe: Recipe, screen: Screen, clip: Path, trainer: Trainer) -> Sequence[str]:
    """In a worker. Returns the keys of what it shows that a translation lacks."""
    from xorjax.pipeline.performing import perform

    own_scene.forget()  # this need not be the worker that rehearsed it
    with open_sink(recipe.output.kind, clip, screen) as sink:
        return perform(recipe, sink, trainer).slides[0].english
