"""From the last frame of one part of a lecture to the first of the next."""

from xorjax.export.footage import Keyframe
from xorjax.export.slide import Slide
from xorjax.stage.stage import Stage
from xorjax.views.by_scene.card.excerpts import Still, turn_into

# In seconds.
FADING = 0.3
GLIDING = 0.9


class Bridge(Stage):
    """All but the subject fades. That glides into the next part's, and the rest of that part comes in around it."""

    name = "bridge"
    lays_itself_out = True

    def construct(self) -> None:
        before, after, _ = self.recipe.borrowed
        assert before and after, "only a lecture makes bridges"
        old = self._still(before).set(opacity=0)
        new = self._still(after).set(opacity=0)
        screen = self.renderer.camera.at_rest.screen
        last_frame = self._still(Keyframe(before.frame, "", screen))
        first_frame = self._still(Keyframe(after.frame, "", screen)).set(opacity=0)
        self.add(old, new, last_frame, first_frame)

        is_carried = bool(before.subject and after.subject)
        if is_carried:
            old.opacity = 1
        self.play(last_frame.to(FADING, opacity=0))
        if is_carried:
            self.play(*turn_into(old, new, GLIDING))
        self.play(first_frame.to(FADING, opacity=1))
        self.end_slide(Slide("bridge", passing=True), last=True)

    def _still(self, keyframe: Keyframe) -> Still:
        return Still.in_place(keyframe, self.design_frame, self.renderer.camera.density)
