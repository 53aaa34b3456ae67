import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from xorjax.core import sweeping
from xorjax.model.losses import LOSSES
from xorjax.recipe import catalogue, stored
from xorjax.recipe.recipe import Recipe

VALUES = {
    "loss": ["cross-entropy", "squared", "perceptron"],
    "optimizer": ["sgd", "momentum", "adam"],
    "data": ["xor", "moons", "ring"],
    "hidden": [0, 2, 3],
    "lr": [0.1, 2],
}
varies = st.sampled_from(list(VALUES)).flatmap(lambda name: st.tuples(st.just(name), st.permutations(VALUES[name])))


def own_scene(**defaults):
    Path("mine.py").write_text(f"class Mine:\n    defaults = {defaults!r}\n    def construct(self): ...")
    return "mine.py"


@given(st.sampled_from(["boundary", "weight-space", "lift", "warp", "compare", "seeds"]), varies)
def test_each_varied_value_trains_as_it_would_alone(scene, vary):
    name, values = vary
    together = Recipe.build(scene, vary=vary).experiments
    no_default_vary = {"seeds": 2} if scene == "compare" else {}
    assert together == [Recipe.build(scene, **{name: value}, **no_default_vary).experiment for value in values]


@given(st.sampled_from(["compare", "seeds"]), varies)
def test_a_stored_comparison_trains_the_same_runs(scene, vary):
    recipe = Recipe.build(scene, vary=vary)
    options = json.loads(stored.to_metadata(recipe))["options"]
    assert Recipe.build(scene, options).experiments == recipe.experiments


def test_a_sweep_and_a_render_keep_a_scenes_rate_only_where_it_is_safe(monkeypatch):
    swept = []
    monkeypatch.setattr(sweeping, "tally", lambda experiments, *_: swept.extend(experiments) or [])
    vary = "loss squared cross-entropy"
    xorjax.sweep(scene="weight-space", vary=vary)
    assert [experiment.lr for experiment in swept] == [None, 1]
    assert Recipe.build("weight-space", vary=vary).experiments == swept


def test_a_scenes_columns_apply_to_a_varied_table_and_not_to_built_in_data(iris):
    scene = own_scene(data=str(iris), columns="petal length,petal width")
    recipe = Recipe.build(scene, vary=["data", "xor", iris])
    assert [experiment.columns for experiment in recipe.experiments] == [None, ("petal length", "petal width")]


@pytest.mark.parametrize(
    ("defaults", "rate"),
    [
        ({"optimizer": "sgd"}, None),
        ({"optimizer": "momentum"}, None),
        ({"optimizer": "adam"}, 3),
        ({"optimizer": "sgd", "loss": "Squared"}, 3),
    ],
)
def test_a_rate_meant_for_another_loss_is_dropped_where_it_could_diverge(defaults, rate):
    assert Recipe.build(own_scene(lr=3, **defaults), loss="squared").experiment.lr == rate


def test_the_record_of_a_loss_decides_whether_the_rate_is_dropped(monkeypatch):
    monkeypatch.setitem(LOSSES, "perceptron", replace(LOSSES["perceptron"], curvature=1))
    assert "lr" not in catalogue.find("weight-space").options_for({"loss": "perceptron"})
