"""Whole processes, in turn, by the rules in peers/README.md."""

import itertools
import os
import shutil
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import (
    cost,
    gif_frames,
    header,
    lossless,
    luma,
    moving_frames,
    psnr,
    row,
    two_pass_gif,
    video_lumas,
    xorjax,
)
from xorjax.export.frames import Frames
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch
from xorjax.export.video import Mov, Mp4, WebM

TRAIN = ["--beats", "train", "--duration", 10]
BOUNDARY = ["render", "boundary", "--data", "xor-noisy", "--points", 200, "--hidden", 8, *TRAIN]
LIFT = ["render", "lift", *TRAIN]


def peers():
    shutil.copytree(Path(__file__).parent / "peers", ".", dirs_exist_ok=True)
    programs = Path(os.environ["PEERS"], "bin")
    manim = [programs / "manim", "--silent", "--disable_caching"]
    for name in ("warm.gif", "warm.mp4"):
        xorjax("render", "lift", "--duration", 1, "-o", name)

    header("Clip, 10 s", "xorjax, s", "Peer", "Peer, s", "Ratio", "Peak, MB")
    for clip, ours, peer, theirs in [
        (
            "boundary, 1080p60",
            [*BOUNDARY, "-o", "b.mp4"],
            "Matplotlib",
            [programs / "python", "stock_matplotlib.py", "m.mp4"],
        ),
        ("boundary, 1080p60", [*BOUNDARY, "-o", "b.mp4"], "stock Manim", [*manim, "-qh", "stock_manim.py", "Boundary"]),
        (
            "boundary, GIF",
            [*BOUNDARY, "-o", "b.gif"],
            "stock Manim",
            [*manim, "-r", "960,540", "--fps", 25, "--format", "gif", "stock_manim.py", "Boundary"],
        ),
        ("lift, 1080p60", [*LIFT, "-o", "l.mp4"], "stock Manim", [*manim, "-qh", "stock_manim.py", "Lift"]),
    ]:
        mine, other = xorjax(*ours), cost(*theirs)
        row(clip, mine.seconds, peer, other.seconds, other.seconds / mine.seconds, round(mine.megabytes))
    print(f"\nboundary at 100 s: peak {xorjax(*BOUNDARY[:-1], 100, '-o', 'long.mp4').megabytes:.0f} MB")

    xorjax(*BOUNDARY, "--format", "frames", "-o", "full")
    quality = psnr(video_lumas("b.mp4"), map(luma, lossless("full")))
    print(
        f"MP4: {quality:.1f} dB luma, {os.path.getsize('b.mp4') * 8e-7:.2f} Mbit/s, {moving_frames('full')} of 600 frames move"
    )
    floors = ", ".join(f"{kind.__name__} {floor('full', kind):.1f} s" for kind in (Mp4, WebM, Mov, Frames))
    print(f"Floor, converting and encoding those frames with nothing drawn: {floors}")
    xorjax(*BOUNDARY, "--format", "frames", "--size", "960x540", "--fps", 25, "-o", "small")
    two_pass_gif("small", "ffmpeg.gif", 25)
    ours, theirs = (os.path.getsize(name) / 1e6 for name in ("b.gif", "ffmpeg.gif"))
    quality = psnr(gif_frames("b.gif", 25), lossless("small"))
    print(
        f"GIF: {ours:.2f} MB at {quality:.1f} dB; FFmpeg's two-pass palette {theirs:.2f} MB ({ours / theirs:.2f} of it)"
    )


def floor(folder, kind):
    """Whole frames, from memory, a second at a time."""
    sink, frames, spent = kind(Path(f"floor-{kind.__name__}"), Screen(1920, 1080, 60), ""), lossless(folder), 0
    while second := [
        np.dstack([frame, np.full(frame.shape[:2], 255, np.uint8)]) for frame in itertools.islice(frames, 60)
    ]:
        start = time.perf_counter()
        for frame in second:
            sink.write([Patch(0, 0, frame)])
        spent += time.perf_counter() - start
    sink.finish()
    return spent
