"""The command that renders the run on the page. The page both copies it and runs it for a clip."""

from collections.abc import Mapping

from xorjax.explorer.option_text import as_arguments
from xorjax.model.model import Model
from xorjax.model.needs import LIFTED, is_met
from xorjax.recipe import catalogue
from xorjax.recipe.entry import Entry
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.options import without_none


def render_arguments(experiment: Experiment, model: Model, view: str, look: Mapping[str, str]) -> list[str]:
    """The arguments of `xorjax`.

    Args:
        experiment: Describes the run.
        model: The experiment's own.
        view: The one that the page shows.
        look: The options for the theme and the words.
    """
    scene = _scene(model, view)
    # The scene has defaults of its own, so whatever it would change is spelt out.
    settings = {name: getattr(experiment, name) for name in ("data", *scene.defaults)}
    settings["lr"] = experiment.rate(model)
    usual = Experiment()
    settings |= {name: value for name, value in experiment.settings().items() if value != getattr(usual, name)}
    arguments = ["render", scene.name]
    for name, value in without_none({**settings, **look}).items():
        arguments += as_arguments(name, value)
    return arguments


def _scene(model: Model, view: str) -> Entry:
    """The one that is nearest to what the page shows."""
    scenes = catalogue.SCENES
    if view == "surface" and is_met(scenes["descent"].needs, model):
        return scenes["descent"]
    if view != "data" and is_met(LIFTED, model):
        return scenes["lift"]
    if view != "data" and is_met(scenes["hidden-units"].needs, model):
        return scenes["hidden-units"]
    return scenes["boundary"]
