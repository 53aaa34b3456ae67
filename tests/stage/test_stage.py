import random

import manim
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.helpers import all_frames, layout_faults, overlap, staged
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot, arrange
from xorjax.paint.typeset import typeset
from xorjax.views import Clock, InputSpace, View


class Note(View):
    def __init__(self, text, x, y, size=30):
        super().__init__(Box(x, y, 100, 100))
        self.text, self.size = text, size

    def draw(self, pen):
        pen.text(self.text, 0, 0, self.size)


@pytest.mark.parametrize(
    ("notes", "fault"),
    [
        ([("one", 0, 0), ("two", 20, 10)], "'one' overlaps 'two'"),
        ([("at the edge", 900, 0)], "'at the edge' leaves the frame"),
        ([("tiny", 0, 0, 18)], "'tiny' is only 18 px"),
    ],
)
def test_the_layout_check_catches_faults(notes, fault):
    scene, _ = staged(lambda scene: scene.add(*(Note(*note) for note in notes)))
    assert list(layout_faults(scene.camera)) == [fault]


def test_views_move_scale_fade_and_group():
    clock = Clock(xorjax.train(hidden=4, steps=20))

    def construct(scene):
        plane = InputSpace(clock)
        scene.play(manim.FadeIn(plane), run_time=0.2)
        scene.play(manim.VGroup(plane).animate.scale(0.5).shift(4 * manim.RIGHT), run_time=0.1)
        scene.play(clock.animate.set_value(20), run_time=0.1)
        scene.play(manim.FadeOut(plane), run_time=0.1)
        scene.play(manim.Create(plane), run_time=0.1)

    _, frames = staged(construct)
    ink = [abs(frame.astype(int) - frame[0, 0]).sum(2) for frame in frames]
    spans = [np.flatnonzero(each.any(0)) for each in ink]
    assert ink[0].sum() == pytest.approx(ink[1].sum() / 2, rel=0.3)
    assert np.ptp(spans[2]) == pytest.approx(np.ptp(spans[1]) / 2, abs=3)
    assert spans[2].mean() - spans[1].mean() == pytest.approx(4 * 45, abs=5)
    assert ink[3].sum() > 1.1 * ink[2].sum()
    assert not ink[4].any()
    assert np.array_equal(frames[5], frames[3])


def test_stock_mobjects_and_images_are_painted_in_order():
    def construct(scene):
        image = manim.ImageMobject(np.full((4, 4, 3), (255, 0, 0), np.uint8)).scale_to_fit_height(4)
        square = manim.Square(1, color="#00ff00", fill_opacity=1)
        scene.add(image, square)
        scene.wait(0.1)
        scene.play(square.animate.shift(4 * manim.LEFT), run_time=0.1)

    _, (before, after) = staged(construct)
    assert [before[180, 320].tolist(), after[180, 320].tolist()] == [[0, 255, 0], [255, 0, 0]]
    assert after[180, 140].tolist() == [0, 255, 0]


def test_a_render_leaves_the_callers_state_alone():
    before = random.getstate(), np.random.get_state()[1].tolist(), manim.config.pixel_width
    all_frames("boundary", duration=0.2)
    assert (random.getstate(), np.random.get_state()[1].tolist(), manim.config.pixel_width) == before


@given(st.text("#$<>&\"'\\*_`@[]/-=(){};: ab1", min_size=1, max_size=20))
def test_text_is_never_markup(text):
    def width(piece):
        return typeset((f"H{piece}H",), 40, 400, "Inter").width - typeset(("HH",), 40, 400, "Inter").width

    assert width(text) == pytest.approx(sum(map(width, text)), abs=4 * len(text))  # kerning apart


def test_a_missing_glyph_is_an_error_and_not_a_box():
    assert typeset(("Tiếng Việt, ελληνικά",), 30, 400, "Inter").width > 100
    with pytest.raises(xorjax.InputError, match="no font"):
        typeset(("\U000e0900\U0003f000",), 30, 400, "Inter")


slots = st.tuples(st.integers(300, 900), st.integers(200, 800), st.booleans())


@given(st.lists(st.lists(slots, min_size=1, max_size=2), min_size=1, max_size=3), st.floats(0.5, 2.5))
def test_panels_stay_inside_and_apart(columns, aspect):
    room = Box(0, 0, 900 * aspect, 900)
    named = [[Slot(f"{i}.{j}", *slot) for j, slot in enumerate(column)] for i, column in enumerate(columns)]
    boxes = list(arrange(named, room).values())
    assert len(boxes) == sum(map(len, columns))
    assert Box.around(np.vstack([box.corners for box in [room.grown(1), *boxes]])) == pytest.approx(room.grown(1))
    assert sum(overlap(a, b) for a in boxes for b in boxes) == len(boxes)
