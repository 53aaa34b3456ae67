"""Every scene, format and interface, on usual and unfamiliar input."""

import json
import os
import sys
from pathlib import Path

from PIL import Image

from tests.benchmarks.measure import BIN, cost, header, row, xorjax
from xorjax.catalogue import SCENES

# Runs the command line, and notes when each frame that moved was handed to the encoder. The queue to the
# encoder is short, so those gaps include its work.
TIMED = """
import json, sys, time
from xorjax import cli, export

gaps, count, last, write = [], 0, None, export.Background.write

def timed(sink, patches):
    global count, last
    write(sink, patches)
    now, count = time.perf_counter(), count + 1
    if patches and last:
        gaps.append(now - last)
    last = now

if __name__ == "__main__":
    export.Background.write = timed
    try:
        cli.run()
    finally:
        json.dump({"frames": count, "ms": 1000 * sum(gaps) / len(gaps)}, open("timed.json", "w"))
"""
UNFAMILIAR = ["--data", "spiral", "--points", 700, "--hidden", "16,16", "--activation", "gelu", "--test-fraction", 0.2]
TRAIN = ["--beats", "train", "--duration", 10]


def timed(*arguments):
    Path("timed.py").write_text(TIMED)
    return cost(sys.executable, "timed.py", "render", *arguments), json.loads(Path("timed.json").read_text())


def scenes():
    xorjax("render", "images", "-o", "trained.png")
    header("Scene", "Plays, s", "1080p60, s", "ms a moving frame", "Peak, MB", "Draft, s")
    for name in SCENES:
        spent, frames = timed(name)
        draft = xorjax("render", name, "--quality", "draft")
        row(name, round(frames["frames"] / 60), spent.seconds, frames["ms"], round(spent.megabytes), draft.seconds)


def gifs():
    header("Default GIF", "s", "MB", "Frames")
    for name in SCENES:
        spent = xorjax("render", name, "-o", "clip.gif")
        row(name, spent.seconds, os.path.getsize("clip.gif") / 1e6, Image.open("clip.gif").n_frames)


def formats():
    header("boundary, 10 s", "Draft, s", "1080p, s", "4K, s")
    for kind in ("mp4", "webm", "mov", "gif", "frames", "pptx", "html", "pdf", "png"):
        timing = [] if kind in ("pdf", "png") else TRAIN
        sizes = ("draft", "1080p", "4k") if kind not in ("frames", "mov") else ("draft", "1080p")
        row(
            kind,
            *(xorjax("render", "boundary", *timing, "--format", kind, "--quality", size).seconds for size in sizes),
            *[""] * (3 - len(sizes)),
        )


def interfaces():
    scene = Path(__file__).parents[2] / "scenes/boundary.py"
    twice = (
        "import time, xorjax\nxorjax.render('boundary')\nt = time.time()\nxorjax.render('boundary', seed=1, lr=0.02)\n"
    )
    header("Default length, 1080p60", "s")
    row("boundary, command line", xorjax("render", "boundary").seconds)
    row("boundary, Python", cost(sys.executable, "-c", "import xorjax; xorjax.render('boundary')").seconds)
    cost(sys.executable, "-c", twice + "open('again', 'w').write(str(time.time() - t))")
    row("boundary, Python, again with a new seed and rate", float(Path("again").read_text()))
    row("boundary, manim", cost(BIN / "manim", "--silent", "-qh", scene, "Boundary").seconds)
    row("boundary, 700 spiral points, 16 + 16 GELU units", xorjax("render", "boundary", *UNFAMILIAR).seconds)
    print()
    header("lift, 2 s, GIF", "s")
    short = ["render", "lift", "--duration", 2, "--format", "gif"]
    row(
        "cold: no bytecode and no compiled kernels",
        xorjax(*short, PYTHONPYCACHEPREFIX="cold", NUMBA_CACHE_DIR="cold").seconds,
    )
    row("warm", xorjax(*short).seconds)


def scale():
    header("boundary, train beat, 1080p60", "s", "ms a moving frame", "Peak, MB")
    for label, options in [
        ("200 rows, 600 steps, 8 units, 10 s", []),
        ("2,000 rows", ["--points", 2000]),
        ("100,000 rows", ["--points", 100_000]),
        ("6,000 steps", ["--steps", 6000]),
        ("1,000,000 steps", ["--steps", 1_000_000]),
        ("80 units", ["--hidden", 80]),
        ("100 s", ["--duration", 100]),
    ]:
        spent, frames = timed("boundary", *TRAIN, *options)
        row(label, spent.seconds, frames["ms"], round(spent.megabytes))
