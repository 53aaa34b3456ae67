"""From the page's state and one gesture to the next state and its picture. No model or geometry is left to the page."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from xorjax.core.fitting import fit
from xorjax.errors import InputError
from xorjax.explorer import encoding
from xorjax.explorer.board import Board, new_camera
from xorjax.explorer.command import render_arguments
from xorjax.explorer.mistakes import Mistake, fields_of
from xorjax.explorer.option_text import as_text
from xorjax.explorer.panels import model_panel
from xorjax.explorer.setup import USUAL_STATE, Canvas, Settings, Setup, Viewpoint
from xorjax.explorer.sliders import weights_text
from xorjax.model import needs
from xorjax.model.divergence import unless_diverged
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.snapshot import Snapshot
from xorjax.recipe.experiment import TABLE_OPTIONS, Experiment
from xorjax.recipe.options import number, whole_number
from xorjax.recipe.output import Output
from xorjax.recipe.theme import build_theme, hex_code
from xorjax.stage.look import Look, using
from xorjax.views import FeatureSpace
from xorjax.words.text import loss_text, percent, whole

MOST_WORK = 2e10  # a few seconds of training: past that, a page would seem to hang
MOST_PIXELS = 3840 * 2160
STILL_SIDE = 2400  # pixels along the longer side of a picture that is saved
PLAYBACK = 9.0  # seconds for a whole run
STEP_DECIMALS = 4
MOVING_GESTURES = ("play", "slide", "weights", "loss")
PAGE_COLOURS = ("background", "panel", "text", "muted", "accent", "wrong")
CAMERA = ("azimuth", "elevation", "zoom")
SUSPECTS = ("features", "slice", "classes", "test_fraction", "points", "label", "columns")  # when there is no model

_share = number(-10, 10)  # of the picture's side; a drag may go on outside it
_seconds = number(0, 60)
_weight = number(-1e30, 1e30)


class Session:
    """Draws what the page asks for, over the command line's `setup`. It keeps the last few runs and boards."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._stamps: dict[str, str] = {}  # of the files as they were when the caches were filled
        self._model = lru_cache(8)(_model_of)
        self._run = lru_cache(4)(self._train)
        self._camera = lru_cache(2)(new_camera)
        self._board = lru_cache(4)(self._build)

    def read(self, state: Mapping[str, Any]) -> Settings:
        """What the page's `state` asks for. All that was made from a file is forgotten once that has been edited."""
        settings = self.setup.read(state)
        stamps = self._stamps | {name: stamp for name, stamp in settings.stamps.items() if stamp}
        if stamps != self._stamps:
            self._stamps = stamps
            for cache in (self._model, self._run, self._board):
                cache.cache_clear()
        return settings

    def model(self, experiment: Experiment) -> Model:
        """The model of `experiment`, if that can be explored live."""
        # Without the options about training, so that changing those does not read the data again.
        untrained = replace(experiment, weights=None, seed=0, lr=None, steps=0, optimizer=None)
        model = self._model(untrained)
        if experiment.steps * experiment.work_per_step(model) > MOST_WORK:
            message = "this would train for too long to explore live; lower the steps or the width"
            raise Mistake(message, ["steps", "hidden"])
        return model

    def arguments(self, settings: Settings) -> list[str]:
        """Those with which `xorjax` renders the run of these `settings`."""
        experiment = settings.experiment
        look = self.setup.look_options(settings.viewpoint)
        return render_arguments(experiment, self.model(experiment), settings.viewpoint.view, look)

    def _train(self, experiment: Experiment) -> Run:
        return unless_diverged(fit(experiment, self.model(experiment)))

    def _build(self, experiment: Experiment, trained: bool, viewpoint: Viewpoint, canvas: Canvas) -> Board:
        model = self.model(experiment)
        # A slider should not wait for a run that nobody has asked for yet.
        run = self._run(experiment) if trained else _only_the_start(experiment, model)
        output = Output.among(self.setup.look_options(viewpoint))
        look = Look(build_theme(output.theme), output.new_words(model.data.columns))
        return Board(run, experiment.steps, viewpoint, self._camera(canvas, look.theme), look)

    def board(self, settings: Settings, *, trained: bool = False) -> Board:
        """The views of a run, ready to draw.

        Args:
            settings: The run, and how it is looked at.
            trained: Whether the whole run is needed, even if the picture shows only a start that was set by hand.
        """
        experiment, viewpoint, canvas, _ = settings
        if canvas.width * canvas.height > MOST_PIXELS:
            raise InputError("the picture is too large; make the window smaller")
        trained = trained or viewpoint.step > 0 or experiment.weights is None or viewpoint.view == "surface"
        at_rest = replace(viewpoint, step=0, azimuth=None, elevation=None, zoom=1)
        board = self._board(experiment, trained, at_rest, canvas)
        board.clock.step = viewpoint.step
        board.aim(viewpoint)
        return board

    def respond(self, state: Mapping[str, Any], gesture: Any) -> tuple[bytes, dict[str, Any]]:
        """A JPEG, and what the page needs to know about it.

        Args:
            state: The page's choices.
            gesture: What the user did, as a list of its name and its numbers, or None.
        """
        changes = self._apply(self.read(state), gesture)
        settings = self.read({**state, **changes})
        board = self.board(settings)
        picture = encoding.jpeg(board, moving=bool(gesture) and gesture[0] in MOVING_GESTURES)
        changes |= {"step": board.clock.step, **settings.stamps}
        return picture, {
            "changes": {name: as_text(name, value) for name, value in changes.items()},
            "ended": board.clock.step >= settings.experiment.steps,
            "command": shlex.join(["xorjax", *self.arguments(settings)]),
            "idle": _idle_settings(settings.experiment, board.clock.run.model),
            **_about(board),
        }

    def still(self, state: Mapping[str, Any], kind: str) -> bytes:
        """The picture that the page shows for `state`, in finer pixels, as a file of this `kind`: png or svg."""
        settings = self.read(state)
        canvas = settings.canvas
        finer = max(STILL_SIDE / max(canvas.width, canvas.height), 1)
        canvas = Canvas(round(finer * canvas.width), round(finer * canvas.height), finer * canvas.density)
        board = self.board(settings._replace(canvas=canvas))
        return encoding.svg(board) if kind == "svg" else encoding.png(board)

    def _apply(self, settings: Settings, gesture: Any) -> dict[str, Any]:
        """The changes to the state that a gesture makes."""
        match gesture:
            case None:
                return {}
            case ["play", seconds]:
                pace = self.board(settings, trained=True).clock.pace
                played = pace.share_at(settings.viewpoint.step) + _seconds(seconds) / PLAYBACK
                return {"step": round(pace.step_at(played), STEP_DECIMALS)}
            case ["loss", x, y]:
                board = self.board(settings, trained=True)
                along, _ = board.under(board.chart, _share(x), _share(y))
                return {"step": round(board.chart.step_at(along))}
            case ["slide", index, value]:
                board = self.board(settings)
                slider = board.sliders[whole_number(0, len(board.sliders) - 1)(index)]
                return _hand_set(board, {slider.place: slider.spread * _weight(value)})
            case ["weights", x, y]:
                board = self.board(settings)
                if board.weights is not None:
                    w1, w2 = board.under(board.weights, _share(x), _share(y))
                    return _hand_set(board, {0: w1, 1: w2})
            case ["edge-on"]:
                if orbit := self.board(settings).edge_on():
                    return {"azimuth": float(orbit.azimuth), "elevation": float(orbit.elevation)}
            case ["top"]:
                whole_turns = round((settings.viewpoint.azimuth or 0) / 360)
                return {"azimuth": 360 * whole_turns, "elevation": 90, "zoom": 1}
            case ["home"]:
                return {name: USUAL_STATE[name] for name in CAMERA}
        raise InputError("that gesture does not apply to this picture")


def _model_of(experiment: Experiment) -> Model:
    """An error that names no option is put down to the one without which there is none."""
    try:
        model = experiment.model()
        needs.require([needs.CLASSES], model, "explore")
    except InputError as error:
        raise Mistake(str(error), fields_of(error) or _culprits(experiment)) from None
    return model


def _culprits(experiment: Experiment) -> list[str]:
    for name in SUSPECTS:
        if getattr(experiment, name):
            with suppress(InputError):
                experiment.changed(**{name: None}).model()
                return [name]
    return [name for name in TABLE_OPTIONS if getattr(experiment, name)] or ["data"]


def _only_the_start(experiment: Experiment, model: Model) -> Run:
    return Run.through(model, [Snapshot(model, experiment.start(model, 0)).weights])


def _hand_set(board: Board, values: Mapping[int, float]) -> dict[str, Any]:
    """The changes that start training again from the weights on screen, with new `values` at some flat indices.

    The reach is held, or the scale would change under the pointer.
    """
    return {"weights": weights_text(board.clock.snapshot(), values), "step": 0, "reach": board.reach}


def _idle_settings(experiment: Experiment, model: Model) -> list[str]:
    """Those that do not apply, and need no field."""
    applies = {
        "activation": model.hidden,
        "points": experiment.is_generated,
        "noise": experiment.is_generated,
        "columns": experiment.data_file,
        "label": experiment.data_file,
        "ylim": model.data.inputs > 1,
        "slice": model.data.inputs > 2,
    }
    return [name for name, does in applies.items() if not does]


def _about(board: Board) -> dict[str, Any]:
    """What the page's controls need to know of `board`, as it stands."""
    snapshot = board.clock.snapshot()
    metrics = board.clock.metrics()
    with using(board.look):
        sliders = [slider.for_page(snapshot, board.reach) for slider in board.sliders]
    step = whole(int(board.clock.step))
    return {
        "camera": board.orbit(),
        "hasEdge": isinstance(board.space, FeatureSpace),
        "hasModelPanel": model_panel(snapshot.model) is not None,
        "inputs": snapshot.model.data.inputs,
        "regions": board.regions(),
        "sliders": sliders,
        "summary": f"Step {step}: loss {loss_text(metrics.loss)}, accuracy {percent(metrics.accuracy)}",
        "colours": {name: hex_code(getattr(board.look.theme, name)) for name in PAGE_COLOURS},
        "isLight": board.look.theme.is_light,
    }
