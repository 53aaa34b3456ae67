"""What may truthfully be said of how a run ended.

Three questions are kept apart. Has training converged? (`progress`, `at_optimum`.) How good is the fit, against
guessing and against what this model can reach? (`perfect`, `guesses`, `separable`, `better_run`.) Does it hold on
held-out points? (`progress.overfits`, and `marking` for comparisons.)
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xorjax.model.convergence import Progress, objective_of, overshoots, progress_of
from xorjax.model.optimum import Optimum, linear_optimum
from xorjax.model.overlap import classes_overlap
from xorjax.model.run import Run
from xorjax.model.separability import features_separate
from xorjax.model.strays import AGREES, stray_classes

NEAR_GUESSING = 0.03  # of the loss of guessing
FAR_OVER_MAJORITY = 0.25  # in accuracy
AT_OPTIMUM = 5e-4  # which the three decimals of a loss on screen hardly show
LOWER_LOSS = 0.75  # at most this share of a run's loss, for a rival to be clearly better
FEWER_MISTAKES = 0.6  # and of its mistakes
SMALL_CLASS = 0.5  # against an even share of the points
MOST_CHECKED = 20_000  # points, for whether they are drawn in their regions
LOPSIDED = 0.3  # how far one class's accuracy may lie under the whole's before the whole's misleads


@dataclass(frozen=True, eq=False)
class Verdict:
    """Each answer is worked out when it is first asked for.

    Args:
        run: The run to judge.
        rivals: Gives runs of the same model from other starts. Without them, no network is called stuck.
    """

    run: Run
    rivals: Callable[[], Iterable[Run]] = tuple

    @property
    def _is_as_drawn(self) -> bool:
        """Whether the picture has each point on the side that the model gives it."""
        data = self.run.data
        if data.inputs <= 2 or data.is_sliced:
            return data.inputs <= 2
        rows = np.arange(0, len(data.y), 1 + len(data.y) // MOST_CHECKED)
        return bool((stray_classes(self.run.final, rows) == AGREES).all())

    @cached_property
    def ending(self) -> str:
        """The variant of the `result` beat: the most telling thing that is certain."""
        run = self.run
        if not run.steps:
            return "untrained" if "steps" in run.settings else "given"  # an imported fit was trained elsewhere
        if run.solved:
            name = "perfect" if self.perfect else "solved"
            return name if self._is_as_drawn else f"{name}.{'sliced' if run.data.is_sliced else 'flattened'}"
        if self.undecided:
            return "undecided"
        if overshoots(run) and self._worse_than_guessing:
            return "worse"
        if self.progress is Progress.STILL and not self.at_optimum:
            return "early"
        if self.progress is Progress.RESTLESS and not self.at_optimum:
            return "restless"
        if self.only_class is not None:
            return "one-class"
        if self.guesses and not self._beats_the_majority and self.progress is not Progress.FALLING:
            return "guessing"
        if self.lopsided:
            return "lopsided"
        if self.at_optimum:
            return f"best.{self._obstacle}"
        if self.progress is Progress.FALLING:
            return "learning"
        if self.separable:
            return "separable"
        if self.optimum and not any(run.penalties):
            return "unfinished"
        if self.progress is Progress.LEVEL:
            return "stuck" if self.better_run else "level"
        return "ended"

    @cached_property
    def progress(self) -> Progress:
        """How the loss was going at the end."""
        return progress_of(self.run)

    @cached_property
    def optimum(self) -> Optimum | None:
        """The least that this model can make of its loss, where that can be known."""
        return linear_optimum(self.run.model, *self.run.penalties)

    @property
    def at_optimum(self) -> bool:
        """Whether the run is known to have reached the least loss of its model."""
        return self.optimum is not None and objective_of(self.run)[-1] < self.optimum.objective + AT_OPTIMUM

    @property
    def perfect(self) -> bool:
        """Whether every training point is right."""
        return bool((self._credit == 1).all())

    @property
    def undecided(self) -> bool:
        """Whether every training point is a tie."""
        return bool(((self._credit > 0) & (self._credit < 1)).all())

    @property
    def guesses(self) -> bool:
        """Whether the loss is about that of ignoring the inputs."""
        guessing = self.run.model.guessing_loss
        return guessing is not None and abs(self.run.loss[-1] - guessing) < NEAR_GUESSING * guessing

    @cached_property
    def class_accuracy(self) -> np.ndarray:
        """For each class, on the training points."""
        return self.run.final.class_accuracy(self.run.data.in_training)

    @property
    def only_class(self) -> int | None:
        """The class that the model gives to every training point, if there is one."""
        data = self.run.data
        named = np.unique(self.run.final.data_classes[data.in_training])
        return int(named[0]) if len(named) == 1 and self.class_accuracy[named[0]] == 1 else None

    @property
    def weakest_class(self) -> int:
        """The index of the class with the lowest training accuracy."""
        return int(np.nanargmin(self.class_accuracy))

    @property
    def rare_class(self) -> int | None:
        """Of the rare classes that have training points, the one that fared worst."""
        trained = [index for index in self.run.data.rare_classes if not np.isnan(self.class_accuracy[index])]
        return min(trained, key=self.class_accuracy.__getitem__, default=None)

    def tally(self, index: int) -> tuple[int, int]:
        """How many training points of the class at `index` are right, and how many it has."""
        credit = self._credit[self.run.data.y[self.run.data.in_training] == index]
        return int((credit == 1).sum()), len(credit)

    @property
    def lopsided(self) -> bool:
        """Whether the overall accuracy hides a small class that is mostly wrong."""
        labels = self.run.data.y[self.run.data.in_training]
        is_small = np.mean(labels == self.weakest_class) < SMALL_CLASS / len(self.run.data.classes)
        return bool(is_small and self.class_accuracy[self.weakest_class] < self.run.accuracy[-1] - LOPSIDED)

    @property
    def separable(self) -> bool | None:
        """Whether some weights of this model get every training point right. None where that is unknown."""
        if self.perfect:
            return True
        return None if self.run.model.hidden else features_separate(self.run.model)

    @cached_property
    def better_run(self) -> Run | None:
        """The evidence for "stuck": the same model, doing clearly better from another start."""
        loss = self.run.loss[-1]
        mistakes = 1 - self.run.accuracy[-1]
        for rival in self.rivals():
            better = rival.loss[-1] < LOWER_LOSS * loss and 1 - rival.accuracy[-1] < FEWER_MISTAKES * mistakes
            if rival.diverged is None and better:
                return rival
        return None

    @property
    def _beats_the_majority(self) -> bool:
        """A few far outliers can keep every score small, and the loss high, while most points are right."""
        labels = self.run.data.y[self.run.data.in_training]
        return bool(self.run.accuracy[-1] > np.bincount(labels).max() / len(labels) + FAR_OVER_MAJORITY)

    @property
    def _worse_than_guessing(self) -> bool:
        guessing = self.run.model.guessing_loss
        return bool(guessing and self.run.loss[-1] > (1 + NEAR_GUESSING) * guessing)

    @property
    def _obstacle(self) -> str:
        """Why the best linear model still makes mistakes."""
        if any(self.run.penalties):
            return "penalised"
        if self.separable is not False:
            return "plain"
        return "overlap" if classes_overlap(self.run.data) else "inseparable"

    @cached_property
    def _credit(self) -> np.ndarray:
        return self.run.final.credit[self.run.data.in_training]


def shared_failing(runs: Sequence[Run]) -> str | None:
    """The ending for `runs` that all call every point one class, or are all weak on a small one. Otherwise None."""
    verdicts = [Verdict(run) for run in runs if run.diverged is None]
    if verdicts and all(verdict.only_class is not None for verdict in verdicts):
        return "all-one-class"
    if verdicts and all(verdict.lopsided for verdict in verdicts):
        return "all-lopsided"
    return None
