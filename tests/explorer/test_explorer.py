import http.client
import io
import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import xorjax
from tests.browsing import explorer, press
from tests.helpers import decoded, wait_until
from xorjax.words.text import loss_text

expect.set_options(timeout=30_000)
SMALL = {"width": 480, "height": 320}
HOME_KEY = "\ue011"  # as WebDriver writes it
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LIFTED = "features=x1,x2,x1*x2"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rng = np.random.default_rng(0)
    rows = [f"{year},{rng.integers(200, 400)},{'yes' if year % 3 else 'no'}\n" for year in range(1990, 2020)]
    path = tmp_path_factory.mktemp("private") / "houses.csv"
    path.write_text("".join(["the year in which it was built,the year in which it was sold,sold\n", *rows]))
    return path


@pytest.fixture(scope="module")
def address(table):
    with explorer("--data", table) as url:
        yield url


@pytest.fixture
def visit(browser, address):
    pages, faults = [], []

    def go(state="", **device):
        """The page at an address, on built-in data unless that names other."""
        device = device or {"viewport": {"width": 1024, "height": 768}}
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"], **device)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
        page.goto(f"{address}#data=xor-noisy&{state}")
        page.wait_for_selector("canvas[data-picture], #error:visible")
        return page

    yield go
    for page in pages:
        page.close()
    assert not faults


def settled(page):
    """The server's answer for the page as it is now, once that is on the canvas."""
    return page.evaluate("""async () => {
        const { refresh } = await import("./page/pictures.js");
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));  // for any new size
        const canvas = document.querySelector("canvas");
        await refresh();
        const shown = new Promise(done => new MutationObserver(done).observe(canvas, { attributes: true }));
        const about = await refresh();
        if (about) await shown;
        return about;
    }""")


def pixels(file, size=(160, 150)):
    return np.float32(Image.open(file).convert("RGB").resize(size, Image.Resampling.BOX))


def picture(page):
    settled(page)
    return pixels(io.BytesIO(page.locator("canvas").screenshot()))


def changed_share(first, second):
    return (abs(first - second).max(-1) > 40).mean()


def middle_of(page, region):
    settled(page)
    box = page.locator(f"[data-region={region}]").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_address(url, name):
    return parse_qs(urlsplit(url).fragment).get(name, [""])[0]


def enter(page, name, text):
    page.fill(f"[name={name}]", text)
    page.keyboard.press("Enter")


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


def test_firefox_sets_a_weight_trains_and_orbits(firefox, address):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def shown():
        return pixels(io.BytesIO(firefox.screenshot(find("canvas"), format="binary")))

    def wait_to_hear(text):
        wait_until(lambda: text in (find("canvas").get_attribute("aria-label") or ""))

    firefox.navigate(f"{address}#data=xor-noisy&steps=20&{LIFTED}")
    wait_to_hear("Step 0:")
    start = shown()
    firefox.find_elements("css selector", "#sliders input")[2].send_keys(HOME_KEY)
    wait_to_hear("accuracy 100%")
    wait_until(lambda: changed_share(start, shown()) > 0.02)
    wait_until(lambda: in_address(firefox.get_url(), "weights"))
    weights = in_address(firefox.get_url(), "weights")
    run = xorjax.train(features="x1,x2,x1*x2", weights=weights, steps=20)
    find("#play").click()
    wait_to_hear(f"Step 20: loss {loss_text(run.loss[20])}")
    trained = shown()
    drag = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    space = find("[data-region=space]")
    drag.pointer_move(0, 0, origin=space).pointer_down().pointer_move(90, 20, origin=space).pointer_up().perform()
    wait_until(lambda: changed_share(trained, shown()) > 0.02)
    press(firefox, "r")
    wait_to_hear("Step 0:")


def test_the_address_is_a_bookmark(visit):
    page = visit("hidden=3&step=40")
    page.select_option("[name=theme]", "light")
    page.click("#later")
    page.wait_for_url(lambda url: "seed=1" in url)
    page.reload()
    says(page, f"Step 40: loss {xorjax.train(hidden=3, seed=1).loss[40]:.3f}")
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((1020, 5))[:3] == (255, 255, 255)


def test_the_3d_view_orbits_by_mouse_and_keyboard(visit):
    page = visit()
    page.select_option("#preset", "x1,x2,x1*x2")
    expect(page.locator("#views")).to_be_visible()

    def reaches(**camera):
        page.wait_for_url(lambda url: all(in_address(url, name) == str(value) for name, value in camera.items()))

    x, y = middle_of(page, "space")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y + 20, steps=5)
    page.mouse.up()
    reaches(azimuth=7, elevation=29)
    page.keyboard.press("ArrowLeft")
    page.mouse.wheel(0, -8000)
    reaches(azimuth=2, zoom=3)
    page.click("text=Top")
    reaches(azimuth=0, elevation=90)
    page.keyboard.press("0")
    reaches(azimuth="", zoom="")
    page.click("text=Edge-on")
    reaches(elevation=0)


def test_a_fast_drag_drops_stale_frames(visit):
    page, requests = visit("data=or"), []
    settled(page)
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
    for text, message in [("<b>9", "Hidden units: '<b>9' is not a finite number"), ("5000", "at most 1,024")]:
        page.fill("[name=hidden]", text)
        page.keyboard.press("Enter")
        expect(page.locator("#error")).to_contain_text(message)
        expect(page.locator("[aria-invalid=true]")).to_have_attribute("name", "hidden")
    page.fill("[name=hidden]", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_be_hidden()
    expect(page.locator("[aria-invalid=true]")).to_have_count(0)
    page.select_option("#preset", "own")
    enter(page, "features", "log(x1)")
    expect(page.locator("#error")).to_contain_text("Expression: the feature 'log(x1)' is undefined")
    page.click("text=Undo")
    expect(page.locator("#error")).to_be_hidden()
    expect(page.locator("#preset")).to_have_value("")


def test_a_bad_address_can_be_mended_and_gives_no_command(visit):
    page = visit("colour=red&zoom=9")
    expect(page.locator("#notice")).to_contain_text("colour")
    expect(page.locator("#error")).to_contain_text("“zoom” in the address: must be at most 3")
    page.evaluate("navigator.clipboard.writeText('mine')")
    page.click("#copy")
    assert settled(page) is None
    assert page.evaluate("navigator.clipboard.readText()") == "mine"
    page.click("#error button")
    says(page, "Step 0")
    assert "colour" not in page.evaluate("location.hash")


def test_the_copied_command_has_what_was_just_typed(visit):
    page = visit()
    page.fill("[name=steps]", "250")
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("--steps 250")


def test_an_error_in_playback_stays(visit):
    page = visit("weights=1,1,1&lr=100000")
    page.click("#play")
    expect(page.locator("#error")).to_contain_text("such as Rate 0.1")
    assert settled(page)  # the start can still be drawn
    expect(page.locator("#error")).to_be_visible()
    expect(page.locator("[aria-invalid=true]")).to_have_attribute("name", "lr")
    page.click("text=Reset Rate")
    expect(page.locator("#error")).to_be_hidden()


def test_a_change_in_playback_is_in_the_address_at_once(visit):
    page = visit()
    address = page.evaluate("""() => {
        for (const button of ["#play", "#later"]) document.querySelector(button).click();
        return location.href;
    }""")
    assert in_address(address, "seed") == "1"


def test_an_edited_file_is_not_shown_or_exported_unannounced(visit, table):
    page = visit("data=file")
    before = picture(page)
    page.wait_for_url(lambda url: in_address(url, "data_file").startswith("houses.csv"))
    assert "private" not in page.url
    labels = page.locator("#sliders .name")
    expect(labels).to_contain_text(["was built", "was sold", "score at the mean"])
    assert labels.evaluate_all("names => names.every(name => name.scrollWidth <= name.clientWidth)")
    table.write_text(table.read_text() + "2100,900,yes\n")
    page.click("[data-export=gif]")
    expect(page.locator("#error")).to_contain_text("houses.csv has changed")
    page.reload()
    page.click("text=Use it as it is now")
    expect(page.locator("#error")).to_be_hidden()
    assert changed_share(before, picture(page)) > 0.01


def test_a_slider_keeps_its_range(visit):
    page = visit("weights=-14.1,1,1")
    slider = page.locator("#sliders input").first
    for value in ("-2", "-14.1"):
        slider.fill(value)
        settled(page)
        expect(page.locator("#sliders output").first).to_have_text(value.replace("-", "−"))


def test_keys_work_wherever_a_click_left_the_focus(visit):
    page = visit("step=30")
    page.focus("[name=data]")
    page.keyboard.press("r")
    says(page, "Step 0:")
    expect(page.locator("[name=data]")).to_have_value("xor-noisy")
    for modifiers in ({"ctrlKey": True, "altKey": True}, {"altKey": True}, {"ctrlKey": True}):  # the last is no AltGr
        page.dispatch_event("body", "keydown", {"key": "]", "code": "Digit9", **modifiers})
    expect(page.locator("#seed")).to_have_value("2")
    page.click("#earlier")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    page.keyboard.press(" ")  # which presses a button that was reached by keyboard
    expect(page.locator("#seed")).to_have_value("0")
    page.click("#later")
    page.keyboard.press(" ")
    page.wait_for_selector("canvas:not([aria-label^='Step 0:'])")
    expect(page.locator("#seed")).to_have_value("1")


def test_a_phone_shows_it_all_and_pinches(visit):
    page = visit(LIFTED, **PHONE)
    before = picture(page)
    for part in page.locator("canvas, nav button:visible, #hint, [name=data]").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator("html, #hint").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    x, y = middle_of(page, "space")
    screen = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80)]:
        fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url(lambda url: float(in_address(url, "zoom") or 1) == pytest.approx(2, abs=0.01))
    assert changed_share(before, picture(page)) > 0.1


def test_the_loss_surface_follows_and_is_saved_as_it_stands(visit):
    page = visit("data=and&view=surface&steps=50&weights=-2,1,0")
    pictures = [picture(page)]
    for keys in (["."] * 8, ["ArrowLeft"] * 4, ["+"] * 3):
        for key in keys:
            page.keyboard.press(key)
        pictures.append(picture(page))
        on_the_surface = np.s_[:90, 80:]
        assert changed_share(pictures[-2][on_the_surface], pictures[-1][on_the_surface]) > 0.001
    for kind in ("png", "svg"):
        with page.expect_download(timeout=60_000) as download:
            page.click(f"[data-still={kind}]")
        download.value.save_as(f"saved.{kind}")
    assert changed_share(pictures[-1], pixels("saved.png")) < 0.003
    viewer = page.context.browser.new_page()
    viewer.set_content(Path("saved.svg").read_text("utf-8"))
    drawn = pixels(io.BytesIO(viewer.locator("svg").screenshot()))
    viewer.close()
    assert changed_share(pictures[-1], drawn) < 0.02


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
        {"captions": "FILE"},
        {"data": "file", "data_file": "FILE"},
        {"data": ["xor"]},
        {"steps": 1e9},
        {"width": 99999},
    ],
)
def test_the_page_can_name_no_file_and_pass_no_limit(address, iris, state):
    state = {name: str(iris) if value == "FILE" else value for name, value in state.items()}
    for path in ("/frame", "/export", "/still"):
        status, body = request(address, path, {"state": SMALL | state, "format": "png" if path == "/still" else "gif"})
        assert (status, b"setosa" in body) == (422, False)
