"""Click, with flags made from the option declarations, help in sections, and errors in our own short form."""

import itertools
import re
import shlex
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

import click

from xorjax.errors import InputError, nearest, quoted, unknown
from xorjax.recipe.options import Declaration, Options, flag_of, switch

FLAG_PATTERN = r"-[^\d.\s][^\s=]*(=|$)"  # unlike -1,2,0 or "- a title", which are values
END_OF_FLAGS = "--"


class Request(NamedTuple):
    """What a command line asks for."""

    command: Callable[..., Any]
    options: dict[str, Any]  # only those that were typed
    as_json: bool = False


class Flag(click.Option):
    """An option on the command line.

    Args:
        *names: Its spellings, such as "-o" and "--output".
        section: Its heading in --help.
        takes_words: Whether its value is a list of all the words up to the next flag.
        **settings: As for `click.Option`.
    """

    def __init__(self, *names: str, section: str = "Options", takes_words: bool = False, **settings: Any) -> None:
        if takes_words:  # Click has no such option, so `Command` joins the words into one value
            settings["type"] = shlex.split
        super().__init__(names, **settings)
        self.section = section
        self.takes_words = takes_words
        self.needs_value = not self.is_flag and "flag_value" not in settings


def flags_for(group: type[Options], section: str, only: Collection[str] | None = None) -> list[Flag]:
    """The flags of declared options. Their values stay as typed, for the options' own readers.

    Args:
        group: Declares the options.
        section: Their heading in --help.
        only: The names of the options to take, if not all.
    """
    return [
        _flag_for(name, declared, section)
        for name, declared in group.declarations().items()
        if declared.help and (only is None or name in only)
    ]


def _flag_for(name: str, declared: Declaration, section: str) -> Flag:
    flag = partial(Flag, section=section, help=declared.help)
    spelling = flag_of(name)
    metavar = declared.metavar or name.upper()
    if declared.read is switch:
        opposite = "" if declared.default is False else f"/{flag_of(f'no_{name}')}"
        return flag(spelling + opposite, is_flag=True)
    if declared.nargs == "?":
        return flag(spelling, metavar=f"[{metavar}]", is_flag=False, flag_value=True, type=click.UNPROCESSED)
    if declared.nargs == "+":
        return flag(spelling, metavar=f"{metavar}...", takes_words=True)
    if name == "output":
        return flag("-o", spelling, metavar=metavar)
    return flag(spelling, metavar=metavar)


class Command(click.Command):
    """One of the program's commands. Invoking it only gives a `Request`.

    Args:
        name: As it is typed.
        function: Does the work, and takes the options as keywords.
        summary: Its line in --help.
        parameters: Its arguments and flags, besides --json.
    """

    allow_extra_args = True  # for `parse_args` to refuse in its own words

    def __init__(
        self, name: str, function: Callable[..., Any], summary: str, parameters: Sequence[click.Parameter] = ()
    ) -> None:
        as_json = Flag("--json", is_flag=True, help="print one JSON value")
        super().__init__(name, params=[as_json, *parameters], help=summary, short_help=summary)
        self.function = function

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, self._with_values_attached(ctx, args))
        except click.UsageError as error:
            raise _mistake(ctx, error.format_message()) from None
        if extra:
            raise _mistake(ctx, f"unexpected {quoted(extra[0])}; a list takes commas and no spaces")
        return extra

    def _with_values_attached(self, ctx: click.Context, words: list[str]) -> list[str]:
        """`words`, with each flag's value as the one word after it.

        Click alone would take a flag for the value that was left out before it, as in `-o --json`.
        """
        flags = {name: flag for flag in self.params if isinstance(flag, Flag) for name in flag.opts}
        waiting = list(words)
        done = []
        while waiting and waiting[0] != END_OF_FLAGS:
            word = waiting.pop(0)
            done.append(word)
            _check_known(ctx, word)
            flag = flags.get(word)
            if flag is None or not flag.needs_value:
                continue
            values = list(itertools.takewhile(lambda later: not _is_flag(later), waiting))
            if not values:
                raise _mistake(ctx, f"{word} needs a value")
            if flag.takes_words:
                done.append(shlex.join(values))
                del waiting[: len(values)]
        return done + waiting

    def invoke(self, ctx: click.Context) -> Request:
        typed = {
            name: value
            for name, value in ctx.params.items()
            if ctx.get_parameter_source(name) is click.ParameterSource.COMMANDLINE
        }
        as_json = typed.pop("json", False)
        return Request(self.function, typed, as_json)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                section = option.section if isinstance(option, Flag) else "Options"
                sections.setdefault(section, []).append(row)
        for section, rows in sections.items():
            with formatter.section(section):
                formatter.write_dl(rows)


class Program(click.Group):
    """The commands, listed in the order in which they were given."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] != END_OF_FLAGS:
            _check_known(ctx, args[0])
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise _mistake(ctx, error.format_message()) from None

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            raise unknown("command", cmd_name, self.commands)
        return self.commands[cmd_name]


def _is_flag(word: str) -> bool:
    return re.match(FLAG_PATTERN, word) is not None


def _check_known(ctx: click.Context, word: str) -> None:
    """Refuse a flag that the command does not have. Click would read -hidden as -h -i -d, and complain of -i."""
    if not _is_flag(word) or word.startswith("-o"):  # whose value may follow without a space
        return
    options = [option for option in ctx.command.get_params(ctx) if isinstance(option, click.Option)]
    known = [name for option in options for name in (*option.opts, *option.secondary_opts)]
    name, _, _ = word.partition("=")
    if name in known:
        return
    if nearest(name, known):
        raise unknown("option", name, known)
    raise _mistake(ctx, f"unknown option {quoted(word)}")


def _mistake(ctx: click.Context, message: str) -> InputError:
    return InputError(f"{message.removesuffix('.')}. See {ctx.command_path} --help.")
