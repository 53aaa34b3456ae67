"""Training on request, here or in a helper process.

Importing JAX takes as long as importing Manim. A helper does it on the other core meanwhile, and keeps its
compiled programs on disk without touching the configuration of the caller's JAX.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
import threading
from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import Any

from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.recipe.experiment import Experiment

MOST_SENT = 100_000  # feature values: larger data costs more to send, and to hold twice, than a helper saves
MOST_REHEARSED = 50_000_000  # steps times rows times parameters: a few milliseconds

_one_at_a_time = threading.Lock()


class Helper:
    """Runs `xorjax.core.training_process`. Multiprocessing's own processes would run the caller's script again."""

    def __init__(self) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
            "JAX_PLATFORMS": "cpu",
        }
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "xorjax.core.training_process", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.PIPE,  # its lifeline
                env=os.environ | settings,
                start_new_session=True,  # this process hears Ctrl-C, and ends it
            )
        atexit.register(self.stop)

    def send(self, function: str, arguments: tuple[Any, ...], *, answered: bool) -> None:
        self.connection.send((os.getcwd(), function, arguments, answered))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


_latest = cache(Helper)  # it lasts as long as this process, so that a second render compiles nothing


def _helper() -> Helper:
    if _latest().process.poll() is not None:
        _latest.cache_clear()
    return _latest()


def _wants_helper(model: Model) -> bool:
    """Not once JAX is here anyway, nor in a worker, whose cores are all busy."""
    spare_core = os.name == "posix" and multiprocessing.parent_process() is None
    return spare_core and "jax" not in sys.modules and model.encoded.size < MOST_SENT


def get_ready(experiment: Experiment | None, model: Model) -> None:
    """Start the helper now. Given a short `experiment`, it trains that once, to have the program at hand."""
    if _wants_helper(model):
        with _one_at_a_time:
            helper = _helper()
            # Only built-in data goes by name. Any other would fill the pipe, and hold this process up.
            named = experiment and isinstance(experiment.data, str) and not experiment.data_file
            if experiment and named and experiment.steps * experiment.work_per_step(model) < MOST_REHEARSED:
                helper.send("fitting:fit", (experiment,), answered=False)


def fit(experiment: Experiment, model: Model | None = None) -> Run:
    """The run of `experiment`, cut short if it diverges."""
    model = model or experiment.model()
    # Views share their grids through the model's identity, which a helper's copy would lose.
    return replace(call("fitting:fit", experiment, model, like=model), model=model)


def call(function: str, *arguments: Any, like: Model) -> Any:
    """A function of the core, as `module:name`, on data about as large as that of `like`."""
    if not _wants_helper(like):
        return resolve_name(f"xorjax.core.{function}")(*arguments)
    with _one_at_a_time:
        helper = _helper()
        try:
            helper.send(function, arguments, answered=True)
            answer = helper.connection.recv()
        except BaseException as error:  # an interrupted helper would train on, and answer the next request with that
            helper.stop()
            if isinstance(error, EOFError | ConnectionError):
                raise OSError("the training process was stopped") from None
            raise
    if isinstance(answer, Exception):
        raise answer
    return answer
