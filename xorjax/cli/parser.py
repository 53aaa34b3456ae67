"""argparse, with flags made from the option declarations and errors in our own short form."""

import argparse
import re
from collections.abc import Collection
from typing import Any, NoReturn

from xorjax.errors import InputError, quoted, unknown
from xorjax.recipe.options import Options, flag_of, switch


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, argument_default=argparse.SUPPRESS, **settings)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # so that --weights -1,2,0 is a value

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")

    def parse_known_args(self, *arguments: Any, **settings: Any) -> Any:
        parsed, extra = super().parse_known_args(*arguments, **settings)
        if extra and extra[0].startswith("-"):
            error = unknown("option", extra[0].split("=")[0], self._option_string_actions)
            raise error if "Did you mean" in str(error) else self.error(f"unknown option {quoted(extra[0])}")
        if extra:
            self.error(f"unexpected {quoted(extra[0])}; a list takes commas and no spaces")
        return parsed, extra

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            raise unknown("command", value, action.choices)

    def add_options(self, title: str, options: type[Options], only: Collection[str] | None = None) -> None:
        group = self.add_argument_group(title)
        for name, declared in options.declarations().items():
            if not declared.help or (only is not None and name not in only):
                continue
            flags = ["-o", "--output"] if name == "output" else [flag_of(name)]
            if declared.read is switch:
                action: Any = "store_true" if declared.default is False else argparse.BooleanOptionalAction
                group.add_argument(*flags, action=action, help=declared.help)
            else:
                const = True if declared.nargs == "?" else None
                group.add_argument(
                    *flags, metavar=declared.metavar, help=declared.help, nargs=declared.nargs, const=const
                )
