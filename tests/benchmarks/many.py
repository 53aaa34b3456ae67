"""Sweeps, batches and the lecture."""

import importlib.util
import os
import sys
from pathlib import Path

import av

from tests.benchmarks.measure import cost, header, row, xorjax

LESSON = ["seeds", "--data", "xor", "--activation", "tanh", "--lr", 0.1, "--steps", 2000]
TORCH_LOOP = """
import time, torch
x, y = torch.tensor([[0., 0], [0, 1], [1, 0], [1, 1]]), torch.tensor([[0.], [1], [1], [0]])
for index, width in enumerate([2, 2, 3, 4, 8]):
    if index == 1:  # after one run to warm up
        start = time.perf_counter()
    net = torch.nn.Sequential(torch.nn.Linear(2, width), torch.nn.Tanh(), torch.nn.Linear(width, 1))
    adam = torch.optim.Adam(net.parameters(), 0.1)
    for _ in range(2000):
        adam.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(net(x), y).backward()
        adam.step()
open("torch.txt", "w").write(str((time.perf_counter() - start) / 4))
"""


def seeds():
    each = xorjax(*LESSON, "--seeds", 1000, "--vary", "hidden", 2, 3, 4, 8).seconds / 4000
    print(f"4 widths × 1,000 seeds: {4000 * each:.1f} s, {1000 * each:.2f} ms a run")
    if python := os.environ.get("TORCH_PYTHON") or (importlib.util.find_spec("torch") and sys.executable):
        cost(python, "-c", TORCH_LOOP)
        theirs = float(Path("torch.txt").read_text())
        print(f"A plain PyTorch loop: {theirs:.2f} s a run, {theirs / each:.0f} times as long")
    large = xorjax(*LESSON, "--seeds", 100_000, "--hidden", 4)
    print(f"100,000 seeds: {large.seconds:.0f} s, peak {large.megabytes:.0f} MB")
    gif = ["render", "lift", "--format", "gif", "--beats", "train"]
    apart = sum(xorjax(*gif, "--seed", seed, "-o", "apart/").seconds for seed in range(8))
    together = xorjax(*gif, "--seeds", "0-7").seconds
    print(
        f"Eight GIFs of lift's training: {together:.0f} s as a batch, {apart:.0f} s as commands ({apart / together:.2f} times)"
    )


def lecture(names=("xor", "learning")):
    """With empty caches, but for the training on the images."""
    header("Lecture", "Plays, s", "1080p60, s", "Share", "Largest process, MB", "MP4, MB", "Then as .pptx, s", "MB")
    xorjax("render", "images", "--format", "png", XORJAX_CACHE="cache")
    for name in names:
        film, deck = (xorjax("lecture", name, "-o", file, XORJAX_CACHE="cache") for file in ("a.mp4", "a.pptx"))
        with av.open("a.mp4") as file:
            plays = file.duration / av.time_base
        film_size, deck_size = (os.path.getsize(file) / 1e6 for file in ("a.mp4", "a.pptx"))
        share = f"{film.seconds / plays:.2f}"
        row(name, round(plays), film.seconds, share, round(film.megabytes), film_size, deck.seconds, deck_size)
