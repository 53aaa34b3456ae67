"""The annotated input planes, each of which has a module of its own."""

from xorjax.views.planes.hyperbola_plane import HyperbolaPlane, asymptotes
from xorjax.views.planes.pull_plane import PullPlane, pulls
from xorjax.views.planes.score_plane import ScorePlane
from xorjax.views.planes.segment_plane import SegmentPlane

__all__ = ["HyperbolaPlane", "PullPlane", "ScorePlane", "SegmentPlane", "asymptotes", "pulls"]
