"""The PowerPoint deck as XML, and the HTML deck in a browser."""

import base64
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pptx
import pytest
from lxml import etree
from PIL import Image

import xorjax
from tests.browsing import pixels_of, press
from tests.helpers import InPlace, decoded, psnr, wait_until
from xorjax.lectures.plan import plan

AWKWARD = '</script><!-- $5 < 6 & "more"'
TALK = f"""
[[chapter]]
title = "First"
scene = "boundary"
steps = 20
beats = "start,train,result"

[[chapter]]
title = "Second"
say = '{AWKWARD}'
scene = "lift"
beats = "flat,lift"
"""
SLIDES = 7
SECOND = 5  # the number of the slide that opens that chapter
SHOWING = "main video:last-child"


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    (folder / "talk.toml").write_text(f'title = ""\n{TALK}')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XORJAX_CACHE", str(folder / "cache"))
        options = {"executor": InPlace(), "size": "640x360", "fps": 5}
        return {
            kind: xorjax.lecture(folder / "talk.toml", output=folder / f"talk.{kind}", **options).path
            for kind in ("pptx", "html")
        }


def test_a_pptx_slide_starts_on_its_first_frame_plays_by_itself_and_moves_on_at_a_click(decks):
    slides = pptx.Presentation(decks["pptx"]).slides
    assert len(slides) == SLIDES
    assert AWKWARD in slides[SECOND - 1].notes_slide.notes_text_frame.text
    for slide in slides:
        movie = slide.shapes[-1]
        assert slide.element.xpath(f"//p:cTn[@nodeType='afterEffect']//p:cmd//p:spTgt[@spid='{movie.shape_id}']")
        assert movie.element.xpath(".//a:hlinkClick/@action") == ["ppaction://hlinkshowjump?jump=nextslide"]
        assert slide.shapes.title.text
        assert movie.element.nvPicPr.cNvPr.get("descr")
        video = next(rel for rel in slide.part.rels.values() if rel.reltype.endswith("/video"))
        Path("clip.mp4").write_bytes(video.target_part.blob)
        first, *_, last = decoded("clip.mp4")
        poster = Image.open(io.BytesIO(movie.poster_frame.blob))
        assert psnr(first, poster) > max(psnr(last, poster), 30)


def test_a_pptx_lists_its_notes_master_its_size_and_its_chapters(decks):
    talk = pptx.Presentation(decks["pptx"])
    root = talk.element
    assert [etree.QName(child).localname for child in root][:4] == [
        "sldMasterIdLst",
        "notesMasterIdLst",
        "sldIdLst",
        "sldSz",
    ]
    (relation,) = root.xpath("./p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert talk.part.related_part(relation) is talk.part.notes_master_part
    assert "type" not in root.sldSz.attrib
    sections = {each.get("name"): [int(slide.get("id")) for slide in each[0]] for each in root.iter("{*}section")}
    ids = [slide.slide_id for slide in talk.slides]
    assert sections == {"First": ids[: SECOND - 1], "Second": ids[SECOND - 1 :]}


def opened(browser, address, **settings):
    page = browser.new_context(**{"viewport": {"width": 480, "height": 270}} | settings).new_page()
    page.goto(address)
    wait_for_picture(page)
    return page


def wait_for_picture(page):
    page.wait_for_function(f"document.querySelector('{SHOWING}')?.style.opacity === '1'")


def place(page):
    return page.inner_text("#place")


def test_no_frame_is_blank_between_slides(decks, browser):
    page = opened(browser, decks["html"].as_uri() + "#3", offline=True)
    page.wait_for_timeout(200)
    recording = page.context.new_cdp_session(page)
    frames = []

    def keep(frame):
        frames.append(pixels_of(base64.b64decode(frame["data"])))
        recording.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    recording.on("Page.screencastFrame", keep)
    recording.send("Page.startScreencast", {"format": "jpeg", "maxWidth": 160})
    for key in ["ArrowRight", "ArrowLeft"] * 8:
        page.keyboard.press(key)
        page.wait_for_timeout(150)
    assert len(frames) > 8
    assert min(np.ptp(frame[15:75, 10:150], axis=(0, 1)).max() for frame in frames) > 30


def test_keys_jump_blank_the_screen_and_work_on_any_layout(decks, browser):
    page = opened(browser, decks["html"].as_uri())
    for key in ("6", "Enter"):
        page.keyboard.press(key)
    assert (place(page), page.title(), page.url[-2:]) == (f"6 / {SLIDES}", "Second", "#6")
    page.keyboard.press("c")
    page.get_by_role("button", name="First").click()
    assert place(page) == f"1 / {SLIDES}"
    for key, code in [('"', "Digit3"), ("Enter", "Enter"), ("и", "KeyB")]:  # French, and Russian
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    assert not pixels_of(page.screenshot()).any()
    page.keyboard.press("PageDown")
    assert pixels_of(page.screenshot()).any()
    assert place(page) == f"3 / {SLIDES}"
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement !== null")


def test_the_notes_show_only_in_the_presenters_window_which_drives_the_deck(decks, browser):
    page = opened(browser, decks["html"].as_uri() + f"#{SECOND - 1}")
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    window = popup.value
    assert window.inner_text("figcaption") == "Next: Second"
    window.keyboard.press("ArrowRight")
    assert place(page) == f"{SECOND} / {SLIDES}"
    assert AWKWARD in window.inner_text("#notes")
    assert window.inner_text("#clock").startswith("00:")
    window.wait_for_function("document.querySelector('video').ended && !document.querySelector('video').seeking")
    assert np.ptp(pixels_of(window.locator("video").screenshot())) > 100


def test_on_a_phone_it_swipes_has_buttons_and_a_caption_that_can_be_read(decks, browser):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    page = opened(browser, decks["html"].as_uri() + f"#{SECOND - 1}", **phone)
    touch = page.context.new_cdp_session(page)
    for kind, across in [("touchStart", 300), ("touchMove", 200), ("touchMove", 100), ("touchEnd", None)]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": across, "y": 300}] if across else []}
        )
    assert place(page) == f"{SECOND} / {SLIDES}"
    page.tap("#replay")
    assert place(page) == f"{SECOND} / {SLIDES}"
    assert page.inner_text("#caption") == AWKWARD
    inked_rows = (pixels_of(page.locator("#caption").screenshot()) > 150).any((1, 2))
    assert inked_rows.sum() >= 13


def test_a_slide_shows_before_the_rest_has_arrived(decks, browser):
    start, separator, rest = decks["html"].read_bytes().partition(b'")</script>\n')
    go_on = threading.Event()

    class Slow(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + start + separator)
            go_on.wait(30)
            self.wfile.write(rest)

    with ThreadingHTTPServer(("127.0.0.1", 0), Slow) as server:
        threading.Thread(target=server.handle_request).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}", wait_until="commit")
        wait_for_picture(page)
        page.keyboard.press("ArrowRight")
        assert page.is_visible("#waiting")
        go_on.set()
        page.wait_for_selector("#waiting", state="hidden")
        wait_for_picture(page)
        assert page.locator("main video").count() == 2


def test_a_deck_that_may_not_sound_yet_says_so(decks, browser, tmp_path):
    voiced = decks["html"].read_text().replace('"hasSound": false', '"hasSound": true')
    (tmp_path / "voiced.html").write_text(voiced)
    page = browser.new_page()
    page.add_init_script("""const play = HTMLMediaElement.prototype.play;
        addEventListener("click", () => window.clicked = true, true);
        HTMLMediaElement.prototype.play = function () {
            if (this.muted || window.clicked) return play.call(this);
            return Promise.reject(new DOMException("", "NotAllowedError"));
        };""")
    page.goto((tmp_path / "voiced.html").as_uri())
    page.click("#unmute")
    page.wait_for_selector("#unmute", state="hidden")
    assert not page.evaluate(f"document.querySelector('{SHOWING}').muted")


def test_firefox_plays_the_deck_and_jumps(decks, firefox):
    def shown():
        return pixels_of(firefox.screenshot(firefox.find_element("css selector", "main"), format="binary"))

    def wait_until_played():
        script = f"const video = document.querySelector('{SHOWING}'); return video?.style.opacity == 1 && video.ended"
        wait_until(lambda: firefox.execute_script(script))

    firefox.navigate(decks["html"].as_uri() + "#4")
    wait_until_played()
    boundary = shown()
    press(firefox, "5", "ENTER")
    wait_until_played()
    assert firefox.title == "Second"
    assert firefox.find_element("id", "caption").get_property("textContent") == AWKWARD
    assert psnr(shown(), boundary) < 25
    press(firefox, "ARROW_LEFT")
    wait_until(lambda: psnr(shown()[60:], boundary[60:]) > 35)  # below the buttons


def test_the_decks_own_words_can_be_translated_and_stay_text():
    words = {"language": "pt-BR", "common": {"deck": {"replay": 'De "novo" <b> $next'}}}
    options = {"size": "160x96", "fps": 2, "beats": "data", "steps": 1}
    clip = xorjax.render("boundary", output="a.html", captions=words, **options)
    page = etree.parse(clip.path, etree.HTMLParser(huge_tree=True))
    assert page.xpath("/html/@lang | //*[@id='replay']/@aria-label") == ["pt-BR", 'De "novo" <b> $next']
    assert "common.deck.next" in clip.english
    assert "common.deck.replay" not in clip.english


@pytest.mark.parametrize(
    ("options", "screen"),
    [
        ({"format": "pptx"}, (1280, 720, 24)),
        ({"format": "pptx", "quality": "1080p"}, (1920, 1080, 60)),
        ({"format": "pptx", "fps": 24}, (1920, 1080, 24)),
        ({"format": "mp4"}, (1920, 1080, 60)),
    ],
)
def test_a_lectures_pptx_is_small_unless_its_frames_are_chosen(options, screen):
    Path("talk.toml").write_text(TALK)
    assert {part.recipe.output.screen[:3] for part in plan(Path("talk.toml"), options).parts} == {screen}
