"""A lecturer's own slide, photo or animation."""

from pathlib import Path

from xorjax.decoding.animations import Animation, is_animated
from xorjax.decoding.backing import with_margin
from xorjax.decoding.pictures import read_picture
from xorjax.recipe.inserts import leaving_a_hold
from xorjax.story.insert_stage import UNNARRATED, InsertStage
from xorjax.story.narration import HOLD
from xorjax.views.by_scene.insert.screens import Print, Projection

DETAIL = 1920  # the least pixels along the picture that are read, so that its shape and place suit any size of film


class Image(InsertStage):
    """It is there from the first frame, so that the last picture can glide into it."""

    name = "image"

    def construct(self) -> None:
        file = Path(self.brought.file)
        if is_animated(file):
            self._play(Animation(file, self.look.theme.background))
        else:
            self._show(file)

    def _show(self, file: Path) -> None:
        side = max(*self.pixels_in(self.design_frame), DETAIL)
        picture = with_margin(read_picture(file, side, self.brought.page))
        place = self.place_for(picture.size)
        self.add(Print(picture, place, self.pixels_in(place)))
        seconds = self.length(UNNARRATED)
        self.begin(seconds)
        self.hold_until(seconds)

    def _play(self, animation: Animation) -> None:
        """One that repeats does so a whole number of times, and rests on its last frame."""
        place = self.place_for(animation.size)
        projection = Projection(animation, place, self.pixels_in(place))
        self.add(projection)
        seconds = self.length(max(animation.seconds + HOLD, UNNARRATED))
        rounds = max((seconds - HOLD) // animation.seconds, 1) if animation.repeats else 1
        self.begin(seconds)
        playing = min(rounds * animation.seconds, leaving_a_hold(seconds))
        self.play(projection.play(playing, self.camera.frame_rate))
        self.hold_until(seconds)
