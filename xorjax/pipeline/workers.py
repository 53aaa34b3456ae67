"""Jobs on all cores, or on the caller's executor."""

import atexit
import multiprocessing
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from xorjax.progress import REPORT_VARIABLE, progress_bar
from xorjax.system import memory, stopping

Result = TypeVar("Result")
Outcome = TypeVar("Outcome")
MOST_WORKERS = 16  # each takes about half a gigabyte
PATIENCE = 1.2  # seconds for a worker to unwind: less than the program has, which waits for it
WORKER_ENVIRONMENT = {
    REPORT_VARIABLE: "off",
    "JAX_PLATFORMS": "cpu",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # glibc cannot be made to trim the heaps that it would give other threads
}


def run_all(
    function: Callable[..., Result],
    jobs: Sequence[tuple[Any, ...]],
    executor: Executor | None,
    label: str,
    on_result: Callable[[Result], None] | None = None,
) -> list[Result | Exception]:
    """Each job's result, or the error that ended it. One failure does not stop the rest.

    Args:
        function: What each job calls.
        jobs: The arguments of each call.
        executor: What runs them, or None for a process on each core.
        label: For the progress bar.
        on_result: Called at the end with the result of each job that succeeded, even after an interruption.
    """
    if not jobs:
        return []
    with _running(function, jobs, executor, on_result) as futures:
        return _collect(_result_or_error, futures, label, "files")


def results_of(
    function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], executor: Executor, label: str
) -> list[Result]:
    """As `run_all`, with the same `function`, `jobs`, `executor` and `label`, but the first failure ends them all."""
    with _running(function, jobs, executor) as futures:
        return _collect(lambda future: future.result(), futures, label, "runs")


@contextmanager
def _running(
    function: Callable[..., Result],
    jobs: Sequence[tuple[Any, ...]],
    executor: Executor | None,
    on_result: Callable[[Result], None] | None = None,
) -> Iterator[list[Future[Result]]]:
    """A future for each job. Those that have not started by the end of the block never will."""
    futures: list[Future[Result]] = []
    with ExitStack() as stack:
        if on_result:  # this runs last, when our own workers have ended
            stack.callback(_pass_on_results, futures, on_result)
        executor = executor or stack.enter_context(own_workers(len(jobs)))
        stack.callback(cancel_waiting, futures)
        for job in jobs:
            futures.append(executor.submit(function, *job))
        yield futures


def _collect(
    wait_for: Callable[[Future[Result]], Outcome], futures: Sequence[Future[Result]], label: str, unit: str
) -> list[Outcome]:
    outcomes = []
    with progress_bar(label, len(futures), unit) as bar:
        for future in futures:
            outcomes.append(wait_for(future))
            bar.update()
    return outcomes


def _result_or_error(future: Future[Result]) -> Result | Exception:
    try:
        return future.result()
    except Exception as error:
        return error


def _pass_on_results(futures: Sequence[Future[Result]], on_result: Callable[[Result], None]) -> None:
    for future in futures:
        if future.done() and not future.cancelled() and future.exception() is None:
            on_result(future.result())


def cancel_waiting(futures: Sequence[Future[Any]]) -> None:
    """Those of the `futures` that have not started never will."""
    for future in futures:
        if not future.done():
            future.cancel()


class _Workers(Executor):
    """Passes jobs on to a `pool` of ours."""

    def __init__(self, pool: Executor) -> None:
        self.pool = pool

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        with stopping.signals_held():  # or Ctrl-C gets a traceback from each worker that is still starting
            return self.pool.submit(_run_job, partial(function, **keywords), *arguments)


def usable_cores() -> int:
    """The most processes that should work at once."""
    import loky

    return min(loky.cpu_count(), MOST_WORKERS)


@contextmanager
def own_workers(jobs: int) -> Iterator[Executor]:
    """A process for each core, or for each of the `jobs` if those are fewer.

    They start with the first job, and drop their work if the block fails or this process ends.
    """
    # Fresh processes, since Manim's configuration is global and JAX does not survive a fork. Unlike
    # multiprocessing's, loky's do not run the caller's script again.
    import loky

    # It replaces a worker that has grown large, as after training on images, and need not say so.
    warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    with stopping.signals_held():  # the trackers of semaphores must outlast a hang-up, to tidy after it
        pool = loky.ProcessPoolExecutor(
            min(jobs, usable_cores()), initializer=_start_worker, initargs=(lifeline,), env=WORKER_ENVIRONMENT
        )
        if os.name == "posix":  # left to loky, this would release the signals just before a worker starts
            resource_tracker.ensure_running()

    with lifeline, held_end, pool:
        try:
            yield _Workers(pool)
        except BaseException:
            held_end.close()
            raise


def _start_worker(lifeline: Connection) -> None:
    memory.collect_rarely()
    stopping.stop_on_signals(PATIENCE)
    stopping.end_with_parent(lifeline.recv_bytes)
    atexit.register(stopping.exit_if_asked)


def _run_job(function: Callable[..., Result], *arguments: Any) -> Result:
    # A worker that is stopping refuses its jobs but stays, since loky kills the others outright if one exits.
    with stopping.interruptible():
        memory.release_if_large()  # or each job would start on top of all before it
        return function(*arguments)
