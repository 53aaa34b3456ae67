"""The base scene: an ordinary Manim scene with our camera and renderer."""

from typing import Any

from manim import ManimColor, Scene
from threadpoolctl import threadpool_limits

from xorjax.errors import InputError
from xorjax.export.sink import Sink
from xorjax.geometry.box import Box
from xorjax.stage.look import Look, using
from xorjax.stage.renderer import Renderer
from xorjax.theme import build_theme


class Stage(Scene):
    """Write `construct` as for any scene. Views and stock mobjects mix freely."""

    theme = "dark"
    renderer: Renderer

    def __init__(self, sink: Sink | None = None, look: Look | None = None) -> None:
        super().__init__(renderer=Renderer(sink))
        self.look = look or Look(build_theme(self.theme))
        camera = self.renderer.camera
        camera.background_color = ManimColor(self.look.theme.background)
        self.frame = Box.centred(0, 0, camera.pixel_width / camera.density, camera.pixel_height / camera.density)

    def render(self, preview: bool = False) -> bool:
        # BLAS threads gain nothing on matrices this small, and they spin on the encoder's core.
        with using(self.look), self.renderer.own_file, threadpool_limits(1, "blas"):
            return super().render(preview)

    @classmethod
    def validate_run_time(cls, run_time: float, *_: Any, **__: Any) -> float:
        """An animation shorter than a frame takes effect between two, so that a clip keeps its length."""
        return max(run_time, 1e-9)

    def add_sound(self, *_: Any, **__: Any) -> None:
        raise InputError("an xorjax scene is written without sound; add it to the finished video")
