"""Playing a recipe's scene into a sink."""

from pkgutil import resolve_name
from typing import Any

from manim import MovingCameraScene, Scene

from xorjax.core.trainers import IN_PROCESS, Trainer
from xorjax.errors import InputError
from xorjax.export.sink import Sink
from xorjax.recipe import own_scene
from xorjax.recipe.entry import Entry
from xorjax.recipe.options import flag_of
from xorjax.recipe.recipe import Recipe
from xorjax.stage.settings import configured
from xorjax.stage.stage import Stage
from xorjax.story.storyboard import Storyboard

STAGEABLE = (Scene.__init__, MovingCameraScene.__init__)  # a Stage's camera does all that these scenes' do


def perform(recipe: Recipe, sink: Sink, trainer: Trainer = IN_PROCESS) -> Stage:
    """Play a scene, and return it with its `slides`.

    Args:
        recipe: What to play.
        sink: Where its frames go.
        trainer: Where its training runs.
    """
    kind = _as_stage(_scene_class(recipe.scene))
    scenes_own = own_scene.manim_config(recipe.scene.import_path) if recipe.scene.file else None
    with configured(recipe.output.screen, scenes_own):
        scene = kind(recipe=recipe, sink=sink, trainer=trainer)
        if not issubclass(kind, Storyboard):
            scene.renderer.stretch = _rehearse(kind, recipe, trainer)
        scene.render()
    return scene


def _scene_class(entry: Entry) -> Any:
    if entry.scene_class:
        return entry.scene_class
    if entry.file:
        _, kind = own_scene.load(entry.import_path)
        return kind
    return resolve_name(entry.import_path)


def _as_stage(kind: Any) -> type[Stage]:
    if issubclass(kind, Stage):
        return kind
    if kind.__init__ not in STAGEABLE:
        raise InputError(
            f"{kind.__name__} sets up a camera of its own; render it with manim, or base it on xorjax.Stage"
        )
    return type(kind.__name__, (kind, Stage), {})


def _rehearse(kind: type[Stage], recipe: Recipe, trainer: Trainer) -> float:
    """A scene without beats shows its length, and whether it trains, only by being played. Returns its stretch."""
    seconds = recipe.output.one_way
    if not (seconds or recipe.given_training):
        return 1
    rehearsal = kind(recipe=recipe, sink=Sink.nowhere(recipe.output.screen), trainer=trainer)
    rehearsal.render()
    if recipe.given_training and not rehearsal.has_trained:
        flag = flag_of(recipe.given_training[0])
        raise InputError(f"{recipe.scene.name} never uses self.run, so {flag} would change nothing")
    if not seconds:
        return 1
    if not rehearsal.renderer.time:
        raise InputError(f"--duration: {recipe.scene.name} plays no animation")
    return seconds / rehearsal.renderer.time
