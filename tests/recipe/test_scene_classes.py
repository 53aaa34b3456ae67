import pickle
import sys
from pathlib import Path

import pytest

import xorjax
from scenes.lift import Lift
from xorjax.recipe import catalogue
from xorjax.recipe.inputs import files_read_by
from xorjax.recipe.recipe import Recipe


def class_in_a_cell(base, **attributes):
    return type("Mine", (base,), {"__module__": "__main__", **attributes})


def test_a_class_without_a_file_makes_a_recipe():
    kind = class_in_a_cell(xorjax.Stage, defaults={"hidden": 3, "steps": 5})
    recipe = Recipe.build(kind, steps=7)
    recipe.check()
    assert (recipe.scene.is_own, recipe.scene.scene_class, recipe.scene.file) == (True, kind, "")
    assert (recipe.experiment.hidden, recipe.experiment.steps) == ((3,), 7)
    assert recipe.destination.name.startswith("Mine-seed0-")
    assert files_read_by(recipe) == []
    with pytest.raises(xorjax.InputError, match="cannot honour --beats"):
        Recipe.build(kind, beats="train")


def test_a_class_based_on_a_built_in_scene_keeps_its_defaults_and_needs():
    kind = class_in_a_cell(Lift, defaults={"points": 40})
    recipe = Recipe.build(kind, beats="one-of-its-own")
    assert (recipe.experiment.features, recipe.experiment.points) == ("x1,x2,x1*x2", 40)
    with pytest.raises(xorjax.InputError, match="the Mine scene"):
        Recipe.build(kind, data="blobs").check()


def test_its_entry_can_travel_to_a_worker(monkeypatch):
    kind = class_in_a_cell(Lift)
    monkeypatch.setattr(sys.modules["__main__"], "Mine", kind, raising=False)
    assert pickle.loads(pickle.dumps(catalogue.find(kind))) == catalogue.find(kind)


def test_a_file_is_own_and_a_name_is_not():
    path = Path("mine.py").absolute()
    path.write_text("class Mine:\n    def construct(self): ...")
    entry = catalogue.find(path)
    assert (entry.is_own, entry.scene_class, entry.import_path) == (True, None, f"{path}:Mine")
    assert not catalogue.find("lift").is_own


@pytest.mark.parametrize(
    ("scene", "cause"), [(dict, "dict is not a scene"), (None, "its class, not"), (["lift"], "type list")]
)
def test_anything_else_gets_a_short_error(scene, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        Recipe.build(scene)
