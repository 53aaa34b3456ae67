"""Mobjects that show a model. docs/own-scenes.md describes them."""

from xorjax.geometry.box import Box
from xorjax.stage.attributes import Attribute, Number, Numbers, Share
from xorjax.stage.clock import Clock
from xorjax.stage.mixer import Mixer
from xorjax.stage.view import View
from xorjax.views.charts.activation_curve import ActivationCurve
from xorjax.views.charts.bars import Bars
from xorjax.views.charts.chain_rule import ChainRule
from xorjax.views.charts.curve_fits import CurveFits
from xorjax.views.charts.gradient_flow import GradientFlow
from xorjax.views.charts.graph import Graph
from xorjax.views.charts.held_out_chart import HeldOutChart
from xorjax.views.charts.loss_chart import LossChart
from xorjax.views.charts.network_diagram import NetworkDiagram
from xorjax.views.charts.pictures import Pictures
from xorjax.views.charts.setting_chart import SettingChart
from xorjax.views.charts.templates import Templates
from xorjax.views.charts.timeline import Timeline
from xorjax.views.charts.worked_network import WorkedNetwork
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.live import LiveView
from xorjax.views.planes.boundaries import Boundaries
from xorjax.views.planes.grid_plane import GridPlane
from xorjax.views.planes.held_out_plane import HeldOutPlane
from xorjax.views.planes.hyperbola_plane import HyperbolaPlane
from xorjax.views.planes.input_curve import InputCurve
from xorjax.views.planes.input_space import InputSpace
from xorjax.views.planes.piece_plane import PiecePlane
from xorjax.views.planes.pull_plane import PullPlane
from xorjax.views.planes.score_plane import ScorePlane
from xorjax.views.planes.segment_plane import SegmentPlane
from xorjax.views.planes.units import UnitPlane
from xorjax.views.planes.weight_space import WeightSpace
from xorjax.views.spaces.feature_space import FeatureSpace
from xorjax.views.spaces.folding_plane import FoldingPlane
from xorjax.views.spaces.hidden_plane import HiddenPlane
from xorjax.views.spaces.hidden_space import HiddenSpace
from xorjax.views.spaces.loss_surface import LossSurface
from xorjax.views.spaces.measured_space import MeasuredSpace
from xorjax.views.spaces.score_space import ScoreSpace
from xorjax.views.spaces.space import Space
from xorjax.views.spaces.surface import Surface
from xorjax.views.text.count import Count
from xorjax.views.text.equation import Equation
from xorjax.views.text.formula import Formula, Term
from xorjax.views.text.notes import Note, Notes
from xorjax.views.text.readouts import Readouts
from xorjax.views.text.table import Table
from xorjax.views.text.unit_sum import UnitSum

__all__ = [
    "ActivationCurve",
    "Attribute",
    "Bars",
    "Boundaries",
    "Box",
    "ChainRule",
    "Clock",
    "Count",
    "CurveFits",
    "Equation",
    "FeatureSpace",
    "FoldingPlane",
    "Formula",
    "GradientFlow",
    "Graph",
    "GridPlane",
    "HeldOutChart",
    "HeldOutPlane",
    "HiddenPlane",
    "HiddenSpace",
    "HyperbolaPlane",
    "InputCurve",
    "InputSpace",
    "LiveView",
    "LossChart",
    "LossSurface",
    "MeasuredSpace",
    "Mixer",
    "Multiples",
    "NetworkDiagram",
    "Note",
    "Notes",
    "Number",
    "Numbers",
    "Pictures",
    "PiecePlane",
    "PullPlane",
    "Readouts",
    "ScorePlane",
    "ScoreSpace",
    "SegmentPlane",
    "SettingChart",
    "Share",
    "Space",
    "Surface",
    "Table",
    "Templates",
    "Term",
    "Timeline",
    "UnitPlane",
    "UnitSum",
    "View",
    "WeightSpace",
    "WorkedNetwork",
]
