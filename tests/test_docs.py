"""The manual's commands and examples, run in order at a tiny frame size."""

import doctest
import importlib
import importlib.util
import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

from tests.helpers import ROOT, InPlace, program
from xorjax.cli import main
from xorjax.explorer import server
from xorjax.lectures import making
from xorjax.pipeline import batches, workers
from xorjax.recipe import catalogue, output
from xorjax.recipe.options import flag_of
from xorjax.recipe.recipe import OPTIONS
from xorjax.recipe.theme import read_theme
from xorjax.story import voice
from xorjax.words.rewording import read_words

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OPTIONAL = {"torch", "flax", "dask"}


@pytest.fixture
def quick(monkeypatch, idx_folder, iris):
    for presets in (output.QUALITIES, output.SMALL):
        for name in presets:
            monkeypatch.setitem(presets, name, (160, 96, 1))
    for module in (batches, making):
        monkeypatch.setattr(
            module,
            "run_all",
            lambda job, jobs, executor, label: workers.run_all(job, jobs, executor or InPlace(), label),
        )
    for name, value in {"data": str(idx_folder), "steps": 10}.items():
        monkeypatch.setitem(catalogue.SCENES["images"].defaults, name, value)
    monkeypatch.setattr(server, "serve", lambda session, listener: listener.close())
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    monkeypatch.setattr(voice, "_model_file", lambda name: "")  # Piper has a test of its own
    monkeypatch.setattr(voice, "sentences", lambda text: [])
    Path("scenes").symlink_to(ROOT / "scenes")


def run_command(line):
    name, *arguments = shlex.split(line, comments=True)
    if name == "manim":
        result = program(name, *arguments, "-r", "160,96", "--fps", 1, "--silent")
        assert result.returncode == 0, result.stderr
    else:
        assert (name, main(arguments)) == ("xorjax", 0), line


@pytest.mark.parametrize("page", [page for page in PAGES if "```" in page.read_text()], ids=lambda page: page.name)
def test_the_examples_run(page, quick):
    names = {}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL):
        needs = OPTIONAL & set(re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE))
        if language == "sh":
            list(map(run_command, code.splitlines()))
        elif language == "toml":
            assert (read_theme if "base =" in code else read_words)(tomllib.loads(code))
        elif named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code)
        elif all(map(importlib.util.find_spec, needs)):
            Path("example.py").write_text(code)
            if "__main__" in code:  # it starts processes that import it again
                assert program("python", "example.py").returncode == 0
            else:
                names = runpy.run_path("example.py", names)
    assert any(Path().glob("renders/*")) or any(Path().glob("*.*"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_option_and_scene_is_documented():
    options, gallery = ((ROOT / "docs" / name).read_text() for name in ("options.md", "gallery.md"))
    assert [name for name in OPTIONS if flag_of(name) not in options] == ["init", "output"]  # there as `init` and -o
    assert all(entry.summary in gallery for entry in catalogue.SCENES.values())


@pytest.mark.parametrize("name", ["core.training", "core.sweeping", "recipe.importing"])
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"xorjax.{name}"))
    assert (failed, attempted > 0) == (0, True)
