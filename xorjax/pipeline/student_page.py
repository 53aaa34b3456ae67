"""A batch as one page for students."""

from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path

from xorjax import limits
from xorjax.errors import InputError
from xorjax.export.page import Choice, Page, PageRun, Picker, write_page
from xorjax.model.divergence import Diverged
from xorjax.pipeline.batches import members, spread_over_files
from xorjax.pipeline.chrome import chrome_for, english_controls
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.page_runs import Filmed, Rehearsal, film_runs
from xorjax.pipeline.workers import own_workers
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.variation import Vary, display_value
from xorjax.system.files import atomic_write
from xorjax.system.user_files import replacing, report_kept
from xorjax.words import Words
from xorjax.words.latex import as_plain
from xorjax.words.rewording import warn_of_english
from xorjax.words.text import plain, step_text


def produce_page(recipe: Recipe, executor: Executor | None) -> Clip:
    """Write the page for `recipe`, with its runs filmed on `executor` or else on all cores."""
    runs = [member.with_output(title=None, no_title=True, no_captions=True) for member in members(recipe)]
    if len(runs) > limits.PAGE_RUNS:
        raise InputError(f"a page holds at most {limits.PAGE_RUNS} runs, not {len(runs):,}")
    path = recipe.destination
    words = recipe.output.new_words()
    kept: list[Path] = []
    with atomic_write(path.absolute(), keep=False) as folder, ExitStack() as stack:
        folder.mkdir()
        filmed = film_runs(runs, folder, executor or stack.enter_context(own_workers(len(runs))))
        with words.in_force():
            page = _page(recipe, filmed, words)
        with replacing(path, kept.append) as scratch:
            write_page(page, scratch)

    for file in kept:
        report_kept(file)
    english = [*filmed.english, *words.english_among(_own_texts(page), ""), *english_controls(recipe.output)]
    english = list(dict.fromkeys(english))
    warn_of_english(english)
    captions = [run.caption for run in page.runs if run.caption]
    return Clip([path], captions, [seed for run in runs for seed in run.seeds], kept=kept, english=english)


def _page(recipe: Recipe, filmed: Filmed, words: Words) -> Page:
    output = recipe.output
    usual_title = next(each.title for each in filmed.rehearsals if isinstance(each, Rehearsal))
    title = "" if output.no_title else as_plain(output.title or "") or usual_title
    shown = [_shown(rehearsal, clip, recipe, words) for rehearsal, clip in zip(filmed.rehearsals, filmed.clips)]
    step_labels = list(map(step_text, filmed.steps))
    return Page(title, _pickers(recipe, words), shown, filmed.steps, step_labels, output.screen, chrome_for(output))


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
