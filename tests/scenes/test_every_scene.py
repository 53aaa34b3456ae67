import numpy as np
import pytest

from tests.helpers import all_frames, checked_beats
from xorjax import words
from xorjax.recipe import catalogue


@pytest.mark.parametrize(
    "options",
    [
        {"theme": "dark"},
        {"theme": "light", "seed": 5, "no_captions": True},
        {"size": "360x360", "seed": 3},
        {"size": "360x640", "theme": "light"},
    ],
    ids=["dark", "light", "square", "portrait"],
)
def test_every_beat_passes_the_layout_check(each_scene, options):
    name, quick = each_scene
    beats = checked_beats(name, whole=True, **quick, **options)
    assert {beat.name for beat in beats} <= set(words.beat_names(name))
    assert not any("{" in text for beat in beats for text in (beat.caption, *beat.texts))
    height = len(beats[0].pixels)
    assert all(np.ptp(beat.pixels[height // 6 : -height // 10], axis=(0, 1)).max() > 40 for beat in beats)


def test_every_transition_draws_and_the_clip_ends_on_a_hold(each_scene):
    name, quick = each_scene
    frames = all_frames(name, size="192x108", fps=2, **quick)
    assert np.array_equal(frames[-1], frames[-2])
    assert np.diff(frames, axis=0).any((1, 2, 3)).mean() > 0.2


def test_every_panel_can_stand_alone(each_scene):
    name, quick = each_scene
    extra = {"boundary": {"hidden": 0, "data": "blobs"}, "lift": {"data": "xor"}}.get(name, {})
    for panel in catalogue.find(name).panels:
        beats = checked_beats(name, panels=panel, no_title=True, no_captions=True, **quick, **extra)
        assert all(np.ptp(beat.pixels, axis=(0, 1)).max() > 40 for beat in beats), panel
