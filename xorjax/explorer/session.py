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
MOST_SLIDERS, MOST_PIXELS = 80, 3840 * 2160
PLAYBACK = 9.0  # seconds for a whole run
DRAGGED = ("play", "slide", "weights", "loss")
_share = number(-10, 10)


class Session:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._model = lru_cache(8)(Experiment.model)
        self._camera = lru_cache(2)(new_camera)
        self._board = lru_cache(4)(self._build)

    def model(self, experiment: Experiment) -> Model:
        model = self._model(replace(experiment, weights=None, seed=0, lr=None, steps=0, optimizer=None))
        needs.require([needs.PLANE], model, "explore")
        if experiment.steps * experiment.work_per_step(model) > MOST_WORK:
            raise InputError("this would train for too long to explore live; lower the steps or the width")
        return model

    def theme(self, viewpoint: Viewpoint) -> Theme:
        return build_theme(self.setup.theme if viewpoint.theme == FILE else viewpoint.theme)

    def _build(self, experiment: Experiment, trained: bool, width: int, height: int, theme: Theme) -> Board:
        model = self.model(experiment)
        if trained:
            run = unless_diverged(fit(experiment, model))
        else:  # a slider should not wait for a run that nobody has asked for yet
            run = Run.through(model, [Snapshot(model, experiment.start(model, 0)).weights])
        return Board(run, experiment.steps, self._camera(width, height, theme), theme)

    def board(self, experiment: Experiment, viewpoint: Viewpoint, *, trained: bool = False) -> Board:
        if viewpoint.width * viewpoint.height > MOST_PIXELS or not 0.3 < viewpoint.width / viewpoint.height < 4:
            raise InputError("the picture is too large or too narrow; resize the window")
        trained = trained or viewpoint.step > 0 or experiment.weights is None
        board = self._board(experiment, trained, viewpoint.width, viewpoint.height, self.theme(viewpoint))
        board.clock.step = viewpoint.step
        board.aim(viewpoint.azimuth, viewpoint.elevation, viewpoint.zoom)
        return board

    def respond(self, state: Mapping[str, Any], gesture: Any) -> tuple[bytes, dict[str, Any]]:
        """A JPEG, and what the page needs to know about it."""
        changes = self._apply(*self.setup.read(state), gesture)
        experiment, viewpoint = self.setup.read({**state, **changes})
        board, theme, picture = self.board(experiment, viewpoint), self.theme(viewpoint), io.BytesIO()
        pixels, snapshot, metrics = board.draw(), board.clock.snapshot(), board.clock.metrics()
        moving = bool(gesture) and gesture[0] in DRAGGED  # coarser colour is quicker, and cannot be seen in motion
        Image.frombuffer("RGBX", pixels.shape[1::-1], pixels).save(
            picture, "JPEG", quality=90, subsampling=2 if moving else 0
        )
        return picture.getvalue(), {
            "changes": changes | {"step": board.clock.step},
            "ended": board.clock.step >= experiment.steps,
            "camera": {name: getattr(viewpoint, name) for name in HOME},
            "regions": board.regions(),
            "sliders": _sliders(snapshot),
            "command": self.setup.command(experiment, snapshot.model, viewpoint),
            "summary": f"Step {int(board.clock.step):,}: loss {loss_text(metrics.loss)}, "
            f"accuracy {percent(metrics.accuracy)}",
            "colours": {
                name: hex_code(getattr(theme, name))
                for name in ("background", "panel", "text", "muted", "accent", "wrong")
            },
        }

    def _apply(self, experiment: Experiment, viewpoint: Viewpoint, gesture: Any) -> dict[str, Any]:
        """The changes to the state that a gesture makes."""
        match gesture:
            case None:
                return {}
            case ["play", seconds]:
                pace = self.board(experiment, viewpoint, trained=True).clock.pace
                return {
                    "step": round(pace.step_at(pace.share_at(viewpoint.step) + number(0, 60)(seconds) / PLAYBACK), 4)
                }
            case ["loss", x, y]:
                board = self.board(experiment, viewpoint, trained=True)
                return {"step": round(board.chart.step_at(board.under(board.chart, _share(x), _share(y))[0]))}
            case ["slide", index, value]:
                snapshot = self.board(experiment, viewpoint).clock.snapshot()
                return _hand_set(snapshot, {whole_number(0, len(snapshot.flat) - 1)(index): number(-1e6, 1e6)(value)})
            case ["weights", x, y] if (board := self.board(experiment, viewpoint)).weights is not None:
                return _hand_set(
                    board.clock.snapshot(), dict(enumerate(board.under(board.weights, _share(x), _share(y))))
                )
            case ["edge-on"] if (space := self.board(experiment, viewpoint).space) is not None:
                return space.cutting_plane().edge_on(near=viewpoint.azimuth)._asdict()
            case ["top"]:
                return {"azimuth": 360 * round(viewpoint.azimuth / 360), "elevation": 90, "zoom": 1}
            case ["home"]:
                return dict(HOME)
        raise InputError("that gesture does not apply to this picture")


def _hand_set(snapshot: Snapshot, values: Mapping[int, float]) -> dict[str, Any]:
    """Training starts again from the weights on screen, with some of them changed."""
    needs.require([needs.LINEAR], snapshot.model, "setting weights by hand")
    flat = snapshot.flat.copy()
    flat[list(values)] = list(values.values())
    rows = np.vstack(Snapshot(snapshot.model, flat).weights[0]).T
    digits = 12 if snapshot.model.scaled else 4  # in the user's units, a bias may have to cancel a large offset
    return {"weights": ",".join(f"{value:.{digits}g}" for value in rows.ravel()), "step": 0}


def _sliders(snapshot: Snapshot) -> list[dict[str, Any]]:
    """On the weights as trained, whose useful range is the same for any data."""
    model = snapshot.model
    if model.hidden or model.parameters > MOST_SLIDERS:
        return []
    terms, classes = [*(str(notation(feature)) for feature in model.features), "bias"], model.data.classes
    labels = [f"{term}, {name}" for term in terms for name in classes] if model.data.outputs > 1 else terms
    shown = np.vstack(snapshot.weights[0]).ravel().tolist()
    return [
        {
            "label": label,
            "value": value,
            "text": f"{text:.3g}".replace("-", "−"),
            "reach": max(REACH, float(np.ceil(abs(value)))),
        }
        for label, value, text in zip(labels, snapshot.flat.tolist(), shown)
    ]
