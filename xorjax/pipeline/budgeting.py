"""A scene played into one file on the screen that is forecast to fit its budget, and again if that was wrong."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from xorjax.core.remembering import RememberingTrainer
from xorjax.core.trainers import Trainer
from xorjax.errors import InputError
from xorjax.export.budget import Ladder, Limits, describe
from xorjax.export.opening import open_sink
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.tracks import add_tracks
from xorjax.pipeline.forecasting import Forecast, can_forecast, on_screen
from xorjax.pipeline.spreading import Helpers, can_spread, write_spread
from xorjax.recipe.recipe import Recipe

log = logging.getLogger("xorjax")


class Take:
    """One file that a scene can be played into, more than once.

    Args:
        recipe: That of one render.
        path: The file to write.
        metadata: Text to store in it.
        trainer: What trains the scene's runs.
        helpers: Who may help to draw it, if anyone.
    """

    def __init__(self, recipe: Recipe, path: Path, metadata: str, trainer: Trainer, *, helpers: Helpers | None) -> None:
        self.helpers = helpers if can_spread(recipe) else None
        self.recipe = recipe
        self.path = path
        self.metadata = metadata
        self.trainer = trainer
        self.full = recipe.output.screen  # as it was asked for

    def forecast(self, ladder: Ladder) -> Forecast | None:
        """What can be told of the file before it is written, if anything. `ladder` is its format's."""
        if not can_forecast(self.recipe):
            return None
        self.trainer = RememberingTrainer(self.trainer)  # so that the samples and the file share their runs
        return Forecast(self.recipe, ladder, self.trainer)

    def play(self, screen: Screen) -> None:
        """Write the file anew on `screen`."""
        output = self.recipe.output
        recipe = on_screen(self.recipe, screen)
        if self.helpers:
            self.slides = write_spread(recipe, screen, self.path, self.metadata, self.trainer, self.helpers)
        else:
            self.slides = self._write_here(recipe, screen)
        self.screen = screen
        self.picture_size = self.path.stat().st_size  # bytes
        if output.file_format.has_tracks:
            add_tracks(output.kind, self.path, self.slides, screen.fps)
        self.size = self.path.stat().st_size

    def _write_here(self, recipe: Recipe, screen: Screen) -> list[Slide]:
        from xorjax.pipeline.performing import perform  # Manim, which a finished batch does without

        bounces = recipe.output.loop == "bounce"
        with open_sink(recipe.output.kind, self.path, screen, self.metadata, bounces) as sink:
            slides = list(perform(recipe, sink, self.trainer).slides)
        if bounces:  # sounds and subcaptions play forwards once, and may run on into the way back
            slides.append(Slide("way back", frames=sum(slide.frames for slide in slides)))
        return slides


def write_fitted(
    recipe: Recipe, path: Path, metadata: str, trainer: Trainer, *, helpers: Helpers | None
) -> tuple[list[Slide], Screen]:
    """Write one file within its budget, if it has one. Returns its slides, and the screen that it came to.

    `recipe`, `path`, `metadata`, `trainer` and `helpers` are as for a `Take`.
    """
    output = recipe.output
    ladder = output.file_format.ladder
    limits = None if output.size or output.fps or output.quality else output.file_format.limits
    take = Take(recipe, path, metadata, trainer, helpers=helpers)
    if ladder and output.max_size:
        with _each_warning_once():
            _fit_budget(take, ladder, output.max_size)
    elif ladder and limits:
        with _each_warning_once():
            _approach_limits(take, ladder, limits)
    else:
        take.play(take.full)
    return take.slides, take.screen


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """A scene has the same to say each time that it is played."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        was_said = record.getMessage() in said
        said.add(record.getMessage())
        return not was_said

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _fit_budget(take: Take, ladder: Ladder, budget: int) -> None:
    """Go down the ladder until the file fits the user's budget, or fail."""
    forecast = take.forecast(ladder)
    take.play(forecast.for_budget(budget) if forecast else take.full)
    while take.size > budget:
        tracks_size = take.size - take.picture_size  # which no step of the ladder makes smaller
        if tracks_size >= budget:
            raise InputError(
                f"--max-size: the scene's sound and subcaptions alone come to {_megabytes(tracks_size)}. "
                "Try a shorter --duration, or a larger budget."
            )
        excess = take.picture_size / (budget - tracks_size)
        screen = ladder.smaller(take.full, take.screen, excess, keep_size=False)
        if screen is None:
            raise InputError(
                f"--max-size: the least it comes to is {_megabytes(take.size)}, "
                f"with {describe(take.screen, take.full)}. "
                "Try fewer --beats or --panels, a shorter --duration, or a larger budget."
            )
        take.play(screen)
    if take.screen != take.full:
        log.warning(f"Fitted into {_megabytes(take.size)} with {describe(take.screen, take.full)}.")


def _approach_limits(take: Take, ladder: Ladder, limits: Limits) -> None:
    """Come as near to the format's own limits as colours and rate allow. Nobody asked for them, so this never fails."""
    forecast = take.forecast(ladder)
    take.play(forecast.for_limits(limits) if forecast else take.full)
    while screen := _next_within(take, ladder, limits):
        take.play(screen)


def _next_within(take: Take, ladder: Ladder, limits: Limits) -> Screen | None:
    if take.size > limits.size:
        best = take.screen._replace(coarseness=0)  # whose rate may be lower for the sake of the frames alone
        return ladder.smaller(best, take.screen, take.size / limits.size, keep_size=True)
    with Image.open(take.path) as picture:
        frames = getattr(picture, "n_frames", 1)
    if frames >= limits.frames:
        return ladder.slower(take.screen, frames / limits.frames)
    return None


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.2f} MB"
