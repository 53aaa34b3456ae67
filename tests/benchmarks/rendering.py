"""Every scene, format and interface, on usual and unfamiliar input."""

import os
import shutil
import sys
from pathlib import Path

import av

from tests.benchmarks.measure import BIN, cost, forget_runs, header, row, xorjax
from xorjax.export.formats import FORMATS as RECORDS
from xorjax.recipe.catalogue import SCENES
from xorjax.recipe.options import flag_of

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
    "descent": {"data": "moons", "points": 500},
    "backprop": {"data": "ring", "points": 300, "hidden": 3},
    "gradients": {"data": "moons", "points": 500},
    "overfit": {"data": "spiral"},
    "depth": {"data": "ring", "points": 500},
}
FORMATS = ("mp4", "webm", "mov", "gif", "frames", "pptx", "html", "pdf", "svg", "png", "sheet")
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


def scenes():
    command_line("images", format="png")  # trains it
    header("Scene", "Plays, s", "1080p60, s", "Share", "Largest process, MB", "File, MB")
    for name in SCENES:
        spent = xorjax("render", name, "-o", "clip.mp4")
        with av.open("clip.mp4") as clip:
            plays = clip.duration / av.time_base
        share = f"{spent.seconds / plays:.2f}"
        row(name, round(plays), spent.seconds, share, round(spent.megabytes), os.path.getsize("clip.mp4") / 1e6)


def drafts():
    header("Draft, s", "Command line", "Python", "`manim`", "Unfamiliar input")
    for name in SCENES:
        other = UNFAMILIAR.get(name, {"seed": 11} if name != "images" else {"theme": "light"})
        for options in ({}, other):
            command_line(name, format="sheet", size="160x96", **options)  # fills the caches
        usual = [way(name, quality="draft").seconds for way in (command_line, python, manim)]
        forget_runs()
        row(name, *usual, command_line(name, quality="draft", **other).seconds)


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
    header("boundary, train beat, 1080p60", "s", "Largest process, MB")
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
        row(label, spent.seconds, round(spent.megabytes))
