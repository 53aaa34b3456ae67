"""A trainer that trains nothing twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from xorjax.core.run_cache import all_about
from xorjax.core.trainers import IN_PROCESS, Trainer
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.tally import Tally
from xorjax.recipe.experiment import Experiment
from xorjax.system.digests import digest_of

Answer = TypeVar("Answer")


class RememberingTrainer(Trainer):
    """Keeps the answers of another `trainer`, for experiments with a named optimiser."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self.answers: dict[str, Any] = {}

    @property
    def run_bytes(self) -> int:
        """The size of the weights and metrics that it keeps."""
        runs = [answer for answer in self.answers.values() if isinstance(answer, Run)]
        return sum(run.weights.nbytes + run.metrics.nbytes for run in runs)

    def for_worker(self) -> "RememberingTrainer":
        """A copy to send to another process, which then need not import JAX."""
        copy = RememberingTrainer(IN_PROCESS)
        copy.answers = dict(self.answers)
        return copy

    def fit(self, experiment: Experiment, model: Model) -> Run:
        run = self._answer(["fit", all_about(experiment, model)], partial(self.trainer.fit, experiment, model))
        return replace(run, model=model)  # views share their grids through its identity

    def tally(self, experiments: Sequence[Experiment], models: Sequence[Model], seeds: Sequence[int]) -> list[Tally]:
        question = ["tally", list(map(all_about, experiments, models)), repr(seeds)]
        return self._answer(question, partial(self.trainer.tally, experiments, models, seeds))

    def first_visits(self, seed: int, count: int, visits: int) -> np.ndarray:
        return self._answer(["visits", seed, count, visits], partial(self.trainer.first_visits, seed, count, visits))

    def _answer(self, question: list[Any], work_out: Callable[[], Answer]) -> Answer:
        key = digest_of(question)
        if key not in self.answers:
            self.answers[key] = work_out()
        return self.answers[key]
