"""How far things have come, for views that work it out as they draw."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from xorjax.stage.tween import ease


def in_turn(share: float, count: int, each: float) -> np.ndarray:
    """How far each of several things has come, if they set off one after another.

    Args:
        share: Of the whole move, from 0 to 1.
        count: How many there are.
        each: How long one takes, against the wait from the first's start to the last's.
    """
    return ease(((1 + each) * share - np.linspace(0, 1, count)) / each)


def clipped(share: float) -> float:
    """`share`, kept from 0 to 1: for the part that one of several stages has done of its own way."""
    return min(max(share, 0), 1)


def steady_zoom(share: float, growth: float) -> float:
    """The share of the way at this `share` of the time, for a `growth` that is by the same factor in each moment."""
    return share if math.isclose(growth, 1) else (growth**share - 1) / (growth - 1)


def leaving(share: float) -> float:
    """The opacity of a number that gives up its place: it is gone when `share` is a half."""
    return max(1 - 2 * share, 0)


def entering(share: float) -> float:
    """The opacity of the one that takes it: it starts to come when `share` is a half."""
    return leaving(1 - share)


def interpolated(table: Mapping[Any, float], at: float) -> float:
    """The value `at` a place between two of the rising keys of `table`. Beyond its ends, it is the nearest one's."""
    return float(np.interp(at, list(table), list(table.values())))
