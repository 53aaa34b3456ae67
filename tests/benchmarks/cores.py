"""One clip on one core, on two, and by estimate on eight."""

import sys
import time
from pathlib import Path

from tests.benchmarks.measure import BIN, cost, header, row, xorjax
from xorjax.core.trainers import IN_PROCESS
from xorjax.export.film import join
from xorjax.export.segments import segment_files
from xorjax.export.slide import Slide
from xorjax.recipe.recipe import Recipe

SCENE = "hidden-units"
SHARES = 8
ONE_CORE = ["taskset", "--cpu-list", 0]
# A worker's whole process, with every eighth segment. Real workers take whichever is free, which is more even.
SHARE = f"""
import sys
from pathlib import Path
from xorjax.core.trainers import IN_PROCESS
from xorjax.recipe.recipe import Recipe
from xorjax.export.segments import Claims
from xorjax.pipeline.spreading import draw_share

claim = Claims._claim
Claims._claim = lambda sink, name: int(name) % {SHARES} == int(sys.argv[1]) and claim(sink, name)
recipe = Recipe.build("{SCENE}", run="run.npz")  # a worker is sent the run, and needs no JAX
draw_share(recipe, recipe.output.screen, Path("segments"), IN_PROCESS)
"""


def cores():
    xorjax("render", SCENE, "--format", "sheet")  # fills the caches
    one = cost(*ONE_CORE, BIN / "xorjax", "render", SCENE, "-o", "one.mp4").seconds
    two = xorjax("render", SCENE, "-o", "two.mp4").seconds

    recipe = Recipe.build(SCENE)
    IN_PROCESS.fit(recipe.experiment, recipe.model).save("run.npz")
    folder = Path("segments")
    folder.mkdir()
    longest = max(cost(*ONE_CORE, sys.executable, "-c", SHARE, share).seconds for share in range(SHARES))
    before = xorjax("render", SCENE, "--duration", 0.1, "-o", "start.mp4").seconds
    start = time.perf_counter()
    join([Slide("", clip=str(file)) for file in segment_files(folder, ".mp4")], Path("eight.mp4"), 60)
    eight = before + longest + time.perf_counter() - start

    header(f"{SCENE}, 1080p60", "s", "Times one core")
    for label, seconds in [("One core", one), ("Two", two), ("Eight, estimated", eight)]:
        row(label, seconds, f"{one / seconds:.2f}")
    print(f"\nThe longest share took {longest:.1f} s, and all that is serial {eight - longest:.1f} s.")
