"""Timing whole processes, and judging the files they write."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import psutil
from PIL import Image

from xorjax.core.run_cache import SMALL_RUNS
from xorjax.system.files import cache_folder

BIN = Path(sys.executable).parent


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def cost(*command, **environment):
    """Wall time, and the peak memory of the largest among the process and its children."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as said:
        process = psutil.Popen(list(map(str, command)), env=os.environ | environment, stdout=said, stderr=said)
        while True:
            try:
                status = process.wait(0.2)
                break
            except psutil.TimeoutExpired:
                with suppress(psutil.Error):
                    family = (process, *process.children(recursive=True))
                    peak = max(peak, *(each.memory_info().rss for each in family))
        if status:
            said.seek(0)
            sys.exit(f"failed: {' '.join(map(str, command))}\n{said.read().decode()[-2000:]}")
    return Cost(time.perf_counter() - start, peak / 1e6)


def row(*cells):
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*names):
    row(*names)
    print("|" + "---|" * len(names))


def xorjax(*arguments, **environment):
    return cost(BIN / "xorjax", *arguments, **environment)


def forget_runs():
    """The next render has to train, as it would with a new seed."""
    shutil.rmtree(cache_folder(SMALL_RUNS), ignore_errors=True)


def lossless(folder):
    return (np.asarray(Image.open(file).convert("RGB")) for file in sorted(Path(folder).glob("*.png")))


def gif_frames(path, fps):
    """Each frame as a viewer shows it, repeated for as long as it stays."""
    with Image.open(path) as gif:
        now = shown = 0
        for index in range(gif.n_frames):
            gif.seek(index)
            now += gif.info["duration"]
            pixels = np.asarray(gif.convert("RGB"))
            while shown < round(now * fps / 1000):
                shown += 1
                yield pixels


def video_lumas(path):
    with av.open(str(path)) as video:
        for frame in video.decode(video=0):
            yield frame.to_ndarray()[: frame.height]


def luma(rgb):
    """BT.709, limited range."""
    return 16 + rgb.astype(np.float32) @ (np.array([0.2126, 0.7152, 0.0722], np.float32) * 219 / 255)


def psnr(frames, references):
    errors = [np.mean((np.float32(a) - np.float32(b)) ** 2) for a, b in zip(frames, references, strict=True)]
    return 10 * np.log10(255**2 / np.mean(errors))


def moving_frames(folder):
    files = [file.read_bytes() for file in sorted(Path(folder).glob("*.png"))]
    return 1 + sum(a != b for a, b in zip(files, files[1:]))  # noqa: RUF007


def two_pass_gif(folder, path, fps):
    """FFmpeg's palettegen and paletteuse, with their defaults, through PyAV."""
    frames = [av.VideoFrame.from_ndarray(pixels, "rgb24") for pixels in lossless(folder)]
    width, height, tick = frames[0].width, frames[0].height, Fraction(1, fps)
    graph = av.filter.Graph()
    source = graph.add_buffer(width=width, height=height, format="rgb24", time_base=tick)
    split, generate, use, sink = map(graph.add, ("split", "palettegen", "paletteuse", "buffersink"))
    source.link_to(split)
    split.link_to(use, 0, 0)
    split.link_to(generate, 1, 0)
    generate.link_to(use, 0, 1)
    use.link_to(sink)
    graph.configure()
    for index, frame in enumerate(frames):
        frame.pts, frame.time_base = index, tick
        graph.push(frame)
    graph.push(None)
    with av.open(str(path), "w") as gif:
        stream = gif.add_stream("gif", fps, width=width, height=height, pix_fmt="pal8")
        for _ in frames:
            gif.mux(stream.encode(graph.pull()))
        gif.mux(stream.encode())
