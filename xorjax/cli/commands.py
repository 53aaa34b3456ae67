"""The commands. Each takes its options as keywords and returns a report.

Each imports for itself what only it needs, so that --help and `list` start quickly.
"""

import itertools
import logging
import threading
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import xorjax
from xorjax import words
from xorjax.cli import exit_codes
from xorjax.errors import InputError, quoted
from xorjax.recipe import catalogue
from xorjax.recipe.expansion import expand
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import flag_of, whole_number
from xorjax.recipe.variation import Variation
from xorjax.system.files import write_new
from xorjax.words import rewording
from xorjax.words.text import percent

log = logging.getLogger("xorjax")
NAME_COLUMN = 15  # characters, in the list of scenes
HIGHEST_PORT = 65535


class Report(NamedTuple):
    """What a command has to say."""

    value: Any  # printed with --json
    text: str  # printed otherwise
    code: int = exit_codes.SUCCESS
    then: Callable[[], None] = lambda: None  # what goes on after it is printed


def list_scenes() -> Report:
    """The built-in scenes, under their groups."""
    entries = catalogue.SCENES.values()
    lines = []
    for group, members in itertools.groupby(entries, lambda entry: entry.group):
        lines.append(group)
        lines += [f"  {entry.name:<{NAME_COLUMN}}{entry.summary}" for entry in members]
    value = [
        {
            "name": entry.name,
            "summary": entry.summary,
            "group": entry.group,
            "beats": words.beat_names(entry.name),
            "panels": entry.panels,
        }
        for entry in entries
    ]
    return Report(value, "\n".join(lines))


def render(scene: str, **options: Any) -> Report:
    """Render `scene` with these `options`."""
    return _written(lambda: xorjax.render(scene, **options))


def rerun(file: str, **changes: Any) -> Report:
    """Render again what made `file`, with these `changes` to its options."""
    return _written(lambda: xorjax.rerun(file, **changes))


def lecture(file: str | None = None, init: bool = False, **options: Any) -> Report:
    """Make a lecture.

    Args:
        file: A lecture file, or the name of a built-in lecture. With `init`, it may name the file to write.
        init: Only write a built-in lecture as a file to edit.
        **options: As for `xorjax.lecture`.
    """
    if not init:
        return _written(lambda: xorjax.lecture(file, **options))
    from xorjax.lectures.plan import BUILT_IN, USUAL, built_in_name

    name = built_in_name(file)
    path = options.pop("output", "lecture.toml" if name else file)
    if options:
        first, *_ = options
        raise InputError(f"--init only writes the file, so {flag_of(first)} cannot apply")
    return _wrote_new(path, BUILT_IN[name or USUAL].read_text("utf-8"))


def export_words(source: str | None = None, output: str | None = None) -> Report:
    """All the words that are shown and spoken, as a file for --captions.

    Args:
        source: A scene, for its words alone; or a lecture file, whose words take the place of the built-in lectures'.
        output: A new file to write them to, in place of printing them.
    """
    from xorjax.lectures.plan import BUILT_IN, texts

    if source and not source.lower().endswith(".toml"):
        text = rewording.export([catalogue.find(source).name])
    else:
        lectures = [Path(source).expanduser()] if source else BUILT_IN.values()
        text = rewording.export([*catalogue.SCENES, "card"], texts(*lectures))
    return _wrote_new(output, text) if output else Report(tomllib.loads(text), text.rstrip())


def _wrote_new(path: str, text: str) -> Report:
    write_new(Path(path).expanduser(), text)
    return Report({"files": [path]}, path)


def _written(work: Callable[[], "xorjax.Clip"]) -> Report:
    """Do the `work` of rendering, and report its files, even if some of a batch failed."""
    failures: dict[Path, Exception] = {}
    try:
        clip = work()
    except xorjax.BatchError as error:
        clip = error.clip
        failures = error.failures
        log.error(error)
    if clip.skipped:
        log.warning(f"Skipped {len(clip.skipped):,} already finished and unchanged.")
    value = {
        "files": list(map(str, clip.files)),
        "captions": clip.captions,
        "seeds": clip.seeds,
        "skipped": list(map(str, clip.skipped)),
        "kept": list(map(str, clip.kept)),
        "english": clip.english,
        "failed": {str(path): str(error) for path, error in failures.items()},
    }
    return Report(value, "\n".join(map(str, clip.files)), _exit_code(failures))


def _exit_code(failures: Mapping[Path, Exception]) -> int:
    if not failures:
        return exit_codes.SUCCESS
    if all(isinstance(error, InputError) for error in failures.values()):
        return exit_codes.BAD_INPUT
    return exit_codes.FAILURE


def seeds(output: str | None = None, csv: bool = False, **options: Any) -> Report:
    """Train many seeds, and report how they ended.

    Args:
        output: A .csv or a .json file to save the report in.
        csv: Print the report as CSV.
        **options: As for `xorjax.sweep`.
    """
    from xorjax.system.records import save_rows, to_csv

    if output is not None:
        _check_output(output, (".csv", ".json"), _sweep_inputs(options))
    sweep = xorjax.sweep(**options)
    rows = sweep.summary()
    if output is not None:
        save_rows(rows, Path(output))
    return Report(rows, to_csv(rows).rstrip() if csv else str(sweep))


def _sweep_inputs(options: dict[str, Any]) -> list[Path]:
    """The files that a sweep reads."""
    from xorjax.recipe.inputs import data_files

    scene = catalogue.find(options["scene"]) if options.get("scene") else None
    settings = expand(options, Variation.among(options).vary, scene)
    files = data_files(Experiment(data=each.get("data")).data for each in settings)
    if scene and scene.file:
        files.append(Path(scene.file))
    return files


def _check_output(output: str, suffixes: Sequence[str], inputs: Iterable[Path]) -> None:
    from xorjax.system.user_files import check_output

    path = Path(output).expanduser()
    if path.suffix.lower() not in suffixes:
        raise InputError(f"-o: the name must end in {' or '.join(suffixes)}, unlike {output}")
    check_output(path, inputs)


def train(output: str | None = None, **options: Any) -> Report:
    """Train a run with the experiment `options`, and save or export it at `output` if that is given."""
    from xorjax.recipe.inputs import data_files

    experiment = Experiment(**options)  # a mistake is reported before JAX is imported
    if output is not None:
        _check_output(output, (".npz", ".csv", ".json"), data_files([experiment.data]))
    run = xorjax.train(**options)
    report = _ending_of(run)
    if output is None:
        return report
    if output.lower().endswith(".npz"):
        run.save(output)
    else:
        run.export(output)
    return Report(report.value | {"files": [output]}, f"{report.text}\n{output}")


def _ending_of(run: "xorjax.Run") -> Report:
    value: dict[str, Any] = {
        "points": len(run.data.x),
        "steps": run.steps,
        "solved": run.solved,
        "seed": run.settings.get("seed"),
        "loss": float(run.loss[-1]),
        "accuracy": float(run.accuracy[-1]),
    }
    text = f"{len(run.data.x):,} points, {run.steps:,} steps: "
    text += f"loss {run.loss[-1]:.4g}, accuracy {percent(run.accuracy[-1])}"
    if run.test_loss is not None and run.test_accuracy is not None:
        value |= {"test_loss": float(run.test_loss[-1]), "test_accuracy": float(run.test_accuracy[-1])}
        text += f", test accuracy {percent(run.test_accuracy[-1])}"
    by_class = dict(zip(run.data.classes, run.final.class_accuracy(run.data.in_training).tolist()))
    value["class_accuracy"] = by_class
    return Report(value, f"{text}, {_whether_solved(run, by_class)}")


def _whether_solved(run: "xorjax.Run", by_class: dict[str, float]) -> str:
    from xorjax.model.marking import passes

    if not run.solved:
        weakest = min(by_class, key=lambda name: by_class[name])
        return f"not solved: {percent(by_class[weakest])} of the class {quoted(weakest)} is right"
    return "solved" if passes(run.final) else "solved on the training points only"


def export(file: str, output: str) -> Report:
    """Write the metrics and weights of the run that is saved in `file` to `output`, a .csv or a .json."""
    from xorjax.system.user_files import check_output

    check_output(Path(output).expanduser(), [file])
    xorjax.load(file).export(output)
    return Report({"files": [output]}, output)


def explore(port: str | None = None, no_browser: bool = False, **options: Any) -> Report:
    """Report the explorer's address, and then serve it.

    Args:
        port: The one to listen on, as it was typed.
        no_browser: Leave it to the user to open the page.
        **options: The experiment options and the theme, which the page starts from.
    """
    import webbrowser

    from xorjax.explorer.setup import Setup

    setup = Setup(options)
    asked_port = None if port is None else whole_number(0, HIGHEST_PORT)(port)

    from xorjax.explorer import server  # and with it JAX and Manim, once the options are known to be good

    session = server.prepare(setup)
    listener = server.listen(asked_port)
    host, bound_port = listener.getsockname()
    url = f"http://{host}:{bound_port}/"

    def serve() -> None:
        log.warning("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve(session, listener)

    return Report({"url": url}, url, then=serve)
