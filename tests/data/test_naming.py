from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import xorjax
from tests.helpers import checked_beats
from xorjax.model.column_names import numbered

RNG = np.random.default_rng(0)
FIRST, SECOND = RNG.uniform(20, 100, (2, 40)).round(1)
PASSED = (FIRST + SECOND > 120).astype(int)


def table(header, *columns):
    rows = [",".join(map(str, row)) for row in zip(*columns)]
    Path("table.csv").write_text("\n".join([header, *rows] if header else rows))
    return "table.csv"


def test_a_file_without_a_header_is_named_by_options():
    data = table("", FIRST, SECOND, PASSED)
    bare = checked_beats("boundary", data=data, hidden=0, steps=5)[0].texts
    assert not any("column" in text for text in bare)
    named = checked_beats("boundary", data=data, hidden=0, steps=5, axes="Exam 1,Exam 2", classes="0=Out,1=In")[0].texts
    assert {"x₁  Exam 1", "x₂  Exam 2", "Out", "In"} <= set(named)


def test_a_saved_run_takes_the_picture_options_and_its_recipe_keeps_them():
    xorjax.train(data=table("", FIRST, SECOND, PASSED), steps=5).save("run.npz")
    assert "x₁  A" in checked_beats("boundary", run="run.npz", axes="A,B")[0].texts
    options = {"run": "run.npz", "size": "320x180"}
    usual = xorjax.render("boundary", output="usual.png", **options)
    framed = xorjax.render("boundary", output="framed.png", xlim="0,200", **options)
    again = xorjax.rerun(framed.path, output="again.png")
    pixels = [Image.open(clip.path).tobytes() for clip in (again, framed, usual)]
    assert pixels[0] == pixels[1] != pixels[2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"axes": "a"}, "each of the 2 inputs"),
        ({"xlim": "3,1"}, "lowest value first"),
        ({"ylim": "0,5,2,5"}, "lowest and the highest"),
        ({"slice": "c=1"}, "only 2"),
        ({"slice": "c"}, "NAME=VALUE"),
    ],
)
def test_a_picture_option_that_cannot_apply_is_refused(options, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        xorjax.train(steps=1, **options)


def test_a_slice_names_its_inputs_as_columns_are_named(iris):
    options = {"data": iris, "columns": "1,2,3,4", "label": "species", "steps": 1}
    assert xorjax.train(**options, slice="Petal_Width=1.5,x3=4").data.slice_at == {3: 1.5, 2: 4}
    with pytest.raises(xorjax.InputError, match="is an axis"):
        xorjax.train(**options, slice={"sepal width": 3})


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("Exam one (pts),exp,label", "exam one, EXP, Exam_One*exp"),
        ("Exam one (pts),exp,label", 'x1,"exp","Exam one (pts)"*x2'),
        ("a-b,2019,label", 'a_b,"2019","a-b"*"2019"'),
        ("x0,x1,label", "x0,x1,x0*x1"),
        ("x0,x1,label", "x1,x2,x1*x2"),
        ("x2,x1,label", 'x_1,"x1","x2"*x₂'),
    ],
)
def test_features_take_the_columns_own_names(header, features):
    run = xorjax.train(data=table(header, FIRST, SECOND, PASSED), features=features, steps=1)
    values = [feature(run.data.x) for feature in run.model.features]
    assert np.allclose(values, [FIRST, SECOND, FIRST * SECOND])


@pytest.mark.parametrize(("header", "features"), [("x0,x1,label", "x1,x1**2"), ("x2,x1,label", "x1,x2")])
def test_a_name_that_could_be_theirs_or_ours_is_refused(header, features):
    with pytest.raises(xorjax.InputError, match=r'"x1" in double quotes .* x_1'):
        xorjax.train(data=table(header, FIRST, SECOND, PASSED), features=features, steps=1)


@given(
    st.sampled_from(["x1,x2,max(0, x1 - 1e3)", "poly(3)", "exp(x1), sin(pi*x2)", "x1², 1.5e2*x2"]), st.text(max_size=8)
)
def test_features_in_our_names_stay_as_they_are(features, name):
    assert numbered(features, [["e3", "e2"], [f"{name} width", "max", "exp"]]) == features


def test_a_column_called_x0_has_one_name_on_screen():
    texts = checked_beats("boundary", data=table("x0,x1,label", FIRST, SECOND, PASSED), hidden=0, steps=5)[-1].texts
    assert {"x₀", "x₁"} <= set(texts)
    assert not any("x₂" in text or "x0" in text for text in texts)


def test_a_column_of_two_words_is_an_input_of_0_and_1():
    smokes = ["Yes", "no", "yes", "No", "yes", "NA", "no", "no"] * 5
    data = xorjax.train(data=table("age,smoker,label", FIRST, smokes, PASSED), steps=1, axes="Age,Smokes").data
    assert data.x[:, 1].tolist() == [1, 0, 1, 0, 1, 0, 0] * 5
    assert data.columns == ("Age", "Smokes (0 = no, 1 = yes)")


def test_a_table_of_two_columns_has_one_input():
    run = xorjax.train(data=table("hours,passed", FIRST, np.where(FIRST > 60, "yes", "no")), steps=1)
    assert run.data.x.tolist() == FIRST[:, None].tolist()
    assert run.data.classes == ("no", "yes")


def test_a_mistyped_first_row_is_no_row_of_units():
    with pytest.raises(xorjax.InputError, match=r"row 2.*about 3"):
        xorjax.train(data=table("hours,passed", ["about 3", *FIRST], ["yes", "no"] * 20), steps=1)


def test_the_spaces_in_long_labels_part_no_columns():
    names = np.array(["über " * 16 + kind for kind in "AB"])
    assert xorjax.train(data=table("", FIRST, SECOND, names[PASSED]), steps=1).data.classes == tuple(names)
