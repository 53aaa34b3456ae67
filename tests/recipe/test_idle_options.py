import shlex

import pytest

import xorjax
from xorjax.cli import main

STILL = "--size 160x96 --format png"


@pytest.mark.parametrize(
    ("command", "idle"),
    [
        ("train --activation tanh --steps 2", "--activation"),
        ("train --data xor --data-seed 3 --steps 2", "--data-seed"),
        ("train --lr 0.1 --steps 0", "--lr"),
        ("train --weights 1,1,0 --seed 2 --steps 2", "--seed"),
        ("seeds --seeds 2 --steps 2 --vary activation relu tanh", "--activation"),
        (f"render boundary --hidden 0 --activation tanh --steps 2 {STILL}", "--activation"),
        (f"render boundary --steps 2 --quality 4k {STILL}", "--quality"),
        ("train --data-seed 3 --hidden 2 --activation tanh --steps 2", None),
        (f"render compare --activation relu --vary hidden 0 2 --steps 2 {STILL}", None),
        (f"render approximate --activation relu --steps 2 {STILL}", None),
    ],
)
def test_an_option_that_changes_nothing_is_named(command, idle, caplog):
    assert main(shlex.split(command)) == 0
    warned = [message.split()[0] for message in caplog.messages if "changes nothing" in message]
    assert warned == ([idle] if idle else [])


def test_a_recipe_that_holds_one_reruns_without_a_word(caplog):
    clip = xorjax.render("boundary", hidden=0, activation="tanh", steps=2, size="160x96", format="png")
    caplog.clear()
    assert (xorjax.rerun(clip, seed=1).seeds, caplog.messages) == ([1], [])
