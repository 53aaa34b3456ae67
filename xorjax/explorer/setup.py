"""What the page has chosen, checked by the same readers as the command line. It can name no file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from xorjax import limits
from xorjax.data import builtin
from xorjax.errors import InputError, unknown
from xorjax.explorer.given_files import FILE, STAMPS, GivenFile, not_given
from xorjax.explorer.mistakes import Mistake, Remedy
from xorjax.explorer.option_text import as_text, from_text
from xorjax.recipe.experiment import PICTURE_OPTIONS, TABLE_OPTIONS, Experiment
from xorjax.recipe.options import Options, check_names, choice, number, option, whole_number
from xorjax.recipe.output import Output
from xorjax.recipe.theme import THEMES

LOOK = ("theme", "captions")  # the output options that the explorer takes
OF_THE_DATA = ("points", "noise", "scale", *TABLE_OPTIONS, *PICTURE_OPTIONS)  # other data leaves these behind
VIEWS = {"overview": "Overview", "data": "Data", "model": "Model", "surface": "Loss surface"}
COMPLETE = "others"  # an address with this key takes nothing from the command line: what it leaves out is as usual


@dataclass(frozen=True)
class Viewpoint(Options):
    """How the run is being looked at. Angles are in degrees; without them, a 3D panel has its own."""

    view: str = option("overview", choice("view", VIEWS), "")
    step: float = option(0.0, number(0, limits.STEPS), "")
    azimuth: float | None = option(None, number(-1e6, 1e6), "")
    elevation: float | None = option(None, number(-90, 90), "")
    zoom: float = option(1.0, number(0.5, 3), "")
    reach: float = option(0.0, number(0, 1e30), "")  # the least that the sliders and weight space span
    theme: str = option("dark", choice("theme", (*THEMES, FILE)), "")
    captions: str | None = option(None, choice("words file", (FILE,)), "")


@dataclass(frozen=True)
class Canvas(Options):
    """The picture's size in pixels, and how many of those make one of the page's. No bookmark holds these."""

    width: int = option(1280, whole_number(*limits.FRAME_SIDE), "")
    height: int = option(800, whole_number(*limits.FRAME_SIDE), "")
    density: float = option(1.0, number(0.01, 100), "")


class Settings(NamedTuple):
    """All that decides a picture. `stamps` has that of each file in use, and an empty one for the others."""

    experiment: Experiment
    viewpoint: Viewpoint
    canvas: Canvas
    stamps: dict[str, str]


def _texts(options: Options) -> dict[str, str]:
    return {name: as_text(name, getattr(options, name)) for name in options.names()}


USUAL_STATE = _texts(Experiment()) | _texts(Viewpoint()) | dict.fromkeys(STAMPS.values(), "")


class Setup:
    """The command line's `options`, over which the page makes its choices. A state has each of those as text."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        look = Output.among(options)
        start = Experiment(**{name: value for name, value in options.items() if name not in LOOK})
        if not isinstance(start.seed, int):
            raise InputError("--seed: explore takes a number; the page steps through the seeds")
        paths = {
            "data": None if start.data in builtin.NAMES else start.data,
            "theme": None if isinstance(look.theme, str) else options["theme"],
            "captions": options.get("captions"),
        }
        self.files = {name: GivenFile(name, str(path)) for name, path in paths.items() if path}
        self.first_state = USUAL_STATE | _texts(start) | {"theme": str(look.theme)} | dict.fromkeys(self.files, FILE)
        self.datasets = self.menu("data", {name: name for name in builtin.NAMES})

    def menu(self, name: str, built_in: Mapping[str, str]) -> dict[str, str]:
        """The label of each value of the setting `name`: any file that was given for it, and those `built_in`."""
        own = {FILE: self.files[name].name} if name in self.files else {}
        return own | dict(built_in)

    def comes_with(self, data: str) -> dict[str, str]:
        """The settings that a choice of this `data` brings."""
        source = self.first_state if data == self.first_state["data"] else USUAL_STATE
        return {name: source[name] for name in (*OF_THE_DATA, "weights")}

    def completed(self, state: Mapping[str, Any]) -> dict[str, str]:
        """A `state` or an address, with all that it leaves out, and without any key that is not a setting."""
        if not all(isinstance(value, str | int | float) for value in state.values()):
            raise InputError("each choice must be text or a number")
        known = {name: str(value) for name, value in state.items() if name in USUAL_STATE}
        if COMPLETE in state:
            return USUAL_STATE | known
        return self.first_state | self.comes_with(known.get("data", self.first_state["data"])) | known

    def read(self, state: Mapping[str, Any]) -> Settings:
        """What the page's `state` asks for."""
        check_names(state, [*USUAL_STATE, *Canvas.names()])
        texts = self.completed(state)
        stamps = {key: self._stamp(name, texts) for name, key in STAMPS.items()}
        values = {name: from_text(name, text) for name, text in texts.items()}
        return Settings(self._experiment(values), Viewpoint.among(values), Canvas.among(state), stamps)

    def _stamp(self, name: str, state: Mapping[str, str]) -> str:
        """That of the file which `state` has for the setting `name`, if it has one."""
        if state[name] != FILE:
            return ""
        expected = state[STAMPS[name]]
        if name in self.files:
            return self.files[name].checked_stamp(expected)
        without = {name: self.first_state[name]}
        if name == "data":
            without |= self.comes_with(without["data"]) | {"features": self.first_state["features"]}
        raise not_given(name, expected, Remedy("Go on without it", without))

    def _experiment(self, values: Mapping[str, Any]) -> Experiment:
        if values["data"] not in self.datasets:
            raise Mistake(str(unknown("dataset", values["data"], self.datasets)), ["data"])
        options = dict(values)
        if values["data"] == FILE:
            options["data"] = self.files["data"].path
        if values["weights"]:  # the way of starting is kept, for when these are dropped
            options["init"] = None
        experiment = Experiment.among(options)
        if not isinstance(experiment.seed, int):
            raise InputError("--seed: must be a number")
        return experiment

    def look_options(self, viewpoint: Viewpoint) -> dict[str, str]:
        """The theme and the words of `viewpoint`, as `Output` takes them, where they are not the usual ones."""
        chosen = {name: getattr(viewpoint, name) for name in LOOK}
        changed = {name: value for name, value in chosen.items() if value and value != USUAL_STATE[name]}
        return {name: self.files[name].path if value == FILE else value for name, value in changed.items()}
