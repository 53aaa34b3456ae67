"""The screen on which a scene is likely to fit its budget, told from samples before the file is written."""

from contextlib import closing

from xorjax.core.trainers import Trainer
from xorjax.export.budget import Ladder, Limits
from xorjax.export.opening import sink_class
from xorjax.export.sampling import GifBytes, MovingFrames, Sampler, VideoBytes
from xorjax.export.screen import Screen
from xorjax.recipe.recipe import Recipe
from xorjax.system.stopping import temporary_folder

# Room for the error of sampling, since a file that comes out too large costs a whole pass more.
FRAMES_MARGIN = 1.06
SIZE_MARGIN = 1.08
LEAST_STRETCHES = 6  # fewer tell too little, and so short a clip is soon written again
MOST_BYTES_A_PIXEL = 0.08  # in a frame of the busiest scenes; a budget that allows this needs no samples


def can_forecast(recipe: Recipe) -> bool:
    """Whether the scene of `recipe` costs little to play again. A user's own may do anything, such as train."""
    return not recipe.scene.is_own and isinstance(recipe.experiment.optimizer, str)


def on_screen(recipe: Recipe, screen: Screen) -> Recipe:
    """`recipe`, with the size and the rate of `screen`."""
    return recipe if screen == recipe.output.screen else recipe.with_output(size=screen.size, fps=screen.fps)


class Forecast:
    """Plays a scene without drawing most of it.

    Args:
        recipe: That of one render, which `can_forecast`.
        ladder: Its format's.
        trainer: One that trains nothing twice.
    """

    def __init__(self, recipe: Recipe, ladder: Ladder, trainer: Trainer) -> None:
        self.recipe = recipe
        self.ladder = ladder
        self.trainer = trainer
        self.full = recipe.output.screen
        self.ways = 2 if recipe.output.loop == "bounce" else 1
        self.length = int(self._estimate(Sampler(self.full)))  # frames, one way; 0 if the scene does not say

    def for_budget(self, budget: int) -> Screen:
        """The best screen that is likely to come to no more than `budget` bytes."""
        return self._within(self.full, budget, keep_size=False)

    def for_limits(self, limits: Limits) -> Screen:
        """The best screen of the full size that is likely to keep within `limits`, or else to come near them."""
        return self._within(self._slow_enough(limits.frames), limits.size, keep_size=True)

    def _slow_enough(self, most_frames: int) -> Screen:
        if self.ways * self.length < most_frames:
            return self.full
        excess = self.ways * self._estimate(MovingFrames(self.full)) / most_frames
        if excess * FRAMES_MARGIN < 1:
            return self.full
        safe = self.ladder.slower(self.full, excess * FRAMES_MARGIN)
        return safe or self.ladder.slower(self.full, excess / FRAMES_MARGIN) or self.full

    def _within(self, best: Screen, budget: int, *, keep_size: bool) -> Screen:
        frames = round(self.length * best.fps / self.full.fps)
        if self.ways * frames * best.width * best.height * MOST_BYTES_A_PIXEL < budget:
            return best
        output = self.recipe.output
        with temporary_folder() as folder:
            path = folder / f"sample{output.file_format.suffix}"
            is_video = output.file_format.has_tracks
            with closing(VideoBytes(best, path, sink_class(output.kind)) if is_video else GifBytes(best, path)) as sink:
                if sink.stretches_in(frames) < LEAST_STRETCHES:
                    return best
                excess = self.ways * self._estimate(sink) * SIZE_MARGIN / budget
        if excess <= 1:
            return best
        return self.ladder.smaller(best, best, excess, keep_size=keep_size) or best

    def _estimate(self, sampler: Sampler) -> float:
        from xorjax.pipeline.performing import perform  # Manim, which a finished batch does without

        perform(on_screen(self.recipe, sampler.screen), sampler, self.trainer)
        return sampler.estimate()
