"""The commands. Each takes its options as keywords and returns a report."""

import itertools
import logging
import threading
import tomllib
import webbrowser
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import xorjax
from xorjax import words
from xorjax.errors import InputError, quoted
from xorjax.model.marking import passes
from xorjax.recipe import catalogue
from xorjax.recipe.expansion import expand
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.inputs import data_files
from xorjax.recipe.options import flag_of, whole_number
from xorjax.recipe.variation import Variation
from xorjax.system.files import write_new
from xorjax.system.records import save_rows, to_csv
from xorjax.system.user_files import check_output
from xorjax.words import rewording
from xorjax.words.text import percent

log = logging.getLogger("xorjax")


class Report(NamedTuple):
    value: Any  # for --json
    text: str
    code: int = 0
    then: Callable[[], None] = lambda: None  # what goes on after it is printed


def list_scenes() -> Report:
    """the scenes, a line each"""
    entries = catalogue.SCENES.values()
    lines = []
    for group, members in itertools.groupby(entries, lambda entry: entry.group):
        lines += [group, *(f"  {entry.name:<15}{entry.summary}" for entry in members)]
    value = [
        {"name": e.name, "summary": e.summary, "group": e.group, "beats": words.beat_names(e.name), "panels": e.panels}
        for e in entries
    ]
    return Report(value, "\n".join(lines))


def render(scene: str, **options: Any) -> Report:
    """train and animate"""
    return _written(lambda: xorjax.render(scene, **options))


def rerun(file: str, **changes: Any) -> Report:
    """render again what made FILE, with these options changed"""
    return _written(lambda: xorjax.rerun(file, **changes))


def lecture(file: str | None = None, init: bool = False, **options: Any) -> Report:
    """many scenes as one video or deck"""
    if not init:
        return _written(lambda: xorjax.lecture(file, **options))
    from xorjax.lectures.plan import BUILT_IN

    path = options.pop("output", file or "lecture.toml")
    if options:
        raise InputError(f"--init only writes the file, so {flag_of(next(iter(options)))} cannot apply")
    return _wrote_new(path, BUILT_IN.read_text("utf-8"))


def export_words(source: str | None = None, output: str | None = None) -> Report:
    """all the words shown and spoken, to reword or translate for --captions"""
    from xorjax.lectures.plan import BUILT_IN, texts

    if source and not source.lower().endswith(".toml"):
        text = rewording.export([catalogue.find(source).name])
    else:
        text = rewording.export([*catalogue.SCENES, "card"], texts(Path(source).expanduser() if source else BUILT_IN))
    return _wrote_new(output, text) if output else Report(tomllib.loads(text), text.rstrip())


def _wrote_new(path: str, text: str) -> Report:
    write_new(Path(path).expanduser(), text)
    return Report({"files": [path]}, path)


def _written(work: Callable[[], "xorjax.Clip"]) -> Report:
    failures: dict[Path, Exception] = {}
    try:
        clip = work()
    except xorjax.BatchError as error:
        clip, failures = error.clip, error.failures
        log.error(error)
    if clip.skipped:
        log.warning(f"Skipped {len(clip.skipped):,} already finished and unchanged.")
    value = {
        "files": list(map(str, clip.files)),
        "captions": clip.captions,
        "seeds": clip.seeds,
        "skipped": list(map(str, clip.skipped)),
        "kept": list(map(str, clip.kept)),
        "failed": {str(path): str(error) for path, error in failures.items()},
    }
    code = 0 if not failures else 2 if all(isinstance(error, InputError) for error in failures.values()) else 1
    return Report(value, "\n".join(map(str, clip.files)), code)


def seeds(output: str | None = None, csv: bool = False, **options: Any) -> Report:
    """train many seeds and report how they ended"""
    if output is not None:
        _check_output(output, (".csv", ".json"), _sweep_inputs(options))
    sweep = xorjax.sweep(**options)
    if output is not None:
        save_rows(sweep.summary(), Path(output))
    return Report(sweep.summary(), to_csv(sweep.summary()).rstrip() if csv else str(sweep))


def _sweep_inputs(options: dict[str, Any]) -> list[Path]:
    """The files that a sweep reads."""
    scene = catalogue.find(options["scene"]) if options.get("scene") else None
    settings = expand(options, Variation.among(options).vary, scene)
    files = data_files(Experiment(data=each.get("data")).data for each in settings)
    if scene and scene.file:
        files.append(Path(scene.file))
    return files


def _check_output(output: str, suffixes: Sequence[str], inputs: Iterable[Path]) -> None:
    path = Path(output).expanduser()
    if path.suffix.lower() not in suffixes:
        raise InputError(f"-o: the name must end in {' or '.join(suffixes)}, unlike {output}")
    check_output(path, inputs)


def train(output: str | None = None, **options: Any) -> Report:
    """train only"""
    experiment = Experiment(**options)  # a mistake is reported before JAX is imported
    if output is not None:
        _check_output(output, (".npz", ".csv", ".json"), data_files([experiment.data]))
    run = xorjax.train(**options)
    value: dict[str, Any] = {
        "points": len(run.data.x),
        "steps": run.steps,
        "solved": run.solved,
        "seed": run.settings.get("seed"),
    }
    value |= {"loss": float(run.loss[-1]), "accuracy": float(run.accuracy[-1])}
    text = f"{len(run.data.x):,} points, {run.steps:,} steps: "
    text += f"loss {run.loss[-1]:.4g}, accuracy {percent(run.accuracy[-1])}"
    if run.test_loss is not None and run.test_accuracy is not None:
        value |= {"test_loss": float(run.test_loss[-1]), "test_accuracy": float(run.test_accuracy[-1])}
        text += f", test accuracy {percent(run.test_accuracy[-1])}"
    by_class = dict(zip(run.data.classes, run.final.class_accuracy(run.data.in_training).tolist()))
    value["class_accuracy"] = by_class
    text += f", {_standing(run, by_class)}"
    if output is not None:
        write = run.save if output.lower().endswith(".npz") else run.export
        write(output)
        value["files"] = [output]
        text += f"\n{output}"
    return Report(value, text)


def _standing(run: "xorjax.Run", by_class: dict[str, float]) -> str:
    if not run.solved:
        weakest = min(by_class, key=by_class.__getitem__)
        return f"not solved: {percent(by_class[weakest])} of the class {quoted(weakest)} is right"
    return "solved" if passes(run.final) else "solved on the training points only"


def export(file: str, output: str) -> Report:
    """a saved run's metrics and weights as CSV or JSON"""
    check_output(Path(output).expanduser(), [file])
    xorjax.load(file).export(output)
    return Report({"files": [output]}, output)


def explore(port: str | None = None, no_browser: bool = False, **options: Any) -> Report:
    """a live page on localhost"""
    from xorjax.explorer.setup import Setup

    setup, number = Setup(options), None if port is None else whole_number(0, 65535)(port)
    from xorjax.explorer import server

    session, listener = server.prepare(setup), server.listen(number)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"

    def serve() -> None:
        log.warning("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve(session, listener)

    return Report({"url": url}, url, then=serve)
