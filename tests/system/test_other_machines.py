"""Machines with another locale, a GPU, or nowhere to write."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.helpers import BIN, ROOT, program
from xorjax.words.rewording import read_words

WINDOWS_PIPES = {"PYTHONIOENCODING": "cp1252"}


def test_redirected_words_are_utf_8_whatever_the_locale():
    with open("words.toml", "wb") as file:
        subprocess.run([BIN / "xorjax", "words"], stdout=file, env=os.environ | WINDOWS_PIPES, check=True)
    program("xorjax", "words", "-o", "written.toml")
    redirected, written = (Path(name).read_text("utf-8") for name in ("words.toml", "written.toml"))
    assert redirected.encode("cp1252", "replace").decode("cp1252") != redirected
    assert tomllib.loads(redirected) == tomllib.loads(written)
    assert read_words("words.toml") == {}


def test_paths_and_errors_keep_their_letters():
    settings = {"env": os.environ | WINDOWS_PIPES, "encoding": "utf-8"}
    assert program("xorjax", "lecture", "--init", "-o", "урок.toml", **settings).stdout == "урок.toml\n"
    assert "урок.toml already exists" in program("xorjax", "lecture", "--init", "-o", "урок.toml", **settings).stderr


def test_the_program_trains_on_the_cpu_whatever_jax_is_told():
    done = program("xorjax", "train", "--steps", "1", env=os.environ | {"JAX_PLATFORMS": "cuda"})
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("has_home", [True, False])
def test_compiled_loops_work_in_an_install_that_cannot_be_written(has_home):
    # A file where a folder is needed stops even root.
    shutil.copytree(ROOT / "xorjax", "xorjax", ignore=shutil.ignore_patterns("__pycache__"))
    for package in ("export", "geometry"):
        Path("xorjax", package, "__pycache__").touch()
    home = Path("home").absolute()
    home.mkdir() if has_home else home.touch()
    script = "import xorjax.paint.raster, xorjax.export.lzw as lzw; print(lzw._distance(0x0900, 0x0201))"
    done = program("python", "-c", script, env={"HOME": str(home)})
    assert (done.stdout, done.stderr) == ("7\n", "")
    assert bool(list(Path().glob("home/**/*.nbi"))) == has_home
