"""From the page's state and one gesture to the next state and its picture. No model or geometry is left to the page."""

import io
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image

from xorjax.core.fitting import fit
from xorjax.errors import InputError
from xorjax.explorer.board import REACH, Board, new_camera
from xorjax.explorer.setup import FILE, HOME, Setup, Viewpoint
from xorjax.model import needs
from xorjax.model.divergence import unless_diverged
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import number, whole_number
from xorjax.recipe.theme import Theme, build_theme, hex_code
from xorjax.views.parts.notation import notation
from xorjax.words.text import loss_text, percent

MOST_WORK = 2e10  # a few seconds of training: past that, a page would seem to hang
MOST_SLIDERS = 80
MOST_PIXELS = 3840 * 2160
NARROWEST = 0.3  # the picture's width over its height
WIDEST = 4
PLAYBACK = 9.0  # seconds for a whole run
STEP_DECIMALS = 4
WEIGHT_DIGITS = 4
SCALED_WEIGHT_DIGITS = 12  # in the user's units, a bias may have to cancel a large offset
JPEG_QUALITY = 90
MOVING_GESTURES = ("play", "slide", "weights", "loss")
PAGE_COLOURS = ("background", "panel", "text", "muted", "accent", "wrong")

_share = number(-10, 10)  # of the picture's side; a drag may go on outside it
_seconds = number(0, 60)
_weight = number(-1e6, 1e6)


class Session:
    """Draws what the page asks for, over the command line's `setup`. It keeps the last few runs and boards."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._model = lru_cache(8)(Experiment.model)
        self._camera = lru_cache(2)(new_camera)
        self._board = lru_cache(4)(self._build)

    def model(self, experiment: Experiment) -> Model:
        """The model of `experiment`, if that can be explored live."""
        # Without the options about training, so that changing those does not read the data again.
        untrained = replace(experiment, weights=None, seed=0, lr=None, steps=0, optimizer=None)
        model = self._model(untrained)
        needs.require([needs.CLASSES], model, "explore")
        if experiment.steps * experiment.work_per_step(model) > MOST_WORK:
            raise InputError("this would train for too long to explore live; lower the steps or the width")
        return model

    def theme(self, viewpoint: Viewpoint) -> Theme:
        """The theme that `viewpoint` names."""
        return build_theme(self.setup.theme if viewpoint.theme == FILE else viewpoint.theme)

    def _build(self, experiment: Experiment, trained: bool, width: int, height: int, theme: Theme) -> Board:
        model = self.model(experiment)
        if trained:
            run = unless_diverged(fit(experiment, model))
        else:  # a slider should not wait for a run that nobody has asked for yet
            start = Snapshot(model, experiment.start(model, 0))
            run = Run.through(model, [start.weights])
        return Board(run, experiment.steps, self._camera(width, height, theme), theme)

    def board(self, experiment: Experiment, viewpoint: Viewpoint, *, trained: bool = False) -> Board:
        """The views of a run, ready to draw.

        Args:
            experiment: Describes the run.
            viewpoint: The step, the camera, the theme and the picture's size.
            trained: Whether the whole run is needed, even if the picture shows only a start that was set by hand.
        """
        aspect = viewpoint.width / viewpoint.height
        if viewpoint.width * viewpoint.height > MOST_PIXELS or not NARROWEST < aspect < WIDEST:
            raise InputError("the picture is too large or too narrow; resize the window")
        trained = trained or viewpoint.step > 0 or experiment.weights is None
        board = self._board(experiment, trained, viewpoint.width, viewpoint.height, self.theme(viewpoint))
        board.clock.step = viewpoint.step
        board.aim(viewpoint.azimuth, viewpoint.elevation, viewpoint.zoom)
        return board

    def respond(self, state: Mapping[str, Any], gesture: Any) -> tuple[bytes, dict[str, Any]]:
        """A JPEG, and what the page needs to know about it.

        Args:
            state: The page's choices.
            gesture: What the user did, as a list of its name and its numbers, or None.
        """
        changes = self._apply(*self.setup.read(state), gesture)
        experiment, viewpoint = self.setup.read({**state, **changes})
        board = self.board(experiment, viewpoint)
        moving = bool(gesture) and gesture[0] in MOVING_GESTURES
        picture = _jpeg(board.draw(), moving)
        theme = self.theme(viewpoint)
        snapshot = board.clock.snapshot()
        metrics = board.clock.metrics()
        step = board.clock.step
        return picture, {
            "changes": changes | {"step": step},
            "ended": step >= experiment.steps,
            "camera": {name: getattr(viewpoint, name) for name in HOME},
            "regions": board.regions(),
            "sliders": _sliders(snapshot),
            "command": self.setup.command(experiment, snapshot.model, viewpoint),
            "summary": f"Step {int(step):,}: loss {loss_text(metrics.loss)}, accuracy {percent(metrics.accuracy)}",
            "colours": {name: hex_code(getattr(theme, name)) for name in PAGE_COLOURS},
        }

    def _apply(self, experiment: Experiment, viewpoint: Viewpoint, gesture: Any) -> dict[str, Any]:
        """The changes to the state that a gesture makes."""
        match gesture:
            case None:
                return {}
            case ["play", seconds]:
                pace = self.board(experiment, viewpoint, trained=True).clock.pace
                played = pace.share_at(viewpoint.step) + _seconds(seconds) / PLAYBACK
                return {"step": round(pace.step_at(played), STEP_DECIMALS)}
            case ["loss", x, y]:
                board = self.board(experiment, viewpoint, trained=True)
                along, _ = board.under(board.chart, _share(x), _share(y))
                return {"step": round(board.chart.step_at(along))}
            case ["slide", index, value]:
                snapshot = self.board(experiment, viewpoint).clock.snapshot()
                index = whole_number(0, len(snapshot.flat) - 1)(index)
                return _hand_set(snapshot, {index: _weight(value)})
            case ["weights", x, y]:
                board = self.board(experiment, viewpoint)
                if board.weights is not None:
                    w1, w2 = board.under(board.weights, _share(x), _share(y))
                    return _hand_set(board.clock.snapshot(), {0: w1, 1: w2})
            case ["edge-on"]:
                space = self.board(experiment, viewpoint).space
                if space is not None:
                    return space.cutting_plane().edge_on(near=viewpoint.azimuth)._asdict()
            case ["top"]:
                whole_turns = round(viewpoint.azimuth / 360)
                return {"azimuth": 360 * whole_turns, "elevation": 90, "zoom": 1}
            case ["home"]:
                return dict(HOME)
        raise InputError("that gesture does not apply to this picture")


def _jpeg(pixels: np.ndarray, moving: bool) -> bytes:
    height, width, _ = pixels.shape
    subsampling = "4:2:0" if moving else "4:4:4"  # coarser colour is quicker, and cannot be seen in motion
    file = io.BytesIO()
    Image.frombuffer("RGBX", (width, height), pixels).save(file, "JPEG", quality=JPEG_QUALITY, subsampling=subsampling)
    return file.getvalue()


def _hand_set(snapshot: Snapshot, values: Mapping[int, float]) -> dict[str, Any]:
    """The changes that start training again from the weights on screen, with new `values` at some flat indices."""
    needs.require([needs.LINEAR], snapshot.model, "setting weights by hand")
    flat = snapshot.flat.copy()
    for index, value in values.items():
        flat[index] = value
    by_class = _weights_over_bias(Snapshot(snapshot.model, flat)).T
    digits = SCALED_WEIGHT_DIGITS if snapshot.model.scaled else WEIGHT_DIGITS
    return {"weights": ",".join(f"{value:.{digits}g}" for value in by_class.ravel()), "step": 0}


def _weights_over_bias(snapshot: Snapshot) -> np.ndarray:
    """A linear model in the user's units: a row for each feature and one for the bias, and a column per output."""
    (layer,) = snapshot.weights
    return np.vstack(layer)


def _sliders(snapshot: Snapshot) -> list[dict[str, Any]]:
    """A slider moves a weight as trained, whose useful range is the same for any data. Its text is in user units."""
    model = snapshot.model
    if model.hidden or model.parameters > MOST_SLIDERS:
        return []
    labels = [*(str(notation(feature)) for feature in model.features), "bias"]
    if model.data.outputs > 1:
        labels = [f"{term}, {name}" for term in labels for name in model.data.classes]
    in_user_units = _weights_over_bias(snapshot).ravel().tolist()
    return [
        {
            "label": label,
            "value": value,
            "text": f"{shown:.3g}".replace("-", "−"),
            "reach": max(REACH, float(np.ceil(abs(value)))),
        }
        for label, value, shown in zip(labels, snapshot.flat.tolist(), in_user_units)
    ]
