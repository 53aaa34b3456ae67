"""The options that ask for many runs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import Options, flag_of, list_of, option, whole_number

SYNONYMS = {"width": "hidden", "rate": "lr", "optimiser": "optimizer", "penalty": "l2", "dataset": "data"}
RANGE_MARK = r"-|–|\.\."  # between the first and the last seed
MOST_RANGES = 10_000
_READERS = {name: declared.read for name, declared in Experiment.declarations().items() if declared.help}
_seed = whole_number(0, limits.SEED)


class Vary(NamedTuple):
    """The name of an experiment option, and the clean values that it takes in turn."""

    option: str
    values: tuple[Any, ...]

    @property
    def changes(self) -> list[dict[str, Any]]:
        """Each value, as an option to lay over the others."""
        return [{self.option: value} for value in self.values]


def display_value(value: Any) -> Any:
    """An option's `value` for a label or a report: a number where it is one, and never a folder."""
    if isinstance(value, tuple) and all(isinstance(part, int | float | str) for part in value):
        if not value:  # no hidden layer, which is typed as 0
            return 0
        return value[0] if len(value) == 1 else ",".join(map(str, value))
    if isinstance(value, str):
        is_file = Path(value).suffix.removeprefix(".").isalpha()  # unlike the feature x1/2.5
        return Path(value).name if is_file else value
    if isinstance(value, int | float | None):
        return value
    return type(value).__name__


def _seeds(value: Any) -> Sequence[int]:
    spans = _spans(value)
    count = sum(map(len, spans))
    if not 1 <= count <= limits.SEEDS:
        raise InputError(f"takes 1 to {limits.SEEDS:,} seeds, not {count:,}")
    for span in spans:  # a range from Python has not been checked yet
        _seed(span[0])
        _seed(span[-1])
    if len(spans) == 1:
        return spans[0]
    return tuple(dict.fromkeys(seed for span in spans for seed in span))


def _spans(value: Any) -> list[range]:
    """The seeds in `value` as ranges, which can be counted without being listed."""
    if isinstance(value, range):
        return [value]
    if isinstance(value, str) and re.search(rf"\d\s*(,|{RANGE_MARK})", value):
        spans = list(list_of(_span, MOST_RANGES)(value))
        if not all(spans):
            raise InputError(f"{quoted(value)} runs backwards")
        return spans
    if isinstance(value, str) or not hasattr(value, "__len__"):  # a bare number is a count
        return [range(whole_number(1, limits.SEEDS)(value))]
    return [range(seed, seed + 1) for seed in list_of(_seed, limits.SEEDS)(value)]


def _span(text: str) -> range:
    """The seeds of `7` or of `0-19`."""
    ends = [_seed(end) for end in re.split(RANGE_MARK, text, maxsplit=1)]
    return range(ends[0], ends[-1] + 1)


def _vary(value: Any) -> Vary:
    words = _vary_words(value)
    if not 2 <= len(words[1:]) <= limits.VARIED:
        raise InputError(f"give one option and 2 to {limits.VARIED} values with spaces between, as in: hidden 2 4 8")
    typed_name, *typed_values = words
    name = str(typed_name).lower().lstrip("-").replace("-", "_")
    name = SYNONYMS.get(name, name)
    if name not in _READERS:
        raise unknown("option", typed_name, _READERS)
    values = tuple(map(_READERS[name], typed_values))
    if name == "seed" and not all(isinstance(each, int) for each in values):
        raise InputError("seeds to vary must be numbers")
    if len(set(map(repr, values))) < len(values):
        raise InputError("lists one value twice")
    return Vary(name, values)


def _vary_words(value: Any) -> list[Any]:
    """The option's name and then its values, from "lr 1 2", ["lr", 1, 2], ("lr", [1, 2]) or {"lr": [1, 2]}."""
    if isinstance(value, Mapping) and len(value) == 1:
        (value,) = value.items()
    match value:
        case str():
            return value.split()
        case [name, list() | tuple() | range() as values]:
            return [name, *values[: limits.VARIED + 1]]  # enough to tell that there are too many
        case list() | tuple():
            return list(value)
    return []


@dataclass(frozen=True)
class Variation(Options):
    """The seeds to run, and the option to vary."""

    seeds: Sequence[int] | None = option(None, _seeds, "many seeds: 0-19, or 1,4,7, or a count", "RANGE")
    vary: Vary | None = option(None, _vary, "one option and its values: hidden 2 3 4 8", "WORD", nargs="+")

    def check_against(self, given: Mapping[str, Any], *, beside: bool = False) -> None:
        """Refuse options that contradict these.

        Args:
            given: The options that the user set.
            beside: Whether the varied option may also have a value of its own.
        """
        varied = self.vary.option if self.vary else None
        if self.seeds and ("seed" in given or varied == "seed"):
            raise InputError("--seeds cannot go with --seed or --vary seed")
        if varied and varied in given and not beside:
            raise InputError(f"--vary {varied} and {flag_of(varied)} contradict each other")
