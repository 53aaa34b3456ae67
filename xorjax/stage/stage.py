"""The base scene: an ordinary Manim scene with our camera, our renderer and a recipe."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from manim import ManimColor, Scene, config
from threadpoolctl import threadpool_limits

from xorjax.core.trainers import IN_HELPER, Trainer
from xorjax.errors import InputError
from xorjax.export.sink import Sink
from xorjax.export.slide import Slide
from xorjax.model.divergence import unless_diverged
from xorjax.model.run import Run
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import build_theme
from xorjax.stage.look import Look, using
from xorjax.stage.renderer import Renderer
from xorjax.words import Words


class Stage(Scene):
    """Write `construct` as for any scene. Views and stock mobjects mix freely.

    `self.run` is trained with the command line's options, over the class's `defaults`.
    """

    name: ClassVar[str] = ""  # a built-in scene's, in the catalogue
    defaults: ClassVar[dict[str, Any]] = {}
    renderer: Renderer

    def __init__(self, recipe: Recipe | None = None, sink: Sink | None = None, trainer: Trainer = IN_HELPER) -> None:
        super().__init__(renderer=Renderer(sink))
        if recipe is None:  # under `manim`
            entry = catalogue.find(self.name) if self.name else catalogue.entry_of(type(self))
            recipe = Recipe.build(entry, seed=config.seed)
        self.recipe, output, camera = recipe, recipe.output, self.renderer.camera
        self.look = Look(build_theme(output.theme), Words(self.name or "common", output.captions or {}))
        self.trainer = trainer
        self.words = self.look.words
        self.slides: list[Slide] = []  # what has been played
        self.has_trained = False
        camera.background_color = ManimColor(self.look.theme.background)
        self.design_frame = camera.design_frame

    @cached_property
    def run(self) -> Run:
        """The run that the recipe asks for."""
        self.has_trained = bool(self.recipe.model)  # which checks that this scene can show it
        return self.recipe.run or self.train()

    def attempt(self, **changes: Any) -> Run:
        """A run of the recipe's experiment with these options changed, cut short if it diverges."""
        recipe, vary, self.has_trained = self.recipe, self.recipe.many.vary, True
        experiment = recipe.experiment.changed(**changes)
        if vary and list(changes) == [vary.option]:
            return self.trainer.fit(experiment, recipe.models[vary.values.index(changes[vary.option])])
        return self.trainer.fit(experiment, recipe.model if set(changes) <= {"seed"} else experiment.model())

    def train(self, **changes: Any) -> Run:
        """As `attempt`, but a run that diverges is an error."""
        return unless_diverged(self.attempt(**changes))

    def train_beside(self, **changes: Any) -> Run:
        """A well-trained linear model, or whatever `changes` make it, on the same points as the main run."""
        model = self.recipe.model
        experiment = replace(Experiment(data=model.data, scale=model.scaled, loss=model.loss), **changes)
        return unless_diverged(self.trainer.fit(experiment, experiment.model()))

    def render(self, preview: bool = False) -> bool:
        # BLAS threads gain nothing on matrices this small, and they spin on the encoder's core.
        with using(self.look), self.renderer.own_file, threadpool_limits(1, "blas"):
            return super().render(preview)

    def next_section(self, name: str = "part", *arguments: Any, **settings: Any) -> None:
        """Each of Manim's sections is a slide of a deck, and a picture on a contact sheet."""
        self.end_slide()
        self._section = name
        super().next_section(name, *arguments, **settings)

    def tear_down(self) -> None:
        self.end_slide(always=not self.slides or (self.renderer.moving and not self.renderer.frames))

    def end_slide(self, slide: Slide | None = None, *, always: bool = False) -> None:
        """Close the slide that has played since the last one, if anything has."""
        if slide or always or self.renderer.time > self.renderer.marked_at:
            slide = slide or Slide(vars(self).get("_section", "scene"))
            self.slides.append(replace(slide, frames=self.renderer.mark(self, slide.name, always)))

    @classmethod
    def validate_run_time(cls, run_time: float, *_: Any, **__: Any) -> float:
        """An animation shorter than a frame takes effect between two, so that a clip keeps its length."""
        return max(run_time, 1e-9)

    def add_sound(self, *_: Any, **__: Any) -> None:
        raise InputError("an xorjax scene takes its sound from --voice, not from add_sound")
