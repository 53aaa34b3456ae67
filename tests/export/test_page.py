"""The students' page, against stills of the same runs, in Chromium and Firefox."""

import base64
import io
import json
import re
from pathlib import Path
from unittest import mock

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.browsing import pixels_of, press
from tests.helpers import InPlace, all_frames, psnr, wait_until
from xorjax.core import fitting
from xorjax.geometry.pacing import Pace, shared_steps
from xorjax.pipeline import page_runs

TRAINING = {"data": "moons", "points": 40, "hidden": 3, "loss": "squared", "optimizer": "sgd", "steps": 30}
FRAME = {"size": "360x300"}
RATES = (0.02, 0.2, 900)  # the last diverges
AWKWARD = '</script><b>$5 & "more"'
ALIKE = 30  # decibels; two runs, or two steps of one, are under 25
CANVAS = "document.querySelectorAll('canvas')[{pane}].toDataURL()"


@pytest.fixture(scope="module")
def page_clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "runs.html"
    choices = {"seeds": "3,5", "vary": ("lr", RATES), "title": AWKWARD, "duration": 2}
    return xorjax.render("boundary", format="page", output=path, executor=InPlace(), **choices, **TRAINING, **FRAME)


def still(step, **run):
    return all_frames("boundary", fps=None, step=step, no_title=True, no_captions=True, **run, **TRAINING, **FRAME)[-1]


def from_address(address):
    return base64.b64decode(address.partition(",")[2])


def shows(canvas, expected):
    return psnr(pixels_of(from_address(canvas)), expected) > ALIKE


def wait_to_see(page, expected, pane=0):
    wait_until(lambda: shows(page.evaluate(CANVAS.format(pane=pane)), expected))


def opened(browser, clip, address="", **settings):
    page = browser.new_context(offline=True, **settings).new_page()
    page.goto(f"{clip.path.as_uri()}#{address}")
    return page


def test_each_frame_is_the_still_of_its_step_and_each_caption_that_of_the_film(page_clip):
    text = page_clip.path.read_text()
    contents = json.loads(re.search(r"const contents = (.*);", text)[1])
    clips = [from_address(address) for address in re.findall(r'arrived\("(data:[^"]*)', text)]
    assert [run["hasClip"] for run in contents["runs"]] == [True] * 4 + [False] * 2
    assert (contents["steps"][0], contents["steps"][-1]) == (0, 30)
    runs = [{"lr": rate, "seed": seed} for rate in RATES[:2] for seed in (3, 5)]
    for run, clip, described in zip(runs, clips, contents["runs"]):
        frames = [frame.to_ndarray(format="rgb24") for frame in av.open(io.BytesIO(clip)).decode(video=0)]
        assert len(frames) == len(contents["steps"])
        assert psnr(frames[contents["steps"].index(2)], still(2, **run)) > ALIKE > psnr(frames[-1], still(2, **run))
        film = xorjax.render("boundary", beats="result", output="a.png", **run, **TRAINING, **FRAME)
        assert described["caption"] == film.captions[0]


def test_a_student_picks_scrubs_and_compares_and_the_address_holds_it(page_clip, browser):
    page = opened(browser, page_clip)
    assert page.title() == page.inner_text("h1") == AWKWARD
    wait_to_see(page, still(0, lr=0.02, seed=3))
    page.get_by_label("rate 0.2").first.check()
    page.keyboard.press("End")
    page.get_by_label("Side by side").check()
    page.get_by_label("rate 900").last.check()
    page.get_by_label("5", exact=True).last.check()
    page.wait_for_url(re.compile("lr=0.2&seed=3&lr-beside=900.*seed-beside=5&step=30"))
    assert "diverged at step" in page.locator(".notice").last.inner_text()
    page.get_by_label("rate 0.02").last.check()
    page.reload()
    wait_to_see(page, still(30, lr=0.2, seed=3))
    wait_to_see(page, still(30, lr=0.02, seed=5), pane=1)
    assert page.locator(".caption").all_inner_texts() == [page_clip.captions[2], page_clip.captions[1]]


def test_the_keyboard_alone_chooses_and_plays_to_the_end(page_clip, browser):
    page = opened(browser, page_clip, "seed=none&lr=&step=nonsense")
    for key in ("Tab", "ArrowRight", "Tab", "ArrowRight", " "):
        page.keyboard.press(key)
    page.wait_for_url("**#lr=0.2&seed=5&step=30")
    wait_to_see(page, still(30, lr=0.2, seed=5))
    assert page.get_attribute("#scrubber", "aria-valuetext") == "Step 30"


def test_a_phone_shows_both_runs_and_the_scrubber_at_once(page_clip, browser):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
    page = opened(browser, page_clip, "lr=0.02&lr-beside=0.2", **phone)
    track = page.locator("#scrubber").bounding_box()
    page.touchscreen.tap(track["x"] + track["width"] - 2, track["y"] + track["height"] / 2)
    wait_to_see(page, still(30, lr=0.2, seed=3), pane=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    red, _, blue = pixels_of(page.screenshot())[: round(track["y"])].astype(int).transpose(2, 0, 1)
    rows = np.flatnonzero(((red > blue + 30).sum(1) > 40) | ((blue > red + 40).sum(1) > 40))
    assert (np.diff(rows) > 30).sum() == 1  # two fields, one over the other
    assert len(rows) > 250


def test_firefox_picks_plays_and_compares(page_clip, firefox):
    def wait_for(expected, pane):
        script = "return " + CANVAS.format(pane=pane)
        wait_until(lambda: shows(firefox.execute_script(script), expected))

    firefox.navigate(page_clip.path.as_uri() + "#lr=0.2&seed=5&step=2")
    wait_for(still(2, lr=0.2, seed=5), pane=0)
    firefox.find_element("id", "paired").click()
    firefox.find_elements("css selector", "[value='0.02']")[1].click()
    press(firefox, "SPACE")
    wait_for(still(30, lr=0.02, seed=5), pane=1)
    wait_for(still(30, lr=0.2, seed=5), pane=0)
    wait_until(lambda: firefox.get_url().endswith("seed-beside=5&step=30"))


@pytest.mark.parametrize(
    ("scene", "options", "cause"),
    [
        ("boundary", {"seeds": 61}, "at most 60 runs"),
        ("boundary", {"beats": "data"}, "--beats does not apply to page"),
        ("boundary", {"steps": 0}, "--steps above 0"),
        ("boundary", {"split": True}, "--split does not apply to page"),
        ("convexity", {}, "plays no training"),
        ("boundary", TRAINING | {"lr": 900, "seeds": 2}, "diverged"),
    ],
)
def test_what_cannot_be_a_page_is_refused_and_leaves_nothing(scene, options, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        xorjax.render(scene, format="page", output="a.html", executor=InPlace(), **options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("most_bytes", "trainings"), [(page_runs.MOST_RUN_BYTES, 1), (0, 2)])
def test_a_run_is_trained_once_unless_it_is_too_large_to_pass_on(most_bytes, trainings, monkeypatch):
    monkeypatch.setattr(page_runs, "MOST_RUN_BYTES", most_bytes)
    with mock.patch.object(fitting, "fit", wraps=fitting.fit) as fit:
        xorjax.render("boundary", format="page", duration=0.2, executor=InPlace(), data="and", steps=100, **FRAME)
    assert fit.call_count == trainings


@pytest.fixture(scope="module")
def paces():
    return [Pace([xorjax.train(steps=steps, hidden=2)]) for steps in (1, 7, 40, 900)]


@given(chosen=st.sets(st.integers(0, 3), min_size=1), frames=st.integers(2, 400))
def test_shared_steps_run_forwards_over_the_longest_run_and_stop_on_whole_steps(paces, chosen, frames):
    steps = np.array(shared_steps([paces[index] for index in chosen], frames))
    assert (len(steps), steps[0], steps[-1]) == (frames, 0, paces[max(chosen)].steps[-1])
    assert (np.diff(steps) >= 0).all()
    assert set(steps.round()) <= set(steps)
