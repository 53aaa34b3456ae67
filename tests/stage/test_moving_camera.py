import manim
import numpy as np
import pytest

import xorjax
from tests.helpers import decoded, psnr, staged
from xorjax.views import Clock, InputSpace, View


def where(frame, colour):
    """The centre and the width of what has `colour`, in pixels."""
    rows, columns = np.nonzero(abs(frame.astype(int) - colour).sum(2) < 60)
    return columns.mean(), rows.mean(), np.ptp(columns) + 1


def push_in(scene):
    scene.add(manim.Square(1, color="#ff0000", fill_opacity=1, stroke_width=0).shift(2 * manim.RIGHT))
    title = manim.Square(1, color="#00ff00", fill_opacity=1, stroke_width=0).to_corner(manim.UL)
    scene.add_fixed_in_frame_mobjects(title)
    scene.wait(0.1)
    scene.play(scene.camera.frame.animate.scale(0.5).move_to(2 * manim.RIGHT), run_time=0.3)


def test_the_camera_moves_the_scene_but_not_what_is_fixed():
    _, frames = staged(push_in)
    assert where(frames[0], (255, 0, 0)) == pytest.approx((409.5, 179.5, 45), abs=1)
    assert where(frames[-1], (255, 0, 0)) == pytest.approx((319.5, 179.5, 90), abs=1)
    assert len({where(frame, (0, 255, 0)) for frame in frames}) == 1


def test_a_camera_that_comes_back_leaves_no_trace():
    def construct(scene):
        scene.add(InputSpace(Clock(xorjax.train(hidden=4, steps=20))))
        scene.camera.frame.save_state()
        scene.wait(0.1)
        scene.play(scene.camera.frame.animate.scale(0.3).shift(manim.UP), run_time=0.2)
        scene.play(manim.Restore(scene.camera.frame), run_time=0.2)

    _, frames = staged(construct)
    assert np.array_equal(frames[0], frames[-1])


def test_pushing_in_is_as_sharp_as_a_larger_frame():
    clock = Clock(xorjax.train(data="moons", hidden=8, steps=300))
    clock.step = 300

    def construct(scene, zoom):
        scene.add(InputSpace(clock))
        scene.camera.frame.scale(1 / zoom).shift(2 * manim.DL if zoom > 1 else 0)
        scene.wait(0.1)

    _, (pushed,) = staged(lambda scene: construct(scene, 4), size=(512, 288))
    _, (large,) = staged(lambda scene: construct(scene, 1), size=(2048, 1152))
    _, (small,) = staged(lambda scene: construct(scene, 1), size=(512, 288))
    expected = large[720:1008, 480:992]
    magnified = small[180:252, 120:248].repeat(4, 0).repeat(4, 1)
    assert psnr(pushed, expected) > psnr(magnified, expected) + 8


def test_a_plain_moving_camera_scene_renders_with_xorjax():
    class Mine(manim.MovingCameraScene):
        def construct(self):
            self.add(manim.Square(1, color="#ff0000", fill_opacity=1, stroke_width=0))
            self.play(self.camera.frame.animate.scale(0.25), run_time=0.2)

    frames = decoded(xorjax.render(Mine, size="320x180", fps=10).path)
    assert where(frames[-1], (255, 0, 0)) == pytest.approx((159.5, 89.5, 90), abs=2)


def test_an_extreme_close_up_of_text_is_drawn():
    def construct(scene):
        scene.add(Heading())
        scene.camera.frame.scale(1 / 2000)
        scene.wait(0.1)

    _, (frame,) = staged(construct)
    assert frame.min() > 200  # all of it lies within the stem of the middle letter


class Heading(View):
    def draw(self, pen):
        pen.text("HHHH I HHHH", self.box.x, self.box.y, 60, align=0.5, weight=700)
        pen.text("far outside the frame", 0, 0)
