"""Jobs on all cores, or on the caller's executor."""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any, TypeVar

from xorjax.progress import REPORT_VARIABLE, progress_bar

Result = TypeVar("Result")
MOST_WORKERS = 16  # each takes about half a gigabyte


def run_all(
    function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], executor: Executor | None, label: str
) -> list[Result | Exception]:
    """Each job's result, or the error that ended it. One failure does not stop the rest."""
    results: list[Result | Exception] = []
    with ExitStack() as stack:
        if jobs and executor is None:
            import loky

            # Fresh processes, since Manim's configuration is global and JAX does not survive a fork. Unlike
            # multiprocessing's, loky's do not run the caller's script again.
            # It replaces a worker that has grown large, as after training on images, and need not say so.
            warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
            count = min(len(jobs), loky.cpu_count(), MOST_WORKERS)
            executor = stack.enter_context(loky.ProcessPoolExecutor(count, env={REPORT_VARIABLE: "off"}))
        futures = [executor.submit(function, *job) for job in jobs] if executor else []
        stack.callback(lambda: [future.cancel() for future in futures if not future.done()])
        bar = stack.enter_context(progress_bar(label, len(jobs), "files"))
        for future in futures:
            try:
                results.append(future.result())
            except Exception as error:
                results.append(error)
            bar.update()
    return results
