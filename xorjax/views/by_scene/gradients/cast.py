"""The views of the gradients scene, each in its place."""

from typing import Any

import numpy as np
from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.flow import flow_of
from xorjax.model.run import Run
from xorjax.stage.tween import Tween
from xorjax.stage.view import OVER_PANELS
from xorjax.story.storyboard import Storyboard
from xorjax.views import ActivationCurve, Clock, GradientFlow, InputSpace, Mixer
from xorjax.views.by_scene.gradients.trials import Trials
from xorjax.views.by_scene.gradients.twins import TwinNetwork, TwinPlane
from xorjax.views.by_scene.gradients.victim import until_death, victim_of
from xorjax.views.charts.activation_curve import REACH
from xorjax.views.charts.layer_bars import decades_for
from xorjax.views.planes.input_space import BARE

JUST_OFF = -0.1  # a sum at which a ReLU unit is off
NETWORK = Slot("network", 560, 790)


class Small:
    """The small network of one run: its `network` of tiles, and the `plane` with their lines.

    Args:
        run: Its training.
        room: The boxes of the "network" and the "plane".
    """

    def __init__(self, run: Run, room: dict[str, Box]) -> None:
        self.clock = Mixer(run)
        self.network = TwinNetwork(self.clock, room["network"])
        self.plane = TwinPlane(self.clock, room["plane"])
        self.views = (self.plane, self.network)


class Cast:
    """A view of each of the trials, by the same name.

    `dying` looks inside the `victim` of the large rate, and the input `plane` of the scene's own run ends it.

    Args:
        stage: The scene.
        trials: Its runs.
    """

    def __init__(self, stage: Storyboard, trials: Trials) -> None:
        room = stage.layout_around(InputSpace.SLOT, beside=[NETWORK], is_slim=True)
        self.alike = Small(trials.alike, room)
        self.alike.plane.set(lines=0, **BARE)
        self.alike.network.returned = 0
        self.parting = Small(trials.parting, room)
        self.apart = Small(trials.apart, room)
        self.apart.plane.braided = 0

        box = stage.layout_around(GradientFlow.SLOT)["layers"]
        first = trials.sigmoid.at(0)
        moments = (first, trials.sigmoid.final, trials.restarting.at(0), trials.relu.at(0))
        decades = decades_for([flow_of(moment).sizes for moment in moments])

        def layers(run: Run, **settings: Any) -> GradientFlow:
            return GradientFlow(Clock(run), box, decades=decades, **settings)

        self.sigmoid = layers(trials.sigmoid, built=0, output_shown=0, returned=0, scale_shown=0)
        self.restarting = layers(trials.restarting, against=first, returned=0)
        self.relu = layers(trials.relu, factors=0)
        self.wild = layers(trials.wild, factors=0, counted=1)

        box = stage.layout_around(ActivationCurve.SLOT)["graph"]
        self.sigmoid_curve = ActivationCurve(Clock(trials.enlarging), box, traced=0, probe=-REACH, risen=0, sloped=0)
        self.relu_curve = ActivationCurve(self.restarting.clock, box, before=first, turned=0, probe=-1)
        self.victim = victim_of(trials.wild)
        last_steps = Clock(until_death(trials.wild, self.victim))
        self.dying = ActivationCurve(last_steps, box, unit=self.victim.unit, layer=self.victim.layer, probe=JUST_OFF)
        self.plane = InputSpace(Clock(trials.relu), stage.layout_around(InputSpace.SLOT)["plane"], fills=True)
        self.plane.clock.step = trials.relu.steps
        for view in (self.apart.plane, self.sigmoid_curve, self.relu_curve, self.dying):
            view.set_z_index(OVER_PANELS / 2)  # over the deep network, which it goes into


def squared(plane: InputSpace, run_time: float, *, undone: bool = False) -> Animation:
    """A wide `plane` is cropped to a square in `run_time` seconds or, if that is being `undone`, widens from one."""
    plot = plane.main_area
    narrowest = min(plot.height / plot.width, 1)
    breadths = (narrowest, 1) if undone else (1, narrowest)
    return Tween(plane, run_time, breadth=lambda share: np.interp(share, (0, 1), breadths))
