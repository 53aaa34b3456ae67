"""What a worker keeps from one job to the next."""

import weakref

import pytest

from xorjax.model.separability import features_separate
from xorjax.pipeline.workers import own_workers
from xorjax.recipe.experiment import Experiment
from xorjax.system import memory

models = weakref.WeakSet()


def cache_a_model(most_idle_bytes):
    memory.MOST_IDLE_BYTES = most_idle_bytes
    model = Experiment().model()
    models.add(model)
    features_separate(model)


def models_alive():
    return len(models)


@pytest.mark.parametrize(("most_idle_bytes", "kept"), [(0, 0), (float("inf"), 1)])
def test_a_large_worker_lets_go_of_the_last_jobs_model(most_idle_bytes, kept):
    with own_workers(1) as worker:
        worker.submit(cache_a_model, most_idle_bytes).result()
        assert worker.submit(models_alive).result() == kept
