"""Hebrew, Arabic and emoji. Order is read from the pixels: each piece is set alone, and then sought in the whole."""

import cairo
import numpy as np
import pptx
import pytest
from scipy import signal

import xorjax
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import typeset
from xorjax.recipe.theme import build_theme
from xorjax.words import fill
from xorjax.words.direction import is_right_to_left

ROOM = Box(0, 0, 1000, 260)


def painted(draw):
    """Premultiplied RGBA, on a transparent background."""
    pen = Pen(build_theme("dark"))
    draw(pen)
    pixels = np.zeros((ROOM.height, ROOM.width, 4), np.uint8)
    surface = cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, ROOM.width, ROOM.height)
    for stroke in pen.strokes:
        stroke.paint(cairo.Context(surface))
    return pixels


def ink(writing, **options):
    text = fill(writing, {}) if isinstance(writing, str) else writing
    return painted(lambda pen: pen.text(text, 20, 50, 48, valign=0, **options))[..., 3] / 255


def place(piece, whole):
    """The row and column at which `piece` fits best."""
    alone = ink(piece)
    rows, columns = np.nonzero(alone)
    alone = alone[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    alone = np.pad(alone, 2)
    misfit = signal.correlate(whole**2, np.ones_like(alone), "valid") - 2 * signal.correlate(whole, alone, "valid")
    assert misfit.min() < -0.6 * (alone**2).sum(), f"{piece} is not there"
    return np.unravel_index(misfit.argmin(), misfit.shape)


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שלום, עולם!", ["!", "עולם", "שלום"]),
        ("بعد 600 خطوة XOR صحيحة!", ["!", "صحيحة", "XOR", "خطوة", "600", "بعد"]),
        ("{x1} גדול {b}", ["{b}", "גדול", "{x1}"]),
        ("ציון {z} = {w1} + {b} שלילי", ["שלילי", "{z}", "=", "{w1}", "+", "{b}", "ציון"]),
        ("ציון −25 שלילי", ["שלילי", "−", "25", "ציון"]),
        ("נקודה (3, 7) אחת", ["אחת", "(3, 7)", "נקודה"]),
        ("עם top-1 score טוב", ["טוב", "top", "score", "עם"]),
        ("Class שלום wins!", ["Class", "שלום", "wins", "!"]),
        (["הפסד", " ", "4", "7"], ["4", "7", "הפסד"]),
    ],
)
def test_pieces_stand_in_reading_order(text, from_the_left):
    whole = ink(text)
    columns = [place(piece, whole)[1] for piece in from_the_left]
    assert columns == sorted(columns)


def test_wrapped_lines_start_at_the_top_right():
    whole = ink("ראשון XOR שני, שלישי רביעי!", wrap=420)
    first, latin, last, end = (place(piece, whole) for piece in ("ראשון", "XOR", "רביעי", "!"))
    assert last[0] > first[0] + 30
    assert latin[1] < first[1]
    assert end[1] < last[1]
    right_edges = [np.nonzero(whole[row : row + 25])[1].max() for row in (first[0], last[0])]
    assert np.ptp(right_edges) < 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [("12 (שלום) a", True), ("a שלום", False), ("12", False), ("\u200fXOR", True), ("\u2068שלום\u2069 a", False)],
)
def test_the_first_strong_letter_outside_isolates_decides(text, expected):
    assert is_right_to_left((text,)) == expected


def test_a_decks_notes_run_right_to_left():
    words = {"boundary.data.narration": "שלום, עולם!"}
    deck = xorjax.render("boundary", steps=5, beats="data", captions=words, size="160x96", fps=5, output="a.pptx")
    assert pptx.Presentation(deck.path).slides[0].notes_slide.element.xpath("//a:pPr[@rtl='1']")


@pytest.mark.parametrize(("alpha", "zoom"), [(1, 1), (0.5, 1), (1, 1.7), (0.5, 0.6)])
def test_an_emoji_keeps_its_colour_beside_letters_in_theirs(alpha, zoom):
    try:
        typeset(("🥦",), 48, 400, "Inter")
    except xorjax.InputError:
        pytest.skip("needs an emoji font")
    pixels = painted(lambda pen: pen.faded(alpha).zoomed(zoom, (0, 0), (0, 0)).text("H 🥦", 20, 60, 80, (1, 0, 0)))
    assert pixels[..., 3].max() == pytest.approx(255 * alpha, abs=1)
    assert (pixels[..., :3] <= pixels[..., 3:]).all()
    assert not pixels[0].any()
    letter, emoji = (half.sum((0, 1)) for half in np.split(pixels, [round(90 * zoom)], axis=1))
    assert letter[0] > 0 == letter[1] == letter[2]
    assert emoji[1] > 1.2 * max(emoji[0], emoji[2])  # broccoli is green


def test_text_that_no_font_has_is_an_error_in_either_direction():
    for text in ("a \U000e0fff\U0010fffd", "שלום −2 \U0010fffd"):
        with pytest.raises(xorjax.InputError, match="no font here can show"):
            typeset((text,), 48, 400, "Inter")
