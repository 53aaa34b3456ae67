import re
from unittest import mock

import numpy as np
import pytest
from babel import numbers
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import xorjax
from tests.helpers import checked_beats, cli_json
from xorjax.paint.pen import Pen
from xorjax.words import Words, fill
from xorjax.words.rewording import read_words
from xorjax.words.text import Math, OwnMath, decimal, listed, percent, plain, short, whole

THETA = {"w1": r"\theta_1", "w2": r"\theta_2", "b": r"\theta_0", "p": r"h_\theta(x)", "loss": r"J(\theta)"}


def speaking(language="en", columns=(), **notation):
    return Words(reworded=read_words({"language": language, "notation": notation}), columns=columns).in_force()


@given(st.floats(-1e9, 1e9), st.sampled_from(["de", "fr", "de-CH", "hi", "pt_br"]))
def test_a_number_is_read_back_by_its_language(value, language):
    with speaking(language):
        written = decimal(value, 2).replace("−", "-")
    read = numbers.parse_decimal(written, locale=language.replace("-", "_"), strict=True)
    assert float(read) == round(value, 2)


def test_german_numbers():
    with speaking("de"):
        assert (
            plain(fill("Nach {steps} Schritten, Abschnitt 3.2", {"steps": 2000}))
            == "Nach 2.000 Schritten, Abschnitt 3.2"
        )
        assert [short(-0.25), percent(0.996), listed([short(1.5), whole(2)])] == ["−0,25", "99,6\u00a0%", "1,5; 2"]
    assert [whole(2000), percent(0.82)] == ["2,000", "82%"]


@pytest.mark.parametrize(("count", "form"), [(0, "brak"), (1, "1 krok"), (22, "22 kroki"), (12, "12 kroków")])
def test_polish_plurals(count, form):
    with speaking("pl"):
        assert plain(fill("{n|0=brak|one=# krok|few=# kroki|# kroków}", {"n": count})) == form


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"language": "Deutsch"}, "such as de"),
        ({"notation": {"weight": "a"}}, "unknown symbol"),
        ({"notation": {"b": r"\teta"}}, r"notation\.b.*teta"),
        ({"common.result.perfect.caption": "{steps|single=a|b}"}, "not 'single'"),
    ],
)
def test_a_mistake_is_named(words, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        read_words(words)


@pytest.mark.parametrize(
    ("notation", "ours", "theirs"),
    [
        (THETA, Math("2 b + w_1 + w_(3)", "2b + w₁ + w₃"), "2θ₀ + θ₁ + θ₃"),
        ({"w1": "a", "w2": "c"}, Math("w_1 + w_3", "w₁ + w₃"), "a + w₃"),
        ({"x": "u"}, Math('op("max")(0, x_1)', "max(0, x₁)"), "max(0, u₁)"),
        ({"x1": "x_0", "x2": "x_1"}, Math("x_1 x_2", "x₁x₂"), "x₀x₁"),
        ({"w": "b", "b": "w"}, Math("w + b"), "b + w"),
        ({"W": r"\Theta", "w": "$v$"}, Math("W w", "Ww"), "Θv"),
    ],
)
def test_a_symbol_is_replaced_once(notation, ours, theirs):
    with speaking(**notation):
        assert plain(fill("{it}", {"it": fill("{it}", {"it": ours})})) == theirs


def test_the_lecturers_own_maths_and_words_stay():
    with speaking(**THETA):
        assert plain(fill("b {b} {$ b $}", {})) == "b θ₀ b"


@pytest.mark.parametrize(
    ("columns", "theirs"),
    [(("x0", "x1"), "x₀ x₁ x₂ w₀"), (("age", "x1"), "x₂ x₁ x₃ w₂"), (("x1", "x2"), "x₁ x₂ x₃ w₁")],
)
def test_columns_named_like_our_inputs_keep_their_numbers(columns, theirs):
    with speaking(columns=columns):
        assert plain(fill("{x1} {x2} {x3} {w1}", {})) == theirs


def test_no_scene_shows_an_english_number_or_one_of_our_symbols(each_scene):
    name, quick = each_scene
    lettered = set()
    letter = Pen._letter

    def note(pen, block, *place):
        lettered.add(block.text)
        letter(pen, block, *place)

    with mock.patch.object(Pen, "_letter", note):
        checked_beats(name, whole=True, captions={"language": "fr", "notation": THETA | {"x": "u"}}, **quick)
    assert not [text for text in map(plain, lettered) if re.search(r"\d\.\d|^\.$|^, $|\d,\d+, [−\d]", text)]
    spans = {span for text in lettered for span in text}
    assert any(isinstance(span, OwnMath) for span in spans) or name == "images"
    assert not [
        span.typst
        for span in spans
        if isinstance(span, Math) and re.search(r"\b[wbpxL](\b|_)(?!:)", re.sub('".*?"', "", span.typst))
    ]


def test_notation_is_drawn_spoken_and_stored(tmp_path):
    options = {"size": "320x180", "beats": "score", "no_captions": True}
    plain_still = xorjax.render("xor", output="plain.png", **options)
    still = xorjax.render("xor", output="theta.png", captions={"notation": THETA}, **options)
    again = xorjax.rerun(still.path, output="again.png")
    pixels = [np.asarray(Image.open(clip.path)) for clip in (plain_still, still, again)]
    assert not np.array_equal(pixels[0], pixels[1])
    assert np.array_equal(pixels[1], pixels[2])
    script = xorjax.render("lift", output="script.txt", captions={"notation": {"x": "u"}}).path.read_text()
    assert "u₁" in script
    assert "x₁" not in script


def test_a_render_lists_only_what_it_showed_in_english(capsys, caplog, tmp_path):
    words = tmp_path / "de.toml"
    words.write_text('language = "de"\n[boundary]\ntitle = "Die Grenze"\n[common.labels]\nclass = "Klasse {name}"')
    command = ["render", "boundary", "--captions", words, "--steps", 5, "--beats", "data", "--size", "320x180"]
    english = cli_json(capsys, *command, "-o", "still.png")["english"]
    assert set(english) == {"boundary.data.caption", "common.labels.seed"}
    assert "boundary.data.caption" in caplog.text
    assert "boundary.data.narration" in cli_json(capsys, *command, "-o", "notes.txt")["english"]
    words.write_text('language = "de"\n[boundary.data]\ncaption = "{points} Punkte."')
    assert "boundary.data.narration" not in cli_json(capsys, *command, "-o", "notes.txt")["english"]
    assert "200 Punkte." in (tmp_path / "notes.txt").read_text()
    words.write_text('[boundary]\ntitle = "The edge"')
    assert not cli_json(capsys, *command, "-o", "reworded.png")["english"]


def test_a_long_label_takes_two_lines_and_leaves_its_neighbours_whole():
    labels = {"test_accuracy": "Genauigkeit auf zurückgehaltenen Daten", "accuracy": "Genauigkeit", "step": "Schritt"}
    beats = checked_beats("boundary", whole=True, test_fraction=0.3, steps=5, captions={"common": {"labels": labels}})
    assert {"Genauigkeit", "Schritt", "Genauigkeit auf\nzurückgehaltenen Daten"} <= set(beats[-1].texts)
