import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

import xorjax
from xorjax.data import builtin
from xorjax.lectures.plan import plan
from xorjax.recipe import stored
from xorjax.recipe.defaults import with_defaults
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.recipe import Recipe


def frame_of(labels):
    rows = np.arange(len(labels))
    return pd.DataFrame({"a": rows + 0.5, "b": rows**2 + 0.5, "kind": labels})


@pytest.mark.parametrize(
    ("labels", "classes", "names", "y"),
    [
        (["a", "b", "c"], "c,a", ("c", "a"), [1, None, 0]),
        ([0, 1, 1], "0=Rejected, 1=Admitted", ("Rejected", "Admitted"), [0, 1, 1]),
        ([0.0, 1.0, 2.0], [1, 0], ("1", "0"), [1, 0, None]),
        ([True, False], {True: "on", False: "off"}, ("on", "off"), [0, 1]),
        (["EU", "NA", "APAC"], "NA,EU", ("NA", "EU"), [1, 0, None]),
        (["AA", "Aa", "aa"], "Aa,aa", ("Aa", "aa"), [None, 0, 1]),
        (["AA", "Aa", "wild"], "wild,Aa", ("wild", "Aa"), [None, 1, 0]),
        (["yes", "Yes", "no"], "yes,no", ("yes", "no"), [0, 0, 1]),
        (["yes", "Yes", "no"], "yes,Yes", ("yes", "Yes"), [0, 1, None]),
        (["<=50K", ">50K"], ">50K,<=50K", (">50K", "<=50K"), [1, 0]),
        (["<=50K", ">50K"], "<=50K=low,>50K=high", ("low", "high"), [0, 1]),
        ([0, 1], "0=<=50K,1=>50K", ("<=50K", ">50K"), [0, 1]),
        (["a, b", "c"], 'c,"a, b"', ("c", "a, b"), [1, 0]),
        (list(range(12)), "3=low,4=low,11=high", ("low", "high"), [None] * 3 + [0, 0] + [None] * 6 + [1]),
    ],
)
def test_classes_pick_order_and_rename(labels, classes, names, y):
    frame = frame_of(labels)
    frame.to_csv("data.csv", index=False)
    x = frame[["a", "b"]].to_numpy()
    kept = [row for row, index in enumerate(y) if index is not None]
    for source in ({"data": "data.csv", "label": "kind"}, {"data": frame, "label": "kind"}, {"data": (x, labels)}):
        data = Experiment(**source, classes=classes).dataset()
        assert (data.classes, data.y.tolist()) == (names, [y[row] for row in kept])
        assert data.x.tolist() == x[kept].tolist()


@given(st.lists(st.text("aA=<>,1", min_size=1, max_size=4), min_size=2, max_size=5, unique=True))
def test_any_labels_survive_being_stored(labels):
    names = {label: f"={place}" for place, label in enumerate(labels)}
    stored = json.loads(json.dumps(Experiment(classes=names).classes))
    data = Experiment(data=(np.eye(len(labels)), labels), classes=stored).dataset()
    assert (data.classes, data.y.tolist()) == (tuple(names.values()), list(range(len(labels))))


@pytest.mark.parametrize(
    ("classes", "cause"),
    [
        ("a,z", "no label 'z'. It has: a, b, c"),
        ("a", "at least two"),
        ("a,b,a", "twice"),
        ("a=x,b=x", "2 to 10 classes, not 1"),
        ("a=,b", "empty name"),
        ({"a", "b"}, "order"),
        ([["a", "b", "c"], "b"], "neither a label nor a pair"),
        ("a,c", "every row of the class 'c' has a missing value"),
    ],
)
def test_mistakes(classes, cause):
    frame = frame_of(list("ababc"))
    frame.loc[4, "a"] = np.nan
    with pytest.raises(xorjax.InputError, match=cause):
        Experiment(data=frame, classes=classes).dataset()


def test_built_in_data():
    three = Experiment(data="blobs", test_fraction=0.3).dataset()
    two = Experiment(data=three, classes="2,0").dataset()
    assert two.x[two.y == 1].tolist() == three.x[three.y == 0].tolist()
    assert two.in_training.tolist() == three.in_training[three.y != 1].tolist()
    assert Experiment(data="blobs", classes="2,0").dataset().x.tolist() == two.x.tolist()
    xor = Experiment(data="xor", classes="1=differ,0=same").dataset()
    assert (xor.classes, xor.y.tolist()) == (("differ", "same"), [1, 0, 0, 1])


def test_other_data_takes_none_of_the_old_classes():
    options = {"data": "blobs", "classes": "2,0"}
    gate = builtin.gate(builtin.GATES["and"])
    assert Experiment(**options).changed(data=gate).classes is None
    for data in (gate, "moons", "other.csv"):
        assert with_defaults({"data": data}, options) == {"data": data}


def test_a_scene_for_two_classes_says_how_to_get_them():
    with pytest.raises(xorjax.InputError, match="--classes"):
        Recipe.build("lift", data="blobs").check()


def test_from_weights_follows_the_classes():
    x, y = load_iris(return_X_y=True)
    pair = y > 0
    fit = LogisticRegression().fit(x[pair], y[pair] == 1)
    run = xorjax.from_weights([[(fit.coef_.T, fit.intercept_)]], data=(x, y), classes=[2, 1])
    assert run.accuracy[-1] == pytest.approx(fit.score(x[pair], y[pair] == 1))


@pytest.mark.parametrize("classes", ["2=<=5,0", {2: "<=5", 0: "0"}])
def test_a_render_remembers_its_classes(classes):
    xorjax.render("boundary", data="blobs", classes=classes, steps=2, size="160x96", output="a.png")
    assert stored.from_file("a.png", {}).model.data.classes == ("<=5", "0")


def test_in_a_lecture_file():
    chapter = 'scene = "boundary"\ndata = "blobs"\nclasses = { 2 = "ash", 0 = "oak" }\n'
    Path("talk.toml").write_text(f'title = "Trees"\n[[chapter]]\n{chapter}')
    assert plan(Path("talk.toml"), {}).parts[-1].recipe.model.data.classes == ("ash", "oak")
