import contextlib
import io
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.helpers import ROOT

STORED = ROOT / "tests/samples/run-format-1.npz"


@cache
def stored_arrays():
    with np.load(STORED) as file:
        return dict(file)


def rewritten(header=(), **arrays):
    changed = json.loads(str(stored_arrays()["header"])) | dict(header)
    np.savez("changed.npz", **stored_arrays() | {"header": json.dumps(changed)} | arrays)
    return "changed.npz"


def test_a_saved_run_comes_back_whole(iris):
    run = xorjax.train(data=iris, columns="petal length,petal width", features="poly(2)", hidden=3, test_fraction=0.2)
    run.save("run.npz")
    back = xorjax.load("run.npz")
    assert np.array_equal(back.metrics, run.metrics)
    assert np.array_equal(back.at(12.5).predict_proba(run.data.x), run.at(12.5).predict_proba(run.data.x))
    assert (back.data.classes, back.data.columns, back.settings) == (run.data.classes, run.data.columns, run.settings)
    assert str(iris.parent).encode("utf-32-le") not in Path("run.npz").read_bytes()


def test_format_1_opens():
    run = xorjax.load(STORED)
    assert (run.steps, run.model.sizes, run.model.activation) == (20, (3, 3, 1), "tanh")
    assert run.final.metrics == pytest.approx(run.metrics[-1], abs=1e-5)


def test_between_steps_the_weights_are_interpolated():
    run = xorjax.load(STORED)
    assert run.at(3.25).flat == pytest.approx(0.75 * run.weights[3] + 0.25 * run.weights[4], abs=1e-6)
    with pytest.raises(xorjax.InputError, match="0 to 20"):
        run.at(21)


def test_foreign_files_are_named_as_such():
    np.savez("other.npz", a=[1])
    np.savez("pickled.npz", header=np.array([{}], object))
    Path("cut.npz").write_bytes(STORED.read_bytes()[:-200])
    for path, cause in [
        ("other.npz", "not a run"),
        ("pickled.npz", "plain arrays"),
        ("cut.npz", "not a whole"),
        ("absent.npz", "no file"),
        (rewritten({"version": 99}), "newer xorjax"),
    ]:
        with pytest.raises(xorjax.InputError, match=cause):
            xorjax.load(path)


def with_value(name, place, value):
    array = stored_arrays()[name].copy()
    array[place] = value
    return {name: array}


@pytest.mark.parametrize(
    "damage",
    [
        {"header": {"hidden": [3.0]}},
        {"header": {"columns": ["one"]}},
        {"header": {"settings": {"l1": -1}}},
        {"header": {"diverged": "soon"}},
        {"held_out": np.arange(len(stored_arrays()["y"]))},
        {"metrics": stored_arrays()["metrics"][:-1]},
        {"metrics": stored_arrays()["metrics"][:, :3]},
        {"weights": stored_arrays()["weights"][:, 1:]},
        with_value("y", 0, -1),
        with_value("y", 0, 2),
        with_value("kept", 5, 4),
        with_value("weights", 5, np.nan),
        with_value("metrics", 5, np.inf),
        with_value("metrics", -1, np.nan),
    ],
)
def test_each_kind_of_damage_is_refused(damage):
    with pytest.raises(xorjax.InputError, match="is damaged"):
        xorjax.load(rewritten(**damage))


def test_the_metrics_are_named_in_their_stored_order():
    run = xorjax.load(STORED)
    named = np.column_stack([run.loss, run.accuracy, run.test_loss, run.test_accuracy])
    assert np.array_equal(named, stored_arrays()["metrics"])


json_values = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)
odd_arrays = st.sampled_from([np.zeros(0), np.array(1), np.array(["a"]), np.full((21, 4), np.nan), -np.ones(40, int)])


@given(st.data())
def test_a_damaged_run_is_refused_or_works(data):
    names = st.sampled_from(sorted(json.loads(str(stored_arrays()["header"]))))
    header = data.draw(st.dictionaries(names, json_values, max_size=1))
    arrays = data.draw(
        st.dictionaries(st.sampled_from(sorted(set(stored_arrays()) - {"header"})), odd_arrays, max_size=1)
    )
    with contextlib.suppress(xorjax.InputError):
        assert np.isfinite(xorjax.load(rewritten(header, **arrays)).final.metrics.loss)


@given(st.data())
def test_flipped_bytes_are_refused_or_harmless(data):
    file = io.BytesIO(STORED.read_bytes())
    file.seek(data.draw(st.integers(0, len(file.getvalue()) - 1)))
    file.write(data.draw(st.binary(min_size=1, max_size=4)))
    Path("flipped.npz").write_bytes(file.getvalue())
    with contextlib.suppress(xorjax.InputError):
        assert np.array_equal(xorjax.load("flipped.npz").weights, stored_arrays()["weights"])
