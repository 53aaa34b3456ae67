"""Sweeps, batches and the lecture."""

import importlib.util
import os
import shutil
import sys
from pathlib import Path

import av

from tests.benchmarks.measure import cost, xorjax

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


def lecture():
    first = xorjax("lecture", "-o", "lecture.mp4", XORJAX_CACHE="cache")
    again = xorjax("lecture", "-o", "lecture.mp4", XORJAX_CACHE="cache")
    with av.open("lecture.mp4") as film:
        length = film.duration / av.time_base
    print(f"Plays for {length:.0f} s, in {os.path.getsize('lecture.mp4') / 1e6:.0f} MB")
    print(
        f"With empty caches: {first.seconds:.0f} s ({first.seconds / length:.0%} of that), peak {first.megabytes:.0f} MB"
    )
    print(f"Again, unchanged: {again.seconds:.1f} s ({again.seconds / length:.1%}), peak {again.megabytes:.0f} MB")
    shutil.rmtree("cache")
