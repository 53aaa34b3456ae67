"""When in doubt, render again; and the cache is never trusted, nor taken for all ours."""

import importlib
import os
import shutil
import sys
import wave
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import xorjax
from tests.helpers import InPlace, decoded
from xorjax.core import run_cache
from xorjax.core.trainers import IN_PROCESS
from xorjax.recipe import own_scene
from xorjax.recipe.experiment import Experiment
from xorjax.system import digests

SMALL = {"size": "160x96", "fps": 2}
RED, BLUE = "#ff0000", "#0000ff"
SCENE = """
from manim import ImageMobject, Scene, Square, SVGMobject
import paints

class Mine(Scene):
    def construct(self):
        self.add({}.scale_to_fit_height(6))
        self.wait()
"""
STORY = """
import paints
import xorjax
from xorjax.views import Clock, InputSpace

class Mine(xorjax.Storyboard):
    defaults = {"steps": 5}

    def story(self):
        with open("played.txt", "a") as played:
            print(paints.COLOUR, file=played)
        clock = Clock(self.run)
        self.show(InputSpace(clock))
        yield self.beat("train", clock.play(), caption="Training.")
        yield self.beat("result", caption=paints.COLOUR)
"""
SHOWN = {
    "module": "Square(color=paints.COLOUR, fill_opacity=1)",
    "image": "ImageMobject('picture.png')",
    "drawing": "SVGMobject('drawing.svg')",
}


@pytest.fixture(autouse=True)
def no_scene_stays_loaded():
    yield
    own_scene.forget()


def cache():
    return Path(os.environ["XORJAX_CACHE"])


def paint(colour):
    Path("paints.py").write_text(f"COLOUR = '{colour}'")
    os.utime("paints.py", (1e9, 1e9))  # as for two edits within a second
    Image.new("RGB", (8, 8), colour).save("picture.png")
    Path("drawing.svg").write_text(f'<svg><rect width="8" height="8" fill="{colour}"/></svg>')


def centre(clip):
    red, _, blue = decoded(clip.path)[-1][48, 80]
    return RED if red > blue else BLUE


def card_lecture():
    """How many parts it filmed."""
    Path("talk.toml").write_text('[[chapter]]\ntitle = "One"')
    executor = InPlace()
    assert decoded(xorjax.lecture("talk.toml", output="talk.mp4", executor=executor, **SMALL).path)
    return len(executor.jobs)


@pytest.mark.parametrize("shown", SHOWN)
@pytest.mark.parametrize("way", ["render", "batch", "lecture"])
def test_an_own_scene_shows_what_it_reads_now(way, shown, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    Path("mine.py").write_text(SCENE.format(SHOWN[shown]))
    Path("talk.toml").write_text('[[chapter]]\nscene = "mine.py"')
    for colour in (RED, BLUE):
        paint(colour)
        if way == "lecture":
            clip = xorjax.lecture("talk.toml", executor=InPlace(), **SMALL)
        else:
            clip = xorjax.render("mine.py", executor=InPlace() if way == "batch" else None, **SMALL)
        assert centre(clip) == colour


def test_a_reused_worker_sees_an_edited_module():
    import loky

    Path("mine.py").write_text(SCENE.format(SHOWN["module"]))
    with loky.ProcessPoolExecutor(1) as executor:
        for colour in (RED, BLUE):
            paint(colour)
            assert centre(xorjax.render("mine.py", executor=executor, **SMALL)) == colour


class EditsBeforeEachJob(InPlace):
    """As if each job went to a worker that still holds the scene as it was when it was red."""

    def submit(self, function, *arguments):
        paint(RED)
        own_scene.forget()
        own_scene.load("mine.py")
        paint(BLUE)
        return super().submit(function, *arguments)


def test_a_page_is_rehearsed_and_filmed_from_the_scene_as_it_is_now():
    Path("mine.py").write_text(STORY)
    paint(BLUE)
    clip = xorjax.render("mine.py", format="page", duration=1, executor=EditsBeforeEachJob(), **SMALL)
    assert clip.captions == [BLUE]
    assert Path("played.txt").read_text().split() == [BLUE, BLUE]


def test_two_scenes_each_get_the_module_beside_them():
    for folder, colour in (("a", RED), ("b", BLUE)):
        Path(folder).mkdir()
        Path(folder, "paints.py").write_text(f"COLOUR = '{colour}'")
        Path(folder, "mine.py").write_text(SCENE.format(SHOWN["module"]))
        assert centre(xorjax.render(f"{folder}/mine.py", **SMALL)) == colour


def test_a_module_that_the_caller_imported_stays_until_it_is_edited(monkeypatch):
    Path("mine.py").write_text(SCENE.format(SHOWN["module"]))
    paint("#000000")
    monkeypatch.syspath_prepend(Path.cwd())
    importlib.import_module("paints").COLOUR = RED
    assert [centre(xorjax.render("mine.py", **SMALL)) for _ in range(2)] == [RED, RED]
    own_scene.forget()  # as rendering another scene does
    paint(BLUE)
    assert centre(xorjax.render("mine.py", **SMALL)) == BLUE


def test_a_batch_follows_its_recordings():
    def skipped(pitch):
        with wave.open("voice/boundary-data.wav", "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes((9000 * np.sin(pitch * np.arange(8000))).astype("<i2").tobytes())
        options = {"voice": "voice", "beats": "data", "steps": 5, "seeds": 1}
        return len(xorjax.render("boundary", executor=InPlace(), **options, **SMALL).skipped)

    Path("voice").mkdir()
    assert [skipped(pitch) for pitch in (0.2, 0.2, 0.3)] == [0, 1, 0]


def test_the_code_version_follows_every_file_and_the_libraries(monkeypatch):
    version = digests.code_version.__wrapped__
    monkeypatch.setattr(digests, "source_folders", lambda: list(map(Path, [str(Path.cwd())])))
    seen = [version()]
    Path("deck.html").write_text("<p>")
    seen.append(version())
    os.rename("deck.html", "other.html")
    seen.append(version())
    monkeypatch.setattr(digests, "distributions", lambda name: [SimpleNamespace(version="99")])
    assert len({*seen, version()}) == 4


def test_arrays_of_the_same_bytes_in_another_order_differ():
    cells = np.arange(8.0)
    assert digests.digest_of(cells.reshape(4, 2)) != digests.digest_of(cells.reshape(2, 4).T)


def swap_kind(path):
    if path.is_dir():
        shutil.rmtree(path)
        path.write_text("")
    else:
        path.unlink()
        path.mkdir()


def zero_clip(folder):
    clip = next(folder.glob("*.mp4"))
    clip.write_bytes(bytes(clip.stat().st_size))


def rewrite_manifest(change):
    return lambda folder: (folder / "slides.json").write_text(change((folder / "slides.json").read_text()))


@pytest.mark.parametrize(
    "damage",
    [
        zero_clip,
        swap_kind,
        rewrite_manifest(lambda _: '{"sizes": [], "slides": 3}'),
        rewrite_manifest(lambda _: "null"),
        rewrite_manifest(lambda text: text.replace('"frames": ', '"frames": -')),
    ],
)
def test_damaged_footage_is_filmed_again(damage):
    card_lecture()
    damage(next((cache() / "lecture").iterdir()))
    assert [card_lecture(), card_lecture()] == [1, 0]


def test_a_lecture_does_without_a_cache_that_cannot_be_written():
    (cache() / "lecture").write_text("mine")
    assert [card_lecture(), card_lecture()] == [1, 1]
    assert (cache() / "lecture").read_text() == "mine"
    assert not list(Path().glob(".*"))


@pytest.fixture
def trainings(monkeypatch):
    calls = []

    def counted(*arguments, fit=IN_PROCESS.fit):
        calls.append(arguments)
        return fit(*arguments)

    monkeypatch.setattr(IN_PROCESS, "fit", counted)
    return calls


def kept_run(**options):
    experiment = Experiment(steps=3, **options)
    return run_cache.cached_fit(IN_PROCESS, experiment, experiment.model())


def rewrite_arrays(change):
    def damage(path):
        with np.load(path) as file:
            arrays = change(dict(file))
        np.savez(path, **arrays)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        swap_kind,
        lambda path: path.write_text("cut"),
        rewrite_arrays(lambda arrays: {name: array for name, array in arrays.items() if name != "kept"}),
        rewrite_arrays(lambda arrays: arrays | {"weights": arrays["weights"] + 1}),
    ],
)
def test_a_damaged_run_is_trained_again(trainings, damage):
    first = kept_run()
    damage(next((cache() / "runs").iterdir()))
    assert np.array_equal(kept_run().weights, first.weights)
    assert np.array_equal(kept_run().weights, first.weights)
    assert len(trainings) == 2


def test_a_kept_run_follows_the_code_and_options_that_are_tuples(trainings, monkeypatch):
    for options in ({}, {}, {"hidden": (2, 3)}, {"hidden": (3, 2)}, {"weights": (1, 2, 3)}, {"weights": (3, 2, 1)}):
        kept_run(**options)
    assert len(trainings) == 5
    monkeypatch.setattr(run_cache, "code_version", lambda: "another")
    kept_run()
    assert len(trainings) == 6


def test_tidying_deletes_only_our_own(monkeypatch):
    theirs = [cache() / name for name in ("lecture/week-1/a.txt", f"lecture/{'a' * 32}/b.txt", f"runs/{'a' * 32}.npz")]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    monkeypatch.setattr(run_cache, "MOST_KEPT", 1)
    card_lecture()
    kept_run()
    old = set(cache().glob("[lr]*/*"))
    for path in old:
        os.utime(path, (0, 0))
    xorjax.lecture("talk.toml", theme="light", executor=InPlace(), **SMALL)
    kept_run(seed=1)
    assert all(path.exists() for path in theirs)
    assert sum(not path.exists() for path in old) == 2


def test_an_interrupted_batch_reports_what_it_kept(caplog):
    class Interrupted(InPlace):
        def submit(self, function, *arguments):
            if self.jobs:
                raise KeyboardInterrupt
            return super().submit(function, *arguments)

    Path("a-seed0.png").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        xorjax.render("boundary", steps=5, seeds=2, size="160x96", output="a.png", executor=Interrupted())
    assert Path("a-seed0.kept-1.png").read_text() == "mine"
    assert caplog.text.count("a-seed0.kept-1.png") == 1
