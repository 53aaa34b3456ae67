"""Training under JAX settings that are not the usual ones."""

import json
import os
from pathlib import Path

import pytest

import xorjax
from tests.helpers import program

OPTIONS = {"data": "moons", "hidden": 3, "batch_size": 32, "steps": 40}
SCRIPT = f"""
import json, jax, xorjax
from xorjax.core import loop

jax.config.update("jax_default_device", jax.devices()[-1])
before, devices, prepare = dict(jax.config.values), set(), loop.prepare

def noting(*arguments):
    method, problem = prepare(*arguments)
    devices.update(device.id for device in problem.rate.devices())
    return method, problem

loop.prepare = noting
run, (tally,) = xorjax.train(**{OPTIONS}), xorjax.sweep(seeds=2, **{OPTIONS})
print(json.dumps([float(run.loss[-1]), float(tally.loss[0]), list(devices), before == jax.config.values]))
"""


def test_the_callers_settings_neither_change_a_run_nor_are_changed():
    Path("mine.py").write_text(SCRIPT)
    settings = {
        "JAX_ENABLE_X64": "1",
        "JAX_DEFAULT_PRNG_IMPL": "rbg",
        "JAX_NUMPY_DTYPE_PROMOTION": "strict",
        "JAX_DEBUG_NANS": "1",
        "JAX_NUM_CPU_DEVICES": "2",  # the second stands in for a GPU as the caller's default
    }
    done = program("python", "mine.py", env=os.environ | settings)
    assert done.returncode == 0, done.stderr
    usual = pytest.approx(xorjax.train(**OPTIONS).loss[-1], abs=1e-5)
    assert json.loads(done.stdout) == [usual, usual, [0], True]
