"""A batch as one page for students. Every run is rehearsed, so that all can be filmed at the same steps."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xorjax import limits
from xorjax.errors import InputError
from xorjax.export.opening import open_sink
from xorjax.export.page import Choice, Page, PageRun, Picker, write_page
from xorjax.export.screen import Screen
from xorjax.export.sink import Sink
from xorjax.geometry.pacing import Pace, shared_steps
from xorjax.model.divergence import Diverged
from xorjax.pipeline.batches import members, spread_over_files
from xorjax.pipeline.chrome import chrome_for, english_controls
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.workers import own_workers, results_of
from xorjax.recipe import own_scene
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.variation import Vary, display_value
from xorjax.system.files import atomic_write
from xorjax.system.user_files import replacing, report_kept
from xorjax.words import Words
from xorjax.words.latex import as_plain
from xorjax.words.rewording import warn_of_english
from xorjax.words.text import plain, step_text

SECONDS = 8  # that the training plays for, unless --duration says
BITS_A_SECOND = 9_600_000  # shared by the runs, so that a page takes under 15 MB
MOST_SHARING = 12  # runs; more make the page larger, and not coarser


class Rehearsal(NamedTuple):
    """What a run turns out to be, before it is filmed."""

    title: str
    model: str
    caption: str
    paces: Sequence[Pace]
    english: Sequence[str]  # the keys of its words that a translation lacks


def produce_page(recipe: Recipe, executor: Executor | None) -> Clip:
    """Write the page for `recipe`, with its runs filmed on `executor` or else on all cores."""
    runs = [member.with_output(title=None, no_title=True, no_captions=True) for member in members(recipe)]
    if len(runs) > limits.PAGE_RUNS:
        raise InputError(f"a page holds at most {limits.PAGE_RUNS} runs, not {len(runs):,}")
    output = recipe.output
    path = recipe.destination
    words = output.new_words()
    kept: list[Path] = []
    with atomic_write(path.absolute(), keep=False) as folder, ExitStack() as stack:
        folder.mkdir()
        executor = executor or stack.enter_context(own_workers(len(runs)))
        rehearsals = results_of(_rehearse, [(run,) for run in runs], executor, "training")
        sound = {index: each for index, each in enumerate(rehearsals) if isinstance(each, Rehearsal)}
        if not sound:
            raise next(each for each in rehearsals if isinstance(each, Diverged))

        frames = max(round((output.duration or SECONDS) * output.screen.fps), 2)
        steps = shared_steps([pace for each in sound.values() for pace in each.paces], frames)
        clips = {index: folder / f"{index}.mp4" for index in sound}
        screen = _within_budget(output, len(clips))
        jobs = [(replace(runs[index], steps_shown=steps), screen, clip) for index, clip in clips.items()]
        english = [key for keys in results_of(_film, jobs, executor, "rendering") for key in keys]

        with words.in_force():
            shown = [_shown(each, clips.get(index), recipe, words) for index, each in enumerate(rehearsals)]
            title = "" if output.no_title else as_plain(output.title or "") or next(iter(sound.values())).title
            pickers = _pickers(recipe, words)
            page = Page(title, pickers, shown, steps, list(map(step_text, steps)), output.screen, chrome_for(output))
        with replacing(path, kept.append) as scratch:
            write_page(page, scratch)

    for file in kept:
        report_kept(file)
    english += [key for each in sound.values() for key in each.english]
    english += words.english_among(_own_texts(page), "")
    english = list(dict.fromkeys([*english, *english_controls(output)]))
    warn_of_english(english)
    captions = [run.caption for run in shown if run.caption]
    return Clip([path], captions, [seed for run in runs for seed in run.seeds], kept=kept, english=english)


def _rehearse(recipe: Recipe) -> Rehearsal | Diverged:
    """In a worker. A run that diverges is no failure here: students should see that it does."""
    from xorjax.pipeline.performing import perform  # Manim, as in `_settings`
    from xorjax.story.storyboard import Storyboard

    own_scene.forget()  # a worker may have run an earlier version of it
    try:
        stage = perform(recipe, Sink.nowhere(recipe.output.screen))
    except Diverged as diverged:
        return diverged
    assert isinstance(stage, Storyboard)
    title = plain(stage.heading.title)
    model = plain(stage.heading.subtitle)
    caption = stage.slides[0].caption
    paces = [clock.pace for clock in stage.training_clocks]
    return Rehearsal(title, model, caption, paces, stage.words.english_among([title, model, caption], ""))


def _within_budget(output: Output, runs: int) -> Screen:
    """The frames of each of so many `runs`. Larger frames than usual may take more, in proportion."""
    enlargement = math.prod(output.screen.size) / math.prod(output.file_format.size)
    ceiling = max(enlargement, 1) * BITS_A_SECOND / min(runs, MOST_SHARING)
    return output.screen._replace(most_bits_a_second=round(ceiling))


def _film(recipe: Recipe, screen: Screen, clip: Path) -> Sequence[str]:
    """In a worker. Returns the keys of what it shows that a translation lacks."""
    from xorjax.pipeline.performing import perform

    own_scene.forget()  # this need not be the worker that rehearsed it
    with open_sink(recipe.output.kind, clip, screen) as sink:
        return perform(recipe, sink).slides[0].english


def _shown(rehearsal: Rehearsal | Diverged, clip: Path | None, recipe: Recipe, words: Words) -> PageRun:
    if isinstance(rehearsal, Diverged):
        return PageRun("", plain(words.label("blew_up", step=rehearsal.run.diverged)), None)
    return PageRun(rehearsal.model, "" if recipe.output.no_captions else rehearsal.caption, clip)


def _pickers(recipe: Recipe, words: Words) -> list[Picker]:
    """In the order in which `members` goes through them."""
    spread = spread_over_files(recipe)
    labels = words.controls("page")
    pickers = []
    if spread.vary:
        pickers.append(Picker(spread.vary.option, labels["setting"], _settings(spread.vary, words)))
    if spread.seeds:
        seeds = [Choice(seed, seed, plain(words.label("seed", seed=seed))) for seed in map(str, spread.seeds)]
        pickers.append(Picker("seed", labels["seed"], seeds))
    return pickers


def _settings(vary: Vary, words: Words) -> list[Choice]:
    from xorjax.views.panels.side_by_side import setting_label  # and so Manim, which `--help` does without

    labels = [plain(setting_label(vary.option, value, words)) for value in vary.values]
    spellings = [str(display_value(value)) for value in vary.values]
    if len(set(spellings)) < len(spellings):  # such as two files of one name
        spellings = [str(number) for number in range(1, len(labels) + 1)]
        labels = [f"{label} ({number})" for label, number in zip(labels, spellings)]
    return list(map(Choice, spellings, labels, labels))


def _own_texts(page: Page) -> list[str]:
    """Those of its texts that no scene wrote."""
    options = [choice.name for picker in page.pickers for choice in picker.options]
    return [*options, *(run.caption for run in page.runs if not run.clip)]
