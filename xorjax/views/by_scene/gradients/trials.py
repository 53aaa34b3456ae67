"""The runs of the gradients scene. All have the user's data, loss, optimiser, rate and seed."""

from typing import Any

from xorjax.errors import InputError
from xorjax.model.divergence import unless_diverged
from xorjax.model.flow import dead_count
from xorjax.model.run import Run
from xorjax.model.tours import through_flat
from xorjax.story.storyboard import Storyboard
from xorjax.views.parts.magnitudes import significant

SMALL = {"hidden": 4, "activation": "tanh"}
ENLARGEMENT = 10  # of the sigmoid network's weights, to saturate it
RATE_FACTORS = (20, 10, 50, 5, 200)  # times the rate, in the order that they are tried
WILD_STEPS = 24
MANY = 0.25  # of the units: a rate that kills so many makes the point


class Trials:
    """Each differs from the one before in one thing.

    Args:
        stage: The scene.

    Attributes:
        alike: A small network whose weights all start the same.
        parting: From that start to a random one, in one step.
        apart: The small network from the random start.
        sigmoid: The deep network with sigmoid units, from the usual start.
        enlarging: From that start to the same weights made larger, in one step.
        restarting: With ReLU units, from that start to He's, in one step.
        relu: The scene's own run, from He's start.
        wild: Its first steps at a much larger rate.
    """

    def __init__(self, stage: Storyboard) -> None:
        if not isinstance(stage.recipe.experiment.optimizer, str):
            raise InputError("the gradients scene changes the rate, so it needs an --optimizer by name")
        self._stage = stage
        self._model = stage.recipe.model
        self._rate = stage.recipe.experiment.rate(self._model)
        self.alike = unless_diverged(self._attempt(init="constant", **SMALL))
        self.apart = unless_diverged(self._attempt(**SMALL))
        self.sigmoid = unless_diverged(self._attempt(activation="sigmoid", init="uniform"))
        self.wild = self._too_fast()
        self.relu = stage.run

        usual = self.sigmoid.weights[0]
        self.parting = through_flat(self.alike.model, [self.alike.weights[0], self.apart.weights[0]])
        self.enlarging = through_flat(self.sigmoid.model, [usual, ENLARGEMENT * usual])
        self.restarting = through_flat(self.relu.model, [usual, self.relu.weights[0]])

    def _attempt(self, **changes: Any) -> Run:
        """On the data that has been read already, and at one rate, whatever each model's own default would be."""
        same = {"data": self._model.data, "scale": self._model.scaled, "lr": self._rate}
        return self._stage.attempt(**same | changes)

    def _too_fast(self) -> Run:
        """The first run that kills many units without blowing up, or else the one that comes nearest to that."""
        steps = min(self._stage.recipe.experiment.steps, WILD_STEPS)
        tried = []
        for factor in RATE_FACTORS:
            run = self._attempt(lr=significant(factor * self._rate), steps=steps)
            if run.diverged is None and deaths(run) >= MANY * sum(run.model.hidden):
                return run
            tried.append(run)
        return max(tried, key=deaths)


def deaths(run: Run) -> int:
    """How many more units are dead at the end of `run` than at its start."""
    return dead_count(run.final) - dead_count(run.at(0))
