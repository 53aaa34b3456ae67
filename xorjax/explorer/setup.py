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
from xorjax.model.needs import is_met
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import Experiment, with_defaults
from xorjax.recipe.options import Options, check_names, choice, flag_of, number, option, whole_number
from xorjax.recipe.output import Output
from xorjax.recipe.variation import display_value

FILE = "file"  # stands for the one given on the command line
CHOSEN = ("data", "features", "hidden", "activation", "optimizer", "lr", "steps", "seed", "weights")
HOME = {"azimuth": -28.0, "elevation": 22.0, "zoom": 1.0}


@dataclass(frozen=True)
class Viewpoint(Options):
    """How the run is being looked at."""

    step: float = option(0.0, number(0, limits.STEPS), "")
    azimuth: float = option(HOME["azimuth"], number(-1e6, 1e6), "")
    elevation: float = option(HOME["elevation"], number(-90, 90), "")
    zoom: float = option(HOME["zoom"], number(0.5, 3), "")
    theme: str = option("dark", choice("theme", ("dark", "light", FILE)), "")
    width: int = option(1280, whole_number(*limits.FRAME_SIDE), "")
    height: int = option(800, whole_number(*limits.FRAME_SIDE), "")


class Setup:
    """The command line's options, over which the page makes its choices."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = {name: value for name, value in options.items() if name != "theme"}
        self.theme_name, self.theme = options.get("theme"), Output(theme=options.get("theme")).theme
        self.start = Experiment(**self.options)
        if not isinstance(self.start.seed, int):
            raise InputError("--seed: explore takes a number; the page steps through the seeds")
        self.file = self.start.data if self.start.data not in builtin.NAMES else None

    @property
    def datasets(self) -> dict[str, str]:
        return ({FILE: Path(self.file).name} if self.file else {}) | {name: name for name in builtin.NAMES}

    def first_state(self) -> dict[str, Any]:
        state = {name: display_value(getattr(self.start, name)) for name in CHOSEN}
        state |= {"features": self.start.features, "theme": self.theme if isinstance(self.theme, str) else FILE}
        return {name: "" if value is None else value for name, value in state.items()} | (
            {"data": FILE} if self.file else {}
        )

    def read(self, state: Mapping[str, Any]) -> tuple[Experiment, Viewpoint]:
        check_names(state, [*CHOSEN, *Viewpoint.names()])
        if not all(isinstance(value, str | int | float) for value in state.values()):
            raise InputError("each choice must be text or a number")
        state = self.first_state() | dict(state)
        if (data := state["data"]) not in self.datasets:
            raise unknown("dataset", data, self.datasets)
        chosen = {name: state[name] if state[name] != "" else None for name in CHOSEN}
        chosen["data"] = self.file if data == FILE else data
        chosen["seed"] = whole_number(0, limits.SEED)(state["seed"] or 0)
        options = self.options | chosen if chosen["data"] == self.start.data else with_defaults(chosen, self.options)
        viewpoint = Viewpoint.among(state)
        if viewpoint.theme == FILE and isinstance(self.theme, str):  # a bookmark from a start that had a theme file
            viewpoint = replace(viewpoint, theme="dark")
        return Experiment(**options), viewpoint

    def arguments(self, experiment: Experiment, model: Model, viewpoint: Viewpoint) -> list[str]:
        """For the `xorjax` command that renders this set-up."""
        scene = next(
            catalogue.SCENES[name]
            for name in ("lift", "hidden-units", "boundary")
            if is_met(catalogue.SCENES[name].needs, model)
        )
        usual = Experiment()
        settings = {name: value for name, value in experiment.settings().items() if value != getattr(usual, name)}
        # The scene has defaults of its own, so whatever it would change is spelt out.
        spelt = {name: getattr(experiment, name) for name in ("data", *scene.defaults)} | {"lr": experiment.rate(model)}
        settings = {name: value for name, value in (spelt | settings).items() if value is not None}
        settings |= (
            {"theme": self.theme_name if viewpoint.theme == FILE else viewpoint.theme}
            if viewpoint.theme != "dark"
            else {}
        )
        return ["render", scene.name, *(word for setting in settings.items() for word in _typed(*setting))]

    def command(self, experiment: Experiment, model: Model, viewpoint: Viewpoint) -> str:
        return shlex.join(["xorjax", *self.arguments(experiment, model, viewpoint)])


def _typed(name: str, value: Any) -> list[str]:
    """An option as it is written on the command line."""
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")]
    text = str(display_value(value) if isinstance(value, tuple) else value)
    return [f"{flag_of(name)}={text}"] if text.startswith("-") else [flag_of(name), text]
