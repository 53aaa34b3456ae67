"""With more than two inputs, the colour under each point is the one that the model gives it."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LogisticRegression

from tests.helpers import checked_beats, letterings, staged
from tests.views.planes.drawing import colour_at, frame_of
from xorjax.data.dataset import Dataset
from xorjax.data.plane import OneInput
from xorjax.geometry.box import Box
from xorjax.geometry.pieces import layers_on_plane
from xorjax.model.common_plane import on_common_plane
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.strays import AGREES, stray_classes
from xorjax.model.verdict import Verdict
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, InputSpace, Multiples
from xorjax.views.parts.points import Points
from xorjax.views.planes.boundaries import Boundaries

SIZE = (1280, 1280)
BOX = Box.centred(0, 0, 1000, 1000)


def table(name):
    if isinstance(name, str):
        x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    else:
        rng = np.random.default_rng(name)
        inputs, classes = rng.integers(3, 9), 2 + name % 3
        y = np.arange(90) % classes
        x = (rng.normal(size=(classes, inputs))[y] + rng.normal(size=(90, inputs))) * 10 ** rng.uniform(-3, 3, inputs)
    return Dataset(x, y, tuple("ABCD"[: y.max() + 1]))


def linear_run(data, seed=0):
    """From random weights to scikit-learn's."""
    model = Model(data, scaled=True)
    fit = LogisticRegression().fit(model.encoded.T, data.y)
    start = Run(model, np.zeros(1), 4 * model.random_weights(seed)[None], np.zeros((1, 4))).at(0).weights
    return Run.through(model, [start, model.to_user_units([(fit.coef_.T, fit.intercept_)])])


def network_run(data):
    model = Model(data, hidden=(6,), activation="tanh", scaled=True)
    return Run(model, np.arange(2), np.array([6 * model.random_weights(seed) for seed in (0, 1)]), np.zeros((2, 4)))


def classes_under(frame, points):
    """By hue. Where the model is unsure the colour is too faint to tell, which gives -1."""
    pixels = np.array([colour_at(frame, point) for point in points]) / 255 - DARK.panel
    hues = np.array(DARK.classes[:4]) - DARK.panel
    pixels, hues = (colours - colours.mean(1, keepdims=True) for colours in (pixels, hues))
    likeness = pixels @ (hues / np.linalg.norm(hues, axis=1, keepdims=True)).T
    return np.where(likeness.max(1) > 0.08, likeness.argmax(1), -1)


@pytest.fixture
def no_markers(monkeypatch):
    monkeypatch.setattr(Points, "draw", lambda *_: None)


def assert_true_colours(frame, points, snapshot):
    """Ties are let off. So is each point that is near one of another colour, whose square may cover it."""
    predicted = snapshot.predict(snapshot.model.data.x)
    second, best = np.sort(snapshot.predict_proba(snapshot.model.data.x))[:, -2:].T
    seen = classes_under(frame, points)
    distances = abs(points[:, None] - points).max(2)
    is_alone = ~((distances < 0.17) & (predicted[:, None] != predicted)).any(1)
    judged = is_alone & (seen >= 0) & (best - second > 1e-3)
    assert judged.sum() >= 10
    assert (seen[judged] == predicted[judged]).all()


@pytest.mark.usefixtures("no_markers")
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", 0, 1, 2])
@pytest.mark.parametrize("kind", ["linear", "network", "slice"])
def test_the_pixel_under_each_point_has_the_models_colour(name, kind):
    data = table(name)
    if kind == "slice":
        data = replace(data, slice_at={2: data.x[0, 2]})
    run = network_run(data) if kind == "network" else linear_run(data)
    clock = Clock(run)
    for step in (0.3, 1):
        clock.step = step
        plane = InputSpace(clock, BOX, boundary=0, field=1, misses=0)
        plane.scatter.nearness[:] = 1
        points = np.array([plane.point(row) for row in range(len(data.y))])
        assert_true_colours(frame_of(plane, size=SIZE), points, run.at(step))


@pytest.mark.usefixtures("no_markers")
def test_so_it_has_in_each_panel_and_on_a_shared_plane():
    data = table("wine")
    runs = [linear_run(data), network_run(data)]
    clock = Clock(*runs)
    clock.step = 1
    panels = Multiples(clock, [], BOX, boundary=0, misses=0)
    frame = frame_of(panels, size=SIZE)
    for index, run in enumerate(runs):
        points = np.array([panels.c2p(*place, run=index) for place in run.data.coordinates])
        assert_true_colours(frame, points, run.final)
    shared = Boundaries(clock, BOX, boundary=0, emphasis=[0, 1])
    points = np.array([shared.point(row) for row in range(len(data.y))])
    assert_true_colours(frame_of(shared, size=SIZE), points, runs[1].final)


def test_a_shared_plane_is_that_of_the_run_that_learned_most():
    trained = linear_run(table("wine"))
    idle = Run.through(trained.model, [trained.at(0).weights] * 2)
    shared = Boundaries(Clock(idle, trained), BOX)
    drawn = trained.final.predict_proba(shared.data.on_slice(shared.data.coordinates))
    assert drawn == pytest.approx(trained.final.predict_proba(trained.data.x), abs=1e-4)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", 0, 1, 3, 4, 6, 7])
def test_a_linear_models_last_picture_is_exact(name):
    run = linear_run(table(name))
    drawn = run.final.predict_proba(run.data.on_slice(run.data.coordinates))
    assert drawn == pytest.approx(run.final.predict_proba(run.data.x), abs=1e-4)
    assert Verdict(run).ending.count(".flattened") == 0


def test_an_axis_that_is_called_a_score_is_that_score():
    run = linear_run(table("breast_cancer"))
    assert run.data.coordinates[:, 0] == pytest.approx(run.final.scores(run.data.x), abs=1e-3)
    run = linear_run(table("iris"))
    scores = run.final.scores(run.data.x)
    for values, axis in zip(run.data.coordinates.T, run.data.plane.meanings):
        assert values == pytest.approx(scores[:, axis.of] - scores[:, axis.against].mean(1), abs=1e-3)


def test_the_two_inputs_that_matter_are_found_among_noise():
    x = np.random.default_rng(0).normal(size=(300, 6))
    data = Dataset(x, (x[:, 2] * x[:, 4] > 0).astype(int))
    run = Run.by_hand(data, [[0.001, 1, 0]], "x1,x3*x5")
    assert run.data.plane.meanings == (OneInput(2), OneInput(4))


@pytest.mark.parametrize("weights", [[0, 0, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0], [1e14, 0, 0, 0]])
def test_constant_and_repeated_inputs_still_give_a_true_plane(weights):
    values = np.linspace(-1, 1, 20)
    run = Run.by_hand(Dataset(np.column_stack([values, values, np.ones(20)]), (values > 0).astype(int)), [weights])
    assert np.isfinite(run.data.extent).all()
    assert (stray_classes(run.final, np.arange(20)) == AGREES).all()


def test_a_slice_holds_fades_and_counts():
    data = replace(table("iris"), slice_at={3: 2.0})
    run = linear_run(data)
    on_slice = np.column_stack([data.x[:, :2], np.tile([np.median(data.x[:, 2]), 2], (150, 1))])
    clock = Clock(run)
    clock.step = 1
    plane = InputSpace(clock, BOX)
    scene, _ = staged(lambda scene: scene.add(plane))
    count = (run.final.predict(on_slice) != run.final.predict(data.x)).sum()
    assert str(count) in "".join("".join(map(str, text.block.text)) for text in letterings(scene.camera))
    assert plane.scatter.count_tiles(run.final) == count
    assert plane.c2p(*data.x[7, :2]) == pytest.approx(plane.point(7))
    nearness = plane.scatter.nearness[np.argsort(plane.scatter.rows)]
    assert nearness[data.y == 0].max() < 0.4 < nearness[data.y == 1].mean()


def test_runs_share_a_plane_only_if_it_suits_them_all():
    data = table("wine")
    first, second = on_common_plane([linear_run(data, seed) for seed in (0, 1)])
    assert first.data.plane is second.data.plane
    x = np.random.default_rng(0).normal(size=(200, 4))
    noise = Dataset(x, np.arange(200) % 2)
    first, second = on_common_plane([Run.by_hand(noise, [[1, 0]], features) for features in ("x1*x2", "x3*x4")])
    assert first.data.plane.meanings != second.data.plane.meanings


def test_limits_imply_the_slice():
    run = linear_run(replace(table("iris"), xlim=(4, 9)))
    assert run.data.extent[0].tolist() == [4, 9]
    assert np.array_equal(run.data.coordinates, run.data.x[:, :2])


def test_pieces_are_cut_on_the_plane_that_is_drawn():
    run = network_run(table("wine"))
    weights, biases = layers_on_plane(run.final)[0]
    places = run.data.coordinates
    (hidden,) = run.final.activations(run.data.on_slice(places))
    assert np.tanh(places @ weights + biases) == pytest.approx(hidden, abs=1e-4)


def test_the_scene_names_its_axes_and_keeps_its_layout():
    last = checked_beats("boundary", whole=True, run=linear_run(table("iris")))[-1]
    assert {"final score: C − A", "final score: B − the others’ mean", "a flat view of 4 inputs"} <= set(last.texts)
