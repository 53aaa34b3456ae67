import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import xorjax
from xorjax.recipe.experiment import Experiment

CLEAN = "height,größe,kind\n1.5,1200.25,tall\n-2.25,3.5,Short\n3,4.75,tall\n0.5,8,Short\n"
X = [[1.5, 1200.25], [-2.25, 3.5], [3, 4.75], [0.5, 8]]
ROWS = CLEAN.splitlines()


def read(content, name="data.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Experiment(data=name, **options).dataset()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("1200.25", '"1,200.25"').replace("-2", "−2"),
        CLEAN.replace("height", "HEIGHT (cm)"),
        CLEAN.replace("3,4.75,tall", "3,4.75,TALL"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "Survey of 2026\nExported,Monday\n\n" + CLEAN + "\nSource: a ruler\n",
        "\n".join(f"{index - 1 if index else ''},{row}" for index, row in enumerate(ROWS)),
        "\n".join(f'"{index}",{row}' if index else row for index, row in enumerate(ROWS)),
    ],
)
@pytest.mark.parametrize("options", [{}, {"columns": "Height, größe", "label": "KIND"}])
def test_files_as_people_save_them(content, options):
    data = read(content, **options)
    assert data.x.tolist() == X
    assert (data.y.tolist(), data.classes) == ([1, 0, 1, 0], ("Short", "tall"))


def test_a_class_may_look_like_a_comment():
    assert read("# Exported on Monday, by hand\nkind,a,b\n# 1,1,2\n# 2,3,4\n# 1,5,7\n").classes == ("# 1", "# 2")


def test_too_many_rows_are_refused():
    with pytest.raises(xorjax.InputError, match="limit of 1,000,000 rows"):
        read("a,b,y\n" + "1,2,x\n2,1,y\n" * 510_000)


def test_no_header():
    assert read("\n".join(ROWS[1:])).x.tolist() == X


def test_spreadsheets_arrays_and_frames():
    Path("data.csv").write_text(CLEAN)
    frame = pd.read_csv("data.csv")
    frame.to_excel("data.xlsx", startrow=2, startcol=1)
    np.savez("data.npz", X=X, y=frame["kind"].to_numpy(str))
    for source in ("data.xlsx", "data.npz", frame, (frame.iloc[:, :2], frame["kind"]), (X, frame["kind"])):
        data = Experiment(data=source).dataset()
        assert (data.x.tolist(), data.y.tolist()) == (X, [1, 0, 1, 0])


@pytest.mark.parametrize(
    ("labels", "classes"),
    [(("1", "-1"), ("-1", "1")), (("10", "2.0"), ("2", "10")), (("True", "False"), ("False", "True"))],
)
def test_labels_keep_their_natural_order(labels, classes):
    data = read(CLEAN.replace("tall", labels[0]).replace("Short", labels[1]))
    assert (data.y.tolist(), data.classes) == ([1, 0, 1, 0], classes)


def test_missing_values_are_left_out_aloud(caplog):
    assert read(CLEAN + "NA,1,tall\n2,,tall\n,,tall\n2,3,\n2,3,-\n9,9,Total\n").x.tolist() == X
    assert "Left out 6 of 10 rows" in caplog.text


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (CLEAN.replace("4.75", "4.7five"), {}, "row 4, column 'größe': '4.7five'"),
        (CLEAN.replace("4.75", "4,75"), {}, "row 4 has 4 cells"),
        (CLEAN.replace("Short", "tall"), {}, "two classes"),
        (CLEAN, {"columns": "hieght,größe"}, "Did you mean 'height'"),
        (CLEAN, {"columns": "height,größe", "label": "height"}, "both the label"),
        (CLEAN.replace("größe", "Height"), {"columns": "HEIGHT,2"}, "both named"),
        ("a,b,c\n1,2,x\n1,3,y\n", {}, "'a' is 1 in every row"),
        ("a;b;c\n1,234;2;x\n5,678;3;y\n", {}, "decimal comma or a thousands separator"),
        ("a,b,id\n" + "".join(f"{i % 3},{i % 5},{i}\n" for i in range(30)), {"label": "id"}, "Is it an ID"),
        (CLEAN.replace("1.5,", "1.5m,"), {}, "row 2, column 'height': '1.5m'"),
        ("y,a,b\n0,1.5,0\n1,2.5,1\n0,3.5,2\n1,1.1,3\n", {}, "--columns a,b --label y"),
        ("", {}, "data.csv"),
        (bytes(range(256)), {}, "not a text table"),
    ],
)
def test_mistakes_name_their_cause(content, options, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        read(content, **options)


def test_ambiguous_columns_come_with_a_command_that_works(iris):
    with pytest.raises(xorjax.InputError, match="petal width, species") as caught:
        Experiment(data=iris).dataset()
    _, columns, _, label = shlex.split(str(caught.value).split("For example:")[1])
    assert len(Experiment(data=iris, columns=columns, label=label).dataset().classes) == 3


def test_any_scale_trains_alike_and_keeps_its_units():
    moons = Experiment(data="moons").dataset()
    frames = [
        pd.DataFrame(x, columns=["a", "b"]).assign(y=moons.y) for x in (moons.x, moons.x * [1e-6, 3e5] + [0, 2e9])
    ]
    plain, odd = (xorjax.train(data=frame, steps=200) for frame in frames)
    assert odd.loss == pytest.approx(plain.loss, abs=1e-4)
    ((weights, bias),) = odd.final.weights
    assert (odd.data.x @ weights + bias)[:, 0] == pytest.approx(odd.final.scores(odd.data.x), abs=1e-3)
