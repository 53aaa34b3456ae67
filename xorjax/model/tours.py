"""Lines that are moved by hand, to show something about one point. Each tour is a run whose steps are its stops."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot

THROUGH_THE_POINT = 0.45  # the least weights that put the line there, against the largest of a tour
SCORE_TO_THE_MIDDLE = 2.4  # by which the score falls from a followed point to the middle of the data
LEAST_ROOM = 0.1  # for a line to move in, against a point's distance from the origin
TURN_MOMENTS = 90
TURN_STEEPNESS = 4  # the length of a turning line's weights
TURN_SWAY = 1.5  # its greatest score in the middle of the data


class Stop(IntEnum):
    """The steps of `around_a_point`."""

    FIRST = 0
    TURNED = 1
    TURNED_BACK = 2
    SLID = 3
    ON_THE_POINT = 4
    PIVOTED = 5
    WRONG_SIDE = 6
    RIGHT_SIDE = 7
    START_OF_TRAINING = 8


def through_flat(model: Model, flats: Iterable[Any]) -> Run:
    """A run of `model` that is not trained, but goes through these `flats`: weights as trained, one set to a step."""
    return Run.through(model, [Snapshot(model, np.asarray(flat, np.float32)).weights for flat in flats])


def _direction(vector: np.ndarray) -> np.ndarray:
    """That of `vector`, with a length of 1. Zero points along the first axis."""
    angle = np.arctan2(vector[1], vector[0])
    return np.array([np.cos(angle), np.sin(angle)])


def around_a_point(run: Run, row: int, largest: float) -> Run:
    """With one bias, a line wanders, pivots on a point, and steps to each side of it. `Stop` names the steps.

    Args:
        run: A linear model's, on whose first weights the tour ends.
        row: That of the point in the data.
        largest: About the largest weight to use.
    """
    model = run.model
    point = model.encoded[:, row].astype(float)
    distance = float(np.hypot(*point)) or 1
    outwards = _direction(point)
    sideways = outwards[::-1] * (-1, 1)
    # Data that lies far from the origin leaves the line less room, or it would go out of the picture.
    room = np.clip(2 * (point - model.encoded.mean(1)) @ outwards / distance, LEAST_ROOM, 1)
    least = THROUGH_THE_POINT * largest

    def line(inside: float, turn: float) -> list[float]:
        """It passes `inside` the point by a share of the room, and `turn` is the tangent of its tilt."""
        weights = least / (1 - inside * room) * (outwards + turn * sideways)
        return [*weights, -least * distance]

    # With this bias, class 1 is on the line's outer side.
    as_class_0 = line(-0.16, 0.15)
    as_class_1 = line(0.3, 0)
    is_class_1 = model.data.y[row] == 1
    stops = {
        Stop.FIRST: line(0.25, -0.25),
        Stop.TURNED: line(0.2, 0.3),
        Stop.TURNED_BACK: line(0.27, -0.7),
        Stop.SLID: line(0.63, 0),
        Stop.ON_THE_POINT: line(0, -1.1),
        Stop.PIVOTED: line(0, 0.7),
        Stop.WRONG_SIDE: as_class_0 if is_class_1 else as_class_1,
        Stop.RIGHT_SIDE: as_class_1 if is_class_1 else as_class_0,
        Stop.START_OF_TRAINING: run.weights[0].tolist(),
    }
    return through_flat(model, [stops[stop] for stop in Stop])


def past_a_point(run: Run, row: int, margins: Sequence[float]) -> Run:
    """A line slides to and fro past a point without turning, and then goes to where training starts.

    Args:
        run: A linear model's, whose first weights are the last step.
        row: That of the point in the data.
        margins: Its target times its score, at each of the other steps.
    """
    model = run.model
    point = model.encoded[:, row].astype(float)
    outwards = point - model.encoded.mean(1)
    target = model.data.targets[0, row]
    weights = target * SCORE_TO_THE_MIDDLE * _direction(outwards) / (np.hypot(*outwards) or 1)
    stops = [[*weights, target * margin - weights @ point] for margin in margins]
    return through_flat(model, [*stops, run.weights[0]])


def one_turn(data: Dataset) -> Run:
    """A line that turns once round among the points of `data`, while it sways from side to side of their middle."""
    time = np.linspace(0, 1, TURN_MOMENTS)
    angle = np.pi / 4 + 2 * np.pi * time
    weights = TURN_STEEPNESS * np.column_stack([np.cos(angle), np.sin(angle)])
    in_the_middle = TURN_SWAY * np.cos(3 * np.pi * time)
    return Run.by_hand(data, np.column_stack([weights, in_the_middle - weights @ data.x.mean(0)]))
