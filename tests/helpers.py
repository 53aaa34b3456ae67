"""Rendering into memory, the layout check, and running the programs."""

import contextlib
import itertools
import json
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import av
import numpy as np

from xorjax.cli import main
from xorjax.core.trainers import IN_PROCESS
from xorjax.export.screen import Screen
from xorjax.export.sink import Sink
from xorjax.geometry.box import Box
from xorjax.paint.strokes import Lettering
from xorjax.pipeline.performing import perform
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import DARK
from xorjax.stage.renderer import Renderer
from xorjax.stage.settings import configured
from xorjax.stage.stage import Stage
from xorjax.views.parts.markers import class_mark
from xorjax.words.text import plain

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
LEGIBLE = 24  # design pixels: the smallest type that the back row can read
EDGE = 12  # design pixels that text keeps from the frame's edge
FAINT = 0.1  # text with less opacity than this is not being read


class Memory(Sink):
    """Keeps each frame as RGB: all of them if `moving`, or else the last of each beat."""

    def __init__(self, screen, moving=True):
        super().__init__(Path(), screen, "")
        self.moving = moving
        self.frames = []

    def write(self, patches):
        super().write(patches)
        self.frames.append(self.frame[..., :3].copy())


class BeatEnd(NamedTuple):
    """What is on screen as a beat ends."""

    name: str
    caption: str
    texts: list[str]
    pixels: np.ndarray


def letterings(camera):
    """The strokes of text that show in the last frame."""
    return [stroke for stroke in camera.strokes if isinstance(stroke, Lettering) and stroke.alpha > FAINT]


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def layout_faults(camera, whole=False):
    """Text that overlaps other text, leaves the frame, or is too small for the back row.

    With `whole`, also text that was cut short to fit, which only a user's long names may be.
    """
    texts = letterings(camera)
    frame = Box(0, 0, camera.pixel_width, camera.pixel_height).grown(-EDGE * camera.density)
    for text in texts:
        box = text.bounds
        name = plain(text.block.text)
        if box.left < frame.left or box.top < frame.top or box.right > frame.right or box.bottom > frame.bottom:
            yield f"{name!r} leaves the frame"
        if whole and name.endswith("…"):
            yield f"{name!r} is cut short"
        if text.block.size < LEGIBLE:
            yield f"{name!r} is only {text.block.size} px"
    for first, second in itertools.combinations(texts, 2):
        if overlap(first.bounds.grown(-1.5 - camera.density), second.bounds):  # smoothing and kerning may touch
            yield f"{plain(first.block.text)!r} overlaps {plain(second.block.text)!r}"


def checked_beats(scene, size="640x360", whole=False, **options):
    """The end of each beat. Fails if any of them has a layout fault."""
    recipe = Recipe.build(scene, size=size, **options)
    sink = Memory(recipe.output.screen, moving=False)
    ends = []
    mark = Renderer.mark

    def check(renderer, stage, name, last):
        frames = mark(renderer, stage, name, last)
        faults = list(layout_faults(renderer.camera, whole))
        assert not faults, f"beat {name}: {faults}"
        texts = [plain(text.block.text) for text in letterings(renderer.camera)]
        ends.append(BeatEnd(name, plain(stage.caption.text), texts, sink.frames[-1]))
        return frames

    with mock.patch.object(Renderer, "mark", check):
        slides = perform(recipe, sink).slides
    return [end._replace(caption=slide.caption or end.caption) for end, slide in zip(ends, slides)]


def all_frames(scene, size="320x180", fps=10, **options):
    """Every frame of the scene, as RGB."""
    recipe = Recipe.build(scene, size=size, fps=fps, **options)
    sink = Memory(recipe.output.screen)
    perform(recipe, sink)
    return sink.frames


def texts_by_frame(scene, size="160x96", fps=5, **options):
    """The texts that show in each frame of the scene, run together."""
    recipe = Recipe.build(scene, size=size, fps=fps, **options)
    frames = []
    emit = Renderer.emit

    def note(renderer, stage):
        emit(renderer, stage)
        frames.append("".join(plain(text.block.text) for text in letterings(renderer.camera)))

    with mock.patch.object(Renderer, "emit", note):
        perform(recipe, Memory(recipe.output.screen))
    return frames


def staged(construct, size=(640, 360), fps=10):
    """Play `construct(scene)` on a bare stage; returns the scene and its frames."""
    screen = Screen(*size, fps)
    sink = Memory(screen)
    with configured(screen):
        scene = type("Test", (Stage,), {"construct": construct})(sink=sink, trainer=IN_PROCESS)
        scene.render()
    return scene, sink.frames


def decoded(path):
    """Every frame of a video or a GIF, as RGB."""
    with av.open(str(path)) as file:
        return [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]


def psnr(frames, references):
    """The peak signal-to-noise ratio, in decibels."""
    squared_error = np.mean((np.float32(frames) - np.float32(references)) ** 2)
    return 10 * np.log10(255**2 / max(squared_error, 1e-9))


def cli_json(capsys, *arguments):
    """What a command reports with --json. Fails if the command does."""
    code = main([*map(str, arguments), "--json"])
    captured = capsys.readouterr()
    assert code == 0, captured.err
    return json.loads(captured.out)


def program(name, *arguments, **settings):
    """Run one of this environment's programs to its end. `settings` go to `subprocess.run`."""
    return subprocess.run([BIN / name, *map(str, arguments)], capture_output=True, text=True, check=False, **settings)


class InPlace(Executor):
    """Runs each job at once, and counts them."""

    def __init__(self):
        self.jobs = []

    def submit(self, function, *arguments):
        self.jobs.append(arguments)
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def wait_until(condition, patience=60):
    """Fails if `condition()` has not come true after so many seconds."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def wait_until_writing(process):
    """Wait until a render has put bytes into its temporary file."""
    while process.poll() is None:
        with contextlib.suppress(FileNotFoundError):  # the empty probe file may vanish between glob and stat
            if any(path.stat().st_size for path in Path().glob(".*.part")):
                return
        time.sleep(0.1)


def marker_colour(label):
    """That of a class's points on the dark theme."""
    return class_mark(DARK, label, radius=1).fill
