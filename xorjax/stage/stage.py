"""The base scene: an ordinary Manim scene with our camera, our renderer and a recipe."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import click
from manim import ManimColor, Mobject, Scene, config, tempconfig
from manim.utils.sounds import get_full_sound_file_path
from threadpoolctl import threadpool_limits

from xorjax.core.run_cache import CACHING
from xorjax.core.trainers import Trainer
from xorjax.errors import InputError
from xorjax.export.sink import Sink
from xorjax.export.slide import Slide, Sound, Subcaption
from xorjax.model.divergence import unless_diverged
from xorjax.model.run import Run
from xorjax.recipe import catalogue
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import build_theme
from xorjax.stage.camera import Camera
from xorjax.stage.look import Look, on_manims_background, using
from xorjax.stage.renderer import Renderer
from xorjax.stage.settings import chosen_frame_width, default_colour, refuse_unusable_flags
from xorjax.words import Words

LATEX_PROGRAMS = ("latex", "pdflatex", "xelatex", "lualatex", "dvisvgm")
SHORTEST_ANIMATION = 1e-9  # seconds


class Stage(Scene):
    """A scene that trains with the command line's options, and renders views quickly into any of our formats.

    Write `construct` as for any scene. Views and Manim's own mobjects mix freely, and `self.camera.frame` moves as in
    a `MovingCameraScene`.

        class Mine(xorjax.Stage):
            defaults = {"data": "moons", "hidden": 8}

            def construct(self):
                clock = Clock(self.run)
                self.add(InputSpace(clock))
                self.play(clock.play(6), self.camera.frame.animate.scale(0.5))

    Args:
        renderer: Manim passes this. A Stage has its own.
        recipe: What to render. Under `manim`, it is the class's `defaults` with Manim's `--seed`.
        sink: Where the frames go. Under `manim`, its configuration says.
        trainer: Where the training runs.
        **settings: As for `Scene`.
    """

    name: ClassVar[str] = ""  # a built-in scene's, in the catalogue
    defaults: ClassVar[dict[str, Any]] = {}  # experiment options, which those on the command line override
    lays_itself_out: ClassVar[bool] = False  # for any frame, so that `config.frame_width` does not apply
    renderer: Renderer

    def __init__(
        self,
        renderer: object = None,
        *,
        recipe: Recipe | None = None,
        sink: Sink | None = None,
        trainer: Trainer = CACHING,
        **settings: Any,
    ) -> None:
        self._under_manim = recipe is None
        with self._plain_errors():
            if sink is None:
                refuse_unusable_flags()
            self.recipe = recipe or self._manims_recipe()
        camera = Camera(None if self.lays_itself_out else chosen_frame_width())
        super().__init__(renderer=Renderer(sink, camera), **settings)
        output = self.recipe.output
        self.renderer.trims_figures = output.is_bare
        theme = build_theme(output.theme)
        if self._under_manim or not self.name:
            theme = on_manims_background(theme)
        camera.background_color = ManimColor(theme.background)
        with self._plain_errors():
            columns = self.recipe.model.data.columns
        self.look = Look(theme, Words(self.name or "common", output.captions or {}, columns))
        self.words = self.look.words
        self.design_frame = camera.design_frame
        self.trainer = trainer
        self.has_trained = False
        self.slides: list[Slide] = []  # what has been played
        self._section = "scene"
        self._sounds: list[Sound] = []  # of the slide that is playing
        self._subcaptions: list[Subcaption] = []
        self._texts_shown: set[str] = set()

    def _manims_recipe(self) -> Recipe:
        entry = catalogue.find(self.name) if self.name else catalogue.entry_of(type(self))
        return Recipe.build(entry, seed=config.seed)

    # Training

    @cached_property
    def run(self) -> Run:
        """The run that the options ask for."""
        self.has_trained = bool(self.recipe.model)  # which checks that this scene can show it
        return self.recipe.run or self.train()

    def train(self, **changes: Any) -> Run:
        """Another run, with `changes` to the experiment options, as in `self.train(hidden=8)`."""
        return unless_diverged(self.attempt(**changes))

    def attempt(self, **changes: Any) -> Run:
        """As `train` with these `changes`, but a run that diverges is cut short and is no error."""
        self.has_trained = True
        recipe = self.recipe
        vary = recipe.variation.vary
        if vary and list(changes) == [vary.option] and changes[vary.option] in vary.values:
            index = vary.values.index(changes[vary.option])
            return self.trainer.fit(recipe.experiments[index], recipe.models[index])
        experiment = recipe.experiment.changed(**changes)
        has_same_data = set(changes) <= {"seed"}  # which has been read already
        model = recipe.model if has_same_data else experiment.model()
        return self.trainer.fit(experiment, model)

    def train_beside(self, **changes: Any) -> Run:
        """A well-trained linear model, or whatever `changes` make it, on the same points as the main run."""
        model = self.recipe.model
        experiment = replace(Experiment(data=model.data, scale=model.scaled, loss=model.loss), **changes)
        return unless_diverged(self.trainer.fit(experiment, experiment.model()))

    # Playing

    def render(self, preview: bool = False) -> bool:
        camera = self.renderer.camera
        with (
            self._plain_errors(),
            _naming_latex(),
            tempconfig({"frame_width": camera.frame_width, "frame_height": camera.frame_height}),  # for `to_edge`
            using(self.look),
            default_colour(self.look.theme.text),
            self.renderer.open_files,
            threadpool_limits(1, "blas"),  # its threads gain nothing on small matrices, and spin on the encoder's core
        ):
            return super().render(preview)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """The `manim` command would bury a short message under a traceback."""
        try:
            yield
        except InputError as error:
            if self._under_manim and click.get_current_context(silent=True):
                raise SystemExit(f"xorjax: {error}") from None
            raise

    def play(
        self,
        *animations: Any,
        subcaption: str | None = None,
        subcaption_duration: float | None = None,
        subcaption_offset: float = 0,
        **settings: Any,
    ) -> None:
        super().play(*animations, **settings)
        if not self.renderer.fast_forward:
            self._note_texts()
        if subcaption:  # in the scene's own seconds, which --duration may stretch
            self.add_subcaption(subcaption, subcaption_duration or self.duration, subcaption_offset - self.duration)

    def _note_texts(self) -> None:
        """What is on screen now, to tell later which of it a translation lacks."""
        if self.words.are_translated:
            self._texts_shown |= self.renderer.texts_in(self)

    def _english_in(self, slide: Slide) -> list[str]:
        """The entries that `slide`, which has just played, had to show or speak in English."""
        self._note_texts()
        output = self.recipe.output
        is_narrated = output.voice or output.file_format.is_deck or self.recipe.part  # as speech, notes or subtitles
        english = self.words.english_among(self._texts_shown, slide.narration if is_narrated else "")
        self._texts_shown = set()
        return english

    @classmethod
    def validate_run_time(cls, run_time: float, *_: Any, **__: Any) -> float:
        # An animation shorter than a frame takes effect between two, so that a clip keeps its length.
        return max(run_time, SHORTEST_ANIMATION)

    def add_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Add `mobjects` that stay where they are on screen while the camera moves, as titles should."""
        self.renderer.camera.fixed_in_frame.update(mobjects)
        self.add(*mobjects)

    def remove_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Let `mobjects` move with the rest again. They stay in the scene."""
        self.renderer.camera.fixed_in_frame.difference_update(mobjects)

    # Slides, with their sounds and subtitles

    def add_sound(self, sound_file: str, time_offset: float = 0, gain: float | None = None, **_: Any) -> None:
        """Play a sound from now on.

        Args:
            sound_file: Its path, from the current folder or from Manim's `assets_dir`.
            time_offset: Seconds to wait first.
            gain: In decibels.
        """
        try:
            file = get_full_sound_file_path(sound_file, self.file_writer_settings.assets_dir)
        except OSError:
            raise InputError(f"add_sound: there is no file {sound_file}") from None
        self._sounds.append(Sound(str(Path(file).absolute()), self._in_slide(time_offset), gain or 0))

    def add_subcaption(self, content: str, duration: float = 1, offset: float = 0) -> None:
        """Show a subtitle from now on.

        Args:
            content: Its text.
            duration: In seconds.
            offset: Seconds to wait first.
        """
        super().add_subcaption(content, duration, offset)
        self._subcaptions.append(Subcaption(content, self._in_slide(offset), self._in_slide(offset + duration)))

    def _in_slide(self, seconds_from_now: float) -> float:
        renderer = self.renderer
        return max(renderer.time - renderer.slide_start + seconds_from_now * renderer.stretch, 0)

    def next_section(self, name: str = "part", *arguments: Any, **settings: Any) -> None:
        """Start the section `name`: a slide of a deck, and a picture on a contact sheet.

        The other `arguments` and `settings` are Manim's.
        """
        self._end_section()
        self._section = name
        super().next_section(name, *arguments, **settings)

    def tear_down(self) -> None:
        is_empty = not self.slides or (self.renderer.moving and not self.renderer.frames)
        self._end_section(always=is_empty)
        if self._sounds or self._subcaptions:  # added after the last slide had ended
            last = self.slides.pop()
            self.slides.append(self._with_tracks(last, last.frames / self.renderer.camera.frame_rate))

    def _end_section(self, *, always: bool = False) -> None:
        renderer = self.renderer
        has_changed = not self.lays_itself_out and renderer.has_unseen_changes(self)
        if has_changed and renderer.moving:
            renderer.emit(self)
        if always or has_changed or renderer.time > renderer.slide_start:
            self.end_slide(Slide(self._section), last=always)

    def end_slide(self, slide: Slide, *, last: bool = False) -> None:
        """Close what has played since the slide before.

        Args:
            slide: Its name and words.
            last: Whether the file would be left empty without it.
        """
        frames = self.renderer.mark(self, slide.name, last)
        self.slides.append(self._with_tracks(replace(slide, frames=frames, english=self._english_in(slide))))

    def _with_tracks(self, slide: Slide, delay: float = 0) -> Slide:
        sounds = [sound._replace(start=sound.start + delay) for sound in self._sounds]
        lines = [Subcaption(text, start + delay, end + delay) for text, start, end in self._subcaptions]
        self._sounds = []
        self._subcaptions = []
        return replace(slide, sounds=[*slide.sounds, *sounds], subcaptions=[*slide.subcaptions, *lines])


@contextmanager
def _naming_latex() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        if error.filename not in LATEX_PROGRAMS:
            raise
        raise InputError(
            f"this scene needs LaTeX, and {error.filename} is not installed. Install it, or use MathTypst in place "
            "of MathTex, and Typst or Text in place of Tex: those need no LaTeX."
        ) from None
