import contextlib
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.helpers import checked_beats
from xorjax.paint.typeset import mask, typeset
from xorjax.words import Words, fill, line_of
from xorjax.words.latex import as_plain, displayed, latex, with_maths
from xorjax.words.speech import spoken
from xorjax.words.text import Math, OwnMath, plain


def ink(maths):
    surface, box = mask(typeset((maths,), 40, 400, "Inter"), 1)
    return np.frombuffer(surface.get_data(), np.uint8).reshape(box.height, -1)[:, : box.width]


@pytest.mark.parametrize(
    ("source", "typst"),
    [
        (r"h_\theta(x)", "h_theta (x)"),
        (r"\hat{y} \le \sqrt{x^2}", "hat(y) <= sqrt(x^2)"),
        (r"\boldsymbol{\theta}^\top \mathbf{x}", "bold(theta)^top bold(upright(x))"),
        (r"\mathbb{R} \mathrm{d}", "RR upright(d)"),
        (r"\frac{a + b}{2}", "(a + b) / 2"),
        (r"\sum_{i}^m \log x_i", "sum_i^m log x_i"),
    ],
)
def test_latex_looks_like_the_same_maths_written_in_typst(source, typst):
    ours = latex(source)
    assert np.array_equal(ink(ours), ink(OwnMath(typst, "", is_tall=ours.is_tall)))


@pytest.mark.parametrize(
    ("source", "reading", "speech"),
    [
        (r"J(\theta)", "J(θ)", "J of θ"),
        (r"\theta_0 + \theta_1 x_1", "θ₀ + θ₁x₁", "θ 0 plus θ 1 times x 1"),
        (r"\hat y \ge 0{,}5", "ŷ ≥ 0,5", "y hat is at least 0,5"),
        (r"\frac{1}{1+e^{-z}}", "1/(1 + e^(−z))", "1 over 1 plus e to the power minus z"),
        (r"\sum_{i=1}^m x^{(i)}", "∑_(i=1)^m x⁽ⁱ⁾", "the sum over i equals 1 to m x i"),
        (r"\theta := \mathbf{w}^T", "θ ≔ wᵀ", "θ becomes w transposed"),
        (r"50% \log(p)", "50% log(p)", "50% the log of p"),
    ],
)
def test_maths_has_a_plain_form_and_a_spoken_one(source, reading, speech):
    assert latex(source).plain == reading
    assert spoken(reading, Words()) == speech


def test_words_with_accents_are_spoken_as_they_are():
    assert spoken("Le coût à payer, point(s)", Words()) == "Le coût à payer, point s"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\thetta", r"\thetta"),
        (r"\input{notes.tex}", r"\input"),
        (r"\def\a{\a\a}\a", r"\def"),
        (r"\frac{1}{2", "not closed"),
        (r"\frac{1}", "lacks its argument"),
        (r"a}", "has no {"),
        (r"x^", "nothing after it"),
        (r"\left( x", r"\left and \right"),
        (r"\begin{tabular}a\end{tabular}", "tabular"),
        (r"a & b", "outside a matrix"),
        (r"\color{red} x", "colour"),
        ("\theta", "single quotes"),
        ("{" * 21 + "x" + "}" * 21, "limit of 20"),
        (r"\sqrt " * 300 + "x", "limit of 20|lacks"),
        ("x" * 2001, "limit of 2,000"),
        (" ", "empty"),
    ],
)
def test_a_mistake_is_named(source, cause):
    with pytest.raises(xorjax.InputError, match=cause if "|" in cause else re.escape(cause)):
        latex(source)


PIECES = [
    *"{}^_&#$\"'()[];,x1 ~",
    *[r"\\", r"\frac", r"\sqrt", r"\text{", r"\left(", r"\right)", r"\hat", r"\sum", r"\,", r"\#"],
    *[r"\mathbf", r"\operatorname{", r"\limits", r"\over", r"\binom"],
    *[r"\begin{cases}", r"\end{cases}", r"\begin{pmatrix}", r"\end{pmatrix}", '#read("x")', "#panic()"],
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join))
def test_any_latex_is_refused_or_set(source):
    with contextlib.suppress(xorjax.InputError):
        assert typeset((displayed(source),), 30, 400, "Inter").width >= 0


@pytest.mark.parametrize("code", ['" + read("x") + "', "#panic()", "$ #panic() $", "] #panic() ["])
def test_text_in_maths_stays_text(code):
    maths = latex(rf"\text{{{code}}}")
    assert maths.plain == code
    assert "panic" not in maths.typst
    assert ink(maths).shape[1] > 10 * len(code)


def test_a_bare_dollar_is_a_dollar_and_braces_in_maths_are_no_placeholders():
    assert with_maths("$5 or $x$") == ("$5 or $x$",)
    assert as_plain(r"At {$ \alpha $}, $3") == "At α, $3"
    assert plain(fill(r"{steps} and {$ \frac{steps}{b} $}", {"steps": 3})) == "3 and (steps)/b"
    line = line_of(r"For {$ x_{>0} $} {>then}more", "", {})
    assert [plain(page.text) for page in line.pages] == ["For x_(>0)", "more"]
    assert isinstance(line.caption[1], Math)


def test_tall_maths_lies_within_the_height_that_is_measured():
    block = typeset((displayed(r"\begin{pmatrix} a \\ b \\ c \\ \frac{1}{2} \end{pmatrix}"),), 40, 400, "Inter")
    _, box = mask(block, 1)
    assert 150 < box.height < block.height + 20


def test_a_title_and_a_caption_show_their_maths():
    words = {"boundary.data.caption": r"Find {$ \theta^T x $}."}
    first, *_ = checked_beats("boundary", title=r"Cost {$ J(\theta) $}", captions=words, steps=5)
    assert {"Cost J(θ)", "Find θᵀx."} <= set(first.texts)


def test_a_mistake_is_reported_with_its_place(tmp_path):
    with pytest.raises(xorjax.InputError, match=r"--title.*\\alfa"):
        xorjax.render("boundary", title=r"{$ \alfa $}")
    with pytest.raises(xorjax.InputError, match=r"boundary\.title.*no closing"):
        xorjax.render("boundary", captions={"boundary.title": "{$ x }"})
    (tmp_path / "talk.toml").write_text("title = 'A'\n\n[[chapter]]\ntitle = '{$ x^ $}'\n")
    with pytest.raises(xorjax.InputError, match=r"talk\.toml.*line [34].*nothing after it"):
        xorjax.lecture("talk.toml")
