"""Continuity and emphasis, read back from the frames."""

import numpy as np
import pytest

import xorjax
from tests.helpers import all_frames
from xorjax.geometry.layout import Slot
from xorjax.views import Box, Formula, Term, View

RED = (1, 0, 0)
GREEN = (0, 1, 0)
BLUE = (0, 0, 1)
SCALE = 3  # design pixels in one of the frame's


class Tile(View):
    """A red square, with a green label under it."""

    @property
    def main_area(self):
        return self.box.inset(bottom=60).square()

    def draw(self, pen):
        pen.fill(self.main_area.corners, RED)
        pen.fill(Box.centred(self.box.x, self.box.bottom - 20, 90, 30).corners, GREEN)

    def corner(self):
        box = Box(self.main_area.left, self.main_area.top, 60, 60)
        return self.anchor(lambda: box, lambda pen: pen.fill(box.corners, BLUE))


def film(story, **options):
    kind = type("Mine", (xorjax.Storyboard,), {"story": story})
    bare = {"no_title": True, "no_captions": True, "size": "640x360", "fps": 10}
    return all_frames(kind, **bare | options)


def spot(frame, colour):
    """The box around what is fully in `colour`, in design pixels from the centre."""
    rows, columns = np.nonzero(abs(frame - 255 * np.array(colour)).max(2) < 40)
    if not len(rows):
        return None
    return Box(*SCALE * np.array([columns.min() - 320, rows.min() - 180, np.ptp(columns) + 1, np.ptp(rows) + 1]))


def large_and_small():
    return Tile(Box.centred(0, 0, 600, 660)), Tile(Box.centred(0, 0, 150, 210))


def test_a_view_becomes_another_without_a_fade_and_comes_back():
    def story(scene):
        large, small = large_and_small()
        scene.show(large)
        yield scene.beat("there", scene.become(large, small, 1), caption="", hold=0)
        yield scene.beat("back", scene.become(small, large, 1), caption="", hold=0)

    frames = film(story)
    sides = [spot(frame, RED).width for frame in frames]
    shares = np.linspace(0.1, 1, 10)
    eased = 3 * shares**2 - 2 * shares**3
    assert sides == pytest.approx([*(600 - 450 * eased), *(150 + 450 * eased)], abs=2 * SCALE)
    assert spot(frames[4], GREEN) is None
    assert [spot(frames[index], GREEN).width for index in (9, 19)] == pytest.approx([90, 90], abs=SCALE)


def test_a_wide_view_is_cropped_as_it_turns_into_a_narrow_one():
    class Red(View):
        def draw(self, pen):
            pen.fill(self.box.corners, RED)

    def story(scene):
        wide = Red(Box.centred(0, 0, 1500, 600))
        scene.show(wide)
        yield scene.beat("there", scene.reshape(wide, Red(Box.centred(0, 0, 600, 600)), 1), caption="", hold=0)

    widths = [spot(frame, RED).width for frame in film(story)]
    first_half = np.linspace(0.1, 0.5, 5)
    eased = 3 * first_half**2 - 2 * first_half**3
    assert [*widths[:5], widths[9]] == pytest.approx([*(1500 - 900 * eased), 600], abs=2 * SCALE)


def test_a_view_grows_out_of_a_part_and_shrinks_into_it():
    class Blue(View):
        def draw(self, pen):
            pen.fill(self.box.corners, BLUE)

    def story(scene):
        tile = Tile(Box.centred(-400, 0, 300, 360))
        blue = Blue(Box.centred(250, 0, 600, 600))
        scene.show(tile)
        yield scene.beat("out", scene.grow(tile.corner(), blue, 2), caption="", hold=0)
        yield scene.beat("in", scene.shrink(blue, tile.corner(), 2), caption="", hold=0)

    frames = film(story)
    assert spot(frames[3], BLUE).width < 120
    assert spot(frames[19], BLUE) == pytest.approx((-50, -300, 600, 600), abs=2 * SCALE)
    assert spot(frames[35], BLUE).width < 120
    assert spot(frames[-1], BLUE) is None


def carrying(scene):
    room = scene.layout(Slot("notes", 600, 300), Slot("graph", 600, 300))
    first = Formula([[Term("MM", RED), Term("HH", GREEN)]], room["notes"], size=90)
    second = Formula([[Term("II", GREEN), Term("MM", BLUE)]], room["graph"], size=150)
    scene.show(first, second)
    yield scene.beat("before", caption="", hold=0.8)
    yield scene.beat("flight", scene.fly((first.term(0), second.term(1)), run_time=2), caption="", hold=0.2)


def test_a_term_is_missing_until_its_copy_lands():
    frames = film(carrying)
    before = frames[0]
    assert spot(before, BLUE) is None
    assert spot(frames[8 + 8], RED).height > 3 * spot(before, RED).height  # the term and its copy
    assert spot(frames[-4], BLUE) == pytest.approx(spot(frames[-1], BLUE), abs=15)
    assert spot(frames[-1], RED) == spot(before, RED)


def test_a_beat_alone_finds_what_earlier_beats_brought():
    def story(scene):
        yield from carrying(scene)
        yield scene.beat("after", caption="")

    assert np.array_equal(film(story, beats="after")[0], film(carrying)[-1])


def test_a_spotlight_dims_the_rest_and_release_leaves_no_trace():
    def story(scene):
        formula = Formula([[Term("MM", RED), Term("HH", GREEN)]], size=90)
        scene.show(formula)
        yield scene.beat("plain", caption="")
        yield scene.beat("lit", [*scene.spotlight(formula.term(1)), *scene.point_at(formula.term(1))], caption="")
        yield scene.beat("plain", scene.release(), caption="")

    frames = film(story)
    lit = frames[25]
    assert spot(lit, RED) is None
    assert spot(lit, GREEN) == pytest.approx(spot(frames[0], GREEN), abs=SCALE)
    ring = spot(lit, xorjax.recipe.theme.DARK.accent)
    assert ring.overlap(spot(lit, GREEN)) == spot(lit, GREEN)
    assert np.array_equal(frames[-1], frames[0])


def test_pushing_in_centres_a_part_and_keeps_clear_of_the_words():
    def story(scene):
        tile, _ = large_and_small()
        scene.show(tile)
        yield scene.beat("wide", caption="Words")
        yield scene.beat("close", scene.push_in(tile.corner(), zoom=3), caption="Words")
        yield scene.beat("wide", scene.pull_back(), caption="Words")

    frames = film(story, no_captions=False)
    red = spot(frames[30], RED)
    middle = -45  # of what the caption leaves
    assert (red.left, red.top) == pytest.approx((-90, middle - 90), abs=2 * SCALE)
    assert np.array_equal(frames[30][-45:], frames[0][-45:])
    assert np.array_equal(frames[-1], frames[0])
