"""Where training runs: in this process, or in a helper. Whoever starts a render chooses, and passes the trainer on.

Neither imports JAX until it is asked to train.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.tally import Tally
from xorjax.recipe.experiment import Experiment

MOST_SENT = 100_000  # feature values: larger data costs more to send, and to hold twice, than a helper saves
MOST_REHEARSED = 50_000_000  # steps times rows times parameters: a few milliseconds

Result = TypeVar("Result")


class Trainer:
    """Trains in this process. It suits a worker, whose machine has no core to spare."""

    def prepare(self, experiment: Experiment, model: Model, *, as_given: bool) -> None:
        """Start whatever is slow to start, without waiting for it.

        Args:
            experiment: What a scene has been asked for.
            model: Its model.
            as_given: Whether the scene trains that very experiment, and not variations of its own.
        """

    def fit(self, experiment: Experiment, model: Model) -> Run:
        """The run of an experiment, cut short if it diverges.

        Args:
            experiment: How to train.
            model: What to train.
        """
        from xorjax.core.fitting import fit

        return fit(experiment, model)

    def tally(self, experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[Tally]:
        """How each experiment ends from each seed.

        Args:
            experiments: The settings to try.
            models: The model of each.
            seeds: The seeds to try each with.
        """
        from xorjax.core.sweeping import tally

        return tally(experiments, models, seeds)

    def first_visits(self, seed: int, count: int, visits: int) -> np.ndarray:
        """The order in which training in batches takes the training points, as indices among those.

        Args:
            seed: The experiment's.
            count: How many training points there are.
            visits: How many to give. They run on through as many epochs as that takes.
        """
        from xorjax.core.fitting import first_visits

        return first_visits(seed, count, visits)


IN_PROCESS = Trainer()


class Request(NamedTuple):
    """What the helper is sent."""

    job: Callable[[], Any]
    wants_answer: bool


class HelperTrainer(Trainer):
    """Trains in a helper process, which imports JAX on another core while Manim loads.

    The helper keeps its compiled programs on disk without touching the configuration of the caller's JAX, and lasts
    as long as this process, so that a second render compiles nothing. What cannot be sent to it is trained here.
    """

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def prepare(self, experiment: Experiment, model: Model, *, as_given: bool) -> None:
        if not can_send(model, experiment):
            return
        with self._one_at_a_time:
            self._start()
            if as_given and _is_quick_to_rehearse(experiment, model):
                self._connection.send(Request(partial(_rehearse, experiment), wants_answer=False))

    def fit(self, experiment: Experiment, model: Model) -> Run:
        if not can_send(model, experiment):
            return super().fit(experiment, model)
        run = self._ask(partial(IN_PROCESS.fit, experiment, model))
        return replace(run, model=model)  # views share their grids through its identity, which a copy would lose

    def tally(self, experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[Tally]:
        if not all(map(can_send, models, experiments)):
            return super().tally(experiments, models, seeds)
        return self._ask(partial(IN_PROCESS.tally, experiments, models, seeds))

    def first_visits(self, seed: int, count: int, visits: int) -> np.ndarray:
        if count >= MOST_SENT:  # such data is trained here
            return super().first_visits(seed, count, visits)
        return self._ask(partial(IN_PROCESS.first_visits, seed, count, visits))

    def _ask(self, job: Callable[[], Result]) -> Result:
        with self._one_at_a_time:
            self._start()
            try:
                self._connection.send(Request(job, wants_answer=True))
                answer = self._connection.recv()
            except BaseException as error:
                self._stop()  # or it would train on, and answer the next request with that
                if isinstance(error, EOFError | ConnectionError):
                    raise OSError("the training process was stopped") from None
                raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        """Unless it is running. Multiprocessing's own processes would run the caller's script again."""
        if self._process and self._process.poll() is None:
            return
        self._connection, theirs = multiprocessing.Pipe()
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
            "JAX_PLATFORMS": "cpu",
        }
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "xorjax.core.training_process", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.PIPE,  # its lifeline
                env=os.environ | settings,
                start_new_session=True,  # this process hears Ctrl-C, and ends it
            )
        atexit.register(self._stop)

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


IN_HELPER = HelperTrainer() if os.name == "posix" else IN_PROCESS  # Windows cannot pass it the pipe


def can_send(model: Model, experiment: Experiment) -> bool:
    """Whether `model` and `experiment` can go to another process. An Optax transformation holds closures."""
    return model.encoded.size < MOST_SENT and isinstance(experiment.optimizer, str)


def _is_quick_to_rehearse(experiment: Experiment, model: Model) -> bool:
    """Only built-in data goes by name. Any other would fill the pipe, and hold this process up."""
    is_built_in = isinstance(experiment.data, str) and not experiment.data_file
    return is_built_in and experiment.steps * experiment.work_per_step(model) < MOST_REHEARSED


def _rehearse(experiment: Experiment) -> None:
    """Training once leaves the compiled program at hand."""
    IN_PROCESS.fit(experiment, experiment.model())
