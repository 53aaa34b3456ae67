import shlex
from importlib.metadata import version

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xorjax.cli import main
from xorjax.cli.arguments import parse


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("", {}),
        ("--weights -1,2,0 --lr=.5", {"weights": "-1,2,0", "lr": ".5"}),
        ("--vary hidden 2 4 8,8 -o a.gif", {"vary": ["hidden", "2", "4", "8,8"], "output": "a.gif"}),
        ("--vary weights -1,2,0 -.5,0,1 --split", {"vary": ["weights", "-1,2,0", "-.5,0,1"], "split": True}),
        ("--voice", {"voice": True}),
        ("--voice --no-title", {"voice": True, "no_title": True}),
        ("--voice takes", {"voice": "takes"}),
        ("--scale", {"scale": True}),
        ("--no-scale", {"scale": False}),
        ("-oa.gif --features=-x1,x2", {"output": "a.gif", "features": "-x1,x2"}),
        ("--title '-1 or --vary' --label ''", {"title": "-1 or --vary", "label": ""}),
        ("--title '--and so on'", {"title": "--and so on"}),
        ("--seed 1 --seed 2", {"seed": "2"}),
    ],
)
def test_only_what_was_typed_reaches_the_command(typed, options):
    assert parse(["render", "lift", *shlex.split(typed)]).options == {"scene": "lift", **options}


def test_a_name_after_two_dashes_is_never_a_flag():
    request = parse(["rerun", "--json", "--vary", "lr", "1", "2", "--", "--odd.mp4"])
    assert request.options == {"file": "--odd.mp4", "vary": ["lr", "1", "2"]}
    assert request.as_json


@given(st.lists(st.text().filter(lambda word: not word.startswith("-")), min_size=1))
def test_varied_words_arrive_whole(words):
    assert parse(["seeds", "--vary", *words, "--csv"]).options == {"vary": words, "csv": True}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--versoin", "Did you mean '--version'"),
        ("--", "Missing command"),
        ("train -hidden 4", "Did you mean '--hidden'"),
        ("train --no-scal=1", "Did you mean '--no-scale'"),
        ("train --zzz", "unknown option '--zzz'. See xorjax train --help."),
        ("train -o --json", "-o needs a value"),
        ("train --steps", "--steps needs a value"),
        ("seeds --vary --csv", "--vary needs a value"),
        ("seeds --csv=yes", "--csv"),
        ("export run.npz", "--output"),
    ],
)
def test_a_mistake_takes_one_line(capsys, typed, cause):
    assert main(shlex.split(typed)) == 2
    out, error = capsys.readouterr()
    assert cause in error
    assert (out, error.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    ("typed", "in_order"),
    [
        ("", ["list", "render", "rerun", "explore"]),
        ("-h", ["list", "render", "rerun", "explore"]),
        ("--version", [f"xorjax {version('xorjax')}\n"]),
        ("render --help", ["SCENE", "--json", "Experiment:", "--no-scale", "Many runs:", "--vary", "Output:", "-o,"]),
    ],
)
def test_help_goes_to_stdout(capsys, typed, in_order):
    assert main(shlex.split(typed)) == 0
    out = capsys.readouterr().out
    assert sorted(in_order, key=out.index) == in_order
