"""With one input, `boundary` draws a curve over the points."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

import xorjax
from tests.helpers import checked_beats
from tests.views.looking import polylines
from xorjax.errors import InputError
from xorjax.explorer.session import Session
from xorjax.explorer.setup import Setup
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Path, Stamps
from xorjax.recipe.recipe import Recipe
from xorjax.views import Clock, InputCurve
from xorjax.views.parts.response_curves import CURVE_WIDTH, THRESHOLD_WIDTH
from xorjax.views.planes.input_curve import GAP_WIDTH

CONVERGED = 4000  # steps


def hours(seed=0, points=40, classes=2, places=0):
    rng = np.random.default_rng(seed)
    y = np.arange(points) % classes
    return (3 + 2 * y + rng.normal(0, 1.4, points)).round(places)[:, None], y


def at_the_end(run, **attributes):
    clock = Clock(run)
    clock.step = run.steps
    return InputCurve(clock, **attributes)


def strokes(view):
    pen = Pen(view.theme)
    view.draw(pen)
    return pen.strokes


def drawn(view, width):
    """The lines of this width, in the data's units."""
    paths = [stroke for stroke in strokes(view) if isinstance(stroke, Path) and stroke.width == width]
    return [view.axes.inverse(line) for path in paths for line in polylines(path)]


@pytest.mark.parametrize("seed", range(3))
def test_the_curve_the_threshold_and_the_misses_are_scikit_learns(seed):
    x, y = hours(seed)
    fit = LogisticRegression(C=np.inf, tol=1e-9).fit(x, y)
    view = at_the_end(xorjax.train(data=(x, y), seed=seed, steps=CONVERGED))

    (curve,) = drawn(view, CURVE_WIDTH)
    assert curve[:, 1] == pytest.approx(fit.predict_proba(curve[:, :1])[:, 1], abs=0.003)
    (threshold,) = drawn(view, THRESHOLD_WIDTH)
    assert threshold[:, 0] == pytest.approx(-fit.intercept_[0] / fit.coef_[0, 0], abs=0.01)
    starts, ends = np.array(drawn(view, GAP_WIDTH)).transpose(1, 0, 2)
    assert set(map(tuple, starts.round(6))) == set(zip(x[:, 0], y))
    assert ends[:, 1] == pytest.approx(fit.predict_proba(starts[:, :1])[:, 1], abs=0.003)

    rings = next(stroke for stroke in strokes(view) if isinstance(stroke, Stamps) and stroke.marks[-1].dashed)
    ringed = view.axes.inverse(np.frombuffer(rings.places).reshape(-1, 4)[:, :2])
    is_wrong = fit.predict(x) != y
    assert set(map(tuple, ringed.round(6))) == set(zip(x[is_wrong, 0], y[is_wrong]))


def test_each_of_three_classes_has_its_softmax_curve():
    x, y = hours(points=90, classes=3)
    fit = LogisticRegression(C=np.inf, tol=1e-9).fit(x, y)
    curves = np.array(drawn(at_the_end(xorjax.train(data=(x, y), steps=CONVERGED)), CURVE_WIDTH))
    assert pytest.approx(fit.predict_proba(curves[0, :, :1]), abs=0.01) == curves[..., 1].T


@pytest.mark.parametrize(("loss", "low"), [("mse", 0), ("squared", -1)])
def test_a_squared_error_draws_the_least_squares_line(loss, low):
    x, y = hours()
    targets = np.where(y, 1, low)
    view = at_the_end(xorjax.train(data=(x, y), loss=loss))
    (line,) = drawn(view, CURVE_WIDTH)
    assert line[:, 1] == pytest.approx(LinearRegression().fit(x, targets).predict(line[:, :1]), abs=0.005)
    assert view.point(1) == pytest.approx(view.c2p(x[1, 0], targets[1]))
    assert view.mark(0).get_center() == pytest.approx(view.c2p(x[0, 0], targets[0]))


def test_a_cubic_has_a_threshold_at_each_root():
    x, y = hours()
    run = xorjax.train(data=(x, y), features="poly(3)", weights="31,-10,1,-30", steps=0)  # (x - 2)(x - 3)(x - 5)
    assert [line[0, 0] for line in drawn(at_the_end(run), THRESHOLD_WIDTH)] == pytest.approx([2, 3, 5], abs=0.001)


def test_the_numbers_count_the_points_at_each_place():
    x = np.repeat([0, 0, 1, 1], [30, 7, 1, 12])[:, None]
    y = np.repeat([0, 1, 0, 1], [30, 7, 1, 12])
    view = at_the_end(xorjax.train(data=(x, y), steps=0))
    numbers = {(text, round(view.axes.inverse((across, 0))[0]), side) for text, across, side, _ in view.rug.numbers}
    assert numbers == {("30", 0, -1), ("7", 0, 1), ("12", 1, 1)}


def test_bars_are_in_proportion_to_the_points_that_they_count():
    x, _ = hours(points=5000, places=3)
    y = (np.arange(5000) % 10 == 0).astype(int)
    bars = at_the_end(xorjax.train(data=(x, y), steps=0)).rug.bars
    heights = [sum(bar.height for own, bar, _ in bars if own == label) for label in (0, 1)]
    assert heights[0] / heights[1] == pytest.approx(9)


@pytest.mark.parametrize(
    ("size", "classes", "options", "axis"),
    [
        ("640x360", 2, {"test_fraction": 0.25}, "probability of class 1"),
        ("360x360", 2, {"loss": "perceptron", "xlim": "50,60"}, "score for class 1, not a probability"),
        ("360x640", 3, {"hidden": 4, "theme": "light"}, "probability of each class"),
    ],
)
def test_the_beats_keep_their_names_and_the_axis_says_what_the_curve_is(size, classes, options, axis):
    ends = checked_beats("boundary", size, data=hours(classes=classes), steps=60, **options)
    assert [end.name for end in ends][:3] == ["data", "start", "train"]
    assert any(text.startswith(axis) for text in ends[-1].texts)


def test_one_input_gets_logistic_regression_unless_a_network_is_asked_for():
    assert Recipe.build("boundary", data=hours()).model.hidden == ()
    assert Recipe.build("boundary", data=hours(), activation="tanh").model.hidden == (8,)
    assert Recipe.build("boundary", data="moons").model.hidden == (8,)


@pytest.mark.parametrize("scene", ["compare", "lift", "weight-space", "hidden-units", "fold", "depth", "seeds"])
def test_other_scenes_name_the_one_that_shows_one_input(scene):
    with pytest.raises(InputError, match="the boundary scene shows one"):
        Recipe.build(scene, data=hours()).check()


def test_the_explorer_shows_one_input():
    np.savetxt("hours.csv", np.column_stack(hours()), fmt="%g", delimiter=",", header="hours,passed", comments="")
    session = Session(Setup({"data": "hours.csv"}))
    picture, about = session.respond({"width": 640, "height": 400, "hidden": "4"}, ["play", 1])
    assert picture.startswith(b"\xff\xd8")
    assert about["command"].startswith("xorjax render boundary --data hours.csv --hidden 4")
