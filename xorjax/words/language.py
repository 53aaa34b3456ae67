"""How the language in force writes numbers and chooses plurals, from Unicode's CLDR by way of Babel."""

import re
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from xorjax.errors import InputError, quoted

if TYPE_CHECKING:
    from babel import Locale

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_NUMBER = re.compile(r"(\d[\d,]*)(?:\.(\d+))?(%)?")

in_force: ContextVar[str] = ContextVar("language", default="")  # none is our own English, which needs no Babel


def read_language(name: str) -> str:
    """The usual form of a language's tag, `name`, such as de_CH for de-ch."""
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(name.strip().replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"language: {quoted(name)} is not known; give a tag such as de, fr or pt-BR") from None


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse(language or "en")


def localised(numbers: str) -> str:
    """`numbers`, such as 1,234.5 or 82%, as the language in force writes them."""
    language = in_force.get()
    return _in_language(numbers, language) if language else numbers


@lru_cache(maxsize=4096)
def _in_language(numbers: str, language: str) -> str:
    from babel.numbers import format_decimal, get_decimal_symbol

    locale = _locale(language)

    def rewrite(found: re.Match[str]) -> str:
        whole, decimals, percent_sign = found.groups()
        number = format_decimal(int(whole.replace(",", "")), locale=locale) if "," in whole else whole
        if decimals:
            number += get_decimal_symbol(locale) + decimals
        if not percent_sign:
            return number
        pattern = locale.percent_formats[None]
        return pattern.prefix[0] + number + pattern.suffix[0]

    return _NUMBER.sub(rewrite, numbers)


def list_mark() -> str:
    """What parts the numbers of a pair or a list: a semicolon where a comma is the decimal mark."""
    return ";" if localised("0.5") == "0,5" else ","


def plural_form(count: float) -> str:
    """Which of PLURAL_FORMS `count` takes in the language in force."""
    return str(_locale(in_force.get()).plural_form(count))
