import contextlib
import getpass
import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
import optax
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import xorjax
from tests.helpers import ROOT, InPlace, cli_json, decoded, program
from xorjax.export.stills import to_png
from xorjax.recipe import stored
from xorjax.recipe.metadata import read_metadata

SMALL = {"size": "160x96", "steps": 30}
BRIEF = SMALL | {"fps": 5, "duration": 1}


def forged(note):
    Path("forged.png").write_bytes(to_png(Image.new("RGB", (4, 4)), json.dumps(note)))
    return "forged.png"


@pytest.mark.parametrize("kind", ["mp4", "webm", "mov", "gif", "png", "sheet", "frames"])
def test_rerun_changes_one_thing_and_keeps_the_rest(capsys, kind):
    options = {"data": "ring", "hidden": "3,2", "theme": "light", "format": kind} | (
        SMALL if kind in ("png", "sheet") else BRIEF
    )
    first = xorjax.render("boundary", **options).path
    (again,) = map(Path, cli_json(capsys, "rerun", first, "--seed", 7)["files"])
    assert first.exists()
    assert again == xorjax.render("boundary", **options, seed=7).path != first
    assert json.loads(read_metadata(again))["options"]["seed"] == 7


def test_rerun_into_another_format_or_dataset():
    gif = xorjax.render("lift", output="a.gif", **BRIEF)
    assert len(decoded(xorjax.rerun(gif, output="b.mp4").path)) == 5
    assert "all 4 training points" in " ".join(xorjax.rerun(gif, data="xor", steps=300, output="c.png").captions)
    assert xorjax.rerun("c.png", step=3).path.suffix == ".png"


def test_a_comparison_reruns():
    first = xorjax.render("compare", vary="lr 0.01 0.1", format="png", **SMALL)
    assert json.loads(read_metadata(xorjax.rerun(first, seed=2).path))["options"]["vary"] == ["lr", [0.01, 0.1]]
    assert json.loads(read_metadata(xorjax.rerun(first, vary="l2 0 1").path))["options"]["vary"] == ["l2", [0, 1]]


def reruns_as(sample, **options):
    """Whether a stored sample gives just the picture that the options which made it give today."""
    again = xorjax.rerun(ROOT / "tests/samples" / sample, output="again.png")
    asked = xorjax.render("boundary", size="320x180", output="asked.png", **options)
    return np.array_equal(Image.open(again.path), Image.open(asked.path))


def test_recipe_format_1_reruns():
    assert reruns_as("recipe-format-1.png", theme="light", data="moons", hidden=3, steps=30, seed=2)


def test_a_data_file_travels_as_a_name_and_a_hash(iris):
    Path("private").mkdir()
    Path("private/brand.toml").write_text('accent = "#123456"')
    path = shutil.move(iris, Path("private/flowers.csv").absolute())
    columns = {"columns": "petal length,petal width", "theme": "private/brand.toml"}
    clip = xorjax.render("boundary", data=path, output="private/out/a.gif", **columns, **BRIEF)
    content = clip.path.read_bytes()
    assert b"flowers.csv" in content
    assert not any(secret.encode() in content for secret in ("private", "setosa", "brand", f"/{getpass.getuser()}"))
    with pytest.raises(xorjax.InputError, match=r"'flowers.csv', which is not here.*--data"):
        xorjax.rerun(clip)
    assert xorjax.rerun(clip, data=path).captions == clip.captions
    shutil.copy(path, "flowers.csv")
    assert xorjax.rerun(clip).captions == clip.captions
    Path("flowers.csv").write_text(path.read_text().replace("1.4", "1.5"))
    with pytest.raises(xorjax.InputError, match="has changed"):
        xorjax.rerun(clip)


def test_what_cannot_be_stored_is_explained():
    for options, reason in [
        ({"data": (np.eye(2), [0, 1]), "steps": 5}, "arrays"),
        ({"optimizer": optax.sgd(0.1), "steps": 5}, "Optax"),
        ({"run": xorjax.train(steps=5)}, "a run passed"),
    ]:
        with pytest.raises(xorjax.InputError, match=reason):
            xorjax.rerun(xorjax.render("boundary", size="160x96", format="png", **options))


@pytest.mark.parametrize(
    "change",
    [
        {"scene": "evil.py"},
        {"xorjax": 99},
        {"options": {"output": "elsewhere.mp4"}},
        {"options": {"data": "private.csv"}},
        {"options": {"data": {"file": "../private.csv", "sha256": "0"}}},
        {"options": {"vary": ["dataset", ["private.csv", "xor"]]}},
        {"options": {"vary": "data private.csv xor"}},
        {"options": {"run": "private.npz"}},
        {"options": {"theme": "private.toml"}},
        {"options": {"captions": "private.toml"}},
        {"options": {"voice": "."}},
        {"options": {"features": "__import__('os').getcwd()"}},
        {"options": {"steps": 10**9}},
        {"options": {"size": [10**5, 10**5]}},
        {"options": {"seeds": list(range(500))}},
        {"options": {"steps": 10**7, "points": 10**5, "hidden": [1000, 1000]}},
    ],
)
def test_a_strangers_recipe_is_only_data(change):
    Path("private.csv").write_text("a,b,y\n0,0,0\n1,1,1\n")
    Path("private.toml").write_text('base = "light"')
    Path("evil.py").write_text("open('ran', 'w')")
    with pytest.raises(xorjax.InputError):
        xorjax.rerun(forged({"xorjax": 1, "scene": "boundary", "options": {}} | change))
    assert sorted(os.listdir()) == ["evil.py", "forged.png", "private.csv", "private.toml"]


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["xor", "lr", "png"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["file", "sha256", "base"]), inner),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.dictionaries(st.sampled_from(sorted(stored.STORED)), values, max_size=2))
def test_any_recipe_is_refused_or_stays_in_renders(options):
    with contextlib.suppress(xorjax.InputError):
        recipe = stored.from_file(forged({"xorjax": 1, "scene": "compare", "options": options}), {})
        assert recipe.output.folder == Path("renders")


def test_a_file_without_a_recipe_says_so():
    Image.new("RGB", (4, 4)).save("plain.png")
    Path("cut.mp4").write_bytes(b"not a video")
    for path, cause in [("plain.png", "no xorjax recipe"), ("cut.mp4", "not a whole")]:
        with pytest.raises(xorjax.InputError, match=cause):
            xorjax.rerun(path)


def test_a_batch_runs_in_workers_and_then_skips_what_is_finished():
    command = ["render", "boundary", "--seeds", "0-2", "--format", "gif", "--size", "160x96", "--duration", 1, "--json"]
    first = json.loads(program("xorjax", *command).stdout)
    assert [Path(file).name.split("-")[1] for file in first["files"]] == ["seed0", "seed1", "seed2"]
    assert len({decoded(file)[-1].tobytes() for file in first["files"]}) == 3
    os.remove(first["files"][1])
    second = json.loads(program("xorjax", *command).stdout)
    assert (second["files"], second["skipped"]) == (first["files"], first["files"][::2])


def test_a_named_batch_is_redone_when_an_option_changes():
    def batch(**changes):
        return xorjax.render("boundary", seeds=2, output="out/a.png", executor=InPlace(), **SMALL, **changes)

    assert [path.name for path in batch().files] == ["a-seed0.png", "a-seed1.png"]
    assert (len(batch().skipped), len(batch(lr=0.3).skipped)) == (2, 0)


def test_one_failure_does_not_lose_the_rest():
    options = {"hidden": 0, "loss": "squared", "optimizer": "sgd", "format": "png"}
    with pytest.raises(xorjax.BatchError, match="diverged") as caught:
        xorjax.render("boundary", vary="lr 0.01 90 0.02", executor=InPlace(), **options, **SMALL)
    assert sorted(Path("renders").iterdir()) == caught.value.clip.files
    assert (len(caught.value.clip.files), len(caught.value.failures)) == (2, 1)


def test_a_format_1_recipe_keeps_the_rate_that_it_was_made_with():
    options = {"hidden": [8], "loss": "squared", "optimizer": "sgd"}
    old, new = (
        stored.from_file(forged({"xorjax": version, "scene": "boundary", "options": options}), {}) for version in (1, 2)
    )
    assert old.experiment.rate(old.model) == 0.5 > new.experiment.rate(new.model)


@pytest.mark.parametrize("header", ["x0,x1,y", "x_0,x_1,y"])
def test_in_a_format_1_recipe_x1_is_the_first_input_whatever_the_columns_are_called(header):
    Path("t.csv").write_text(f"{header}\n1,5,a\n2,7,b\n3,6,a\n4,9,b\n")
    data = {"file": "t.csv", "sha256": hashlib.sha256(Path("t.csv").read_bytes()).hexdigest()}
    options = {"data": data, "features": "X1,x1**2"}
    model = stored.from_file(forged({"xorjax": 1, "scene": "boundary", "options": options}), {}).model
    assert [feature(model.data.x).tolist() for feature in model.features] == [[1, 2, 3, 4], [1, 4, 9, 16]]


def test_recipe_format_2_reruns():
    stored = ROOT / "tests/samples/recipe-format-2.png"
    assert json.loads(read_metadata(stored))["xorjax"] == 2
    assert reruns_as(stored.name, data="blobs", classes=["0=ash", "2=cedar"], hidden=8, steps=20)
