"""argparse, with flags made from the option declarations and errors in our own short form."""

import argparse
import re
from collections.abc import Collection
from dataclasses import fields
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
        for declared in fields(options):
            about = declared.metadata
            if not about["help"] or (only is not None and declared.name not in only):
                continue
            flags = ["-o"] * (declared.name == "output") + [flag_of(declared.name)]
            if about["read"] is switch:
                action: Any = "store_true" if declared.default is False else argparse.BooleanOptionalAction
                group.add_argument(*flags, action=action, help=about["help"])
            else:
                group.add_argument(
                    *flags,
                    metavar=about["metavar"],
                    help=about["help"],
                    nargs=about["nargs"],
                    const=True if about["nargs"] == "?" else None,
                )
