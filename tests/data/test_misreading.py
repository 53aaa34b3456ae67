"""Tables that are easy to read wrongly: each is read right, or refused with its cause."""

import datetime
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
from sklearn import datasets

from xorjax import InputError, limits
from xorjax.recipe.experiment import Experiment

X = [[1.125, 875], [2.375, 1.5], [875, 3], [4, 8]]
ARFF = """% Made up, for a test
@RELATION clouds
@ATTRIBUTE width REAL
@ATTRIBUTE 'full height' NUMERIC
@ATTRIBUTE class {groß,R&D}
@DATA
1.125,875,groß
2.375,1.5,R&D
% a note
875,3,groß
?,3,groß
4,8,R&D
"""


def read(content, name="data.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Experiment(data=name, **options).dataset()


def labelled(labels, header="a,b,kind"):
    return header + "\n" + "".join(f"{row % 7}.5,{row % 5}.25,{label}\n" for row, label in enumerate(labels))


def prices(cells, delimiter):
    rows = [("price", "area", "kind"), *((cell, str(20 + row), "ab"[row % 2]) for row, cell in enumerate(cells))]
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize("pairs", [2, 15_000])
@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("utf-8", "age,hours,income", (">50K", "≤50K")),
        ("utf-16", "age,hours,income", (">50K", "≤50K")),
        ("utf-16-le", "a,größe,kind", ("x", "y")),
        ("cp1252", "a,b,kind", ("café", "thé")),
        ("cp1252", "area (m²),price (£),kind", ("x", "y")),
        ("cp1252", "temp °C,Preis €,kind", ("x", "y")),
        ("cp1251", "рост,вес,пол", ("жен", "муж")),
        ("cp1251", "a,b,kind", ("да", "нет")),
        ("cp1250", "výška,šířka,třída", ("muž", "žena")),
        ("cp932", "身長,体重,性別", ("女", "男")),
    ],
)
def test_encodings(encoding, header, classes, pairs):
    data = read(labelled(classes * pairs, header).encode(encoding))
    assert (data.columns, data.classes) == (tuple(header.split(",")[:2]), classes)


def test_the_only_accent_may_come_last():
    assert read(labelled(["tea"] * 30_000 + ["≤é"] * 2)).classes == ("tea", "≤é")


def test_an_unreadable_encoding_is_named():
    with pytest.raises(InputError, match="encoding"):
        read(labelled("xyxy").encode("utf-16")[:-1])


@pytest.mark.parametrize(
    ("cells", "delimiter"),
    [
        *((["750", "875", "1.000", "1.125"], delimiter) for delimiter in ",;\t"),
        (["750", "875", "1.125", "1.375"], ","),
        (["5", "40", "1.200", "1.375"], ","),
        (["1.250", "2.375", "12.500", "3.000"], ";"),
    ],
)
def test_a_point_that_may_group_thousands(cells, delimiter):
    with pytest.raises(InputError, match="decimal point or a thousands separator"):
        read(prices(cells, delimiter))


@pytest.mark.parametrize(
    ("cells", "delimiter"),
    [
        (["0.125", "1.375", "12.500", "875"], ";"),
        (["1.125", "1.375", "12.500", "3.000"], ","),
        (["1.125", "1.375", "12.500", "3.000"], "\t"),
        (["1.125", "2", "3.375", "4"], ","),
    ],
)
def test_three_decimals(cells, delimiter):
    assert read(prices(cells, delimiter)).x[:, 0].tolist() == list(map(float, cells))


def test_other_columns_settle_a_point():
    table = prices(["750", "875", "1.000", "1.125"], ";")
    assert read(table.replace(";20;", ";20,5;")).x[:, 0].tolist() == [750, 875, 1000, 1125]
    with pytest.raises(InputError, match="thousands separator"):
        read(table.replace(";20;", ";20.5;"))


def test_typed_numbers_are_never_in_doubt():
    frame = pd.DataFrame({"a": [1.125, 2.375, 875, 4], "b": [1, 5, 3, 8], "y": list("abab")})
    frame.to_excel("data.xlsx", index=False)
    np.savez("data.npz", X=frame[["a", "b"]], y=np.array([b"a", b"b"] * 2))
    for source in (frame, "data.xlsx", "data.npz"):
        data = Experiment(data=source).dataset()
        assert (data.x[:, 0].tolist(), data.classes) == ([1.125, 2.375, 875, 4], ("a", "b"))


@pytest.mark.parametrize(
    ("labels", "counts"),
    [
        (["AA", "Aa", "aa", "control"], [4, 2]),
        (["AABB", "AaBb", "wild"], [3, 2]),
        (["EU", "NA", "APAC"], [3, 2]),
        (["Europe", "NA", "Asia"], [3, 2]),
    ],
)
def test_doubtful_labels_come_with_options_that_work(labels, counts):
    with pytest.raises(InputError) as caught:
        read(labelled(labels * 4))
    offers = [shlex.split(part)[0] for part in str(caught.value).split("--classes")[1:]]
    assert [len(read(labelled(labels * 4), classes=offer).classes) for offer in offers] == counts


@pytest.mark.parametrize("labels", [["no", "yes", "Yes", "NO", "NA"], ["F", "M", "m", "f"], ["cat", "Cat", "dog"]])
def test_words_in_any_case_are_one_class(labels):
    assert len(read(labelled(labels * 4)).classes) == 2


def test_a_rare_na_is_left_out_by_name(caplog):
    assert read(labelled(["ash", "oak"] * 10 + ["NA"])).classes == ("ash", "oak")
    assert "--classes ash,oak,NA keeps it" in caplog.text


@pytest.mark.parametrize(
    ("file", "load"),
    [("iris", datasets.load_iris), ("wine_data", datasets.load_wine), ("breast_cancer", datasets.load_breast_cancer)],
)
def test_scikit_learns_data(file, load):
    truth = load(as_frame=True)
    x = truth.data.to_numpy()
    last = x.shape[1]
    numbered = pd.DataFrame(x)
    own = Path(datasets.__file__).parent / "data" / f"{file}.csv"
    for content, columns, label in [
        (own.read_text(), f"3,{last}", last + 1),
        (truth.frame.to_csv(index=False, header=False), f"3,{last}", last + 1),
        (truth.frame.to_csv(index=False), f"3,{last}", last + 1),
        (truth.frame.to_csv(index=False), truth.data.columns[[2, -1]], "target"),
        (numbered.assign(target=truth.target).to_csv(index=False), f"2,{last - 1}", "target"),
        (pd.concat([numbered, truth.target.rename(last)], axis=1).to_csv(index=False), f"2,{last - 1}", last),
    ]:
        data = read(content, columns=columns, label=label)
        assert data.x.tolist() == x[:, [2, -1]].tolist()
        assert data.y.tolist() == truth.target.tolist()
    assert Experiment(data=(numbered, truth.target)).dataset().x.tolist() == x.tolist()


def test_names_and_numbers_of_columns_do_not_mix():
    cut_short = "150,4,ash,beech,cedar\n" + "".join(f"1.{row},2.{row},3.{row},4.{row},{row % 3}\n" for row in range(9))
    with pytest.raises(InputError, match="4 could be column number 4, or column number 2"):
        read(cut_short, columns="3,4", label="5")


def test_arff():
    data = read(ARFF, "data.arff")
    assert (data.columns, data.classes) == (("width", "full height"), ("groß", "R&D"))
    assert (data.x.tolist(), data.y.tolist()) == (X, [0, 1, 0, 1])


@pytest.mark.parametrize("first", ["1,2,x", "1, 2, 'x'"])
def test_arff_rows_may_differ_in_quotes_and_spacing(first):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {x, 'y, z'}\n@data\n"
    data = read(head + first + "\n2,3,'y, z'\n3 , 1, x\n", "data.arff")
    assert (data.classes, data.y.tolist()) == (("x", "y, z"), [0, 1, 0])


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("y", [[[1], [2], [1], [2]], [1, 2, 1, 2], np.array(["ash", "beech"] * 2, object)])
def test_mat(y, compressed):
    scipy.io.savemat("data.mat", {"X": X, "y": y, "rate": 0.1, "about": {"by": "me"}}, do_compression=compressed)
    data = Experiment(data="data.mat").dataset()
    assert (data.x.tolist(), data.y.tolist()) == (X, [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("data.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(400), "v7.3"),
        ("data.mat", b"# Created by Octave\n" * 20, "not a whole .mat"),
        ("data.mat", b"", "not a whole .mat"),
        ("data.arff", ARFF.replace("REAL", "STRING"), "string attribute"),
        ("data.arff", ARFF.replace("4,8,R&D", "4,8"), "fewer values"),
        ("data.arff", ARFF.replace("4,8,R&D", "4,8,klein"), "klein"),
        ("data.arff", "a,b,c\n1,2,3\n", "no @data"),
    ],
)
def test_unreadable_arrays(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_a_compressed_mat_keeps_to_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "RUN_BYTES", 100_000)
    monkeypatch.setattr(limits, "ROWS", 100)
    cell = np.empty(1, object)
    cell[0] = np.zeros(50_000)
    for content, cause in [(cell, "unpacks"), (np.zeros(50_000, np.uint8), "unpacks"), (np.zeros(101), "100 rows")]:
        scipy.io.savemat("data.mat", {"X": content}, do_compression=True)
        with pytest.raises(InputError, match=cause):
            Experiment(data="data.mat").dataset()


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheets_are_passed_over(state):
    book = openpyxl.Workbook()
    lists = book.create_sheet("lists")
    lists.sheet_state = state
    for point, label in zip(X, "abab"):
        book.active.append([*point, label])
        lists.append([1, 2, 3])
    book.save("data.xlsx")
    assert Experiment(data="data.xlsx").dataset().x.tolist() == X


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%S"])
def test_dates_as_text_are_named(form):
    days = [datetime.date(2026, 3, day).strftime(form) for day in range(1, 5)]
    with pytest.raises(InputError, match="'price' holds dates"):
        read(prices(days, ";"), columns="price,area")
    with pytest.raises(InputError, match=r"price \(dates\)"):
        read(prices(days, ";"))


@pytest.mark.parametrize("unit", ["s", "ns"])
def test_typed_dates_are_never_numbers(unit):
    days = pd.date_range("2026-03-01", periods=4, unit=unit)
    frame = pd.DataFrame({"day": days, "b": [1, 5, 3, 8], "y": list("abab")})
    frame.to_excel("data.xlsx", index=False)
    np.savez("data.npz", day=days, b=frame["b"], y=[0, 1, 0, 1])
    for source in (frame, frame.assign(day=days.tz_localize("UTC")), "data.xlsx", "data.npz"):
        with pytest.raises(InputError, match="'day' holds dates"):
            Experiment(data=source, columns="day,b").dataset()
    for x in (frame[["day", "b"]], days.to_numpy()[:, None], [[day, 1.5] for day in days.to_numpy()]):
        with pytest.raises(InputError, match="dates"):
            Experiment(data=(x, frame["y"])).dataset()
    assert Experiment(data=frame.assign(c=[1.5, 2, 3, 4])).dataset().columns == ("b", "c")


@pytest.mark.parametrize("name", ["id", "PassengerId", "User ID", "Sample code number"])
def test_an_id_is_not_offered_as_an_input(name):
    rng = np.random.default_rng(0)
    ids = rng.integers(10**5, 10**8, 40)
    ids[1] = ids[0]
    frame = pd.DataFrame({name: ids, "kind": ["M", "B"] * 20} | dict(zip("abc", rng.normal(size=(3, 40)))))
    with pytest.raises(InputError, match="--columns a,b --label kind"):
        read(frame.to_csv(index=False))


def test_several_possible_labels_are_listed():
    rng = np.random.default_rng(0)
    words = {"species": ["Adelie", "Gentoo", "Chinstrap"], "island": ["Dream", "Biscoe"], "sex": ["male", "female"]}
    frame = pd.DataFrame(rng.normal(size=(40, 3)), columns=list("abc"))
    frame = frame.assign(**{name: rng.choice(values, 40) for name, values in words.items()})
    for options in ({}, {"columns": "a,b"}):
        with pytest.raises(InputError, match="any of: species, island, sex\nFor example: --columns a,b --label LABEL"):
            Experiment(data=frame, **options).dataset()
    assert Experiment(data=frame, columns="a,b", classes="Gentoo,Adelie").dataset().classes == ("Gentoo", "Adelie")


@pytest.mark.parametrize("labels", [("no", "yes"), (0, 1), (1, 2, 3)])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("options", [{}, {"label": "grade"}, {"columns": "hours"}])
def test_a_column_of_remarks_changes_nothing(labels, place, options):
    frame = pd.DataFrame({"hours": np.arange(30) + 0.5, "grade": np.resize(labels, 30)})
    clean = read(frame.to_csv(index=False), **options)
    frame.insert(place, "Remarks", "checked")
    data = read(frame.to_csv(index=False), **options)
    assert (data.columns, data.classes) == (clean.columns, clean.classes)
    assert np.array_equal(data.x, clean.x)
    assert np.array_equal(data.y, clean.y)


@pytest.mark.parametrize("labels", [("no", "yes"), (0, 1)])
def test_a_constant_under_any_heading_is_passed_over_beside_a_named_label(labels):
    frame = pd.DataFrame({"week": range(1, 31), "hours": np.arange(30) + 0.5, "class": labels * 15, "site": "north"})
    assert read(frame.to_csv(index=False)).columns == ("week", "hours")
    assert read(frame.drop(columns="week").to_csv(index=False)).columns == ("hours",)


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [((0.5, 1.5, 2.5), (4, 6, 8), "species"), ((0, 1), (0, 0, 1, 1), "out"), ((0.5, 1.5, 2.5), (0, 1), "label")],
)
def test_a_label_with_one_class_is_not_taken_for_a_remark(first, second, name):
    frame = pd.DataFrame({"a": np.resize(first, 12), "b": np.resize(second, 12), name: "same"})
    with pytest.raises(InputError, match=f"two classes to tell apart, but '{name}' has 1"):
        read(frame.to_csv(index=False))


def test_an_outcome_of_one_class_does_not_make_another_column_the_label():
    frame = pd.DataFrame({"age": np.arange(30) + 20.5, "sex": ("f", "m") * 15, "outcome": "yes"})
    with pytest.raises(InputError, match="outcome"):
        read(frame.to_csv(index=False))
