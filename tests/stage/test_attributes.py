"""What follows from declaring a view's attributes."""

import manim
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.helpers import staged
from xorjax.stage.attributes import Attribute, Number, Numbers, Share
from xorjax.views import Box, View

WHITE = (1, 1, 1)


class Lamps(View):
    """Three lamps, whose brightness can be read back from a frame."""

    glow = Share(1, "how bright they all are")
    each = Numbers(lambda view: np.ones(view.count), "how bright each is")
    radius = Number(60, "in design pixels", low=1)
    broken = Attribute[list[int]](lambda view: [], "those that stay dark")

    def __init__(self, **attributes):
        super().__init__(Box.centred(0, 0, 900, 300), **attributes)
        self.count = 3

    def draw(self, pen):
        for index in set(range(self.count)).difference(self.broken):
            pen.faded(self.glow * self.each[index]).dot((150 + 300 * index, 150), self.radius, WHITE)


def brightness(frame):
    backdrop = float(frame[0, 0, 1])
    return (frame[180, [220, 320, 420], 1] - backdrop) / (255 - backdrop)


def watch(act, **attributes):
    def construct(scene):
        lamps = Lamps(**attributes)
        scene.add(lamps)
        act(scene, lamps)

    _, frames = staged(construct)
    return np.array([brightness(frame) for frame in frames])


def test_keywords_set_attributes_even_before_their_shape_is_known():
    seen = watch(lambda scene, lamps: scene.wait(0.1), glow=0.5, each=[1, 0.5, 0])
    assert seen[0] == pytest.approx([0.5, 0.25, 0], abs=0.01)


def test_animate_blends_as_it_goes():
    seen = watch(lambda scene, lamps: scene.play(lamps.animate(rate_func=manim.linear).set(glow=1)), glow=0)
    assert seen[:, 0] == pytest.approx(np.linspace(0.1, 1, 10), abs=0.01)


def test_animate_blends_arrays_and_leaves_other_attributes_to_other_animations():
    def act(scene, lamps):
        dimming = lamps.to(1, glow=lambda share: 0.5)
        scene.play(dimming, lamps.animate(rate_func=manim.linear).set(each=[0, 1, 1]))

    seen = watch(act)
    assert seen[:, 0] == pytest.approx(np.linspace(0.45, 0, 10), abs=0.01)
    assert seen[:, 1] == pytest.approx(0.5, abs=0.01)


def test_to_and_animate_give_the_same_film():
    with_to = watch(lambda scene, lamps: scene.play(lamps.to(1, each=[0, 0.5, 1])))
    with_animate = watch(lambda scene, lamps: scene.play(lamps.animate(rate_func=ease).set(each=[0, 0.5, 1])))
    assert with_to == pytest.approx(with_animate, abs=0.005)
    assert with_to[4, 0] == pytest.approx(0.5, abs=0.01)


def ease(share):
    return 3 * share**2 - 2 * share**3


def test_restoring_a_saved_state_restores_attributes():
    def act(scene, lamps):
        lamps.save_state()
        scene.play(lamps.to(0.1, glow=0))
        scene.play(manim.Restore(lamps), run_time=0.1)

    assert watch(act, glow=0.8)[:, 0] == pytest.approx([0, 0.8], abs=0.01)


def test_a_change_in_place_is_drawn():
    def act(scene, lamps):
        scene.wait(0.1)
        lamps.each[1] = 0.5
        scene.wait(0.1)
        lamps.broken.append(2)
        scene.wait(0.1)

    assert watch(act) == pytest.approx(np.array([[1, 1, 1], [1, 0.5, 1], [1, 0.5, 0]]), abs=0.01)


def test_a_copy_has_attributes_of_its_own():
    lamps = Lamps()
    copy = lamps.copy()
    copy.each[0] = 0
    copy.broken.append(1)
    assert lamps.each.tolist() == [1, 1, 1]
    assert lamps.broken == []


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"glow": 2}, r"Lamps\.glow must be from 0 to 1, not 2"),
        ({"glow": "1"}, r"Lamps\.glow must be a number"),
        ({"glow": float("nan")}, r"Lamps\.glow must be a number"),
        ({"radius": 0}, r"Lamps\.radius must be at least 1"),
        ({"each": [1, 1]}, r"Lamps\.each must be a number, or 3 of them"),
        ({"glo": 1}, "did you mean .glow"),
        ({"shift": 1}, "unknown Lamps attribute"),
    ],
)
def test_keywords_and_targets_are_checked_alike(attributes, message):
    for attempt in (lambda: Lamps(**attributes), lambda: Lamps().to(**attributes)):
        with pytest.raises(xorjax.InputError, match=f"(?i){message}"):
            attempt()
    with pytest.raises(xorjax.InputError, match=f"(?i){message}"):
        Lamps().animate.set(**attributes)


@given(st.floats(0, 1), st.floats(0, 1), st.floats(-0.5, 1.5))
def test_an_easing_that_overshoots_stays_within_the_limits(start, end, share):
    lamps = Lamps(glow=start)
    animation = lamps.to(glow=end).set_rate_func(lambda _: share)
    animation.begin()
    animation.interpolate(0.5)
    assert lamps.glow == pytest.approx(np.clip(np.interp(share, [-1, 2], [2 * start - end, 2 * end - start]), 0, 1))


def test_an_anchor_follows_its_view_without_being_in_the_scene():
    lamps = Lamps()
    last = lamps.anchor(lambda: Box.centred(750, 150, 2 * lamps.radius, 2 * lamps.radius))
    assert last.get_center() == pytest.approx([300 / 135, 0, 0])
    lamps.rotate(manim.PI / 2).scale(0.5).shift(manim.LEFT).set(radius=27)
    assert last.get_center() == pytest.approx([-1, 150 / 135, 0])
    assert last.width == pytest.approx(0.2)
