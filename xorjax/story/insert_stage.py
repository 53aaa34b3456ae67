"""What the slides that a lecturer brings have in common: a heading, a narration, a place and a length."""

from functools import cached_property

from xorjax.geometry.box import Box
from xorjax.recipe.inserts import Insert
from xorjax.story.narration import Narration
from xorjax.story.panels import PanelStage

SAME_SHAPE = 0.01  # by which a picture's shape may differ from the frame's, for it to fill that
MOST_ENLARGED = 4  # design pixels for one of a picture's own
OVER_CAPTION = 14  # design pixels, since a picture has no margin of its own
UNNARRATED = 5.0  # seconds for a slide that stands still


class InsertStage(PanelStage):
    """One slide, which ends on a hold."""

    @cached_property
    def brought(self) -> Insert:
        """What it shows."""
        assert self.recipe.insert, "only a lecture has such slides"
        return self.recipe.insert

    @cached_property
    def narration(self) -> Narration:
        return Narration(self)

    @cached_property
    def shows_caption(self) -> bool:
        return bool(self.recipe.say) and not self.recipe.output.no_captions

    @cached_property
    def room(self) -> Box:
        """What the heading and the caption leave, where there are any."""
        bottom = self.body.bottom - OVER_CAPTION if self.shows_caption else self.safe_area.bottom
        return self.body._replace(height=bottom - self.body.top)

    def place_for(self, size: tuple[int, int]) -> Box:
        """Where a picture of this `size` goes, on whole pixels. One of the frame's shape fills it, with no caption."""
        width, height = size
        frame = self.design_frame
        has_same_shape = abs(width / height * frame.height / frame.width - 1) < SAME_SHAPE
        if has_same_shape and self.recipe.output.no_title and (self.brought.may_fill or not self.shows_caption):
            self.shows_caption = False
            return frame
        scale = min(self.room.width / width, self.room.height / height, MOST_ENLARGED)
        box = Box.centred(self.room.x, self.room.y, scale * width, scale * height).shifted(-frame.left, -frame.top)
        density = self.renderer.camera.density
        return Box(*(max(round(density * length), 1) / density for length in box)).shifted(frame.left, frame.top)

    def pixels_in(self, box: Box) -> tuple[int, int]:
        """How many of the film's pixels `box` has, across and down."""
        density = self.renderer.camera.density
        return round(density * box.width), round(density * box.height)

    def length(self, natural: float, wait: float = 0) -> float:
        """The slide's seconds, if its picture needs `natural` ones after a `wait`."""
        return self.narration.slide_length(natural, self.brought.duration, wait)

    def begin(self, seconds: float) -> None:
        """Put up the words for a slide of so many `seconds`."""
        if not self.recipe.output.no_title:
            self.add_fixed_in_frame_mobjects(self.heading)
        if self.shows_caption:
            self.add_fixed_in_frame_mobjects(self.caption)
        self.narration.begin(seconds)

    def hold_until(self, seconds: float) -> None:
        """Rest until the slide has lasted so many `seconds`, and end it."""
        self.wait(seconds - self.renderer.time)
        self.narration.end()
