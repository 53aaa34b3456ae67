"""The lift scene on three measured inputs: each point is on its true side, and the result is the run's."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import xorjax
from tests.helpers import checked_beats
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.model.run import Run
from xorjax.model.verdict import Verdict
from xorjax.recipe.recipe import Recipe
from xorjax.views import Box, Clock, FeatureSpace, MeasuredSpace
from xorjax.views.by_scene.lift.gain import gain_of
from xorjax.views.spaces.measured_data import first_two

UNITS = np.array([6, 0.002, 9000])
CENTRE = np.array([1995, 0.03, 52000])


def table(shift, share=0.5, count=200, seed=0):
    """Two clouds, off-centre and of very different scales, that are `shift` spreads apart."""
    rng = np.random.default_rng(seed)
    y = (np.arange(count) < share * count).astype(int)
    return (rng.normal(size=(count, 3)) + np.outer(y, shift)) * UNITS + CENTRE, y


def fitted(x, y):
    """Scikit-learn's weights and bias in the table's units, and its predictions."""
    scaler = StandardScaler().fit(x)
    model = LogisticRegression(C=1e4).fit(scaler.transform(x), y)
    weights = model.coef_[0] / scaler.scale_
    return [*weights, model.intercept_[0] - weights @ scaler.mean_], model.predict(scaler.transform(x))


@settings(max_examples=15)
@given(
    st.integers(0, 99), st.sampled_from([(2, 0, 0), (0, 0, 3), (1, -2, 1), (-1, 1, -3)]), st.sampled_from([600, 1400])
)
def test_edge_on_each_point_is_drawn_on_the_side_that_scikit_learn_gives_it(seed, shift, width):
    x, y = table(shift, seed=seed)
    weights, predicted = fitted(x, y)
    space = MeasuredSpace(Clock(Run.by_hand(Dataset(x, y), [weights])), Box(0, 0, width, 800), perspective=0)
    space.set(**space.edge_on()._asdict())
    outline = space.lens(space.cutting_plane().outline())[:, :2]
    _, (_, thickness), (_, across) = np.linalg.svd(outline - outline.mean(0))
    assert thickness < 0.01  # pixels
    distances = (space.carried(x) - outline.mean(0)) @ across
    is_clear = abs(distances) > 0.5
    assert is_clear.mean() > 0.9
    assert len(set((distances > 0)[is_clear] == predicted[is_clear])) == 1


def test_the_ticks_are_in_the_tables_units():
    x, y = table((1, 1, 1))
    space = MeasuredSpace(Clock(Run.by_hand(Dataset(x, y), [[0, 0, 1, -52000]])))
    for index, axis in enumerate(space._axes):
        places, labels = zip(*axis.marks())
        points = np.tile(CENTRE, (len(labels), 1))
        points[:, index] = [float(label.replace(",", "")) for label in labels]
        assert len(labels) >= 2
        assert space.embed(points)[:, index] / (1, 1, 0.8)[index] == pytest.approx(places)
    assert space.c2p(*x[7]) == pytest.approx(space.point(7))


@pytest.mark.parametrize(("view", "inputs", "features"), [(MeasuredSpace, 3, None), (FeatureSpace, 2, "x1,x2,x1*x2")])
def test_just_the_points_within_the_limits_are_drawn(view, inputs, features):
    x = np.random.default_rng(0).normal(size=(60, inputs))
    data = Dataset(x, np.arange(60) % 2, xlim=(-0.5, 3), ylim=(-3, 0.5))
    space = view(Clock(Run.by_hand(data, [[1, 1, 1, 0]], features)))
    drawn = np.isfinite(space._points()).all(1)
    assert set(space.scatter.rows[drawn]) == {row for row in range(60) if x[row, 0] > -0.5 and x[row, 1] < 0.5}
    assert abs(space._points()[drawn]).max() <= 1


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        (table((1, 0, 12)), {}, "separates"),
        (table((12, 0, 1)), {}, "needless"),
        (table((1, 0, 2)), {}, "gain"),
        (table((1, 1, 0)), {}, "nothing"),
        (table((1, 0, 2), share=0.1), {}, "rare"),
        (table((1, 0, 3)), {"test_fraction": 0.3}, "tested-gain"),
        (table((12, 0, 0)), {"test_fraction": 0.3}, "tested-nothing"),
        (table((1, 0, 2)), {"steps": 0}, None),
    ],
)
def test_what_the_third_input_gained(data, options, expected):
    run = xorjax.train(data=data, scale=True, **options)
    line = xorjax.train(data=first_two(run.data), scale=True)
    assert gain_of(Verdict(run), Verdict(line)) == expected


@pytest.mark.parametrize("size", ["640x360", "360x640"])
def test_two_species_of_iris(size):
    frame = load_iris(as_frame=True).frame
    frame.to_csv("iris.csv", index=False)
    names = list(frame.columns[:3])
    ends = checked_beats("lift", size, whole=True, data="iris.csv", columns=names, label="target", classes="1,2")
    assert [end.name for end in ends] == ["flat", "lift", "plane", "train", "edge-on", "result"]
    x, y = frame[names].to_numpy()[50:], frame["target"].to_numpy()[50:]
    before = np.mean(fitted(x[:, :2], y)[1] == y)
    assert f"against {before:.0%} without it" in ends[-1].caption
    written = " ".join(ends[3].texts)
    assert all(f"x{number}  {name}" in written for number, name in zip("₁₂₃", names))


def test_the_defaults_for_two_inputs_give_way():
    x, y = table((1, 1, 1))
    np.savez("three.npz", X=x, y=y)
    for options in ({"data": (x, y)}, {"data": "three.npz", "columns": "X1,X2,X3", "label": "y"}):
        experiment = Recipe.build("lift", **options).experiment
        assert (experiment.features, experiment.seed) == (None, 0)
    assert Recipe.build("lift", data=(x[:, :2], y)).experiment.features == "x1,x2,x1*x2"


@pytest.mark.parametrize(
    ("inputs", "options", "cause"),
    [
        (4, {}, "two or three input"),
        (3, {"features": "x1,x2,x1*x3"}, "no --features"),
        (3, {"slice": "x3=0"}, "--slice"),
    ],
)
def test_what_it_cannot_show_is_refused(inputs, options, cause):
    x = np.random.default_rng(0).normal(size=(20, inputs))
    with pytest.raises(InputError, match=cause):
        Recipe.build("lift", data=(x, np.arange(20) % 2), **options).check()
