"""A lecturer's own video."""

from pathlib import Path

from xorjax.decoding.own_sound import gain_for
from xorjax.decoding.videos import VideoFile
from xorjax.story.insert_stage import InsertStage
from xorjax.story.narration import HOLD
from xorjax.story.player import BREATH
from xorjax.views.by_scene.insert.screens import Projection


class Video(InsertStage):
    """It plays under the narration or, if it has sound of its own, after it."""

    name = "video"

    def construct(self) -> None:
        video = VideoFile(Path(self.brought.file))
        place = self.place_for(video.size)
        projection = Projection(video, place, self.pixels_in(place))
        self.add(projection)

        playing = self.brought.played_of(video.seconds)
        gain = gain_for(video, playing) if self.renderer.moving else None
        waits = gain is not None and self.narration.is_spoken
        wait = self.narration.seconds + BREATH if waits else 0
        seconds = self.length(playing + HOLD, wait)
        self.begin(seconds)
        self.wait(wait)
        if gain is not None:
            self.add_sound(self.brought.file, gain=gain)
        self.play(projection.play(playing, self.camera.frame_rate))
        if not self.renderer.moving:
            projection.pose()
        self.hold_until(seconds)
