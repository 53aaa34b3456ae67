"""What the page has chosen, checked by the same readers as the command line. It can name no file."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from xorjax import limits
from xorjax.data import builtin
from xorjax.errors import InputError, unknown
from xorjax.model.model import Model
from xorjax.model.needs import LIFTED, is_met
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import Experiment, with_defaults
from xorjax.recipe.options import Options, check_names, choice, flag_of, number, option, whole_number, without_none
from xorjax.recipe.output import Output
from xorjax.recipe.variation import display_value

FILE = "file"  # stands for the one given on the command line
CHOSEN = ("data", "features", "hidden", "activation", "optimizer", "lr", "steps", "seed", "weights")  # on the page
HOME = {"azimuth": -28.0, "elevation": 22.0, "zoom": 1.0}  # where the 3D camera starts
EXPORTED_SCENES = ("lift", "hidden-units", "boundary")  # an export is the first of these that can show the model


@dataclass(frozen=True)
class Viewpoint(Options):
    """How the run is being looked at. Angles are in degrees, and the picture's size is in pixels."""

    step: float = option(0.0, number(0, limits.STEPS), "")
    azimuth: float = option(HOME["azimuth"], number(-1e6, 1e6), "")
    elevation: float = option(HOME["elevation"], number(-90, 90), "")
    zoom: float = option(HOME["zoom"], number(0.5, 3), "")
    theme: str = option("dark", choice("theme", ("dark", "light", FILE)), "")
    width: int = option(1280, whole_number(*limits.FRAME_SIDE), "")
    height: int = option(800, whole_number(*limits.FRAME_SIDE), "")


class Setup:
    """The command line's `options`, over which the page makes its choices."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = {name: value for name, value in options.items() if name != "theme"}
        self.theme_name = options.get("theme")
        self.theme = Output(theme=self.theme_name).theme
        self.start = Experiment(**self.options)
        if not isinstance(self.start.seed, int):
            raise InputError("--seed: explore takes a number; the page steps through the seeds")
        self.file = self.start.data if self.start.data not in builtin.NAMES else None

    @property
    def datasets(self) -> dict[str, str]:
        """The label of each dataset that the page may choose, by its name in the state."""
        built_in = {name: name for name in builtin.NAMES}
        return {FILE: Path(self.file).name} | built_in if self.file else built_in

    def first_state(self) -> dict[str, Any]:
        """The page's choices when it opens. An empty text stands for the default."""
        state = {name: display_value(getattr(self.start, name)) for name in CHOSEN}
        state["features"] = self.start.features
        state["theme"] = self.theme if isinstance(self.theme, str) else FILE
        if self.file:
            state["data"] = FILE
        return {name: "" if value is None else value for name, value in state.items()}

    def read(self, state: Mapping[str, Any]) -> tuple[Experiment, Viewpoint]:
        """What the page's `state` asks for. Whatever it leaves out is as in the first state."""
        check_names(state, [*CHOSEN, *Viewpoint.names()])
        if not all(isinstance(value, str | int | float) for value in state.values()):
            raise InputError("each choice must be text or a number")
        state = self.first_state() | dict(state)
        options = self._experiment_options(state)
        viewpoint = Viewpoint.among(state)
        if viewpoint.theme == FILE and isinstance(self.theme, str):  # a bookmark from a start that had a theme file
            viewpoint = replace(viewpoint, theme="dark")
        return Experiment(**options), viewpoint

    def _experiment_options(self, state: Mapping[str, Any]) -> dict[str, Any]:
        if state["data"] not in self.datasets:
            raise unknown("dataset", state["data"], self.datasets)
        chosen = {name: None if state[name] == "" else state[name] for name in CHOSEN}
        if state["data"] == FILE:
            chosen["data"] = self.file
        chosen["seed"] = whole_number(0, limits.SEED)(state["seed"] or 0)
        if chosen["data"] == self.start.data:
            return self.options | chosen
        return with_defaults(chosen, self.options)

    def arguments(self, experiment: Experiment, model: Model, viewpoint: Viewpoint) -> list[str]:
        """The arguments with which `xorjax` renders `experiment`, of this `model`, in the theme of `viewpoint`."""
        scenes = (catalogue.SCENES[name] for name in EXPORTED_SCENES)
        # The page shows a space only for a lifted sheet, and an export shows what the page does.
        scene = next(scene for scene in scenes if is_met(LIFTED if scene.name == "lift" else scene.needs, model))
        # The scene has defaults of its own, so whatever it would change is spelt out.
        settings = {name: getattr(experiment, name) for name in ("data", *scene.defaults)}
        settings["lr"] = experiment.rate(model)
        usual = Experiment()
        settings |= {name: value for name, value in experiment.settings().items() if value != getattr(usual, name)}
        if viewpoint.theme != "dark":
            settings["theme"] = self.theme_name if viewpoint.theme == FILE else viewpoint.theme
        arguments = ["render", scene.name]
        for name, value in without_none(settings).items():
            arguments += _typed(name, value)
        return arguments

    def command(self, experiment: Experiment, model: Model, viewpoint: Viewpoint) -> str:
        """The `arguments` for `experiment`, `model` and `viewpoint`, as a line to paste into a shell."""
        return shlex.join(["xorjax", *self.arguments(experiment, model, viewpoint)])


def _typed(name: str, value: Any) -> list[str]:
    """An option as it is written on the command line."""
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")]
    text = str(display_value(value) if isinstance(value, tuple) else value)
    return [f"{flag_of(name)}={text}"] if text.startswith("-") else [flag_of(name), text]
