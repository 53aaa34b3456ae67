"""What the flat and the 3D view of a hidden layer share: the stage, and its axes."""

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.grid import Grid
from xorjax.geometry.warp import Warp
from xorjax.stage.attributes import Number
from xorjax.stage.tween import ease
from xorjax.views.parts.notation import input_name, symbol
from xorjax.views.spaces.space_axes import Axis
from xorjax.words import Words
from xorjax.words.text import Text


def stage_attribute() -> Number:
    """The declaration of `stage`, for a view with a `warp`."""
    return Number(
        lambda view: view.warp.last,
        "the way through the network: 0 is the input, 2k - 1 is layer k's linear map, and 2k its activation",
        low=0,
    )


def stage_width(warp: Warp, stage: int) -> int:
    """How many inputs or units `warp` has at a whole `stage`."""
    return warp.model.hidden[(stage - 1) // 2] if stage else 2


def projection_note(warp: Warp, stage: float, words: Words) -> Text:
    """What to say in `words` of the whole number nearest to `stage`, if `warp` shows it in projection."""
    width = stage_width(warp, round(stage))
    return words.label("projection", units=width) if width > warp.dimensions else ()


def stage_axes(warp: Warp, stage: float, words: Words) -> list[Axis]:
    """The axes of `warp` at the whole number nearest to `stage`, named in `words`."""
    whole = round(stage)
    if whole > warp.last:
        raise InputError(f"this network's stage runs from 0 to {warp.last}, not to {stage:g}")
    data = warp.model.data
    names = _names(warp, whole, words)
    if whole:
        return [Axis(name, span) for name, span in zip(names, warp.extents[whole])]
    spacings = np.maximum(Grid(data.extent).steps, data.tick_steps)  # so that the ticks fall on the grid's lines
    return [Axis(*parts) for parts in zip(names, warp.extents[0], spacings.tolist())]


def axes_clearness(stage: float) -> float:
    """How strongly the axes show at `stage`. Between two whole ones they would be untrue, so they fade."""
    return float(ease(1 - 5 * abs(stage - round(stage))))


def _names(warp: Warp, stage: int, words: Words) -> list[Text]:
    data = warp.model.data
    if stage == 0:
        return [input_name(data, index) for index in (0, 1)]
    width = stage_width(warp, stage)
    if width <= warp.dimensions:
        letter = "a" if stage % 2 else "h"
        return [(symbol(letter, index + 1),) for index in range(width)]
    if stage < warp.last:
        return [words.label("spread_direction", rank=index + 1) for index in range(warp.dimensions)]
    second = "other_direction" if data.outputs == 1 else "second_output_direction"
    return [words.label("output_direction"), words.label(second)]
