"""The beat with which the lift scene opens: a line tries first."""

from xorjax.model.picture import has_boundary
from xorjax.story.beat import Beat, Cue
from xorjax.story.storyboard import Storyboard
from xorjax.views.planes.resizing_plane import ResizingPlane
from xorjax.words.text import percent


def line_beat(stage: Storyboard, flat: ResizingPlane, case: str = "") -> Beat:
    """The line trains in `flat`, on `stage`, in the words for this `case` if there is one."""
    key = f"flat.{_ending(stage, flat)}"
    return stage.beat(
        stage.words.variant(key, case) if case else key,
        Cue("line"),
        [stage.follow(flat.clock), flat.to(0.8, field=1, boundary=1, misses=1)],
        Cue("train"),
        flat.clock.play(3.2),
        accuracy=percent(flat.run.accuracy[-1]),
    )


def _ending(stage: Storyboard, flat: ResizingPlane) -> str:
    line = flat.run
    if line.solved:
        return "works"
    if not has_boundary(line.final, flat.whole_axes.extent):
        return "absent"
    return "fails" if stage.judge(line).at_optimum else "trained"
