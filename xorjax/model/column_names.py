"""The columns' own names in a list of features, turned into x1, x2 and so on."""

import re
from collections.abc import Sequence

from xorjax.errors import InputError, quoted

_OURS = re.compile(r"x([1-9]\d{0,3})", re.IGNORECASE)
_SURELY_OURS = r"x(?:_[1-9]\d{0,3}|[₁-₉][₀-₉]{0,3})"  # whatever the columns are called
_UNIT = re.compile(r"\s*[(\[].*")
_AFTER_A_NAME = r"(?:(?=[²³])|(?![\w.]))(?!\s*\()"  # a bracket would make it a function's


def numbered(features: str, names: Sequence[Sequence[str]]) -> str:
    """`features` with x1, x2 and so on in place of the columns' names.

    A name is typed in any case, with or without its unit, and with spaces or underscores between its words. One with
    signs in it goes in double quotes. Where a column is itself called x1, the rest of the list tells which is meant.

    Args:
        features: As the user typed them.
        names: For each input, all that it is called.
    """
    places = _places_by_spelling(names)
    spellings = sorted((name for name in places if not name[0].isdigit()), key=len, reverse=True)
    bare = "|".join([_SURELY_OURS, *(r"[\s_.]*".join(map(re.escape, name.split())) for name in spellings), r"x\d+"])
    pattern = re.compile(rf'"([^"]*)"|(?<![\w.])({bare}){_AFTER_A_NAME}', re.IGNORECASE)
    by_letters = {name.replace(" ", ""): place for name, place in places.items()}
    typed = [found[2] for found in pattern.finditer(features) if found[2] and not _is_surely_ours(found[2], names)]
    counts_our_way = _counts_our_way(typed, by_letters)

    def replace(found: re.Match[str]) -> str:
        in_quotes, name = found.groups()
        if name and _is_surely_ours(name, names):
            return name.replace("_", "")
        if name and counts_our_way and _OURS.fullmatch(name):
            return name
        place = by_letters.get(_letters(name or in_quotes))
        if place is None and in_quotes is not None:
            raise InputError(f"no input is called {quoted(in_quotes)}")
        return f"x{place}" if place else name

    return pattern.sub(replace, features)


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _letters(name: str) -> str:
    return _words(name).replace(" ", "")


def _places_by_spelling(names: Sequence[Sequence[str]]) -> dict[str, int]:
    """Places count from 1. A spelling that two inputs share names neither."""
    places: dict[str, set[int]] = {}
    for place, called in enumerate(names, 1):
        for spelling in {_words(form) for name in called for form in (name, _UNIT.sub("", name))} - {""}:
            places.setdefault(spelling, set()).add(place)
    return {spelling: min(found) for spelling, found in places.items() if len(found) == 1}


def _is_surely_ours(name: str, names: Sequence[Sequence[str]]) -> bool:
    is_a_column = any(name.casefold() == each.casefold() for called in names for each in called)
    return bool(re.fullmatch(_SURELY_OURS, name, re.IGNORECASE)) and not is_a_column


def _counts_our_way(typed: Sequence[str], places: dict[str, int]) -> bool:
    """Whether x1 is the first input, where another column may be called x1. It is an error if nothing tells."""
    clashing = []
    only_ours = False
    only_theirs = False
    for name in typed:
        ours = _OURS.fullmatch(name)
        place = places.get(_letters(name))
        only_ours |= bool(ours) and place is None
        only_theirs |= not ours and place is not None
        if ours and place not in (None, int(ours[1])):
            clashing.append(ours)
    if clashing and only_ours == only_theirs:
        name, number = clashing[0][0], clashing[0][1]
        raise InputError(
            f'{name} could be the column of that name, or input number {number}; write "{name}" in double quotes for '
            f"the column, or x_{number} for the input"
        )
    return only_ours
