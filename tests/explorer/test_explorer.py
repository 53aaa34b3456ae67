import http.client
import io
import json
import shlex
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import xorjax
from tests.browsing import explorer
from tests.helpers import decoded
from xorjax.cli.arguments import parse
from xorjax.explorer.session import Session
from xorjax.explorer.setup import Setup
from xorjax.recipe.recipe import Recipe

expect.set_options(timeout=30_000)
SMALL = {"width": 480, "height": 320}


@pytest.fixture(scope="module")
def address():
    with explorer() as url:
        yield url


@pytest.fixture
def visit(browser, address):
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))

    def go(state=""):
        page.goto(f"{address}#{state}")
        page.wait_for_selector("canvas[data-picture]")
        return page

    yield go
    page.close()
    assert not faults


def says(page, text):
    expect(page.locator(f"canvas[aria-label*='{text}']")).to_be_attached()


def request(address, path="/frame", body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_sliders_set_the_weights_and_training_starts_from_them(visit):
    page = visit("data=and&steps=50")
    for index, (slider, value) in enumerate(zip(page.locator("#sliders input").all(), ("2", "2", "-3"))):
        slider.fill(value)
        expect(page.locator("#sliders output").nth(index)).to_have_text(value.replace("-", "−"))
    run = xorjax.train(data="and", weights=(2, 2, -3), steps=50)
    says(page, f"Step 0: loss {run.loss[0]:.3f}, accuracy 100%")
    page.click("#one")
    says(page, f"Step 1: loss {run.loss[1]:.3f}")
    page.locator("canvas").press(" ")
    expect(page.locator("#play")).to_have_text("Pause")
    says(page, f"Step 50: loss {run.loss[50]:.3f}")
    expect(page.locator("#play")).to_have_text("Play")
    page.keyboard.press("r")
    says(page, "Step 0:")


def test_the_address_is_a_bookmark(visit):
    page = visit("hidden=3&step=40")
    page.select_option("[name=theme]", "light")
    page.click("#later")
    page.wait_for_url(lambda url: "seed=1" in url)
    page.reload()
    says(page, f"Step 40: loss {xorjax.train(hidden=3, seed=1).loss[40]:.3f}")
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((1275, 5))[:3] == (255, 255, 255)


def test_the_3d_view_orbits_by_mouse_and_keyboard(visit):
    page = visit()
    page.select_option("#preset", "x1,x2,x1*x2")
    expect(page.locator("#views")).to_be_visible()

    def reaches(**camera):
        page.wait_for_url(
            lambda url: all(
                float(parse_qs(urlsplit(url).fragment).get(name, ["nan"])[0]) == value for name, value in camera.items()
            )
        )

    page.mouse.move(1000, 250)
    page.mouse.down()
    page.mouse.move(1100, 270, steps=20)
    page.mouse.up()
    reaches(azimuth=7, elevation=29)
    page.keyboard.press("ArrowLeft")
    page.mouse.wheel(0, -8000)
    reaches(azimuth=2, zoom=3)
    page.click("text=Top")
    reaches(azimuth=0, elevation=90)
    page.keyboard.press("0")
    reaches(azimuth=-28, zoom=1)
    page.click("text=Edge-on")
    reaches(elevation=0)


def test_a_fast_drag_drops_stale_frames(visit):
    page, requests = visit("data=or"), []
    page.on("request", lambda request: requests.append(request))
    page.evaluate("""() => {
        const slider = document.querySelector("#sliders input");
        for (let value = 1; value <= 100; value++) {
            slider.value = value / 20;
            slider.dispatchEvent(new Event("input"));
        }
    }""")
    expect(page.locator("#sliders output").first).to_have_text("5")
    assert len(requests) <= 3


def test_errors_show_in_place_and_go_away(visit):
    page = visit()
    for text, message in [("<b>9", "'<b>9' is not a finite number"), ("5000", "at most 1,024")]:
        page.fill("[name=hidden]", text)
        page.keyboard.press("Enter")
        expect(page.locator("#error")).to_contain_text(message)
    page.fill("[name=hidden]", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_be_hidden()


def test_export_shows_progress_and_downloads(visit):
    page = visit("data=or&steps=0")
    with page.expect_download(timeout=90_000) as download:
        page.click("[data-export=gif]")
        expect(page.locator("progress[value]")).to_be_attached()
    download.value.save_as("clip.gif")
    assert len(decoded("clip.gif")) > 10


def test_only_its_own_page_is_answered(address):
    good = {"state": SMALL}
    assert request(address, body=good, Origin=address.rstrip("/"))[0] == 200
    for headers in [{"Host": "rebound.example"}, {"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site"}]:
        assert request(address, body=good, **headers)[0] == 403
    assert request(address, "/", Host="rebound.example")[0] == 403
    assert request(address, "/page/../server.py")[0] == 404


@pytest.mark.parametrize(
    "state",
    [
        {"data": "FILE"},
        {"theme": "FILE"},
        {"run": "FILE"},
        {"data": "file"},
        {"data": ["xor"]},
        {"steps": 1e9},
        {"width": 99999},
    ],
)
def test_the_page_can_name_no_file_and_pass_no_limit(address, iris, state):
    state = {name: str(iris) if value == "FILE" else value for name, value in state.items()}
    for path in ("/frame", "/export"):
        status, body = request(address, path, {"state": SMALL | state, "format": "gif"})
        assert (status, b"setosa" in body) == (422, False)


def test_clicks_land_where_the_picture_says():
    session = Session(Setup({"data": "and"}))
    regions = session.respond(SMALL, None)[1]["regions"]
    left, top, width, height = regions["weights"]
    _, about = session.respond(SMALL | {"weights": "0,0,-3"}, None)
    left, top, width, height = about["regions"]["weights"]
    _, about = session.respond(SMALL | {"weights": "0,0,-3"}, ["weights", left + 0.625 * width, top + 0.375 * height])
    assert about["changes"]["weights"] == "2,2,-3"
    left, top, width, _ = regions["loss"]
    assert [session.respond(SMALL, ["loss", x, top])[1]["changes"]["step"] for x in (left, left + width)] == [0, 600]


@pytest.mark.parametrize(
    ("state", "scene"),
    [
        ({"data": "moons", "weights": "-1,2,0", "lr": "0.2"}, "boundary"),
        ({"data": "xor-noisy", "features": "x1,x2,x1*x2"}, "lift"),
        ({"hidden": "3,2", "optimizer": "sgd"}, "hidden-units"),
    ],
)
def test_the_command_trains_the_run_on_screen(iris, state, scene):
    session = Session(Setup({"data": str(iris), "columns": "petal length,petal width", "l2": "0.01"}))
    _, about = session.respond(SMALL | state | {"step": 1}, None)
    options = parse(shlex.split(about["command"])[1:]).options
    recipe = Recipe.build(options.pop("scene"), **options)
    shown = session.board(*session.setup.read(SMALL | state | {"step": 1})).clock.run
    assert recipe.scene.name == scene
    assert np.array_equal(xorjax.train(**recipe.experiment.settings()).weights, shown.weights)
    assert not list(Path().glob("renders"))
