import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xorjax
from tests.helpers import all_frames
from tests.views.planes.drawing import frame_of, is_colour, line_run, pixel_of, places_of
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, InputSpace, Multiples
from xorjax.views.panels.large import LargePanel, grow_panel, shrink_panel

AND = line_run((2, 2, -3))
XOR = line_run((1, 1, -0.5), name="xor")
BODIES = [
    Box(-864, -385, 1728, 770),
    Box(-486, -350, 972, 700),
    Box(-486, -730, 972, 1460),
    Box(-1450, -385, 2900, 770),
]


def overlap(one, other):
    shared = one.overlap(other)
    return shared.width * shared.height > 0


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(2, 30), st.sampled_from(BODIES), st.floats(0, 1))
def test_panels_and_their_chart_keep_apart_and_inside_their_box(count, body, enlarged):
    panels = Multiples(Clock(*[AND] * count), ["a label"] * count, body, scored=count < 7, fills=True, charted=True)
    chart = panels.chart_box
    plots = [panels.panel(index).part.in_frame() for index in range(count)]
    assert not any(overlap(*pair) for pair in itertools.combinations([*plots, chart], 2))
    assert 0.45 < chart.width / chart.height < 2.7
    panels.enlarged = enlarged
    plots = [panels.panel(index).part.in_frame() for index in range(count)]
    assert all(body.grown(1).overlap(box) == pytest.approx(box) for box in [*plots, chart])


def test_a_point_is_lit_in_one_panel_alone():
    panels = Multiples(Clock(AND, XOR), [], fills=True, field=0, boundary=0, misses=0, focus=2, focus_panel=1)
    halo = places_of(is_colour(frame_of(panels), DARK.accent, 40))
    assert halo.mean(0) == pytest.approx(pixel_of(panels.point(2, run=1)), abs=1)


@pytest.mark.parametrize("fills", [True, False])
@pytest.mark.parametrize("kind", ["labelled", "plain"])
def test_a_panel_grows_until_its_points_are_the_planes_and_goes_back(kind, fills):
    rows = np.random.default_rng(0).normal(size=(30, 2)) * (1, 300) + (5, 2000)
    runs = [xorjax.train(data=(rows, rows[:, 0] > 5), hidden=0, steps=1, seed=seed) for seed in range(3)]
    gaps = []

    class Zoom(xorjax.Storyboard):
        def story(self):
            clock = Clock(*runs)
            panels = Multiples(clock, "abc", Box(-800, -300, 1300, 500), fills=fills)
            box = Box(-300, -380, 1100, 760)
            plane = LargePanel(panels, 1, box) if kind == "labelled" else InputSpace(clock, box, fills=True, run=1)

            def measure(_):
                if plane.opacity and panels.opacity:
                    gaps.append(max(abs(panels.point(row, run=1) - plane.point(row)).max() for row in range(30)))

            self.show(panels)
            plane.add_updater(measure)
            yield self.beat("still", panels.to(0.1, field=1), caption="", hold=0.1)
            yield self.beat("in", grow_panel(self, panels, plane, run_time=1), caption="", hold=0.1)
            yield self.beat("out", shrink_panel(self, plane, panels, run_time=1), caption="", hold=0.1)

    frames = all_frames(Zoom, size="160x96", fps=10, steps=1)
    assert len(gaps) >= 2
    assert max(gaps) < 1e-6
    assert np.array_equal(frames[0], frames[-1])
