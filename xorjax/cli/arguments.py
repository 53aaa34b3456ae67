"""Which arguments each command takes."""

from collections.abc import Sequence

import click

import xorjax
from xorjax.cli import commands
from xorjax.cli.parser import Command, Flag, Program, Request, flags_for
from xorjax.errors import InputError
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.output import LECTURE_LOOK, Output
from xorjax.recipe.variation import Variation


def parse(arguments: Sequence[str]) -> Request | None:
    """What the command line's `arguments` ask for, or None if that was help or the version, which has been printed."""
    program = Program(
        commands=_commands(),
        help=xorjax.__doc__,
        no_args_is_help=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    click.version_option(package_name="xorjax", message="%(prog)s %(version)s")(program)
    try:
        # Not `program.main`, which would deal with Ctrl-C and with errors in its own way.
        with program.make_context("xorjax", list(arguments) or ["--help"]) as context:
            return program.invoke(context)
    except click.exceptions.Exit:
        return None
    except click.UsageError as error:  # no command follows a `--`
        raise InputError(error.format_message()) from None


def _commands() -> list[Command]:
    experiment = flags_for(Experiment, "Experiment")
    many_runs = flags_for(Variation, "Many runs")
    rendering = [
        Flag("--run", metavar="RUN.npz", help="animate a saved run"),
        *experiment,
        *many_runs,
        *flags_for(Output, "Output"),
    ]
    return [
        Command("list", commands.list_scenes, "the scenes, a line each"),
        Command(
            "render",
            commands.render,
            "train and animate",
            [click.Argument(["scene"], help="one from xorjax list, or a Python file of your own"), *rendering],
        ),
        Command(
            "rerun",
            commands.rerun,
            "render again what made FILE, with these options changed",
            [click.Argument(["file"], help="a video, GIF, PNG, SVG or PDF that xorjax rendered"), *rendering],
        ),
        Command(
            "seeds",
            commands.seeds,
            "train many seeds and report how they ended",
            [
                Flag("--csv", is_flag=True, help="print CSV"),
                Flag("-o", "--output", metavar="FILE", help="also save the report, as .csv or .json"),
                Flag("--scene", metavar="SCENE", help="start from this scene's defaults"),
                *many_runs,
                *(flag for flag in experiment if flag.name != "seed"),
            ],
        ),
        Command(
            "train",
            commands.train,
            "train only",
            [
                Flag("-o", "--output", metavar="RUN.npz", help="save the run, or export it as .csv or .json"),
                *experiment,
            ],
        ),
        Command(
            "lecture",
            commands.lecture,
            "many scenes as one video or deck",
            [
                click.Argument(
                    ["file"],
                    metavar="[xor|learning|FILE.toml]",
                    required=False,
                    help="a built-in lecture (default: xor), or your own",
                ),
                Flag("--init", is_flag=True, help="write a built-in lecture as a file to edit"),
                Flag("--chapters", metavar="1,3-4", help="only these, by number or by scene"),
                Flag("--keep-captions", "no_captions", flag_value=False, help="show the captions under a voice too"),
                *flags_for(Experiment, "Experiment", only=["seed"]),
                *flags_for(Output, "Output", only=["output", "format", *LECTURE_LOOK]),
            ],
        ),
        Command(
            "words",
            commands.export_words,
            "all the words shown and spoken, to reword or translate for --captions",
            [
                click.Argument(
                    ["source"],
                    metavar="[SCENE|FILE.toml]",
                    required=False,
                    help="only this scene's, or this lecture's too",
                ),
                Flag("-o", "--output", metavar="FILE.toml", help="write them here"),
            ],
        ),
        Command(
            "export",
            commands.export,
            "a saved run's metrics and weights as CSV or JSON",
            [
                click.Argument(["file"], metavar="RUN.npz", help="a run that xorjax train saved"),
                Flag("-o", "--output", metavar="FILE", required=True, help="a .csv or a .json"),
            ],
        ),
        Command(
            "explore",
            commands.explore,
            "a live page on localhost",
            [
                Flag("--port", metavar="N", help="the port to listen on (default: 8765, or any that is free)"),
                Flag("--no-browser", is_flag=True, help="only print the address"),
                *experiment,
                *flags_for(Output, "Output", only=["theme", "captions"]),
            ],
        ),
    ]
