"""Whole processes, in turn, by the rules in peers/README.md."""

import os
import shutil
import sys
from pathlib import Path

from tests.benchmarks.measure import (
    cost,
    forget_runs,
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

TRAIN = ["--beats", "train", "--duration", 10]
BOUNDARY = ["render", "boundary", "--data", "xor-noisy", "--points", 200, "--hidden", 8, *TRAIN]
LIFT = ["render", "lift", *TRAIN]


RELEASE = "b02eb75"
PEERS = {  # for each of our clips, what a careful user would run
    "boundary, 1080p60": ([*BOUNDARY, "-o", "b.mp4"], "python stock_matplotlib.py m.mp4"),
    "boundary, GIF": ([*BOUNDARY, "-o", "b.gif"], "manim -r 960,540 --fps 25 --format gif stock_manim.py Boundary"),
    "lift, 1080p60": ([*LIFT, "-o", "l.mp4"], "manim -qh stock_manim.py Lift"),
}


def released(*arguments):
    """The first release, in a folder of that name."""
    return cost(sys.executable, "-P", "-m", "xorjax", *arguments, PYTHONPATH=str(Path(RELEASE).absolute()))


def peer(command):
    program, *arguments = command.split()
    quiet = ["--silent", "--disable_caching"] if program == "manim" else []
    return cost(Path(os.environ["PEERS"], "bin", program), *quiet, *arguments)


def peers():
    here = Path(__file__).parent
    shutil.copytree(here / "peers", ".", dirs_exist_ok=True)
    cost("git", "-C", here.parents[1], "archive", "-o", Path("release.tar").absolute(), RELEASE)
    shutil.unpack_archive("release.tar", RELEASE)

    header("Clip, 10 s", "xorjax, s", "Its run kept, s", "0.1.0, s", "Peer, s", "Times the peer")
    for clip, (arguments, command) in PEERS.items():
        for render in (released, xorjax):  # fills the caches
            render(*arguments, "--size", "160x96")
        before = released(*arguments).seconds
        forget_runs()
        now = xorjax(*arguments).seconds
        again = xorjax(*arguments).seconds
        theirs = peer(command).seconds
        row(clip, now, again, before, theirs, theirs / now)

    xorjax(*BOUNDARY, "--format", "frames", "-o", "full")
    quality = psnr(video_lumas("b.mp4"), map(luma, lossless("full")))
    print(
        f"MP4: {quality:.1f} dB luma, {os.path.getsize('b.mp4') * 8e-7:.2f} Mbit/s, {moving_frames('full')} of 600 frames move"
    )
    xorjax(*BOUNDARY, "--format", "frames", "--size", "960x540", "--fps", 25, "-o", "small")
    two_pass_gif("small", "ffmpeg.gif", 25)
    ours, theirs = (os.path.getsize(name) / 1e6 for name in ("b.gif", "ffmpeg.gif"))
    quality = psnr(gif_frames("b.gif", 25), lossless("small"))
    print(
        f"GIF: {ours:.2f} MB at {quality:.1f} dB; FFmpeg's two-pass palette {theirs:.2f} MB ({ours / theirs:.2f} of it)"
    )
