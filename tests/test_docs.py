"""The manual's commands and examples, run in order at a tiny frame size."""

import doctest
import importlib
import os
import re
import runpy
import shlex
import shutil
import tomllib
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
import tomli_w

from tests.helpers import ROOT, InPlace, cli_json, program
from tests.opening import contents
from tests.tiny_frames import FPS, HEIGHT, WIDTH, tiny_screen
from xorjax.cli import main
from xorjax.explorer import server
from xorjax.lectures import making, plan
from xorjax.pipeline import student_page, workers
from xorjax.recipe import catalogue
from xorjax.recipe.options import flag_of
from xorjax.recipe.output import Output
from xorjax.recipe.recipe import OPTIONS
from xorjax.recipe.theme import read_theme
from xorjax.story import voice
from xorjax.words.rewording import read_words

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# In place of the built-in lecture, which has a test of its own.
SHORT_LECTURE = 'title = "XOR"\n' + 4 * '[[chapter]]\ntitle = "A part"\nscene = "boundary"\nbeats = ["result"]\n'
OPTIONAL = {"torch", "flax"}  # too large for the `test` extra
ALWAYS_WRITE = ("render", "rerun", "lecture")  # the other commands write only with -o
WRITING_CALL = re.compile(r"\.(render|rerun|lecture|save|export)\(")
SHRINK_AT_START = """
from tests.tiny_frames import Output, tiny_screen
Output.screen = tiny_screen
"""


class Example(NamedTuple):
    language: str
    code: str

    @property
    def optional_imports(self):
        return sorted(OPTIONAL & set(re.findall(r"^(?:import|from) (\w+)", self.code, re.MULTILINE)))


def examples_in(page):
    return [Example(*found) for found in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.fixture
def quick(monkeypatch, idx_folder, iris, tmp_path_factory):
    short = tmp_path_factory.mktemp("lecture") / "short.toml"
    short.write_text(SHORT_LECTURE)
    for name in plan.BUILT_IN:
        monkeypatch.setitem(plan.BUILT_IN, name, short)
    monkeypatch.setattr(Output, "screen", tiny_screen)
    for module in (workers, making, student_page):
        monkeypatch.setattr(module, "own_workers", lambda jobs: InPlace())
    for name, value in {"data": str(idx_folder), "steps": 10}.items():
        monkeypatch.setitem(catalogue.SCENES["images"].defaults, name, value)
    monkeypatch.setattr(server, "serve", lambda session, listener: listener.close())
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    monkeypatch.setattr(voice, "_model_file", lambda name: "")  # Piper has a test of its own
    monkeypatch.setattr(voice, "sentences", lambda text: [])
    Path("scenes").symlink_to(ROOT / "scenes")


def files_under(path):
    if not path.is_dir():
        return [path.resolve()]
    return [file.resolve() for file in path.rglob("*") if file.is_file() and "__pycache__" not in file.parts]


def modification_times():
    return {file: file.stat().st_mtime_ns for file in files_under(Path())}


@contextmanager
def watching_files():
    """Gives a set that, after the block, holds the files written in it. Fails if one is empty or does not decode."""
    before = modification_times()
    written = set()
    yield written
    written.update(file for file, time in modification_times().items() if time != before.get(file))
    for file in written:
        assert contents(file), f"{file} is empty"


def run_manim(arguments):
    with watching_files() as written:
        result = program("manim", *arguments, "-r", f"{WIDTH},{HEIGHT}", "--fps", FPS, "--silent")
        assert result.returncode == 0, result.stderr
    assert any(file.suffix == ".mp4" for file in written), f"manim {arguments} wrote no video"


def run_xorjax(arguments, capsys):
    if arguments[0] not in ALWAYS_WRITE and "-o" not in arguments:
        assert main(arguments) == 0, arguments
        return
    capsys.readouterr()  # what earlier examples printed
    with watching_files() as written:
        reported = cli_json(capsys, *arguments)["files"]
    assert reported, f"{arguments} reports no file"
    for name in reported:
        files = set(files_under(Path(name)))
        assert files and files <= written, f"{arguments} did not write {name}"


def run_command(line, capsys):
    name, *arguments = shlex.split(line, comments=True)
    if name == "manim":
        run_manim(arguments)
    else:
        assert name == "xorjax", line
        run_xorjax(arguments, capsys)


def run_as_a_program(script):
    """Python imports `sitecustomize` as it starts, so frames are tiny in the script's own workers too."""
    Path("sitecustomize.py").write_text(SHRINK_AT_START)
    path = os.pathsep.join([str(Path.cwd()), str(ROOT)])
    result = program("python", script, env=os.environ | {"PYTHONPATH": path})
    Path("sitecustomize.py").unlink()
    assert result.returncode == 0, result.stderr


def run_python(code, names):
    """Run an example, or save one that starts with a file's name. `names` pass from each example to the next."""
    named = re.match(r"# (\w+\.py)\n", code)
    if named:
        Path(named[1]).write_text(code)
        return
    Path("example.py").write_text(code)
    with watching_files() as written:
        if "__main__" in code:  # it starts processes that import it again
            run_as_a_program("example.py")
        else:
            names.update(runpy.run_path("example.py", names))
    if WRITING_CALL.search(code):
        assert written, f"this wrote no file:\n{code}"


def check_chapters(code):
    """Each is a slide whose keys and maths are right. The files that they name are the reader's."""
    for table in tomllib.loads(code)["chapter"]:
        for name in {"image", "video"} & set(table):
            table[name] = str(ROOT / "docs/example/folie.svg" if name == "image" else ROOT / "renders/gallery/lift.gif")
        table.pop("page", None)
        Path("slide.toml").write_text(tomli_w.dumps({"chapter": [table]}))
        assert plan.plan(Path("slide.toml"), {}).parts


# The gallery only renders each scene with its defaults, as test_every_scene.py does.
WITH_EXAMPLES = [page for page in PAGES if examples_in(page) and page.name not in ("gallery.md", "worked-example.md")]


def test_the_worked_example_runs_and_shows_no_english(quick, capsys, caplog):
    shutil.copytree(ROOT / "docs/example", ".", dirs_exist_ok=True)
    for example in examples_in(ROOT / "docs/worked-example.md"):
        for line in example.code.splitlines():
            run_command(line, capsys)
    assert "English" not in caplog.text
    assert "Nach 150 Schritten" in " ".join(Path("woche.srt").read_text().split())


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, quick, capsys):
    names = {}
    for example in examples_in(page):
        if example.language == "sh":
            for line in example.code.splitlines():
                run_command(line, capsys)
        elif example.code.startswith("[[chapter]]"):
            check_chapters(example.code)
        elif example.language == "toml":
            read = read_theme if "base =" in example.code else read_words
            assert read(tomllib.loads(example.code))
        elif not example.optional_imports:
            run_python(example.code, names)


@pytest.mark.parametrize(
    ("page", "example"),
    [
        pytest.param(page, example, id="-".join([page.name, *example.optional_imports]))
        for page in PAGES
        for example in examples_in(page)
        if example.optional_imports
    ],
)
def test_an_example_with_an_optional_package_runs(page, example, quick):
    for package in example.optional_imports:
        pytest.importorskip(package)
    examples = examples_in(page)
    names = {}
    for earlier in examples[: examples.index(example)]:
        if earlier.language == "python" and not earlier.optional_imports:
            run_python(earlier.code, names)
    run_python(example.code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_option_and_scene_is_documented():
    options, gallery = ((ROOT / "docs" / name).read_text() for name in ("options.md", "gallery.md"))
    assert [name for name in OPTIONS if flag_of(name) not in options] == ["output"]  # there as -o
    assert all(entry.summary in gallery for entry in catalogue.SCENES.values())


@pytest.mark.parametrize("name", ["core.sweeping", "recipe.importing"])
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"xorjax.{name}"))
    assert attempted > 0
    assert failed == 0
