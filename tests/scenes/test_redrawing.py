"""Frames that are drawn bit by bit, from caches, against the same frames drawn from nothing."""

import math
import sys
from functools import lru_cache

import numpy as np
import pytest

from tests.helpers import all_frames
from xorjax.paint import pen
from xorjax.stage.camera import Camera
from xorjax.stage.last_result import LastResult
from xorjax.stage.renderer import Renderer
from xorjax.stage.stage import Stage

FPS = 10
FRAMES_A_MOVE = 2
ROUNDING = 8  # levels by which any pixel may differ
# Cairo smooths a line a little differently where the edge of a patch cuts it.
SEAM_PIXELS = 6
SEAM_LEVELS = 20
# Typesetting keeps its caches: they go by their arguments alone, and would take most of the time.
DRAWING_MODULES = ("xorjax.views", "xorjax.stage", "xorjax.story.titles", "xorjax.geometry", "xorjax.paint.marks")


def drawing_caches():
    """The module and the name of each `lru_cache` that drawing uses, in every module that imports it."""
    return [
        (module, name)
        for module_name, module in list(sys.modules.items())
        if module_name.startswith("xorjax.")
        for name, value in vars(module).items()
        if hasattr(value, "cache_clear") and value.__module__.startswith(DRAWING_MODULES)
    ]


def drawn_from_nothing(scene, caches):
    """The frame by a new camera. The real caches are set aside, not cleared, so what is stale in them stays so."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pen.Pen, "cached", lambda self, memory, key, draw, state=None: draw(self))
        patch.setattr(LastResult, "__call__", lambda self, state, compute: compute())
        patch.setattr(pen, "FEW_MARKS", math.inf)  # so that no marks get a layer
        for module, name in caches:
            patch.setattr(module, name, lru_cache(getattr(module, name).__wrapped__))
        camera = Camera(background_color=scene.camera.background_color)
        camera.framing = scene.camera.framing
        camera.fixed_in_frame = scene.camera.fixed_in_frame
        camera.redraw([*scene.mobjects, *scene.foreground_mobjects])
    return camera.pixel_array[..., :3]


@pytest.fixture
def short_moves(monkeypatch):
    """Every move and every hold takes a few frames, so that none falls between two and none takes long."""
    play = Stage.play

    def play_briefly(scene, *animations):
        longest = max(animation.run_time for animation in animations)
        for animation in animations:
            animation.run_time *= FRAMES_A_MOVE / FPS / longest
        play(scene, *animations)

    monkeypatch.setattr(Stage, "play", play_briefly)


def check_every_frame(monkeypatch, name, options):
    emit = Renderer.emit
    caches = []
    checked = []

    def emit_and_compare(renderer, scene):
        emit(renderer, scene)
        if not caches:  # the scene has imported its views by its first frame
            caches.extend(drawing_caches())
        levels_off = abs(renderer.sink.frames[-1].astype(np.int16) - drawn_from_nothing(scene, caches))
        rows, columns, _ = np.nonzero(levels_off > ROUNDING)
        wrong_pixels = set(zip(columns.tolist(), rows.tolist()))
        where = f"frame {renderer.frames}, in beat {len(scene.slides) + 1}"
        assert len(wrong_pixels) <= SEAM_PIXELS, where
        assert levels_off.max() <= SEAM_LEVELS, where
        checked.append(renderer.frames)

    monkeypatch.setattr(Renderer, "emit", emit_and_compare)
    frames = all_frames(name, size="320x180", fps=FPS, **options)
    assert len(checked) == len(frames) > FRAMES_A_MOVE


def test_no_scene_shows_anything_stale(each_scene, short_moves, monkeypatch):
    check_every_frame(monkeypatch, *each_scene)


def test_nor_do_an_equation_and_held_out_points(short_moves, monkeypatch):
    check_every_frame(monkeypatch, "boundary", {"hidden": 0, "data": "moons", "test_fraction": 0.2})
