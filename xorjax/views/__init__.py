"""Mobjects that show a model. docs/own-scenes.md describes them."""

from xorjax.geometry.box import Box
from xorjax.stage.clock import Clock
from xorjax.stage.mixer import Mixer
from xorjax.stage.view import View
from xorjax.views.annotated import HyperbolaPlane, PullPlane, ScorePlane, SegmentPlane
from xorjax.views.bars import Bars
from xorjax.views.count import Count
from xorjax.views.curve_fits import CurveFits
from xorjax.views.equation import Equation
from xorjax.views.feature_space import FeatureSpace
from xorjax.views.graph import Graph
from xorjax.views.hidden_space import GridPlane, HiddenPlane, HiddenSpace
from xorjax.views.input_space import InputSpace
from xorjax.views.loss_chart import LossChart
from xorjax.views.multiples import Multiples
from xorjax.views.network_diagram import NetworkDiagram
from xorjax.views.notes import Note, Notes
from xorjax.views.pictures import Pictures, Templates
from xorjax.views.readouts import Readouts
from xorjax.views.score_space import ScoreSpace
from xorjax.views.space import Space
from xorjax.views.surface import Surface
from xorjax.views.table import Table
from xorjax.views.timeline import Timeline
from xorjax.views.unit_sum import UnitSum
from xorjax.views.units import UnitPlane
from xorjax.views.weight_space import WeightSpace

__all__ = [
    "Bars",
    "Box",
    "Clock",
    "Count",
    "CurveFits",
    "Equation",
    "FeatureSpace",
    "Graph",
    "GridPlane",
    "HiddenPlane",
    "HiddenSpace",
    "HyperbolaPlane",
    "InputSpace",
    "LossChart",
    "Mixer",
    "Multiples",
    "NetworkDiagram",
    "Note",
    "Notes",
    "Pictures",
    "PullPlane",
    "Readouts",
    "ScorePlane",
    "ScoreSpace",
    "SegmentPlane",
    "Space",
    "Surface",
    "Table",
    "Templates",
    "Timeline",
    "UnitPlane",
    "UnitSum",
    "View",
    "WeightSpace",
]
