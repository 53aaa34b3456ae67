"""Views in Manim's own scenes, with a Stage as the reference."""

import os
import textwrap
from pathlib import Path

import av
import manim
import numpy as np
import pytest

import xorjax
from tests.helpers import ROOT, decoded, program, psnr, staged
from xorjax.views import Clock, FeatureSpace, InputSpace, LossChart

VOICEOVER = ROOT / ".venv" / "voiceover"  # installed by `make test`
STAGE_BACKGROUND = "#010101"  # a Stage keeps its theme's background unless this differs from Manim's black


@pytest.fixture(scope="module")
def run():
    return xorjax.train(data="ring", features="x1,x2,x1**2+x2**2", steps=60)


def hosted(base, construct, background=STAGE_BACKGROUND):
    """The frames of `construct` in a scene of the class `base`."""
    settings = {"pixel_width": 640, "pixel_height": 360, "frame_rate": 10, "format": "none", "progress_bar": "none"}
    frames = []
    with manim.tempconfig({**settings, "background_color": background}):
        scene = type("Test", (base,), {"construct": construct})()

        def keep(frame, num_frames=1):
            frames.extend([frame[..., :3].copy()] * num_frames)

        scene.renderer.add_frame = keep
        scene.render()
    return frames


def on_stage(construct):
    with manim.tempconfig({"background_color": STAGE_BACKGROUND}):
        _, frames = staged(construct)
    return frames


def training(run):
    def construct(scene):
        clock = Clock(run)
        plane = InputSpace(clock, field=0).scale(0.7).to_edge(manim.LEFT)
        views = [plane, FeatureSpace(clock).scale(0.7), LossChart(clock).scale(0.6).to_edge(manim.RIGHT)]
        getattr(scene, "add_fixed_in_frame_mobjects", scene.add)(*views)
        if isinstance(scene, manim.ThreeDScene):
            scene.set_camera_orientation(phi=1, theta=0.5, zoom=2)
        scene.play(clock.play(0.5), plane.animate(run_time=0.5).set(field=1))
        scene.wait(0.1)

    return construct


@pytest.mark.parametrize("base", [manim.Scene, manim.MovingCameraScene, manim.ThreeDScene])
def test_views_look_and_move_as_they_do_on_a_stage(base, run):
    expected = on_stage(training(run))
    frames = hosted(base, training(run))
    # Manim shows the start of each frame's time, and a Stage its end.
    assert psnr(frames[1:], expected[:-1]) > 50
    assert psnr(frames[1], frames[3]) < 35


def test_manims_moving_camera_pushes_in_on_a_view_as_ours_does(run):
    def construct(scene):
        scene.add(InputSpace(Clock(run)))
        scene.camera.frame.scale(0.4).shift(manim.UL)
        scene.wait(0.1)

    assert psnr(hosted(manim.MovingCameraScene, construct), on_stage(construct)) > 50


def test_views_keep_their_place_among_stock_mobjects(run):
    def construct(scene):
        under = manim.Square(1, color="#00ff00", fill_opacity=1).shift(manim.LEFT)
        over = manim.Square(1, color="#ff0000", fill_opacity=1).shift(manim.RIGHT)
        scene.add(under, InputSpace(Clock(run)), over)
        scene.wait(0.1)

    (frame,) = hosted(manim.Scene, construct)
    assert frame[180, 365].tolist() == [255, 0, 0]
    assert frame[180, 275].tolist() != [0, 255, 0]


def test_a_view_takes_the_light_theme_on_a_white_page(run):
    def construct(scene):
        scene.add(LossChart(Clock(run)))
        scene.wait(0.1)

    (frame,) = hosted(manim.Scene, construct, background="#ffffff")
    assert np.median(frame[150:210, 290:350]) > 230
    assert frame.min() < 120


SEEDED = """
    import os
    import manim
    import xorjax
    from xorjax.views import Clock, InputSpace

    class Mine(manim.Scene):
        def construct(self):
            clock = Clock(xorjax.train(hidden=4, steps=30, seed=int(os.environ["SEED"])))
            self.add(InputSpace(clock))
            self.wait(0.2)
            self.play(clock.play(0.4))
"""


def under_manim(source, *flags, **environment):
    Path("mine.py").write_text(textwrap.dedent(source))
    flags = ["-r", "320,180", "--fps", "10", *flags]
    done = program("manim", "mine.py", "Mine", *flags, env={**os.environ, **environment})
    assert done.returncode == 0, done.stdout + done.stderr
    return Path("media/videos/mine/180p10/Mine.mp4")


def test_manims_cache_never_replays_another_seed():
    first = decoded(under_manim(SEEDED, SEED="1"))
    second = decoded(under_manim(SEEDED, SEED="2"))
    assert len(first) == len(second) == 6
    assert max(psnr(one, other) for one, other in zip(first, second)) < 35


VOICED = """
    import av
    import numpy as np
    from manim_voiceover import VoiceoverScene
    from manim_voiceover.services.base import SpeechService
    import xorjax
    from xorjax.views import Clock, InputSpace

    class Hum(SpeechService):
        def generate_from_text(self, text, cache_dir=None, path=None, **settings):
            with av.open(f"{self.cache_dir}/hum.mp3", "w") as file:
                stream = file.add_stream("mp3", 24000, layout="mono")
                tone = 0.3 * np.sin(np.arange(24000, dtype=np.float32) / 10)
                frame = av.AudioFrame.from_ndarray(tone[None], "fltp", "mono")
                frame.rate = 24000
                file.mux([*stream.encode(frame), *stream.encode()])
            return {"input_text": text, "input_data": {"input_text": text}, "original_audio": "hum.mp3"}

    class Mine(VoiceoverScene):
        def construct(self):
            self.set_speech_service(Hum())
            clock = Clock(xorjax.train(hidden=4, steps=100))
            self.add(InputSpace(clock))
            with self.voiceover(text="Watch it learn.") as tracker:
                self.play(clock.play(tracker.duration))
"""


def test_a_view_moves_under_a_voiceover():
    assert VOICEOVER.is_dir(), "run `make test`, which installs manim-voiceover"
    video = under_manim(VOICED, PYTHONPATH=str(VOICEOVER))
    frames = decoded(video)
    assert psnr(frames[0], frames[-1]) < 30
    with av.open(str(video)) as file:
        sound = np.hstack([frame.to_ndarray() for frame in file.decode(audio=0)])
    assert abs(sound).max() > 0.1
    assert "Watch it learn." in video.with_suffix(".srt").read_text()
