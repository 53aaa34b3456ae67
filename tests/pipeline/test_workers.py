"""What a worker keeps from one job to the next."""

import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import psutil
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


def megabytes_resident():
    memory.MOST_IDLE_BYTES = 0
    return psutil.Process().memory_info().rss / 1e6


def use_and_free_memory_on_threads(threads, size):
    together = threading.Barrier(threads)

    def hold(_):
        block = b"x" * size
        together.wait()
        return len(block)

    bytes(size + 1_000_000)  # once it has freed a larger block, glibc takes smaller ones from its heaps
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(hold, range(threads)))


@pytest.mark.skipif(sys.platform != "linux", reason="it is about glibc's heaps")
def test_a_large_worker_gives_back_what_its_threads_have_freed():
    with own_workers(1) as worker:
        before = worker.submit(megabytes_resident).result()
        assert worker.submit(use_and_free_memory_on_threads, 4, 25_000_000).result() == 100_000_000
        assert worker.submit(megabytes_resident).result() < before + 20
