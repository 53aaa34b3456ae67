"""A Stage honours what a Manim user sets, or says why it cannot."""

import os
import wave
from pathlib import Path

import av
import manim
import nbclient
import nbformat
import numpy as np
import pptx
import pytest

import xorjax
from tests.helpers import BIN, decoded, program

SMALL = {"size": "320x180", "fps": 10}


def scene_file(*lines, base="manim.Scene", above=""):
    body = "\n        ".join(lines)
    source = f"import manim\nimport xorjax\n{above}\nclass Mine({base}):\n    def construct(self):\n        {body}\n"
    Path("mine.py").write_text(source)
    return "mine.py"


def still(file, **options):
    (frame,) = decoded(xorjax.render(file, format="png", size="320x180", **options).path)
    return frame


def test_a_files_background_is_honoured_and_goes_no_further():
    square = "self.add(manim.Square(color='#000000', fill_opacity=1))"
    frame = still(scene_file(square, above="manim.config.background_color = '#fff8e0'"))
    assert frame[0, 0].tolist() == [255, 248, 224]
    assert frame[90, 160].tolist() == [0, 0, 0]
    assert still(scene_file(square))[0, 0].max() < 40


def test_a_files_frame_width_is_honoured():
    square = "self.add(manim.Square(2, fill_opacity=1, stroke_width=0).to_edge(manim.LEFT, buff=0))"
    frame = still(scene_file(square, above="manim.config.frame_width = 8"))
    assert np.flatnonzero(frame[90, :, 0] > 128).tolist() == list(range(80))


@pytest.mark.parametrize(
    "mobject",
    ["Text('Hg')", "MathTypst('x^2')", "Square()", "Dot()", "Arrow()", "Axes()", "Brace(manim.Dot())", "Line()"],
)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_stock_mobjects_can_be_read_on_either_theme(mobject, theme):
    frame = still(scene_file(f"self.add(manim.{mobject}.scale_to_fit_width(12).set_stroke(width=12))"), theme=theme)
    assert abs(frame.astype(int) - frame[0, 0]).max() > 180


def test_a_colour_that_is_given_is_kept_and_manims_defaults_come_back():
    frame = still(scene_file("self.add(manim.Rectangle(manim.WHITE, fill_opacity=1))"), theme="light")
    assert frame[90, 160].tolist() == [255, 255, 255]
    assert manim.Square().get_stroke_color() == manim.WHITE
    assert manim.Text("a")[0].get_fill_color() == manim.WHITE


def test_a_section_that_only_adds_things_is_a_slide():
    file = scene_file(
        "self.add(manim.Text('one'))",
        "self.next_section('second')",
        "self.add(manim.Circle())",
        "self.next_section('third')",
        "self.play(manim.FadeIn(manim.Square()), run_time=0.2)",
        "self.next_section('nothing new')",
    )
    assert len(pptx.Presentation(xorjax.render(file, format="pptx", **SMALL).path).slides) == 3


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--renderer", "opengl"], "leave out --renderer opengl"),
        (["--video-codec", "libx265"], "--video-codec does not apply"),
        (["-t", "--format", "gif"], "no transparent GIF"),
    ],
)
def test_a_flag_that_cannot_be_honoured_is_refused_in_plain_words(flags, message):
    done = program("manim", scene_file("self.wait(0.1)", base="xorjax.Stage"), "Mine", "-ql", *flags)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stdout + done.stderr
    assert not list(Path().glob("media/**/Mine*.*"))


def test_a_missing_latex_is_named():
    without_latex = {**os.environ, "PATH": str(BIN)}
    done = program("xorjax", "render", scene_file("self.add(manim.MathTex('x'))"), env=without_latex)
    assert done.returncode == 2
    assert "needs LaTeX" in done.stderr
    assert "MathTypst" in done.stderr
    assert "Traceback" not in done.stderr


def beeping_scene():
    with wave.open("beep.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(2400) / 3)).astype("<i2").tobytes())
    return scene_file(
        "self.wait(1)",
        "self.next_section()",
        "self.add_sound('beep.wav', time_offset=0.5)",
        "self.add_subcaption('a <beep> & more', duration=0.5, offset=0.5)",
        "self.play(manim.FadeIn(manim.Dot()), subcaption='a dot')",
        base="xorjax.Stage",
    )


def loud_seconds(video):
    with av.open(str(video)) as file:
        rate = file.streams.audio[0].rate
        sound = np.hstack([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    loud = np.flatnonzero(abs(sound) > 0.1) / rate
    return loud[0], loud[-1]


def test_sounds_and_subcaptions_under_manim():
    done = program("manim", beeping_scene(), "Mine", "-r", "320,180", "--fps", "10")
    assert done.returncode == 0, done.stderr
    video = Path("media/videos/mine/180p10/Mine.mp4")
    assert loud_seconds(video) == pytest.approx((1.5, 1.8), abs=0.04)
    subtitles = video.with_suffix(".srt").read_text()
    assert "00:00:01,000 --> 00:00:02,000\na dot" in subtitles
    assert "00:00:01,500 --> 00:00:02,000\na <beep> & more" in subtitles


def test_sounds_keep_their_place_when_a_scene_is_stretched():
    video = xorjax.render(beeping_scene(), duration=4, **SMALL).path
    assert loud_seconds(video) == pytest.approx((3, 3.3), abs=0.04)


def test_a_missing_sound_is_named():
    with pytest.raises(xorjax.InputError, match=r"there is no file bell\.wav"):
        xorjax.render(scene_file("self.add_sound('bell.wav')", "self.wait()"), **SMALL)


CELL = """
class Mine(xorjax.Stage):
    defaults = {"hidden": 4, "steps": 50}

    def construct(self):
        clock = Clock(self.run)
        self.add(InputSpace(clock))
        self.play(clock.play(SECONDS))
"""


def test_a_notebooks_scene_renders_both_ways_and_follows_its_edits():
    cells = [
        "import manim, xorjax\nfrom xorjax.views import Clock, InputSpace",
        "%%manim -r 320,180 --fps 10 Mine" + CELL.replace("SECONDS", "0.5"),
        "xorjax.render(Mine, size='320x180', fps=10, output='first.mp4')",
        CELL.replace("SECONDS", "0.8"),
        "xorjax.render(Mine, size='320x180', fps=10, output='second.mp4')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    assert "<video" in notebook.cells[1].outputs[-1].data["text/html"]
    assert "<video" in notebook.cells[2].outputs[-1].data["text/html"]
    (by_magic,) = Path("media/jupyter").glob("*.mp4")
    assert [len(decoded(video)) for video in (by_magic, "first.mp4", "second.mp4")] == [5, 5, 8]
