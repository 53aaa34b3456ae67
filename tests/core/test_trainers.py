"""The training helper."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import xorjax
from tests.helpers import InPlace, program

STILL = "size='320x180', steps=40"


def script(text):
    """As a lecturer writes one: with no guard against being imported again."""
    Path("mine.py").write_text(f"import os, signal, sys, xorjax\nprint('started')\n{text}")
    return program("python", "mine.py")


def test_it_trains_the_same_run_and_compiles_once_for_all_seeds(monkeypatch):
    monkeypatch.setenv("JAX_LOG_COMPILES", "1")
    done = script(
        f"xorjax.render('boundary', {STILL}, output='a.png')\n"
        "print('again', file=sys.stderr)\n"
        "os.mkdir('elsewhere'), os.chdir('elsewhere')\n"
        f"xorjax.render('boundary', {STILL}, seed=3, lr=0.2, output='b.png')\n"
        "print('jax' in sys.modules)"
    )
    assert done.stdout.split() == ["started", "False"]
    first, second = done.stderr.split("again")
    assert "Compiling" in first
    assert "Compiling" not in second
    here = xorjax.render("boundary", size="320x180", steps=40, seed=3, lr=0.2, output="c.png", executor=InPlace())
    assert np.array_equal(Image.open("elsewhere/b.png"), Image.open(here))


def test_an_interrupted_run_is_not_taken_for_the_next():
    done = script(
        f"xorjax.render('boundary', {STILL}, output='a.png')\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler), signal.alarm(1)\n"
        "try: xorjax.render('boundary', steps=10_000_000, output='b.png')\n"
        f"except KeyboardInterrupt: print(xorjax.render('boundary', {STILL}, output='c.png').captions)"
    )
    assert "After 40 steps" in done.stdout
    assert not Path("b.png").exists()


@pytest.mark.parametrize("ending", ["", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_it_ends_with_its_parent(ending):
    done = script(
        f"xorjax.render('boundary', {STILL}, output='a.png')\n"
        f"import psutil\nprint(len(psutil.Process().children()), flush=True)\n{ending}"
    )
    # The helper shares the script's output, so reading that to its end would hang if it lived on.
    assert (done.stdout.split()[-1], done.stderr) == ("1", "")
