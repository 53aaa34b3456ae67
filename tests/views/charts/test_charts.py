from functools import partial

import numpy as np
import pytest
from manim import ORIGIN
from scipy.spatial import KDTree

import xorjax
from tests.views.looking import Viewer, at_step, bounds_of, coloured, midpoints, moved, pushed_in
from xorjax.core.trainers import IN_PROCESS
from xorjax.data.builtin import wave
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.paint.colours import ramp
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import DARK
from xorjax.views import Bars, Clock, CurveFits, Graph, LossChart, Mixer, NetworkDiagram, Pictures, Templates, Timeline
from xorjax.views.charts.curve import Curve

RED = (1.0, 0.0, 0.0)
SEAM = 2  # levels by which Cairo may smooth a line differently, where the edge of a repainted patch cuts it


@pytest.fixture(scope="module")
def deep():
    return xorjax.train(data="moons", hidden="9,3", activation="tanh", lr=0.1, steps=60)


@pytest.fixture(scope="module")
def fitted():
    return xorjax.train(data=wave(), loss="squared", hidden=4, activation="tanh", steps=60)


def bars(**attributes):
    return Bars(["a", "b"], [0.4, 0.9], "heading", **attributes)


def graph(**attributes):
    return Graph([(lambda x: np.sin(6 * x), RED)], [(-3, 3), (-1.2, 1.2)], ("x", "y"), **attributes)


def pictures(**attributes):
    return Pictures(np.ones((3, 4, 4)), ["", "", ""], **attributes)


def timeline(**attributes):
    return Timeline([("1958", "The perceptron"), ("1969", "Its limits")], **attributes)


@pytest.fixture
def makers(deep, fitted):
    return {
        Bars: bars,
        Graph: graph,
        Pictures: pictures,
        Timeline: timeline,
        LossChart: lambda **attributes: LossChart(at_step(Clock(deep), 40), **attributes),
        NetworkDiagram: lambda **attributes: NetworkDiagram(Mixer(deep), **attributes),
        CurveFits: lambda **attributes: CurveFits(at_step(Clock(fitted), 60), ["four"], **attributes),
    }


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (Bars, "grown", [0.5, 0]),
        (Bars, "colour", RED),
        (Graph, "drawn", 0.5),
        (Pictures, "shown", 1),
        (Timeline, "shown", 1),
        (LossChart, "colours", [RED]),
        (NetworkDiagram, "tiles", 0),
        (NetworkDiagram, "edges", 0),
        (NetworkDiagram, "emphasis", [1, 0, 0]),
        (CurveFits, "pieces", 0),
        (CurveFits, "total", 0),
    ],
)
def test_a_keyword_draws_what_setting_the_attribute_does(makers, kind, name, value):
    viewer = Viewer(160, 96)
    view = makers[kind]()
    usual = viewer.frame(view)
    setattr(view, name, value)
    changed = viewer.frame(view)
    assert (changed != usual).any()
    assert abs(Viewer(160, 96).frame(makers[kind](**{name: value})) - changed).max() <= SEAM


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [(Bars, "grown", 0), (Pictures, "images", 0), (NetworkDiagram, "emphasis", 0), (LossChart, "colours", RED)],
)
def test_a_change_in_place_is_drawn(makers, kind, name, value):
    viewer = Viewer(160, 96)
    view = makers[kind]()
    before = viewer.frame(view)
    getattr(view, name)[0] = value
    after = viewer.frame(view)
    assert (after != before).any()
    assert abs(after - Viewer(160, 96).frame(view)).max() <= SEAM


def test_a_bar_is_where_its_pixels_are():
    viewer = Viewer()
    view = moved(bars(grown=[0, 0.7], colour=RED))
    painted = coloured(viewer.frame(view), RED, within=90)
    assert viewer.bounds(view.bar(1)) == pytest.approx(bounds_of(painted), abs=1)


def test_a_picture_is_where_its_pixels_are():
    viewer = Viewer()
    view = moved(pictures(accented=[2]))
    assert viewer.bounds(view.tile(2)) == pytest.approx(bounds_of(coloured(viewer.frame(view), DARK.accent)), abs=1)


def test_a_template_is_where_its_weights_are_drawn():
    data = Dataset(np.random.default_rng(0).normal(size=(30, 4)), np.arange(30) % 3, classes=("a", "b", "c"))
    weights = np.zeros((4, 3))
    weights[:, 1] = 1
    run = xorjax.train(data=data, hidden=0, steps=1)
    run.weights[0] = np.append(weights, np.zeros(3))
    viewer = Viewer()
    view = moved(Templates(Clock(run), run, ""))
    assert viewer.bounds(view.tile(1)) == pytest.approx(bounds_of(coloured(viewer.frame(view), DARK.accent)), abs=1)


def test_an_event_holds_what_appears_with_it():
    viewer = Viewer()
    view = moved(timeline(shown=1))
    before = viewer.frame(view)
    view.shown = 2
    assert viewer.bounds(view.event(1)) == pytest.approx(bounds_of((viewer.frame(view) != before).any(2)), abs=3)


def test_a_unit_is_where_its_tile_is(deep):
    viewer = Viewer()
    view = moved(NetworkDiagram(Mixer(deep), edges=0, tiles=0, emphasis=[0, 1, 0]))
    before = viewer.frame(view)
    view.tiles = 1
    changed = (viewer.frame(view) != before).any(2)
    first_layer = [viewer.bounds(view.unit(unit, layer=0)) for unit in view.units[0]]
    middle = int(first_layer[0][2]) + 3
    assert first_layer[0][:2] == pytest.approx(bounds_of(changed[:, :middle])[:2], abs=1.5)
    assert first_layer[-1][2:] == pytest.approx(bounds_of(changed[:, :middle])[2:], abs=1.5)
    changed[:, :middle] = False
    assert viewer.bounds(view.unit(1)) == pytest.approx(bounds_of(changed), abs=1.5)


def test_inputs_and_outputs_are_where_their_nodes_are(deep):
    viewer = Viewer()
    view = moved(NetworkDiagram(Mixer(deep), edges=0))
    inked = ~coloured(viewer.frame(view), DARK.background)
    for node in (view.input(0), view.input(1), view.output(0)):
        left, top, right, bottom = viewer.bounds(node).round().astype(int)
        around = inked[top - 3 : bottom + 3, left - 3 : right + 3]
        assert bounds_of(around) == pytest.approx([3, 3, 3 + right - left, 3 + bottom - top], abs=1)
    assert view.input(0).get_y() > view.input(1).get_y()


def test_coordinates_land_on_the_curves(deep, fitted):
    viewer = Viewer(960, 540)
    sine = moved(graph())
    assert viewer.shows(sine, sine.c2p(1, np.sin(6)), RED)
    assert not viewer.shows(sine, sine.c2p(1, np.sin(6) + 0.9), RED)
    chart = moved(LossChart(at_step(Clock(deep), 40)))
    assert viewer.shows(chart, chart.c2p(20, deep.loss[20]), DARK.accent)
    assert not viewer.shows(chart, chart.c2p(55, deep.loss[55]), DARK.accent)
    fits = moved(CurveFits(at_step(Clock(fitted, fitted), 60), ["a", "b"]))
    on_the_fit = fits.c2p(1, fitted.final.scores([[1]])[0], panel=1)
    assert viewer.shows(fits, on_the_fit, DARK.accent)
    assert on_the_fit[0] > fits.get_x()
    assert fits.point(7) == pytest.approx(fits.c2p(fitted.data.x[7, 0], fitted.data.y[7]))


def test_the_head_follows_training(deep):
    shorter = xorjax.train(data="moons", hidden=0, steps=20)
    clock = Clock(deep, shorter)
    chart = moved(LossChart(clock, colours=[RED, DARK.accent]))
    for step in (10, 45):
        clock.step = step
        assert chart.head() == pytest.approx(chart.c2p(step, deep.loss[step]))
        assert Viewer().shows(chart, chart.head(), RED)
    assert chart.head(1) == pytest.approx(chart.c2p(20, shorter.loss[20]))
    assert chart.head(shorter) == pytest.approx(chart.head(1))


@pytest.mark.parametrize(
    ("kind", "ask", "message"),
    [
        (Bars, lambda view: view.bar(2), "no bar '2'; choose from 0 to 1"),
        (Bars, lambda view: view.bar(0.5), "no bar '0.5'"),
        (Pictures, lambda view: view.tile(-4), "no tile '-4'"),
        (Timeline, lambda view: view.event("1958"), "no event '1958'"),
        (Graph, lambda view: view.c2p(np.nan, 0), "takes finite numbers"),
        (LossChart, lambda view: view.head(1), "no run '1'"),
        (LossChart, lambda view: view.c2p(-2, 0), "no step -2"),
        (CurveFits, lambda view: view.c2p(0, 0, panel=1), "no panel '1'"),
        (NetworkDiagram, lambda view: view.unit(0, layer=2), "no hidden layer '2'"),
        (NetworkDiagram, lambda view: [view.unit(unit, layer=0) for unit in range(9)], "does not show unit"),
        (NetworkDiagram, lambda view: view.output(1), "no output '1'"),
    ],
)
def test_a_bad_place_is_refused(makers, kind, ask, message):
    with pytest.raises(InputError, match=message):
        ask(makers[kind]())


@pytest.mark.parametrize("make", [LossChart, partial(CurveFits, labels=["a"])], ids=["LossChart", "CurveFits"])
def test_a_picked_run_looks_as_it_does_alone(fitted, make):
    other = xorjax.train(data=wave(), loss="squared", hidden=2, activation="relu", steps=60)
    alone = Viewer().frame(make(at_step(Clock(other), 60)))
    for run in (1, other):
        assert np.array_equal(Viewer().frame(make(at_step(Clock(fitted, other), 60), run=run)), alone)


def test_a_close_up_graph_has_no_facets():
    view = graph()
    x = np.linspace(-3, 3, 200_001)
    true_curve = KDTree(view.axes(np.column_stack([x, np.sin(6 * x)])))
    gaps, _ = true_curve.query(midpoints(pushed_in(view, (400, 200)), RED))
    assert 6 * gaps.max() < 0.25


def test_a_close_up_fit_follows_the_network_between_the_data():
    x = np.linspace(-3, 3, 48)[:, None]
    data = Dataset(x, np.sin(2 * x[:, 0]), classes=())
    run = xorjax.train(data=data, loss="squared", hidden=4, activation="tanh", steps=60)
    view = CurveFits(at_step(Clock(run), 60), ["four"], pieces=0)
    axes = view.panels[0].fit
    drawn = midpoints(pushed_in(view, (400, 200)), DARK.accent)
    drawn = drawn[drawn[:, 1] > axes.box.top]  # not the key
    along = axes.inverse(drawn)[:, :1]
    assert 6 * abs(axes(np.column_stack([along, run.final.scores(along)])) - drawn).max() < 0.5


def test_a_close_up_curve_shows_the_steps_that_thinning_left_out():
    values = np.random.default_rng(0).uniform(0, 50, 400)
    curve = Curve(values, lambda steps, values: np.column_stack([steps / 4, values]), most_points=100)

    class Chart:
        def draw_still(self, pen):
            pass

        def draw(self, pen):
            curve.draw(pen, 399, curve.head(100), RED, 2)

    assert midpoints(pushed_in(Chart(), (0, 0)), RED)[:399, 1] == pytest.approx((values[1:] + values[:-1]) / 2)


def test_a_close_up_tile_has_the_units_own_output_at_each_pixel():
    run = xorjax.train(data="moons", hidden="9,3", activation="tanh", lr=0.1, steps=60)
    run.weights[-1] *= 8  # steep, so that a blur would show
    view = NetworkDiagram(at_step(Mixer(run), 60), edges=0).scale(48)
    view.shift(ORIGIN - view.unit(0).get_center())
    viewer = Viewer()
    frame = viewer.frame(view)
    left, top, right, bottom = viewer.bounds(view.unit(0))
    rows, columns = np.indices(frame.shape[:2]) + 0.5
    shares = np.dstack([(columns - left) / (right - left), (bottom - rows) / (bottom - top)]).reshape(-1, 2)
    output = run.final.activations(run.data.extent[:, 0] + shares * np.ptp(run.data.extent, axis=1))[-1][:, 0]
    expected = 255 * ramp(DARK.panel, DARK.unit(0), 0.85 * (output + 1) / 2)
    inside = (abs(shares - 0.5) < 0.47).all(1)
    on_the_line = coloured(frame, DARK.unit(0), within=4).ravel()
    assert (on_the_line & inside).sum() > 500
    errors = abs(frame.reshape(-1, 3) - expected).max(1)[inside & ~on_the_line]
    assert (errors > 4).mean() < 0.009  # the line's soft edges


@pytest.mark.parametrize(
    "changes",
    [{"lr": 2, "weights": [0, 0, 0]}, {"lr": 0.1, "weights": [40, 40, 40]}, {"lr": 30, "loss": "squared"}],
    ids=["rare class", "wild start", "blow-up"],
)
def test_a_loss_curve_is_whole(changes):
    rows = np.random.default_rng(0).normal(size=(200, 2))
    settings = {"data": (rows, np.arange(200) < 5), "hidden": 0, "optimizer": "sgd", "steps": 300}
    calm = xorjax.train(**settings, loss=changes.get("loss", "cross-entropy"), lr=0.1)
    recipe = Recipe.build("boundary", **settings, **changes)
    run = IN_PROCESS.fit(recipe.experiment, recipe.model)
    chart = LossChart(Clock(calm, run))
    plot = chart.axes.box
    for curve in chart.curves:
        assert plot.top <= curve.places[:, 1].min() <= curve.places[:, 1].max() <= plot.bottom
    alone = LossChart(Clock(run))
    assert alone.curves[0].places[:, 1].min() >= alone.axes.box.top
    assert chart.c2p(0, run.loss[0]) == pytest.approx(chart.head(1))
    assert np.ptp(chart.curves[0].places[:, 1]) > plot.height / 10  # the calm run is not flattened


@pytest.mark.parametrize("measure", ["accuracy", "los"])
def test_a_chart_refuses_a_measure_that_it_does_not_have(measure):
    run = xorjax.train(data="moons", hidden=0, steps=2, test_fraction=0.3)
    with pytest.raises(InputError, match=f"unknown measure '{measure}'"):
        LossChart(Clock(run), measure=measure)


@pytest.mark.parametrize("span", [(2, 5), (-5, -2)])
def test_a_graph_that_leaves_out_zero_keeps_its_upright_axis_on_the_plot(span):
    view = Graph([(np.sin, RED)], [span, (-1, 1)], ("x", "y"))
    across = midpoints(pushed_in(view, (0, 0), times=1), DARK.rule)[:, 0]
    plot = view.axes.box
    assert sorted(across) == pytest.approx([plot.left, plot.x])


def test_templates_take_a_run_by_its_index():
    data = Dataset(np.eye(4), np.array([0, 1, 0, 1]))
    runs = [xorjax.train(data=data, hidden=0, steps=1, seed=seed) for seed in (0, 1)]
    assert Templates(Clock(*runs), 1, "").run is runs[1]
