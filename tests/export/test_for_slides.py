from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest
from PIL import Image

import xorjax
from tests.benchmarks.measure import lossless
from tests.helpers import decoded

CLIP = {"size": "800x450", "duration": 3}


@pytest.mark.parametrize(
    ("suffix", "share", "choice"),
    [("gif", 0.9, "coarser colours."), ("gif", 0.25, "a frame of"), ("mp4", 0.5, "coarser")],
)
def test_a_budget_is_met_by_giving_up_what_shows_least(caplog, suffix, share, choice):
    full = xorjax.render("boundary", output=f"full.{suffix}", **CLIP).path.stat().st_size
    fitted = xorjax.render("boundary", output=f"fit.{suffix}", max_size=f"{share * full / 1000:.0f} kB", **CLIP).path
    assert 0.5 * share * full < fitted.stat().st_size <= share * full + 500
    assert choice in caplog.text


def test_a_budget_that_cannot_be_met_leaves_nothing():
    with pytest.raises(xorjax.InputError, match="the least it comes to"):
        xorjax.render("boundary", output="a.gif", max_size="5KB", **CLIP)
    assert not list(Path().iterdir())


def test_play_once_or_back_and_forth():
    small = {"size": "160x96", "fps": 10, "duration": 2, "beats": "train"}
    assert "loop" not in Image.open(xorjax.render("boundary", loop="once", output="a.gif", **small).path).info
    frames = list(lossless(xorjax.render("boundary", loop="bounce", format="frames", **small).path))
    assert len(frames) == 20
    assert np.array_equal(frames, frames[::-1])
    assert not np.array_equal(frames[0], frames[9])


def test_beamer_gets_numbered_frames_and_a_snippet():
    folder = xorjax.render("boundary", format="beamer", output="a_b#c", size="160x96", duration=1).path
    assert r"{12}{\CurrentFilePath/frame-}{00000}{00011}" in (folder / "animate.tex").read_text()
    assert len(list(folder.glob("frame-*.png"))) == 12


def test_without_captions_the_picture_grows():
    areas = [
        (
            np.ptp(decoded(xorjax.render("boundary", format="png", size="640x360", no_captions=bare).path)[0], axis=2)
            > 60
        ).sum()
        for bare in (False, True)
    ]
    assert areas[1] > 1.1 * areas[0]


def test_clips_show_inline_in_a_real_kernel():
    cells = [
        f"import xorjax\nxorjax.render('boundary', format='{kind}', size='160x96', duration=1)"
        for kind in ("mp4", "gif")
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    video, gif = (cell.outputs[-1].data["text/html"] for cell in notebook.cells)
    assert video.startswith('<video src="data:video/mp4;base64,AAAA')
    assert gif.startswith('<img src="data:image/gif;base64,R0lGOD')
