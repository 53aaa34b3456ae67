"""A loss, an activation and an optimiser are each one record."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.helpers import ROOT
from xorjax.data.builtin import GATES, gate
from xorjax.errors import InputError
from xorjax.model.model import Model

RATE = 0.02
STEPS = 10

# In a process of its own, so that the records are there before the options are declared, and no other test sees them.
WITH_NEW_RECORDS = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})

from xorjax.model.activations import ACTIVATIONS, Activation
from xorjax.model.losses import LOSSES, Loss
from xorjax.model.network import margins
from xorjax.model.optimizers import OPTIMIZERS, Optimizer

def exponential(scores, targets):
    return scores.__array_namespace__().exp(-margins(scores, targets))

def of_guessing(targets):
    share = (targets > 0).mean()
    return 2 * (share * (1 - share)) ** 0.5

LOSSES["exponential"] = Loss(exponential, lambda scores, targets: -targets * exponential(scores, targets), of_guessing)
ACTIVATIONS["softsign"] = Activation(lambda xp, z: z / (1 + abs(z)), lambda z: (1 + abs(z)) ** -2, bounds=(-1, 1))
OPTIMIZERS["sign"] = Optimizer(lambda optax, rate: optax.sign_sgd(rate), usual_rate={RATE})

import xorjax
from tests.helpers import InPlace

options = dict(data="moons", hidden=3, steps={STEPS}, loss="exponential", activation="softsign", optimizer="sign")
xorjax.train(**options).save("trained.npz")
xorjax.load("trained.npz").save("run.npz")
for name, changes in dict(new={{}}, usual=dict(activation="tanh")).items():
    xorjax.render("boundary", output=name + ".png", size="160x96", executor=InPlace(), **options | changes)
"""


def loss_by_hand(flat, x, y):
    """The exponential loss of a 2-3-1 softsign network."""
    first_weights, first_bias, last_weights, last_bias = np.split(flat, [6, 9, 12])
    sums = x @ first_weights.reshape(2, 3) + first_bias
    scores = sums / (1 + abs(sums)) @ last_weights + last_bias
    return np.exp(np.where(y == 1, -scores, scores)).mean()


def test_new_records_are_enough_to_train_save_and_render():
    done = subprocess.run([sys.executable, "-c", WITH_NEW_RECORDS], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    with np.load("run.npz") as file:
        run = dict(file)

    def loss(flat):
        return loss_by_hand(flat, run["x"], run["y"])

    flat = run["weights"][0].astype(float)
    nudges = 1e-6 * np.eye(len(flat))
    expected = [loss(flat)]
    for _ in range(STEPS):
        rises = [loss(flat + nudge) - loss(flat - nudge) for nudge in nudges]
        flat = flat - RATE * np.sign(rises)
        expected.append(loss(flat))
    assert run["metrics"][:, 0] == pytest.approx(expected, rel=1e-5)
    assert run["weights"][-1] == pytest.approx(flat, abs=1e-5)

    with Image.open("new.png") as new, Image.open("usual.png") as usual:
        assert new.size == (160, 96)
        assert not np.array_equal(new, usual)


@pytest.mark.parametrize("kind", ["loss", "activation"])
def test_an_unknown_name_in_a_model_is_an_error(kind):
    with pytest.raises(InputError, match=f"unknown {kind} 'hinge'"):
        Model(gate(GATES["and"]), **{kind: "hinge"})
