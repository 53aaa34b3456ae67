"""Every scene, format and interface, on usual and unfamiliar input."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import av
from PIL import Image

from tests.benchmarks.measure import BIN, cost, header, row, xorjax
from xorjax.export.formats import FORMATS as RECORDS
from xorjax.recipe.catalogue import SCENES
from xorjax.recipe.options import flag_of

# Runs the command line without its held frames, and times it from the first frame to the finished file.
MOVING_ONLY = """
import json, time
from xorjax import cli

started, count = [], 0

def main(main=cli.main):
    from xorjax.export.background import Background
    from xorjax.pipeline import budgeting

    budgeting.can_spread = lambda recipe: False  # a worker's frames would not be counted

    def write(sink, patches, write=Background.write):
        global count
        if patches:
            write(sink, patches)
            started[:], count = started or [time.perf_counter()], count + 1

    Background.write = write
    code = main()
    json.dump(1000 * (time.perf_counter() - started[0]) / count, open("timed.json", "w"))
    return code

cli.main = main
cli.run()
"""
TRAIN = {"beats": "train", "duration": 10}
SPIRAL = {"data": "spiral", "points": 700, "test_fraction": 0.2}
UNFAMILIAR = {  # for each scene, what nobody tuned it for; the others take only another seed
    "boundary": SPIRAL | {"hidden": "16,16", "activation": "gelu"},
    "compare": SPIRAL | {"vary": ["optimizer", "sgd", "momentum", "rmsprop", "adam"]},
    "linear-family": {"data": "moons", "points": 500, "lr": 1},
    "weight-space": {"data": "moons", "points": 500},
    "lift": {"data": "ring", "points": 600, "features": "x1,x2,sqrt(x1**2+x2**2)"},
    "polynomial": {"data": "spiral", "points": 3000},
    "collapse": {"data": "stripes", "points": 500},
    "hidden-units": {"data": "blobs", "points": 600, "hidden": "6,6"},
    "warp": {"data": "ring", "points": 400, "hidden": 3},
    "fold": {"data": "moons", "points": 400, "hidden": 12},
    "approximate": {"activation": "relu"},
    "seeds": {"data": "ring", "steps": 300, "seeds": "0-35"},
}
FORMATS = ("mp4", "webm", "mov", "gif", "frames", "pptx", "html", "pdf", "png", "sheet")
MANIM_QUALITIES = {"draft": "-ql", "1080p": "-qh", "4k": "-qk"}


def flags(options):
    return [
        word
        for name, value in options.items()
        for word in (flag_of(name), *(value if isinstance(value, list) else [value]))
    ]


def command_line(scene, **options):
    spent = xorjax("render", scene, *flags(options), "-o", "out/" if options.get("format") != "frames" else "out")
    shutil.rmtree("out")
    return spent


def python(scene, **options):
    return cost(sys.executable, "-c", f"import xorjax; xorjax.render({scene!r}, **{options!r})")


def manim(scene, quality, format="mp4"):
    module, name = SCENES[scene].import_path.split(":")
    file = Path(__file__).parents[2] / "scenes" / f"{module.rpartition('.')[2]}.py"
    return cost(BIN / "manim", "--silent", MANIM_QUALITIES[quality], "--format", format, file, name)


def moving_frame(scene, **options):
    """Milliseconds, with its share of encoding."""
    cost(sys.executable, "-c", MOVING_ONLY, "render", scene, *flags(options), "-o", "moving.mp4")
    return json.loads(Path("timed.json").read_text())


def scenes():
    command_line("images", format="png")
    header(
        "Scene",
        "Plays, s",
        "1080p60, s",
        "ms a moving frame",
        "Peak, MB",
        "5 s of it in 4K, s",
        "GIF, s",
        "GIF, MB",
        "GIF frames",
    )
    for name in SCENES:
        full, gif = (xorjax("render", name, "-o", file) for file in ("clip.mp4", "clip.gif"))
        with av.open("clip.mp4") as clip, Image.open("clip.gif") as picture:
            plays, frames = round(clip.duration / av.time_base), picture.n_frames
        large = command_line(name, quality="4k", duration=5)
        row(
            name,
            plays,
            full.seconds,
            moving_frame(name),
            round(full.megabytes),
            large.seconds,
            gif.seconds,
            os.path.getsize("clip.gif") / 1e6,
            frames,
        )


def drafts():
    header("Draft, s", "Cold", "Command line", "Python", "`manim`", "Unfamiliar input")
    for name in SCENES:
        with (
            tempfile.TemporaryDirectory() as empty,
            mock.patch.dict(os.environ, XORJAX_CACHE=empty, NUMBA_CACHE_DIR=empty),
        ):
            cold = command_line(name, quality="draft")
        command_line(name, format="sheet")  # fills the caches
        other = UNFAMILIAR.get(name, {"seed": 11} if name != "images" else {"theme": "light"})
        command_line(name, format="sheet", **other)
        ways = (way(name, quality="draft") for way in (command_line, python, manim))
        row(name, *(each.seconds for each in (cold, *ways, command_line(name, quality="draft", **other))))


def formats():
    qualities = [(name, quality) for name in ("boundary", "lift") for quality in MANIM_QUALITIES]
    header("10 s of training, s", *(f"{name}, {quality}" for name, quality in qualities))
    for kind in FORMATS:
        timing = TRAIN if RECORDS[kind].moving else {}
        row(kind, *(command_line(name, format=kind, quality=quality, **timing).seconds for name, quality in qualities))


def interfaces():
    header("boundary, whole, s", "Command line", "Python", "`manim`")
    for kind, quality in [
        ("mp4", "1080p"),
        ("mp4", "4k"),
        ("webm", "1080p"),
        ("mov", "1080p"),
        ("gif", "draft"),
        ("png", "1080p"),
    ]:
        row(
            f"{kind}, {quality}",
            *(way("boundary", quality=quality, format=kind).seconds for way in (command_line, python, manim)),
        )
    twice = (
        "import time, xorjax\nxorjax.render('boundary')\nt = time.time()\nxorjax.render('boundary', seed=1, lr=0.02)\n"
    )
    cost(sys.executable, "-c", twice + "open('again', 'w').write(str(time.time() - t))")
    print(
        f"\nA second render in one Python process, with a new seed and rate: {float(Path('again').read_text()):.1f} s"
    )
    print(f"The unfamiliar boundary at 1080p60: {command_line('boundary', **UNFAMILIAR['boundary']).seconds:.1f} s")


def scale():
    header("boundary, train beat, 1080p60", "s", "ms a moving frame", "Peak, MB")
    for label, options in [
        ("200 rows, 600 steps, 8 units, 10 s", {}),
        ("2,000 rows", {"points": 2000}),
        ("100,000 rows", {"points": 100_000}),
        ("6,000 steps", {"steps": 6000}),
        ("1,000,000 steps", {"steps": 1_000_000}),
        ("80 units", {"hidden": 80}),
        ("100 s", {"duration": 100}),
    ]:
        spent = command_line("boundary", **TRAIN | options)
        row(label, spent.seconds, moving_frame("boundary", **TRAIN | options), round(spent.megabytes))
