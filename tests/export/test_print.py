"""SVG and PDF figures, as readers that are not ours see them."""

import re
import shutil
import subprocess
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.ndimage import uniform_filter

import xorjax
from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.reading_order import in_reading_order

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdftoppm") and shutil.which("rsvg-convert")), reason="needs poppler-utils and librsvg2-bin"
)
SVG = "{http://www.w3.org/2000/svg}"
STILL = {"step": 20, "steps": 20, "theme": "light", "size": "960x540"}
MARKUP = '<script>a</script> &amp; "#b" ]]> *c* \\'
OWN_SCENE = """
import numpy as np
from manim import *
from xorjax import Stage
from xorjax.geometry.box import Box
from xorjax.paint.marks import Mark
from xorjax.stage.view import View

class Note(View):
    def draw(self, pen):
        pen.within(Box(0, 0, 200, 60)).text("MMMMMMMM", 10, 50, 90)
        pen.faded(0.4).text("MMMM", 10, 160, 90)
        pen.text("MMMM", 10, 270, 90)
        pen.fill([(100, 220), (200, 220), (200, 320), (100, 320)], (1, 0, 0))
        pen.text(WORDS, 10, 380, 60)
        marks = [Mark(shape, 40, (0, 0.4, 1), (1, 1, 0), 8, relief=1) for shape in (0, 2)]
        pen.marks([(60, 480), (200, 480), (340, 480)], marks, [0, 1, 0], [1, 1, 0.4])

class Mine(Stage):
    def construct(self):
        picture = ImageMobject(np.random.default_rng(0).integers(0, 255, (3, 4, 3), np.uint8))
        picture.set_resampling_algorithm(RESAMPLING_ALGORITHMS["nearest"])
        self.add(picture.set(height=3).shift(5 * RIGHT + 2 * UP).rotate(0.3))
        self.add(Note(Box(-780, -400, 600, 520)), Note(Box(-150, -100, 600, 520)).rotate(0.5).stretch(0.6, 0))
        self.add(Square().set_fill([RED, BLUE], 0.7).shift(4.5 * RIGHT + 2 * DOWN))
        self.play(self.camera.frame.animate.scale(0.85))
"""


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def rasterised(path, width=960, transparent=False):
    """RGBA, by librsvg or Poppler."""
    if path.suffix == ".svg":
        run("rsvg-convert", "-w", width, path, "-o", "seen.png")
    else:  # only one of its programs keeps transparency, and only the other the colours of emoji
        program = ["pdftocairo", "-transp"] if transparent else ["pdftoppm"]
        run(*program, "-png", "-singlefile", "-scale-to", width, path, "seen")
    return np.asarray(Image.open("seen.png").convert("RGBA"), float)


def assert_looks_like_the_png(scene, suffix, **options):
    wanted = np.asarray(Image.open(xorjax.render(scene, output="a.png", **options).path).convert("RGBA"), float)
    seen = rasterised(xorjax.render(scene, output=f"a.{suffix}", **options).path)[: len(wanted)]
    difference = np.abs(uniform_filter(seen - wanted, (9, 9, 1)))  # which forgives how edges are smoothed
    assert difference.mean() < 1
    assert difference.max() < 48


def text_of(path):
    if path.suffix == ".svg":
        text = "\n".join(element.text for element in ElementTree.parse(path).iter(f"{SVG}text"))
    else:
        text = run("pdftotext", "-raw", path, "-")
    return unicodedata.normalize("NFKC", text)  # as a search does, so that an italic x is an x


def points_of(path):
    size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", run("pdfinfo", path))
    return float(size[1]), float(size[2])


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
class TestEachFormat:
    def test_looks_like_the_png(self, suffix):
        assert_looks_like_the_png("boundary", suffix, title=r"Tall {$ \frac{a}{b} $} maths", **STILL)

    def test_own_scene_looks_like_the_png(self, suffix):
        has_fonts = shutil.which("fc-list") and all(run("fc-list", name) for name in ("Noto Color Emoji", ":lang=he"))
        words = "שלום 😀 (1, 2)" if has_fonts else "Hello"
        Path("mine.py").write_text(OWN_SCENE.replace("WORDS", repr(words)), "utf-8")
        assert_looks_like_the_png("mine.py", suffix, size="960x540")

    def test_text_is_whole_and_in_order(self, suffix):
        run_of_it = xorjax.train(data="moons", steps=20)
        clip = xorjax.render("boundary", run=run_of_it, step=20, title=MARKUP, output=f"a.{suffix}")
        text = text_of(clip.path)
        loss = f"{run_of_it.loss[-1]:.3f}"  # on screen, digit by digit
        places = [text.index(words) for words in (MARKUP, "class 0", "x1", loss, "guessing: ln 2", clip.captions[0])]
        assert places == sorted(places)

    def test_bare_figure_is_trimmed_and_can_be_transparent(self, suffix):
        options = STILL | {"no_title": True, "no_captions": True, "transparent": True}
        inked = (
            rasterised(xorjax.render("boundary", output=f"a.{suffix}", **options).path, transparent=True)[..., 3] > 0
        )
        assert inked.mean() < 0.9
        for across in (inked.any(axis=0), inked.any(axis=1)):
            first, *_, last = np.flatnonzero(across)
            assert 0 < first < 8
            assert 0 < len(across) - 1 - last < 8

    def test_rerun_gives_the_same_figure(self, suffix):
        first = xorjax.render("boundary", output=f"a.{suffix}", title=MARKUP + " é", seed=3, **STILL).path
        again = xorjax.rerun(first, output=f"b.{suffix}").path
        assert np.array_equal(rasterised(again), rasterised(first))
        Path(f"cut.{suffix}").write_bytes(first.read_bytes()[:60])
        with pytest.raises(InputError, match="no xorjax recipe"):
            xorjax.rerun(f"cut.{suffix}")


def test_pdf_holds_its_fonts_and_only_the_field_and_its_scale_as_images():
    path = xorjax.render("boundary", output="a.pdf", **STILL).path
    fonts = run("pdffonts", path).splitlines()[2:]
    assert fonts
    assert all("yes yes yes" in font for font in fonts)  # embedded, as a subset, and with its letters named
    images = [line.split() for line in run("pdfimages", "-list", path).splitlines()[2:]]
    scale, field = sorted(images, key=lambda image: int(image[4]))  # by height
    assert field[8] == scale[8] == "image"  # and not "jpeg"
    assert int(field[12]) > 120  # pixels to the inch
    assert points_of(path) == pytest.approx((16 / 2.54 * 72, 9 / 2.54 * 72), abs=0.1)
    assert path.stat().st_size < 150_000


def test_svg_is_plain_enough_for_a_word_processor():
    root = ElementTree.parse(xorjax.render("boundary", output="a.svg", title=MARKUP, **STILL).path).getroot()
    tags = [element.tag.removeprefix(SVG) for element in root.iter()]
    assert set(tags) <= {"svg", "metadata", "defs", "g", "path", "rect", "use", "image", "text", "clipPath"}
    assert tags.count("image") == 2  # the field, and its scale in the key
    names = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(names) == len(set(names))


def test_handout_has_each_caption_on_a_whole_page():
    clip = xorjax.render("convexity", output="a.pdf", size="640x360")
    pages = [" ".join(page.split()) for page in text_of(clip.path).split("\f")[:-1]]
    assert len(pages) == len(clip.captions)
    assert all(caption.split()[-1] in page for caption, page in zip(clip.captions, pages))
    bare = xorjax.rerun(clip.path, output="b.pdf", no_title=True, no_captions=True)
    assert points_of(bare.path) == points_of(clip.path) == (960, 540)


@given(st.integers(1, 4), st.integers(1, 4), st.booleans(), st.randoms())
def test_a_shuffled_table_is_read_row_by_row(rows, columns, right_to_left, random):
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    way = -1 if right_to_left else 1
    placed = [(Box(way * 20 * column, 20 * row + random.random(), 15, 15), (row, column)) for row, column in cells]
    random.shuffle(placed)
    assert in_reading_order(placed, right_to_left) == cells
