"""The commands. Each takes its options as keywords and returns a report."""

import itertools
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import xorjax
from xorjax import catalogue, words
from xorjax.cli.parser import Parser
from xorjax.errors import InputError
from xorjax.experiment import Experiment
from xorjax.files import check_writable
from xorjax.output import Output
from xorjax.words.text import percent


class Report(NamedTuple):
    value: Any  # for --json
    text: str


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
    return _written(xorjax.render(scene, **options))


def _written(clip: "xorjax.Clip") -> Report:
    files = list(map(str, clip.files))
    return Report({"files": files, "captions": clip.captions}, "\n".join(files))


def train(output: str | None = None, **options: Any) -> Report:
    """train only"""
    experiment = Experiment(**options)
    if output is not None:
        if Path(output).suffix.lower() != ".npz":
            raise InputError(f"-o: a run is saved as .npz, not as {output}")
        if experiment.data_file and Path(output).resolve() == Path(experiment.data_file).resolve():
            raise InputError(f"-o: {output} is the data file")
        check_writable(Path(output).expanduser())
    model = experiment.model()
    from xorjax.core.training import converged, fit

    run = converged(fit(experiment, model))
    value: dict[str, Any] = {"points": len(run.data.x), "steps": run.steps, "solved": run.solved}
    value |= {"loss": float(run.loss[-1]), "accuracy": float(run.accuracy[-1])}
    text = f"{len(run.data.x):,} points, {run.steps:,} steps: "
    text += f"loss {run.loss[-1]:.4g}, accuracy {percent(run.accuracy[-1])}"
    if run.test_loss is not None and run.test_accuracy is not None:
        value |= {"test_loss": float(run.test_loss[-1]), "test_accuracy": float(run.test_accuracy[-1])}
        text += f", test accuracy {percent(run.test_accuracy[-1])}"
    text += ", solved" if run.solved else ", not solved"
    if output is not None:
        run.save(output)
        value["files"] = [output]
        text += f"\n{output}"
    return Report(value, text)


def build_parser() -> Parser:
    parser = Parser(prog="xorjax", description=xorjax.__doc__)
    parser.add_argument("--version", action="version", version=f"xorjax {version('xorjax')}")
    parser.set_defaults(command=lambda: Report(None, parser.format_help().rstrip()))
    commands = parser.add_subparsers(metavar="COMMAND", parser_class=Parser)

    def add(name: str, function: Callable[..., Report]) -> Parser:
        command = commands.add_parser(name, help=function.__doc__, description=function.__doc__)
        command.add_argument("--json", action="store_true", help="print one JSON value")
        command.set_defaults(command=function)
        return command

    add("list", list_scenes)

    command = add("render", render)
    command.add_argument("scene", metavar="SCENE", help="one from xorjax list")
    command.add_argument("--run", metavar="RUN.npz", help="animate a saved run")
    command.add_options("experiment", Experiment)
    command.add_options("output", Output)

    command = add("train", train)
    command.add_argument("-o", "--output", metavar="RUN.npz", help="save the run")
    command.add_options("experiment", Experiment)
    return parser
