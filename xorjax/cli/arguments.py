"""Which arguments each command takes."""

from collections.abc import Callable
from importlib.metadata import version

import xorjax
from xorjax.cli import commands
from xorjax.cli.commands import Report
from xorjax.cli.parser import Parser
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.output import LECTURE_LOOK, Output
from xorjax.recipe.variation import Variation


def build_parser() -> Parser:
    parser = Parser(prog="xorjax", description=xorjax.__doc__)
    parser.add_argument("--version", action="version", version=f"xorjax {version('xorjax')}")
    parser.set_defaults(command=lambda: Report(None, parser.format_help().rstrip()))
    choices = parser.add_subparsers(metavar="COMMAND", parser_class=Parser)

    def add(name: str, function: Callable[..., Report]) -> Parser:
        command = choices.add_parser(name, help=function.__doc__, description=function.__doc__)
        command.add_argument("--json", action="store_true", help="print one JSON value")
        command.set_defaults(command=function)
        return command

    add("list", commands.list_scenes)

    rendering, rerunning = add("render", commands.render), add("rerun", commands.rerun)
    rendering.add_argument("scene", metavar="SCENE", help="one from xorjax list, or a Python file of your own")
    rerunning.add_argument("file", metavar="FILE", help="a video, GIF or PNG that xorjax rendered")
    for command in (rendering, rerunning):
        command.add_argument("--run", metavar="RUN.npz", help="animate a saved run")
        command.add_options("experiment", Experiment)
        command.add_options("many runs", Variation)
        command.add_options("output", Output)

    command = add("seeds", commands.seeds)
    command.add_argument("--csv", action="store_true", help="print CSV")
    command.add_argument("-o", "--output", metavar="FILE", help="also save the report, as .csv or .json")
    command.add_argument("--scene", help="start from this scene's defaults")
    command.add_options("many runs", Variation)
    command.add_options("experiment", Experiment, only=set(Experiment.names()) - {"seed"})

    command = add("train", commands.train)
    command.add_argument("-o", "--output", metavar="RUN.npz", help="save the run, or export it as .csv or .json")
    command.add_options("experiment", Experiment)

    command = add("lecture", commands.lecture)
    command.add_argument("file", metavar="FILE.toml", nargs="?", help="a lecture file (default: the built-in one)")
    command.add_argument("--init", action="store_true", help="write the built-in lecture as a file to edit")
    command.add_argument("--chapters", metavar="1,3-4", help="only these, by number or by scene")
    command.add_options("experiment", Experiment, only=["seed"])
    command.add_options("output", Output, only=["output", "format", *LECTURE_LOOK])

    command = add("words", commands.export_words)
    command.add_argument(
        "source", metavar="SCENE|FILE.toml", nargs="?", help="only this scene's, or this lecture's too"
    )
    command.add_argument("-o", "--output", metavar="FILE.toml", help="write them here")

    command = add("export", commands.export)
    command.add_argument("file", metavar="RUN.npz")
    command.add_argument("-o", "--output", metavar="FILE", required=True, help="a .csv or a .json")

    command = add("explore", commands.explore)
    command.add_argument("--port", metavar="N", help="the port to listen on (default: 8765, or any that is free)")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    command.add_options("experiment", Experiment)
    command.add_options("output", Output, only=["theme"])
    return parser
