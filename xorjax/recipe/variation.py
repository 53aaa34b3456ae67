"""The options that ask for many runs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from xorjax import limits
from xorjax.errors import InputError, quoted, unknown
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import Options, flag_of, list_of, option, whole_number

SYNONYMS = {"width": "hidden", "rate": "lr", "optimiser": "optimizer", "penalty": "l2", "dataset": "data"}
_READERS = {declared.name: declared.metadata["read"] for declared in fields(Experiment) if declared.metadata["help"]}


class Vary(NamedTuple):
    option: str
    values: tuple[Any, ...]


def display_value(value: Any) -> Any:
    """An option's value for a label or a report: a number where it is one, and never a folder."""
    if isinstance(value, tuple) and all(isinstance(part, int | float | str) for part in value):
        return ",".join(map(str, value)) if len(value) > 1 else value[0] if value else 0
    if isinstance(value, str):
        return Path(value).name if Path(value).suffix[1:].isalpha() else value
    return value if isinstance(value, int | float | None) else type(value).__name__


def _seeds(value: Any) -> Sequence[int]:
    seed = whole_number(0, limits.SEED)
    if isinstance(value, str) and re.search(r"\d\s*(,|-|–|\.\.)", value):
        ends = [tuple(map(seed, re.split(r"-|–|\.\.", part, maxsplit=1))) for part in list_of(str, 10_000)(value)]
        spans = [range(pair[0], pair[-1] + 1) for pair in ends]
        if not all(spans):
            raise InputError(f"{quoted(value)} runs backwards")
    elif isinstance(value, range):
        spans = [value]
    elif isinstance(value, str) or not hasattr(value, "__len__"):
        spans = [range(whole_number(1, limits.SEEDS)(value))]  # a bare number is a count
    else:
        spans = [range(each, each + 1) for each in list_of(seed, limits.SEEDS)(value)]
    if not 1 <= (count := sum(map(len, spans))) <= limits.SEEDS:
        raise InputError(f"takes 1 to {limits.SEEDS:,} seeds, not {count:,}")
    for span in spans:
        seed(span[0]), seed(span[-1])
    return spans[0] if len(spans) == 1 else tuple(dict.fromkeys(each for span in spans for each in span))


def _vary(value: Any) -> Vary:
    if isinstance(value, Mapping) and len(value) == 1:
        (value,) = value.items()
    parts = value.split() if isinstance(value, str) else list(value) if isinstance(value, list | tuple) else []
    if len(parts) == 2 and isinstance(parts[1], list | tuple | range):
        parts = [parts[0], *parts[1][: limits.VARIED + 1]]
    if not 3 <= len(parts) <= limits.VARIED + 1:
        raise InputError(f"give one option and 2 to {limits.VARIED} values with spaces between, as in: hidden 2 4 8")
    name = str(parts[0]).lower().lstrip("-").replace("-", "_")
    if (name := SYNONYMS.get(name, name)) not in _READERS:
        raise unknown("option", parts[0], _READERS)
    values = tuple(map(_READERS[name], parts[1:]))
    if name == "seed" and not all(isinstance(each, int) for each in values):
        raise InputError("seeds to vary must be numbers")
    if len(set(map(repr, values))) < len(values):
        raise InputError("lists one value twice")
    return Vary(name, values)


@dataclass(frozen=True)
class Variation(Options):
    seeds: Sequence[int] | None = option(None, _seeds, "many seeds: 0-19, or 1,4,7, or a count", "RANGE")
    vary: Vary | None = option(None, _vary, "one option and its values: hidden 2 3 4 8", "WORD", nargs="+")

    def check_against(self, given: Mapping[str, Any], *, beside: bool = False) -> None:
        """With `beside`, the varied option may also have a value of its own."""
        varied = self.vary.option if self.vary else None
        if self.seeds and ("seed" in given or varied == "seed"):
            raise InputError("--seeds cannot go with --seed or --vary seed")
        if varied and varied in given and not beside:
            raise InputError(f"--vary {varied} and {flag_of(varied)} contradict each other")
