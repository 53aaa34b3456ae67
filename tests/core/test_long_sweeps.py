import numpy as np

import xorjax
from xorjax.core import sweeping


def test_a_thorough_compilation_trains_as_a_single_run_does(monkeypatch):
    monkeypatch.setattr(sweeping, "LONG_WORK", 0)
    monkeypatch.setattr(sweeping, "_advance_briefly", None)
    options = {"data": "xor-noisy", "hidden": 3, "activation": "tanh", "steps": 40}
    (tally,) = xorjax.sweep(seeds=3, **options)
    alone = [xorjax.train(seed=seed, **options).loss[-1] for seed in range(3)]
    np.testing.assert_allclose(tally.loss, alone, rtol=1e-4)
