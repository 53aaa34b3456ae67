"""Playing a recipe's scene into a sink."""

from pkgutil import resolve_name
from typing import Any

from manim import Scene

from xorjax.core.trainers import IN_PROCESS, Trainer
from xorjax.errors import InputError
from xorjax.export.sink import Sink
from xorjax.recipe import own_scene
from xorjax.recipe.options import flag_of
from xorjax.recipe.recipe import Recipe
from xorjax.stage.settings import configured
from xorjax.stage.stage import Stage
from xorjax.story.storyboard import Storyboard


def perform(recipe: Recipe, sink: Sink, trainer: Trainer = IN_PROCESS) -> Stage:
    kind = _stage_class(recipe)
    with configured(recipe.output.screen):
        scene = kind(recipe, sink, trainer)
        if not issubclass(kind, Storyboard):
            scene.renderer.stretch = _rehearse(kind, recipe, trainer)
        scene.render()
    return scene


def _stage_class(recipe: Recipe) -> type[Stage]:
    entry = recipe.scene
    kind: Any = own_scene.load(entry.home)[1] if entry.file else resolve_name(entry.home)
    if issubclass(kind, Stage):
        return kind
    if kind.__init__ is not Scene.__init__:
        raise InputError(f"{kind.__name__} sets up a camera of its own; base it on Scene or xorjax.Stage")
    return type(kind.__name__, (kind, Stage), {})


def _rehearse(kind: type[Stage], recipe: Recipe, trainer: Trainer) -> float:
    """A scene without beats shows its length, and whether it trains, only by being played. Returns its stretch."""
    output, trained = recipe.output, recipe.given_training
    if not (output.one_way or trained):
        return 1
    rehearsal = kind(recipe, Sink.nowhere(output.screen), trainer)
    rehearsal.render()
    if trained and not rehearsal.has_trained:
        raise InputError(f"{recipe.scene.name} never uses self.run, so {flag_of(trained[0])} would change nothing")
    if output.one_way and not rehearsal.renderer.time:
        raise InputError(f"--duration: {recipe.scene.name} plays no animation")
    return output.one_way / rehearsal.renderer.time if output.one_way else 1
