"""The explorer's answers, without a browser."""

import asyncio
import json
import mimetypes
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import xorjax
from xorjax.cli.arguments import parse
from xorjax.errors import InputError
from xorjax.explorer import server
from xorjax.explorer.exports import Exports
from xorjax.explorer.mistakes import for_page
from xorjax.explorer.session import Session
from xorjax.explorer.setup import USUAL_STATE, Setup
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.recipe import Recipe
from xorjax.views import Equation

SMALL = {"width": 480, "height": 320, "density": 0.5}
PETALS = "petal length,petal width"


def about(session, state, gesture=None):
    return session.respond(SMALL | state, gesture)[1]


def bookmark(setup):
    """The address that the page writes when it opens."""
    state = setup.first_state | setup.read({}).stamps
    return {name: text for name, text in state.items() if text != USUAL_STATE[name]} | {"others": "usual"}


def mistake(session, state):
    with pytest.raises(InputError) as caught:
        about(session, state)
    return for_page(caught.value)


def test_clicks_land_where_the_picture_says_and_leave_its_scale():
    session = Session(Setup({"data": "and"}))
    regions = about(session, {"weights": "0,0,-3"})["regions"]
    left, top, width, height = regions["weights"]
    click = ["weights", left + 0.625 * width, top + 0.375 * height]
    assert about(session, {"weights": "0,0,-3"}, click)["changes"]["weights"] == "2,2,-3"
    once = about(session, {"weights": "-29,0,-3"}, click)["changes"]
    assert about(session, once, click)["changes"]["weights"] == once["weights"] == "8,8,-3"
    left, top, width, _ = regions["loss"]
    assert [about(session, {}, ["loss", x, top])["changes"]["step"] for x in (left, left + width)] == ["0", "600"]


@pytest.mark.parametrize("hidden", ["0", "2,2"])
def test_each_slider_sets_the_weight_that_it_shows_in_the_users_units(iris, hidden):
    session = Session(Setup({"data": str(iris), "columns": PETALS, "hidden": hidden, "init": "he", "steps": 0}))
    before = about(session, {})["sliders"]
    for index in np.random.default_rng(0).choice(len(before), 4, replace=False).tolist():
        answer = about(session, {}, ["slide", index, 1.5])
        wanted = [1.5 if place == index else slider["value"] for place, slider in enumerate(before)]
        assert [slider["value"] for slider in answer["sliders"]] == pytest.approx(wanted, abs=1e-5)
        assert answer["sliders"][index]["text"] == "1.5"
        if before[index]["label"] != "score at the mean":
            assert float(answer["changes"]["weights"].split(",")[index]) == pytest.approx(1.5)


@pytest.mark.parametrize(
    ("state", "scene"),
    [
        ({"data": "moons", "weights": "-1,2,0", "lr": "0.2", "init": "he"}, "boundary"),
        ({"data": "xor-noisy", "features": "x1,x2,x1*x2", "loss": "mse", "xlim": "-3,3"}, "lift"),
        ({"hidden": "3,2", "optimizer": "sgd", "activation": "leaky-relu", "scale": "no"}, "hidden-units"),
        ({"columns": "1,2,4", "slice": "petal width=1.5", "classes": 'setosa,"virginica=a, b"'}, "boundary"),
        ({"columns": "petal width", "view": "surface"}, "boundary"),
        ({"data": "and", "view": "surface"}, "descent"),
    ],
)
def test_the_command_trains_the_run_on_screen(iris, state, scene):
    session = Session(Setup({"data": str(iris), "columns": PETALS, "l2": "0.01", "steps": 20}))
    options = parse(shlex.split(about(session, state | {"step": 1})["command"])[1:]).options
    recipe = Recipe.build(options.pop("scene"), **options)
    shown = session.board(session.read(SMALL | state | {"step": 1})).clock.run
    trained = xorjax.train(**recipe.experiment.settings())
    assert recipe.scene.name == scene
    assert np.array_equal(trained.weights, shown.weights)
    for name in ("classes", "xlim", "slice_at"):
        assert getattr(trained.data, name) == getattr(shown.data, name)
    assert not list(Path().glob("renders"))


def test_a_bookmark_takes_nothing_from_another_command_line():
    options = {"noise": "0.3", "points": "50", "l2": "1e-05", "test_fraction": "0.25", "axes": "a,b", "scale": True}
    made_with = Setup(options)
    opened_with = Setup({"noise": "0.1", "l1": "0.5", "hidden": "4", "batch_size": "8", "theme": "light"})
    reopened = opened_with.read(opened_with.completed(bookmark(made_with)))
    assert (reopened.experiment, reopened.viewpoint.theme) == (Experiment(**options), "dark")


def test_every_experiment_option_has_a_field():
    fields = re.findall(r'<(?:input|select)[^>]* name="(\w+)"', (server.PAGE / "index.html").read_text("utf-8"))
    assert set(Experiment.names()) <= set(fields) <= set(USUAL_STATE)


def test_a_bookmark_says_which_file_it_lacks(iris):
    made_with = bookmark(Setup({"data": str(iris)}))
    Path("other.csv").write_bytes(iris.read_bytes())
    for options in ({"data": "other.csv", "columns": PETALS}, {}):
        session = Session(Setup(options))
        state = session.setup.completed(made_with) | {"columns": PETALS, "steps": "0"}
        error = mistake(session, state)
        assert "made for 'iris.csv'" in error["error"]
        assert about(session, state | error["remedy"]["changes"])["summary"]


def test_own_words_and_theme_are_drawn_and_follow_their_files():
    Path("words.toml").write_text('language = "de"\n[common.labels]\nloss = "Verlust"')
    Path("theme.toml").write_text('background = "#102030"')
    session = Session(Setup({"theme": "theme.toml", "captions": "words.toml", "steps": 0}))
    first = about(session, {})
    assert first["command"].endswith("--theme theme.toml --captions words.toml")
    assert b">Verlust<" in session.still(SMALL, "svg")
    Path("theme.toml").write_text('background = "#201000"  # edited')
    remedy = mistake(session, first["changes"])["remedy"]
    assert about(session, remedy["changes"])["colours"]["background"] == "#201000"


@pytest.mark.parametrize(
    ("state", "field"),
    [
        ({"seed": "stuck"}, "seed"),
        ({"test_fraction": "2"}, "test_fraction"),
        ({"columns": "petal length,stem"}, "columns"),
        ({"classes": "setosa,rose"}, "classes"),
        ({"weights": "1,2"}, "weights"),
        ({"scale": "maybe"}, "scale"),
        ({"steps": "9999999", "hidden": "64"}, "steps"),
    ],
)
def test_an_error_knows_its_field(iris, state, field):
    assert field in mistake(Session(Setup({"data": str(iris), "columns": PETALS})), state)["fields"]


@pytest.mark.parametrize("size", [(770, 690), (390, 480), (590, 310), (1530, 970), (200, 900)])
def test_the_equation_keeps_its_terms(size):
    session = Session(Setup({"features": "x1,x2,x1*x2", "weights": "-1,-1,-5,-1"}))
    board = session.board(session.read(dict(zip(("width", "height"), size))))
    (equation,) = (view for view in board.views if isinstance(view, Equation))
    assert len(equation.factors) == 3


def test_a_script_is_a_script_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    app = server.application(Session(Setup({})), 80, Exports(Path()))
    scope = {"type": "http", "method": "HEAD", "path": "/page/explore.js", "headers": [(b"host", b"localhost:80")]}
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(app(scope, asyncio.Event().wait, send))
    assert dict(sent[0]["headers"])[b"content-type"].startswith(b"text/javascript")


def test_a_clip_is_withheld_if_the_file_was_edited_meanwhile(iris):
    setup = Setup({"data": str(iris)})
    stamps = setup.read({}).stamps
    iris.write_text(iris.read_text() + "1,1,1,1,setosa\n")

    async def lines():
        return [line async for line in Exports(Path()).render(["--version"], "gif", lambda: setup.read(stamps))]

    assert "iris.csv has changed" in json.loads(asyncio.run(lines())[-1])["error"]
