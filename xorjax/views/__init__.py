"""Mobjects that show a model. docs/own-scenes.md describes them."""

from xorjax.geometry.box import Box
from xorjax.stage.clock import Clock
from xorjax.stage.view import View
from xorjax.views.equation import Equation
from xorjax.views.input_space import InputSpace
from xorjax.views.loss_chart import LossChart
from xorjax.views.readouts import Readouts

__all__ = ["Box", "Clock", "Equation", "InputSpace", "LossChart", "Readouts", "View"]
